//! A method made ready for one maze, to answer any number of queries.

use std::fmt;
use std::panic::AssertUnwindSafe;

use super::best_first::Ending;
use super::goals::AnyOf;
use super::heuristic::{usable, weighted};
use super::jump::{JumpTable, Scanner};
use super::labels::Labels;
use super::plain::{self, Query};
use super::steps::{Cost, STRAIGHT, Steps, path_cost};
use super::tuned::Queue;
use super::watch::{Event, Watcher};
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
    /// Every point from the start to the goal; empty if no path was found. Of a path at any angle,
    /// only the ends and the turns.
    pub path: Vec<Point>,
    /// The cost of `path`.
    pub cost: Option<f64>,
    /// The points taken off the frontier and expanded, the goal included.
    pub iterations: u64,
    /// The search stopped at its limit, so there may be a path although it found none.
    pub gave_up: bool,
}

/// What an algorithm works out before its first query.
#[derive(Debug)]
pub(super) enum Prepared {
    Nothing,
    Scanner(Box<Scanner>),
    JumpTable(JumpTable),
}

impl Prepared {
    fn new(algorithm: Algorithm, steps: &Steps) -> Result<Self, SearchError> {
        let refuse = |why| Err(SearchError::NotApplicable { algorithm, why });
        Ok(match algorithm {
            Algorithm::Theta if steps.has_terrain => {
                return refuse(
                    "straight lines need every open point to cost the same, and this maze has terrain",
                );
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
            Algorithm::Jps => Self::Scanner(Box::new(Scanner::new(steps))),
            Algorithm::JpsPlus => Self::JumpTable(JumpTable::new(steps)),
            _ => Self::Nothing,
        })
    }
}

/// A caller's own heuristic. The wrapper keeps a [`Solver`] usable in `catch_unwind`.
struct OwnHeuristic(AssertUnwindSafe<Box<dyn Fn(Point, Point) -> f64 + Send + Sync>>);

impl fmt::Debug for OwnHeuristic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OwnHeuristic").finish_non_exhaustive()
    }
}

/// Searches one maze. It keeps its memory from one query to the next, so once that has grown to
/// fit, greedy, A*, Dijkstra and both kinds of JPS allocate nothing on the way to one goal.
#[derive(Debug)]
pub struct Solver<'m> {
    method: Method,
    steps: Steps<'m>,
    prepared: Prepared,
    labels: Labels,
    /// `None` if the search has no tuned form.
    queue: Option<Queue>,
    own_heuristic: Option<OwnHeuristic>,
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
            prepared: Prepared::new(method.algorithm, &steps)?,
            queue: Queue::for_method(&method, &steps),
            steps,
            labels: Labels::new(maze.size()),
            own_heuristic: None,
            solution: Solution::default(),
        })
    }

    /// Estimates the cost from a point to a goal with a closure, in place of the method's heuristic.
    /// The method's weight still scales it. Below 0, or not a number, counts as 0.
    ///
    /// ```
    /// use gomaze::maze::Maze;
    /// use gomaze::search::{Algorithm, Solver};
    ///
    /// let maze = Maze::example(5).unwrap();
    /// let mut solver = Solver::new(&maze, Algorithm::AStar)?
    ///     .with_heuristic(|point, goal| point.x.abs_diff(goal.x).into());
    /// assert_eq!(solver.solve().cost, Some(32.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_heuristic(
        self,
        estimate: impl Fn(Point, Point) -> f64 + Send + Sync + 'static,
    ) -> Self {
        if !self.method.algorithm.uses_heuristic() {
            return self;
        }
        Self {
            own_heuristic: Some(OwnHeuristic(AssertUnwindSafe(Box::new(estimate)))),
            queue: None,
            ..self
        }
    }

    /// Searches from the maze's own start to its goal, or to any of them if it has several.
    pub fn solve(&mut self) -> &Solution {
        let maze = self.steps.maze;
        match *maze.goals() {
            [goal] => self.run_quickly(maze.start(), goal),
            _ => self.run_watched(&mut ()),
        }
    }

    /// Searches between any two open points.
    pub fn solve_between(&mut self, start: Point, goal: Point) -> Result<&Solution, SearchError> {
        match [start, goal].into_iter().find(|&end| !self.steps.maze.is_open(end)) {
            Some(end) => Err(SearchError::NotOpen(end)),
            None => Ok(self.run_quickly(start, goal)),
        }
    }

    /// Like [`Solver::solve`], and tells `watch` of each thing that the search does.
    ///
    /// ```
    /// use gomaze::maze::Maze;
    /// use gomaze::search::{Algorithm, Event, Solver};
    ///
    /// let maze: Maze = "S . . G".parse()?;
    /// let mut columns = Vec::new();
    /// Solver::new(&maze, Algorithm::AStar)?.solve_watching(|event| {
    ///     if let Event::Expanded { point, .. } = event {
    ///         columns.push(point.x);
    ///     }
    /// });
    /// assert_eq!(columns, [0, 1, 2, 3]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_watching(&mut self, mut watch: impl FnMut(Event)) -> &Solution {
        self.run_watched(&mut (&mut watch as &mut dyn FnMut(Event)))
    }

    pub(crate) fn into_solution(self) -> Solution {
        self.solution
    }

    pub(super) fn run_watched(&mut self, watcher: &mut dyn Watcher) -> &Solution {
        let maze = self.steps.maze;
        self.run_plainly(maze.start(), maze.goals(), watcher)
    }

    fn run_plainly(
        &mut self,
        start: Point,
        goals: &[Point],
        watcher: &mut dyn Watcher,
    ) -> &Solution {
        let Self { method, steps, prepared, labels, own_heuristic, solution, .. } = self;
        let (goals, heuristic) =
            (AnyOf::new(goals), method.heuristic(steps.maze).unwrap_or(Heuristic::Zero));
        let h = |point| {
            let estimate = |goal| match &*own_heuristic {
                // The little extra keeps a whole number that came out a hair low from losing a unit.
                Some(OwnHeuristic(own)) => {
                    (usable(own.0(point, goal)) * STRAIGHT as f64 + 1e-6) as Cost
                }
                None => heuristic.estimate(point, goal),
            };
            weighted(goals.aims(point).map(estimate).min().unwrap_or(0), method.weight)
        };
        solution.path.clear();
        let query = Query { start, goals, steps, order: method.order, h: &h };
        let ending = plain::run(&query, (method, prepared), labels, &mut solution.path, watcher);
        self.conclude(ending)
    }

    fn run_quickly(&mut self, start: Point, goal: Point) -> &Solution {
        let Self { method, steps, prepared, labels, queue: Some(queue), solution, .. } = self
        else {
            return self.run_plainly(start, &[goal], &mut ());
        };
        solution.path.clear();
        let ending = queue.search((start, goal), (method, prepared), steps, labels);
        let ending = ending.on_found(|goal| labels.trace_path(start, goal, &mut solution.path));
        self.conclude(ending)
    }

    fn conclude(&mut self, ending: Ending) -> &Solution {
        let Solution { path, cost, iterations, gave_up } = &mut self.solution;
        let (Ending::Found(_, count) | Ending::Exhausted(count) | Ending::GaveUp(count)) = ending;
        (*iterations, *gave_up, *cost) = (count, matches!(ending, Ending::GaveUp(_)), None);
        if !matches!(ending, Ending::Found(..)) {
            path.clear();
        } else if self.method.algorithm == Algorithm::Theta {
            *cost = Some(path.windows(2).fold(0.0, |sum, line| sum + line[0].distance(line[1])));
        } else if self.steps.has_terrain {
            *cost = Some(path_cost(path, |point| self.steps.maze.cost(point).unwrap_or(0)));
        } else {
            *cost = Some(path_cost(path, |_| 1));
        }
        &self.solution
    }
}
