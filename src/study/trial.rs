//! One method run over many scenarios, and checked against their published path lengths.

use super::baseline::{Baseline, Peer};
use super::comparison::{TOLERANCE, excess};
use crate::maze::{Maze, Scenario};
use crate::search::{SearchError, Solver, Variant};
use crate::util::{Instant, threads};

/// What came of one scenario.
#[derive(Clone, Debug)]
pub(crate) struct Answer<'a> {
    pub scenario: &'a Scenario,
    pub cost: Option<f64>,
    pub gave_up: bool,
    pub iterations: u64,
    pub seconds: f64,
}

impl Answer<'_> {
    /// Whether the search found a path, or rightly showed that there is none.
    pub fn is_solved(&self) -> bool {
        self.cost.is_some() || (self.scenario.length.is_none() && !self.gave_up)
    }

    pub fn is_optimal(&self) -> bool {
        match (self.cost, self.scenario.length) {
            (Some(cost), Some(length)) => (cost - length).abs() <= TOLERANCE,
            (cost, _) => cost.is_none() && self.is_solved(),
        }
    }

    pub fn excess(&self) -> Option<f64> {
        Some(excess(self.cost?, self.scenario.length?))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Trial<'a> {
    pub variant: Variant,
    pub heuristic: Option<String>,
    pub is_admissible: bool,
    promises_optimum: bool,
    /// The answers, in the order of the scenarios.
    pub answers: Vec<Answer<'a>>,
    pub prepare_seconds: f64,
    /// The size of the prepared tables, on the map where they were largest.
    pub table_bytes: usize,
}

impl<'a> Trial<'a> {
    pub fn new(variant: Variant) -> Self {
        Self {
            variant,
            heuristic: None,
            is_admissible: true,
            promises_optimum: true,
            answers: Vec::new(),
            prepare_seconds: 0.0,
            table_bytes: 0,
        }
    }

    /// Answers scenarios of one map on `jobs` threads, which share the tables that `prepare` makes.
    pub fn run<'m>(
        &mut self,
        map: &'m Maze,
        scenarios: &[&'a Scenario],
        jobs: usize,
        prepare: impl FnOnce(&Variant) -> Result<Solver<'m>, SearchError>,
        on_answer: impl Fn() + Sync,
    ) -> Result<(), SearchError> {
        let variant = &self.variant;
        let began = Instant::now();
        let solver = prepare(variant)?;
        self.table_bytes = self.table_bytes.max(solver.table_bytes());
        let mut solvers = solver.for_threads(jobs.min(scenarios.len()));
        self.prepare_seconds += began.elapsed().as_secs_f64();
        let answers = threads::map(&mut solvers, scenarios, 4, |solver, &scenario| {
            let began = Instant::now();
            let found = solver.solve_between(scenario.start, scenario.goal)?;
            let seconds = began.elapsed().as_secs_f64();
            on_answer();
            let cost = found.cost;
            let gave_up = found.gave_up;
            let iterations = found.iterations;
            Ok(Answer {
                scenario,
                cost,
                gave_up,
                iterations,
                seconds,
            })
        });
        self.answers
            .extend(answers.into_iter().collect::<Result<Vec<_>, _>>()?);
        self.answers
            .sort_by_key(|answer| answer.scenario.span.start);
        self.heuristic = variant.heuristic(map);
        self.is_admissible = variant.is_admissible(map);
        self.promises_optimum &= variant.promises_optimum(map);
        Ok(())
    }

    pub fn count(&self, holds: impl Fn(&Answer<'a>) -> bool) -> u64 {
        self.answers.iter().filter(|answer| holds(answer)).count() as u64
    }

    pub fn iterations(&self) -> u64 {
        self.answers.iter().map(|answer| answer.iterations).sum()
    }

    pub fn seconds(&self) -> f64 {
        self.answers.iter().map(|answer| answer.seconds).sum()
    }

    /// The mean over the paths found; `None` if there are none.
    pub fn mean_excess(&self) -> Option<f64> {
        let paths = self.count(|answer| answer.excess().is_some());
        (paths > 0)
            .then(|| self.answers.iter().filter_map(Answer::excess).sum::<f64>() / paths as f64)
    }

    /// The answers that should have been optimal and were not. Giving up breaks no promise.
    pub fn broken_promises(&self) -> impl Iterator<Item = &Answer<'a>> {
        self.answers
            .iter()
            .filter(|answer| self.promises_optimum && !answer.gave_up && !answer.is_optimal())
    }
}

/// The `pathfinding` crate's A*, run over the same scenarios as a [`Trial`].
#[derive(Default)]
pub(crate) struct BaselineTrial {
    pub queries: u64,
    /// How many of its answers have the published length.
    pub optimal: u64,
    pub seconds: f64,
}

impl BaselineTrial {
    pub fn run(
        &mut self,
        map: &Maze,
        scenarios: &[&Scenario],
        jobs: usize,
        on_answer: impl Fn() + Sync,
    ) {
        let baseline = Baseline::new(map);
        let answers = threads::map(&mut vec![(); jobs], scenarios, 4, |(), &scenario| {
            let began = Instant::now();
            let cost = baseline.solve(Peer::AStar, scenario.start, scenario.goal);
            let seconds = began.elapsed().as_secs_f64();
            on_answer();
            Answer {
                scenario,
                cost,
                gave_up: false,
                iterations: 0,
                seconds,
            }
        });
        for answer in answers {
            self.queries += 1;
            self.optimal += u64::from(answer.is_optimal());
            self.seconds += answer.seconds;
        }
    }

    /// How many times as fast a trial's queries were; `None` if there were none.
    pub fn speedup_of(&self, trial: &Trial) -> Option<f64> {
        Some(self.seconds / trial.seconds()).filter(|ratio| ratio.is_finite())
    }
}
