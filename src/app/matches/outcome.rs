//! The result of one game of a match. It is also one line of the results file.

use serde::{Deserialize, Serialize};

use crate::session::Settlement;

/// A finished game between the players A and B. Each array has A's value first, and then B's.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Outcome {
    /// The number of the game, from 1. A is Black in the odd games.
    pub number: u32,
    pub(super) result: String,
    /// A's points: 1, 0.5 or 0.
    pub(super) points: f64,
    pub(super) moves: [u32; 2],
    pub(super) seconds: [f64; 2],
    #[serde(default)]
    pub(super) cpu_seconds: [Option<f64>; 2],
    /// The indexes of A and B in the list of players.
    #[serde(default = "first_two")]
    pub(super) players: [usize; 2],
    #[serde(default)]
    pub(super) fingerprint: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) dead_by: Option<Settlement>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub forfeit: Option<String>,
}

fn first_two() -> [usize; 2] {
    [0, 1]
}

impl Outcome {
    /// Whether the game ended by a forfeit or on time. Such a game never counts as a repeat, since
    /// its result does not follow from its first moves.
    pub(super) fn is_cut_short(&self) -> bool {
        self.result.ends_with(['F', 'T'])
    }

    /// Whether the game ended during the opening, before either player chose a move.
    pub(super) fn is_unplayed(&self) -> bool {
        self.moves == [0, 0] && !self.result.ends_with(['R', 'F', 'T'])
    }
}
