//! Which shortcuts a node needs. A *witness* is a way round it that costs no more than the way through.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::contraction::Links;
use super::graph::{Node, Side};

#[derive(Clone, Copy, Debug)]
pub(super) struct Shortcut {
    pub from: Node,
    pub to: Node,
    pub cost: u32,
}

const UNREACHED: u32 = u32::MAX;
/// A witness that a search gives up on costs a needless shortcut, never a wrong answer.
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

    /// A quick count of the pairs of a node's neighbours, each way round, that no one link is a witness for.
    pub fn most_shortcuts(&mut self, links: &Links, node: Node) -> usize {
        let [ways_in, ways_out] = [Side::Backward, Side::Forward].map(|side| links.of(side, node));
        ways_out
            .iter()
            .for_each(|way| self.costs[way.to as usize] = way.cost);
        let mut count = ways_in.len() * ways_out.len();
        for way_in in ways_in {
            count -= usize::from(self.costs[way_in.to as usize] != UNREACHED);
            for link in links.of(Side::Forward, way_in.to) {
                let way_out = self.costs[link.to as usize];
                count -= usize::from(
                    (way_out != UNREACHED) & (link.cost <= way_in.cost.saturating_add(way_out)),
                );
            }
        }
        ways_out
            .iter()
            .for_each(|way| self.costs[way.to as usize] = UNREACHED);
        count
    }

    /// The shortcuts that would stand in for a node, if witnesses may pass only the nodes that are left.
    pub fn shortcuts(
        &mut self,
        links: &Links,
        node: Node,
        is_left: impl Fn(Node) -> bool,
    ) -> Vec<Shortcut> {
        let mut shortcuts = Vec::new();
        for (index, way_in) in links.of(Side::Backward, node).iter().enumerate() {
            // If both ways cost the same, one shortcut serves for each pair.
            let ways_out = links.of(Side::Forward, node);
            let ways_out = if links.sides.differ {
                ways_out
            } else {
                &ways_out[..index]
            };
            let first = shortcuts.len();
            shortcuts.extend(ways_out.iter().map(|way_out| Shortcut {
                from: way_in.to,
                to: way_out.to,
                cost: way_in.cost + way_out.cost,
            }));
            self.strike_out_witnessed(links, (&mut shortcuts, first), &is_left);
        }
        shortcuts.shrink_to_fit();
        shortcuts
    }

    /// Dijkstra's algorithm from where the shortcuts after `first` begin, until none is in doubt.
    fn strike_out_witnessed(
        &mut self,
        links: &Links,
        (shortcuts, first): (&mut Vec<Shortcut>, usize),
        is_left: impl Fn(Node) -> bool,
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
            let (cost, node) = ((entry >> 32) as u32, entry as Node);
            if cost > costs[node as usize] || !is_left(node) {
                continue;
            } else if cost >= limit || expansions.next().is_none() {
                break;
            }
            for link in links.of(Side::Forward, node) {
                let (cost, known) = (cost.saturating_add(link.cost), &mut costs[link.to as usize]);
                if cost < *known && cost <= limit {
                    *known = cost;
                    reached.push(link.to);
                    frontier.push(Reverse(u64::from(cost) << 32 | u64::from(link.to)));
                }
            }
            shortcuts
                .extract_if(first.., |way| costs[way.to as usize] <= way.cost)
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
