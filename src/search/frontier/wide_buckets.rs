//! Buckets for priorities that fall as well as rise, as those of weighted A* do.

use super::Frontier;
use crate::board::Point;
use crate::search::steps::Cost;

/// Arrays of a fixed size need no bounds checks, and the part of them that is not used is never touched.
const MOST_STACKS: usize = 1 << 22;
/// The stacks that one word of [`WideBuckets::summary`] stands for.
const BLOCK: usize = 64 * 64;

fn zeros<T: Copy + Default + std::fmt::Debug, const N: usize>() -> Box<[T; N]> {
    vec![T::default(); N].try_into().expect("it has that length")
}

/// A ring of stacks, one for each priority, with two levels of bits to find the next.
#[derive(Debug)]
pub(in crate::search) struct WideBuckets {
    /// The number of stacks in use, less one.
    mask: usize,
    /// The top entry of each stack. Entry 0 stands for none.
    tops: Box<[u32; MOST_STACKS]>,
    /// Each entry's point, and the entry below it in its stack or in the list of spare entries.
    entries: Vec<(Point, u32)>,
    spare: u32,
    /// A bit for each stack that holds something.
    occupied: Box<[u64; MOST_STACKS / 64]>,
    /// A bit for each word of `occupied` that is not 0.
    summary: Box<[u64; MOST_STACKS / BLOCK]>,
    /// No priority in the ring is lower.
    floor: Cost,
    /// The best of all, if it has come since the last pop. Heading for the goal, it never enters the ring.
    next_out: Option<(Cost, Point)>,
}

impl WideBuckets {
    /// For a frontier whose priorities are never more than `span` apart; `None` if that is too far.
    pub fn spanning(span: Cost) -> Option<Self> {
        let stacks = (span < MOST_STACKS as Cost)
            .then(|| (span as usize + 1).next_power_of_two().max(BLOCK))?;
        Some(Self {
            mask: stacks - 1,
            tops: zeros(),
            entries: Vec::new(),
            spare: 0,
            occupied: zeros(),
            summary: zeros(),
            floor: 0,
            next_out: None,
        })
    }

    #[inline(always)]
    fn shelve(&mut self, priority: Cost, point: Point) {
        let stack = (priority as usize & self.mask) % MOST_STACKS;
        if self.spare == 0 {
            self.grow();
        }
        let below = std::mem::replace(&mut self.tops[stack], self.spare);
        self.spare = std::mem::replace(&mut self.entries[self.spare as usize], (point, below)).1;
        self.occupied[stack / 64] |= 1 << (stack % 64);
        self.summary[stack / BLOCK] |= 1 << (stack / 64 % 64);
        self.floor = self.floor.min(priority);
    }

    #[cold]
    fn grow(&mut self) {
        self.spare = self.entries.len() as u32;
        self.entries.push((Point::default(), 0));
    }

    /// The first stack that holds something, round the ring from this one.
    #[inline(always)]
    fn first_from(&self, stack: usize) -> Option<usize> {
        let ahead = self.occupied[stack / 64] >> (stack % 64);
        if ahead != 0 {
            return Some(stack + ahead.trailing_zeros() as usize);
        }
        let (block, blocks) = (stack / BLOCK, (self.mask + 1) / BLOCK);
        let words_ahead = self.summary[block] & (!1 << (stack / 64 % 64));
        let word = if words_ahead != 0 {
            block * 64 + words_ahead.trailing_zeros() as usize
        } else {
            let block =
                (block + 1..blocks).chain(0..=block).find(|&block| self.summary[block] != 0)?;
            block * 64 + self.summary[block].trailing_zeros() as usize
        };
        Some(word * 64 + self.occupied[word].trailing_zeros() as usize)
    }
}

impl Frontier for WideBuckets {
    type Priority = Cost;

    fn restart(&mut self, first: Cost) {
        while self.pop().is_some() {}
        self.entries.clear();
        self.entries.push((Point::default(), 0));
        (self.spare, self.floor) = (0, first);
    }

    #[inline(always)]
    fn push(&mut self, priority: Cost, point: Point) {
        if priority > self.next_out.map_or(self.floor, |(best, _)| best) {
            self.shelve(priority, point);
        } else if let Some((beaten, older)) = self.next_out.replace((priority, point)) {
            self.shelve(beaten, older);
        }
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Point> {
        if let Some((_, point)) = self.next_out.take() {
            return Some(point);
        }
        let stack = self.first_from((self.floor as usize & self.mask) % MOST_STACKS)? % MOST_STACKS;
        self.floor += (stack.wrapping_sub(self.floor as usize) & self.mask) as Cost;
        let (point, below) = &mut self.entries[self.tops[stack] as usize];
        let entry = std::mem::replace(&mut self.tops[stack], *below);
        self.occupied[stack / 64] &= !(u64::from(*below == 0) << (stack % 64));
        self.summary[stack / BLOCK] &=
            !(u64::from(self.occupied[stack / 64] == 0) << (stack / 64 % 64));
        *below = std::mem::replace(&mut self.spare, entry);
        Some(*point)
    }
}
