//! A game in progress, and the players who sit at it. A [`Referee`] runs one for your own program.
//!
//! To read the source, start at `controller/mod.rs`, which runs every game.

mod controller;
mod dead_stones;
mod job;
mod referee;
pub(crate) mod trainer;
pub(crate) mod wording;

use anyhow::Result;

pub(crate) use crate::game::clock::{Clock, Overtime, TimeControl};
pub(crate) use crate::player::{
    DefaultEngines, EngineEnvironment, EngineHost, NamedLevel, Player, Strength, split_command,
};
pub(crate) use controller::{
    CheckedMove, Choice, Command, Controller, Event, Refusal, Seat, Stage, Step,
};
pub(crate) use dead_stones::Settlement;
pub(crate) use job::{Answer, Job};
pub use referee::{Contestant, Referee};

use crate::agent::AnyAgent;
use crate::board::Color;
use crate::game::{AnyGame, Game};
use crate::record::{GameResult, Record};
use crate::util::Instant;
use trainer::Tally;

/// A controller, with the engines of its players in their seats.
pub(crate) struct Session {
    pub controller: Controller,
    pub players: [Player; 2],
    pub seed: u64,
    /// Who gives hints, if not the game's usual analyst.
    pub analyst: Option<Player>,
    environment: EngineEnvironment,
    last_tick: Instant,
    /// `None` for a person, and for an engine that has been moved into a [`Job`] to think.
    agents: [Option<AnyAgent>; 2],
}

impl Session {
    pub fn new(
        mut record: Record,
        players: [Player; 2],
        seed: u64,
        environment: EngineEnvironment,
    ) -> Result<Self> {
        let start = record.history().start;
        let agent = |color: Color| players[color.index()].agent(&start, color, seed, environment);
        let agents = [agent(Color::Black)?, agent(Color::White)?];
        record.take_bare_position_as_game();
        record.name_players(players.each_ref().map(Player::short_name));
        let seat = |player: &Player| {
            if player.is_human() {
                Seat::Person
            } else {
                Seat::Engine
            }
        };
        let controller = Controller::new(record, players.each_ref().map(seat));
        Ok(Self {
            controller,
            players,
            seed,
            analyst: None,
            environment,
            last_tick: Instant::now(),
            agents,
        })
    }

    /// Sets a problem for one person to solve.
    pub fn training(
        problem: Record,
        tally: Tally,
        seed: u64,
        environment: EngineEnvironment,
    ) -> Self {
        Self {
            controller: Controller::training(problem, tally),
            players: [Player::human(), Player::human()],
            seed,
            analyst: None,
            environment,
            last_tick: Instant::now(),
            agents: [None, None],
        }
    }

    /// Does any work that the trainer is waiting for, on this thread.
    pub fn run_inquiry(&mut self) {
        if let Some(inquiry) = self.controller.inquiry() {
            self.controller.conclude(inquiry.run());
        }
    }

    /// The check that the coach is waiting for, as work that can run on another thread.
    pub fn move_check(&self) -> Option<impl FnOnce() -> CheckedMove + Send + use<>> {
        let check = self.controller.move_check()?;
        let engine = self.coach_engine().ok();
        Some(|| check.run(engine))
    }

    /// The analyst that was named, or else the game's usual reviewer.
    pub fn coach_engine(&self) -> Result<AnyAgent> {
        let usual = || self.game().kind().default_engines().reviewer();
        let player = self.analyst.clone().unwrap_or_else(usual);
        player.engine(&self.record().position(0), self.seed, self.environment)
    }

    /// Begins a new game with the same players and the same starting position.
    pub fn rematch(&self) -> Result<Self> {
        let record = Record::new(self.record().position(0));
        let mut again = Self::new(
            record,
            self.players.clone(),
            self.seed.wrapping_add(1),
            self.environment,
        )?;
        again.analyst.clone_from(&self.analyst);
        if self.controller.has_coach() {
            again.controller.start_coaching();
        }
        again.start_clocks(
            self.controller
                .clock(Color::Black)
                .map(|clock| clock.control),
        );
        Ok(again)
    }

    pub fn start_clocks(&mut self, control: Option<TimeControl>) {
        if let Some(control) = control {
            let _ = self.controller.apply(Command::StartClocks(control));
        }
    }

    /// Charges the side to play with the time since the last tick, if its clock was running.
    pub fn tick(&mut self, was_running: bool) {
        let passed = std::mem::replace(&mut self.last_tick, Instant::now()).elapsed();
        if was_running && self.controller.clock(Color::Black).is_some() {
            let _ = self.controller.apply(Command::Elapse(passed));
        }
    }

    pub fn record(&self) -> &Record {
        self.controller.record()
    }

    pub fn game(&self) -> &AnyGame {
        self.controller.game()
    }

    /// Lets the engine whose turn it is move; false if it is no engine's turn.
    pub fn play_engine(&mut self) -> bool {
        let Some(mut job) = self.lend_engine() else {
            return false;
        };
        self.tick(false);
        let answer = job.run(None, None);
        self.tick(true);
        self.seat(job);
        self.apply(answer);
        true
    }

    /// Moves the engine whose turn it is into a job, to think. [`Session::seat`] puts it back.
    pub fn lend_engine(&mut self) -> Option<Job> {
        let Stage::ToMove(color, Seat::Engine) = self.controller.stage() else {
            return None;
        };
        if self.controller.is_held_by_coach() {
            return None;
        }
        Some(
            self.controller
                .job_for_move(self.agents[color.index()].take()?),
        )
    }

    pub fn seat(&mut self, job: Job) {
        if let Some(color) = job.plays_for() {
            self.agents[color.index()] = Some(job.into_agent());
        }
    }

    /// Carries out the answer of the engine whose turn it is. An engine that failed loses the game.
    pub fn apply(&mut self, answer: Answer) {
        let loser = self.game().to_play();
        let command = answer
            .map(|decision| Command::Decide(Box::new(decision)))
            .unwrap_or_else(|why| {
                let name = self.players[loser.index()].short_name();
                let comment = format!("{} ({name}) forfeits: {why}", loser.title());
                Command::Declare(
                    GameResult::Forfeit {
                        winner: loser.opponent(),
                    },
                    comment,
                )
            });
        // Only an answer that comes after the end is refused, and that one is of no use.
        let _ = self.controller.apply(command);
    }

    /// The game's analyst, ready to think about the position after the first `moves` moves.
    pub fn adviser(&self, moves: usize) -> Result<Job> {
        let analyst = self
            .analyst
            .clone()
            .unwrap_or_else(|| self.game().kind().default_engines().analyst());
        Ok(self.controller.job_for_advice(
            analyst.engine(self.game(), self.seed, self.environment)?,
            moves,
        ))
    }
}
