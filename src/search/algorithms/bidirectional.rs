//! Dijkstra's algorithm from both ends at once.
//!
//! The first point that both searches reach need not lie on a shortest path. They go on until the
//! two cheapest waiting points together cost as much as the best path seen, which nothing can then beat.

use super::best_first::Ending;
use crate::board::Point;
use crate::search::dispatch::plain::Query;
use crate::search::grid::frontier::{Frontier, Sorted};
use crate::search::grid::goals::Goals;
use crate::search::grid::labels::Labels;
use crate::search::grid::steps::{Cost, Direction};
use crate::search::watch::Watcher;

struct Side<'a> {
    labels: &'a mut Labels,
    frontier: Sorted,
    is_backward: bool,
}

impl<'a> Side<'a> {
    fn new(
        labels: &'a mut Labels,
        ends: &[Point],
        is_backward: bool,
        watcher: &mut dyn Watcher,
    ) -> Self {
        let mut frontier = Sorted::new(false);
        labels.restart(ends[0]);
        for &end in ends {
            labels.open(end, 0, Direction::from_index(0));
            frontier.push((0, 0), end);
            watcher.reached(end, 0, None);
        }
        Self {
            labels,
            frontier,
            is_backward,
        }
    }

    fn lowest(&mut self) -> Option<Cost> {
        self.frontier.lowest(self.labels)
    }
}

/// The side with the cheaper point waiting goes next, and the start's side if they are level.
pub(crate) fn search(
    query: &Query,
    labels: &mut Labels,
    path: &mut Vec<Point>,
    watcher: &mut dyn Watcher,
) -> Ending {
    let mut other_labels = Labels::new(query.steps.maze.size());
    let mut forward = Side::new(labels, &[query.start], false, watcher);
    watcher.turned();
    let mut backward = Side::new(&mut other_labels, query.goals.points(), true, watcher);
    let (mut iterations, mut was_backward) = (0, true);
    // The cost of the best path seen, and a point on it that both sides have reached.
    let mut best = query.goals.has(query.start).then_some((0, query.start));

    while let (Some(ahead), Some(behind)) = (forward.lowest(), backward.lowest()) {
        if iterations > 0 && best.is_some_and(|(cost, _)| ahead + behind >= cost) {
            break;
        }
        let (side, other) = if ahead <= behind {
            (&mut forward, &backward)
        } else {
            (&mut backward, &forward)
        };
        if std::mem::replace(&mut was_backward, side.is_backward) != side.is_backward {
            watcher.turned();
        }
        let Some(from) = side
            .frontier
            .pop()
            .and_then(|point| side.labels.close(point))
        else {
            break;
        };
        iterations += 1;
        watcher.expanded(from.point);
        for (direction, next, step) in query.neighbours(from.point) {
            // Backwards, the step that counts is the one from `next` onto this point.
            let g = from.cost
                + if side.is_backward {
                    query.steps.cost(direction, from.point)
                } else {
                    step
                };
            if side.labels.improve(next, g, direction) {
                side.frontier.push((g, 0), next);
                watcher.reached(next, g, Some(from.point));
                if let Some(rest) = other.labels.cost(next)
                    && best.is_none_or(|(cost, _)| g + rest < cost)
                {
                    best = Some((g + rest, next));
                }
            }
        }
        watcher.settled(&|| {
            let sides = [&forward, &backward]
                .map(|side| side.frontier.waiting(side.labels, side.is_backward));
            let mut waiting = sides.concat();
            waiting.sort_by_key(|entry| entry.g);
            waiting
        });
    }

    let Some((_, meeting)) = best else {
        return Ending::Exhausted(iterations);
    };
    forward.labels.write_steps(meeting, path);
    path.extend(backward.labels.steps_back(meeting).skip(1));
    Ending::Found(path[path.len() - 1], iterations)
}
