//! Several methods on one maze, timed and held against the optimum.

use std::time::Duration;

use crate::board::Point;
use crate::maze::Maze;
use crate::render::Explored;
use crate::search::{Algorithm, SearchError, Solution, Variant, optimum};
use crate::util::Instant;

/// Costs closer than this are the same. Searching in whole units can err by less on huge maps.
pub(crate) const TOLERANCE: f64 = 0.01;

/// One method's result.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub variant: Variant,
    pub solution: Solution,
    pub seconds: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Comparison {
    pub optimum: Option<f64>,
    /// The goal that the optimum leads to, or the first if there is no path.
    pub goal: Point,
    pub runs: Vec<Run>,
    /// The algorithms that do not apply to the maze, and why.
    pub left_out: Vec<(Algorithm, &'static str)>,
}

impl Comparison {
    pub fn new(maze: &Maze, variants: &[Variant]) -> Result<Self, SearchError> {
        let (goal, optimum) = optimum(maze).unzip();
        let mut comparison = Self {
            optimum,
            goal: goal.unwrap_or(maze.goal()),
            runs: Vec::new(),
            left_out: Vec::new(),
        };
        for variant in variants {
            match Run::new(maze, variant) {
                Err(SearchError::NotApplicable { algorithm, why }) => {
                    comparison.left_out.push((algorithm, why))
                }
                run => comparison.runs.push(run?),
            }
        }
        Ok(comparison)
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
    fn new(maze: &Maze, variant: &Variant) -> Result<Self, SearchError> {
        const ENOUGH_TIME: Duration = Duration::from_millis(10);
        const ENOUGH_REPEATS: usize = 101;
        let mut solver = variant.solver(maze)?;
        let (began, mut times) = (Instant::now(), Vec::new());
        while times.is_empty() || (times.len() < ENOUGH_REPEATS && began.elapsed() < ENOUGH_TIME) {
            let start = Instant::now();
            solver.solve();
            times.push(start.elapsed());
        }
        times.sort();
        let seconds = times[(times.len() - 1) / 2].as_secs_f64();
        Ok(Self { variant: variant.clone(), solution: solver.into_solution(), seconds })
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
