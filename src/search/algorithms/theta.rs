//! Theta* (Nash, Daniel, Koenig and Felner): A* whose paths may run at any angle.
//!
//! If there is a line of sight from the expanded point's parent to a neighbour, the neighbour takes
//! that parent as its own. The path then goes straight there, and skips the expanded point.

use std::cell::RefCell;

use super::best_first::Moves;
use super::query::Query;
use crate::board::{Grid, Point};
use crate::maze::Maze;
use crate::search::grid::labels::{Closed, Labels};
use crate::search::grid::steps::{Cost, STRAIGHT};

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

impl Moves for AnyAngle<'_> {
    fn relax(&self, from: Closed, labels: &mut Labels, mut reached: impl FnMut(Point, Cost)) {
        let parent = self.parents.borrow()[from.point];
        let parents_g = labels.cost(parent).unwrap_or(0);
        for (direction, next, step) in self.query.neighbours(from.point) {
            let direct = parents_g + (parent.distance(next) * STRAIGHT as f64).round() as Cost;
            // The line-of-sight test is slow, so skip it unless the straight line would be cheaper.
            if labels.is_closed(next) || labels.cost(next).is_some_and(|known| known <= direct) {
                continue;
            }
            let is_visible = has_line_of_sight(self.query.steps.maze, parent, next);
            let (via, g) = if is_visible {
                (parent, direct)
            } else {
                (from.point, from.cost + step)
            };
            if labels.improve(next, g, direction) {
                self.parents.borrow_mut()[next] = via;
                reached(next, g);
            }
        }
    }

    fn parent(&self, _expanded: Point, reached: Point) -> Point {
        self.parents.borrow()[reached]
    }
}

/// Whether the line between two points touches no stone, where a stone fills its whole square. Like
/// a diagonal step, the line may not even touch a stone's corner.
fn has_line_of_sight(maze: &Maze, from: Point, to: Point) -> bool {
    let across = i32::from(to.x) - i32::from(from.x);
    let down = i32::from(to.y) - i32::from(from.y);
    let dx = across.signum() as i16;
    let dy = down.signum() as i16;
    // `error` is positive if the line leaves this square by its left or right side, negative if by
    // its top or bottom, and 0 if by a corner.
    let mut point = from;
    let mut error = across.abs() - down.abs();
    while point != to {
        if error == 0 && !(maze.is_open(point.offset(dx, 0)) && maze.is_open(point.offset(0, dy))) {
            return false;
        }
        let goes_across = error >= 0;
        let goes_down = error <= 0;
        if goes_across {
            point = point.offset(dx, 0);
            error -= 2 * down.abs();
        }
        if goes_down {
            point = point.offset(0, dy);
            error += 2 * across.abs();
        }
        if !maze.is_open(point) {
            return false;
        }
    }
    true
}
