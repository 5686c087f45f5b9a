//! Best-first search. Greedy, A* and Dijkstra are this one loop; only `priority` differs.

use super::frontier::Frontier;
use super::labels::Labels;
use super::steps::{Cost, Direction, Steps};
use super::trace::Watcher;
use crate::board::Point;

/// Where a search can go from a point.
pub(super) trait Successors {
    /// Calls `visit` with each successor, its direction and the cost of getting there.
    /// `arrival` is the direction in which the point was reached, and `None` at the start.
    fn each(
        &self,
        point: Point,
        arrival: Option<Direction>,
        visit: impl FnMut(Point, Direction, Cost),
    );
}

impl Successors for Steps<'_> {
    #[inline]
    fn each(
        &self,
        point: Point,
        _: Option<Direction>,
        mut visit: impl FnMut(Point, Direction, Cost),
    ) {
        for direction in self.exits(point) {
            let next = direction.advance(point, 1);
            visit(next, direction, self.cost(direction, next));
        }
    }
}

/// How a search ended.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ending {
    pub found: bool,
    pub iterations: u64,
}

/// Expands the point of lowest `priority(cost so far, point)` until that point is the goal.
///
/// No point is expanded twice. With a consistent heuristic there is never a reason to; with an
/// inflated one, it keeps the work within one iteration a point.
pub(super) fn search(
    (start, goal): (Point, Point),
    successors: &impl Successors,
    priority: impl Fn(Cost, Point) -> Cost,
    frontier: &mut impl Frontier,
    labels: &mut Labels,
    watcher: &mut impl Watcher,
) -> Ending {
    labels.reset();
    labels.improve(start, 0, Direction::from_index(0));
    frontier.restart(priority(0, start));
    frontier.push(priority(0, start), start);
    watcher.reached(start, 0);

    let mut iterations = 0;
    while let Some(point) = frontier.pop() {
        // A point stands on the frontier again for each cheaper way found to it; one entry counts.
        let Some((cost, arrival)) = labels.close(point) else { continue };
        iterations += 1;
        watcher.expanded(point);
        if point == goal {
            return Ending { found: true, iterations };
        }
        successors.each(point, (point != start).then_some(arrival), |next, direction, step| {
            if labels.improve(next, cost + step, direction) {
                frontier.push(priority(cost + step, next), next);
                watcher.reached(next, cost + step);
            }
        });
    }
    Ending { found: false, iterations }
}
