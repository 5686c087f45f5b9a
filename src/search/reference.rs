//! The optimum according to the `pathfinding` crate: a check that shares neither the search loop
//! nor the table of steps with the algorithms that it checks.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use ordered_float::OrderedFloat;
use pathfinding::directed::dijkstra::dijkstra;

use super::grid::steps::{DIAGONAL, Direction, STRAIGHT, path_cost};
use crate::board::{Grid, Point};
use crate::maze::Maze;

type Cost = OrderedFloat<f64>;

/// Which implementation of Dijkstra's algorithm finds the optimum: the crate's, or one that needs
/// less memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reference {
    Crate,
    Lean,
}

impl Reference {
    /// The crate keeps some 70 bytes for each point that it visits, too much for a large maze.
    pub fn for_maze(maze: &Maze) -> Self {
        if maze.size().area() <= 1 << 20 {
            Self::Crate
        } else {
            Self::Lean
        }
    }
}

/// The cost of a shortest path from the maze's start to its nearest goal, if there is a path.
///
/// Past 1024 × 1024 points, a plain Dijkstra over one array stands in for the crate's. On a maze
/// with goals to visit or keys, it is the cost of [`Algorithm::Tour`](super::Algorithm::Tour)'s walk,
/// if that is proven shortest.
pub fn optimal_cost(maze: &Maze) -> Option<f64> {
    if maze.task().is_walk() {
        return super::walk::best_tour(maze)
            .filter(|tour| tour.is_proven())?
            .cost;
    }
    optimum(maze).map(|(_, cost)| cost)
}

/// The nearest goal, and the cost of getting there.
pub(crate) fn optimum(maze: &Maze) -> Option<(Point, f64)> {
    let path = if Reference::for_maze(maze) == Reference::Crate {
        dijkstra(
            &maze.start(),
            |&point| moves(maze, point),
            |&point| maze.is_goal(point),
        )?
        .0
    } else {
        lean_dijkstra(maze)?
    };
    Some((*path.last()?, path_cost(maze, &path)))
}

fn lean_dijkstra(maze: &Maze) -> Option<Vec<Point>> {
    let zero = Cost::default();
    let mut costs = Grid::filled(maze.size(), Cost::from(f64::INFINITY));
    let mut arrivals = Grid::filled(maze.size(), None);
    let mut frontier = BinaryHeap::from([Reverse((zero, maze.start()))]);
    costs[maze.start()] = zero;
    let goal = loop {
        let Reverse((cost, point)) = frontier.pop()?;
        if maze.is_goal(point) {
            break point;
        }
        for (next, step) in moves(maze, point) {
            if cost + step < costs[next] {
                costs[next] = cost + step;
                arrivals[next] = Some(Direction::of_offset(point.towards(next)));
                frontier.push(Reverse((cost + step, next)));
            }
        }
    };
    let previous = |&to: &Point| Some(arrivals[to]?.advance(to, -1));
    let mut path: Vec<Point> = std::iter::successors(Some(goal), previous).collect();
    path.reverse();
    Some(path)
}

/// The moves from a point, computed directly from the maze. The crate's own `Grid` would cut
/// corners.
fn moves(maze: &Maze, from: Point) -> impl Iterator<Item = (Point, Cost)> {
    let around = (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| (dx, dy)));
    around.filter_map(move |(dx, dy)| {
        let to = from.offset(dx, dy);
        let terrain = Cost::from(maze.cost_f64(to)?);
        match (dx, dy) {
            (0, 0) => None,
            (0, _) | (_, 0) => Some((to, terrain * STRAIGHT as f64)),
            _ => maze
                .allows_step(from, to)
                .then_some((to, terrain * DIAGONAL as f64)),
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lean_search_agrees_with_the_crate() {
        let named = [
            include_str!("../../mazes/marsh.toml"),
            include_str!("../../mazes/diagonals.toml"),
            "SXG",
        ];
        for maze in (1..=5)
            .filter_map(Maze::example)
            .chain(named.map(|text| text.parse().unwrap()))
        {
            let lean = lean_dijkstra(&maze).map(|path| path_cost(&maze, &path));
            assert_eq!(lean, optimal_cost(&maze));
        }
    }
}
