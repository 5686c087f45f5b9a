//! The time, memory and threads that preparing may use.

use std::sync::OnceLock;
use std::time::Duration;

use crate::util::{Instant, threads};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Budget {
    pub time: Duration,
    pub bytes: usize,
    /// `None` for one on each core.
    pub threads: Option<usize>,
}

impl Budget {
    pub const DEFAULT: Self = Self {
        time: Duration::from_secs(60),
        bytes: 2_000_000_000,
        threads: None,
    };
}

/// Told how much of the preparing is done, from 0 to 1.
pub(crate) type Progress<'a> = &'a (dyn Fn(f64) + Sync);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Limit {
    Time,
    Memory,
}

#[derive(Clone, Copy)]
pub(super) enum Stage {
    Subgoals,
    Contraction,
    Hubs,
    Landmarks,
}

impl Stage {
    /// The share of the time by which it must end, so that later stages have some.
    fn deadline(self) -> f64 {
        [0.6, 0.6, 0.85, 1.0][self as usize]
    }

    /// Its stretch of the progress bar.
    fn stretch(self) -> (f64, f64) {
        const MARKS: [f64; 5] = [0.0, 0.1, 0.7, 0.95, 1.0];
        (MARKS[self as usize], MARKS[self as usize + 1])
    }
}

/// What is left of a budget.
pub(super) struct Allowance<'a> {
    budget: Budget,
    pub threads: usize,
    pub stage: Stage,
    began: Instant,
    /// The bytes that finished stages keep, and a margin: a list that grows is there twice for a moment.
    held: usize,
    /// The limit for which it first said no.
    pub stopped_by: OnceLock<Limit>,
    progress: Progress<'a>,
}

impl<'a> Allowance<'a> {
    pub fn new(budget: Budget, progress: Progress<'a>) -> Self {
        Self {
            budget,
            threads: budget.threads.unwrap_or_else(threads::cores),
            stage: Stage::Subgoals,
            began: Instant::now(),
            held: budget.bytes / 8,
            stopped_by: OnceLock::new(),
            progress,
        }
    }

    pub fn hold(&mut self, bytes: usize) {
        self.held += bytes;
    }

    /// Whether this stage may go on, if it needs so many bytes. A refusal is noted.
    pub fn grants(&self, bytes: usize) -> bool {
        let limit = if self.held.saturating_add(bytes) > self.budget.bytes {
            Limit::Memory
        } else if self.began.elapsed().as_secs_f64()
            >= self.stage.deadline() * self.budget.time.as_secs_f64()
        {
            Limit::Time
        } else {
            return true;
        };
        self.stopped_by.get_or_init(|| limit);
        false
    }

    pub fn spare_bytes(&self) -> usize {
        self.budget.bytes.saturating_sub(self.held)
    }

    /// How many things of a size to work on between two looks at the budget: at least one, and no
    /// more than fit a twentieth of what is spare.
    pub fn at_once(&self, bytes_each: usize, most: usize) -> usize {
        (self.spare_bytes() / 20 / bytes_each.max(1)).clamp(1, most)
    }

    /// Tells how much of this stage is done, from 0 to 1.
    pub fn report(&self, done: f64) {
        let (from, to) = self.stage.stretch();
        (self.progress)((from + done * (to - from)).min(to));
    }
}
