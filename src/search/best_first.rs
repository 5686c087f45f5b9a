//! Best-first search. Greedy, A* and Dijkstra are this one loop; only `priority` differs.

use super::frontier::Frontier;
use super::labels::Labels;
use super::steps::{Cost, Direction, Directions, Steps};
use super::trace::Watcher;
use crate::board::Point;

/// How a search moves: by single steps, or by jumps.
pub(super) trait Moves {
    /// The directions worth trying from a point that was reached at this cost. `arrival` is
    /// `None` at the start.
    fn directions(&self, point: Point, cost: Cost, arrival: Option<Direction>, labels: &Labels) -> Directions;

    /// Where a move in one of those directions ends, and what it costs.
    fn follow(&self, point: Point, direction: Direction) -> Option<(Point, Cost)>;
}

impl Moves for Steps<'_> {
    #[inline]
    fn directions(&self, point: Point, cost: Cost, _: Option<Direction>, labels: &Labels) -> Directions {
        Directions(self.exits(point).0 & labels.improvable_around(point, cost).0)
    }

    #[inline]
    fn follow(&self, point: Point, direction: Direction) -> Option<(Point, Cost)> {
        let next = direction.advance(point, 1);
        Some((next, self.cost(direction, next)))
    }
}

/// How a search ended, and after how many iterations.
#[derive(Clone, Copy, Debug)]
pub(super) enum Ending {
    Found(u64),
    Exhausted(u64),
    GaveUp(u64),
}

/// Expands the point of lowest `priority(cost so far, point)` until that point is the goal.
///
/// No point is expanded twice. With a consistent heuristic there is never a reason to; with an
/// inflated one, it keeps the work within one iteration a point.
pub(super) fn search(
    (start, goal): (Point, Point),
    moves: &impl Moves,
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
            return Ending::Found(iterations);
        }
        for direction in moves.directions(point, cost, (point != start).then_some(arrival), labels) {
            if let Some((next, step)) = moves.follow(point, direction)
                && labels.improve(next, cost + step, direction)
            {
                frontier.push(priority(cost + step, next), next);
                watcher.reached(next, cost + step);
            }
        }
    }
    Ending::Exhausted(iterations)
}
