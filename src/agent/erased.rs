//! An engine for one game, as an agent for [`AnyGame`]. Above this, no code knows a game's type.

use std::marker::PhantomData;

use super::{Agent, AgentError, Decision, Turn};
use crate::game::{AnyGame, AnyMove, BuiltInGame};

pub(crate) type AnyAgent = Box<dyn Agent<AnyGame>>;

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
        let foreign = || AgentError::new(format!("this engine plays {}", G::KIND));
        let Decision { choice, thinking } = self
            .0
            .choose(G::within(game).ok_or_else(foreign)?, &turn.retyped())?;
        Ok(Decision {
            choice: choice.map(G::erase),
            thinking,
        })
    }
}
