//! The [`Agent`] trait, the players that come with gomaze, and the thinking that they return.

mod lookahead;
mod random_player;
mod strategy;
mod thinking;

use std::marker::PhantomData;

pub use lookahead::Lookahead;
pub use random_player::RandomPlayer;
pub use strategy::Strategy;
pub(crate) use thinking::Summary;
pub use thinking::{Candidate, Depth, Thinking};

use crate::game::Game;

/// Something that chooses moves.
pub trait Agent<G: Game>: Send {
    /// Chooses for the side to play. It fails if the game is over.
    fn choose(&mut self, game: &G, turn: &Turn<'_, G>) -> Result<Decision<G::Move>, AgentError>;
}

/// The circumstances of one choice. The default sets no conditions.
pub struct Turn<'a, G: Game> {
    game: PhantomData<&'a G>,
}

impl<G: Game> Default for Turn<'_, G> {
    fn default() -> Self {
        Self { game: PhantomData }
    }
}

/// A choice, and the reasons for it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Decision<M> {
    /// The move to play; `None` resigns.
    pub choice: Option<M>,
    /// What the agent weighed.
    pub thinking: Thinking,
}

impl<M> Decision<M> {
    /// Plays a move, with no reasons given.
    pub fn play(mv: M) -> Self {
        Self { choice: Some(mv), thinking: Thinking::default() }
    }
}

/// Why an agent gave no move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct AgentError(String);

impl AgentError {
    /// An error with this message.
    pub fn new(why: impl Into<String>) -> Self {
        Self(why.into())
    }

    pub(crate) fn game_over() -> Self {
        Self::new("the game is over")
    }
}
