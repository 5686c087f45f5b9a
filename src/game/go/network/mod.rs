//! Go judged by a small neural network.
//!
//! `features` turns a position into its inputs, `forward` runs it on the arithmetic in `layers`, and
//! `oracle` makes an opinion of its outputs. `expert` is how the tree search uses that.

mod expert;
mod features;
mod forward;
mod layers;
mod oracle;
#[cfg(test)]
mod tests;
mod weights;

use std::sync::{Arc, LazyLock};

pub(crate) use expert::NetworkExpert;
#[cfg(feature = "cli")]
pub(crate) use features::features;
pub(crate) use oracle::Oracle;
pub(crate) use weights::Network;

use super::Go;
use crate::board::{Color, Grid, Symmetry};
use crate::game::Ownership;
use oracle::Eye;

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
pub(super) fn lead(game: &Go) -> f64 {
    let opinion = Eye::new(game).look(&Network::built_in(), game, Symmetry::ALL[0]);
    opinion.value(game).lead.into()
}

/// The mean over every way to turn the board, with each side to move in half of them.
pub(super) fn ownership(game: &Go) -> Ownership {
    let (network, mut eye, mut game) = (Network::built_in(), Eye::new(game), game.clone());
    game.recent = [super::NONE; 3];
    let looks = Symmetry::ALL
        .into_iter()
        .zip(Color::ALL.iter().cycle())
        .map(|(symmetry, &color)| {
            game.to_play = color;
            eye.look(&network, &game, symmetry).ownership
        });
    let looks: Vec<Grid<f32>> = looks.collect();
    Ownership(Grid::from_fn(looks[0].size(), |point| {
        looks.iter().map(|look| look[point]).sum::<f32>() / looks.len() as f32
    }))
}
