//! Whether a heuristic is admissible and consistent on one maze, found by trying every point.

use crate::board::{Grid, Point};
use crate::maze::Maze;
use crate::search::grid::steps::Exits;
use crate::search::{DistanceField, Variant};

/// A point where `h` is more than the true cost to the goal, so that `h` is not admissible.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Overestimate {
    pub point: Point,
    pub h: f64,
    pub true_cost: f64,
}

/// A step along which `h` falls by more than the step costs, so that `h` is not consistent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Inconsistency {
    pub points: [Point; 2],
    pub h: [f64; 2],
    pub cost: f64,
}

/// The worst fault of each kind, among the points from which a goal can be reached.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Audit {
    pub overestimate: Option<Overestimate>,
    pub inconsistency: Option<Inconsistency>,
    /// A point where the formula is below 0 or not a number.
    pub unusable: Option<Point>,
}

impl Audit {
    pub fn of(variant: &Variant, maze: &Maze) -> Self {
        let distances = DistanceField::of(maze);
        let exits = Exits::of(maze);
        let steps = exits.steps(maze);
        let h = Grid::from_fn(maze.size(), |point| {
            distances
                .cost(point)
                .map_or(0.0, |_| variant.h(maze, point))
        });
        let mut audit = Self::default();
        let mut max_overestimate = 0.0;
        let mut max_inconsistency = 0.0;
        // Rounding must not count as a fault.
        let excess = |value: f64, allowed: f64| {
            if value > allowed * (1.0 + 1e-6) + 1e-9 * maze.cheapest_step() {
                value - allowed
            } else {
                0.0
            }
        };
        for point in maze.size().points() {
            let Some(true_cost) = distances.cost(point) else {
                continue;
            };
            if excess(h[point], true_cost) > max_overestimate {
                max_overestimate = h[point] - true_cost;
                audit.overestimate = Some(Overestimate {
                    point,
                    h: h[point],
                    true_cost,
                });
            }
            for next in steps
                .exits(point)
                .map(|direction| direction.advance(point, 1))
            {
                let cost = point.distance(next) * maze.cost_f64(next).unwrap_or(0.0);
                if excess(h[point] - h[next], cost) > max_inconsistency {
                    max_inconsistency = h[point] - h[next] - cost;
                    audit.inconsistency = Some(Inconsistency {
                        points: [point, next],
                        h: [h[point], h[next]],
                        cost,
                    });
                }
            }
            let value = variant
                .formula
                .as_ref()
                .map_or(0.0, |formula| formula.value(point, maze.goal()));
            audit.unusable = audit
                .unusable
                .or((value < 0.0 || value.is_nan()).then_some(point));
        }
        audit
    }

    pub fn is_admissible(&self) -> bool {
        self.overestimate.is_none()
    }

    /// Consistency also requires `h` to be 0 at the goal, which the test for admissibility covers.
    pub fn is_consistent(&self) -> bool {
        self.inconsistency.is_none() && self.is_admissible()
    }
}
