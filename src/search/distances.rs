//! The true cost from every point to the nearest goal.

use super::frontier::{Frontier, Heap};
use super::steps::{Cost, STRAIGHT, Steps};
use crate::board::{Grid, Point};
use crate::maze::Maze;

pub(crate) struct Distances(Grid<Cost>);

impl Distances {
    /// Dijkstra's algorithm, backwards from the goals.
    pub fn of(maze: &Maze) -> Self {
        let (steps, mut frontier) = (Steps::new(maze), Heap::default());
        let (mut costs, mut is_done) =
            (Grid::filled(maze.size(), Cost::MAX), Grid::filled(maze.size(), false));
        frontier.restart(0);
        for &goal in maze.goals() {
            costs[goal] = 0;
            frontier.push(0, goal);
        }
        while let Some(point) = frontier.pop() {
            if std::mem::replace(&mut is_done[point], true) {
                continue;
            }
            for direction in steps.exits(point) {
                let (before, cost) =
                    (direction.advance(point, 1), costs[point] + steps.cost(direction, point));
                if cost < costs[before] {
                    costs[before] = cost;
                    frontier.push(cost, before);
                }
            }
        }
        Self(costs)
    }

    /// `None` where no goal can be reached. It is right to four parts in ten million.
    pub fn at(&self, point: Point) -> Option<f64> {
        Some(self.0[point])
            .filter(|&cost| cost < Cost::MAX)
            .map(|cost| cost as f64 / STRAIGHT as f64)
    }

    /// Whether a legal step keeps to some shortest path.
    pub(super) fn is_downhill(&self, from: Point, to: Point, step: Cost) -> bool {
        self.0[to].checked_add(step) == Some(self.0[from])
    }
}
