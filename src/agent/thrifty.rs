//! Keeps an engine that knows only area from throwing points away where territory is counted.

use super::{Agent, AgentError, AnyAgent, Decision, Turn};
use crate::game::{AnyGame, AnyMove};

/// Passes in place of a move that would only fill in settled territory.
pub(crate) struct Thrifty(pub AnyAgent);

impl Agent<AnyGame> for Thrifty {
    fn choose(
        &mut self,
        game: &AnyGame,
        turn: &Turn<'_, AnyGame>,
    ) -> Result<Decision<AnyMove>, AgentError> {
        let mut decision = self.0.choose(game, turn)?;
        if decision
            .choice
            .is_some_and(|mv| game.landing(mv).into_iter().any(|point| game.is_wasted(point)))
        {
            decision.choice = game.pass();
        }
        Ok(decision)
    }
}
