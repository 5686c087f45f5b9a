//! Watching a search as it runs.

use super::steps::{Cost, STRAIGHT};
use crate::board::Point;

/// One thing that a search does, as [`Solver::solve_watching`](super::Solver::solve_watching) tells it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A point went onto the frontier, or was reached more cheaply while it waited there.
    #[non_exhaustive]
    Reached {
        /// The point.
        point: Point,
        /// The cost of getting there.
        g: f64,
    },
    /// A point came off the frontier, and is about to be expanded. This is one iteration.
    #[non_exhaustive]
    Expanded {
        /// The point.
        point: Point,
    },
}

/// Told of each thing that a search does. `()` is the watcher that costs nothing.
pub(super) trait Watcher {
    fn reached(&mut self, _point: Point, _g: Cost) {}
    fn expanded(&mut self, _point: Point) {}
}

impl Watcher for () {}

impl Watcher for &mut dyn FnMut(Event) {
    fn reached(&mut self, point: Point, g: Cost) {
        self(Event::Reached { point, g: g as f64 / STRAIGHT as f64 });
    }

    fn expanded(&mut self, point: Point) {
        self(Event::Expanded { point });
    }
}
