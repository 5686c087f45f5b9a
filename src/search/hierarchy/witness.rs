//! The witness search, which decides what shortcuts are needed when a node is contracted.
//!
//! A *witness* is a path between two neighbours of the node that avoids the node, and costs no more
//! than the path through it. Two neighbours need a shortcut only if they have no witness.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{Node, Side};
use super::links::{Links, Shortcut};

const UNREACHED: u32 = u32::MAX;
/// A search gives up after this many expansions. A missed witness adds a needless shortcut, but
/// never makes an answer wrong.
const MAX_EXPANSIONS: usize = 500;

pub(super) struct WitnessSearch {
    costs: Vec<u32>,
    reached: Vec<Node>,
    /// The cost in the upper half, and the node in the lower.
    frontier: BinaryHeap<Reverse<u64>>,
}

impl WitnessSearch {
    pub fn new(nodes: usize) -> Self {
        Self {
            costs: vec![UNREACHED; nodes],
            reached: Vec::new(),
            frontier: BinaryHeap::new(),
        }
    }

    /// A quick upper bound on the shortcuts that a node needs. It counts the ordered pairs of
    /// neighbours that have no witness of a single link.
    pub fn max_shortcuts(&mut self, links: &Links, node: Node) -> usize {
        let [links_in, links_out] =
            [Side::Backward, Side::Forward].map(|side| links.of(side, node));
        links_out
            .iter()
            .for_each(|edge| self.costs[edge.to as usize] = edge.cost);
        let mut count = links_in.len() * links_out.len();
        for link_in in links_in {
            count -= usize::from(self.costs[link_in.to as usize] != UNREACHED);
            for link in links.of(Side::Forward, link_in.to) {
                let link_out = self.costs[link.to as usize];
                count -= usize::from(
                    (link_out != UNREACHED) & (link.cost <= link_in.cost.saturating_add(link_out)),
                );
            }
        }
        links_out
            .iter()
            .for_each(|edge| self.costs[edge.to as usize] = UNREACHED);
        count
    }

    /// The shortcuts that replace a node. A witness may pass only through nodes for which `remains`
    /// is true.
    pub fn shortcuts(
        &mut self,
        links: &Links,
        node: Node,
        remains: impl Fn(Node) -> bool,
    ) -> Vec<Shortcut> {
        let mut shortcuts = Vec::new();
        for (index, link_in) in links.of(Side::Backward, node).iter().enumerate() {
            // In an undirected graph, one shortcut serves a pair of neighbours in both directions.
            let links_out = links.of(Side::Forward, node);
            let links_out = if links.sides.is_directed {
                links_out
            } else {
                &links_out[..index]
            };
            let first = shortcuts.len();
            shortcuts.extend(links_out.iter().map(|link_out| Shortcut {
                from: link_in.to,
                to: link_out.to,
                cost: link_in.cost + link_out.cost,
            }));
            self.remove_witnessed(links, (&mut shortcuts, first), &remains);
        }
        shortcuts.shrink_to_fit();
        shortcuts
    }

    /// Removes the shortcuts from index `first` on that have a witness. They all begin at the same
    /// node, so one run of Dijkstra's algorithm from there checks them all.
    fn remove_witnessed(
        &mut self,
        links: &Links,
        (shortcuts, first): (&mut Vec<Shortcut>, usize),
        remains: impl Fn(Node) -> bool,
    ) {
        let Self {
            costs,
            reached,
            frontier,
        } = self;
        let Some(&Shortcut { from, .. }) = shortcuts.get(first) else {
            return;
        };
        costs[from as usize] = 0;
        reached.push(from);
        frontier.clear();
        frontier.push(Reverse(u64::from(from)));
        let mut limit = shortcuts[first..]
            .iter()
            .map(|shortcut| shortcut.cost)
            .max()
            .unwrap_or(0);
        let mut expansions = 0..MAX_EXPANSIONS;
        while let Some(Reverse(entry)) = frontier.pop() {
            let cost = (entry >> 32) as u32;
            let node = entry as Node;
            if cost > costs[node as usize] || !remains(node) {
                continue;
            } else if cost >= limit || expansions.next().is_none() {
                break;
            }
            for link in links.of(Side::Forward, node) {
                let cost = cost.saturating_add(link.cost);
                let known = &mut costs[link.to as usize];
                if cost < *known && cost <= limit {
                    *known = cost;
                    reached.push(link.to);
                    frontier.push(Reverse(u64::from(cost) << 32 | u64::from(link.to)));
                }
            }
            shortcuts
                .extract_if(first.., |edge| costs[edge.to as usize] <= edge.cost)
                .for_each(drop);
            limit = shortcuts[first..]
                .iter()
                .map(|shortcut| shortcut.cost)
                .max()
                .unwrap_or(0);
        }
        reached
            .drain(..)
            .for_each(|node| costs[node as usize] = UNREACHED);
    }
}
