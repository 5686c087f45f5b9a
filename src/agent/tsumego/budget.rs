//! When a search has to stop.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::util::Instant;

/// The clock is read once in this many positions.
const POSITIONS_PER_CHECK: u64 = 64;

/// With no time and no `stop`, a search gives the same answer on every run.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Limits<'a> {
    pub time: Option<Duration>,
    pub positions: Option<u64>,
    /// Once this is set, the search ends with what it has.
    pub stop: Option<&'a AtomicBool>,
}

impl Limits<'_> {
    pub const fn of_positions(positions: u64) -> Self {
        Self {
            time: None,
            positions: Some(positions),
            stop: None,
        }
    }
}

pub(super) struct Budget<'a> {
    limits: Limits<'a>,
    began: Instant,
    positions: u64,
    /// The count of positions at which the present piece of work has to stop.
    allowed: u64,
    is_spent: bool,
}

impl<'a> Budget<'a> {
    pub fn new(limits: Limits<'a>) -> Self {
        Self {
            limits,
            began: Instant::now(),
            positions: 0,
            allowed: u64::MAX,
            is_spent: false,
        }
    }

    #[inline]
    pub fn count_position(&mut self) {
        self.positions += 1;
        if self.positions.is_multiple_of(POSITIONS_PER_CHECK) {
            self.check();
        }
    }

    #[inline]
    pub fn is_spent(&self) -> bool {
        self.is_spent
    }

    #[inline]
    pub fn positions(&self) -> u64 {
        self.positions
    }

    pub fn seconds(&self) -> f64 {
        self.began.elapsed().as_secs_f64()
    }

    /// Lets the next piece of work use only so many positions, or with `None`, all that is left.
    pub fn allow(&mut self, positions: Option<u64>) {
        self.allowed = positions.map_or(u64::MAX, |more| self.positions + more);
        self.check();
    }

    fn check(&mut self) {
        let Limits {
            time,
            positions,
            stop,
        } = self.limits;
        self.is_spent = self.positions >= self.allowed.min(positions.unwrap_or(u64::MAX))
            || time.is_some_and(|time| self.seconds() >= time.as_secs_f64())
            || stop.is_some_and(|stop| stop.load(Ordering::Relaxed));
    }
}
