//! The random player: the weakest opponent, and a baseline to compare the others with.

use super::{Agent, AgentError, Decision, Turn};
use crate::game::Game;
use crate::util::random::{self, Rng};

/// Plays one of the game's [sensible moves](Game::sensible_moves), each with the same probability.
#[derive(Clone, Debug)]
pub struct RandomPlayer(Rng);

impl RandomPlayer {
    /// A random player. The same seed gives the same moves.
    pub fn new(seed: u64) -> Self {
        Self(random::seeded(seed))
    }
}

impl<G: Game> Agent<G> for RandomPlayer {
    fn choose(&mut self, game: &G, _: &Turn<'_, G>) -> Result<Decision<G::Move>, AgentError> {
        let mut moves = Vec::new();
        game.sensible_moves(&mut moves);
        random::pick(&mut self.0, &moves)
            .map(Decision::play)
            .ok_or_else(AgentError::game_over)
    }
}
