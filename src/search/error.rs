//! Why a search could not be run.

use super::{Algorithm, Method};
use crate::board::Point;

/// Why a search could not be run. Finding no path is not an error.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// The heuristic's weight is out of range.
    #[error("a weight runs from 0 to {max}, not {0}", max = Method::MAX_WEIGHT)]
    Weight(f64),
    /// An end of the query is a stone or is off the board.
    #[error("{0} is not an open point of the maze")]
    NotOpen(Point),
    /// A [`Problem`](super::problem::Problem) gave a step a cost that no search can use.
    #[error("a step's cost must be finite and at least 0, not {0}")]
    StepCost(f64),
    /// A [`Monitor`](crate::Monitor) stopped the work.
    #[error("the search was stopped")]
    Stopped,
    /// The algorithm cannot search this kind of maze.
    #[error("{algorithm} does not apply: {why}")]
    #[non_exhaustive]
    NotApplicable {
        /// The algorithm that was asked for.
        algorithm: Algorithm,
        /// What it needs.
        why: &'static str,
    },
}
