//! Iterative deepening: depth-first search is repeated in rounds, each with a higher limit.

use super::best_first::Ending;
use super::query::Query;
use crate::board::{Grid, Point};
use crate::search::grid::frontier::FrontierEntry;
use crate::search::grid::goals::Goals;
use crate::search::grid::steps::STRAIGHT;
use crate::search::observer::Observer;

/// The search gives up after this many iterations. A limit is needed because every round repeats
/// the one before, and IDA* on a grid can try exponentially many paths.
pub(crate) const MAX_DEEPENING_ITERATIONS: u64 = 1_000_000;

/// Iterative-deepening depth-first search. Each round goes one step deeper. It skips a point that
/// the round has already reached in the same number of steps or fewer.
pub(crate) fn iddfs(query: &Query, path: &mut Vec<Point>, observer: &mut dyn Observer) -> Ending {
    let mut rounds = Rounds::new(query, path, observer);
    let mut depths = Grid::filled(query.steps.maze.size(), u32::MAX);
    let mut seen = Vec::new();
    depths[query.start] = 0;
    for limit in 0.. {
        let seen_before = seen.len();
        for point in seen.drain(..) {
            depths[point] = u32::MAX;
        }
        rounds.observer.round_began(limit.into());
        let ending = rounds.round(|from, _, stack| {
            for (_, point, step) in query.neighbours(from.point).filter(|_| from.depth < limit) {
                if from.depth + 1 < depths[point] {
                    seen.extend((depths[point] == u32::MAX).then_some(point));
                    depths[point] = from.depth + 1;
                    stack.push(Entry {
                        point,
                        g: from.g + step,
                        depth: from.depth + 1,
                    });
                }
            }
        });
        match ending {
            Some(ending) => return ending,
            None if limit > 0 && seen.len() == seen_before => break,
            None => {}
        }
    }
    Ending::Exhausted(rounds.iterations)
}

/// IDA*. Each round is a depth-first search with a bound on `f = g + h`. The next bound is the
/// lowest `f` that was above this one. The search remembers only the path that it is on, and tries
/// the neighbour of lowest `f` first.
pub(crate) fn idastar(query: &Query, path: &mut Vec<Point>, observer: &mut dyn Observer) -> Ending {
    let mut rounds = Rounds::new(query, path, observer);
    let f = |entry: &Entry| entry.g + (query.h)(entry.point);
    let mut next_bound = Some((query.h)(query.start));
    while let Some(bound) = next_bound.take() {
        rounds.observer.round_began(bound / STRAIGHT as f64);
        let ending = rounds.round(|from, is_on_path, stack| {
            let first = stack.len();
            for (_, point, step) in query.neighbours(from.point).rev() {
                let entry = Entry {
                    point,
                    g: from.g + step,
                    depth: from.depth + 1,
                };
                match f(&entry) {
                    _ if is_on_path[point] => {}
                    f if f <= bound => stack.push(entry),
                    f => next_bound = Some(next_bound.map_or(f, |lowest| lowest.min(f))),
                }
            }
            stack[first..].sort_by(|one, other| f(other).total_cmp(&f(one)));
        });
        if let Some(ending) = ending {
            return ending;
        }
    }
    Ending::Exhausted(rounds.iterations)
}

#[derive(Clone, Copy)]
struct Entry {
    point: Point,
    g: f64,
    depth: u32,
}

/// The state that is kept from one round to the next.
struct Rounds<'a> {
    query: &'a Query<'a>,
    path: &'a mut Vec<Point>,
    is_on_path: Grid<bool>,
    observer: &'a mut dyn Observer,
    iterations: u64,
}

impl<'a> Rounds<'a> {
    fn new(query: &'a Query, path: &'a mut Vec<Point>, observer: &'a mut dyn Observer) -> Self {
        let is_on_path = Grid::filled(query.steps.maze.size(), false);
        Self {
            query,
            path,
            is_on_path,
            observer,
            iterations: 0,
        }
    }

    /// Runs one depth-first search, in which `expand` pushes a point's children onto the stack.
    /// Returns `None` if the stack runs empty before a goal is found.
    fn round(
        &mut self,
        mut expand: impl FnMut(Entry, &Grid<bool>, &mut Vec<Entry>),
    ) -> Option<Ending> {
        let mut stack = vec![Entry {
            point: self.query.start,
            g: 0.0,
            depth: 0,
        }];
        self.observer.restarted();
        self.observer.reached(self.query.start, 0.0, None);
        while let Some(entry @ Entry { point, depth, .. }) = stack.pop() {
            let is_goal = self.query.goals.has(point);
            if self.iterations == MAX_DEEPENING_ITERATIONS && !is_goal {
                return Some(Ending::GaveUp(self.iterations));
            }
            for left in self.path.drain(depth as usize..) {
                self.is_on_path[left] = false;
            }
            self.path.push(point);
            self.is_on_path[point] = true;
            self.iterations += 1;
            self.observer.expanded(point);

            let first = stack.len();
            if !is_goal {
                expand(entry, &self.is_on_path, &mut stack);
            }
            for next in &stack[first..] {
                self.observer.reached(next.point, next.g, Some(point));
            }
            let waiting = |&Entry { point, g, .. }| FrontierEntry {
                point,
                g,
                is_backward: false,
            };
            self.observer
                .iteration_done(&|| stack.iter().rev().map(waiting).collect());
            if is_goal {
                return Some(Ending::Found(point, self.iterations));
            }
        }
        None
    }
}
