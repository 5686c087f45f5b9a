//! The search that finds whose labels need a new hub.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{Graph, Node, Side};
use super::hubs::{CoreNode, Entry, Hubs};

/// A node of a pruned search's tree.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Twig {
    pub node: CoreNode,
    /// The place in the tree of the next node towards the root.
    pub parent: u16,
    /// The place, in the node's list, of the edge to that one.
    pub onward: u16,
    pub cost: u32,
}

const UNREACHED: u32 = u32::MAX;

/// Dijkstra's algorithm, which passes over the nodes that a hub already joins to the root.
pub(super) struct PrunedSearch {
    costs: Vec<u32>,
    reached: Vec<CoreNode>,
    /// The root's own label, spread out by hub.
    root_costs: Vec<u32>,
    /// From the top: the cost, the node, and its parent's place in the tree.
    frontier: BinaryHeap<Reverse<u64>>,
    tree: Vec<Twig>,
}

impl PrunedSearch {
    pub const BYTES_FOR_A_NODE: usize = 48;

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
        hubs: &Hubs,
    ) -> Option<&[Twig]> {
        let Self {
            costs,
            reached,
            root_costs,
            frontier,
            tree,
        } = self;
        let whole = |node: CoreNode| graph.first_in_core + Node::from(node);
        let root_label = hubs.label(graph, side.opposite(), whole(root));
        root_label
            .iter()
            .for_each(|entry| root_costs[usize::from(entry.hub)] = entry.cost);
        tree.clear();
        frontier.push(Reverse(u64::from(root) << 16));
        costs[usize::from(root)] = 0;
        reached.push(root);
        let mut overflows = false;
        while let Some(Reverse(next)) = frontier.pop() {
            let (cost, node, parent) = ((next >> 32) as u32, (next >> 16) as CoreNode, next as u16);
            let serves = |entry: &Entry| {
                u64::from(entry.cost) + u64::from(root_costs[usize::from(entry.hub)]) <= cost.into()
            };
            // The latest hubs are the nearest, and so the likeliest to serve.
            if cost > costs[usize::from(node)]
                || hubs
                    .label(graph, side, whole(node))
                    .iter()
                    .rev()
                    .any(serves)
            {
                continue;
            }
            let onward = tree.get(usize::from(parent)).map_or(0, |parent| {
                graph.place_of_edge(side, whole(node), whole(parent.node)) as u16
            });
            for edge in graph.edges(side.opposite(), whole(node)) {
                let (next, cost) = (
                    edge.to - graph.first_in_core,
                    cost.saturating_add(edge.cost),
                );
                overflows |= cost == UNREACHED;
                if cost < costs[next as usize] {
                    costs[next as usize] = cost;
                    reached.push(next as CoreNode);
                    frontier.push(Reverse(
                        u64::from(cost) << 32 | u64::from(next) << 16 | tree.len() as u64,
                    ));
                }
            }
            tree.push(Twig {
                node,
                parent,
                onward,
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
