//! Hub labels for the core. `labeling.rs` builds them.
//!
//! A node's *label* lists some other nodes, its *hubs*, with the cost to each. The labels of any
//! two connected nodes share a hub that lies on a shortest path between them (the *cover
//! property*). So the cost between two nodes is the lowest sum over their shared hubs, and takes no
//! search.

use super::graph::{Graph, Node, Side};

/// A node of the core, numbered from 0.
pub(super) type CoreNode = u16;

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    /// The hub's number. Hubs are numbered in the order in which they were chosen, and labels are
    /// sorted by it.
    pub hub: u16,
    /// The index, in the node's list of edges, of the first edge of the path to the hub.
    pub next_edge: u16,
    pub cost: u32,
}

#[derive(Debug)]
pub(super) struct HubLabels {
    /// A forward label has the costs to its hubs, and a backward one the costs from them.
    pub labels: Vec<Vec<Entry>>,
    /// Each node's own number as a hub.
    pub numbers: Vec<u16>,
    /// How many hubs there are so far, and how many entries.
    pub count: u16,
    pub entries: usize,
}

impl HubLabels {
    #[inline]
    pub fn label(&self, graph: &Graph, side: Side, node: Node) -> &[Entry] {
        &self.labels[graph.sides.list_index(side, node - graph.first_in_core)]
    }

    /// Loads labels into the processor's cache. In a loop this short, the waits for memory overlap.
    #[inline]
    pub fn prefetch(&self, graph: &Graph, side: Side, nodes: &[Node]) {
        const ENTRIES_PER_CACHE_LINE: usize = 64 / size_of::<Entry>();
        let mut sum = 0;
        for &node in nodes {
            for entry in self
                .label(graph, side, node)
                .iter()
                .step_by(ENTRIES_PER_CACHE_LINE)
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
            // Neighbours have similar labels, so the hub is near the index that it had in the last
            // one.
            let label = self.label(graph, side, node);
            place = place.min(label.len() - 1);
            while label[place].hub != hub {
                if label[place].hub < hub {
                    place += 1
                } else {
                    place -= 1
                }
            }
            let next_edge = label[place].next_edge;
            let edge = graph.first_edge(side, node) + u32::from(next_edge);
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
