//! Where a search went, and in what order.

use crate::board::{Grid, Point, Size};
use crate::search::Event;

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

    pub fn note(&mut self, event: Event) {
        if let Event::Expanded { point } = event
            && self.ranks[point] == 0
        {
            self.count += 1;
            self.ranks[point] = self.count;
        }
    }
}
