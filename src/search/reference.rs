//! The optimum according to the `pathfinding` crate: a check that shares neither the search loop
//! nor the table of steps with the algorithms that it checks.

use pathfinding::directed::dijkstra::dijkstra;

use super::steps::{Cost, DIAGONAL, STRAIGHT, path_cost};
use crate::board::Point;
use crate::maze::Maze;

/// The cost of a shortest path from the maze's start to its goal, if there is a path.
pub fn optimal_cost(maze: &Maze) -> Option<f64> {
    let (path, _) = dijkstra(&maze.start(), |&point| moves(maze, point), |&p| p == maze.goal())?;
    Some(path_cost(&path, |point| maze.cost(point).unwrap_or(0)))
}

/// The moves from a point, straight from the rules. The crate's own `Grid` would cut corners.
fn moves(maze: &Maze, from: Point) -> impl Iterator<Item = (Point, Cost)> {
    let around = (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| (dx, dy)));
    around.filter_map(move |(dx, dy)| {
        let to = from.offset(dx, dy);
        let terrain = Cost::from(maze.cost(to)?);
        let is_uncut = || maze.is_open(from.offset(dx, 0)) && maze.is_open(from.offset(0, dy));
        match (dx, dy) {
            (0, 0) => None,
            (0, _) | (_, 0) => Some((to, STRAIGHT * terrain)),
            _ => (maze.is_diagonal() && is_uncut()).then_some((to, DIAGONAL * terrain)),
        }
    })
}
