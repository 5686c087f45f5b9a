//! One spell of thinking, which can be done on another thread.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::agent::{AgentError, AnyAgent, Decision, History, Thinking, Turn};
use crate::board::Color;
use crate::game::go::{Go, Rules};
use crate::game::{AnyGame, AnyMove, Game, Hosted};
use crate::util::Instant;

pub(crate) type Answer = Result<Decision<AnyMove>, AgentError>;

/// An engine, away from its seat, with everything that it needs to choose.
pub(crate) struct Job {
    pub(super) agent: AnyAgent,
    pub(super) game: AnyGame,
    pub(super) history: History,
    /// The answer is a move to play, not advice.
    pub(super) is_for_play: bool,
    pub(super) dead_stones_are_agreed: bool,
    pub may_resign: bool,
    /// What a clock allows.
    pub time: Option<Duration>,
}

impl Job {
    /// The side that it moves for; `None` if it only advises.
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
        (self.dead_stones_are_agreed, self.may_resign) = (false, false);
    }

    pub fn run(
        &mut self,
        stop: Option<&AtomicBool>,
        progress: Option<&(dyn Fn(Thinking) + Sync)>,
    ) -> Answer {
        self.run_on(Turn { stop, progress, ..Turn::default() })
    }

    /// The same, with whatever else a turn can say.
    pub fn run_on(&mut self, turn: Turn<AnyGame>) -> Answer {
        let began = Instant::now();
        let Self { is_for_play, may_resign, dead_stones_are_agreed, time, .. } = *self;
        let history = Some(&self.history);
        let turn = Turn {
            history,
            time,
            is_for_play,
            may_resign,
            dead_stones_are_agreed,
            explains: true,
            ..turn
        };
        let mut decision = self.agent.choose(&self.game, &turn)?;
        decision.thinking.summary.seconds = began.elapsed().as_secs_f64();
        Ok(decision)
    }
}
