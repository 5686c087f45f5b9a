//! A bucket queue for terrain with four moves, where every priority is a whole number of steps.

use super::Frontier;
use crate::board::Point;
use crate::search::grid::steps::{Cost, STRAIGHT};

/// The number of buckets. One step raises `g + h` by at most 255 + 1 straight steps.
const RING: usize = 512;

/// A circular array with a stack for each priority, as in Dial's algorithm.
///
/// Every priority must be a multiple of [`STRAIGHT`], and none may be below the last one popped.
/// Since `STRAIGHT` is odd, `RING` such multiples in a row all leave different remainders, so
/// finding a priority's stack takes no division.
#[derive(Debug)]
pub(crate) struct StepBuckets {
    stacks: [Vec<Point>; RING],
    current: Cost,
    /// No priority in the ring is higher.
    highest: Cost,
}

impl Default for StepBuckets {
    fn default() -> Self {
        Self {
            stacks: [const { Vec::new() }; RING],
            current: 0,
            highest: 0,
        }
    }
}

impl Frontier for StepBuckets {
    type Priority = Cost;

    fn restart(&mut self, first: Cost) {
        for priority in (self.current..=self.highest).step_by(STRAIGHT as usize) {
            self.stacks[priority as usize % RING].clear();
        }
        self.current = first;
        self.highest = first;
    }

    #[inline(always)]
    fn push(&mut self, priority: Cost, point: Point) {
        self.stacks[priority as usize % RING].push(point);
        self.highest = self.highest.max(priority);
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Point> {
        loop {
            if let Some(point) = self.stacks[self.current as usize % RING].pop() {
                return Some(point);
            } else if self.current >= self.highest {
                return None;
            }
            self.current += STRAIGHT;
        }
    }
}
