//! A method made ready for one maze, to answer any number of queries.

use super::best_first::{Ending, astar, dijkstra, greedy, search};
use super::frontier::{Buckets, Heap};
use super::goals::{AnyOf, Goals};
use super::heuristic::Guide;
use super::jump::{JumpPoints, JumpTable, Scanner};
use super::labels::Labels;
use super::steps::{Steps, path_cost};
use super::watch::{Event, Watcher};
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
enum Prepared {
    Greedy,
    AStar,
    Dijkstra,
    Jps(Box<Scanner>),
    JpsPlus(JumpTable),
    Borrowed,
}

impl Prepared {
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
            Algorithm::JpsPlus => Self::JpsPlus(JumpTable::new(steps)),
        })
    }
}

/// Searches one maze. It keeps its memory from one query to the next, so once that has grown to
/// fit, the best-first algorithms and both kinds of JPS allocate nothing.
#[derive(Debug)]
pub struct Solver<'m> {
    method: Method,
    steps: Steps<'m>,
    prepared: Prepared,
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
            prepared: Prepared::new(method.algorithm, &steps)?,
            steps,
            labels: Labels::new(maze.size()),
            heap: Heap::default(),
            buckets: Buckets::default(),
            solution: Solution::default(),
        })
    }

    /// Searches from the maze's own start to its goal, or to any of them if it has several.
    pub fn solve(&mut self) -> &Solution {
        let maze = self.steps.maze;
        match *maze.goals() {
            [goal] => self.run_tuned(maze.start(), goal),
            _ => self.solve_watching(|_| ()),
        }
    }

    /// Searches between any two open points.
    pub fn solve_between(&mut self, start: Point, goal: Point) -> Result<&Solution, SearchError> {
        match [start, goal].into_iter().find(|&end| !self.steps.maze.is_open(end)) {
            Some(end) => Err(SearchError::NotOpen(end)),
            None => Ok(self.run_tuned(start, goal)),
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
        self.run_watched(&mut watch)
    }

    pub(crate) fn into_solution(self) -> Solution {
        self.solution
    }

    fn run_watched(&mut self, mut watch: &mut dyn FnMut(Event)) -> &Solution {
        let maze = self.steps.maze;
        let ending = self.search(maze.start(), AnyOf::new(maze.goals()), &mut watch);
        self.conclude(maze.start(), ending)
    }

    /// Each algorithm, stated plainly.
    fn search(&mut self, start: Point, goals: impl Goals, watcher: &mut impl Watcher) -> Ending {
        let Self { method, steps, prepared, labels, heap, solution, .. } = self;
        let (ends, guide) = ((start, goals), Guide::new(method, steps.maze, goals));
        let by_astar = |g, point| astar(g, guide.estimate(point));
        match &*prepared {
            Prepared::Greedy => search(
                ends,
                steps,
                |g, point| greedy(g, guide.estimate(point)),
                heap,
                labels,
                watcher,
            ),
            Prepared::AStar => search(ends, steps, by_astar, heap, labels, watcher),
            Prepared::Dijkstra => search(ends, steps, |g, _| dijkstra(g, 0), heap, labels, watcher),
            Prepared::Jps(scanner) => search(
                ends,
                &JumpPoints { steps, jumper: &**scanner, goals },
                by_astar,
                heap,
                labels,
                watcher,
            ),
            Prepared::JpsPlus(jumper) => {
                search(ends, &JumpPoints { steps, jumper, goals }, by_astar, heap, labels, watcher)
            }
            Prepared::Borrowed => borrowed::search(
                method.algorithm,
                start,
                steps,
                &guide,
                &mut solution.path,
                watcher,
            ),
        }
    }

    /// The same searches, made quicker where they can be: with buckets in place of the heap, and
    /// with a copy of the loop for each of the usual heuristics, its formula compiled in.
    fn run_tuned(&mut self, start: Point, goal: Point) -> &Solution {
        let Self { method, steps, prepared, labels, buckets, .. } = self;
        let (ends, guide) = ((start, goal), Guide::new(method, steps.maze, goal));
        let buckets_fit = method.is_admissible(steps.maze) && !steps.has_terrain;
        let ending = match (&*prepared, guide.heuristic, guide.weight) {
            (Prepared::AStar, Heuristic::Octile, 1.0) if buckets_fit => {
                let priority = |g, point| astar(g, Heuristic::Octile.estimate(point, goal));
                search(ends, steps, priority, buckets, labels, &mut ())
            }
            (Prepared::AStar, Heuristic::Manhattan, 1.0) if buckets_fit => {
                let priority = |g, point| astar(g, Heuristic::Manhattan.estimate(point, goal));
                search(ends, steps, priority, buckets, labels, &mut ())
            }
            (Prepared::AStar, ..) if buckets_fit => search(
                ends,
                steps,
                |g, point| astar(g, guide.estimate(point)),
                buckets,
                labels,
                &mut (),
            ),
            (Prepared::Dijkstra, ..) if buckets_fit => {
                search(ends, steps, |g, _| dijkstra(g, 0), buckets, labels, &mut ())
            }
            _ => self.search(start, goal, &mut ()),
        };
        self.conclude(start, ending)
    }

    fn conclude(&mut self, start: Point, ending: Ending) -> &Solution {
        let Solution { path, cost, iterations, gave_up } = &mut self.solution;
        let (Ending::Found(_, count) | Ending::Exhausted(count) | Ending::GaveUp(count)) = ending;
        (*iterations, *gave_up, *cost) = (count, matches!(ending, Ending::GaveUp(_)), None);
        let Ending::Found(goal, _) = ending else {
            path.clear();
            return &self.solution;
        };
        if !matches!(self.prepared, Prepared::Borrowed) {
            path.clear();
            self.labels.trace_path(start, goal, path);
        }
        *cost = Some(match self.steps.has_terrain {
            true => path_cost(path, |point| self.steps.maze.cost(point).unwrap_or(0)),
            false => path_cost(path, |_| 1),
        });
        &self.solution
    }
}
