//! Best-first search: keep a frontier of points, and always expand the one that looks best.
//!
//! `g` is the cost of getting to a point, and `h` an estimate of the cost from there to the goal.
//! Five algorithms are this one loop, and differ only in what "best" means. JPS and Theta* are A* with
//! other moves.
//!
//! `labels` holds each point's `g`, its parent, and whether it is closed (expanded). `moves` tries the
//! neighbours and keeps those that it reaches more cheaply; `SingleSteps` in `plain.rs` is the one to
//! read. `watcher` only looks on.

use crate::board::Point;
use crate::search::grid::frontier::Frontier;
use crate::search::grid::goals::Goals;
use crate::search::grid::labels::{Closed, Labels};
use crate::search::grid::steps::Cost;
use crate::search::watch::Audience;

/// Heads for the goal, and forgets what the way there has cost.
pub(crate) fn greedy(_g: Cost, h: Cost) -> Cost {
    h
}

/// Weighs both, so its path is a shortest one as long as `h` never overestimates.
pub(crate) fn astar(g: Cost, h: Cost) -> Cost {
    g + h
}

/// Spreads evenly, with no idea of where the goal is.
pub(crate) fn dijkstra(g: Cost, _h: Cost) -> Cost {
    g
}

/// Leaves it all to the tie-break: the oldest point first is breadth-first search, and the newest
/// is depth-first.
pub(crate) fn blind(_g: Cost, _h: Cost) -> Cost {
    0
}

/// Expands the point of lowest `priority(g, point)` until that point is a goal.
///
/// Unless `moves` reopens it, no point is expanded twice. With a consistent heuristic there is never
/// a reason to; with an inflated one, it keeps the work within one iteration a point.
#[inline(never)]
pub(crate) fn search<Queue: Frontier>(
    (start, goals): (Point, impl Goals),
    moves: &impl Moves,
    priority: impl Fn(Cost, Point) -> Queue::Priority,
    frontier: &mut Queue,
    labels: &mut Labels,
    watcher: &mut (impl Audience<Queue> + ?Sized),
) -> Ending {
    labels.restart(start);
    frontier.restart(priority(0, start));
    frontier.push(priority(0, start), start);
    watcher.reached(start, 0, None);

    let mut iterations = 0;
    while let Some(point) = frontier.pop() {
        // A point stands on the frontier again for each cheaper way found to it; one entry counts.
        let Some(closed) = labels.close(point) else {
            continue;
        };
        iterations += 1;
        watcher.expanded(point);
        if goals.has(point) {
            return Ending::Found(point, iterations);
        }
        moves.relax(
            closed,
            labels,
            #[inline(always)]
            |next, g| {
                frontier.push(priority(g, next), next);
                watcher.reached(next, g, Some(moves.parent(point, next)));
            },
        );
        watcher.settled(frontier, labels);
    }
    Ending::Exhausted(iterations)
}

/// How a search moves: by single steps, by jumps, or at any angle.
pub(crate) trait Moves {
    /// Labels each point that a move from `from` reaches more cheaply than before, and calls
    /// `reached` with that point and its cost.
    fn relax(&self, from: Closed, labels: &mut Labels, reached: impl FnMut(Point, Cost));

    /// Where the move to a point that has just been reached began.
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
