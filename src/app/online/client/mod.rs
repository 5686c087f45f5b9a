//! The client, which plays on a game server for an engine or a person.
//!
//! A server may answer a command with no `OK` or `ERR` line, or with two. So after logging in, the
//! client relies only on events, and changes its board only when the server reports a move.

mod turn;

use std::collections::VecDeque;
use std::io::Write;
use std::net::TcpStream;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::lines::lines;
use super::protocol::{self, Event};
use super::{Archive, wire_name};
use crate::agent::AnyAgent;
use crate::app::files::{self, Output};
use crate::board::Color;
use crate::game::{GameKind, Setup};
use crate::record::{Entry, GameResult, Record};
use crate::session::wording::words;
use crate::session::{self, Answer, Command, Controller, Job, Player, Seat};
use crate::util::{one_line, quote};
use turn::PendingMove;

/// This is higher than our server's limit, because the list of all players comes as one line.
const MAX_LINE_BYTES: usize = 1 << 20;
const LOGIN_TIMEOUT: Duration = Duration::from_secs(15);
const CHALLENGE_AGAIN_AFTER: Duration = Duration::from_secs(1);
const RENEW_CHALLENGE_AFTER: Duration = Duration::from_secs(20);
const FOR_EVER: Duration = Duration::from_secs(86_400);

/// How the client finds a game. It accepts challenges in any case.
#[derive(Clone, Debug)]
pub(crate) enum Matchmaking {
    Subscribe,
    Challenge(String),
    Wait,
}

pub(crate) struct ClientConfig {
    pub game: GameKind,
    pub name: String,
    pub player: Player,
    pub matchmaking: Matchmaking,
    pub games: Option<u32>,
    /// The server's time limit for a move. A server announces it only in a challenge.
    pub turn_time: Duration,
    pub seed: u64,
    /// Whether stdin is a terminal. Otherwise it is a script, whose lines all arrive at once.
    pub is_interactive: bool,
}

/// Something that the client tells its user.
pub(crate) enum Notice<'a> {
    Text(String),
    /// The number of a move, and the move.
    Moved(usize, &'a Entry),
    /// A person is to type a move.
    Prompt(&'a Record),
    Finished {
        record: &'a Record,
        color: Color,
        opponent: &'a str,
        outcome: &'static str,
        comment: &'a str,
        file: String,
    },
}

pub(crate) enum Ending {
    Done,
    /// The connection closed. If that happened during a game, this holds the name of the game's
    /// file.
    Lost(Option<String>),
}

enum Incoming {
    Line(String),
    Closed,
    /// A line from the person; `None` at the end of their input.
    Typed(Option<String>),
    /// The number of the turn, and the engine with its answer.
    Chosen(u64, Box<(Job, Answer)>),
}

/// The game being played.
struct CurrentGame {
    /// Both sides are remote, since even our own moves count only once the server reports them.
    controller: Controller,
    color: Color,
    opponent: String,
    turn_time: Duration,
    file: Output,
    agent: Option<AnyAgent>,
}

pub(crate) struct Client<'a> {
    config: ClientConfig,
    stream: TcpStream,
    archive: Archive,
    notify: &'a dyn Fn(Notice<'_>) -> Result<()>,
    sender: SyncSender<Incoming>,
    incoming: Receiver<Incoming>,
    typed: VecDeque<Option<String>>,
    current: Option<CurrentGame>,
    pending_move: Option<PendingMove>,
    turn: u64,
    games_played: u32,
    /// The time for a move in the challenge that was just accepted.
    offered_time: Option<Duration>,
    request_again_at: Option<Instant>,
    last_error: String,
    /// Whether the server has announced the end of the tournament. It may then close the
    /// connection.
    is_tournament_over: bool,
}

impl<'a> Client<'a> {
    pub fn new(
        stream: TcpStream,
        config: ClientConfig,
        archive: Archive,
        notify: &'a dyn Fn(Notice<'_>) -> Result<()>,
    ) -> Result<Self> {
        stream.set_nodelay(true)?;
        stream.set_write_timeout(Some(LOGIN_TIMEOUT))?;
        let (sender, incoming) = mpsc::sync_channel(256);
        let reader = stream.try_clone()?;
        let to_us = sender.clone();
        std::thread::spawn(move || {
            let mut all = lines(reader, MAX_LINE_BYTES)
                .map_while(Result::ok)
                .map(Incoming::Line)
                .chain([Incoming::Closed]);
            all.try_for_each(|message| to_us.send(message).ok())
        });

        Ok(Self {
            config,
            stream,
            archive,
            notify,
            sender,
            incoming,
            typed: VecDeque::new(),
            current: None,
            pending_move: None,
            turn: 0,
            games_played: 0,
            offered_time: None,
            request_again_at: None,
            last_error: String::new(),
            is_tournament_over: false,
        })
    }

    /// Returns a function with which another thread passes on each line that the person types.
    /// `None` means the end of input.
    pub fn keyboard(&self) -> impl Fn(Option<String>) + Send + use<> {
        let sender = self.sender.clone();
        move |line| drop(sender.send(Incoming::Typed(line)))
    }

    pub fn run(mut self) -> Result<Ending> {
        self.log_in()?;
        let doing = match &self.config.matchmaking {
            Matchmaking::Challenge(player) => format!("Challenging {player}"),
            Matchmaking::Subscribe | Matchmaking::Wait => "Waiting for a game".to_owned(),
        };
        self.say(format!("Logged in as {}. {doing}.", self.config.name))?;
        self.request_game();
        while self
            .config
            .games
            .is_none_or(|games| self.games_played < games)
        {
            let wait = self.next_deadline().map_or(FOR_EVER, |deadline| {
                deadline.saturating_duration_since(Instant::now())
            });
            match self.incoming.recv_timeout(wait) {
                Ok(Incoming::Line(line)) => self.handle_line(&line)?,
                Ok(Incoming::Closed) if self.is_tournament_over => return Ok(Ending::Done),
                Ok(Incoming::Closed) => {
                    return Ok(Ending::Lost(
                        self.current
                            .as_ref()
                            .map(|current| files::label(current.file.path())),
                    ));
                }
                Ok(Incoming::Typed(line)) => self.handle_typed_line(line),
                Ok(Incoming::Chosen(turn, answer)) => self.use_answer(turn, *answer)?,
                Err(_) => {}
            }
            self.handle_deadlines();
            self.take_turn()?;
        }
        self.send("logout");
        Ok(Ending::Done)
    }

    /// Sends a command. An error is ignored here, since the reading thread reports a lost
    /// connection.
    fn send(&mut self, command: &str) {
        let _ = self.stream.write_all(format!("{command}\n").as_bytes());
    }

    fn say(&self, text: String) -> Result<()> {
        (self.notify)(Notice::Text(text))
    }

    fn log_in(&mut self) -> Result<()> {
        self.send(&format!("login {}", self.config.name));
        let deadline = Instant::now() + LOGIN_TIMEOUT;
        loop {
            match self
                .incoming
                .recv_timeout(deadline.saturating_duration_since(Instant::now()))
            {
                Ok(Incoming::Line(line)) if line == "OK" => return Ok(()),
                Ok(Incoming::Line(ref line)) if let Some(why) = line.strip_prefix("ERR ") => {
                    bail!("the server refused the login: {}", one_line(why))
                }
                Ok(Incoming::Line(line)) if Instant::now() < deadline => self.handle_line(&line)?,
                Ok(Incoming::Typed(line)) => self.typed.push_back(line),
                _ => bail!("the server did not answer the login; check that it is a game server"),
            }
        }
    }

    fn request_game(&mut self) {
        let game = wire_name(self.config.game).unwrap_or_default();
        match self.config.matchmaking.clone() {
            _ if self.current.is_some() => {}
            Matchmaking::Subscribe => self.send(&format!("subscribe {game}")),
            Matchmaking::Challenge(player) => {
                self.send(&format!("challenge \"{player}\" \"{game}\""));
                // The challenge is lost if the other player leaves and comes back, and the server
                // does not tell us. So we repeat it from time to time.
                self.request_again_at = Some(Instant::now() + RENEW_CHALLENGE_AFTER);
            }
            Matchmaking::Wait => {}
        }
    }

    fn handle_typed_line(&mut self, line: Option<String>) {
        let is_leaving = line.as_deref().is_none_or(|line| line.trim() == "quit");
        if self.config.is_interactive && is_leaving && self.current.is_none() {
            self.config.games = Some(0);
        } else if self.config.is_interactive
            && (is_leaving || line.as_deref().map(str::trim) == Some("resign"))
        {
            self.give_up(is_leaving);
        } else {
            self.typed.push_back(line);
        }
    }

    fn handle_line(&mut self, line: &str) -> Result<()> {
        if let Some(why) = line.strip_prefix("ERR ") {
            return self.handle_error(one_line(why));
        }
        let Some(event) = Event::read(line) else {
            return Ok(());
        };
        let is_our_game = Some(event.get("GAMETYPE")) == wire_name(self.config.game);
        match event.kind {
            "GAME MATCH" if is_our_game => self.begin(&event)?,
            "GAME MATCH" => {
                self.send("forfeit");
                self.say(format!(
                    "Forfeited a game of {}, which is not what --game names.",
                    quote(event.get("GAMETYPE"))
                ))?;
            }
            "GAME YOURTURN" => {
                self.pending_move = Some(PendingMove::now());
                self.turn += 1;
            }
            "GAME MOVE" if !event.get("DETAILS").contains("Illegal") => {
                self.apply(event.get("MOVE"))?
            }
            "GAME WIN" => self.finish("win", event.get("COMMENT"))?,
            "GAME LOSS" => self.finish("loss", event.get("COMMENT"))?,
            "GAME DRAW" => self.finish("draw", event.get("COMMENT"))?,
            "GAME CHALLENGE" if is_our_game && self.current.is_none() => {
                let Ok(number) = event.get("CHALLENGENUMBER").parse::<u64>() else {
                    return Ok(());
                };
                self.offered_time = event
                    .get("TURNTIME")
                    .parse::<u16>()
                    .ok()
                    .map(|seconds| Duration::from_secs(seconds.into()));
                self.send(&format!("challenge accept {number}"));
            }
            "GAME CHALLENGE" if !is_our_game => {
                self.say(format!(
                    "Not accepting a challenge to {}, which is not what --game names.",
                    quote(event.get("GAMETYPE"))
                ))?;
            }
            "MESSAGE" => {
                let sender = event.get("PLAYERNAME");
                let text = event.get("MESSAGE");
                self.is_tournament_over |= sender == protocol::SERVER_NAME
                    && text.starts_with(protocol::TOURNAMENT_OVER)
                    && self.current.is_none();
                self.say(format!("{} says: {}", one_line(sender), one_line(text)))?;
            }
            _ => {}
        }
        Ok(())
    }

    fn handle_error(&mut self, why: String) -> Result<()> {
        if why.starts_with("Unknown game") || why.starts_with("Cannot challenge self") {
            bail!("the server answered: {why}");
        } else if ["Unknown player", "Tournament in progress", "Too many"]
            .iter()
            .any(|start| why.starts_with(start))
        {
            self.request_again_at = Some(Instant::now() + CHALLENGE_AGAIN_AFTER);
        }
        if std::mem::replace(&mut self.last_error, why.clone()) == why {
            Ok(())
        } else {
            self.say(format!("The server says: {why}"))
        }
    }

    fn begin(&mut self, event: &Event) -> Result<()> {
        let opponent = one_line(event.get("OPPONENT"));
        let color = if event.get("PLAYERTOMOVE") == event.get("OPPONENT") {
            Color::White
        } else {
            Color::Black
        };
        let mut record = Record::new(self.config.game.start(&Setup {
            size: event.get("SIZE").parse().ok(),
            komi: event.get("KOMI").parse().ok(),
            ..Setup::default()
        })?);
        let mut names = [self.config.name.clone(), opponent.clone()];
        names.rotate_left(color.index());
        record.name_players(names.clone());
        let file = self.archive.new_file(&names, &record.to_sgf())?;
        // A challenge that was withdrawn must not lengthen the limit of another game.
        let turn_time = self
            .offered_time
            .take()
            .map_or(self.config.turn_time, |offered| {
                offered.min(self.config.turn_time)
            });
        let limit = humantime::format_duration(turn_time);
        self.say(format!(
            "{} against {opponent}, as {}, at {limit} a move.",
            record.game().title(),
            color.title()
        ))?;
        if self.config.is_interactive {
            // Drop the moves that were typed too late for the previous game, but keep the end of
            // input.
            self.typed.retain(Option::is_none);
        }
        let controller = Controller::new(record, [Seat::Remote; 2]);
        self.is_tournament_over = false;
        self.current = Some(CurrentGame {
            controller,
            color,
            opponent,
            turn_time,
            file,
            agent: None,
        });
        Ok(())
    }

    /// Plays a move that the server has reported. The rules say whose move it is, so the player's
    /// name in the event is not used.
    fn apply(&mut self, text: &str) -> Result<()> {
        let Some(CurrentGame {
            controller, file, ..
        }) = &mut self.current
        else {
            return Ok(());
        };
        let mv = protocol::read_move(controller.game(), text).map_err(Into::into);
        if let Err(refusal) = mv.and_then(|mv| controller.apply(Command::Play(mv))) {
            let why = words::refusal(&refusal, controller.game());
            return self.say(format!(
                "The server reported a move that cannot be played: {why}"
            ));
        }
        file.write(controller.record().to_sgf())?;
        for event in controller.take_events() {
            if let session::Event::Moved {
                index,
                is_forced: false,
            } = event
            {
                (self.notify)(Notice::Moved(
                    index + 1,
                    &controller.record().entries()[index],
                ))?;
            }
        }
        Ok(())
    }

    fn finish(&mut self, outcome: &'static str, comment: &str) -> Result<()> {
        self.pending_move = None;
        if let Some(CurrentGame {
            mut controller,
            color,
            opponent,
            file,
            ..
        }) = self.current.take()
        {
            let comment = &one_line(comment);
            let winner = if outcome == "win" {
                color
            } else {
                color.opponent()
            };
            let result = match comment.as_str() {
                _ if outcome == "draw" => GameResult::Counted(0.0),
                protocol::FORFEITED => GameResult::Resignation { winner },
                protocol::OUT_OF_TIME => GameResult::Timeout { winner },
                _ => GameResult::Forfeit { winner },
            };
            // A game that ended on the board has its result already.
            let _ = controller.apply(Command::Declare(result, comment.clone()));
            let record = controller.record();
            file.write(record.to_sgf())?;
            self.games_played += 1;
            (self.notify)(Notice::Finished {
                record,
                color,
                opponent: &opponent,
                outcome,
                comment,
                file: files::label(file.path()),
            })?;
        }
        if self
            .config
            .games
            .is_none_or(|games| self.games_played < games)
        {
            self.request_game();
        }
        Ok(())
    }
}
