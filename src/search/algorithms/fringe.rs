//! Fringe search (Björnsson, Enzenberger, Holte and Schaeffer): IDA* that keeps its frontier.
//!
//! Nothing is sorted. Each round walks the list, expands whatever is within the bound on `g + h`,
//! and keeps the rest for later.

use std::collections::VecDeque;

use super::best_first::Ending;
use super::query::Query;
use crate::board::Point;
use crate::search::grid::frontier::FrontierEntry;
use crate::search::grid::goals::Goals;
use crate::search::grid::labels::{FloatLabels, Labels};
use crate::search::grid::steps::STRAIGHT;
use crate::search::observer::Observer;

/// The search gives up after visiting this many entries of its list. With terrain, nearly every
/// point has a different `g + h`, so nearly every expansion needs a new pass over the whole list.
pub(crate) const MAX_FRINGE_VISITS: u64 = 200_000_000;

#[derive(Clone, Copy)]
struct Entry {
    point: Point,
    g: f64,
    f: f64,
}

pub(crate) fn search(
    query: &Query,
    labels: &mut FloatLabels,
    path: &mut Vec<Point>,
    observer: &mut dyn Observer,
) -> Ending {
    let mut bound = (query.h)(query.start);
    let mut now = VecDeque::from([Entry {
        point: query.start,
        g: 0.0,
        f: bound,
    }]);
    let mut later = VecDeque::new();
    let mut iterations = 0;
    let mut visits = 0;
    // When a cheaper path to a point is found, its old entry stays in the list and must be skipped.
    let is_current =
        |labels: &FloatLabels, entry: &Entry| labels.cost(entry.point) == Some(entry.g);
    labels.restart(query.start);
    observer.reached(query.start, 0.0, None);
    while !now.is_empty() {
        observer.round_began(bound / STRAIGHT as f64);
        let mut next_bound = f64::INFINITY;
        while let Some(entry @ Entry { point, g, f }) = now.pop_front() {
            visits += 1;
            if visits > MAX_FRINGE_VISITS {
                return Ending::GaveUp(iterations);
            } else if !is_current(labels, &entry) {
                continue;
            } else if f > bound {
                next_bound = next_bound.min(f);
                later.push_back(entry);
                continue;
            }
            iterations += 1;
            observer.expanded(point);
            let is_goal = query.goals.has(point);
            for (direction, next, step) in query.neighbours(point).filter(|_| !is_goal) {
                if labels.improve(next, g + step, direction) {
                    now.push_front(Entry {
                        point: next,
                        g: g + step,
                        f: g + step + (query.h)(next),
                    });
                    observer.reached(next, g + step, Some(point));
                }
            }
            observer.iteration_done(&|| {
                let entries = now
                    .iter()
                    .chain(&later)
                    .filter(|entry| is_current(labels, entry));
                entries
                    .map(|&Entry { point, g, .. }| FrontierEntry {
                        point,
                        g,
                        is_backward: false,
                    })
                    .collect()
            });
            if is_goal {
                labels.write_steps(point, path);
                return Ending::Found(point, iterations);
            }
        }
        std::mem::swap(&mut now, &mut later);
        bound = next_bound;
    }
    Ending::Exhausted(iterations)
}
