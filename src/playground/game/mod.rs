//! The game on the page, run by the same controller as one in a terminal.

mod review;
mod saved;
mod tree;
mod view;

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Deserialize;

pub(super) use review::ReviewRequest;

use super::Progress;
use crate::agent::{AnyAgent, Thinking};
use crate::game::{AnyGame, AnyMove, GameKind, Setup};
use crate::record::Record;
use crate::render::page::Payload;
use crate::session::trainer::{self, Tally};
use crate::session::wording::{training, words};
use crate::session::{
    Answer, Choice, Command, EngineEnvironment, EngineHost, Event, Job, Player, Refusal, Session,
    Stage, Step,
};
use crate::util::InputError;
use saved::Saved;

struct Browser;

impl EngineHost for Browser {
    fn load(&self, name: &str, _: &mut dyn FnMut(&[u8]) -> Result<(), InputError>) -> Result<()> {
        bail!("a page cannot open {name}")
    }

    fn is_file_name(&self, _: &str) -> bool {
        false
    }

    fn start_engine(
        &self,
        _: &[String],
        _: &AnyGame,
        _: Duration,
        _: Option<&Path>,
    ) -> Result<AnyAgent> {
        bail!("a page cannot run another program")
    }
}

const ENVIRONMENT: EngineEnvironment = EngineEnvironment {
    host: &Browser,
    move_timeout: Duration::MAX,
    threads: 1,
};

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "lowercase")]
pub(super) enum Request {
    New {
        size: u8,
        handicap: Option<u8>,
        komi: Option<f64>,
        rules: String,
        players: [String; 2],
        seed: u32,
    },
    /// Opens the request's file, for reading or, if it is a problem, for solving.
    Open {
        index: usize,
    },
    /// Sets the first of the built-in problems.
    Practice,
    Restore {
        saved: Saved,
    },
    /// Has these players go on from the position on show.
    Seat {
        players: [String; 2],
    },
    /// Plays there or, while counting, marks the stones there.
    Point {
        point: usize,
    },
    Pass,
    Undo,
    Resign,
    Accept,
    Resume,
    /// Makes any trial moves part of the game, before the page saves it as a file.
    Keep,
    /// Shows the position after so many moves.
    Show {
        moves: usize,
    },
    /// Goes into a variation that begins after so many moves.
    Variation {
        moves: usize,
        number: usize,
    },
    /// Leaves a variation or trial moves, for the game that was played.
    MainLine,
    /// Lets the engine whose turn it is move.
    Think,
    Hint,
    Retry,
    /// Gives up on a problem, and shows its answer.
    Answer,
    Next,
    /// Goes to the problem with this number in its file.
    Problem {
        number: usize,
    },
    /// Does the work that the trainer is waiting for.
    Judge,
    Owners {
        on: bool,
    },
}

pub(super) struct Game {
    session: Session,
    /// Advice on the position on show.
    advice: Option<Thinking>,
    /// The move that the trainer has just hinted at.
    hinted: Option<AnyMove>,
    shows_owners: bool,
    message: String,
}

impl Request {
    pub fn carry_out(
        self,
        game: &mut Option<Game>,
        file: &[u8],
        progress: Progress,
    ) -> Result<Payload> {
        let new_game = match self {
            Self::New {
                size,
                handicap,
                komi,
                rules,
                players,
                seed,
            } => {
                let setup = Setup {
                    size: Some(size),
                    handicap,
                    komi,
                    rules: Some(rules.parse()?),
                    layout: None,
                };
                Game::new(Record::new(GameKind::Go.start(&setup)?), &players, seed)?
            }
            Self::Open { index } => Game::open(Record::from_sgf(file, index)?)?,
            Self::Practice => Game::open(trainer::practice_problem(1)?)?,
            Self::Restore { saved } => Game::restore(&saved)?,
            request => {
                let game = game.as_mut().context("there is no game yet")?;
                game.message.clear();
                game.handle(request, progress)?;
                return Ok(game.view());
            }
        };
        Ok(game.insert(new_game).view())
    }
}

impl Game {
    fn new(record: Record, [black, white]: &[String; 2], seed: u32) -> Result<Self> {
        let kind = record.game().kind();
        ensure!(
            kind == GameKind::Go,
            "the page plays only Go, and this is a record of {kind}"
        );
        let players = [
            black.parse().context("Black")?,
            white.parse().context("White")?,
        ];
        let session = Session::new(record, players, seed.into(), ENVIRONMENT)?;
        Ok(Self::of_session(session))
    }

    fn of_session(session: Session) -> Self {
        Self {
            session,
            advice: None,
            hinted: None,
            shows_owners: false,
            message: String::new(),
        }
    }

    fn training(problem: Record, tally: Tally) -> Self {
        Self::of_session(Session::training(problem, tally, 0, ENVIRONMENT))
    }

    fn open(record: Record) -> Result<Self> {
        if record.is_problem() {
            return Ok(Self::training(record, Tally::default()));
        }
        let people = [(); 2].map(|()| Player::human().to_string());
        let mut opened = Self::new(record, &people, 0)?;
        opened.session.controller.open_at(0);
        Ok(opened)
    }

    fn shown(&self) -> usize {
        self.session.controller.moves_shown()
    }

    fn played(&self) -> usize {
        self.session.controller.moves_played()
    }

    fn handle(&mut self, request: Request, progress: Progress) -> Result<()> {
        match request {
            Request::Point { point } => self.pick(point)?,
            Request::Pass => {
                let pass = self.session.game().pass();
                self.send(Command::Play(pass.context("this game has no pass")?))?;
            }
            Request::Undo => self.send(Command::Undo)?,
            Request::Keep => self.send(Command::KeepTrial)?,
            Request::Resign | Request::Answer => self.send(Command::Resign)?,
            Request::Retry => self.send(Command::Retry)?,
            Request::Next => self.send(Command::ChooseProblem(Choice::Next))?,
            Request::Problem { number } => {
                self.send(Command::ChooseProblem(Choice::Number(number)))?
            }
            Request::Judge => self.run_inquiry(progress)?,
            Request::Accept => self.send(Command::Accept)?,
            Request::Resume => self.send(Command::Resume)?,
            Request::Show { moves } => self.step(Step::To(moves))?,
            Request::Variation { moves, number } => {
                self.step(Step::To(moves))?;
                self.step(Step::Into(number))?;
            }
            Request::MainLine => *self = self.back_on_the_main_line()?,
            Request::Owners { on } => self.shows_owners = on,
            Request::Seat { players } => {
                let record = self.session.controller.record_up_to_cursor();
                *self = Self::new(record, &players, self.session.seed as u32)?;
            }
            Request::Think => {
                if let Some(mut job) = self.session.lend_engine() {
                    let answer = think(&mut job, self.played(), progress);
                    self.session.seat(job);
                    self.session.apply(answer);
                    self.catch_up();
                }
            }
            Request::Hint if self.session.record().is_problem() => {
                let asked = self.session.controller.apply(Command::Hint);
                asked.map_err(|why| self.refused(&why))?;
                self.run_inquiry(progress)?;
            }
            Request::Hint => self.ask_analyst(progress)?,
            Request::New { .. }
            | Request::Open { .. }
            | Request::Practice
            | Request::Restore { .. } => {
                bail!("a game is under way")
            }
        }
        Ok(())
    }

    fn run_inquiry(&mut self, progress: Progress) -> Result<()> {
        self.session.run_inquiry();
        if self.catch_up().contains(&Event::AnalystWanted) {
            self.ask_analyst(progress)?;
        }
        Ok(())
    }

    fn ask_analyst(&mut self, progress: Progress) -> Result<()> {
        let shown = self.shown();
        let advice = think(&mut self.session.adviser(shown)?, shown, progress)?;
        self.message = training::analysts_advice(&advice, self.session.record(), shown);
        self.advice = Some(advice.thinking);
        Ok(())
    }

    fn pick(&mut self, point: usize) -> Result<()> {
        let game = self.session.record().position(self.shown());
        ensure!(
            point < game.board_size().area(),
            "that point is off the board"
        );
        let mut picked = vec![game.board_size().point(point)];
        if self.shown() == self.played() {
            match self.session.controller.stage() {
                Stage::Counting(_) => return self.send(Command::ToggleDead(picked)),
                Stage::Over(_) => return Err(self.refused(&Refusal::Over)),
                Stage::ToMove(..) => {}
            }
        }
        game.move_from_clicks(&mut picked)?
            .map_or(Ok(()), |mv| self.send(Command::Play(mv)))
    }

    fn step(&mut self, step: Step) -> Result<()> {
        self.send(Command::Step(step))
    }

    fn send(&mut self, command: Command) -> Result<()> {
        self.session
            .controller
            .apply(command)
            .map_err(|why| self.refused(&why))?;
        self.catch_up();
        Ok(())
    }

    /// Takes the new events from the controller, and words those that need a message.
    fn catch_up(&mut self) -> Vec<Event> {
        self.advice = None;
        self.hinted = None;
        let events = self.session.controller.take_events();
        for event in &events {
            match event {
                Event::Ended { comment, .. } => self.message.clone_from(comment),
                Event::LeftRecord(departure) => self.message = words::departure(departure),
                &Event::Reported(report) if !self.session.controller.is_among_notes(report) => {
                    self.message = training::report(report, self.session.game());
                    self.hinted = report.hinted_move();
                }
                _ => {}
            }
        }
        events
    }

    fn refused(&self, refusal: &Refusal) -> anyhow::Error {
        anyhow!(words::refusal(refusal, self.session.game()))
    }
}

/// Runs a job about the position after so many moves, and reports its thinking as it goes.
fn think(job: &mut Job, moves: usize, progress: Progress) -> Answer {
    job.run(
        None,
        Some(&|thinking| progress(&view::thinking_so_far(&thinking, moves).0)),
    )
}
