//! The general queue, which supports every tie-break and can list its contents.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet, VecDeque};

use super::{Frontier, FrontierEntry};
use crate::board::Point;
use crate::search::grid::labels::FloatLabels;

/// A priority and its tie-break, as the bits of two floats. Those that are not negative are in the
/// same order as their bits, and any negative one comes before them.
type Rank = (i64, i64);
/// A rank, a timestamp and a point. Timestamps count down if the newest point goes first.
type Entry = (Rank, i64, Point);

fn rank_of((priority, tie_break): (f64, f64)) -> Rank {
    (priority.to_bits() as i64, tie_break.to_bits() as i64)
}

/// Orders by a priority, then by a tie-break, and then by age.
#[derive(Debug, Default)]
pub(crate) struct Sorted {
    heap: BinaryHeap<Reverse<Entry>>,
    /// The entries with the same rank as the start, which need no sorting. In breadth-first and
    /// depth-first search all entries have that rank, so this is the textbook's queue or stack.
    unsorted: VecDeque<Entry>,
    first: Rank,
    is_oldest_first: bool,
    clock: i64,
}

impl Sorted {
    pub fn new(is_oldest_first: bool) -> Self {
        Self {
            is_oldest_first,
            ..Self::default()
        }
    }

    fn peek(&self) -> Option<&Entry> {
        self.heap
            .peek()
            .map(|top| &top.0)
            .into_iter()
            .chain(self.unsorted.front())
            .min()
    }

    /// The lowest priority of a point that is still open.
    pub fn lowest(&mut self, labels: &FloatLabels) -> Option<f64> {
        while labels.is_closed(self.peek()?.2) {
            self.pop();
        }
        self.peek()
            .map(|&((priority, _), ..)| f64::from_bits(priority as u64))
    }

    /// Each open point once, in the order in which they would come out.
    pub fn waiting(&self, labels: &FloatLabels, is_backward: bool) -> Vec<FrontierEntry> {
        let mut entries: Vec<_> = self
            .heap
            .iter()
            .map(|entry| &entry.0)
            .chain(&self.unsorted)
            .collect();
        entries.sort_unstable();
        let mut listed = HashSet::new();
        entries
            .into_iter()
            .filter(|&&(.., point)| !labels.is_closed(point) && listed.insert(point))
            .filter_map(|&(.., point)| {
                Some(FrontierEntry {
                    point,
                    g: labels.cost(point)?,
                    is_backward,
                })
            })
            .collect()
    }
}

impl Frontier for Sorted {
    /// A priority and its tie-break.
    type Priority = (f64, f64);

    fn restart(&mut self, first: (f64, f64)) {
        *self = Self {
            first: rank_of(first),
            ..Self::new(self.is_oldest_first)
        };
    }

    fn push(&mut self, priority: (f64, f64), point: Point) {
        let rank = rank_of(priority);
        self.clock += if self.is_oldest_first { 1 } else { -1 };
        let entry = (rank, self.clock, point);
        if rank != self.first {
            self.heap.push(Reverse(entry));
        } else if self.is_oldest_first {
            self.unsorted.push_back(entry);
        } else {
            self.unsorted.push_front(entry);
        }
    }

    fn pop(&mut self) -> Option<Point> {
        let &(rank, _, point) = self.peek()?;
        if rank == self.first {
            self.unsorted.pop_front();
        } else {
            self.heap.pop();
        }
        Some(point)
    }
}
