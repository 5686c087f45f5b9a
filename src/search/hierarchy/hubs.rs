//! Hub labels for the core, by pruned searches (Akiba, Iwata and Yoshida).
//!
//! A node's *label* lists some hubs with the cost to each. Any two labels share a hub that lies on a
//! shortest path between their nodes, so crossing the core takes no search. Every node becomes a hub
//! in its turn, the busiest first, and enters only the labels of those that no earlier hub serves.

use super::budget::Allowance;
use super::graph::{Graph, Node, Side, reserve_thriftily};
use super::hub_order::Chooser;
use super::pruned_search::{PrunedSearch, Twig};
use crate::util::threads;

/// A node of the core, counted from its first.
pub(super) type CoreNode = u16;

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    /// Hubs are numbered in the order in which they were chosen, and labels list them so.
    pub hub: u16,
    /// The place, in the node's list, of the edge that leads on to the hub.
    pub onward: u16,
    pub cost: u32,
}

#[derive(Debug)]
pub(super) struct Hubs {
    /// A forward label has the costs to its hubs, and a backward one the costs from them.
    labels: Vec<Vec<Entry>>,
    /// Each node's own number as a hub.
    numbers: Vec<u16>,
    /// How many hubs there are so far, and how many entries.
    count: u16,
    entries: usize,
}

impl Hubs {
    /// `None` if the labels would not fit their fields, or the budget.
    pub fn new(graph: &Graph, allowance: &Allowance) -> Option<Self> {
        let count = CoreNode::try_from(graph.core().len()).ok()?;
        let (size, sides) = (usize::from(count), graph.sides);
        let mut hubs = Self {
            labels: vec![Vec::new(); size * sides.each().len()],
            numbers: vec![0; size],
            count: 0,
            entries: 0,
        };
        allowance.grants(hubs.bytes_while_growing()).then_some(())?;
        let threads = allowance.at_once(size * PrunedSearch::BYTES_FOR_A_NODE, allowance.threads);
        let mut searches: Vec<_> = (0..threads).map(|_| PrunedSearch::new(size)).collect();
        let mut chooser = Chooser::new(count);
        while hubs.count < count {
            let done = usize::from(hubs.count);
            let chosen = chooser.next(2 + done / 3, (graph, &hubs), &mut searches, allowance)?;
            // Searches that run together cannot prune each other, so few do while that matters.
            for roots in chosen.chunks(1 + done / 16) {
                hubs.add(roots, graph, &mut searches, allowance)?;
                // Each doubling of the hubs takes about as long as the last.
                allowance.report(f64::from(hubs.count).ln_1p() / f64::from(count).ln_1p());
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
        allowance: &Allowance,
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
        // A small core is done before a thread would start.
        let at_a_time = if self.numbers.len() < 1000 {
            jobs.len()
        } else {
            jobs.len().div_ceil(64)
        };
        let trees = threads::map(searches, &jobs, at_a_time, |search, &(_, root, side)| {
            allowance.grants(self.bytes_while_growing()).then_some(())?;
            search.grow(root, side, graph, self).map(<[Twig]>::to_vec)
        });
        for (&(hub, root, side), tree) in jobs.iter().zip(trees) {
            self.numbers[usize::from(root)] = hub;
            for Twig {
                node, onward, cost, ..
            } in tree?
            {
                let label = &mut self.labels[graph.sides.list(side, node.into())];
                reserve_thriftily(label, 1);
                label.push(Entry { hub, onward, cost });
                self.entries += 1;
            }
        }
        self.count += roots.len() as u16;
        Some(())
    }

    /// With the room that growing lists waste, and the sample that chooses the next hubs.
    fn bytes_while_growing(&self) -> usize {
        self.entries * 10 + self.numbers.len() * 1000
    }

    #[inline]
    pub fn label(&self, graph: &Graph, side: Side, node: Node) -> &[Entry] {
        &self.labels[graph.sides.list(side, node - graph.first_in_core)]
    }

    /// Brings labels into the cache. In a loop this tight, the waits for memory overlap.
    #[inline]
    pub fn fetch(&self, graph: &Graph, side: Side, nodes: &[Node]) {
        const ENTRIES_TO_A_LINE: usize = 64 / size_of::<Entry>();
        let mut sum = 0;
        for &node in nodes {
            for entry in self
                .label(graph, side, node)
                .iter()
                .step_by(ENTRIES_TO_A_LINE)
            {
                sum ^= entry.cost;
            }
        }
        std::hint::black_box(sum);
    }

    #[inline]
    pub fn number(&self, graph: &Graph, node: Node) -> u16 {
        self.numbers[(node - graph.first_in_core) as usize]
    }

    /// Calls `take` with each edge on the way from a node to a hub of its label.
    #[inline]
    pub fn follow(
        &self,
        graph: &Graph,
        side: Side,
        mut node: Node,
        hub: u16,
        mut take: impl FnMut(u32),
    ) {
        let mut place = self
            .label(graph, side, node)
            .partition_point(|entry| entry.hub < hub);
        while self.number(graph, node) != hub {
            // Neighbours have much the same labels, so the hub stands near its last place.
            let label = self.label(graph, side, node);
            place = place.min(label.len() - 1);
            while label[place].hub != hub {
                if label[place].hub < hub {
                    place += 1
                } else {
                    place -= 1
                }
            }
            let onward = label[place].onward;
            let edge = graph.first_edge(side, node) + u32::from(onward);
            take(edge);
            node = graph.lists.items[edge as usize].to;
        }
    }

    pub fn bytes(&self) -> usize {
        let labels = self
            .labels
            .iter()
            .map(|label| size_of_val(label) + size_of_val(&**label));
        labels.sum::<usize>() + size_of_val(&*self.numbers)
    }
}
