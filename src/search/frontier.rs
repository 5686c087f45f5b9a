//! The points waiting to be expanded. Both queues give the same order: the lowest priority
//! first and, among equals, the point that was added last.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::steps::{Cost, DIAGONAL};
use crate::board::Point;

pub(super) trait Frontier {
    /// Empties the queue for a search whose first priority is `first`.
    fn restart(&mut self, first: Cost);
    fn push(&mut self, priority: Cost, point: Point);
    fn pop(&mut self) -> Option<Point>;
}

/// A binary heap, right for any priorities.
#[derive(Debug, Default)]
pub(super) struct Heap {
    /// Priority, countdown and point in one number, so that ordering is one comparison.
    entries: BinaryHeap<Reverse<u128>>,
    /// The best entry since the last pop. It is often the next one out, and then never sifts.
    best_new: Option<Reverse<u128>>,
    countdown: u32,
}

impl Frontier for Heap {
    fn restart(&mut self, _first: Cost) {
        self.entries.clear();
        (self.best_new, self.countdown) = (None, u32::MAX);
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

/// One step raises `g + h` by at most twice its cost, so the ring never laps itself.
const RING: usize = (2 * DIAGONAL as usize + 1).next_power_of_two();
const WORDS: usize = RING / 64;

/// A ring of stacks, one for each priority, that pushes and pops in constant time.
///
/// It is right only where no priority is below the last one popped or a whole ring above it:
/// a consistent heuristic, and no terrain.
#[derive(Debug)]
pub(super) struct Buckets {
    /// The top entry of each stack. Entry 0 stands for none.
    tops: Box<[u32; RING]>,
    /// Each entry's point, and the entry below it in its stack or in the list of spare entries.
    entries: Vec<(Point, u32)>,
    spare: u32,
    /// A bit for each stack that may hold something.
    occupied: [u64; WORDS],
    current: usize,
    /// The top of the current stack, kept out of it, since it is nearly always the next one out.
    next_out: Option<Point>,
}

impl Default for Buckets {
    fn default() -> Self {
        let tops = Box::new([0; RING]);
        Self {
            tops,
            entries: Vec::new(),
            spare: 0,
            occupied: [0; WORDS],
            current: 0,
            next_out: None,
        }
    }
}

impl Buckets {
    /// Adds a batch of spare entries.
    #[cold]
    fn grow(&mut self) {
        let first = self.entries.len() as u32;
        self.entries
            .extend((first + 1..first + 64).chain([0]).map(|below| (Point::default(), below)));
        self.spare = first;
    }

    /// Leaves the current stack, which is empty, for the next one round the ring that is not.
    #[inline(always)]
    fn advance(&mut self) -> Option<()> {
        let (word, bit) = (self.current / 64 % WORDS, self.current % 64);
        self.occupied[word] &= !(1 << bit);
        let ahead = self.occupied[word] >> bit;
        self.current = if ahead != 0 {
            self.current + ahead.trailing_zeros() as usize
        } else {
            let mut later = (word + 1..=word + WORDS).map(|word| word % WORDS);
            let word = later.find(|&word| self.occupied[word] != 0)?;
            word * 64 + self.occupied[word].trailing_zeros() as usize
        };
        Some(())
    }
}

impl Frontier for Buckets {
    fn restart(&mut self, first: Cost) {
        for (word, bits) in self.occupied.iter_mut().enumerate() {
            while *bits != 0 {
                self.tops[word * 64 + bits.trailing_zeros() as usize] = 0;
                *bits &= *bits - 1;
            }
        }
        self.entries.clear();
        self.entries.push((Point::default(), 0));
        (self.spare, self.next_out) = (0, None);
        self.current = first as usize % RING;
    }

    #[inline(always)]
    fn push(&mut self, priority: Cost, mut point: Point) {
        let stack = priority as usize % RING;
        if stack == self.current {
            let Some(older) = self.next_out.replace(point) else { return };
            point = older;
        }
        if self.spare == 0 {
            self.grow();
        }
        let entry = self.spare;
        let below = std::mem::replace(&mut self.tops[stack], entry);
        self.spare = std::mem::replace(&mut self.entries[entry as usize], (point, below)).1;
        self.occupied[stack / 64] |= 1 << (stack % 64);
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Point> {
        if let Some(point) = self.next_out.take() {
            return Some(point);
        }
        if self.tops[self.current % RING] == 0 {
            self.advance()?;
        }
        let top = &mut self.tops[self.current % RING];
        let (point, below) = &mut self.entries[*top as usize];
        let entry = std::mem::replace(top, *below);
        *below = std::mem::replace(&mut self.spare, entry);
        Some(*point)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::util::random;

    #[test]
    fn buckets_pop_in_the_order_of_the_heap() {
        let mut rng = random::seeded(1);
        let (mut heap, mut buckets) = (Heap::default(), Buckets::default());
        for _ in 0..50 {
            let mut floor = random::below(&mut rng, 100_000) as Cost;
            heap.restart(floor);
            buckets.restart(floor);
            let mut priorities = Vec::new();
            for _ in 0..500 {
                for _ in 0..random::below(&mut rng, 4) {
                    let rise = random::pick(&mut rng, &[0, 0, 1, 577, 816, 2 * DIAGONAL]).unwrap();
                    let point = Point::new(priorities.len() as u16, 7);
                    priorities.push(floor + rise);
                    heap.push(floor + rise, point);
                    buckets.push(floor + rise, point);
                }
                let popped = heap.pop();
                assert_eq!(buckets.pop(), popped);
                let Some(point) = popped else { break };
                floor = priorities[usize::from(point.x)];
            }
        }
    }
}
