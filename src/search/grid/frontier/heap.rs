//! A binary heap, the fastest queue that accepts any priorities.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Frontier;
use crate::board::Point;
use crate::search::grid::steps::Cost;

#[derive(Debug, Default)]
pub(crate) struct Heap {
    /// Each entry packs the priority, a countdown that puts newer entries first, and the point into
    /// one number. Ordering two entries then takes one comparison.
    entries: BinaryHeap<Reverse<u128>>,
    /// The best entry pushed since the last pop. It is often popped next, and then never has to
    /// enter the heap.
    best_new: Option<Reverse<u128>>,
    countdown: u32,
}

impl Frontier for Heap {
    type Priority = Cost;

    fn restart(&mut self, _first: Cost) {
        self.entries.clear();
        self.best_new = None;
        self.countdown = u32::MAX;
    }

    #[inline]
    fn push(&mut self, priority: Cost, point: Point) {
        self.countdown -= 1;
        let rest = u64::from(self.countdown) << 32 | u64::from(point.y) << 16 | u64::from(point.x);
        let entry = Reverse(u128::from(priority) << 64 | u128::from(rest));
        self.best_new = Some(self.best_new.map_or(entry, |rival| {
            self.entries.push(rival.min(entry));
            rival.max(entry)
        }));
    }

    #[inline]
    fn pop(&mut self) -> Option<Point> {
        let Reverse(entry) = match self.best_new.take() {
            None => self.entries.pop()?,
            Some(new) => match self.entries.peek_mut() {
                Some(mut top) if *top > new => std::mem::replace(&mut *top, new),
                _ => new,
            },
        };
        Some(Point::new(entry as u16, (entry >> 16) as u16))
    }
}
