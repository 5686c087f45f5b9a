//! A method made ready for one maze, to answer any number of queries.

use super::best_first::{self, Ending};
use super::frontier::{Buckets, Heap};
use super::heuristic::Guide;
use super::labels::Labels;
use super::steps::{Cost, Steps, path_cost};
use super::trace::Watcher;
use super::{Algorithm, Heuristic, Method};
use crate::board::Point;
use crate::maze::Maze;

/// Why a search could not be run. Finding no path is not an error.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// The heuristic's weight is out of range.
    #[error("a weight runs from 0 to {max}, not {0}", max = Method::MAX_WEIGHT)]
    Weight(f64),
    /// An end of the query is a stone or is off the board.
    #[error("{0} is not an open point of the maze")]
    NotOpen(Point),
}

/// What a search found.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Solution {
    /// Every point from the start to the goal; empty if no path was found.
    pub path: Vec<Point>,
    /// The cost of `path`.
    pub cost: Option<f64>,
    /// The points taken off the frontier and expanded, the goal included.
    pub iterations: u64,
}

/// Searches one maze. It keeps its memory from one query to the next.
#[derive(Debug)]
pub struct Solver<'m> {
    method: Method,
    steps: Steps<'m>,
    labels: Labels,
    heap: Heap,
    buckets: Buckets,
    solution: Solution,
}

impl<'m> Solver<'m> {
    /// Prepares to search `maze` with an [`Algorithm`] or a [`Method`].
    pub fn new(maze: &'m Maze, method: impl Into<Method>) -> Result<Self, SearchError> {
        let method = method.into();
        if !(0.0..=Method::MAX_WEIGHT).contains(&method.weight) {
            return Err(SearchError::Weight(method.weight));
        }
        Ok(Self {
            method,
            steps: Steps::new(maze),
            labels: Labels::new(maze.size()),
            heap: Heap::default(),
            buckets: Buckets::default(),
            solution: Solution::default(),
        })
    }

    /// Searches from the maze's own start to its goal.
    pub fn solve(&mut self) -> &Solution {
        self.solve_watched(&mut ())
    }

    /// Searches between any two open points.
    pub fn solve_between(&mut self, start: Point, goal: Point) -> Result<&Solution, SearchError> {
        match [start, goal].into_iter().find(|&end| !self.steps.maze.is_open(end)) {
            Some(end) => Err(SearchError::NotOpen(end)),
            None => Ok(self.run(start, goal, &mut ())),
        }
    }

    pub(crate) fn solve_watched(&mut self, watcher: &mut impl Watcher) -> &Solution {
        self.run(self.steps.maze.start(), self.steps.maze.goal(), watcher)
    }

    pub(crate) fn into_solution(self) -> Solution {
        self.solution
    }

    fn run(&mut self, start: Point, goal: Point, watcher: &mut impl Watcher) -> &Solution {
        let maze = self.steps.maze;
        let heuristic = self.method.heuristic(maze).unwrap_or(Heuristic::Zero);
        let h = Guide { heuristic, weight: self.method.weight, goal };
        let ends = (start, goal);
        self.solution.path.clear();
        let ending = match self.method.algorithm {
            Algorithm::Greedy => self.best_first(ends, |_, point| h.estimate(point), watcher),
            Algorithm::AStar => self.best_first(ends, |g, point| g + h.estimate(point), watcher),
            Algorithm::Dijkstra => self.best_first(ends, |g, _| g, watcher),
        };

        let Solution { path, cost, iterations } = &mut self.solution;
        *iterations = ending.iterations;
        *cost = ending.found.then(|| match self.steps.has_terrain {
            true => path_cost(path, |point| maze.cost(point).unwrap_or(0)),
            false => path_cost(path, |_| 1),
        });
        &self.solution
    }

    fn best_first(
        &mut self,
        ends: (Point, Point),
        priority: impl Fn(Cost, Point) -> Cost,
        watcher: &mut impl Watcher,
    ) -> Ending {
        let Self { steps, labels, heap, buckets, .. } = self;
        let rises_in_small_steps = self.method.promises_optimum(steps.maze) && !steps.has_terrain;
        let ending = if rises_in_small_steps {
            best_first::search(ends, steps, priority, buckets, labels, watcher)
        } else {
            best_first::search(ends, steps, priority, heap, labels, watcher)
        };
        if ending.found {
            labels.trace_path(ends.0, ends.1, &mut self.solution.path);
        }
        ending
    }
}
