//! The plain queue.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet, VecDeque};

use super::Frontier;
use crate::board::Point;
use crate::search::grid::labels::Labels;
use crate::search::grid::steps::Cost;
use crate::search::watch::Waiting;

/// A priority and its tie-break.
type Rank = (Cost, Cost);
/// With the time of its arrival, which runs backwards if the newest goes first.
type Entry = (Rank, i64, Point);

/// Orders by a priority, then by a tie-break, and then by age.
#[derive(Debug, Default)]
pub(crate) struct Sorted {
    heap: BinaryHeap<Reverse<Entry>>,
    /// The entries of the start's own rank, which need no sorting. In breadth-first and depth-first
    /// search that is all of them, and this is the textbook's queue or stack.
    line: VecDeque<Entry>,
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
            .chain(self.line.front())
            .min()
    }

    /// The lowest priority of a point that is still open.
    pub fn lowest(&mut self, labels: &Labels) -> Option<Cost> {
        while labels.is_closed(self.peek()?.2) {
            self.pop();
        }
        self.peek().map(|&((priority, _), ..)| priority)
    }

    /// Each open point once, in the order in which they would come out.
    pub fn waiting(&self, labels: &Labels, is_backward: bool) -> Vec<Waiting> {
        let mut entries: Vec<_> = self
            .heap
            .iter()
            .map(|entry| &entry.0)
            .chain(&self.line)
            .collect();
        entries.sort_unstable();
        let mut listed = HashSet::new();
        entries
            .into_iter()
            .filter(|&&(.., point)| !labels.is_closed(point) && listed.insert(point))
            .filter_map(|&(.., point)| {
                Some(Waiting {
                    point,
                    g: labels.cost(point)?,
                    is_backward,
                })
            })
            .collect()
    }
}

impl Frontier for Sorted {
    type Priority = Rank;

    fn restart(&mut self, first: Rank) {
        *self = Self {
            first,
            ..Self::new(self.is_oldest_first)
        };
    }

    fn push(&mut self, rank: Rank, point: Point) {
        self.clock += if self.is_oldest_first { 1 } else { -1 };
        let entry = (rank, self.clock, point);
        if rank != self.first {
            self.heap.push(Reverse(entry));
        } else if self.is_oldest_first {
            self.line.push_back(entry);
        } else {
            self.line.push_front(entry);
        }
    }

    fn pop(&mut self) -> Option<Point> {
        let &(rank, _, point) = self.peek()?;
        if rank == self.first {
            self.line.pop_front();
        } else {
            self.heap.pop();
        }
        Some(point)
    }
}
