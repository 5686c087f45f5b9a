//! Watching a search as it runs.

use super::steps::Cost;
use crate::board::{Grid, Point, Size};

/// Told of each thing that a search does. `()` is the watcher that costs nothing.
pub(crate) trait Watcher {
    /// A point went onto the frontier, at this cost from the start.
    fn reached(&mut self, _point: Point, _cost: Cost) {}
    fn expanded(&mut self, _point: Point) {}
}

impl Watcher for () {}

/// The order in which points were first expanded.
#[derive(Clone, Debug)]
pub(crate) struct Explored {
    /// From 1; 0 where a point never was.
    ranks: Grid<u32>,
    count: u32,
}

impl Explored {
    pub fn new(size: Size) -> Self {
        Self { ranks: Grid::filled(size, 0), count: 0 }
    }

    /// The number of different points expanded.
    pub fn count(&self) -> u32 {
        self.count
    }

    /// 1 for the first point expanded, and so on.
    pub fn rank(&self, point: Point) -> Option<u32> {
        Some(self.ranks[point]).filter(|&rank| rank > 0)
    }
}

impl Watcher for Explored {
    fn expanded(&mut self, point: Point) {
        if self.ranks[point] == 0 {
            self.count += 1;
            self.ranks[point] = self.count;
        }
    }
}
