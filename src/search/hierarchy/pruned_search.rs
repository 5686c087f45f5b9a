//! The pruned Dijkstra search, which finds the nodes whose labels need a new hub.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{Graph, Node, Side};
use super::hubs::{CoreNode, Entry, HubLabels};

/// A node of a pruned search's tree.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TreeNode {
    pub node: CoreNode,
    /// The index of the parent in the tree.
    pub parent: u16,
    /// The index, in the node's list of edges, of the edge to the parent.
    pub next_edge: u16,
    pub cost: u32,
}

const UNREACHED: u32 = u32::MAX;

/// Dijkstra's algorithm from a root. It prunes each node whose cost to the root the labels already
/// give.
pub(super) struct PrunedSearch {
    costs: Vec<u32>,
    reached: Vec<CoreNode>,
    /// The costs in the root's own label, indexed by hub.
    root_costs: Vec<u32>,
    /// From the highest bits down, each entry holds the cost, the node, and its parent's index in
    /// the tree.
    frontier: BinaryHeap<Reverse<u64>>,
    tree: Vec<TreeNode>,
}

impl PrunedSearch {
    pub const BYTES_PER_NODE: usize = 48;

    pub fn new(size: usize) -> Self {
        Self {
            costs: vec![UNREACHED; size],
            reached: Vec::new(),
            root_costs: vec![UNREACHED; size],
            frontier: BinaryHeap::new(),
            tree: Vec::new(),
        }
    }

    /// The nodes whose label on this side needs the root, nearest first. `None` if a cost overflows.
    pub fn grow(
        &mut self,
        root: CoreNode,
        side: Side,
        graph: &Graph,
        hubs: &HubLabels,
    ) -> Option<&[TreeNode]> {
        let Self {
            costs,
            reached,
            root_costs,
            frontier,
            tree,
        } = self;
        let in_graph = |node: CoreNode| graph.first_in_core + Node::from(node);
        let root_label = hubs.label(graph, side.opposite(), in_graph(root));
        root_label
            .iter()
            .for_each(|entry| root_costs[usize::from(entry.hub)] = entry.cost);
        tree.clear();
        frontier.push(Reverse(u64::from(root) << 16));
        costs[usize::from(root)] = 0;
        reached.push(root);
        let mut overflows = false;
        while let Some(Reverse(next)) = frontier.pop() {
            let cost = (next >> 32) as u32;
            let node = (next >> 16) as CoreNode;
            let parent = next as u16;
            let covers = |entry: &Entry| {
                u64::from(entry.cost) + u64::from(root_costs[usize::from(entry.hub)]) <= cost.into()
            };
            // The latest hubs are the nearest, and so the most likely to cover this pair. Eight are
            // tried between two branches.
            if cost > costs[usize::from(node)]
                || (hubs.label(graph, side, in_graph(node)).rchunks(8))
                    .any(|some| some.iter().fold(false, |any, entry| any | covers(entry)))
            {
                continue;
            }
            let next_edge = tree.get(usize::from(parent)).map_or(0, |parent| {
                graph.index_of_edge(side, in_graph(node), in_graph(parent.node)) as u16
            });
            // Every neighbour is written to `reached`, and kept only if it got cheaper, as in the
            // witness search.
            let edges = graph.edges(side.opposite(), in_graph(node));
            let first = reached.len();
            let mut end = first;
            reached.resize(first + edges.len(), 0);
            for edge in edges {
                let next = edge.to - graph.first_in_core;
                let cost = cost.saturating_add(edge.cost);
                let known = &mut costs[next as usize];
                overflows |= cost == UNREACHED;
                reached[end] = next as CoreNode;
                end += usize::from(cost < *known);
                *known = cost.min(*known);
            }
            reached.truncate(end);
            for &next in &reached[first..] {
                let cost = costs[usize::from(next)];
                frontier.push(Reverse(
                    u64::from(cost) << 32 | u64::from(next) << 16 | tree.len() as u64,
                ));
            }
            tree.push(TreeNode {
                node,
                parent,
                next_edge,
                cost,
            });
        }
        reached
            .drain(..)
            .for_each(|node| costs[usize::from(node)] = UNREACHED);
        root_label
            .iter()
            .for_each(|entry| root_costs[usize::from(entry.hub)] = UNREACHED);
        (!overflows).then_some(tree)
    }
}
