//! Generating mazes. This is here and not in `maze`, because a trap maze is chosen by how badly
//! greedy search does in it.

use super::{Algorithm, Solver};
use crate::maze::{Maze, Recipe};

impl Recipe {
    /// Makes the maze. The same recipe always makes the same one.
    pub fn generate(&self) -> Maze {
        self.build(greedy_regret)
    }
}

/// Greedy's cost as thousandths of the optimum; `None` if there is no path.
fn greedy_regret(maze: &Maze) -> Option<u32> {
    let cost = |algorithm| Solver::new(maze, algorithm).ok()?.solve().cost;
    let optimum = cost(Algorithm::AStar)?;
    Some((1000.0 * cost(Algorithm::Greedy)? / optimum) as u32)
}
