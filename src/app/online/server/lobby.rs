//! The lobby: every client of the server, and the games between them. One thread owns it, and never
//! waits on a socket.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use super::connection::{Connection, RateLimiter};
use super::referee::Referee;
use super::tournament::Tournament;
use super::{ClientId, Report, ServerConfig};
use crate::app::online::protocol::{
    FORFEITED, ILLEGAL_MOVE, OUT_OF_TIME, SERVER_NAME, TOURNAMENT_OVER, write_event,
};
use crate::app::online::wire_name;
use crate::board::Color;
use crate::game::GameKind;
use crate::record::GameResult;
use crate::util::random::{self, Rng};

const MAX_MESSAGES_PER_SECOND: u32 = 10;

pub(super) struct Challenge {
    pub number: u64,
    pub target: ClientId,
    pub game: GameKind,
    pub turn_time: Duration,
}

pub(super) struct Client {
    connection: Connection,
    connected_at: Instant,
    pub name: Option<String>,
    pub subscription: Option<GameKind>,
    pub challenge: Option<Challenge>,
    pub message_limiter: RateLimiter,
}

struct Game {
    kind: GameKind,
    /// Black, who is player one, and White.
    seats: [ClientId; 2],
    referee: Referee,
    turn_time: Duration,
    deadline: Instant,
    is_in_tournament: bool,
}

pub(super) struct Lobby {
    pub config: ServerConfig,
    pub clients: BTreeMap<ClientId, Client>,
    pub tournament: Option<Tournament>,
    pub challenges_made: u64,
    /// Whether the server was started for one tournament. No other game starts before or after
    /// that.
    pub is_for_one_tournament: bool,
    games: Vec<Game>,
    reports: Sender<Report>,
    rng: Rng,
}

impl Lobby {
    pub fn new(config: ServerConfig, reports: Sender<Report>) -> Self {
        Self {
            is_for_one_tournament: config.tournament.is_some(),
            rng: random::seeded(config.seed),
            config,
            clients: BTreeMap::new(),
            tournament: None,
            challenges_made: 0,
            games: Vec::new(),
            reports,
        }
    }

    pub fn report(&self, report: Report) {
        let _ = self.reports.send(report);
    }

    pub fn send(&self, id: ClientId, line: &str) {
        if let Some(client) = self.clients.get(&id) {
            client.connection.send(line);
        }
    }

    pub fn name(&self, id: ClientId) -> &str {
        self.clients
            .get(&id)
            .and_then(|client| client.name.as_deref())
            .unwrap_or_default()
    }

    /// Everyone who is logged in.
    pub fn players(&self) -> impl Iterator<Item = (ClientId, &str)> {
        self.clients
            .iter()
            .filter_map(|(&id, client)| Some((id, client.name.as_deref()?)))
    }

    /// The index of a player's game, and their colour in it.
    fn seat(&self, id: ClientId) -> Result<(usize, Color), String> {
        let color_in = |game: &Game| {
            Color::ALL
                .iter()
                .copied()
                .find(|color| game.seats[color.index()] == id)
        };
        self.games
            .iter()
            .enumerate()
            .find_map(|(index, game)| Some((index, color_in(game)?)))
            .ok_or_else(|| "Not in any match".to_owned())
    }

    pub fn is_idle(&self, id: ClientId) -> bool {
        self.games.iter().all(|game| !game.seats.contains(&id))
    }

    pub fn add_client(&mut self, id: ClientId, connection: Connection) {
        // Some clients wait for this very line, and all expect two.
        connection.send("Strategic Game Server [Version 1.0]");
        connection.send(concat!(
            "(C) Copyright 2026 The gomaze developers; gomaze ",
            env!("CARGO_PKG_VERSION")
        ));
        let message_limiter = RateLimiter::new(MAX_MESSAGES_PER_SECOND);
        self.clients.insert(
            id,
            Client {
                connection,
                connected_at: Instant::now(),
                name: None,
                subscription: None,
                challenge: None,
                message_limiter,
            },
        );
    }

    pub fn leave(&mut self, id: ClientId) {
        self.withdraw_challenge(id);
        if let Ok((index, color)) = self.seat(id) {
            self.end(
                index,
                GameResult::Forfeit {
                    winner: color.opponent(),
                },
                "Client disconnected",
            );
        }
        if let Some(name) = self.clients.remove(&id).and_then(|client| client.name) {
            self.report(Report::Left(name));
        }
    }

    pub fn withdraw_challenge(&mut self, id: ClientId) {
        if let Some(challenge) = self
            .clients
            .get_mut(&id)
            .and_then(|client| client.challenge.take())
        {
            self.send(
                challenge.target,
                &write_event(
                    "GAME CHALLENGE CANCELLED",
                    &[("CHALLENGENUMBER", &challenge.number)],
                ),
            );
        }
    }

    /// Starts a game, and chooses at random who moves first.
    pub fn begin(&mut self, mut seats: [ClientId; 2], kind: GameKind, turn_time: Duration) {
        seats.rotate_left(random::below(&mut self.rng, 2));
        for id in seats {
            self.withdraw_challenge(id);
            self.clients
                .entry(id)
                .and_modify(|client| client.subscription = None);
        }
        let names = seats.map(|id| self.name(id).to_owned());
        let start = kind
            .start(&self.config.go)
            .expect("the rules were checked when the server started");
        let game = wire_name(kind).unwrap_or_default();
        let size = start.board_size().height;
        let komi = start.komi_if_any();
        for (id, opponent) in seats.into_iter().zip(names.iter().rev()) {
            let mut fields: Vec<(_, &dyn Display)> = vec![
                ("PLAYERTOMOVE", &names[0]),
                ("GAMETYPE", &game),
                ("OPPONENT", opponent),
            ];
            if let Some(komi) = &komi {
                fields.extend([("SIZE", &size as &dyn Display), ("KOMI", komi)]);
            }
            self.send(id, &write_event("GAME MATCH", &fields));
        }
        let referee = Referee::new(start, names);
        self.games.push(Game {
            kind,
            seats,
            referee,
            turn_time,
            deadline: Instant::now(),
            is_in_tournament: self.tournament.is_some(),
        });
        self.next_turn(self.games.len() - 1);
    }

    fn next_turn(&mut self, index: usize) {
        let game = &mut self.games[index];
        if let Some(result) = game.referee.result() {
            return self.end(index, result, "");
        }
        game.deadline = Instant::now() + game.turn_time;
        let mover = game.seats[game.referee.to_play().index()];
        self.send(
            mover,
            &write_event("GAME YOURTURN", &[("TURNMESSAGE", &"")]),
        );
    }

    pub fn play(&mut self, id: ClientId, text: &str) -> Result<(), String> {
        let (index, color) = self.seat(id)?;
        self.send(id, "OK");
        if self.games[index].referee.to_play() != color {
            // Existing clients look for this exact message of the original server.
            return Err(format!(
                "java.lang.IllegalStateException: It is not {}'s turn",
                self.name(id)
            ));
        }
        let played = self.games[index].referee.play(text);
        let (shown, details) = played
            .as_deref()
            .map_or((text, ILLEGAL_MOVE), |written| (written, ""));
        let event = write_event(
            "GAME MOVE",
            &[
                ("PLAYER", &self.name(id)),
                ("MOVE", &shown),
                ("DETAILS", &details),
            ],
        );
        self.games[index]
            .seats
            .iter()
            .for_each(|&seat| self.send(seat, &event));
        match played {
            Some(_) => self.next_turn(index),
            None => self.end(
                index,
                GameResult::Forfeit {
                    winner: color.opponent(),
                },
                ILLEGAL_MOVE,
            ),
        }
        Ok(())
    }

    pub fn forfeit(&mut self, id: ClientId) -> Result<(), String> {
        let (index, color) = self.seat(id)?;
        self.send(id, "OK");
        self.end(
            index,
            GameResult::Resignation {
                winner: color.opponent(),
            },
            FORFEITED,
        );
        Ok(())
    }

    fn end(&mut self, index: usize, result: GameResult, comment: &'static str) {
        let game = self.games.swap_remove(index);
        let [one, two] = if ["", ILLEGAL_MOVE].contains(&comment) {
            game.referee.scores(result)
        } else {
            [0, 0]
        };
        for (&color, id) in Color::ALL.iter().zip(game.seats) {
            let kind = result.winner().map_or("GAME DRAW", |winner| {
                if winner == color {
                    "GAME WIN"
                } else {
                    "GAME LOSS"
                }
            });
            self.send(
                id,
                &write_event(
                    kind,
                    &[
                        ("PLAYERONESCORE", &one),
                        ("PLAYERTWOSCORE", &two),
                        ("COMMENT", &comment),
                    ],
                ),
            );
        }
        if let Some(tournament) = self.tournament.as_mut().filter(|_| game.is_in_tournament) {
            tournament.record(
                game.seats,
                result
                    .winner()
                    .map(|winner| game.seats[winner.opponent().index()])
                    .as_slice(),
            );
        }
        // A challenge that came during the game could not be accepted then.
        for (&challenger, challenge) in self
            .clients
            .iter()
            .filter_map(|(id, client)| Some((id, client.challenge.as_ref()?)))
        {
            if game.seats.contains(&challenge.target) {
                self.announce(challenger, challenge);
            }
        }
        self.report_game(game, Some(result), comment);
    }

    fn report_game(&self, game: Game, result: Option<GameResult>, comment: &'static str) {
        let names = game.seats.map(|id| self.name(id).to_owned());
        let sgf = game.referee.close(result, comment);
        self.report(Report::Game {
            kind: game.kind,
            names,
            result,
            comment,
            sgf,
        });
    }

    /// Reports the unfinished games, so that they are saved, and the unfinished tournament.
    pub fn close(mut self) {
        if let Some(tournament) = &self.tournament {
            self.report(Report::Scoreboard {
                rows: tournament.scoreboard(),
                is_final: false,
            });
        }
        std::mem::take(&mut self.games)
            .into_iter()
            .for_each(|game| self.report_game(game, None, "The server stopped"));
    }

    pub fn start_tournament(&mut self, game: GameKind) {
        let players: Vec<_> = self
            .players()
            .map(|(id, name)| (id, name.to_owned()))
            .collect();
        if self.tournament.is_some() || players.len() < 2 {
            return self.report(Report::Note(
                "A tournament needs two players, and no other one running.".to_owned(),
            ));
        }
        self.report(Report::Note(format!(
            "A round robin of {game} begins, for {} players.",
            players.len()
        )));
        players
            .iter()
            .for_each(|&(id, _)| self.withdraw_challenge(id));
        self.tournament = Some(Tournament::new(game, players));
    }

    /// Ends the turns and logins that are late, and starts every game that can start. Returns the
    /// next deadline, at which this must be called again.
    pub fn advance(&mut self) -> Option<Instant> {
        let now = Instant::now();
        while let Some(index) = self.games.iter().position(|game| game.deadline <= now) {
            self.end(
                index,
                GameResult::Timeout {
                    winner: self.games[index].referee.to_play().opponent(),
                },
                OUT_OF_TIME,
            );
        }
        let login_time = self.config.login_time;
        let login_deadline = |client: &Client| {
            client
                .name
                .is_none()
                .then(|| client.connected_at + login_time)
        };
        self.clients.retain(|_, client| {
            let is_late = login_deadline(client).is_some_and(|deadline| deadline <= now);
            if is_late {
                client.connection.send("ERR Login timed out");
            }
            !is_late
        });

        if let Some((game, _)) = self
            .config
            .tournament
            .filter(|&(_, players)| self.players().count() >= players)
        {
            self.config.tournament = None;
            self.start_tournament(game);
        }
        self.pair_for_tournament();
        if self.tournament.is_none() && !self.is_for_one_tournament {
            self.pair_subscribers();
        }
        self.games
            .iter()
            .map(|game| game.deadline)
            .chain(self.clients.values().filter_map(login_deadline))
            .min()
    }

    fn pair_subscribers(&mut self) {
        let waiting = self
            .clients
            .iter()
            .filter_map(|(&id, client)| Some((id, client.subscription?)));
        let mut unpaired: Vec<(ClientId, GameKind)> = Vec::new();
        for (id, game) in waiting
            .filter(|&(id, _)| self.is_idle(id))
            .collect::<Vec<_>>()
        {
            match unpaired.iter().position(|other| other.1 == game) {
                Some(index) => self.begin(
                    [unpaired.swap_remove(index).0, id],
                    game,
                    self.config.turn_time,
                ),
                None => unpaired.push((id, game)),
            }
        }
    }

    /// Starts every tournament game whose players are both free. A player who has left loses the
    /// games that remain.
    fn pair_for_tournament(&mut self) {
        let Some(Tournament { game, waiting, .. }) = &mut self.tournament else {
            return;
        };
        let game = *game;
        let waiting = std::mem::take(waiting);
        let mut idle: Vec<ClientId> = self
            .players()
            .map(|(id, _)| id)
            .filter(|&id| self.is_idle(id))
            .collect();
        for pair in waiting {
            let gone: Vec<ClientId> = pair
                .into_iter()
                .filter(|id| !self.clients.contains_key(id))
                .collect();
            match &mut self.tournament {
                Some(tournament) if !gone.is_empty() => tournament.record(pair, &gone),
                Some(tournament) if !pair.iter().all(|id| idle.contains(id)) => {
                    tournament.waiting.push(pair)
                }
                _ => {
                    idle.retain(|id| !pair.contains(id));
                    self.begin(pair, game, self.config.turn_time);
                }
            }
        }
        if let Some(tournament) = self.tournament.take_if(|tournament| tournament.is_over()) {
            let rows = tournament.scoreboard();
            for (name, score) in &rows {
                let place = 1 + rows
                    .iter()
                    .filter(|(_, other)| other.points() > score.points())
                    .count();
                let text = format!(
                    "{TOURNAMENT_OVER} You are number {place} of {}, with a score of {}.",
                    rows.len(),
                    score.points()
                );
                let message = write_event(
                    "MESSAGE",
                    &[("PLAYERNAME", &SERVER_NAME), ("MESSAGE", &text)],
                );
                self.players()
                    .filter(|player| player.1 == name)
                    .for_each(|(id, _)| self.send(id, &message));
            }
            self.report(Report::Scoreboard {
                rows,
                is_final: true,
            });
        }
    }
}
