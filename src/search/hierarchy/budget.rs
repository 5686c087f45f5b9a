//! The time, memory and threads that preparing may use.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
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
    pub const DEFAULT: Self =
        Self { time: Duration::from_secs(60), bytes: 2_000_000_000, threads: None };
}

/// Told how much of the preparing is done, from 0 to 1.
pub(crate) type Progress<'a> = &'a (dyn Fn(f64) + Sync);

/// What is left of a budget.
pub(super) struct Allowance<'a> {
    budget: Budget,
    pub threads: usize,
    began: Instant,
    /// How long after the beginning this stage must end.
    deadline: Duration,
    /// The bytes that finished stages keep.
    held: usize,
    was_met: AtomicBool,
    /// This stage's stretch of the progress bar.
    stretch: Range<f64>,
    progress: Progress<'a>,
}

impl<'a> Allowance<'a> {
    pub fn new(budget: Budget, progress: Progress<'a>) -> Self {
        Self {
            budget,
            threads: budget.threads.unwrap_or_else(threads::cores),
            began: Instant::now(),
            deadline: budget.time,
            held: 0,
            was_met: AtomicBool::new(false),
            stretch: 0.0..1.0,
            progress,
        }
    }

    /// Begins a stage, which must end by this share of the time, so that later ones have some.
    pub fn begin(&mut self, stretch: Range<f64>, share_of_time: f64) {
        let deadline = Duration::try_from_secs_f64(self.budget.time.as_secs_f64() * share_of_time);
        (self.stretch, self.deadline) = (stretch, deadline.unwrap_or(self.budget.time));
    }

    pub fn hold(&mut self, bytes: usize) {
        self.held += bytes;
    }

    /// Whether this stage may go on, if it needs so many bytes.
    pub fn allows(&self, bytes: usize) -> bool {
        let is_within = self.held.saturating_add(bytes) <= self.budget.bytes
            && self.began.elapsed() < self.deadline;
        if !is_within {
            self.was_met.store(true, Ordering::Relaxed);
        }
        is_within
    }

    pub fn spare_bytes(&self) -> usize {
        self.budget.bytes.saturating_sub(self.held)
    }

    /// How many things of a size to work on between two looks at the budget: at least one, and no
    /// more than fit a twentieth of what is spare.
    pub fn at_once(&self, bytes_each: usize, most: usize) -> usize {
        (self.spare_bytes() / 20 / bytes_each.max(1)).clamp(1, most)
    }

    pub fn was_met(&self) -> bool {
        self.was_met.load(Ordering::Relaxed)
    }

    /// Tells how much of this stage is done, from 0 to 1.
    pub fn report(&self, done: f64) {
        (self.progress)(self.stretch.start + done * (self.stretch.end - self.stretch.start));
    }
}
