//! Search on any problem, such as a puzzle or a road map.
//!
//! Implement [`Problem`], and pass it to [`solve`] or [`trace`]. Greedy search, A*, Dijkstra,
//! breadth-first and depth-first search, iterative deepening and IDA* all apply. They break ties and
//! count iterations just as they do on a maze.
//!
//! ```
//! use gomaze::search::Algorithm;
//! use gomaze::search::problem::{self, Problem};
//!
//! /// From 1 to a number, by adding 1 or doubling.
//! struct Reach(u32);
//!
//! impl Problem for Reach {
//!     type State = u32;
//!
//!     fn start(&self) -> u32 {
//!         1
//!     }
//!
//!     fn successors(&self, &number: &u32) -> impl IntoIterator<Item = (u32, f64)> {
//!         [(number + 1, 1.0), (2 * number, 1.0)]
//!     }
//!
//!     fn is_goal(&self, &number: &u32) -> bool {
//!         number == self.0
//!     }
//! }
//!
//! let found = problem::solve(&Reach(10), Algorithm::Bfs)?;
//! assert_eq!(found.path, [1, 2, 4, 5, 10]);
//! # Ok::<(), gomaze::search::SearchError>(())
//! ```

mod best_first;
mod deepening;
mod frontier;
#[cfg(feature = "cli")]
pub(crate) mod graph;
mod nodes;
mod trace;

use std::hash::Hash;

pub use trace::{Iteration, Node};
pub(crate) use trace::{Tracer, Watcher};

use super::{Algorithm, Method, SearchError};

/// A search problem: a start, the steps from each state, and a test for the goal.
pub trait Problem {
    /// All that matters about a situation. Two paths that lead to equal states are alternatives, so
    /// a state should not hold its own history.
    type State: Clone + Eq + Hash;

    /// The state in which every path begins.
    fn start(&self) -> Self::State;

    /// Each state that one step leads to, with the step's cost, which is finite and at least 0.
    /// They are added to the frontier in this order.
    fn successors(&self, state: &Self::State) -> impl IntoIterator<Item = (Self::State, f64)>;

    /// Whether a path may end here.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// An estimate of the cost from here to a goal. A* finds a cheapest path if it is consistent, or
    /// if it never overestimates and [states are reopened](Method::with_reopening).
    fn heuristic(&self, _state: &Self::State) -> f64 {
        0.0
    }

    /// The state's place in the order that [`Ties::Alphabetical`](super::Ties::Alphabetical) and
    /// [`Ties::Reading`](super::Ties::Reading) go by, the lowest first.
    fn tie_order(&self, _state: &Self::State) -> u64 {
        0
    }

    /// A small number that no other state has, if there is a quick way to find one. The search then
    /// looks the state up in an array, which is faster than a hash table.
    fn index(&self, _state: &Self::State) -> Option<usize> {
        None
    }
}

/// What a search of a [`Problem`] found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome<State> {
    /// Every state from the start to a goal; empty if no path was found.
    pub path: Vec<State>,
    /// The cost of `path`.
    pub cost: Option<f64>,
    /// The states taken off the frontier and expanded, the goal included.
    pub iterations: u64,
    /// The search stopped at its limit, so there may be a path although it found none.
    pub gave_up: bool,
}

impl<State> Outcome<State> {
    fn found(path: Vec<State>, cost: f64, iterations: u64) -> Self {
        Self {
            path,
            cost: Some(cost),
            iterations,
            gave_up: false,
        }
    }

    fn not_found(iterations: u64, gave_up: bool) -> Self {
        Self {
            path: Vec::new(),
            cost: None,
            iterations,
            gave_up,
        }
    }
}

/// Searches a problem with an [`Algorithm`] or a [`Method`]. A method's heuristic and its order of
/// neighbours are for mazes, and are not used; the problem has its own.
pub fn solve<P: Problem>(
    problem: &P,
    method: impl Into<Method>,
) -> Result<Outcome<P::State>, SearchError> {
    run(problem, &method.into(), None)
}

/// The first `max_iterations` iterations of a search, each with the frontier after it. The list
/// stops early once it holds two million states.
pub fn trace<P: Problem>(
    problem: &P,
    method: impl Into<Method>,
    max_iterations: u64,
) -> Result<Vec<Iteration<P::State>>, SearchError> {
    let mut tracer = Tracer::new(max_iterations);
    run(problem, &method.into(), Some(&mut tracer))?;
    Ok(tracer.iterations)
}

/// Why an algorithm cannot search a [`Problem`].
pub(crate) fn why_not_applicable(algorithm: Algorithm) -> Option<&'static str> {
    use Algorithm::{AStar, Bfs, Dfs, Dijkstra, Greedy, IdaStar, Iddfs};
    let applies = matches!(
        algorithm,
        Greedy | AStar | Dijkstra | Bfs | Dfs | Iddfs | IdaStar
    );
    (!applies).then_some("it needs a maze with one way to find, from a start to a goal")
}

/// Like [`why_not_applicable`], for an algorithm with its settings.
pub(crate) fn why_method_not_applicable(method: &Method) -> Option<&'static str> {
    let in_fog = method
        .fog
        .map(|_| "a walker in fog goes from a start to a goal on a board; it takes no tour, keys or graph");
    why_not_applicable(method.algorithm).or(in_fog)
}

pub(crate) fn run<P: Problem>(
    problem: &P,
    method: &Method,
    watcher: Option<&mut dyn Watcher<P::State>>,
) -> Result<Outcome<P::State>, SearchError> {
    method.check_weight()?;
    let algorithm = method.algorithm;
    if let Some(why) = why_method_not_applicable(method) {
        return Err(SearchError::NotApplicable { algorithm, why });
    }
    let search = Search { problem, method };
    match algorithm {
        Algorithm::Iddfs => deepening::iddfs(&search, watcher),
        Algorithm::IdaStar => deepening::idastar(&search, watcher),
        _ => best_first::search(&search, watcher),
    }
}

/// A problem, and the method to search it with.
struct Search<'a, P> {
    problem: &'a P,
    method: &'a Method,
}

impl<P: Problem> Search<'_, P> {
    /// The weighted heuristic. Below 0, or not a number, counts as 0.
    #[inline(always)]
    fn h(&self, state: &P::State) -> f64 {
        if !self.method.algorithm.uses_heuristic() {
            return 0.0;
        }
        let h = self.method.weight * self.problem.heuristic(state);
        if h > 0.0 { h } else { 0.0 }
    }

    fn describe(&self, state: &P::State, g: f64, parent: Option<&P::State>) -> Node<P::State> {
        let h = self.h(state);
        Node {
            state: state.clone(),
            g,
            h,
            f: if self.method.algorithm == Algorithm::Greedy {
                h
            } else {
                g + h
            },
            parent: parent.cloned(),
        }
    }
}

#[inline]
fn checked_cost(cost: f64) -> Result<f64, SearchError> {
    if (0.0..f64::INFINITY).contains(&cost) {
        Ok(cost)
    } else {
        Err(SearchError::StepCost(cost))
    }
}
