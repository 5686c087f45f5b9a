//! Which steps a maze allows, and how near they can come to a point.

use std::collections::VecDeque;

use super::Maze;
use crate::board::{Grid, Point};
use crate::util::named_enum;

named_enum! {
    /// When a diagonal step may cut the corner of a stone.
    #[non_exhaustive]
    #[derive(Default)]
    pub enum Corners as "rule for corners" {
        /// Both points beside the step must be open. This is the default.
        #[default]
        Never = "never",
        /// One of them may hold a stone.
        One = "one",
        /// Both may, so a step can squeeze between two stones.
        Always = "always",
    }
}

impl Corners {
    /// Whether a diagonal step may pass this many stones.
    pub(crate) fn allows(self, stones: usize) -> bool {
        stones <= self as usize
    }
}

impl Maze {
    /// When a diagonal step may cut a corner.
    pub fn corners(&self) -> Corners {
        self.corners
    }

    /// Sets when a diagonal step may cut a corner. Both kinds of JPS, Theta* and the hierarchy apply
    /// only with [`Corners::Never`].
    pub fn set_corners(&mut self, corners: Corners) {
        self.corners = corners;
    }

    /// Whether a step can cut a corner, which needs diagonal moves too.
    pub(crate) fn cuts_corners(&self) -> bool {
        self.diagonal && self.corners != Corners::Never
    }

    /// Whether one step leads from a point to this neighbour of it. A door beside a diagonal step
    /// counts as a stone, or the step could slip between two locked doors.
    pub(crate) fn allows_step(&self, from: Point, to: Point) -> bool {
        let beside = [Point::new(from.x, to.y), Point::new(to.x, from.y)];
        let stones = || {
            beside
                .iter()
                .filter(|&&point| !self.is_open(point) || self.task.is_door(point))
                .count()
        };
        let is_straight = from.x == to.x || from.y == to.y;
        self.is_open(to) && (is_straight || (self.diagonal && self.corners.allows(stones())))
    }

    /// Of the points that can be reached from `start`, the one that is nearest to `goal` in a
    /// straight line; of equals, the one that takes the fewest steps. The goal may be on a stone.
    /// Returns `None` unless `start` is open.
    ///
    /// ```
    /// use gomaze::board::Point;
    /// use gomaze::maze::Maze;
    ///
    /// let maze: Maze = "S . X G".parse()?;
    /// assert_eq!(maze.nearest_reachable(maze.start(), maze.goal()), Some(Point::new(1, 0)));
    /// # Ok::<(), gomaze::InputError>(())
    /// ```
    pub fn nearest_reachable(&self, start: Point, goal: Point) -> Option<Point> {
        let mut nearest = Some(start).filter(|&start| self.is_open(start))?;
        let mut is_reached = Grid::filled(self.size(), false);
        let mut frontier = VecDeque::from([start]);
        is_reached[start] = true;
        while let Some(point) = frontier.pop_front().filter(|_| nearest != goal) {
            if point.distance(goal) < nearest.distance(goal) {
                nearest = point;
            }
            for next in self.size().square_round(point) {
                if !is_reached[next] && self.allows_step(point, next) {
                    is_reached[next] = true;
                    frontier.push_back(next);
                }
            }
        }
        Some(nearest)
    }
}
