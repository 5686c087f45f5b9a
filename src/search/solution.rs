//! The result of a search.

use crate::board::Point;

/// What a search found.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Solution {
    /// Every point from the start to the goal; empty if no path was found. A path from Theta* lists
    /// only its ends and its turns.
    pub path: Vec<Point>,
    /// The cost of `path`.
    pub cost: Option<f64>,
    /// The points taken off the frontier and expanded, the goal included.
    pub iterations: u64,
    /// The search stopped at its limit, so there may be a path although it found none.
    pub gave_up: bool,
    /// For [`Algorithm::Tour`](super::Algorithm::Tour) on a walk: a cost that no walk can beat. If
    /// it equals `cost`, the walk is proven shortest.
    pub lower_bound: Option<f64>,
}

impl Solution {
    /// The iterations that can be drawn. Those of `tour` are not at points.
    pub(crate) fn steps_to_show(&self) -> u64 {
        if self.lower_bound.is_some() {
            0
        } else {
            self.iterations
        }
    }

    /// Whether `tour` has shown that no walk is cheaper than this one, or that there is none.
    pub(crate) fn is_proven(&self) -> bool {
        !self.gave_up && self.lower_bound == self.cost
    }
}
