//! Each point's *label*: its cost so far (`g`), the direction from its parent, and whether it is
//! closed. The labels therefore also serve as the closed list.
//!
//! In this module a point is *open* if it has been reached but is not closed. Elsewhere, an open
//! point of a maze is one that is not a wall.
//!
//! [`FloatLabels`] hold any cost. [`PackedLabels`] are faster, and hold only whole ones.

mod float;
mod packed;

pub(crate) use float::FloatLabels;
pub(crate) use packed::PackedLabels;

use std::ops::Add;

use super::steps::Direction;
use crate::board::{Point, Size};
use crate::maze::Maze;

/// What best-first search needs of its labels.
pub(crate) trait Labels {
    type Cost: Copy + PartialOrd + Add<Output = Self::Cost> + From<u32>;

    /// Forgets the last search, and labels the start of the next.
    fn restart(&mut self, start: Point);

    /// Records a path to a point, if the point is not closed and the path is the cheapest so far.
    /// Returns whether it did.
    fn improve(&mut self, point: Point, cost: Self::Cost, arrival: Direction) -> bool;

    /// Closes a point; `None` if it was closed before.
    fn close(&mut self, point: Point) -> Option<Closed<Self::Cost>>;
}

/// A point that has just been closed, with the cost and the last step of the best path to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Closed<Cost> {
    pub point: Point,
    pub cost: Cost,
    pub arrival: Direction,
}

/// When a point that has been reached before goes onto the frontier again.
#[derive(Clone, Copy)]
pub(crate) enum Revisit {
    /// As in breadth-first search.
    Never,
    /// As in depth-first search.
    IfOpen,
    /// As in A* and Dijkstra's algorithm.
    IfOpenAndCheaper,
    /// As in A* with reopening.
    IfCheaper,
}

impl Revisit {
    #[inline]
    pub fn allows(self, is_open: bool, is_cheaper: bool) -> bool {
        match self {
            Self::Never => false,
            Self::IfOpen => is_open,
            Self::IfOpenAndCheaper => is_open && is_cheaper,
            Self::IfCheaper => is_cheaper,
        }
    }
}

/// The labels of a searcher. Each kind is allocated when a search first needs it.
#[derive(Debug, Default)]
pub(crate) struct LabelStore {
    packed: Option<PackedLabels>,
    float: Option<FloatLabels>,
}

impl LabelStore {
    pub fn packed(&mut self, maze: &Maze) -> &mut PackedLabels {
        PackedLabels::reuse_or_new(&mut self.packed, maze.size())
    }

    pub fn float(&mut self, maze: &Maze) -> &mut FloatLabels {
        FloatLabels::reuse_or_new(&mut self.float, maze.size())
    }
}

/// The length of a row of labels, padded to an odd number of cache lines. With a length such as 512,
/// all the labels of a column would compete for the same set of the processor's cache.
fn stride(size: Size) -> usize {
    usize::from(size.width).next_multiple_of(16) + 8
}
