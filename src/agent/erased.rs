//! Type erasure: wraps an engine for one game so that it is an agent for [`AnyGame`].
//!
//! The code that uses such an agent does not need to know which game is being played.

use std::marker::PhantomData;

use super::{Agent, AgentError, Decision, Turn};
use crate::game::{AnyGame, AnyMove, BuiltInGame};

pub(crate) type AnyAgent = Box<dyn Agent<AnyGame>>;

/// Wraps an engine. The result returns an error if it is asked to play another game.
pub(crate) fn erase<G: BuiltInGame>(engine: impl Agent<G> + 'static) -> AnyAgent {
    Box::new(Erased(engine, PhantomData))
}

struct Erased<A, G>(A, PhantomData<G>);

impl<A: Agent<G>, G: BuiltInGame> Agent<AnyGame> for Erased<A, G> {
    fn choose(
        &mut self,
        game: &AnyGame,
        turn: &Turn<'_, AnyGame>,
    ) -> Result<Decision<AnyMove>, AgentError> {
        let wrong_game = || AgentError::new(format!("this engine plays {}", G::KIND));
        let Decision { choice, thinking } = self
            .0
            .choose(G::within(game).ok_or_else(wrong_game)?, &turn.for_game())?;
        Ok(Decision {
            choice: choice.map(G::erase),
            thinking,
        })
    }
}
