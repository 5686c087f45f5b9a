//! Several methods on one maze, timed and held against the optimum.

use std::time::Duration;

use crate::board::Point;
use crate::maze::Maze;
use crate::render::{Explored, table};
use crate::search::{Algorithm, Reference, SearchError, Solution, Solver, Variant, optimum};
use crate::util::Instant;

/// Costs closer than this are the same. Searching in whole units can err by less on huge maps.
pub(crate) const TOLERANCE: f64 = 0.01;

/// One method's result.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub variant: Variant,
    pub solution: Solution,
    pub seconds: f64,
    pub prepare_seconds: f64,
}

/// On a larger maze, the independent search would take many times as long as those that it checks.
const MOST_POINTS_TO_VERIFY: usize = 256 * 256;

/// Who worked the optimum out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Judge {
    Independent(Reference),
    /// One of our own searches that promises it.
    Own(Algorithm),
}

impl Judge {
    pub fn name(self) -> &'static str {
        match self {
            Self::Independent(Reference::Crate) => "pathfinding",
            Self::Independent(Reference::Lean) => "reference",
            Self::Own(algorithm) => algorithm.name(),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Comparison {
    pub optimum: Option<f64>,
    pub judge: Judge,
    /// The goal that the optimum leads to, or the first if there is no path.
    pub goal: Point,
    pub runs: Vec<Run>,
    /// The algorithms that do not apply to the maze, and why.
    pub left_out: Vec<(Algorithm, &'static str)>,
}

impl Comparison {
    pub fn new(maze: &Maze, variants: &[Variant]) -> Result<Self, SearchError> {
        Self::preparing(maze, variants, false, |variant| variant.solver(maze))
    }

    /// With the caller's own way to make each solver. `must_verify` has the optimum worked out
    /// independently, however large the maze.
    pub fn preparing<'m>(
        maze: &'m Maze,
        variants: &[Variant],
        must_verify: bool,
        prepare: impl Fn(&Variant) -> Result<Solver<'m>, SearchError>,
    ) -> Result<Self, SearchError> {
        let (mut runs, mut left_out) = (Vec::new(), Vec::new());
        for variant in variants {
            let began = Instant::now();
            match prepare(variant) {
                Err(SearchError::NotApplicable { algorithm, why }) => {
                    left_out.push((algorithm, why))
                }
                solver => runs.push(Run::new(variant, solver?, began.elapsed())),
            }
        }
        let end_and_cost = |solution: &Solution| solution.path.last().copied().zip(solution.cost);
        let is_sure = |run: &&Run| run.variant.promises_optimum(maze) && !run.solution.gave_up;
        let (judge, best) = if must_verify || maze.size().area() <= MOST_POINTS_TO_VERIFY {
            (Judge::Independent(Reference::for_maze(maze)), optimum(maze))
        } else if let Some(run) = runs.iter().find(is_sure) {
            (Judge::Own(run.variant.algorithm()), end_and_cost(&run.solution))
        } else {
            (
                Judge::Own(Algorithm::AStar),
                end_and_cost(Solver::new(maze, Algorithm::AStar)?.solve()),
            )
        };
        let (goal, optimum) = best.unzip();
        Ok(Self { optimum, judge, goal: goal.unwrap_or(maze.goal()), runs, left_out })
    }

    /// How much dearer a run's path is than the optimum, as a fraction. At any angle it can be cheaper.
    pub fn excess(&self, run: &Run) -> Option<f64> {
        Some(excess(run.solution.cost?, self.optimum?))
    }
}

pub(crate) fn excess(cost: f64, optimum: f64) -> f64 {
    if (cost - optimum).abs() > TOLERANCE { cost / optimum - 1.0 } else { 0.0 }
}

impl Run {
    /// Runs the search. One too quick to time alone is repeated, for the median.
    fn new(variant: &Variant, mut solver: Solver, preparing: Duration) -> Self {
        // In a browser, somebody is drawing and waits for the answer.
        const ENOUGH_TIME: Duration =
            Duration::from_millis(if cfg!(target_family = "wasm") { 2 } else { 10 });
        const ENOUGH_REPEATS: usize = 101;
        let (began, mut times) = (Instant::now(), Vec::new());
        while times.is_empty() || (times.len() < ENOUGH_REPEATS && began.elapsed() < ENOUGH_TIME) {
            let start = Instant::now();
            solver.solve();
            times.push(start.elapsed());
        }
        times.sort();
        // A browser's clock is too coarse for one search, so there it is the mean.
        let seconds = match cfg!(target_family = "wasm") {
            true => began.elapsed().as_secs_f64() / times.len() as f64,
            false => times[(times.len() - 1) / 2].as_secs_f64(),
        };
        Self {
            variant: variant.clone(),
            solution: solver.into_solution(),
            seconds,
            prepare_seconds: preparing.as_secs_f64(),
        }
    }

    pub fn cost_in_words(&self) -> String {
        let failure = if self.solution.gave_up { "gave up" } else { "no path" };
        self.solution.cost.map_or(failure.to_owned(), table::cost)
    }

    /// Runs the search again to see where it had been after so many iterations. That is kept out of
    /// the timed run.
    pub fn explore(
        &self,
        maze: &Maze,
        until: u32,
        keeps_costs: bool,
    ) -> Result<Explored, SearchError> {
        let (mut explored, mut is_wanted) =
            (super::unexplored(maze, &self.variant, keeps_costs), true);
        self.variant
            .solver(maze)?
            .solve_watching(|event| is_wanted = is_wanted && explored.note(event, until));
        Ok(explored)
    }
}
