//! Several methods on one maze, timed and compared with the optimum.

use std::time::Duration;

use super::timing::{Timing, time_in_turns};
use crate::board::Point;
use crate::maze::Maze;
use crate::render::{Explored, table};
use crate::search::{Algorithm, Reference, SearchError, Solution, Solver, Variant, optimum, walk};
use crate::util::Instant;

/// Costs closer than this are the same. The searches round step costs to integers, and on a huge
/// map the rounding adds up, but to less than this.
pub(crate) const TOLERANCE: f64 = 0.01;

/// One method's result.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub variant: Variant,
    pub solution: Solution,
    pub timing: Timing,
    pub prepare_seconds: f64,
    /// A prepared hierarchy answered. It did most of its work while it prepared, so its iterations
    /// cannot be compared with those of the other algorithms.
    pub used_hierarchy: bool,
}

/// On a larger maze, the independent search would take many times as long as those that it checks.
const MAX_POINTS_TO_VERIFY: usize = 256 * 256;

/// With more goals than this, `tour` seldom proves its walk, so it runs only if it is asked for.
const MAX_GOALS_TO_PROVE: usize = 60;

/// Searches that take turns all hold their memory at once. On a larger maze that would be too
/// much, so each search is timed and dropped before the next one is prepared.
const MAX_POINTS_TO_TAKE_TURNS: usize = 512 * 512;

/// Which search found the optimum that the runs are compared with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OptimumSource {
    Independent(Reference),
    /// One of our own algorithms that is guaranteed to find a shortest path.
    Own(Algorithm),
    /// No search proved the shortest walk.
    Unknown,
}

impl OptimumSource {
    pub fn name(self) -> Option<&'static str> {
        match self {
            Self::Independent(Reference::Crate) => Some("pathfinding"),
            Self::Independent(Reference::Lean) => Some("reference"),
            Self::Own(algorithm) => Some(algorithm.name()),
            Self::Unknown => None,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Comparison {
    pub optimum: Option<f64>,
    pub optimum_source: OptimumSource,
    /// Costs that are closer than this are the same.
    pub tolerance: f64,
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

    /// Like `new`, but `prepare` makes each solver. With `must_verify`, an independent search finds
    /// the optimum, however large the maze is.
    pub fn preparing<'m>(
        maze: &'m Maze,
        variants: &[Variant],
        must_verify: bool,
        prepare: impl Fn(&Variant) -> Result<Solver<'m>, SearchError>,
    ) -> Result<Self, SearchError> {
        let mut runs = Vec::new();
        let mut left_out = Vec::new();
        let take_turns = maze.size().area() <= MAX_POINTS_TO_TAKE_TURNS;
        for group in variants.chunks(if take_turns { usize::MAX } else { 1 }) {
            let mut searches = Vec::new();
            for variant in group {
                let began = Instant::now();
                match prepare(variant) {
                    Err(SearchError::NotApplicable { algorithm, why }) => {
                        left_out.push((algorithm, why))
                    }
                    solver => searches.push(PreparedSearch {
                        variant,
                        solver: solver?,
                        prepare_time: began.elapsed(),
                    }),
                }
            }
            runs.extend(run_in_turns(searches));
        }
        let end_and_cost = |solution: &Solution| solution.path.last().copied().zip(solution.cost);
        let is_sure = |run: &&Run| run.variant.promises_optimum(maze) && !run.solution.gave_up;
        let (optimum_source, best) = if maze.task().is_walk() {
            let own_tour = runs
                .iter()
                .find(|run| run.variant.algorithm() == Algorithm::Tour);
            let is_worth_trying = must_verify || maze.goals().len() <= MAX_GOALS_TO_PROVE;
            let tour = (own_tour.map(|run| run.solution.clone()))
                .or_else(|| is_worth_trying.then(|| walk::best_tour(maze))?);
            match (tour.filter(Solution::is_proven), runs.iter().find(is_sure)) {
                (Some(tour), _) => (OptimumSource::Own(Algorithm::Tour), end_and_cost(&tour)),
                (_, Some(run)) => (
                    OptimumSource::Own(run.variant.algorithm()),
                    end_and_cost(&run.solution),
                ),
                _ => (OptimumSource::Unknown, None),
            }
        } else if must_verify || maze.size().area() <= MAX_POINTS_TO_VERIFY {
            (
                OptimumSource::Independent(Reference::for_maze(maze)),
                optimum(maze),
            )
        } else if let Some(run) = runs.iter().find(is_sure) {
            (
                OptimumSource::Own(run.variant.algorithm()),
                end_and_cost(&run.solution),
            )
        } else {
            (
                OptimumSource::Own(Algorithm::AStar),
                end_and_cost(Solver::new(maze, Algorithm::AStar)?.solve()),
            )
        };
        let (goal, optimum) = best.unzip();
        Ok(Self {
            optimum,
            optimum_source,
            // Float costs may be of any size, so only a share of the optimum means anything.
            tolerance: match optimum {
                Some(optimum) if maze.has_float_costs() => 1e-6 * optimum,
                _ => TOLERANCE,
            },
            goal: goal.unwrap_or(maze.goal()),
            runs,
            left_out,
        })
    }

    /// The first of the runs that found the cheapest path, with its cost.
    pub fn cheapest_run(&self) -> Option<(f64, &Run)> {
        self.runs
            .iter()
            .filter_map(|run| Some((run.solution.cost?, run)))
            .min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// How much more a run's path costs than the optimum, as a fraction. It is negative if an
    /// any-angle path is shorter than the best path by steps.
    pub fn excess(&self, run: &Run) -> Option<f64> {
        Some(excess_beyond(
            run.solution.cost?,
            self.optimum?,
            self.tolerance,
        ))
    }
}

pub(crate) fn excess(cost: f64, optimum: f64) -> f64 {
    excess_beyond(cost, optimum, TOLERANCE)
}

fn excess_beyond(cost: f64, optimum: f64, tolerance: f64) -> f64 {
    if (cost - optimum).abs() > tolerance {
        cost / optimum - 1.0
    } else {
        0.0
    }
}

/// A search that is ready to be timed.
struct PreparedSearch<'a, 'm> {
    variant: &'a Variant,
    solver: Solver<'m>,
    prepare_time: Duration,
}

fn run_in_turns(mut searches: Vec<PreparedSearch>) -> Vec<Run> {
    let began = Instant::now();
    let timings = time_in_turns(
        &mut searches,
        |search| search.solver.solve().iterations,
        || began.elapsed(),
    );
    let run = |(search, timing): (PreparedSearch, Timing)| Run {
        variant: search.variant.clone(),
        used_hierarchy: search.solver.algorithm() == Algorithm::Hierarchy,
        solution: search.solver.into_solution(),
        timing,
        prepare_seconds: search.prepare_time.as_secs_f64(),
    };
    searches.into_iter().zip(timings).map(run).collect()
}

impl Run {
    /// Whether its iterations can be compared with those of other algorithms.
    pub fn expands_points(&self) -> bool {
        !self.used_hierarchy && self.solution.lower_bound.is_none()
    }

    pub fn cost_in_words(&self) -> String {
        let failure = if self.solution.gave_up {
            "gave up"
        } else {
            "no path"
        };
        self.solution.cost.map_or(failure.to_owned(), table::cost)
    }

    /// Runs the search again, and records the points that it explores in the first `until`
    /// iterations. Recording them in the timed run would slow it down.
    pub fn explore(
        &self,
        maze: &Maze,
        until: u32,
        keeps_costs: bool,
    ) -> Result<Explored, SearchError> {
        let mut explored = super::unexplored(maze, &self.variant, keeps_costs);
        if self.variant.algorithm() == Algorithm::Tour && maze.task().is_walk() {
            return Ok(explored);
        }
        let mut is_wanted = true;
        self.variant
            .solver(maze)?
            .solve_watching(|event| is_wanted = is_wanted && explored.note(event, until));
        Ok(explored)
    }
}
