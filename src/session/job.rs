//! One spell of thinking, which can be done on another thread.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::agent::{AgentError, AnyAgent, Decision, History, Thinking, Turn};
use crate::board::Color;
use crate::game::{AnyGame, AnyMove, Game};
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

    pub fn run(
        &mut self,
        stop: Option<&AtomicBool>,
        progress: Option<&(dyn Fn(Thinking) + Sync)>,
    ) -> Answer {
        let began = Instant::now();
        let Self { is_for_play, may_resign, dead_stones_are_agreed, time, .. } = *self;
        let history = Some(&self.history);
        let turn = Turn {
            history,
            time,
            stop,
            progress,
            is_for_play,
            may_resign,
            dead_stones_are_agreed,
            explains: true,
            ..Turn::default()
        };
        let mut decision = self.agent.choose(&self.game, &turn)?;
        decision.thinking.summary.seconds = began.elapsed().as_secs_f64();
        Ok(decision)
    }
}
