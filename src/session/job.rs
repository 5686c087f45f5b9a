//! One request for an engine to think about a position. It can run on another thread.

use std::sync::atomic::AtomicBool;

use crate::agent::{AgentError, AnyAgent, Decision, History, Thinking, Turn};
use crate::board::{Color, Region};
use crate::game::clock::Clock;
use crate::game::go::{Go, Rules};
use crate::game::{AnyGame, AnyMove, BuiltInGame, Game};
use crate::util::{Instant, threads};

pub(crate) type Answer = Result<Decision<AnyMove>, AgentError>;

/// An engine together with everything that it needs to choose a move.
pub(crate) struct Job {
    pub(super) agent: AnyAgent,
    pub(super) game: AnyGame,
    pub(super) history: History,
    /// Whether the answer is a move to play, rather than advice.
    pub(super) is_for_play: bool,
    pub(super) dead_stones_are_agreed: bool,
    /// Whether the engine must capture dead stones, because a count was turned down.
    pub(super) must_capture_dead_stones: bool,
    pub(super) region: Option<Region>,
    pub may_resign: bool,
    pub clock: Option<Clock>,
}

impl Job {
    /// The side that the engine moves for; `None` if it only advises.
    pub fn plays_for(&self) -> Option<Color> {
        self.is_for_play.then(|| self.game.to_play())
    }

    pub fn into_agent(self) -> AnyAgent {
        self.agent
    }

    /// Has the engine think as if the game were counted by area, with every stone alive.
    pub fn must_capture(&mut self) {
        if let Some(game) = Go::within(&self.game).filter(|game| game.rules().counts_territory()) {
            self.game = game.clone().with_rules(Rules::Area).into();
        }
        self.dead_stones_are_agreed = false;
        self.may_resign = false;
        self.must_capture_dead_stones = true;
    }

    pub fn run(
        &mut self,
        stop: Option<&AtomicBool>,
        progress: Option<&(dyn Fn(Thinking) + Sync)>,
    ) -> Answer {
        self.run_on(Turn {
            stop,
            progress,
            ..Turn::default()
        })
    }

    /// Like [`Job::run`], with further settings taken from `turn`.
    pub fn run_on(&mut self, turn: Turn<AnyGame>) -> Answer {
        let began = Instant::now();
        let cpu_before = threads::cpu_seconds();
        let Self {
            is_for_play,
            may_resign,
            dead_stones_are_agreed,
            must_capture_dead_stones,
            clock,
            ..
        } = *self;
        let empty_points = self
            .game
            .stones()
            .cells()
            .iter()
            .filter(|stone| stone.is_none())
            .count();
        let history = Some(&self.history);
        let turn = Turn {
            history,
            time: clock.map(|clock| clock.allowance(empty_points)),
            clock,
            must_capture_dead_stones,
            region: self.region,
            is_for_play,
            may_resign,
            dead_stones_are_agreed,
            explains: true,
            ..turn
        };
        let mut decision = self.agent.choose(&self.game, &turn)?;
        let summary = &mut decision.thinking.summary;
        summary.seconds = began.elapsed().as_secs_f64();
        if !summary.is_from_outside {
            summary.cpu_seconds = threads::cpu_seconds()
                .zip(cpu_before)
                .map(|(now, then)| now - then);
        }
        Ok(decision)
    }
}
