//! The neural network: a small residual network with policy, value and ownership heads.
//!
//! `features` and `groups` turn a position into the network's inputs. `forward` is the forward pass,
//! on the arithmetic in `layers`, `convolution` and `quantization`. `inference` runs it for a
//! position, and caches the predictions.

mod convolution;
mod features;
mod forward;
mod groups;
mod inference;
mod layers;
mod quantization;
#[cfg(test)]
mod tests;
mod weights;

use std::sync::{Arc, LazyLock};

pub(crate) use features::features;
pub(in crate::agent) use inference::{CachedNetwork, Inference, Prediction};
pub(crate) use weights::Network;

use crate::board::{Color, Grid, Symmetry};
use crate::game::go::{Go, Move};
use crate::game::{Game, Ownership};

impl Network {
    /// Learned from positions that were model-labelled by KataGo; see `training`.
    pub fn built_in() -> Arc<Self> {
        static NETWORK: LazyLock<Arc<Network>> = LazyLock::new(|| {
            Arc::new(
                Network::read(include_bytes!("built-in.net"))
                    .expect("the built-in network is tested"),
            )
        });
        NETWORK.clone()
    }
}

/// Black's lead at the end of the game, with komi, as one forward pass of the network sees it.
pub(in crate::agent) fn lead(game: &Go) -> f64 {
    let prediction = Inference::new(game).predict(&Network::built_in(), game, Symmetry::ALL[0]);
    prediction.value(game).lead.into()
}

/// The logarithm of the odds of a move on each point, as one forward pass of the network sees it.
pub(crate) fn policy(game: &Go) -> Grid<f32> {
    let prediction = Inference::new(game).predict(&Network::built_in(), game, Symmetry::ALL[0]);
    prediction.logits
}

/// The ownership and the policy's favourite move, from one forward pass.
pub(crate) fn ownership_and_move(game: &Go, symmetry: Symmetry) -> (Ownership, Move) {
    let prediction = Inference::new(game).predict(&Network::built_in(), game, symmetry);
    let logit = |mv: &Move| {
        mv.point()
            .map_or(prediction.pass_logit, |point| prediction.logits[point])
    };
    let moves = game.moves().into_iter();
    let favourite = moves.max_by(|one, other| logit(one).total_cmp(&logit(other)));
    (
        Ownership(prediction.ownership),
        favourite.unwrap_or(Move::Pass),
    )
}

/// The mean ownership over the eight symmetries of the board, with each side to move in half of them.
pub(in crate::agent) fn ownership(game: &Go) -> Ownership {
    let network = Network::built_in();
    let mut inference = Inference::new(game);
    let turns = Symmetry::ALL.into_iter().zip(Color::ALL.iter().cycle());
    let maps: Vec<Grid<f32>> = turns
        .map(|(symmetry, &color)| {
            inference
                .predict(&network, &game.with_fresh_turn(color), symmetry)
                .ownership
        })
        .collect();
    Ownership(Grid::from_fn(game.board().size(), |point| {
        maps.iter().map(|map| map[point]).sum::<f32>() / maps.len() as f32
    }))
}
