//! The frontiers of breadth-first and depth-first search, which sort nothing: a queue and a stack.

use std::collections::VecDeque;

use super::Frontier;
use crate::board::Point;

/// The first-in, first-out queue of breadth-first search.
#[derive(Debug, Default)]
pub(crate) struct Fifo(VecDeque<Point>);

impl Frontier for Fifo {
    /// Whether the point is the goal. Breadth-first search tests for the goal as soon as it reaches
    /// a point, so the goal does not wait for its turn.
    type Priority = bool;

    fn restart(&mut self, _first: bool) {
        self.0.clear();
    }

    #[inline(always)]
    fn push(&mut self, is_goal: bool, point: Point) {
        if is_goal {
            self.0.push_front(point)
        } else {
            self.0.push_back(point)
        }
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Point> {
        self.0.pop_front()
    }
}

/// The last-in, first-out stack of depth-first search.
#[derive(Debug, Default)]
pub(crate) struct Lifo(Vec<Point>);

impl Frontier for Lifo {
    type Priority = ();

    fn restart(&mut self, (): ()) {
        self.0.clear();
    }

    #[inline(always)]
    fn push(&mut self, (): (), point: Point) {
        self.0.push(point);
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Point> {
        self.0.pop()
    }
}
