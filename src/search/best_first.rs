//! Best-first search. Greedy, A* and Dijkstra are this one loop; only `priority` differs.

use super::frontier::Frontier;
use super::goals::Goals;
use super::labels::{Closed, Labels};
use super::steps::{Cost, Direction, Steps};
use super::trace::Watcher;
use crate::board::Point;

/// How a search moves: by single steps, or by jumps.
pub(super) trait Moves {
    /// Labels each point that a move from `from` reaches more cheaply than before, and calls
    /// `reached` with that point and its cost.
    fn relax(&self, from: Closed, labels: &mut Labels, reached: impl FnMut(Point, Cost));
}

impl Moves for Steps<'_> {
    #[inline(always)]
    fn relax(&self, from: Closed, labels: &mut Labels, mut reached: impl FnMut(Point, Cost)) {
        let mut exits = self.exits(from.point);
        if !self.has_terrain && from.cost > 0 {
            exits = exits.beyond(from.arrival);
            // In a corridor the one way on is anyone's guess, and the plain loop is quicker.
            if exits.has_several() {
                return labels.improve_around(from, exits, reached);
            }
        }
        for direction in exits {
            let next = direction.advance(from.point, 1);
            let cost = from.cost + self.cost(direction, next);
            if labels.improve(next, cost, direction) {
                reached(next, cost);
            }
        }
    }
}

/// How a search ended, and after how many iterations.
#[derive(Clone, Copy, Debug)]
pub(super) enum Ending {
    Found(Point, u64),
    Exhausted(u64),
    GaveUp(u64),
}

/// Expands the point of lowest `priority(cost so far, point)` until that point is a goal.
///
/// No point is expanded twice. With a consistent heuristic there is never a reason to; with an
/// inflated one, it keeps the work within one iteration a point.
#[inline(never)]
pub(super) fn search(
    (start, goals): (Point, impl Goals),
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
        let Some(closed) = labels.close(point) else { continue };
        iterations += 1;
        watcher.expanded(point);
        if goals.has(point) {
            return Ending::Found(point, iterations);
        }
        moves.relax(
            closed,
            labels,
            #[inline(always)]
            |next, cost| {
                frontier.push(priority(cost, next), next);
                watcher.reached(next, cost);
            },
        );
    }
    Ending::Exhausted(iterations)
}
