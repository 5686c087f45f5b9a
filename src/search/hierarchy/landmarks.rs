//! Landmarks (Goldberg and Harrelson): estimates for A* that know of walls and terrain.
//!
//! If a landmark is 90 from one node and 20 from another, the two are at least 70 apart.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::budget::Allowance;
use super::graph::{Graph, Node, Side};
use super::regions::Regions;
use crate::search::grid::steps::Cost;

/// Each landmark gives two: the cost to it, and minus the cost from it.
const MAX_HEIGHTS: usize = 32;
/// Costs are cut off here, so that sums fit. That can only lower an estimate.
const HIGHEST: Cost = (1 << 30) - 1;

/// For each node of the core, some *heights*. No edge goes further down any of them than it costs.
#[derive(Debug)]
pub(super) struct Landmarks {
    heights: Vec<i32>,
    per_node: usize,
}

/// For each height, what to add to a node's to get a cost that the rest of the way cannot be under.
pub(super) struct Aim([i32; MAX_HEIGHTS]);

impl Landmarks {
    /// As many as the budget allows. Each is as far as can be from those before it, in every region.
    pub fn new(graph: &Graph, regions: &Regions, allowance: &Allowance) -> Self {
        const WORKING_BYTES_FOR_A_NODE: usize = 32;
        let size = graph.core().len();
        let room = (allowance.spare_bytes() / size.max(1)).saturating_sub(WORKING_BYTES_FOR_A_NODE);
        let per_node = (room / size_of::<[i32; 2]>() * 2).min(MAX_HEIGHTS);
        let mut heights = vec![0; size * per_node];
        let mut remoteness = vec![Cost::MAX; if per_node > 0 { size } else { 0 }];
        for first in (0..per_node).step_by(2).take_while(|_| allowance.grants(0)) {
            let landmarks = remotest(graph, regions, &remoteness);
            let mut costs = Vec::new();
            for (side, column, sign) in [(Side::Forward, first, -1), (Side::Backward, first + 1, 1)]
            {
                if graph.sides.each().contains(&side) {
                    costs = costs_from(graph, side, &landmarks);
                }
                for (row, &cost) in heights.chunks_mut(per_node).zip(&costs) {
                    row[column] = sign * cost.min(HIGHEST) as i32;
                }
            }
            remoteness
                .iter_mut()
                .zip(costs)
                .for_each(|(least, cost)| *least = cost.min(*least));
            allowance.report(first as f64 / per_node as f64);
        }
        Self { heights, per_node }
    }

    #[inline]
    fn heights(&self, graph: &Graph, node: Node) -> &[i32] {
        &self.heights[(node - graph.first_in_core) as usize * self.per_node..][..self.per_node]
    }

    /// Aims at a goal that is so far beyond each of these nodes.
    pub fn aim(&self, graph: &Graph, exits: impl Iterator<Item = (Node, Cost)>) -> Aim {
        let mut aim = [HIGHEST as i32; MAX_HEIGHTS];
        for (node, rest) in exits {
            for (least, height) in aim.iter_mut().zip(self.heights(graph, node)) {
                *least = (rest.min(HIGHEST) as i32 - height).min(*least);
            }
        }
        Aim(aim)
    }

    #[inline]
    pub fn estimate(&self, graph: &Graph, node: Node, aim: &Aim) -> Cost {
        let bounds = self
            .heights(graph, node)
            .iter()
            .zip(&aim.0)
            .map(|(height, add)| height + add);
        bounds.fold(0, i32::max) as Cost
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.heights)
    }
}

/// The remotest node of each region.
fn remotest(graph: &Graph, regions: &Regions, remoteness: &[Cost]) -> Vec<Node> {
    let mut best = HashMap::new();
    for (node, &cost) in graph.core().zip(remoteness) {
        let so_far = best
            .entry(regions.at(graph.points[node as usize]))
            .or_insert((cost, node));
        *so_far = (cost, node).max(*so_far);
    }
    best.into_values().map(|(_, node)| node).collect()
}

/// Dijkstra's algorithm over the core.
fn costs_from(graph: &Graph, side: Side, sources: &[Node]) -> Vec<Cost> {
    let place = |node: Node| (node - graph.first_in_core) as usize;
    let mut costs = vec![Cost::MAX; graph.core().len()];
    let mut frontier: BinaryHeap<_> = sources.iter().map(|&node| Reverse((0, node))).collect();
    sources.iter().for_each(|&node| costs[place(node)] = 0);
    while let Some(Reverse((cost, node))) = frontier.pop() {
        if cost > costs[place(node)] {
            continue;
        }
        for edge in graph.edges(side, node) {
            let cost = cost + Cost::from(edge.cost);
            if cost < costs[place(edge.to)] {
                costs[place(edge.to)] = cost;
                frontier.push(Reverse((cost, edge.to)));
            }
        }
    }
    costs
}
