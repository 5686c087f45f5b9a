//! The plain queue.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::Frontier;
use crate::board::Point;
use crate::search::labels::Labels;
use crate::search::steps::Cost;
use crate::search::watch::Waiting;

/// A priority and its tie-break.
type Rank = (Cost, Cost);

/// Orders by a priority, then by a tie-break, and then by age.
#[derive(Debug)]
pub(in crate::search) struct Sorted {
    entries: BinaryHeap<Reverse<(Rank, i64, Point)>>,
    is_oldest_first: bool,
    clock: i64,
}

impl Sorted {
    pub fn new(is_oldest_first: bool) -> Self {
        Self { entries: BinaryHeap::new(), is_oldest_first, clock: 0 }
    }

    /// The lowest priority of a point that is still open.
    pub fn lowest(&mut self, labels: &Labels) -> Option<Cost> {
        while let Some(&Reverse(((priority, _), _, point))) = self.entries.peek() {
            if !labels.is_closed(point) {
                return Some(priority);
            }
            self.entries.pop();
        }
        None
    }

    /// Each open point once, in the order in which they would come out.
    pub fn waiting(&self, labels: &Labels, is_backward: bool) -> Vec<Waiting> {
        let mut entries: Vec<_> = self.entries.iter().map(|entry| entry.0).collect();
        entries.sort_unstable();
        let mut listed = HashSet::new();
        entries
            .into_iter()
            .filter(|&(.., point)| !labels.is_closed(point) && listed.insert(point))
            .filter_map(|(.., point)| Some(Waiting { point, g: labels.cost(point)?, is_backward }))
            .collect()
    }
}

impl Frontier for Sorted {
    type Priority = Rank;

    fn restart(&mut self, _first: Self::Priority) {
        self.entries.clear();
        self.clock = 0;
    }

    fn push(&mut self, priority: Self::Priority, point: Point) {
        self.clock += if self.is_oldest_first { 1 } else { -1 };
        self.entries.push(Reverse((priority, self.clock, point)));
    }

    fn pop(&mut self) -> Option<Point> {
        self.entries.pop().map(|Reverse((.., point))| point)
    }
}
