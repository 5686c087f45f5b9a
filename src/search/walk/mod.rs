//! Walks that visit every goal, or that need keys to pass doors.
//!
//! A point is not enough to say how such a walk stands: the search must also know what has been
//! collected. `states.rs` makes a [`Problem`](super::problem::Problem) of that, and holds its
//! heuristics. `tour.rs` takes another way, by the distances between the goals.

mod held_karp;
mod local_search;
mod places;
mod sets;
mod states;
mod tour;

pub(crate) use states::Estimate;
pub use states::WalkHeuristic;

use super::grid::steps::{STRAIGHT, path_cost};
use super::observer::Observer;
use super::problem::{self, Node, Tracer, Watcher};
use super::trace::{Named, NamedIteration};
use super::{Algorithm, Method, SearchError, Solution};
use crate::board::Point;
use crate::maze::Maze;
use places::Places;
use states::{State, Walk};

/// The tables for the walks through one maze.
#[derive(Debug)]
pub(crate) struct Walker {
    places: Places,
    method: Method,
}

impl Walker {
    pub fn new(maze: &Maze, method: Method) -> Result<Self, SearchError> {
        let algorithm = method.algorithm;
        method.check_weight()?;
        let not_applicable = |why| SearchError::NotApplicable { algorithm, why };
        if let Some(why) =
            problem::why_method_not_applicable(&method).filter(|_| algorithm != Algorithm::Tour)
        {
            return Err(not_applicable(why));
        }
        let places = Places::of(maze, method.order).map_err(not_applicable)?;
        let max_states = state_limit(maze, &method);
        Ok(Self {
            places,
            method: method.with_state_limit(max_states),
        })
    }

    pub fn run(&self, maze: &Maze, observer: Option<&mut dyn Observer>) -> Solution {
        if self.method.algorithm == Algorithm::Tour {
            // Its iterations are not at points, so there is nothing to watch.
            return tour::solve(maze, &self.places);
        }
        let walk = Walk::new(&self.places, self.method.walk_estimate(), self.method.ties);
        let mut projection = observer.map(|observer| Projection {
            places: &self.places,
            observer,
        });
        let watcher = projection
            .as_mut()
            .map(|projection| projection as &mut dyn Watcher<State>);
        self.search(maze, &walk, watcher)
    }

    fn search(
        &self,
        maze: &Maze,
        walk: &Walk,
        watcher: Option<&mut dyn Watcher<State>>,
    ) -> Solution {
        // A search would try every subset of the other goals before it gave up on this one.
        if !self.places.may_be_possible {
            return Solution::default();
        }
        let outcome = problem::run(walk, &self.method, watcher).expect("the method was checked");
        let path = outcome
            .path
            .iter()
            .map(|state| self.places.point(state.place));
        Solution {
            iterations: outcome.iterations,
            gave_up: outcome.gave_up,
            ..solution_of(maze, path.collect())
        }
    }

    /// Records at most `max_iterations` iterations, with each state named by its point and what has
    /// been collected.
    pub fn trace(&self, maze: &Maze, max_iterations: u64) -> Vec<NamedIteration> {
        if self.method.algorithm == Algorithm::Tour {
            return Vec::new();
        }
        let walk = Walk::new(&self.places, self.method.walk_estimate(), self.method.ties);
        let mut tracer = Tracer::new(max_iterations);
        self.search(maze, &walk, Some(&mut tracer));
        let name = |state: &State| {
            let point = self.places.point(state.place);
            let collected: Vec<String> = walk
                .collected(state)
                .map(|point| maze.name_of(point))
                .collect();
            Named {
                name: format!("{} {{{}}}", maze.size().name(point), collected.join(" ")),
                point: Some(point),
                holds_more_than_its_point: true,
            }
        };
        let named = |iteration| {
            NamedIteration::of_problem(iteration, name, STRAIGHT as f64, self.method.algorithm)
        };
        tracer.iterations.iter().map(named).collect()
    }
}

/// The best walk that `tour` finds; `None` if the maze is too large for it.
pub(crate) fn best_tour(maze: &Maze) -> Option<Solution> {
    let places = Places::of(maze, Default::default()).ok()?;
    Some(tour::solve(maze, &places))
}

/// The number of states at which a search of this maze gives up. A heuristic takes time in
/// proportion to the square of the number of goals, so with many the default limit is lower.
pub(crate) fn state_limit(maze: &Maze, method: &Method) -> usize {
    const MAX_WORK: usize = 3_000_000_000;
    match method.max_states {
        Method::DEFAULT_MAX_STATES => {
            Method::DEFAULT_MAX_STATES.min(MAX_WORK / maze.goals().len().pow(2))
        }
        given => given,
    }
}

fn solution_of(maze: &Maze, path: Vec<Point>) -> Solution {
    Solution {
        cost: (!path.is_empty()).then(|| path_cost(maze, &path)),
        path,
        ..Solution::default()
    }
}

/// Shows the states of a walk to an observer that knows only points.
struct Projection<'a, 'o> {
    places: &'a Places,
    observer: &'o mut dyn Observer,
}

impl Watcher<State> for Projection<'_, '_> {
    fn reached(&mut self, node: Node<State>) {
        let parent = node.parent.map(|parent| self.places.point(parent.place));
        self.observer
            .reached(self.places.point(node.state.place), node.g, parent);
        self.observer.estimated(node.h / STRAIGHT as f64);
    }

    fn expanded(&mut self, node: Node<State>) {
        let point = self.places.point(node.state.place);
        // The point may have been reached or expanded since, with other things collected.
        self.reached(node);
        self.observer.expanded(point);
    }

    fn round_began(&mut self, _limit: f64) {
        self.observer.restarted();
    }
}
