//! The cost of a whole path.

use super::{Cost, DIAGONAL, STRAIGHT};
use crate::board::Point;
use crate::maze::Maze;

/// The cost of a path in the units that are shown: 1 for a straight step, and √2 for a diagonal
/// one.
pub(crate) fn path_cost(maze: &Maze, path: &[Point]) -> f64 {
    let mut sums = [0.0; 2];
    for (from, &to) in path.iter().zip(path.iter().skip(1)) {
        sums[usize::from((from.x != to.x) & (from.y != to.y))] += maze.cost_f64(to).unwrap_or(0.0);
    }
    let [straight, diagonal] = sums;
    straight + diagonal * std::f64::consts::SQRT_2
}

/// Like [`path_cost`], but quicker, for a maze with whole costs.
pub(crate) fn whole_path_cost(path: &[Point], terrain: impl Fn(Point) -> Cost) -> f64 {
    let mut all = 0;
    let mut diagonal = 0;
    for (from, &to) in path.iter().zip(path.iter().skip(1)) {
        let cost = terrain(to);
        all += cost;
        diagonal += cost * u64::from((from.x != to.x) & (from.y != to.y));
    }
    in_steps(all, diagonal)
}

/// Like [`path_cost`], but in constant time. The path must have no terrain, and `units` must be its
/// cost as the search counted it.
pub(crate) fn uniform_path_cost(path: &[Point], units: Cost) -> f64 {
    let steps = path.len() as u64 - 1;
    in_steps(steps, (units - steps * STRAIGHT) / (DIAGONAL - STRAIGHT))
}

fn in_steps(all: u64, diagonal: u64) -> f64 {
    (all - diagonal) as f64 + diagonal as f64 * std::f64::consts::SQRT_2
}
