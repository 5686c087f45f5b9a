//! A bucket queue for terrain with four moves, where every priority is a whole number of steps.

use super::{Frontier, Packed};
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
    stacks: [Vec<Packed>; RING],
    current: Cost,
}

impl Default for StepBuckets {
    fn default() -> Self {
        Self {
            stacks: [const { Vec::new() }; RING],
            current: 0,
        }
    }
}

impl Frontier for StepBuckets {
    type Priority = Cost;

    fn restart(&mut self, first: Cost) {
        self.stacks.iter_mut().for_each(Vec::clear);
        self.current = first;
    }

    #[inline(always)]
    fn push(&mut self, priority: Cost, point: Point) {
        let stack = &mut self.stacks[priority as usize % RING];
        if stack.len() == stack.capacity() {
            // Without this hint, the search's loop saves its registers at every push.
            std::hint::cold_path();
            stack.reserve(1);
        }
        stack.push(Packed::new(point));
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Point> {
        for _ in 0..RING {
            if let Some(point) = self.stacks[self.current as usize % RING].pop() {
                return Some(point.point());
            }
            self.current += STRAIGHT;
        }
        None
    }
}
