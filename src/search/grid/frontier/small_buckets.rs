//! A bucket queue for priorities that are small whole numbers, such as a distance in steps.

use super::{Frontier, Packed};
use crate::board::Point;
use crate::search::grid::steps::Cost;

/// A stack of points for each priority from 0 up.
///
/// It finds the lowest priority by walking up through the empty stacks. That is quick in greedy
/// search, because the lowest distance to the goal falls by only a step or two in an iteration.
#[derive(Debug)]
pub(crate) struct SmallBuckets {
    stacks: Vec<Vec<Packed>>,
    /// Every stack below this one is empty.
    lowest: usize,
    /// Every stack above this one is empty.
    highest: usize,
}

impl SmallBuckets {
    pub fn up_to(max_priority: Cost) -> Self {
        Self {
            stacks: vec![Vec::new(); max_priority as usize + 1],
            lowest: 0,
            highest: 0,
        }
    }
}

impl Frontier for SmallBuckets {
    type Priority = Cost;

    fn restart(&mut self, first: Cost) {
        self.stacks[..=self.highest]
            .iter_mut()
            .skip(self.lowest)
            .for_each(Vec::clear);
        self.lowest = first as usize;
        self.highest = first as usize;
    }

    #[inline(always)]
    fn push(&mut self, priority: Cost, point: Point) {
        let priority = priority as usize;
        self.stacks[priority].push(Packed::new(point));
        self.lowest = self.lowest.min(priority);
        self.highest = self.highest.max(priority);
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Point> {
        loop {
            if let Some(point) = self.stacks.get_mut(self.lowest)?.pop() {
                return Some(point.point());
            }
            self.lowest += 1;
        }
    }
}
