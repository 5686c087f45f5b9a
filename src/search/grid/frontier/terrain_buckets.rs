//! A bucket queue for terrain with eight moves, where few points have the same priority.

use super::{Frontier, Packed};
use crate::board::Point;
use crate::search::grid::steps::Cost;

const RING: usize = 1 << 15;
const WORDS: usize = RING / 64;

/// A circular array with a stack for each priority, as in [`Buckets`](super::Buckets). There the
/// next point mostly comes from the same stack as the last. Here it mostly does not, so every pop
/// reads the bitmap, which spares the processor a branch that it could not predict.
///
/// No new priority may be below the last one popped, or more than [`Self::MAX_SPAN`] above it.
#[derive(Debug)]
pub(crate) struct TerrainBuckets {
    /// The top entry of each stack. Entry 0 stands for none.
    tops: Box<[u32; RING]>,
    /// Each entry's point, and the entry below it in its stack or in the list of spare entries.
    entries: Vec<(Packed, u32)>,
    spare: u32,
    /// A bit for each stack that holds something.
    occupied: [u64; WORDS],
    current: usize,
}

impl Default for TerrainBuckets {
    fn default() -> Self {
        Self {
            tops: Box::new([0; RING]),
            entries: Vec::new(),
            spare: 0,
            occupied: [0; WORDS],
            current: 0,
        }
    }
}

impl TerrainBuckets {
    /// This is enough for terrain that costs up to 22.
    pub const MAX_SPAN: Cost = RING as Cost - 1;

    /// Adds a batch of spare entries.
    #[cold]
    fn grow(&mut self) {
        let first = self.entries.len() as u32;
        let links = (first + 1..first + 64).chain([0]);
        self.entries
            .extend(links.map(|below| (Packed::default(), below)));
        self.spare = first;
    }

    /// Takes the top point off a stack that is not empty.
    #[inline(always)]
    fn take_top(&mut self, stack: usize) -> Packed {
        let entry = self.tops[stack];
        let (point, below) = self.entries[entry as usize];
        self.tops[stack] = below;
        self.entries[entry as usize].1 = std::mem::replace(&mut self.spare, entry);
        self.occupied[stack / 64] &= !(u64::from(below == 0) << (stack % 64));
        point
    }
}

impl Frontier for TerrainBuckets {
    type Priority = Cost;

    fn restart(&mut self, first: Cost) {
        for (word, bits) in self.occupied.iter_mut().enumerate() {
            while *bits != 0 {
                self.tops[word * 64 + bits.trailing_zeros() as usize] = 0;
                *bits &= *bits - 1;
            }
        }
        self.entries.clear();
        self.entries.push((Packed(u32::MAX), 0));
        self.spare = 0;
        self.current = first as usize % RING;
    }

    #[inline(always)]
    fn push(&mut self, priority: Cost, point: Point) {
        if self.spare == 0 {
            self.grow();
        }
        let stack = priority as usize % RING;
        let below = std::mem::replace(&mut self.tops[stack], self.spare);
        self.spare = std::mem::replace(
            &mut self.entries[self.spare as usize],
            (Packed::new(point), below),
        )
        .1;
        self.occupied[stack / 64] |= 1 << (stack % 64);
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Point> {
        let mut word = self.current / 64 % WORDS;
        let mut bits = self.occupied[word] & (!0 << (self.current % 64));
        if bits == 0 {
            let mut later = (word + 1..=word + WORDS).map(|word| word % WORDS);
            word = later.find(|&word| self.occupied[word] != 0)?;
            bits = self.occupied[word];
        }
        self.current = word * 64 + bits.trailing_zeros() as usize;
        Some(self.take_top(self.current % RING).point())
    }

    #[inline(always)]
    fn discard(&mut self, priority: Cost, point: Point) {
        let stack = priority as usize % RING;
        if self.entries[self.tops[stack] as usize].0 == Packed::new(point) {
            self.take_top(stack);
        }
    }
}
