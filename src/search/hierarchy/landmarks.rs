//! The ALT heuristic: A*, landmarks and the triangle inequality (Goldberg and Harrelson).
//!
//! The true cost between each node and a few *landmark* nodes is precomputed. If a landmark is 90
//! from one node and 20 from another, the two nodes are at least 70 apart. Unlike a distance on the
//! empty board, this lower bound takes walls and terrain into account.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::budget::BudgetTracker;
use super::graph::{Graph, Node, Side};
use super::regions::Regions;
use crate::search::grid::steps::Cost;

/// Each landmark gives two potentials: the cost to it, and the cost from it, negated.
const MAX_POTENTIALS: usize = 32;
/// Costs are capped at this value, so that sums fit an `i32`. Capping can only lower an estimate.
const MAX_COST: Cost = (1 << 30) - 1;

/// The *potentials* of each node of the core. No edge lowers a potential by more than the edge
/// costs, so the difference between two nodes' potentials is a lower bound on the cost between
/// them.
#[derive(Debug)]
pub(super) struct Landmarks {
    potentials: Vec<i32>,
    per_node: usize,
}

/// For each potential, the number to add to a node's value to get a lower bound on its cost to the
/// goal.
pub(super) struct GoalOffsets([i32; MAX_POTENTIALS]);

impl Landmarks {
    /// Chooses as many landmarks as the budget allows, by farthest selection: in each region, the
    /// next landmark is the node farthest from the earlier ones.
    pub fn new(graph: &Graph, regions: &Regions, tracker: &BudgetTracker) -> Self {
        const WORKING_BYTES_PER_NODE: usize = 32;
        let size = graph.core().len();
        let room = (tracker.spare_bytes() / size.max(1)).saturating_sub(WORKING_BYTES_PER_NODE);
        let per_node = (room / size_of::<[i32; 2]>() * 2).min(MAX_POTENTIALS);
        let mut potentials = vec![0; size * per_node];
        let mut to_nearest_landmark = vec![Cost::MAX; if per_node > 0 { size } else { 0 }];
        for first in (0..per_node).step_by(2).take_while(|_| tracker.allows(0)) {
            let landmarks = farthest_nodes(graph, regions, &to_nearest_landmark);
            let mut costs = Vec::new();
            for (side, column, sign) in [(Side::Forward, first, -1), (Side::Backward, first + 1, 1)]
            {
                if graph.sides.each().contains(&side) {
                    costs = costs_from(graph, side, &landmarks);
                }
                for (row, &cost) in potentials.chunks_mut(per_node).zip(&costs) {
                    row[column] = sign * cost.min(MAX_COST) as i32;
                }
            }
            to_nearest_landmark
                .iter_mut()
                .zip(costs)
                .for_each(|(least, cost)| *least = cost.min(*least));
            tracker.report(first as f64 / per_node as f64);
        }
        Self {
            potentials,
            per_node,
        }
    }

    #[inline]
    fn potentials(&self, graph: &Graph, node: Node) -> &[i32] {
        &self.potentials[(node - graph.first_in_core) as usize * self.per_node..][..self.per_node]
    }

    /// Prepares the estimates for one query. `exits` has the goal's access nodes, each with its
    /// cost to the goal.
    pub fn goal_offsets(
        &self,
        graph: &Graph,
        exits: impl Iterator<Item = (Node, Cost)>,
    ) -> GoalOffsets {
        let mut goal_offsets = [MAX_COST as i32; MAX_POTENTIALS];
        for (node, rest) in exits {
            for (least, potential) in goal_offsets.iter_mut().zip(self.potentials(graph, node)) {
                *least = (rest.min(MAX_COST) as i32 - potential).min(*least);
            }
        }
        GoalOffsets(goal_offsets)
    }

    #[inline]
    pub fn estimate(&self, graph: &Graph, node: Node, goal_offsets: &GoalOffsets) -> Cost {
        let bounds = self
            .potentials(graph, node)
            .iter()
            .zip(&goal_offsets.0)
            .map(|(potential, add)| potential + add);
        bounds.fold(0, i32::max) as Cost
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.potentials)
    }
}

/// In each region, the node that is farthest from the landmarks so far.
fn farthest_nodes(graph: &Graph, regions: &Regions, to_nearest_landmark: &[Cost]) -> Vec<Node> {
    let mut best = HashMap::new();
    for (node, &cost) in graph.core().zip(to_nearest_landmark) {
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
