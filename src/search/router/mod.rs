//! Answers many queries on a map that may change, and finds out which algorithm does so fastest.
//!
//! No rule could tell beforehand. JPS is ten times as fast as A* on open ground, and slower among
//! scattered stones. A hierarchy takes from a tenth to twenty microseconds a point to prepare. So
//! the router measures: it prepares the tables on other threads once the queries are worth it, and
//! now and then puts one query to a second algorithm.

mod chooser;

use super::dispatch::tables::{HeuristicFn, PreparedMaze};
use super::{
    Algorithm, MethodSpec, Pathfinder, Progress, SearchError, Searcher, Solution, Variant,
};
use crate::board::Point;
use crate::maze::Maze;
use crate::util::{Instant, Monitor, threads};
use chooser::{CANDIDATES, Chooser};

/// About what A* takes for each point that it expands.
const SECONDS_PER_POINT: f64 = 30e-9;
/// A smaller map is treated as if it had this many points, so that its trials are long enough to time.
const MIN_AREA: usize = 1 << 16;
/// A thread takes this many queries at a time.
const CHUNK: usize = 16;
/// A query that takes longer than this for each iteration and each point of its path was held up by
/// something else. Without this limit, one hiccup could change the paths of a run of a few queries.
const MAX_SECONDS_PER_STEP: f64 = 2e-6;

/// Answers many queries on one map, on all cores.
///
/// It keeps its tables and what it has measured, so a later batch is answered faster than the first.
/// Doors are taken as open.
///
/// ```
/// use gomaze::Monitor;
/// use gomaze::board::Point;
/// use gomaze::maze::Maze;
/// use gomaze::search::Router;
///
/// let mut router = Router::new(Maze::new(9, 9)?);
/// let queries = [3, 8].map(|x| (Point::new(0, 0), Point::new(x, 1)));
/// let solutions = router.solve_all(&queries, &Monitor::default())?;
/// assert_eq!([solutions[0].cost, solutions[1].cost], [Some(4.0), Some(9.0)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Router {
    pub(crate) pathfinder: Pathfinder,
    own_heuristic: Option<Box<HeuristicFn>>,
    /// Whether the algorithm was named, so that there is nothing to choose.
    is_pinned: bool,
    /// Those that `solve_all` has used so far.
    workers: Vec<Worker>,
}

/// What one thread needs to ask a [`Router`].
pub(crate) struct Worker {
    searcher: Searcher,
    /// `None` if the router is pinned.
    chooser: Option<Chooser>,
    answered: usize,
    /// How many queries are known to be coming in all.
    expected: usize,
}

impl Router {
    /// A router that chooses among A*, JPS and the hierarchy by timing them. Every path is a shortest
    /// one, but which of several it finds may differ from run to run.
    pub fn new(map: Maze) -> Self {
        Self {
            pathfinder: Pathfinder::before_the_hierarchy(map),
            own_heuristic: None,
            is_pinned: false,
            workers: Vec::new(),
        }
    }

    /// A router that prepares for one method now, and keeps to it.
    pub fn with_method(map: Maze, method: &MethodSpec) -> Result<Self, SearchError> {
        Self::pinned(map, &method.0, &|_| {})
    }

    pub(crate) fn pinned(
        map: Maze,
        variant: &Variant,
        progress: Progress,
    ) -> Result<Self, SearchError> {
        let formula = variant.formula.clone();
        Ok(Self {
            pathfinder: Pathfinder::with_progress(map, variant.method, progress)?,
            own_heuristic: formula
                .map(|formula| Box::new(move |point, goal| formula.value(point, goal)) as _),
            is_pinned: true,
            workers: Vec::new(),
        })
    }

    /// Searches from each start to its goal, and gives the solutions in order. `monitor` counts the
    /// queries.
    pub fn solve_all(
        &mut self,
        queries: &[(Point, Point)],
        monitor: &Monitor,
    ) -> Result<Vec<Solution>, SearchError> {
        let mut workers = std::mem::take(&mut self.workers);
        // Asking the system for its cores takes longer than a few queries do.
        if workers.is_empty() {
            workers.resize_with(threads::cores(), || self.worker(0));
        }
        for worker in &mut workers {
            worker.expected = worker.answered + queries.len();
        }
        let solutions = threads::map(&mut workers, queries, CHUNK, |worker, &(start, goal)| {
            if monitor.is_stopped() {
                return Err(SearchError::Stopped);
            }
            let (solution, _) = self.solve(worker, start, goal)?;
            monitor.count_one();
            Ok(solution.clone())
        });
        self.workers = workers;
        solutions.into_iter().collect()
    }

    /// `expected` is the number of queries that are known to be coming, on all threads together.
    pub(crate) fn worker(&self, expected: usize) -> Worker {
        let mut searcher = Searcher::new();
        searcher.allocate_for(self.pathfinder.prepared());
        let area = self.pathfinder.maze().size().area().max(MIN_AREA);
        let chooser = || Chooser::new(SECONDS_PER_POINT * area as f64, self.is_cluttered());
        Worker {
            searcher,
            chooser: (!self.is_pinned).then(chooser),
            answered: 0,
            expected,
        }
    }

    /// Whether so many stones are scattered over open ground that jumps will be short. This is only a
    /// guess at the first champion, which matters to a run that is too short for trials.
    fn is_cluttered(&self) -> bool {
        let PreparedMaze { maze, tables, .. } = self.pathfinder.prepared();
        let steps = tables.steps(maze);
        let size = maze.size();
        let sample = (0..size.area())
            .step_by((size.area() / 500) | 1)
            .map(|index| size.point(index));
        let exits: Vec<u32> = sample
            .filter(|&point| maze.is_open(point))
            .map(|point| steps.exits(point).0.count_ones())
            .collect();
        // A point with seven of its eight exits lies off the corner of a stone, where a jump must stop.
        size.area() >= MIN_AREA / 4
            && 10 * exits.iter().filter(|&&count| count == 7).count() > exits.len()
    }

    /// Answers a query. Also returns the algorithm that answered.
    pub(crate) fn solve<'w>(
        &self,
        worker: &'w mut Worker,
        start: Point,
        goal: Point,
    ) -> Result<(&'w Solution, Algorithm), SearchError> {
        let prepared = PreparedMaze {
            own_heuristic: self.own_heuristic.as_deref(),
            ..self.pathfinder.prepared()
        };
        let prepared_for = |algorithm| PreparedMaze {
            algorithm,
            ..prepared
        };
        let searcher = &mut worker.searcher;
        let Some(chooser) = &mut worker.chooser else {
            let algorithm = self.pathfinder.algorithm();
            let solution = searcher.between(prepared_for(algorithm), start, goal)?;
            self.pathfinder.prepare_if_due(solution.iterations);
            return Ok((solution, algorithm));
        };
        let time = |algorithm| {
            let began = Instant::now();
            let solution = searcher.between(prepared_for(algorithm), start, goal)?;
            let steps = solution.iterations + solution.path.len() as u64 + 1;
            let seconds = began.elapsed().as_secs_f64();
            Ok(seconds.min(MAX_SECONDS_PER_STEP * steps as f64))
        };
        let is_ready = CANDIDATES.map(|one| self.pathfinder.can_answer_with(one));
        let algorithm = chooser.run(is_ready, time)?;
        worker.answered += 1;
        if chooser.is_worth_preparing(worker.expected as f64 / worker.answered as f64) {
            self.pathfinder.prepare_if_due(searcher.solution.iterations);
        }
        Ok((&searcher.solution, algorithm))
    }
}

impl std::fmt::Debug for Router {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Router").finish_non_exhaustive()
    }
}
