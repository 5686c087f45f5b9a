//! One of our engines behind GTP.

use std::path::Path;
use std::sync::atomic::AtomicBool;

use super::Request;
use super::analysis::Analysis;
use super::clock::Clock;
use super::request::{Reply, SYNTAX_ERROR};
use crate::agent::AnyAgent;
use crate::app::files;
use crate::board::{Color, Point, PointError};
use crate::game::go::{Go, Move};
use crate::game::{AnyGame, Arrange, Conclude, Game, Hosted};
use crate::record::{GameResult, Record};
use crate::render::{Scene, Theme, text};
use crate::session::{Command, Controller, Seat};

type Handler = fn(&mut Server, &Request) -> Reply;

const COMMANDS: &[(&str, Handler)] = &[
    ("protocol_version", |_, _| Ok("2".to_owned())),
    ("name", |_, _| Ok("gomaze".to_owned())),
    ("version", |_, _| Ok(env!("CARGO_PKG_VERSION").to_owned())),
    ("known_command", |_, request| {
        Ok(handler(&request.argument::<String>(0)?).is_some().to_string())
    }),
    ("list_commands", |_, _| {
        Ok(COMMANDS.iter().map(|&(name, _)| name).collect::<Vec<_>>().join("\n"))
    }),
    ("quit", |_, _| done()),
    ("boardsize", Server::boardsize),
    ("clear_board", |server, _| server.clear(server.game().size())),
    ("komi", Server::komi),
    ("play", Server::play),
    ("genmove", Server::genmove),
    ("kgs-genmove_cleanup", Server::genmove),
    ("undo", Server::undo),
    ("showboard", Server::showboard),
    ("loadsgf", Server::loadsgf),
    ("final_score", Server::final_score),
    ("final_status_list", Server::final_status_list),
    ("fixed_handicap", Server::fixed_handicap),
    ("place_free_handicap", Server::place_free_handicap),
    ("set_free_handicap", Server::set_free_handicap),
    ("time_settings", Server::time_settings),
    ("time_left", Server::time_left),
    ("lz-analyze", Server::lz_analyze),
];

fn handler(command: &str) -> Option<Handler> {
    COMMANDS.iter().find(|(name, _)| *name == command).map(|&(_, handler)| handler)
}

fn done() -> Reply {
    Ok(String::new())
}

fn fail<T>(why: &str) -> Reply<T> {
    Err(why.to_owned())
}

pub(crate) struct Server {
    /// Always of a game of Go.
    controller: Controller,
    /// `None` only while it thinks.
    agent: Option<AnyAgent>,
    clocks: [Clock; 2],
    /// Answers `lz-analyze`, whatever the agent is.
    analyst: AnyAgent,
    /// An analysis that was accepted and is about to begin.
    analysis: Option<Analysis>,
}

/// Either side may be asked for a move at any time.
fn controller_of(record: Record) -> Controller {
    Controller::new(record, [Seat::Engine; 2])
}

impl Server {
    pub fn new(game: AnyGame, agent: AnyAgent, analyst: AnyAgent) -> Self {
        let controller = controller_of(Record::new(game));
        Self {
            controller,
            agent: Some(agent),
            analyst,
            analysis: None,
            clocks: [Clock::default(); 2],
        }
    }

    /// Carries out a command, and sends the reply as it goes on the wire. An analysis goes on
    /// until `has_more_input` is set.
    pub fn execute(
        &mut self,
        request: &Request,
        has_more_input: &AtomicBool,
        send: &(dyn Fn(&str) + Sync),
    ) {
        let reply = handler(&request.command)
            .map_or_else(|| fail("unknown command"), |handle| handle(self, request));
        // GTP has no way to volunteer anything.
        self.controller.take_events();
        let answer = request.answer(reply);
        let Some(analysis) = self.analysis.take() else { return send(&answer) };
        send(&format!("{}\n", answer.trim_end()));
        analysis.stream(self.controller.record(), &mut self.analyst, has_more_input, send);
        send("\n");
    }

    fn lz_analyze(&mut self, request: &Request) -> Reply {
        let analysis = Analysis::new(request)?;
        self.apply(
            Command::GiveTurn(analysis.color.unwrap_or(self.game().to_play())),
            "cannot analyze",
        )?;
        self.analysis = Some(analysis);
        done()
    }

    fn game(&self) -> &Go {
        Go::within(self.controller.game()).expect("only games of Go are started or loaded")
    }

    /// Passes a command on, with GTP's words for a refusal.
    fn apply(&mut self, command: Command, refusal: &str) -> Reply {
        self.controller.apply(command).or(fail(refusal))?;
        done()
    }

    fn showboard(&mut self, _: &Request) -> Reply {
        let game = self.controller.game();
        let board = text::draw(&Scene::of_game(game), Theme::PLAIN);
        Ok(board.lines().chain([game.tally()]).map(|line| format!("\n{line}")).collect())
    }

    fn restart(&mut self, game: Go) -> Reply {
        self.controller = controller_of(Record::new(game));
        self.clocks = self.clocks.map(Clock::restarted);
        done()
    }

    /// Komi outlives a new board, since Sabaki sends it first.
    fn clear(&mut self, size: u8) -> Reply {
        self.restart(Go::new(size, self.game().komi()).or(fail("unacceptable size"))?)
    }

    fn boardsize(&mut self, request: &Request) -> Reply {
        self.clear(u8::try_from(request.argument::<u64>(0)?).unwrap_or(0))
    }

    fn komi(&mut self, request: &Request) -> Reply {
        self.apply(Command::SetKomi(request.argument(0)?), SYNTAX_ERROR)
    }

    fn play(&mut self, request: &Request) -> Reply {
        let (color, text): (Color, String) = (request.color(0)?, request.argument(1)?);
        let mv = match self.game().board_size().parse_coordinate(&text) {
            Ok(point) => Move::Place(point),
            Err(_) if text.eq_ignore_ascii_case("pass") => Move::Pass,
            Err(PointError::OffBoard { .. }) => return fail("illegal move"),
            Err(_) => return fail(SYNTAX_ERROR),
        };
        self.apply(Command::Impose(color, Go::erase(mv)), "illegal move")
    }

    fn genmove(&mut self, request: &Request) -> Reply {
        const FAILED: &str = "cannot generate a move";
        let color = request.color(0)?;
        self.apply(Command::GiveTurn(color), FAILED)?;
        let mut job = self.controller.job_for_move(self.agent.take().ok_or(FAILED)?);
        job.time = self.clocks[color.index()].allowance(self.game().board().empties().len());
        job.may_resign = request.command == "genmove";
        let answer = job.run(None, None);
        self.agent = Some(job.into_agent());

        let decision = answer.map_err(|why| why.to_string())?;
        self.clocks[color.index()].spend(decision.thinking.summary.seconds);
        let name =
            decision.choice.map_or("resign".to_owned(), |mv| self.controller.game().move_name(mv));
        self.apply(Command::Decide(Box::new(decision)), FAILED).and(Ok(name))
    }

    fn undo(&mut self, _: &Request) -> Reply {
        let moves = self.controller.record().entries().len().checked_sub(1).ok_or("cannot undo")?;
        self.apply(Command::TakeBack(moves), "cannot undo")
    }

    /// Loads the position before the move with the given number, or else the last one.
    fn loadsgf(&mut self, request: &Request) -> Reply {
        request.argument::<String>(0)?;
        let (mut words, mut before) = (&request.arguments[..], usize::MAX);
        if let [name @ .., _, last] = words
            && let Ok(number) = last.parse()
        {
            (words, before) = (&words[..=name.len()], number);
        }
        let name = words.join(" ");
        // `-` would read the controller's commands as the file.
        let path = Path::new(if name == "-" { "./-" } else { &name });
        let loaded = files::load(path, |bytes| Record::from_sgf(bytes, 1)).ok();
        let record = loaded.filter(|record| Go::within(record.game()).is_some());
        self.controller = controller_of(record.ok_or("cannot load file")?);
        self.apply(Command::TakeBack(before.saturating_sub(1)), "cannot load file")
    }

    fn final_score(&mut self, _: &Request) -> Reply {
        Ok(GameResult::Counted(self.game().count(self.game().likely_dead()).lead()).to_string())
    }

    fn final_status_list(&mut self, request: &Request) -> Reply {
        let (game, ownership) = (self.game(), self.game().estimate_ownership());
        let (dead, seki) = (game.dead_stones(&ownership), game.stones_in_seki(&ownership));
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

    /// A count of handicap stones that leaves at least one point empty.
    fn handicap_count(&self, count: usize, otherwise: &str) -> Reply<usize> {
        let board = self.game().board();
        if board.empties().len() < board.size().area() {
            return fail("board not empty");
        }
        if (2..board.size().area()).contains(&count) { Ok(count) } else { fail(otherwise) }
    }

    fn place_handicap(&mut self, points: Vec<Point>) -> Reply {
        let mut game = self.game().clone();
        game.place_handicap(&points);
        self.restart(game)?;
        Ok(self.names(points))
    }

    fn fixed_handicap(&mut self, request: &Request) -> Reply {
        const INVALID: &str = "invalid number of stones";
        let count = self.handicap_count(request.argument(0)?, INVALID)?;
        self.place_handicap(self.game().fixed_handicap(count.min(10) as u8).or(fail(INVALID))?)
    }

    /// The fixed points as far as they go, and then whichever have the most room.
    fn place_free_handicap(&mut self, request: &Request) -> Reply {
        let count = self.handicap_count(request.argument(0)?, "invalid number of stones")?;
        let fixed =
            (2..=count.min(9) as u8).rev().find_map(|count| self.game().fixed_handicap(count).ok());
        let (mut points, size) = (fixed.unwrap_or_default(), self.game().board_size());
        while points.len() < count {
            let room = |point: &Point| {
                let to_edge = point.x.min(point.y).min(size.width - 1 - point.x.max(point.y));
                let apart = |other: &Point| point.x.abs_diff(other.x) + point.y.abs_diff(other.y);
                points.iter().map(apart).fold(2 * to_edge + 1, u16::min)
            };
            points.extend(size.points().max_by_key(room));
        }
        self.place_handicap(points)
    }

    fn set_free_handicap(&mut self, request: &Request) -> Reply {
        const BAD: &str = "bad vertex list";
        self.handicap_count(request.arguments.len(), BAD)?;
        let (size, mut points) = (self.game().board_size(), Vec::new());
        for word in &request.arguments {
            points.push(
                size.parse_coordinate(word)
                    .ok()
                    .filter(|point| !points.contains(point))
                    .ok_or(BAD)?,
            );
        }
        self.place_handicap(points).and(done())
    }

    fn time_settings(&mut self, request: &Request) -> Reply {
        self.clocks =
            [Clock::new(seconds(request, 0)?, seconds(request, 1)?, request.argument(2)?); 2];
        done()
    }

    fn time_left(&mut self, request: &Request) -> Reply {
        self.clocks[request.color(0)?.index()].set(seconds(request, 1)?, request.argument(2)?);
        done()
    }
}

/// The specification has whole seconds, but some controllers send fractions.
fn seconds(request: &Request, index: usize) -> Reply<f64> {
    let seconds: f64 = request.argument(index)?;
    if seconds.is_finite() { Ok(seconds.max(0.0)) } else { fail(SYNTAX_ERROR) }
}
