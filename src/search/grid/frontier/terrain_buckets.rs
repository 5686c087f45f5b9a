//! A bucket queue for terrain with eight moves, where few points have the same priority.

use super::bitmap::Bitmap;
use super::{Frontier, Packed};
use crate::board::Point;
use crate::search::grid::steps::Cost;

const RING: usize = 1 << 15;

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
    occupied: Bitmap<{ RING / 64 }>,
    current: usize,
}

impl Default for TerrainBuckets {
    fn default() -> Self {
        Self {
            tops: Box::new([0; RING]),
            entries: Vec::new(),
            spare: 0,
            occupied: Bitmap::EMPTY,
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
        self.occupied.clear_if(stack, below == 0);
        point
    }
}

impl Frontier for TerrainBuckets {
    type Priority = Cost;

    fn restart(&mut self, first: Cost) {
        self.occupied.drain(|bucket| self.tops[bucket] = 0);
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
        self.occupied.set(stack);
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Point> {
        self.current = self.occupied.first_from(self.current)?;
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
