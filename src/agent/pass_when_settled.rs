//! Keeps an engine that knows only area from throwing points away where territory is counted.

use super::{Agent, AgentError, AnyAgent, Decision, Turn};
use crate::game::{AnyGame, AnyMove};

/// Passes in place of a move that would only fill in settled territory.
pub(crate) struct PassWhenSettled {
    pub engine: AnyAgent,
    /// The check would take far longer than the engine's own move, so a quick guess comes first.
    pub is_quick_engine: bool,
}

impl Agent<AnyGame> for PassWhenSettled {
    fn choose(
        &mut self,
        game: &AnyGame,
        turn: &Turn<'_, AnyGame>,
    ) -> Result<Decision<AnyMove>, AgentError> {
        let mut decision = self.engine.choose(game, turn)?;
        let is_wasted = |mv| {
            game.points_placed(mv)
                .into_iter()
                .any(|point| game.is_wasted(point))
        };
        let is_worth_checking = !self.is_quick_engine || game.may_have_wasted_moves();
        if is_worth_checking && decision.choice.is_some_and(is_wasted) {
            decision.choice = game.pass();
            decision.thinking.summary.reason = None;
        }
        Ok(decision)
    }
}
