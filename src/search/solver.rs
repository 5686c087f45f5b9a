//! A method made ready for one maze, to answer any number of queries.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use super::dispatch::tables::{HeuristicFn, PreparedMaze, Tables};
use super::observer::{Event, Observer};
use super::searcher::Searcher;
use super::walk::Walker;
use super::{Algorithm, Limit, Method, Progress, SearchError, Solution};
use crate::board::Point;
use crate::maze::Maze;

/// A caller's own heuristic. The wrapper keeps a [`Solver`] usable in `catch_unwind`.
struct OwnHeuristic(AssertUnwindSafe<Box<HeuristicFn>>);

impl fmt::Debug for OwnHeuristic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OwnHeuristic").finish_non_exhaustive()
    }
}

/// Searches a maze that it borrows, and keeps its memory from one query to the next as a
/// [`Searcher`] does. To own the maze, edit it or share it among threads, use a
/// [`Pathfinder`](super::Pathfinder).
#[derive(Debug)]
pub struct Solver<'m> {
    shared: Shared<'m>,
    searcher: Searcher,
}

#[derive(Clone, Debug)]
struct Shared<'m> {
    maze: &'m Maze,
    tables: Arc<Tables>,
    own_heuristic: Option<Arc<OwnHeuristic>>,
    /// For a maze with goals to visit or keys.
    walker: Option<Arc<Walker>>,
}

impl Shared<'_> {
    fn prepared(&self) -> PreparedMaze<'_> {
        let own_heuristic = self.own_heuristic.as_ref().map(|own| &**own.0);
        PreparedMaze {
            own_heuristic,
            ..PreparedMaze::new(self.maze, &self.tables)
        }
    }
}

#[cfg_attr(
    not(feature = "cli"),
    allow(dead_code, reason = "only a front end asks about the tables")
)]
impl<'m> Solver<'m> {
    /// Prepares to search `maze` with an [`Algorithm`] or a [`Method`].
    pub fn new(maze: &'m Maze, method: impl Into<Method>) -> Result<Self, SearchError> {
        Self::with_progress(maze, method.into(), &|_| {})
    }

    pub(crate) fn with_progress(
        maze: &'m Maze,
        method: Method,
        progress: Progress,
    ) -> Result<Self, SearchError> {
        let walker = maze
            .task()
            .is_walk()
            .then(|| Walker::new(maze, method))
            .transpose()?;
        let tables = Arc::new(Tables::new(maze, method, progress)?);
        Ok(Self::sharing(Shared {
            maze,
            tables,
            own_heuristic: None,
            walker: walker.map(Arc::new),
        }))
    }

    fn sharing(shared: Shared<'m>) -> Self {
        let mut searcher = Searcher::new();
        searcher.allocate_for(shared.prepared());
        Self { shared, searcher }
    }

    /// Makes one solver for each thread. They all share the same tables.
    pub(crate) fn for_threads(self, threads: usize) -> Vec<Self> {
        let mut solvers: Vec<Self> = (1..threads)
            .map(|_| Self::sharing(self.shared.clone()))
            .collect();
        solvers.push(self);
        solvers
    }

    /// The memory that its tables take.
    pub(crate) fn table_bytes(&self) -> usize {
        self.shared.tables.bytes()
    }

    /// The limit of the budget that stopped preprocessing early, if one did.
    pub(crate) fn stopped_by(&self) -> Option<Limit> {
        self.shared.tables.stopped_by()
    }

    /// The algorithm that answers queries. It differs from the one asked for if no hierarchy fitted
    /// the budget.
    pub(crate) fn algorithm(&self) -> Algorithm {
        self.shared.prepared().effective_algorithm()
    }

    /// Estimates the cost from a point to a goal with a closure, in place of the method's heuristic.
    /// The method's weight still scales it. Below 0, or not a number, counts as 0. A walk that
    /// visits every goal or finds keys does not use it.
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
        mut self,
        estimate: impl Fn(Point, Point) -> f64 + Send + Sync + 'static,
    ) -> Self {
        if self.shared.tables.method.algorithm.uses_heuristic() {
            let own = OwnHeuristic(AssertUnwindSafe(Box::new(estimate)));
            self.shared.own_heuristic = Some(Arc::new(own));
        }
        self
    }

    /// Searches from the maze's own start to its goal, or to any of them if it has several. If the
    /// maze has [goals to visit](Maze::set_visits_all) or keys, it searches for that walk.
    pub fn solve(&mut self) -> &Solution {
        self.run(None)
    }

    /// Searches between any two open points.
    pub fn solve_between(&mut self, start: Point, goal: Point) -> Result<&Solution, SearchError> {
        self.searcher.between(self.shared.prepared(), start, goal)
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
        self.run(Some(&mut (&mut watch as &mut dyn FnMut(Event))))
    }

    pub(crate) fn into_solution(self) -> Solution {
        self.searcher.solution
    }

    pub(crate) fn run(&mut self, observer: Option<&mut dyn Observer>) -> &Solution {
        let maze = self.shared.maze;
        if let Some(walker) = &self.shared.walker {
            self.searcher.solution = walker.run(maze, observer);
            return &self.searcher.solution;
        }
        self.searcher
            .run(self.shared.prepared(), maze.start(), maze.goals(), observer)
    }
}
