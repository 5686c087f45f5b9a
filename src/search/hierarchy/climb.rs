//! One end's half of a query: up from the subgoals in sight, by edges to later nodes, as far as the core.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Hierarchy;
use super::graph::{Graph, Node, Side};
use super::subgoals::line_cost;
use crate::board::Point;
use crate::search::grid::steps::{Cost, Steps};

/// More than any path costs, and still safe to add to.
pub(super) const NO_WAY: Cost = 1 << 46;

/// Lists begin with room for so many nodes or edges, which few queries outgrow.
pub(super) const USUAL_MOST: usize = 1024;

/// How a node was reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Way {
    /// By a line from this end of the query.
    Sighted(Point),
    /// By the edge of this number.
    Edge { from: Node, number: u32 },
}

#[derive(Debug, Default)]
pub(super) struct Climb {
    costs: Vec<Cost>,
    /// Each way that was the cheapest so far to its node, in the order in which they were found.
    pub ways: Vec<(Node, Way)>,
    pub expanded: Vec<Node>,
    /// Where the climb enters the core.
    pub gates: Vec<Node>,
    /// Edges lead only to later nodes, so the earliest that waits can get no cheaper.
    waiting: BinaryHeap<Reverse<Node>>,
}

impl Climb {
    pub fn restart(&mut self, nodes: usize) {
        self.ways
            .drain(..)
            .for_each(|(node, _)| self.costs[node as usize] = NO_WAY);
        self.expanded.clear();
        self.gates.clear();
        if self.costs.len() < nodes {
            self.costs.resize(nodes, NO_WAY);
            self.ways.reserve(4 * USUAL_MOST);
            self.expanded.reserve(USUAL_MOST);
            self.gates.reserve(USUAL_MOST);
            self.waiting.reserve(USUAL_MOST);
        }
    }

    pub fn run(&mut self, hierarchy: &Hierarchy, steps: &Steps, side: Side, ends: &[Point]) {
        let Hierarchy {
            subgoals,
            arrivals,
            graph,
            ..
        } = hierarchy;
        for &end in ends {
            let mut sight = |node: Node, point| {
                let cost = line_cost(steps, side, end, point);
                // A node that is not made to wait now never will be. With one end and no terrain,
                // which is when some do not lead on, no later way to it can be cheaper than this line.
                if ends.len() > 1
                    || point == end
                    || arrivals[node as usize].lead_on(end.towards(point))
                {
                    self.reach(graph, node, cost, Way::Sighted(end));
                } else {
                    self.improve(node, cost, Way::Sighted(end));
                }
            };
            match subgoals.node_at(end) {
                Some(node) => sight(node, end),
                None => subgoals.look_round(steps, end, sight),
            }
        }
        while let Some(Reverse(from)) = self.waiting.pop() {
            if !is_outdone(&self.costs, graph, side, from) {
                self.expanded.push(from);
                let cost = self.cost(from);
                for (number, edge) in graph.numbered_edges(side, from) {
                    self.reach(
                        graph,
                        edge.to,
                        cost + Cost::from(edge.cost),
                        Way::Edge { from, number },
                    );
                }
            }
        }
    }

    pub fn keep_gates(&mut self, is_wanted: impl Fn(Node, Cost) -> bool) {
        self.gates
            .retain(|&gate| is_wanted(gate, self.costs[gate as usize]));
    }

    /// Drops the gates that are as cheap to reach through another.
    pub fn thin_gates(&mut self, graph: &Graph, side: Side) {
        // With no climb they are all in sight, and so seldom outdone.
        if !self.expanded.is_empty() {
            self.gates
                .retain(|&gate| !is_outdone(&self.costs, graph, side, gate));
        }
    }

    #[inline(always)]
    fn reach(&mut self, graph: &Graph, node: Node, cost: Cost, way: Way) {
        let is_new = self.cost(node) == NO_WAY;
        if self.improve(node, cost, way) && is_new {
            if node < graph.first_in_core {
                self.waiting.push(Reverse(node));
            } else {
                self.gates.push(node);
            }
        }
    }

    /// Keeps a way if it is the cheapest to its node, and says whether it is.
    #[inline(always)]
    pub fn improve(&mut self, node: Node, cost: Cost, way: Way) -> bool {
        let known = &mut self.costs[node as usize];
        let is_better = cost < *known;
        if is_better {
            *known = cost;
            self.ways.push((node, way));
        }
        is_better
    }

    /// [`NO_WAY`] if it has not been reached.
    #[inline]
    pub fn cost(&self, node: Node) -> Cost {
        self.costs[node as usize]
    }

    /// Calls `take` with each edge from a node back down. Gives the end, and the subgoal that it saw.
    pub fn descend(&self, mut node: Node, mut take: impl FnMut(u32)) -> (Point, Node) {
        // The last way to a node is its best, and comes before any that lead on from it.
        for &(reached, way) in self.ways.iter().rev() {
            match way {
                _ if reached != node => {}
                Way::Sighted(end) => return (end, node),
                Way::Edge { from, number } => {
                    take(number);
                    node = from;
                }
            }
        }
        unreachable!("every climb begins with a sighting")
    }
}

/// Whether it is as cheap to come to a node from a neighbour higher up, which then does its work.
#[inline]
fn is_outdone(costs: &[Cost], graph: &Graph, side: Side, node: Node) -> bool {
    let own = costs[node as usize];
    graph
        .edges(side.opposite(), node)
        .iter()
        .any(|edge| costs[edge.to as usize] + Cost::from(edge.cost) <= own)
}
