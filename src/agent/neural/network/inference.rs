//! Inference: running the network on a position, and a cache of its predictions.

use std::sync::{Arc, Mutex, PoisonError};

use super::features::features;
use super::forward::Workspace;
use super::weights::Network;
use crate::agent::evaluator::Value;
use crate::board::{Grid, Region, Symmetry};
use crate::game::Game;
use crate::game::go::Go;
use crate::game::go::tactics::Ladders;
use crate::util::random::derive_seed;

/// How many predictions are cached. On 19×19 they take 25 MB.
const CACHE_SIZE: usize = 1 << 13;

/// What the network predicts for one position. Komi is subtracted later, so this holds for any
/// komi.
pub(crate) struct Prediction {
    /// The logarithm of each move's odds.
    pub logits: Grid<f32>,
    pub pass_logit: f32,
    /// Each point's owner, from 1 for Black to −1 for White.
    pub ownership: Grid<f32>,
    /// Black's lead by area, without komi.
    area_lead: f32,
    /// The log-odds of winning that each point of lead is worth.
    sharpness: f32,
}

impl Prediction {
    pub fn value(&self, game: &Go) -> Value {
        self.value_of_lead(self.area_lead - game.area_head_start() as f32)
    }

    /// This value, changed by only as much as a later prediction differs on the points of a region.
    /// Otherwise the side to move at the end of a fight would be credited with the rest of the board.
    pub fn value_within(&self, game: &Go, region: Region, later: &Self) -> Value {
        let points = self
            .ownership
            .size()
            .points()
            .filter(|&point| region.contains(point));
        let change: f32 = points
            .map(|point| later.ownership[point] - self.ownership[point])
            .sum();
        self.value_of_lead(self.value(game).lead + change)
    }

    fn value_of_lead(&self, lead: f32) -> Value {
        let win = 1.0 / (1.0 + (-self.sharpness * lead).exp());
        Value {
            reward: win,
            win,
            lead,
        }
    }
}

/// One thread's memory for running the network on boards of one size.
pub(crate) struct Inference {
    workspace: Workspace,
    ladders: Ladders,
}

impl Inference {
    pub fn new(game: &Go) -> Self {
        Self {
            workspace: Workspace::new(game.size().into()),
            ladders: Ladders::default(),
        }
    }

    /// Runs one forward pass, with the board turned by `symmetry`. The network makes different
    /// errors on each symmetry.
    pub fn predict(&mut self, network: &Network, game: &Go, symmetry: Symmetry) -> Prediction {
        let size = game.board().size();
        let sign = game.to_play().sign() as f32;
        let mut places = Vec::with_capacity(size.area());
        size.points()
            .for_each(|point| places.push(size.index(symmetry.apply(point, size))));
        let mut turned = vec![0; size.area()];
        for (&place, &bits) in places.iter().zip(features(game, &mut self.ladders).cells()) {
            turned[place] = bits;
        }
        let places = Grid::from_cells(size, places).expect("there is a place for each point");
        let outputs = network.forward(&turned, &mut self.workspace);
        Prediction {
            logits: places.map(|&place| outputs.logits[place]),
            pass_logit: outputs.logits[size.area()],
            ownership: places.map(|&place| sign * outputs.ownership[place]),
            area_lead: sign * outputs.lead,
            sharpness: outputs.sharpness,
        }
    }
}

type Slot = Mutex<Option<(u64, Arc<Prediction>)>>;

/// A network that threads share, with a cache of its predictions.
pub(crate) struct CachedNetwork {
    network: Arc<Network>,
    /// Decides which way each position is turned.
    seed: u64,
    cache: Vec<Slot>,
}

impl CachedNetwork {
    pub fn new(network: Arc<Network>, seed: u64) -> Self {
        Self {
            network,
            seed,
            cache: (0..CACHE_SIZE).map(|_| Slot::default()).collect(),
        }
    }

    /// Two orders of moves share a prediction if they end with the same move.
    pub fn predict(&self, game: &Go, inference: &mut Inference) -> Arc<Prediction> {
        let board = game.board();
        let circumstances = [
            game.last_vertex(),
            board.ko_point(),
            game.to_play() as u16,
            game.rules() as u16,
            game.size().into(),
        ];
        let key = circumstances
            .into_iter()
            .map(u64::from)
            .fold(derive_seed(self.seed, board.hash()), derive_seed);
        let slot = || {
            self.cache[key as usize % CACHE_SIZE]
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
        };
        if let Some((_, prediction)) = slot().as_ref().filter(|(known, _)| *known == key) {
            return prediction.clone();
        }
        let prediction =
            Arc::new(inference.predict(&self.network, game, Symmetry::ALL[(key >> 61) as usize]));
        *slot() = Some((key, prediction.clone()));
        prediction
    }
}
