//! The [`Agent`] trait, the players that come with gomaze, and the thinking that they return.

mod alphabeta;
mod erased;
mod estimate;
mod evaluator;
mod lookahead;
mod mcts;
mod neural;
mod pass_when_settled;
mod playouts;
mod random_player;
mod strategy;
mod thinking;
pub(crate) mod tree;
pub(crate) mod tsumego;
mod turn;

pub(crate) use alphabeta::MAX_DEPTH;
pub use alphabeta::{AlphaBeta, Weights};
pub(crate) use erased::{AnyAgent, erase};
pub use estimate::Estimate;
pub use lookahead::Lookahead;
pub(crate) use lookahead::StrategyWeights;
pub(crate) use mcts::MAX_PLAYOUTS;
pub use mcts::Mcts;
pub use neural::Neural;
pub(crate) use neural::network;
pub use random_player::RandomPlayer;
pub use strategy::{AreaMeasure, Strategy};
pub use thinking::{Candidate, Depth, Outcome, Thinking};
pub(crate) use thinking::{Sum, Summary};

pub(crate) use pass_when_settled::PassWhenSettled;
pub(crate) use turn::History;
pub use turn::Turn;

use crate::board::Point;
use crate::game::Game;

/// Something that chooses moves.
pub trait Agent<G: Game>: Send {
    /// Chooses for the side to play. It fails if the game is over.
    fn choose(&mut self, game: &G, turn: &Turn<'_, G>) -> Result<Decision<G::Move>, AgentError>;

    /// The stones that the agent thinks are dead, once both sides have passed in Go. The default,
    /// `None`, leaves that to gomaze's estimate.
    fn dead_stones(&mut self, _game: &G, _turn: &Turn<'_, G>) -> Option<Vec<Point>> {
        None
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
        Self {
            choice: Some(mv),
            thinking: Thinking::default(),
        }
    }

    /// Gives up the game.
    pub fn resign() -> Self {
        Self {
            choice: None,
            thinking: Thinking::default(),
        }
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
