//! Bidirectional search: Dijkstra's algorithm from the start and from the goal at once.
//!
//! The first point that both searches reach need not lie on a shortest path. So they go on until
//! the lowest costs on the two frontiers add up to at least the cost of the best path seen. No
//! cheaper path can exist then.

use super::best_first::Ending;
use super::query::Query;
use crate::board::Point;
use crate::search::grid::frontier::{Frontier, Sorted};
use crate::search::grid::goals::Goals;
use crate::search::grid::labels::{FloatLabels, Labels};
use crate::search::grid::steps::Direction;
use crate::search::observer::Observer;

struct Side<'a> {
    labels: &'a mut FloatLabels,
    frontier: Sorted,
    is_backward: bool,
}

impl<'a> Side<'a> {
    fn new(
        labels: &'a mut FloatLabels,
        ends: &[Point],
        is_backward: bool,
        observer: &mut dyn Observer,
    ) -> Self {
        let mut frontier = Sorted::new(false);
        labels.restart(ends[0]);
        for &end in ends {
            labels.open(end, 0.0, Direction::from_index(0));
            frontier.push((0.0, 0.0), end);
            observer.reached(end, 0.0, None);
        }
        Self {
            labels,
            frontier,
            is_backward,
        }
    }

    fn lowest(&mut self) -> Option<f64> {
        self.frontier.lowest(self.labels)
    }
}

/// Each iteration expands the side whose frontier has the cheaper point. A tie goes to the forward
/// side.
pub(crate) fn search(
    query: &Query,
    labels: &mut FloatLabels,
    path: &mut Vec<Point>,
    observer: &mut dyn Observer,
) -> Ending {
    let mut other_labels = FloatLabels::new(query.steps.maze.size());
    let mut forward = Side::new(labels, &[query.start], false, observer);
    observer.switched_sides();
    let mut backward = Side::new(&mut other_labels, query.goals.points(), true, observer);
    let mut iterations = 0;
    let mut was_backward = true;
    // The cost of the best path seen, and a point on it that both sides have reached.
    let mut best = query.goals.has(query.start).then_some((0.0, query.start));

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
            observer.switched_sides();
        }
        let Some(from) = side
            .frontier
            .pop()
            .and_then(|point| side.labels.close(point))
        else {
            break;
        };
        iterations += 1;
        observer.expanded(from.point);
        for (direction, next, step) in query.neighbours(from.point) {
            // The backward search walks against the path, so it pays for the step from `next` onto
            // this point.
            let g = from.cost
                + if side.is_backward {
                    query.steps.cost(direction, from.point)
                } else {
                    step
                };
            if side.labels.improve(next, g, direction) {
                side.frontier.push((g, 0.0), next);
                observer.reached(next, g, Some(from.point));
                if let Some(rest) = other.labels.cost(next)
                    && best.is_none_or(|(cost, _)| g + rest < cost)
                {
                    best = Some((g + rest, next));
                }
            }
        }
        observer.iteration_done(&|| {
            let sides = [&forward, &backward]
                .map(|side| side.frontier.waiting(side.labels, side.is_backward));
            let mut waiting = sides.concat();
            waiting.sort_by(|one, other| one.g.total_cmp(&other.g));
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
