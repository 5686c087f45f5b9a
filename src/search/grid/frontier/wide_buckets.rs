//! Buckets for priorities that rise by large steps, as on terrain, or that fall as well as rise, as
//! those of greedy search and weighted A* do.

use super::{Frontier, Packed};
use crate::board::Point;
use crate::search::grid::steps::Cost;

/// The stacks that one word of [`WideBuckets::summary`] stands for.
const BLOCK: usize = 64 * 64;
/// Few enough lists to stay in the processor's cache.
const LISTS: usize = 1 << 14;

/// A circular array with a stack for each priority. A bitmap with two levels finds the next stack
/// that is not empty.
///
/// There may be millions of stacks, nearly all of them empty. So their entries are kept in a hash
/// table: stacks that are `LISTS` apart share one linked list.
#[derive(Debug)]
pub(crate) struct WideBuckets {
    /// The newest entry of each list. Entry 0 stands for none.
    heads: Box<[u32; LISTS]>,
    entries: Vec<Entry>,
    spare: u32,
    /// A bit for each stack that holds something.
    occupied: Vec<u64>,
    /// A bit for each word of `occupied` that may not be 0.
    summary: Vec<u64>,
    /// No priority in the ring is lower.
    floor: Cost,
    /// A new point that is known to come out next, and so need not enter the ring.
    next_out: Option<(Cost, Packed)>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    point: Packed,
    stack: u32,
    /// The next entry of its list, or of the list of spare entries.
    next: u32,
    is_bottom_of_stack: bool,
}

impl WideBuckets {
    /// The bitmap for this many stacks takes 2 MiB. A search that needs more uses a heap instead.
    pub const MAX_SPAN: Cost = 1 << 24;

    /// For a frontier whose priorities are never more than `span` apart.
    pub fn spanning(span: Cost) -> Self {
        let stacks = (span as usize + 1).next_power_of_two().max(BLOCK);
        Self {
            heads: Box::new([0; LISTS]),
            entries: Vec::new(),
            spare: 0,
            occupied: vec![0; stacks / 64],
            summary: vec![0; stacks / BLOCK],
            floor: 0,
            next_out: None,
        }
    }

    #[inline(always)]
    fn stack_of(&self, priority: Cost) -> usize {
        priority as usize & (64 * self.occupied.len() - 1)
    }

    /// Adds a batch of spare entries.
    #[cold]
    fn grow(&mut self) {
        let first = self.entries.len() as u32;
        let links = (first + 1..first + 64).chain([0]);
        self.entries.extend(links.map(|next| Entry {
            next,
            ..Entry::default()
        }));
        self.spare = first;
    }

    #[inline(always)]
    fn add_to_ring(&mut self, priority: Cost, point: Packed) {
        if self.spare == 0 {
            self.grow();
        }
        let stack = self.stack_of(priority);
        let entry = Entry {
            point,
            stack: stack as u32,
            next: std::mem::replace(&mut self.heads[stack % LISTS], self.spare),
            is_bottom_of_stack: self.occupied[stack / 64] & 1 << (stack % 64) == 0,
        };
        self.spare = std::mem::replace(&mut self.entries[self.spare as usize], entry).next;
        self.occupied[stack / 64] |= 1 << (stack % 64);
        self.summary[stack / BLOCK] |= 1 << (stack / 64 % 64);
        self.floor = self.floor.min(priority);
    }

    /// Takes the top point off a stack that is not empty.
    #[inline(always)]
    fn take_top(&mut self, stack: usize) -> Packed {
        let mut before = None;
        let mut index = self.heads[stack % LISTS] as usize;
        while self.entries[index].stack as usize != stack {
            before = Some(index);
            index = self.entries[index].next as usize;
        }
        let entry = self.entries[index];
        match before {
            None => self.heads[stack % LISTS] = entry.next,
            Some(before) => self.entries[before].next = entry.next,
        }
        self.entries[index].next = std::mem::replace(&mut self.spare, index as u32);
        self.occupied[stack / 64] &= !(u64::from(entry.is_bottom_of_stack) << (stack % 64));
        entry.point
    }

    /// The first stack that is not empty, counting from this one and wrapping around at the end.
    #[inline(always)]
    fn first_from(&mut self, stack: usize) -> Option<usize> {
        let mut word = stack / 64;
        let mut bits = self.occupied[word] & (!0 << (stack % 64));
        while bits == 0 {
            let block = word / 64;
            self.summary[block] &= !(u64::from(self.occupied[word] == 0) << (word % 64));
            let words_ahead = self.summary[block] & (!1 << (word % 64));
            word = if words_ahead != 0 {
                block * 64 + words_ahead.trailing_zeros() as usize
            } else {
                let mut later = (block + 1..self.summary.len()).chain(0..=block);
                let block = later.find(|&block| self.summary[block] != 0)?;
                block * 64 + self.summary[block].trailing_zeros() as usize
            };
            bits = self.occupied[word];
        }
        Some(word * 64 + bits.trailing_zeros() as usize)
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
        for entry in self.entries.drain(..) {
            self.heads[entry.stack as usize % LISTS] = 0;
        }
        self.entries.push(Entry {
            stack: u32::MAX,
            ..Entry::default()
        });
        self.spare = 0;
        self.floor = first;
        self.next_out = None;
    }

    #[inline(always)]
    fn push(&mut self, priority: Cost, point: Point) {
        let point = Packed::new(point);
        if priority > self.floor || self.next_out.is_some_and(|(lowest, _)| priority > lowest) {
            self.add_to_ring(priority, point);
        } else if let Some((priority, older)) = self.next_out.replace((priority, point)) {
            self.add_to_ring(priority, older);
        }
    }

    /// Weighted A* finds a cheaper path to nearly every point that waits. Few points share a stack, so
    /// the old entry is mostly on top, where it is quicker to remove than to skip later.
    #[inline(always)]
    fn discard(&mut self, priority: Cost, point: Point) {
        let stack = self.stack_of(priority);
        let index = self.heads[stack % LISTS];
        let head = &mut self.entries[index as usize];
        if head.point == Packed::new(point) && head.stack as usize == stack {
            self.heads[stack % LISTS] = head.next;
            head.next = std::mem::replace(&mut self.spare, index);
            self.occupied[stack / 64] &= !(u64::from(head.is_bottom_of_stack) << (stack % 64));
        }
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Point> {
        if let Some((_, point)) = self.next_out.take() {
            return Some(point.point());
        }
        let stack = self.first_from(self.stack_of(self.floor))?;
        self.floor += self.stack_of((stack as Cost).wrapping_sub(self.floor)) as Cost;
        Some(self.take_top(stack).point())
    }
}
