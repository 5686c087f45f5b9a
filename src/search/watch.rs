//! Watching a search as it runs.

use super::grid::frontier::Sorted;
use super::grid::labels::Labels;
use super::grid::steps::{Cost, STRAIGHT};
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
        /// Where it was reached from; `None` where the search begins.
        parent: Option<Point>,
    },
    /// A point came off the frontier, and is about to be expanded. This is one iteration.
    #[non_exhaustive]
    Expanded {
        /// The point.
        point: Point,
    },
    /// An iterative-deepening search begins a round, from nothing.
    Restarted,
    /// A bidirectional search goes on from its other end. It begins at the start.
    Turned,
}

/// A point on the frontier.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Waiting {
    pub point: Point,
    pub g: Cost,
    pub is_backward: bool,
}

/// Told of each thing that a search does.
pub(crate) trait Watcher {
    fn reached(&mut self, _point: Point, _g: Cost, _parent: Option<Point>) {}
    fn expanded(&mut self, _point: Point) {}
    /// An iteration is over. Listing the frontier is slow, so it is done only if asked for.
    fn settled(&mut self, _frontier: &dyn Fn() -> Vec<Waiting>) {}
    fn restarted(&mut self) {}
    /// A round begins that goes this far: in steps, or in the units of a path's cost.
    fn bounded(&mut self, _bound: f64) {}
    fn turned(&mut self) {}
}

impl Watcher for () {}

impl Watcher for &mut dyn FnMut(Event) {
    fn reached(&mut self, point: Point, g: Cost, parent: Option<Point>) {
        self(Event::Reached {
            point,
            g: g as f64 / STRAIGHT as f64,
            parent,
        });
    }

    fn expanded(&mut self, point: Point) {
        self(Event::Expanded { point });
    }

    fn restarted(&mut self) {
        self(Event::Restarted);
    }

    fn turned(&mut self) {
        self(Event::Turned);
    }
}

/// Whoever watches the best-first loop: a [`Watcher`] if the queue is plain, or `()`, which costs nothing.
pub(crate) trait Audience<Queue> {
    fn reached(&mut self, _point: Point, _g: Cost, _parent: Option<Point>) {}
    fn expanded(&mut self, _point: Point) {}
    fn settled(&mut self, _frontier: &Queue, _labels: &Labels) {}
}

impl<Queue> Audience<Queue> for () {}

impl Audience<Sorted> for dyn Watcher + '_ {
    fn reached(&mut self, point: Point, g: Cost, parent: Option<Point>) {
        Watcher::reached(self, point, g, parent);
    }

    fn expanded(&mut self, point: Point) {
        Watcher::expanded(self, point);
    }

    fn settled(&mut self, frontier: &Sorted, labels: &Labels) {
        Watcher::settled(self, &|| frontier.waiting(labels, false));
    }
}
