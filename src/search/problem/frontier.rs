//! The frontier of a problem: a bucket queue, since many states have the same priority.

use std::collections::{BTreeMap, VecDeque};

use super::nodes::NodeId;

/// A priority and its tie-break, the lowest first.
pub(super) type Rank = (u64, u64);

pub(super) struct Frontier {
    /// Most pushes and all pops are at the lowest rank, so its bucket is kept at hand.
    lowest_rank: Rank,
    lowest: VecDeque<NodeId>,
    others: BTreeMap<Rank, VecDeque<NodeId>>,
    is_oldest_first: bool,
}

impl Frontier {
    pub fn new(is_oldest_first: bool) -> Self {
        Self {
            lowest_rank: (u64::MAX, u64::MAX),
            lowest: VecDeque::new(),
            others: BTreeMap::new(),
            is_oldest_first,
        }
    }

    #[inline]
    pub fn push(&mut self, rank: Rank, node: NodeId) {
        if rank > self.lowest_rank {
            return self.others.entry(rank).or_default().push_back(node);
        }
        if rank < self.lowest_rank && !self.lowest.is_empty() {
            self.others
                .insert(self.lowest_rank, std::mem::take(&mut self.lowest));
        }
        self.lowest_rank = rank;
        self.lowest.push_back(node);
    }

    #[inline]
    pub fn pop(&mut self) -> Option<NodeId> {
        if self.lowest.is_empty() {
            (self.lowest_rank, self.lowest) = self.others.pop_first()?;
        }
        if self.is_oldest_first {
            self.lowest.pop_front()
        } else {
            self.lowest.pop_back()
        }
    }

    /// The entries in the order in which they would come out.
    pub fn in_order(&self) -> Vec<NodeId> {
        let mut entries = Vec::new();
        for bucket in [&self.lowest].into_iter().chain(self.others.values()) {
            if self.is_oldest_first {
                entries.extend(bucket);
            } else {
                entries.extend(bucket.iter().rev());
            }
        }
        entries
    }
}
