//! The algorithms that come from the `pathfinding` crate, made to count their work like ours.

use std::cell::Cell;

use pathfinding::prelude::{bfs, dfs, fringe, idastar};

use super::Algorithm;
use super::best_first::Ending;
use super::goals::Goals;
use super::heuristic::Guide;
use super::steps::Steps;
use super::watch::Watcher;
use crate::board::Point;

/// IDA* keeps no record of where it has been, so on a grid its work can grow exponentially.
pub(crate) const IDASTAR_LIMIT: u64 = 1_000_000;

/// Runs `bfs`, `dfs`, `idastar` or `fringe`, and writes the path that it finds.
pub(super) fn search(
    algorithm: Algorithm,
    start: Point,
    steps: &Steps,
    guide: &Guide<impl Goals>,
    path: &mut Vec<Point>,
    watcher: &mut impl Watcher,
) -> Ending {
    let iterations = Cell::new(0);
    let mut moves = |&point: &Point| {
        iterations.set(iterations.get() + 1);
        watcher.expanded(point);
        steps.exits(point).map(move |direction| {
            let next = direction.advance(point, 1);
            (next, steps.cost(direction, next))
        })
    };
    let estimate = |&point: &Point| guide.estimate(point);
    let is_goal = |&point: &Point| guide.goals.has(point);
    let found = match algorithm {
        Algorithm::Bfs => bfs(&start, |point| moves(point).map(|(next, _)| next), is_goal),
        Algorithm::Dfs => dfs(start, |point| moves(point).map(|(next, _)| next), is_goal),
        Algorithm::Fringe => fringe(&start, moves, estimate, is_goal).map(|(path, _)| path),
        // The one way to stop it early is to say that it has arrived.
        _ => {
            let is_done = |point: &Point| is_goal(point) || iterations.get() >= IDASTAR_LIMIT;
            idastar(&start, moves, estimate, is_done).map(|(path, _)| path)
        }
    };
    match found {
        Some(found) if let Some(goal) = found.last().copied().filter(is_goal) => {
            *path = found;
            watcher.expanded(goal);
            Ending::Found(goal, iterations.get() + 1)
        }
        Some(_) => Ending::GaveUp(iterations.get()),
        None => Ending::Exhausted(iterations.get()),
    }
}
