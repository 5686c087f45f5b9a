//! Theta* (Nash, Daniel, Koenig and Felner): A* whose paths may run at any angle.
//!
//! A neighbour takes the expanded point's own parent as its parent, if it can see it.

use std::cell::RefCell;

use super::best_first::Moves;
use crate::board::{Grid, Point};
use crate::maze::Maze;
use crate::search::dispatch::plain::Query;
use crate::search::grid::labels::{Closed, Labels};
use crate::search::grid::steps::{Cost, STRAIGHT};

pub(crate) struct AnyAngle<'a> {
    query: &'a Query<'a>,
    /// The start is its own.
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
            // Looking is the slow part, and is in vain unless the straight line would be an improvement.
            if labels.is_closed(next) || labels.cost(next).is_some_and(|known| known <= direct) {
                continue;
            }
            let is_seen = sees(self.query.steps.maze, parent, next);
            let (via, g) = if is_seen {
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

/// Whether the line between two points touches no stone, taking a stone for a whole square. As with
/// a diagonal step, it may not even graze a corner.
fn sees(maze: &Maze, from: Point, to: Point) -> bool {
    let (across, down) = (
        i32::from(to.x) - i32::from(from.x),
        i32::from(to.y) - i32::from(from.y),
    );
    let (dx, dy) = (across.signum() as i16, down.signum() as i16);
    // Positive while the line will leave this square by its side, and 0 if by its corner.
    let (mut point, mut lean) = (from, across.abs() - down.abs());
    while point != to {
        if lean == 0 && !(maze.is_open(point.offset(dx, 0)) && maze.is_open(point.offset(0, dy))) {
            return false;
        }
        let (goes_across, goes_down) = (lean >= 0, lean <= 0);
        if goes_across {
            (point, lean) = (point.offset(dx, 0), lean - 2 * down.abs());
        }
        if goes_down {
            (point, lean) = (point.offset(0, dy), lean + 2 * across.abs());
        }
        if !maze.is_open(point) {
            return false;
        }
    }
    true
}
