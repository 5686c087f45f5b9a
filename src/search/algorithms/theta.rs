//! Theta* (Nash, Daniel, Koenig and Felner): A* whose paths may run at any angle.
//!
//! If there is a line of sight from the expanded point's parent to a neighbour, the neighbour takes
//! that parent as its own. The path then goes straight there, and skips the expanded point.

use std::cell::RefCell;

use super::best_first::Moves;
use super::query::Query;
use crate::board::{Grid, Point};
use crate::search::grid::labels::{Closed, FloatLabels, Labels};
use crate::search::grid::line_of_sight::has_line_of_sight;
use crate::search::grid::steps::STRAIGHT;

pub(crate) struct AnyAngle<'a> {
    query: &'a Query<'a>,
    /// The parent of each point. The start is its own parent.
    parents: RefCell<Grid<Point>>,
}

impl<'a> AnyAngle<'a> {
    pub fn new(query: &'a Query) -> Self {
        Self {
            query,
            parents: Grid::filled(query.steps.maze.size(), query.start).into(),
        }
    }

    /// Writes the ends of the path, and the points at which it turns.
    pub fn trace_path(&self, goal: Point, path: &mut Vec<Point>) {
        let parent =
            |&point: &Point| Some(self.parents.borrow()[point]).filter(|&parent| parent != point);
        path.extend(std::iter::successors(Some(goal), parent));
        path.reverse();
    }
}

impl Moves<FloatLabels> for AnyAngle<'_> {
    fn relax(
        &self,
        from: Closed<f64>,
        labels: &mut FloatLabels,
        mut reached: impl FnMut(Point, f64, Option<f64>),
    ) {
        let parent = self.parents.borrow()[from.point];
        let parents_g = labels.cost(parent).unwrap_or(0.0);
        for (direction, next, step) in self.query.neighbours(from.point) {
            let direct = parents_g + (parent.distance(next) * STRAIGHT as f64).round();
            // The line-of-sight test is slow, so skip it unless the straight line would be cheaper.
            if labels.is_closed(next) || labels.cost(next).is_some_and(|known| known <= direct) {
                continue;
            }
            let is_visible =
                has_line_of_sight(parent, next, |point| self.query.steps.maze.is_open(point));
            let (via, g) = if is_visible {
                (parent, direct)
            } else {
                (from.point, from.cost + step)
            };
            if labels.improve(next, g, direction) {
                self.parents.borrow_mut()[next] = via;
                reached(next, g, None);
            }
        }
    }

    fn parent(&self, _expanded: Point, reached: Point) -> Point {
        self.parents.borrow()[reached]
    }
}
