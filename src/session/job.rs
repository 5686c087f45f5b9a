//! One spell of thinking, which can be done on another thread.

use std::sync::atomic::AtomicBool;

use anyhow::Result;

use super::Contest;
use crate::agent::{Agent, Decision, History, Thinking, Turn};
use crate::game::Game;
use crate::record::Record;
use crate::util::Instant;

/// A job that is done, and its answer.
pub(crate) type Finished<G> = (Job<G>, Result<Decision<<G as Game>::Move>>);

/// An engine, away from its seat, with everything that it needs to choose.
pub(crate) struct Job<G: Contest> {
    pub(super) agent: Box<dyn Agent<G>>,
    pub(super) game: G,
    pub(super) history: History<G>,
    /// The answer is a move to play, not advice.
    pub(super) is_for_play: bool,
    pub(super) dead_stones_are_agreed: bool,
}

impl<G: Contest> Job<G> {
    /// The next move of a game in which the board is counted as it stands.
    pub fn for_play(agent: Box<dyn Agent<G>>, record: &Record<G>) -> Self {
        Self {
            agent,
            game: record.game().clone(),
            history: record.history(),
            is_for_play: true,
            dead_stones_are_agreed: false,
        }
    }

    pub fn into_agent(self) -> Box<dyn Agent<G>> {
        self.agent
    }

    pub fn run(
        &mut self,
        stop: Option<&AtomicBool>,
        progress: Option<&(dyn Fn(Thinking) + Sync)>,
    ) -> Result<Decision<G::Move>> {
        let (began, &mut Self { is_for_play, dead_stones_are_agreed, .. }) =
            (Instant::now(), &mut *self);
        let turn = Turn {
            stop,
            progress,
            is_for_play,
            may_resign: is_for_play,
            dead_stones_are_agreed,
            ..Turn::in_game(&self.history)
        };
        let mut decision = self.agent.choose(&self.game, &turn)?;
        decision.thinking.summary.seconds = began.elapsed().as_secs_f64();
        Ok(decision)
    }
}
