//! The measure that the `trap` generator drives up.

use super::{Algorithm, Solver};
use crate::maze::Maze;

/// Greedy's cost as thousandths of the optimum; `None` if there is no path.
pub(crate) fn greedy_regret(maze: &Maze) -> Option<u32> {
    let cost = |algorithm| Solver::new(maze, algorithm).ok()?.solve().cost;
    let optimum = cost(Algorithm::AStar)?;
    Some((1000.0 * cost(Algorithm::Greedy)? / optimum) as u32)
}
