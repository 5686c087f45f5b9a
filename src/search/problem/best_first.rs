//! Best-first search on any problem: A*, greedy search, Dijkstra's algorithm, breadth-first and
//! depth-first search. It is the loop of `algorithms/best_first.rs`, with states in place of points.

use std::collections::HashSet;

use super::frontier::{Frontier, Rank};
use super::nodes::{Label, NodeId, Nodes};
use super::{Node, Outcome, Problem, Search, Watcher, checked_cost};
use crate::search::grid::labels::Revisit;
use crate::search::{Algorithm, GoalTest, SearchError, Ties};

pub(super) fn search<P: Problem>(
    search: &Search<P>,
    mut watcher: Option<&mut dyn Watcher<P::State>>,
) -> Result<Outcome<P::State>, SearchError> {
    let &Search { problem, method } = search;
    let revisit = Revisit::of(method);
    let mut nodes = Nodes::new();
    let mut frontier = Frontier::new(method.tie_break() == Ties::Oldest);
    let start = problem.start();
    let index = problem.index(&start);
    frontier.push(search.rank(&start, 0.0), 0);
    nodes.find_or_add(open_label(start, 0.0, 0), index);
    if let Some(watcher) = &mut watcher {
        watcher.reached(search.node(&nodes, 0));
    }

    let mut iterations = 0;
    while let Some(current) = frontier.pop() {
        // A state is pushed again each time a cheaper path to it is found. Only its first entry to
        // come out is expanded.
        if std::mem::replace(&mut nodes[current].is_closed, true) {
            continue;
        }
        let state = nodes[current].state.clone();
        let cost_so_far = nodes[current].g;
        let is_goal = problem.is_goal(&state);
        if !is_goal && nodes.len() > method.max_states {
            return Ok(Outcome::not_found(iterations, true));
        }
        iterations += 1;
        if let Some(watcher) = &mut watcher {
            watcher.expanded(search.node(&nodes, current));
        }
        if is_goal {
            if let Some(watcher) = &mut watcher {
                watcher.iteration_done(&|| search.waiting(&frontier, &nodes));
            }
            let path = nodes.path_to(current);
            // Reopening may have made the way to an ancestor cheaper since the goal was reached.
            let cost = if method.reopens {
                cost_of(problem, &path)
            } else {
                cost_so_far
            };
            return Ok(Outcome::found(path, cost, iterations));
        }

        let parent = nodes[nodes[current].parent].state.clone();
        for (next, step) in problem.successors(&state) {
            let g = cost_so_far + checked_cost(step)?;
            // The way back is never an improvement, and this is quicker than to look it up.
            if next == parent {
                continue;
            }
            let index = problem.index(&next);
            let (id, is_new) = nodes.find_or_add(open_label(next, g, current), index);
            let label = &mut nodes[id];
            if !is_new {
                if !revisit.allows(!label.is_closed, g < label.g) {
                    continue;
                }
                label.g = g;
                label.parent = current;
                label.is_closed = false;
            }
            frontier.push(search.rank(&label.state, g), id);
            if let Some(watcher) = &mut watcher {
                watcher.reached(search.node(&nodes, id));
            }
        }
        if let Some(watcher) = &mut watcher {
            watcher.iteration_done(&|| search.waiting(&frontier, &nodes));
        }
    }
    Ok(Outcome::not_found(iterations, false))
}

fn open_label<State>(state: State, g: f64, parent: NodeId) -> Label<State> {
    Label {
        state,
        g,
        parent,
        is_closed: false,
    }
}

fn cost_of<P: Problem>(problem: &P, path: &[P::State]) -> f64 {
    let step = |pair: &[P::State]| {
        let ways = problem.successors(&pair[0]).into_iter();
        let costs = ways
            .filter(|(next, _)| *next == pair[1])
            .map(|(_, cost)| cost);
        costs.fold(f64::INFINITY, f64::min)
    };
    path.windows(2).map(step).fold(0.0, |sum, cost| sum + cost)
}

impl<P: Problem> Search<'_, P> {
    /// Numbers that are not negative are in the same order as their bits.
    #[inline(always)]
    fn rank(&self, state: &P::State, g: f64) -> Rank {
        let h = self.h(state);
        let priority = match self.method.algorithm {
            Algorithm::AStar => g + h,
            Algorithm::Greedy => h,
            Algorithm::Dijkstra => g,
            _ => 0.0,
        };
        let tie_break = match self.method.ties {
            Ties::Newest | Ties::Oldest => 0,
            Ties::LowH => h.to_bits(),
            Ties::LowG => g.to_bits(),
            Ties::Alphabetical | Ties::Reading => self.problem.tie_order(state),
        };
        let is_early_goal = self.method.goal_test == GoalTest::Early && self.problem.is_goal(state);
        (
            if is_early_goal {
                0
            } else {
                1 + priority.to_bits()
            },
            tie_break,
        )
    }

    fn node(&self, nodes: &Nodes<P::State>, id: NodeId) -> Node<P::State> {
        let parent = nodes.parent(id).map(|parent| &nodes[parent].state);
        self.describe(&nodes[id].state, nodes[id].g, parent)
    }

    /// Each open state once, in the order in which they would come out.
    fn waiting(&self, frontier: &Frontier, nodes: &Nodes<P::State>) -> Vec<Node<P::State>> {
        let mut listed = HashSet::new();
        let open = (frontier.in_order().into_iter())
            .filter(|&id| !nodes[id].is_closed && listed.insert(id));
        open.map(|id| self.node(nodes, id)).collect()
    }
}
