//! Iterative deepening: depth-first search again and again, each round allowed a little further.

use super::best_first::Ending;
use crate::board::{Grid, Point};
use crate::search::dispatch::plain::Query;
use crate::search::grid::goals::Goals;
use crate::search::grid::steps::{Cost, STRAIGHT};
use crate::search::watch::{Waiting, Watcher};

/// Every round repeats the one before, and IDA* on a grid can take exponentially many routes.
pub(crate) const MAX_DEEPENING_ITERATIONS: u64 = 1_000_000;

/// Each round goes one step deeper, and skips a point that it has already reached in as few steps.
pub(crate) fn iddfs(query: &Query, path: &mut Vec<Point>, watcher: &mut dyn Watcher) -> Ending {
    let mut dive = Dive::new(query, path, watcher);
    let (mut depths, mut seen) = (Grid::filled(query.steps.maze.size(), u32::MAX), Vec::new());
    depths[query.start] = 0;
    for limit in 0.. {
        let seen_before = seen.len();
        for point in seen.drain(..) {
            depths[point] = u32::MAX;
        }
        dive.watcher.bounded(limit.into());
        let ending = dive.round(|from, _, stack| {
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
    Ending::Exhausted(dive.iterations)
}

/// Each round allows the lowest `g + h` that the one before turned away. It remembers only the
/// path that it is on, and tries the most promising neighbour first.
pub(crate) fn idastar(query: &Query, path: &mut Vec<Point>, watcher: &mut dyn Watcher) -> Ending {
    let mut dive = Dive::new(query, path, watcher);
    let f = |entry: &Entry| entry.g + (query.h)(entry.point);
    let mut next_bound = Some((query.h)(query.start));
    while let Some(bound) = next_bound.take() {
        dive.watcher.bounded(bound as f64 / STRAIGHT as f64);
        let ending = dive.round(|from, is_on_path, stack| {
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
            stack[first..].sort_by_key(|entry| std::cmp::Reverse(f(entry)));
        });
        if let Some(ending) = ending {
            return ending;
        }
    }
    Ending::Exhausted(dive.iterations)
}

#[derive(Clone, Copy)]
struct Entry {
    point: Point,
    g: Cost,
    depth: u32,
}

/// What the rounds share.
struct Dive<'a> {
    query: &'a Query<'a>,
    path: &'a mut Vec<Point>,
    is_on_path: Grid<bool>,
    watcher: &'a mut dyn Watcher,
    iterations: u64,
}

impl<'a> Dive<'a> {
    fn new(query: &'a Query, path: &'a mut Vec<Point>, watcher: &'a mut dyn Watcher) -> Self {
        let is_on_path = Grid::filled(query.steps.maze.size(), false);
        Self {
            query,
            path,
            is_on_path,
            watcher,
            iterations: 0,
        }
    }

    /// Goes depth-first through whatever `expand` puts on the stack; `None` if that runs out.
    fn round(
        &mut self,
        mut expand: impl FnMut(Entry, &Grid<bool>, &mut Vec<Entry>),
    ) -> Option<Ending> {
        let mut stack = vec![Entry {
            point: self.query.start,
            g: 0,
            depth: 0,
        }];
        self.watcher.restarted();
        self.watcher.reached(self.query.start, 0, None);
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
            self.watcher.expanded(point);

            let first = stack.len();
            if !is_goal {
                expand(entry, &self.is_on_path, &mut stack);
            }
            for next in &stack[first..] {
                self.watcher.reached(next.point, next.g, Some(point));
            }
            let waiting = |&Entry { point, g, .. }| Waiting {
                point,
                g,
                is_backward: false,
            };
            self.watcher
                .settled(&|| stack.iter().rev().map(waiting).collect());
            if is_goal {
                return Some(Ending::Found(point, self.iterations));
            }
        }
        None
    }
}
