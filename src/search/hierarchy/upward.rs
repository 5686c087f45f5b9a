//! The upward search of a contraction hierarchy, which a query runs once from each end.
//!
//! It begins at the subgoals that are visible from the end, follows only edges to nodes of higher
//! rank, and stops at the core.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Hierarchy;
use super::graph::{Graph, Node, Side};
use super::subgoals::line_cost;
use crate::board::Point;
use crate::search::grid::steps::{Cost, Steps};

/// The cost of a node that has not been reached. It is more than any path costs, and small enough
/// that sums do not overflow.
pub(super) const INFINITE_COST: Cost = 1 << 46;

/// The initial capacity of a query's lists. Few queries need more.
pub(super) const INITIAL_CAPACITY: usize = 1024;

/// How a node was reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Parent {
    /// Directly from this end of the query, from which the node is visible.
    End(Point),
    /// From another node, by the edge with this number.
    Edge { from: Node, number: u32 },
}

#[derive(Debug, Default)]
pub(super) struct UpwardSearch {
    costs: Vec<Cost>,
    /// A log of every improvement to a node's cost, with the new parent, oldest first.
    pub parents: Vec<(Node, Parent)>,
    pub expanded: Vec<Node>,
    /// The *access nodes*: the nodes of the core that the search has reached.
    pub access_nodes: Vec<Node>,
    /// The frontier, ordered by node number and not by cost. Edges lead only to higher numbers, so
    /// the cost of the lowest node here is final.
    frontier: BinaryHeap<Reverse<Node>>,
}

impl UpwardSearch {
    pub fn restart(&mut self, nodes: usize) {
        self.parents
            .drain(..)
            .for_each(|(node, _)| self.costs[node as usize] = INFINITE_COST);
        self.expanded.clear();
        self.access_nodes.clear();
        if self.costs.len() < nodes {
            self.costs.resize(nodes, INFINITE_COST);
            self.parents.reserve(4 * INITIAL_CAPACITY);
            self.expanded.reserve(INITIAL_CAPACITY);
            self.access_nodes.reserve(INITIAL_CAPACITY);
            self.frontier.reserve(INITIAL_CAPACITY);
        }
    }

    /// Searches upward from `ends`, which are the start or the goals, until the frontier is empty.
    pub fn run(&mut self, hierarchy: &Hierarchy, steps: &Steps, side: Side, ends: &[Point]) {
        let Hierarchy {
            subgoals,
            taut_headings,
            graph,
            ..
        } = hierarchy;
        for &end in ends {
            let mut visit = |node: Node, point| {
                let cost = line_cost(steps, side, end, point);
                if ends.len() > 1
                    || point == end
                    || taut_headings[node as usize].can_continue(end.towards(point))
                {
                    self.improve_and_queue(graph, node, cost, Parent::End(end));
                } else {
                    // No shortest path continues from here, so the cost is stored but the subgoal
                    // is never expanded. With one end and no terrain, the straight line is the
                    // cheapest way to it, so no later path can change that.
                    self.improve(node, cost, Parent::End(end));
                }
            };
            match subgoals.node_at(end) {
                Some(node) => visit(node, end),
                None => subgoals.for_each_visible(steps, end, visit),
            }
        }
        while let Some(Reverse(from)) = self.frontier.pop() {
            if !is_stalled(&self.costs, graph, side, from) {
                self.expanded.push(from);
                let cost = self.cost(from);
                for (number, edge) in graph.numbered_edges(side, from) {
                    self.improve_and_queue(
                        graph,
                        edge.to,
                        cost + Cost::from(edge.cost),
                        Parent::Edge { from, number },
                    );
                }
            }
        }
    }

    pub fn retain_access_nodes(&mut self, is_wanted: impl Fn(Node, Cost) -> bool) {
        self.access_nodes
            .retain(|&access_node| is_wanted(access_node, self.costs[access_node as usize]));
    }

    /// Drops each access node that can be reached as cheaply through another one.
    pub fn prune_access_nodes(&mut self, graph: &Graph, side: Side) {
        // If nothing was expanded, all access nodes are visible from the end, and few could be
        // dropped.
        if !self.expanded.is_empty() {
            self.access_nodes
                .retain(|&access_node| !is_stalled(&self.costs, graph, side, access_node));
        }
    }

    #[inline(always)]
    fn improve_and_queue(&mut self, graph: &Graph, node: Node, cost: Cost, parent: Parent) {
        let is_new = self.cost(node) == INFINITE_COST;
        if self.improve(node, cost, parent) && is_new {
            if node < graph.first_in_core {
                self.frontier.push(Reverse(node));
            } else {
                self.access_nodes.push(node);
            }
        }
    }

    /// Records a path if it is the cheapest so far to its node, and returns whether it is.
    #[inline(always)]
    pub fn improve(&mut self, node: Node, cost: Cost, parent: Parent) -> bool {
        let known = &mut self.costs[node as usize];
        let is_better = cost < *known;
        if is_better {
            *known = cost;
            self.parents.push((node, parent));
        }
        is_better
    }

    /// The cost of a node, or [`INFINITE_COST`] if it has not been reached.
    #[inline]
    pub fn cost(&self, node: Node) -> Cost {
        self.costs[node as usize]
    }

    /// Follows the parents from a node back down, and calls `take` with each edge. Returns the end
    /// of the query, and the first subgoal of the path from it.
    pub fn trace_back(&self, mut node: Node, mut take: impl FnMut(u32)) -> (Point, Node) {
        // A node's last entry in the log is its best, and is older than the entries of its
        // children.
        for &(reached, parent) in self.parents.iter().rev() {
            match parent {
                _ if reached != node => {}
                Parent::End(end) => return (end, node),
                Parent::Edge { from, number } => {
                    take(number);
                    node = from;
                }
            }
        }
        unreachable!("every upward search begins at an end of the query")
    }
}

/// Stall-on-demand: whether a node can be reached as cheaply from a higher neighbour. If so, it
/// need not be expanded, because the search finds an equally good path through that neighbour.
#[inline]
fn is_stalled(costs: &[Cost], graph: &Graph, side: Side, node: Node) -> bool {
    let own = costs[node as usize];
    graph
        .edges(side.opposite(), node)
        .iter()
        .any(|edge| costs[edge.to as usize] + Cost::from(edge.cost) <= own)
}
