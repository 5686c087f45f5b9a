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
}
