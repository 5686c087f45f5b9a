//! Observers, which are told what a search does while it runs.

use super::grid::frontier::{FrontierEntry, Sorted};
use super::grid::labels::{FloatLabels, Labels};
use super::grid::steps::STRAIGHT;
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
    /// A point left the frontier without being expanded, because a walker in fog changed its plan.
    #[non_exhaustive]
    Removed {
        /// The point.
        point: Point,
    },
}

/// Is told of each thing that a search does. Traces and timelines are recorded through this trait.
pub(crate) trait Observer {
    fn reached(&mut self, _point: Point, _g: f64, _parent: Option<Point>) {}
    /// Gives `h` for the point that was just reached, where that depends on more than the point.
    fn estimated(&mut self, _h: f64) {}
    fn expanded(&mut self, _point: Point) {}
    /// A point left the frontier without being expanded.
    fn removed(&mut self, _point: Point) {}
    /// The iterations that follow are for a walker who stands here.
    fn walked(&mut self, _point: Point) {}
    /// An iteration is over. `frontier` lists the frontier; that is slow, so call it only if you
    /// need it.
    fn iteration_done(&mut self, _frontier: &dyn Fn() -> Vec<FrontierEntry>) {}
    fn restarted(&mut self) {}
    /// A round begins with this bound: a number of steps for IDDFS, and otherwise a value of `g +
    /// h`.
    fn round_began(&mut self, _bound: f64) {}
    fn switched_sides(&mut self) {}
}

impl Observer for () {}

impl Observer for &mut dyn FnMut(Event) {
    fn reached(&mut self, point: Point, g: f64, parent: Option<Point>) {
        self(Event::Reached {
            point,
            g: g / STRAIGHT as f64,
            parent,
        });
    }

    fn expanded(&mut self, point: Point) {
        self(Event::Expanded { point });
    }

    fn removed(&mut self, point: Point) {
        self(Event::Removed { point });
    }

    fn restarted(&mut self) {
        self(Event::Restarted);
    }

    fn switched_sides(&mut self) {
        self(Event::Turned);
    }
}

/// The observer as the best-first loop sees it. With the [`Sorted`] queue it can be any
/// [`Observer`]. The faster queues use `()`, whose empty methods the compiler removes.
pub(crate) trait LoopObserver<Queue, L: Labels> {
    fn reached(&mut self, _point: Point, _g: L::Cost, _parent: Option<Point>) {}
    fn expanded(&mut self, _point: Point) {}
    fn iteration_done(&mut self, _frontier: &Queue, _labels: &L) {}
}

impl<Queue, L: Labels> LoopObserver<Queue, L> for () {}

impl LoopObserver<Sorted, FloatLabels> for dyn Observer + '_ {
    fn reached(&mut self, point: Point, g: f64, parent: Option<Point>) {
        Observer::reached(self, point, g, parent);
    }

    fn expanded(&mut self, point: Point) {
        Observer::expanded(self, point);
    }

    fn iteration_done(&mut self, frontier: &Sorted, labels: &FloatLabels) {
        Observer::iteration_done(self, &|| frontier.waiting(labels, false));
    }
}
