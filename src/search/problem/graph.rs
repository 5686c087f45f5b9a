//! A graph with named nodes, such as a road map, as a search problem.

use std::collections::HashMap;

use pathfinding::directed::dijkstra::dijkstra_all;

use super::{Outcome, Problem, Tracer, run};
use crate::search::trace::{Named, NamedIteration};
use crate::search::{Algorithm, SearchError, Ties, Variant};

/// Costs are counted in millionths, so that 0.1 + 0.2 ties with 0.3 as it does on paper.
const UNIT: f64 = 1e6;

/// A node's place in the order in which they were first named.
pub(crate) type NodeIndex = usize;

#[derive(Default)]
pub(crate) struct Graph {
    pub names: Vec<String>,
    indexes: HashMap<String, NodeIndex>,
    /// For each node, its neighbours in the order in which they were added, with the costs in units.
    edges: Vec<Vec<(NodeIndex, u64)>>,
    estimates: Vec<u64>,
    pub has_estimates: bool,
    pub start: NodeIndex,
    pub goals: Vec<NodeIndex>,
}

/// The worst fault of each kind in the estimates, among the nodes from which a goal can be reached.
#[derive(Default)]
pub(crate) struct GraphAudit {
    /// A node, its estimate and its true cost.
    pub overestimate: Option<(NodeIndex, f64, f64)>,
    /// An edge, the estimates at its two ends, and its cost.
    pub inconsistency: Option<([NodeIndex; 2], [f64; 2], f64)>,
}

fn units(cost: f64) -> u64 {
    (cost * UNIT).round() as u64
}

fn shown(units: u64) -> f64 {
    units as f64 / UNIT
}

/// The first of those with the highest excess, if any has one.
fn worst<T>(all: impl Iterator<Item = T>, excess: impl Fn(&T) -> f64) -> Option<T> {
    let faults = all.filter(|fault| excess(fault) > 0.5 / UNIT);
    faults.min_by(|a, b| excess(b).total_cmp(&excess(a)))
}

impl Graph {
    pub const MAX_COST: f64 = 1e9;

    pub fn find(&self, name: &str) -> Option<NodeIndex> {
        self.indexes.get(name).copied()
    }

    /// Adds an edge in one direction, and its nodes if they are new.
    pub fn add_edge(&mut self, names: [&str; 2], cost: f64) {
        let [from, to] = names.map(|name| {
            self.find(name).unwrap_or_else(|| {
                self.indexes.insert(name.to_owned(), self.names.len());
                self.names.push(name.to_owned());
                self.edges.push(Vec::new());
                self.estimates.push(0);
                self.names.len() - 1
            })
        });
        self.edges[from].push((to, units(cost)));
    }

    /// Of several edges from one node to another, keeps the cheapest, in the place of the first.
    /// Returns whether any of them differed in cost.
    pub fn merge_parallel_edges(&mut self) -> bool {
        let mut have_differed = false;
        for edges in &mut self.edges {
            let mut cheapest = HashMap::new();
            for &(to, cost) in edges.iter() {
                let known = cheapest.entry(to).or_insert(cost);
                have_differed |= *known != cost;
                *known = cost.min(*known);
            }
            *edges = edges
                .iter()
                .filter_map(|&(to, _)| Some((to, cheapest.remove(&to)?)))
                .collect();
        }
        have_differed
    }

    pub fn set_estimate(&mut self, node: NodeIndex, estimate: f64) {
        self.estimates[node] = units(estimate);
        self.has_estimates = true;
    }

    /// The cost of a path, or else the index of its first node that no edge leads to.
    pub fn cost_of(&self, path: &[NodeIndex]) -> Result<f64, usize> {
        let step = |(index, pair): (usize, &[NodeIndex])| {
            let edge = self.edges[pair[0]].iter().find(|edge| edge.0 == pair[1]);
            edge.map(|edge| edge.1).ok_or(index + 1)
        };
        path.windows(2)
            .enumerate()
            .map(step)
            .sum::<Result<u64, _>>()
            .map(shown)
    }

    /// The cost from each node to the nearest goal, by the `pathfinding` crate.
    pub fn costs_to_goal(&self) -> Vec<Option<f64>> {
        let mut incoming = vec![Vec::new(); self.names.len()];
        for (from, edges) in self.edges.iter().enumerate() {
            edges
                .iter()
                .for_each(|&(to, cost)| incoming[to].push((Some(from), cost)));
        }
        // `None` stands for one more node, behind all the goals.
        let before = |node: &Option<NodeIndex>| match *node {
            Some(node) => incoming[node].clone(),
            None => self.goals.iter().map(|&goal| (Some(goal), 0)).collect(),
        };
        let reached = dijkstra_all(&None, before);
        (0..self.names.len())
            .map(|node| Some(shown(reached.get(&Some(node))?.1)))
            .collect()
    }

    pub fn audit(&self, weight: f64) -> GraphAudit {
        let costs = self.costs_to_goal();
        let h = |node: NodeIndex| weight * shown(self.estimates[node]);
        let over = costs
            .iter()
            .enumerate()
            .filter_map(|(node, cost)| Some((node, h(node), (*cost)?)));
        let edges = self.edges.iter().enumerate().flat_map(|(from, edges)| {
            edges
                .iter()
                .map(move |&(to, cost)| ([from, to], [h(from), h(to)], shown(cost)))
        });
        let edges = edges.filter(|&([_, to], ..)| costs[to].is_some());
        GraphAudit {
            overestimate: worst(over, |&(_, h, cost)| h - cost),
            inconsistency: worst(edges, |&(_, [from, to], cost)| from - to - cost),
        }
    }

    pub fn search(&self, variant: &Variant) -> GraphSearch<'_> {
        let mut by_name: Vec<NodeIndex> = (0..self.names.len()).collect();
        by_name.sort_by_cached_key(|&node| self.names[node].to_lowercase());
        let mut ranks: Vec<u64> = (0..self.names.len() as u64).collect();
        let mut edges = self.edges.clone();
        if variant.asked_ties == Some(Ties::Alphabetical) {
            (0..)
                .zip(by_name)
                .for_each(|(rank, node)| ranks[node] = rank);
            for edges in &mut edges {
                edges.sort_by_key(|edge| ranks[edge.0]);
                // A stack gives back first what was added last.
                if matches!(variant.algorithm(), Algorithm::Dfs | Algorithm::Iddfs) {
                    edges.reverse();
                }
            }
        }
        GraphSearch {
            graph: self,
            variant: variant.clone(),
            edges,
            ranks,
        }
    }
}

/// A graph with its edges in the order that one search asks for.
pub(crate) struct GraphSearch<'a> {
    graph: &'a Graph,
    pub variant: Variant,
    edges: Vec<Vec<(NodeIndex, u64)>>,
    ranks: Vec<u64>,
}

impl GraphSearch<'_> {
    pub fn solve(&self) -> Result<Outcome<NodeIndex>, SearchError> {
        let outcome = run(self, &self.variant.method, None)?;
        Ok(Outcome {
            cost: outcome.cost.map(|units| units / UNIT),
            ..outcome
        })
    }

    pub fn trace(&self, max_iterations: u64) -> Result<Vec<NamedIteration>, SearchError> {
        let mut tracer = Tracer::new(max_iterations);
        run(self, &self.variant.method, Some(&mut tracer))?;
        let name = |&node: &NodeIndex| Named {
            name: self.graph.names[node].clone(),
            point: None,
            holds_more_than_its_point: false,
        };
        let named =
            |iteration| NamedIteration::of_problem(iteration, name, UNIT, self.variant.algorithm());
        Ok(tracer.iterations.iter().map(named).collect())
    }
}

impl Problem for GraphSearch<'_> {
    type State = NodeIndex;

    fn start(&self) -> NodeIndex {
        self.graph.start
    }

    fn successors(&self, &node: &NodeIndex) -> impl IntoIterator<Item = (NodeIndex, f64)> {
        self.edges[node].iter().map(|&(to, cost)| (to, cost as f64))
    }

    fn is_goal(&self, node: &NodeIndex) -> bool {
        self.graph.goals.contains(node)
    }

    fn heuristic(&self, &node: &NodeIndex) -> f64 {
        if self.variant.ignores_estimates() {
            0.0
        } else {
            self.graph.estimates[node] as f64
        }
    }

    fn tie_order(&self, &node: &NodeIndex) -> u64 {
        self.ranks[node]
    }

    fn index(&self, &node: &NodeIndex) -> Option<usize> {
        Some(node)
    }
}
