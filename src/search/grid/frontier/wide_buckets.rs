//! Buckets for priorities that rise by large steps, as on terrain, or that fall as well as rise, as
//! those of greedy search and weighted A* do.

use super::Frontier;
use crate::board::Point;
use crate::search::grid::steps::Cost;

/// The stacks that one word of [`WideBuckets::summary`] stands for.
const BLOCK: usize = 64 * 64;

/// A circular array with a stack for each priority. A bitmap with two levels finds the next stack
/// that is not empty.
#[derive(Debug)]
pub(crate) struct WideBuckets {
    /// The top entry of each stack that is `occupied`. Entry 0 stands for none.
    tops: Vec<u32>,
    /// Each entry's point, and the entry below it in its stack or in the list of spare entries.
    entries: Vec<(Point, u32)>,
    spare: u32,
    /// A bit for each stack that holds something.
    occupied: Vec<u64>,
    /// A bit for each word of `occupied` that is not 0.
    summary: Vec<u64>,
    /// No priority in the ring is lower.
    floor: Cost,
}

impl WideBuckets {
    /// This many stacks take 64 MiB. A search that needs more uses a heap instead.
    pub const MAX_SPAN: Cost = 1 << 24;

    /// For a frontier whose priorities are never more than `span` apart.
    pub fn spanning(span: Cost) -> Self {
        let stacks = (span as usize + 1).next_power_of_two().max(BLOCK);
        Self {
            tops: vec![0; stacks],
            entries: Vec::new(),
            spare: 0,
            occupied: vec![0; stacks / 64],
            summary: vec![0; stacks / BLOCK],
            floor: 0,
        }
    }

    /// The first stack that is not empty, counting from this one and wrapping around at the end.
    #[inline(always)]
    fn first_from(&self, stack: usize) -> Option<usize> {
        let ahead = self.occupied[stack / 64] >> (stack % 64);
        if ahead != 0 {
            return Some(stack + ahead.trailing_zeros() as usize);
        }
        let block = stack / BLOCK;
        let blocks = self.summary.len();
        let words_ahead = self.summary[block] & (!1 << (stack / 64 % 64));
        let word = if words_ahead != 0 {
            block * 64 + words_ahead.trailing_zeros() as usize
        } else {
            let block = (block + 1..blocks)
                .chain(0..=block)
                .find(|&block| self.summary[block] != 0)?;
            block * 64 + self.summary[block].trailing_zeros() as usize
        };
        Some(word * 64 + self.occupied[word].trailing_zeros() as usize)
    }
}

impl Frontier for WideBuckets {
    type Priority = Cost;

    fn restart(&mut self, first: Cost) {
        // Greedy search leaves many points behind. Clearing their bits is quicker than popping them.
        for (block, words) in self.summary.iter_mut().enumerate() {
            while *words != 0 {
                self.occupied[block * 64 + words.trailing_zeros() as usize] = 0;
                *words &= *words - 1;
            }
        }
        self.entries.clear();
        self.entries.push((Point::default(), 0));
        self.spare = 0;
        self.floor = first;
    }

    #[inline(always)]
    fn push(&mut self, priority: Cost, point: Point) {
        let stack = priority as usize & (self.tops.len() - 1);
        if self.spare == 0 {
            self.spare = self.entries.len() as u32;
            self.entries.push((point, 0));
        }
        let is_occupied = self.occupied[stack / 64] & 1 << (stack % 64) != 0;
        let below = if is_occupied { self.tops[stack] } else { 0 };
        self.tops[stack] = self.spare;
        self.spare = std::mem::replace(&mut self.entries[self.spare as usize], (point, below)).1;
        self.occupied[stack / 64] |= 1 << (stack % 64);
        self.summary[stack / BLOCK] |= 1 << (stack / 64 % 64);
        self.floor = self.floor.min(priority);
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Point> {
        let mask = self.tops.len() - 1;
        let stack = self.first_from(self.floor as usize & mask)?;
        self.floor += (stack.wrapping_sub(self.floor as usize) & mask) as Cost;
        let entry = self.tops[stack];
        let (point, below) = self.entries[entry as usize];
        self.tops[stack] = below;
        self.entries[entry as usize].1 = self.spare;
        self.spare = entry;
        self.occupied[stack / 64] &= !(u64::from(below == 0) << (stack % 64));
        self.summary[stack / BLOCK] &=
            !(u64::from(self.occupied[stack / 64] == 0) << (stack / 64 % 64));
        Some(point)
    }
}
