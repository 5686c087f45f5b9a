//! A GTP server for one of our engines.
//!
//! GTP calls the program that sends the commands, such as Sabaki, the "controller". Here it is
//! called the client, since [`Controller`] is the type that runs our game.

mod handicap;
mod thinking;
mod timing;

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use super::Request;
use super::analysis::Analysis;
use super::request::{Reply, SYNTAX_ERROR};
use crate::agent::AnyAgent;
use crate::app::files;
use crate::app::play::Saver;
use crate::board::{Color, Point, PointError};
use crate::game::go::{Go, Move, Rules};
use crate::game::{AnyGame, BoardSetup, BuiltInGame, Game, Scoring};
use crate::record::{GameResult, Record};
use crate::render::{Scene, Theme, text};
use crate::session::{Clock, Command, Controller, Seat, TimeControl};

type Handler = fn(&mut Server, &Request) -> Reply;

const COMMANDS: &[(&str, Handler)] = &[
    ("protocol_version", |_, _| Ok("2".to_owned())),
    ("name", |_, _| Ok("gomaze".to_owned())),
    ("version", Server::version),
    ("known_command", |_, request| {
        Ok(handler(&request.argument::<String>(0)?)
            .is_some()
            .to_string())
    }),
    ("list_commands", |_, _| {
        Ok(COMMANDS
            .iter()
            .map(|&(name, _)| name)
            .collect::<Vec<_>>()
            .join("\n"))
    }),
    ("quit", |_, _| done()),
    ("boardsize", Server::boardsize),
    ("clear_board", |server, _| {
        server.clear(server.game().size())
    }),
    ("komi", Server::komi),
    ("play", Server::play),
    ("genmove", Server::genmove),
    ("reg_genmove", Server::reg_genmove),
    ("undo", Server::undo),
    ("showboard", Server::showboard),
    ("loadsgf", Server::loadsgf),
    ("printsgf", Server::printsgf),
    ("final_score", Server::final_score),
    ("final_status_list", Server::final_status_list),
    ("fixed_handicap", Server::fixed_handicap),
    ("place_free_handicap", Server::place_free_handicap),
    ("set_free_handicap", Server::set_free_handicap),
    ("time_settings", Server::time_settings),
    ("time_left", Server::time_left),
    ("kgs-time_settings", Server::named_time_settings),
    ("kata-time_settings", Server::named_time_settings),
    ("kata-list_time_settings", |_, _| {
        Ok(timing::TIME_SETTINGS.to_owned())
    }),
    ("kgs-rules", Server::kgs_rules),
    ("kgs-genmove_cleanup", Server::genmove_cleanup),
    ("kgs-game_over", |_, _| done()),
    ("lz-analyze", Server::analyze),
    ("lz-genmove_analyze", Server::analyze),
    ("kata-analyze", Server::analyze),
    ("kata-genmove_analyze", Server::analyze),
];

fn handler(command: &str) -> Option<Handler> {
    COMMANDS
        .iter()
        .find(|(name, _)| *name == command)
        .map(|&(_, handler)| handler)
}

fn done() -> Reply {
    Ok(String::new())
}

fn fail<T>(why: &str) -> Reply<T> {
    Err(why.to_owned())
}

/// Takes `-` as a file's name and not as stdin, since stdin carries the client's commands.
fn file_named(words: &[String]) -> PathBuf {
    if words == ["-"] {
        "./-".into()
    } else {
        words.join(" ").into()
    }
}

pub(crate) struct Server {
    /// The game in this controller is always Go.
    controller: Controller,
    /// The engine that chooses moves. It is `None` only while a job has taken it to think.
    agent: Option<AnyAgent>,
    /// What the clocks start with in each game, or `None` for no limit.
    time_control: Option<TimeControl>,
    /// The client keeps the time, so these only tell the engine how long to think.
    clocks: [Option<Clock>; 2],
    /// The rules that were asked for, which a loaded record's own do not replace.
    fixed_rules: Option<Rules>,
    /// The engine for `lz-analyze` and `kata-analyze`, which need win rates that `agent` may not
    /// have.
    analyst: AnyAgent,
    /// An analysis that was accepted and is about to begin.
    analysis: Option<Analysis>,
    /// Whether the client is Lizzie, which needs its own answer to `version`.
    pub is_for_lizzie: bool,
}

/// Either side may be asked for a move at any time.
fn controller_of(record: Record) -> Controller {
    Controller::new(record, [Seat::Engine; 2])
}

impl Server {
    pub fn new(
        game: AnyGame,
        fixed_rules: Option<Rules>,
        agent: AnyAgent,
        analyst: AnyAgent,
    ) -> Self {
        let controller = controller_of(Record::new(game));
        Self {
            controller,
            agent: Some(agent),
            analyst,
            analysis: None,
            time_control: None,
            clocks: [None; 2],
            fixed_rules,
            is_for_lizzie: false,
        }
    }

    /// Runs a command, and passes the formatted reply to `send`. An analysis goes on
    /// until `has_more_input` is set.
    pub fn execute(
        &mut self,
        request: &Request,
        has_more_input: &AtomicBool,
        send: &(dyn Fn(&str) + Sync),
    ) {
        let reply = handler(&request.command)
            .map_or_else(|| fail("unknown command"), |handle| handle(self, request));
        // A GTP engine only answers commands, so the events are discarded.
        self.controller.take_events();
        let answer = request.answer(reply);
        let Some(analysis) = self.analysis.take() else {
            return send(&answer);
        };
        send(&format!("{}\n", answer.trim_end()));
        self.stream(&analysis, has_more_input, send);
        send("\n");
    }

    fn game(&self) -> &Go {
        Go::within(self.controller.game()).expect("only games of Go are started or loaded")
    }

    /// Passes a command to the controller. If that refuses it, the error is `refusal`.
    fn apply(&mut self, command: Command, refusal: &str) -> Reply {
        self.controller.apply(command).or(fail(refusal))?;
        done()
    }

    /// Lizzie takes the first word for a version of Leela Zero, and complains of any before 0.15,
    /// which had no `lz-analyze`. So it is first told which version's analysis we follow.
    fn version(&mut self, _: &Request) -> Reply {
        let ours = env!("CARGO_PKG_VERSION");
        Ok(if self.is_for_lizzie {
            format!("0.17 compatible (gomaze {ours})")
        } else {
            ours.to_owned()
        })
    }

    fn showboard(&mut self, _: &Request) -> Reply {
        let game = self.controller.game();
        let board = text::draw(&Scene::of_game(game), Theme::PLAIN);
        Ok(board
            .lines()
            .chain([game.tally()])
            .map(|line| format!("\n{line}"))
            .collect())
    }

    fn restart(&mut self, game: Go) -> Reply {
        self.controller = controller_of(Record::new(game));
        self.reset_clocks();
        done()
    }

    /// Starts an empty board. Komi and the rules are kept, since Sabaki sends komi first.
    fn clear(&mut self, size: u8) -> Reply {
        let game = Go::new(size, self.game().komi()).or(fail("unacceptable size"))?;
        self.restart(game.with_rules(self.game().rules()))
    }

    /// Some clients give a width and a height.
    fn boardsize(&mut self, request: &Request) -> Reply {
        let sides = request
            .arguments
            .iter()
            .flat_map(|word| word.split(':'))
            .map(str::parse::<u64>);
        let size = match sides.collect::<Result<Vec<_>, _>>().as_deref() {
            Ok(&[side]) => side,
            Ok(&[width, height]) => {
                if width == height {
                    width
                } else {
                    0
                }
            }
            _ => return fail(SYNTAX_ERROR),
        };
        self.clear(size.try_into().unwrap_or(0))
    }

    fn kgs_rules(&mut self, request: &Request) -> Reply {
        let rules = Rules::nearest_to(&request.argument::<String>(0)?).ok_or("unknown rules")?;
        self.apply(Command::SetRules(rules), "cannot change the rules")
    }

    fn komi(&mut self, request: &Request) -> Reply {
        self.apply(Command::SetKomi(request.argument(0)?), SYNTAX_ERROR)
    }

    fn play(&mut self, request: &Request) -> Reply {
        let color = request.color(0)?;
        let text: String = request.argument(1)?;
        let mv = match self.game().board_size().parse_coordinate(&text) {
            Ok(point) => Move::Place(point),
            Err(_) if text.eq_ignore_ascii_case("pass") => Move::Pass,
            Err(PointError::OffBoard { .. }) => return fail("illegal move"),
            Err(_) => return fail(SYNTAX_ERROR),
        };
        self.apply(Command::Impose(color, Go::erase(mv)), "illegal move")?;
        // To set up any position, Sabaki sends the black stones as a handicap, and then the white
        // stones as moves. So two white moves in a row show that it was not a real handicap.
        let moves = self.controller.record().entries();
        if moves.len() == 2 && moves.iter().all(|entry| entry.color == Color::White) {
            self.apply(Command::WithdrawHandicap, "illegal move")?;
        }
        done()
    }

    fn undo(&mut self, _: &Request) -> Reply {
        let moves = self
            .controller
            .record()
            .entries()
            .len()
            .checked_sub(1)
            .ok_or("cannot undo")?;
        self.apply(Command::TakeBack(moves), "cannot undo")
    }

    /// Loads the position before the move with the given number, or else the last one.
    fn loadsgf(&mut self, request: &Request) -> Reply {
        request.argument::<String>(0)?;
        let mut words = &request.arguments[..];
        let mut before = usize::MAX;
        if let [name @ .., _, last] = words
            && let Ok(number) = last.parse()
        {
            words = &words[..=name.len()];
            before = number;
        }
        let loaded = files::load(&file_named(words), |bytes| Record::from_sgf(bytes, 1)).ok();
        let record = loaded.filter(|record| Go::within(record.game()).is_some());
        self.controller = controller_of(record.ok_or("cannot load file")?);
        // A reply has no place for a warning, but controllers show an engine's stderr.
        for warning in self.controller.record().warnings() {
            let _ = writeln!(io::stderr(), "gomaze: {warning}");
        }
        if let Some(rules) = self.fixed_rules {
            self.apply(Command::SetRules(rules), "cannot load file")?;
        }
        self.apply(
            Command::TakeBack(before.saturating_sub(1)),
            "cannot load file",
        )?;
        Ok(self.game().to_play().to_string())
    }

    /// Writes the game to a file. With no file name, or with `-`, the SGF is the reply.
    fn printsgf(&mut self, request: &Request) -> Reply {
        let record = self.controller.record();
        if request.arguments.is_empty() || request.arguments == ["-"] {
            return Ok(record.to_sgf());
        }
        let saved = Saver::export(record, &file_named(&request.arguments));
        saved.map_err(|why| format!("{why:#}")).and(done())
    }

    fn final_score(&mut self, _: &Request) -> Reply {
        let count = self.controller.record().marked_count();
        let count = count.unwrap_or_else(|| self.game().count(self.game().likely_dead()));
        Ok(GameResult::Counted(count.lead()).to_string())
    }

    fn final_status_list(&mut self, request: &Request) -> Reply {
        let game = self.game();
        let ownership = self.game().estimate_ownership();
        let marked = self.controller.record().marked_count();
        let dead = marked.map_or_else(|| game.dead_stones(&ownership), |count| count.dead);
        let seki = game.stones_in_seki(&ownership);
        let is_alive = |point: &Point| {
            game.stone(*point).is_some() && !dead.contains(point) && !seki.contains(point)
        };
        match request.argument::<String>(0)?.as_str() {
            "alive" => Ok(self.names(game.board_size().points().filter(is_alive))),
            "dead" => Ok(self.names(dead)),
            "seki" => Ok(self.names(seki)),
            _ => fail(SYNTAX_ERROR),
        }
    }

    fn names(&self, points: impl IntoIterator<Item = Point>) -> String {
        points
            .into_iter()
            .map(|point| self.game().move_name(Move::Place(point)))
            .collect::<Vec<_>>()
            .join(" ")
    }
}
