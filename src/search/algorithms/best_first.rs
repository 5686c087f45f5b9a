//! Best-first search: A*, greedy search, Dijkstra's algorithm, breadth-first and depth-first
//! search.
//!
//! The *frontier* (many textbooks say *open list*) holds the points that have been reached but not
//! yet expanded. To *expand* a point is to take it off the frontier and try its neighbours. The
//! point is then *closed*. Each iteration expands the point that looks best.
//!
//! `g` is the cost of getting to a point, and `h` is the heuristic: an estimate of the cost from
//! there to the goal. The five algorithms are the one loop in [`search`], and differ in what
//! "best" means. Breadth-first and depth-first search also ignore cost when they reach a point
//! again. JPS and Theta* are A* with other moves.
//!
//! `labels` holds each point's `g`, its parent, and whether it is closed. `moves` tries the
//! neighbours and keeps those that it reaches more cheaply; see `SingleSteps` in `single_steps.rs`.
//! `observer` is told what happens, and has no effect on the search.

use std::ops::Add;

use crate::board::Point;
use crate::search::grid::frontier::Frontier;
use crate::search::grid::goals::Goals;
use crate::search::grid::labels::{Closed, Labels};
use crate::search::observer::LoopObserver;

/// Greedy best-first search heads for the goal, and forgets what the way there has cost.
pub(crate) fn greedy<Cost>(_g: Cost, h: Cost) -> Cost {
    h
}

/// A* orders by `f = g + h`, the estimated cost of a whole path through the point. It finds a
/// shortest path if `h` is consistent, or if `h` never overestimates and points may be reopened.
pub(crate) fn astar<Cost: Add<Output = Cost>>(g: Cost, h: Cost) -> Cost {
    g + h
}

/// Dijkstra's algorithm (uniform-cost search) spreads evenly, with no idea of where the goal is.
pub(crate) fn dijkstra<Cost>(g: Cost, _h: Cost) -> Cost {
    g
}

/// Gives all points the same priority, so that the tie-break decides. Taking the oldest point first
/// is breadth-first search, and taking the newest is depth-first search.
pub(crate) fn uninformed(_g: f64, _h: f64) -> f64 {
    0.0
}

/// Expands the point of lowest `priority(g, point)` until that point is a goal.
/// For A*, the callers in `dispatch` pass `|g, point| astar(g, h(point))`.
///
/// No point is expanded twice, unless `moves` reopens it. With a consistent heuristic there is
/// never a reason to reopen. With a weighted one, not reopening limits the work to one iteration
/// for each point.
#[inline(never)]
pub(crate) fn search<Queue: Frontier, L: Labels>(
    (start, goals): (Point, impl Goals),
    moves: &impl Moves<L>,
    priority: impl Fn(L::Cost, Point) -> Queue::Priority,
    frontier: &mut Queue,
    labels: &mut L,
    observer: &mut (impl LoopObserver<Queue, L> + ?Sized),
) -> Ending {
    let zero = L::Cost::from(0);
    labels.restart(start);
    frontier.restart(priority(zero, start));
    frontier.push(priority(zero, start), start);
    observer.reached(start, zero, None);

    let mut iterations = 0;
    while let Some(point) = frontier.pop() {
        // A point is pushed again each time a cheaper path to it is found. Only its first entry to
        // come out is expanded, and the stale ones are skipped here.
        let Some(closed) = labels.close(point) else {
            continue;
        };
        iterations += 1;
        observer.expanded(point);
        if goals.has(point) {
            return Ending::Found(point, iterations);
        }
        moves.relax(
            closed,
            labels,
            #[inline(always)]
            |next, g, old_g| {
                if let Some(old_g) = old_g {
                    frontier.discard(priority(old_g, next), next);
                }
                frontier.push(priority(g, next), next);
                observer.reached(next, g, Some(moves.parent(point, next)));
            },
        );
        observer.iteration_done(frontier, labels);
    }
    Ending::Exhausted(iterations)
}

/// How a search moves: by single steps, by jumps, or at any angle.
pub(crate) trait Moves<L: Labels> {
    /// Relaxes the edges out of `from`: it updates the label of each point that a move reaches more
    /// cheaply than before, and calls `reached` with that point and its new cost. As a hint for the
    /// frontier, it may add the cost that the point had before.
    fn relax(
        &self,
        from: Closed<L::Cost>,
        labels: &mut L,
        reached: impl FnMut(Point, L::Cost, Option<L::Cost>),
    );

    /// The parent of a point that has just been reached. Only in Theta* can this differ from the
    /// point that is being expanded.
    fn parent(&self, expanded: Point, _reached: Point) -> Point {
        expanded
    }
}

/// How a search ended, and after how many iterations.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Ending {
    Found(Point, u64),
    Exhausted(u64),
    GaveUp(u64),
}

impl Ending {
    pub fn on_found(self, then: impl FnOnce(Point)) -> Self {
        if let Self::Found(goal, _) = self {
            then(goal);
        }
        self
    }
}
