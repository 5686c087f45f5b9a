//! One of our engines behind GTP.

use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use super::Request;
use super::analysis::Analysis;
use super::clock::Clock;
use super::request::{Reply, SYNTAX_ERROR};
use crate::agent::{Agent, Mcts, Ownership, Turn};
use crate::app::files;
use crate::board::{Color, Point, PointError};
use crate::game::go::{Go, Move};
use crate::game::{Game, Playable};
use crate::record::{GameResult, Record, Source};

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
    ("showboard", |server, _| Ok(format!("\n{}", (server.draw)(&server.record)))),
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
    record: Record<Go>,
    agent: Box<dyn Agent<Go>>,
    clocks: [Clock; 2],
    /// Answers `lz-analyze`, whatever the agent is.
    analyst: Mcts<Go>,
    /// An analysis that was accepted and is about to begin.
    analysis: Option<Analysis>,
    /// Draws the board for `showboard`.
    draw: fn(&Record<Go>) -> String,
}

impl Server {
    pub fn new(
        record: Record<Go>,
        agent: Box<dyn Agent<Go>>,
        analyst: Mcts<Go>,
        draw: fn(&Record<Go>) -> String,
    ) -> Self {
        Self { record, agent, analyst, analysis: None, clocks: [Clock::default(); 2], draw }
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
        let answer = request.answer(reply);
        let Some(analysis) = self.analysis.take() else { return send(&answer) };
        send(&format!("{}\n", answer.trim_end()));
        analysis.stream(&self.record, &mut self.analyst, has_more_input, send);
        send("\n");
    }

    fn lz_analyze(&mut self, request: &Request) -> Reply {
        let analysis = Analysis::new(request)?;
        self.hand_turn_to(analysis.color.unwrap_or(self.game().to_play()));
        self.analysis = Some(analysis);
        done()
    }

    fn game(&self) -> &Go {
        self.record.game()
    }

    fn restart(&mut self, game: Go) -> Reply {
        self.record = Record::new(game).map_err(|why| why.to_string())?;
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
        let komi = request.argument(0)?;
        self.record.adjust(|game| game.set_komi(komi)).or(fail(SYNTAX_ERROR))?;
        done()
    }

    /// Either colour may move at any time, even after two passes.
    fn hand_turn_to(&mut self, color: Color) {
        self.record.adjust(|game| {
            game.resume();
            game.set_to_play(color);
        });
    }

    fn play(&mut self, request: &Request) -> Reply {
        let (color, text): (Color, String) = (request.color(0)?, request.argument(1)?);
        let mv = match self.game().board_size().parse_coordinate(&text) {
            Ok(point) => Move::Place(point),
            Err(_) if text.eq_ignore_ascii_case("pass") => Move::Pass,
            Err(PointError::OffBoard { .. }) => return fail("illegal move"),
            Err(_) => return fail(SYNTAX_ERROR),
        };
        if !self.game().any_rules_allow(color, mv) {
            return fail("illegal move");
        }
        self.hand_turn_to(color);
        self.record.play(mv, None);
        done()
    }

    fn genmove(&mut self, request: &Request) -> Reply {
        let (color, began) = (request.color(0)?, Instant::now());
        self.hand_turn_to(color);
        let (history, clock) = (self.record.history(), &mut self.clocks[color.index()]);
        let time = clock.allowance(self.record.game().board().empties().len());
        let is_cleanup = request.command != "genmove";
        let turn = Turn { time, may_resign: !is_cleanup, ..Turn::in_game(&history) };
        let decision =
            self.agent.choose(self.record.game(), &turn).map_err(|why| why.to_string())?;
        clock.spend(began.elapsed().as_secs_f64());
        let Some(mv) = decision.choice else { return Ok("resign".to_owned()) };
        self.record.play(mv, None);
        Ok(self.game().move_name(mv))
    }

    fn undo(&mut self, _: &Request) -> Reply {
        let (komi, moves) = (self.game().komi(), self.record.entries().len());
        self.record.truncate(moves.checked_sub(1).ok_or("cannot undo")?);
        self.record.adjust(|game| game.set_komi(komi)).or(fail(SYNTAX_ERROR))?;
        done()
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
        let loaded = files::load(path, |bytes| Source::read(bytes)?.record());
        self.record = loaded.or(fail("cannot load file"))?;
        self.record.truncate(before.saturating_sub(1));
        done()
    }

    fn final_score(&mut self, _: &Request) -> Reply {
        let dead = Ownership::estimate(self.game()).dead_stones(self.game());
        Ok(GameResult::Counted(self.game().without(&dead).lead()).to_string())
    }

    fn final_status_list(&mut self, request: &Request) -> Reply {
        let (game, ownership) = (self.game(), Ownership::estimate(self.game()));
        let (dead, seki) = (ownership.dead_stones(game), ownership.stones_in_seki(game));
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
