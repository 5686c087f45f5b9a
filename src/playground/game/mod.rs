//! The game on the page, run by the same controller as one in a terminal.

mod review;
mod view;

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};

pub(super) use review::ReviewRequest;

use super::Progress;
use crate::agent::{AnyAgent, Thinking};
use crate::board::Color;
use crate::game::{AnyGame, AnyMove, Game as _, GameKind, Setup};
use crate::record::{GameResult, Record};
use crate::render::page::Payload;
use crate::session::wording::words;
use crate::session::{
    Answer, Command, EngineEnvironment, Event, Host, Job, Player, Refusal, Session, Stage, Step,
};
use crate::util::InputError;

struct Browser;

impl Host for Browser {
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

const STAGING: EngineEnvironment = EngineEnvironment {
    host: &Browser,
    move_timeout: Duration::MAX,
    threads: 1,
};

/// All that it takes to bring a game back after a reload.
#[derive(Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Saved {
    sgf: String,
    /// Which game of the file, from 1.
    index: usize,
    players: [String; 2],
    seed: u32,
    shown: usize,
    /// The points that are marked as dead, in a count that is open or was accepted.
    dead: Option<Vec<usize>>,
    is_over: bool,
}

impl Saved {
    fn record(&self) -> Result<Record> {
        Ok(Record::from_sgf(self.sgf.as_bytes(), self.index)?)
    }
}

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
    /// Opens the request's file, for reading.
    Open {
        index: usize,
    },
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
    /// Shows the position after so many moves.
    Show {
        moves: usize,
    },
    Variation {
        number: usize,
    },
    /// Lets the engine whose turn it is move.
    Think,
    Hint,
    Owners {
        on: bool,
    },
}

pub(super) struct Game {
    session: Session,
    /// The number of moves on show.
    shown: usize,
    /// Advice on the position on show.
    advice: Option<Thinking>,
    /// The record and the moves on show just before a move left its line, since that may have been a slip.
    departure: Option<(Record, usize)>,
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
        let begun = match self {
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
            Self::Open { index } => {
                let people = [(); 2].map(|()| Player::human().to_string());
                Game {
                    shown: 0,
                    ..Game::new(Record::from_sgf(file, index)?, &people, 0)?
                }
            }
            Self::Restore { saved } => Game::restore(&saved)?,
            request => {
                let game = game.as_mut().context("there is no game yet")?;
                game.message.clear();
                game.take(request, progress)?;
                return Ok(game.view());
            }
        };
        Ok(game.insert(begun).view())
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
        let session = Session::new(record, players, seed.into(), STAGING)?;
        let shown = session.record().entries().len();
        Ok(Self {
            session,
            shown,
            advice: None,
            departure: None,
            shows_owners: false,
            message: String::new(),
        })
    }

    fn restore(saved: &Saved) -> Result<Self> {
        let mut game = Self::new(saved.record()?, &saved.players, saved.seed)?;
        if let (Some(dead), Stage::Counting(_)) = (&saved.dead, game.session.controller.stage()) {
            let size = game.session.game().board_size();
            game.send(Command::SetDead(
                size.points()
                    .filter(|&point| dead.contains(&size.index(point)))
                    .collect(),
            ))?;
            if saved.is_over {
                game.send(Command::Accept)?;
            }
        }
        for result in Color::ALL
            .iter()
            .map(|&winner| GameResult::Resignation { winner })
        {
            if saved.is_over && game.session.record().recorded_result() == Some(&result.to_string())
            {
                game.send(Command::Declare(result, String::new()))?;
            }
        }
        game.shown = saved.shown.min(game.played());
        Ok(game)
    }

    fn saved(&self) -> Saved {
        let (
            Session {
                controller,
                players,
                seed,
                ..
            },
            record,
        ) = (&self.session, self.session.record());
        let (size, spelling) = (
            record.game().board_size(),
            |player: &Player| match &player.label {
                Some(label) => format!("{label}={player}"),
                None => player.to_string(),
            },
        );
        Saved {
            sgf: record.to_sgf(),
            index: record.place_in_file().0,
            players: players.each_ref().map(spelling),
            seed: *seed as u32,
            shown: self.shown,
            dead: controller
                .count()
                .map(|count| count.dead.iter().map(|&point| size.index(point)).collect()),
            is_over: matches!(controller.stage(), Stage::Over(_)),
        }
    }

    fn played(&self) -> usize {
        self.session.record().entries().len()
    }

    fn take(&mut self, request: Request, progress: Progress) -> Result<()> {
        match request {
            Request::Point { point } => self.pick(point)?,
            Request::Pass => self.play(
                self.session
                    .game()
                    .pass()
                    .context("this game has no pass")?,
            )?,
            Request::Undo => self.undo()?,
            Request::Resign => self.send(Command::Resign)?,
            Request::Accept => self.send(Command::Accept)?,
            Request::Resume => self.send(Command::Resume)?,
            Request::Show { moves } => self.step(Step::To(moves))?,
            Request::Variation { number } => self.step(Step::Into(number))?,
            Request::Owners { on } => self.shows_owners = on,
            Request::Seat { players } => {
                let mut record = self.session.record().clone();
                record.branch(self.shown);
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
            Request::Hint => {
                let advice = think(&mut self.session.adviser(self.shown)?, self.shown, progress)?;
                self.message = words::advice(&advice, &self.session.record().position(self.shown));
                self.advice = Some(advice.thinking);
            }
            Request::New { .. } | Request::Open { .. } | Request::Restore { .. } => {
                bail!("a game is under way")
            }
        }
        Ok(())
    }

    fn pick(&mut self, point: usize) -> Result<()> {
        let game = self.session.record().position(self.shown);
        ensure!(
            point < game.board_size().area(),
            "that point is off the board"
        );
        let mut picked = vec![game.board_size().point(point)];
        if self.shown == self.played() {
            match self.session.controller.stage() {
                Stage::Counting(_) => return self.send(Command::ToggleDead(picked)),
                Stage::Over(_) => return Err(self.refused(&Refusal::Over)),
                Stage::ToMove(..) => {}
            }
        }
        game.move_from_clicks(&mut picked)?
            .map_or(Ok(()), |mv| self.play(mv))
    }

    /// Follows the record if it has this move here. Otherwise its later moves become a variation.
    fn play(&mut self, mv: AnyMove) -> Result<()> {
        let (record, shown) = (self.session.record(), self.shown);
        let (is_earlier, was_question) = (shown < self.played(), record.is_question(shown));
        if !self
            .session
            .controller
            .is_person(record.position(shown).to_play())
        {
            return Err(self.refused(&Refusal::EnginesTurn));
        } else if (is_earlier || record.is_problem())
            && let Some(moves) = self.session.controller.step_by_move(shown, mv)
        {
            return self.step(Step::To(moves));
        }
        let record = self.session.record();
        let departure =
            (is_earlier || record.recorded_result().is_some()).then(|| (record.clone(), shown));
        if is_earlier {
            self.send(Command::Branch(shown))?;
        }
        self.send(Command::Play(mv))?;
        self.departure = departure;
        if was_question {
            self.message = words::not_an_answer(&self.session.game().move_name(mv));
        } else if is_earlier {
            self.message =
                "That begins a variation. Undo returns to the game as it was.".to_owned();
        }
        Ok(())
    }

    fn undo(&mut self) -> Result<()> {
        if self.session.record().is_problem() {
            self.step(Step::Retry)
        } else if let Some((record, shown)) = self.departure.take() {
            let Session { players, seed, .. } = &self.session;
            self.session = Session::new(record, players.clone(), *seed, STAGING)?;
            (self.shown, self.advice) = (shown, None);
            Ok(())
        } else {
            self.send(Command::Undo)
        }
    }

    fn step(&mut self, step: Step) -> Result<()> {
        let shown = self
            .session
            .controller
            .step(self.shown, step)
            .map_err(|why| self.refused(&why))?;
        self.catch_up();
        self.shown = shown;
        Ok(())
    }

    fn send(&mut self, command: Command) -> Result<()> {
        self.session
            .controller
            .apply(command)
            .map_err(|why| self.refused(&why))?;
        self.departure = None;
        self.catch_up();
        Ok(())
    }

    fn catch_up(&mut self) {
        for event in self.session.controller.take_events() {
            if let Event::Ended { comment, .. } = event {
                self.message = comment;
            }
        }
        (self.shown, self.advice) = (self.played(), None);
    }

    fn refused(&self, refusal: &Refusal) -> anyhow::Error {
        anyhow!(words::refusal(refusal, self.session.game()))
    }
}

/// About the position after so many moves.
fn think(job: &mut Job, moves: usize, progress: Progress) -> Answer {
    job.run(
        None,
        Some(&|thinking| progress(&view::thinking_so_far(&thinking, moves).0)),
    )
}
