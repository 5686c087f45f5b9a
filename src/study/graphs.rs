//! Several searches of one graph, timed and compared with the optimum.

use super::comparison::{Comparison, OptimumSource, Run};
use super::timing::time_in_turns;
use crate::board::Point;
use crate::render::table;
use crate::search::problem::graph::{Graph, GraphSearch};
use crate::search::{Heuristic, Reference, SearchError, Solution, Variant};
use crate::util::{Instant, one_line};

pub(crate) struct SolvedGraph<'a> {
    pub graph: &'a Graph,
    /// Its solutions have no points; `paths` has the names for each run.
    pub comparison: Comparison,
    pub searches: Vec<GraphSearch<'a>>,
    pub paths: Vec<Vec<&'a str>>,
}

impl<'a> SolvedGraph<'a> {
    pub fn new(graph: &'a Graph, variants: &[Variant]) -> Result<Self, SearchError> {
        let mut searches = Vec::new();
        let mut outcomes = Vec::new();
        let mut left_out = Vec::new();
        for variant in variants {
            let search = graph.search(variant);
            let has_own_heuristic = variant.has_formula() || variant.method.names_a_heuristic();
            match search.solve() {
                Err(SearchError::NotApplicable { algorithm, why }) => {
                    left_out.push((algorithm, why))
                }
                _ if has_own_heuristic && !variant.ignores_estimates() => {
                    left_out.push((
                        variant.algorithm(),
                        "the heuristic of a graph is its estimates, or zero",
                    ));
                }
                outcome => {
                    outcomes.push(outcome?);
                    searches.push(search);
                }
            }
        }
        let began = Instant::now();
        let iterations =
            |search: &mut GraphSearch| search.solve().map_or(0, |outcome| outcome.iterations);
        let timings = time_in_turns(&mut searches, iterations, || began.elapsed());
        let runs =
            searches
                .iter()
                .zip(&outcomes)
                .zip(timings)
                .map(|((search, outcome), timing)| Run {
                    variant: search.variant.clone(),
                    solution: Solution {
                        cost: outcome.cost,
                        iterations: outcome.iterations,
                        gave_up: outcome.gave_up,
                        ..Solution::default()
                    },
                    timing,
                    prepare_seconds: 0.0,
                    used_hierarchy: false,
                });
        let comparison = Comparison {
            optimum: graph.costs_to_goal()[graph.start],
            optimum_source: OptimumSource::Independent(Reference::Crate),
            tolerance: 1e-7,
            goal: Point::default(),
            runs: runs.collect(),
            left_out,
        };
        let names = |path: &[usize]| {
            path.iter()
                .map(|&node| graph.names[node].as_str())
                .collect()
        };
        Ok(Self {
            graph,
            comparison,
            searches,
            paths: outcomes
                .iter()
                .map(|outcome| names(&outcome.path))
                .collect(),
        })
    }

    /// The factor on the graph's estimates in a search; `None` if it takes no heuristic.
    pub fn weight(&self, variant: &Variant) -> Option<f64> {
        let is_zero = variant.ignores_estimates() || !self.graph.has_estimates;
        let weight = if is_zero { 0.0 } else { variant.method.weight };
        variant.algorithm().uses_heuristic().then_some(weight)
    }

    pub fn heuristic(&self, variant: &Variant) -> Option<String> {
        Some(match self.weight(variant)? {
            0.0 => Heuristic::Zero.to_string(),
            1.0 => "estimates".to_owned(),
            weight => format!("{weight} × estimates"),
        })
    }

    /// Whether the estimates are admissible and consistent, for each weight that a search gave them.
    pub fn audits_in_words(&self) -> Vec<String> {
        let mut weights = vec![1.0];
        for run in &self.comparison.runs {
            weights.extend(
                self.weight(&run.variant)
                    .filter(|weight| *weight > 0.0 && !weights.contains(weight)),
            );
        }
        let weights = weights.into_iter().filter(|_| self.graph.has_estimates);
        weights.map(|weight| self.audit_in_words(weight)).collect()
    }

    fn audit_in_words(&self, weight: f64) -> String {
        let audit = self.graph.audit(weight);
        let name = |node: usize| one_line(&self.graph.names[node]);
        let figure = |value| table::rounded(value, 6);
        let over = audit.overestimate.map(|(node, h, cost)| {
            format!(
                "at {} the estimate is {}, and the true cost is {}",
                name(node),
                figure(h),
                figure(cost)
            )
        });
        let falls = audit.inconsistency.map(|([from, to], [high, low], cost)| {
            format!(
                "from {} to {} they fall from {} to {}, along an edge that costs {}",
                name(from),
                name(to),
                figure(high),
                figure(low),
                figure(cost)
            )
        });
        let finding = match (over, falls) {
            (Some(over), falls) => format!(
                "not admissible: {over}, so A* may miss the shortest path. Nor are they consistent: {}.",
                falls.as_deref().unwrap_or("they are not 0 at the goal")
            ),
            (None, Some(falls)) => format!(
                "admissible, but not consistent: {falls}. A* is then sure of the shortest path only with reopen=true."
            ),
            (None, None) => "admissible and consistent.".to_owned(),
        };
        match weight {
            1.0 => format!("The estimates are {finding}"),
            _ => format!("At weight {weight}, the estimates are {finding}"),
        }
    }
}
