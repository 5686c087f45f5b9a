//! A bucket queue (as in Dial's algorithm). It is the fastest queue when priorities only rise, and
//! by small amounts.

use super::bitmap::Bitmap;
use super::{Frontier, Packed};
use crate::board::Point;
use crate::search::grid::steps::{Cost, DIAGONAL};

/// The number of buckets. One step raises `g + h` by at most twice its cost, so two different
/// priorities on the frontier never share a bucket.
const RING: usize = (2 * DIAGONAL as usize + 1).next_power_of_two();

/// A circular array with a stack for each priority. It pushes and pops in constant time.
///
/// No new priority may be below the last one popped, or `RING` or more above it. That holds with a
/// consistent heuristic and no terrain.
#[derive(Debug)]
pub(crate) struct Buckets {
    /// The top entry of each stack. Entry 0 stands for none.
    tops: Box<[u32; RING]>,
    /// Each entry's point, and the entry below it in its stack or in the list of spare entries.
    entries: Vec<(Packed, u32)>,
    spare: u32,
    /// A bit for each stack that may hold something.
    occupied: Bitmap<{ RING / 64 }>,
    current: usize,
    /// The top of the current stack. It is stored apart, since it is nearly always popped next.
    next_out: Option<Packed>,
}

impl Default for Buckets {
    fn default() -> Self {
        let tops = Box::new([0; RING]);
        Self {
            tops,
            entries: Vec::new(),
            spare: 0,
            occupied: Bitmap::EMPTY,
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
        self.entries.extend(
            (first + 1..first + 64)
                .chain([0])
                .map(|below| (Packed::default(), below)),
        );
        self.spare = first;
    }

    /// Moves on from the current stack, which is empty, to the next one that is not.
    #[inline(always)]
    fn advance(&mut self) -> Option<()> {
        self.occupied.clear_if(self.current, true);
        self.current = self.occupied.first_from(self.current)?;
        Some(())
    }
}

impl Frontier for Buckets {
    type Priority = Cost;

    fn restart(&mut self, first: Cost) {
        self.occupied.drain(|bucket| self.tops[bucket] = 0);
        self.entries.clear();
        self.entries.push((Packed::default(), 0));
        self.spare = 0;
        self.next_out = None;
        self.current = first as usize % RING;
    }

    #[inline(always)]
    fn push(&mut self, priority: Cost, point: Point) {
        let mut point = Packed::new(point);
        let stack = priority as usize % RING;
        if stack == self.current {
            let Some(older) = self.next_out.replace(point) else {
                return;
            };
            point = older;
        }
        if self.spare == 0 {
            self.grow();
        }
        let entry = self.spare;
        let below = std::mem::replace(&mut self.tops[stack], entry);
        self.spare = std::mem::replace(&mut self.entries[entry as usize], (point, below)).1;
        self.occupied.set(stack);
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Point> {
        if let Some(point) = self.next_out.take() {
            return Some(point.point());
        }
        if self.tops[self.current % RING] == 0 {
            self.advance()?;
        }
        let top = &mut self.tops[self.current % RING];
        let (point, below) = &mut self.entries[*top as usize];
        let entry = std::mem::replace(top, *below);
        *below = std::mem::replace(&mut self.spare, entry);
        Some(point.point())
    }
}
