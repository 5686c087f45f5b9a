//! Builds the hub labels by pruned labeling (Akiba, Iwata and Yoshida).
//!
//! Every node of the core becomes a hub in turn, in the order that `hub_order.rs` chooses. A search
//! from the new hub (`pruned_search.rs`) adds it to the label of each node that it reaches. The
//! search is pruned wherever earlier hubs already give the right cost, so the labels stay short.

use super::budget::BudgetTracker;
use super::graph::{Graph, reserve_tightly};
use super::hub_order::HubOrder;
use super::hubs::{CoreNode, Entry, HubLabels};
use super::pruned_search::{PrunedSearch, TreeNode};
use crate::util::threads;

impl HubLabels {
    /// Builds the labels. Returns `None` if they do not fit the budget, or if a number overflows
    /// its field.
    pub fn new(graph: &Graph, tracker: &BudgetTracker) -> Option<Self> {
        let count = CoreNode::try_from(graph.core().len()).ok()?;
        let size = usize::from(count);
        let sides = graph.sides;
        let mut hubs = Self {
            labels: vec![Vec::new(); size * sides.each().len()],
            numbers: vec![0; size],
            count: 0,
            entries: 0,
        };
        tracker.allows(hubs.bytes_while_growing()).then_some(())?;
        let threads = tracker.batch_size(size * PrunedSearch::BYTES_PER_NODE, tracker.threads);
        let mut searches: Vec<_> = (0..threads).map(|_| PrunedSearch::new(size)).collect();
        let mut order = HubOrder::new(count);
        while hubs.count < count {
            let done = usize::from(hubs.count);
            let chosen = order.next(2 + done * 2 / 3, (graph, &hubs), &mut searches, tracker)?;
            // Searches in one batch cannot prune each other. The first hubs prune the most, so the
            // first batches are small.
            for roots in chosen.chunks(1 + done / 16) {
                hubs.add(roots, graph, &mut searches, tracker)?;
                // Each doubling of the hubs takes about as long as the last.
                tracker.report(f64::from(hubs.count).ln_1p() / f64::from(count).ln_1p());
            }
        }
        hubs.labels.iter_mut().for_each(Vec::shrink_to_fit);
        Some(hubs)
    }

    fn add(
        &mut self,
        roots: &[CoreNode],
        graph: &Graph,
        searches: &mut [PrunedSearch],
        tracker: &BudgetTracker,
    ) -> Option<()> {
        let numbered = || (self.count..).zip(roots);
        let jobs: Vec<_> = numbered()
            .flat_map(|(hub, &root)| {
                graph
                    .sides
                    .each()
                    .iter()
                    .map(move |&side| (hub, root, side))
            })
            .collect();
        // A small core takes less time than starting a thread, so one thread does all of it.
        let at_a_time = if self.numbers.len() < 1000 {
            jobs.len()
        } else {
            jobs.len().div_ceil(64)
        };
        let trees = threads::map(searches, &jobs, at_a_time, |search, &(_, root, side)| {
            tracker.allows(self.bytes_while_growing()).then_some(())?;
            search
                .grow(root, side, graph, self)
                .map(<[TreeNode]>::to_vec)
        });
        for (&(hub, root, side), tree) in jobs.iter().zip(trees) {
            self.numbers[usize::from(root)] = hub;
            for TreeNode {
                node,
                next_edge,
                cost,
                ..
            } in tree?
            {
                let label = &mut self.labels[graph.sides.list_index(side, node.into())];
                reserve_tightly(label, 1);
                label.push(Entry {
                    hub,
                    next_edge,
                    cost,
                });
                self.entries += 1;
            }
        }
        self.count += roots.len() as u16;
        Some(())
    }

    /// The memory in use, including the spare capacity of the labels and the sample that chooses
    /// hubs.
    fn bytes_while_growing(&self) -> usize {
        self.entries * 10 + self.numbers.len() * 1000
    }
}
