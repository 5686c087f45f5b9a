//! A method made ready for one maze, to answer any number of queries.

use super::best_first::{Ending, search};
use super::frontier::{Buckets, Heap};
use super::goals::{AnyOf, Goals};
use super::heuristic::Guide;
use super::jump::{JumpPoints, Scanner, Table};
use super::labels::Labels;
use super::steps::{Cost, Steps, path_cost};
use super::trace::Watcher;
use super::{Algorithm, Heuristic, Method, borrowed};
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
    /// The algorithm cannot search this kind of maze.
    #[error("{algorithm} does not apply: {why}")]
    #[non_exhaustive]
    NotApplicable {
        /// The algorithm that was asked for.
        algorithm: Algorithm,
        /// What it needs.
        why: &'static str,
    },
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
    /// The search stopped at its limit, so there may be a path although it found none.
    pub gave_up: bool,
}

/// The ordering of the frontier and the way to move, with whatever was prepared for them.
#[derive(Debug)]
enum Plan {
    Greedy,
    AStar,
    Dijkstra,
    Jps(Box<Scanner>),
    JpsPlus(Table),
    Borrowed,
}

impl Plan {
    fn new(algorithm: Algorithm, steps: &Steps) -> Result<Self, SearchError> {
        let refuse = |why| Err(SearchError::NotApplicable { algorithm, why });
        Ok(match algorithm {
            Algorithm::Greedy => Self::Greedy,
            Algorithm::AStar => Self::AStar,
            Algorithm::Dijkstra => Self::Dijkstra,
            Algorithm::Bfs | Algorithm::Dfs | Algorithm::IdaStar | Algorithm::Fringe => {
                Self::Borrowed
            }
            Algorithm::Jps | Algorithm::JpsPlus if steps.has_terrain => {
                return refuse(
                    "jumps need every open point to cost the same, and this maze has terrain",
                );
            }
            Algorithm::Jps | Algorithm::JpsPlus if !steps.maze.is_diagonal() => {
                return refuse("jumps need eight moves (--diagonal), and this maze has four");
            }
            Algorithm::Jps | Algorithm::JpsPlus
                if steps.maze.goals().len() > AnyOf::MOST_AIMED_AT =>
            {
                return refuse(
                    "each jump must look out for every goal, and this maze has too many",
                );
            }
            Algorithm::Jps => Self::Jps(Box::new(Scanner::new(steps))),
            Algorithm::JpsPlus => Self::JpsPlus(Table::new(steps)),
        })
    }
}

/// Searches one maze. It keeps its memory from one query to the next, so once that has grown to
/// fit, the best-first algorithms and both kinds of JPS allocate nothing.
#[derive(Debug)]
pub struct Solver<'m> {
    method: Method,
    steps: Steps<'m>,
    plan: Plan,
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
        let steps = Steps::new(maze);
        Ok(Self {
            method,
            plan: Plan::new(method.algorithm, &steps)?,
            steps,
            labels: Labels::new(maze.size()),
            heap: Heap::default(),
            buckets: Buckets::default(),
            solution: Solution::default(),
        })
    }

    /// Searches from the maze's own start to its goal, or to any of them if it has several.
    pub fn solve(&mut self) -> &Solution {
        self.solve_watched(&mut ())
    }

    /// Searches between any two open points.
    pub fn solve_between(&mut self, start: Point, goal: Point) -> Result<&Solution, SearchError> {
        match [start, goal].into_iter().find(|&end| !self.steps.maze.is_open(end)) {
            Some(end) => Err(SearchError::NotOpen(end)),
            None => Ok(self.run(start, &[goal], &mut ())),
        }
    }

    pub(crate) fn solve_watched(&mut self, watcher: &mut impl Watcher) -> &Solution {
        self.run(self.steps.maze.start(), self.steps.maze.goals(), watcher)
    }

    pub(crate) fn into_solution(self) -> Solution {
        self.solution
    }

    fn run(&mut self, start: Point, goals: &[Point], watcher: &mut impl Watcher) -> &Solution {
        let ending = match *goals {
            [goal] => self.search(start, goal, watcher),
            _ => self.search(start, AnyOf::new(goals), watcher),
        };
        let Solution { path, cost, iterations, gave_up } = &mut self.solution;
        let (Ending::Found(_, count) | Ending::Exhausted(count) | Ending::GaveUp(count)) = ending;
        (*iterations, *gave_up) = (count, matches!(ending, Ending::GaveUp(_)));
        *cost = matches!(ending, Ending::Found(..)).then(|| match self.steps.has_terrain {
            true => path_cost(path, |point| self.steps.maze.cost(point).unwrap_or(0)),
            false => path_cost(path, |_| 1),
        });
        &self.solution
    }

    fn search(&mut self, start: Point, goals: impl Goals, watcher: &mut impl Watcher) -> Ending {
        let Self { method, steps, plan, labels, heap, buckets, solution } = self;
        let heuristic = method.heuristic(steps.maze).unwrap_or(Heuristic::Zero);
        let guide = Guide { heuristic, weight: method.weight, goals };
        let greedy = |_: Cost, point: Point| guide.estimate(point);
        let astar = |cost: Cost, point: Point| cost + guide.estimate(point);
        let dijkstra = |cost: Cost, _: Point| cost;
        let buckets_fit = method.is_admissible(steps.maze) && !steps.has_terrain;
        let is_plain = |usual| buckets_fit && heuristic == usual && method.weight == 1.0;

        let ends = (start, goals);
        solution.path.clear();
        let ending = match &*plan {
            Plan::Greedy => search(ends, steps, greedy, heap, labels, watcher),
            // The usual heuristics get a copy of the loop each, with the formula compiled in.
            Plan::AStar if is_plain(Heuristic::Octile) => {
                let astar = |cost, point| cost + goals.estimate(Heuristic::Octile, point);
                search(ends, steps, astar, buckets, labels, watcher)
            }
            Plan::AStar if is_plain(Heuristic::Manhattan) => {
                let astar = |cost, point| cost + goals.estimate(Heuristic::Manhattan, point);
                search(ends, steps, astar, buckets, labels, watcher)
            }
            Plan::AStar if buckets_fit => search(ends, steps, astar, buckets, labels, watcher),
            Plan::AStar => search(ends, steps, astar, heap, labels, watcher),
            Plan::Dijkstra if buckets_fit => {
                search(ends, steps, dijkstra, buckets, labels, watcher)
            }
            Plan::Dijkstra => search(ends, steps, dijkstra, heap, labels, watcher),
            Plan::Jps(scanner) => {
                let jumps = JumpPoints { steps, jumper: &**scanner, goals };
                search(ends, &jumps, astar, heap, labels, watcher)
            }
            Plan::JpsPlus(jumper) => {
                search(ends, &JumpPoints { steps, jumper, goals }, astar, heap, labels, watcher)
            }
            Plan::Borrowed => {
                return borrowed::search(
                    method.algorithm,
                    start,
                    steps,
                    &Guide { heuristic, weight: method.weight, goals: AnyOf::new(goals.points()) },
                    &mut solution.path,
                    watcher,
                );
            }
        };
        if let Ending::Found(goal, _) = ending {
            labels.trace_path(start, goal, &mut solution.path);
        }
        ending
    }
}
