//! Watching a search of a problem, and keeping every iteration.

use crate::search::trace::MAX_TRACED;

/// A state as a search knows it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Node<State> {
    /// The state.
    pub state: State,
    /// The cost of the path to it.
    pub g: f64,
    /// The heuristic, with its weight; 0 if the algorithm takes none.
    pub h: f64,
    /// `h` in greedy search, and otherwise `g + h`.
    pub f: f64,
    /// The state before it on that path.
    pub parent: Option<State>,
}

/// One row of the table that a student writes by hand.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Iteration<State> {
    /// What was taken off the frontier.
    pub expanded: Node<State>,
    /// For a search in rounds: the round's number, from 1, and its limit on steps or on `f`.
    pub round: Option<(u32, f64)>,
    /// The frontier afterwards, with the next state to be expanded first.
    pub frontier: Vec<Node<State>>,
}

/// Is told of each thing that a search does, and has no effect on it.
pub(crate) trait Watcher<State> {
    fn reached(&mut self, _node: Node<State>) {}
    fn expanded(&mut self, node: Node<State>);
    /// `frontier` lists the frontier; that is slow, so call it only if you need it.
    fn iteration_done(&mut self, _frontier: &dyn Fn() -> Vec<Node<State>>) {}
    fn round_began(&mut self, limit: f64);
}

pub(crate) struct Tracer<State> {
    pub iterations: Vec<Iteration<State>>,
    max_iterations: u64,
    traced: usize,
    has_stopped: bool,
    round: Option<(u32, f64)>,
}

impl<State> Tracer<State> {
    pub fn new(max_iterations: u64) -> Self {
        Self {
            iterations: Vec::new(),
            max_iterations,
            traced: 0,
            has_stopped: false,
            round: None,
        }
    }
}

impl<State> Watcher<State> for Tracer<State> {
    fn expanded(&mut self, expanded: Node<State>) {
        self.has_stopped |=
            self.iterations.len() as u64 == self.max_iterations || self.traced > MAX_TRACED;
        if !self.has_stopped {
            self.iterations.push(Iteration {
                expanded,
                round: self.round,
                frontier: Vec::new(),
            });
        }
    }

    fn iteration_done(&mut self, frontier: &dyn Fn() -> Vec<Node<State>>) {
        if let Some(iteration) = self.iterations.last_mut().filter(|_| !self.has_stopped) {
            iteration.frontier = frontier();
            self.traced += 1 + iteration.frontier.len();
        }
    }

    fn round_began(&mut self, limit: f64) {
        self.round = Some((self.round.map_or(1, |(round, _)| round + 1), limit));
    }
}
