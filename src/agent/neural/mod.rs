//! The tree search, with a network in place of playouts.

mod evaluator;
pub(crate) mod network;

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::{Agent, AgentError, Decision, Mcts, Turn};
use crate::game::go::{Go, Move};
use evaluator::NetworkEvaluator;
use network::{CachedNetwork, Network};

/// gomaze's strongest Go player: a tree search that a small, built-in network guides.
///
/// With neither a number of playouts nor a time, it thinks for a second.
///
/// ```
/// use gomaze::agent::{Agent, Neural, Turn};
/// use gomaze::game::go::Go;
///
/// let decision = Neural::new(1).with_playouts(20).choose(&Go::new(9, 30.5)?, &Turn::default())?;
/// assert!(decision.thinking.best().is_some_and(|best| best.score < -15.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Neural {
    search: Mcts<Go>,
    network: Arc<CachedNetwork>,
    temperature: Option<f32>,
}

impl Neural {
    /// A search on one thread. With a number of playouts, the seed then decides every move on one
    /// kind of processor.
    pub fn new(seed: u64) -> Self {
        Self::assemble(Mcts::new(seed), seed, None, None)
    }

    /// With `None` for `network`, it uses the built-in one.
    pub(crate) fn assemble(
        search: Mcts<Go>,
        seed: u64,
        network: Option<Network>,
        temperature: Option<f32>,
    ) -> Self {
        let network = network.map_or_else(Network::built_in, Arc::new);
        Self {
            search,
            network: Arc::new(CachedNetwork::new(network, seed)),
            temperature,
        }
    }

    /// Stops after this many new simulations, each of which is one forward pass of the network.
    #[must_use]
    pub fn with_playouts(self, playouts: u32) -> Self {
        Self {
            search: self.search.with_playouts(playouts),
            ..self
        }
    }

    /// Stops after this long.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        Self {
            search: self.search.with_time(time),
            ..self
        }
    }

    /// Grows one tree on several threads.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self {
            search: self.search.with_threads(threads),
            ..self
        }
    }
}

impl Agent<Go> for Neural {
    fn choose(&mut self, game: &Go, turn: &Turn<'_, Go>) -> Result<Decision<Move>, AgentError> {
        let evaluator = NetworkEvaluator::new(game.clone(), self.network.clone(), self.temperature);
        self.search.search(game, Box::new(evaluator), turn)
    }
}

impl fmt::Debug for Neural {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Neural").finish_non_exhaustive()
    }
}
