//! The witness search, which decides what shortcuts are needed when a node is contracted.
//!
//! A *witness* is a path between two neighbours of the node that avoids the node, and costs no more
//! than the path through it. Two neighbours need a shortcut only if they have no witness.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{Node, Side};
use super::links::{Links, Shortcut};
use crate::board::Point;
use crate::search::Heuristic;

const UNREACHED: u32 = u32::MAX;
/// A search gives up after this many expansions. A missed witness adds a needless shortcut, but
/// never makes an answer wrong.
const MAX_EXPANSIONS: usize = 500;

pub(super) struct WitnessSearch<'a> {
    points: &'a [Point],
    is_diagonal: bool,
    /// The shortcuts from one node that have no witness so far.
    targets: Vec<Target>,
    costs: Vec<u32>,
    reached: Vec<Node>,
    /// The cost in the upper half, and the node in the lower.
    frontier: BinaryHeap<Reverse<u64>>,
}

#[derive(Clone, Copy)]
struct Target {
    node: Node,
    point: Point,
    cost: u32,
}

impl<'a> WitnessSearch<'a> {
    pub fn new(points: &'a [Point], is_diagonal: bool) -> Self {
        Self {
            points,
            is_diagonal,
            targets: Vec::new(),
            costs: vec![UNREACHED; points.len()],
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
            self.targets.extend(links_out.iter().map(|link_out| Target {
                node: link_out.to,
                point: self.points[link_out.to as usize],
                cost: link_in.cost + link_out.cost,
            }));
            self.remove_witnessed(links, link_in.to, &remains);
            shortcuts.extend(self.targets.drain(..).map(|target| Shortcut {
                from: link_in.to,
                to: target.node,
                cost: target.cost,
            }));
        }
        shortcuts.shrink_to_fit();
        shortcuts
    }

    /// Removes the targets that have a witness, by one run of Dijkstra's algorithm.
    fn remove_witnessed(&mut self, links: &Links, from: Node, remains: impl Fn(Node) -> bool) {
        let Self {
            points,
            is_diagonal,
            targets,
            costs,
            reached,
            frontier,
        } = self;
        costs[from as usize] = 0;
        reached.push(from);
        frontier.clear();
        frontier.push(Reverse(u64::from(from)));
        // Most nodes lie too far aside to be on any witness, and the heuristic shows that.
        let may_lead_to_any = |targets: &[Target], node: Node, cost: u32| {
            let point = points[node as usize];
            let rest = |target: &Target| match is_diagonal {
                true => Heuristic::Octile.estimate(point, target.point),
                false => Heuristic::Manhattan.estimate(point, target.point),
            };
            (targets.iter()).fold(false, |may, target| {
                may | (cost.saturating_add(rest(target) as u32) <= target.cost)
            })
        };
        let mut expansions = 0..MAX_EXPANSIONS;
        while let Some(Reverse(entry)) = frontier.pop() {
            let cost = (entry >> 32) as u32;
            let node = entry as Node;
            if cost > costs[node as usize] || !may_lead_to_any(targets, node, cost) {
                continue;
            } else if expansions.next().is_none() {
                break;
            }
            // Every neighbour is written to `reached`, and kept only if it got cheaper. That takes no
            // branch, which the processor would often mispredict.
            let links = links.of(Side::Forward, node);
            let first = reached.len();
            let mut end = first;
            reached.resize(first + links.len(), 0);
            for link in links {
                let cost = cost.saturating_add(link.cost);
                let known = &mut costs[link.to as usize];
                reached[end] = link.to;
                end += usize::from(cost < *known);
                *known = cost.min(*known);
            }
            reached.truncate(end);
            // The targets that are left are gathered in the same way.
            let mut count = 0;
            let mut limit = 0;
            for index in 0..targets.len() {
                let target = targets[index];
                let is_kept = costs[target.node as usize] > target.cost;
                targets[count] = target;
                count += usize::from(is_kept);
                limit = limit.max(target.cost * u32::from(is_kept));
            }
            targets.truncate(count);
            if targets.is_empty() {
                break;
            }
            for &next in &reached[first..] {
                let cost = costs[next as usize];
                if cost < limit && may_lead_to_any(targets, next, cost) && remains(next) {
                    frontier.push(Reverse(u64::from(cost) << 32 | u64::from(next)));
                }
            }
        }
        reached
            .drain(..)
            .for_each(|node| costs[node as usize] = UNREACHED);
    }
}
