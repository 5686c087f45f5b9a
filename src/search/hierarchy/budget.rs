//! The time, memory and threads that preprocessing may use.

use std::sync::OnceLock;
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
    pub const DEFAULT: Self = Self {
        time: Duration::from_secs(60),
        bytes: 2_000_000_000,
        threads: None,
    };
}

/// A callback that is told how much of the preprocessing is done, from 0 to 1.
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
    HubLabels,
    Landmarks,
}

impl Stage {
    /// The fraction of the time budget by which this stage must end, so that later stages have time
    /// too.
    fn deadline(self) -> f64 {
        [0.6, 0.6, 0.85, 1.0][self as usize]
    }

    /// The part of the progress bar that this stage fills.
    fn progress_range(self) -> (f64, f64) {
        const MARKS: [f64; 5] = [0.0, 0.1, 0.7, 0.95, 1.0];
        (MARKS[self as usize], MARKS[self as usize + 1])
    }
}

/// Tracks how much of a budget preprocessing has used.
pub(super) struct BudgetTracker<'a> {
    budget: Budget,
    pub threads: usize,
    pub stage: Stage,
    began: Instant,
    /// The memory that finished stages keep, plus a margin, because a `Vec` that grows needs its
    /// old and its new buffer for a moment.
    used_bytes: usize,
    /// The first limit that was reached.
    pub stopped_by: OnceLock<Limit>,
    progress: Progress<'a>,
    /// Another thread sets this if the result is no longer wanted. The time is then up.
    is_abandoned: &'a AtomicBool,
}

impl<'a> BudgetTracker<'a> {
    pub fn new(budget: Budget, (progress, is_abandoned): (Progress<'a>, &'a AtomicBool)) -> Self {
        Self {
            budget,
            threads: budget.threads.unwrap_or_else(threads::cores),
            stage: Stage::Subgoals,
            began: Instant::now(),
            used_bytes: budget.bytes / 8,
            stopped_by: OnceLock::new(),
            progress,
            is_abandoned,
        }
    }

    pub fn add_used_bytes(&mut self, bytes: usize) {
        self.used_bytes += bytes;
    }

    /// Whether this stage still has time, and may use `bytes` of memory. If not, the limit is
    /// recorded.
    pub fn allows(&self, bytes: usize) -> bool {
        let limit = if self.used_bytes.saturating_add(bytes) > self.budget.bytes {
            Limit::Memory
        } else if self.is_abandoned.load(Ordering::Relaxed)
            || self.began.elapsed().as_secs_f64()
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
        self.budget.bytes.saturating_sub(self.used_bytes)
    }

    /// How many items to process between two checks of the budget. It is at least one, and
    /// otherwise no more than fit into a twentieth of the spare memory.
    pub fn batch_size(&self, bytes_each: usize, max_count: usize) -> usize {
        (self.spare_bytes() / 20 / bytes_each.max(1)).clamp(1, max_count)
    }

    /// Tells how much of this stage is done, from 0 to 1.
    pub fn report(&self, done: f64) {
        let (from, to) = self.stage.progress_range();
        (self.progress)((from + done * (to - from)).min(to));
    }
}
