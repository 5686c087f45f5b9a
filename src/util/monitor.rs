//! Watching and stopping long work from another thread.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

/// Lets another thread see how far some long work has come, and stop it.
#[derive(Debug, Default)]
pub struct Monitor {
    done: AtomicU64,
    stop: AtomicBool,
}

impl Monitor {
    /// How many parts are finished. The function that takes the monitor says what a part is.
    pub fn done(&self) -> u64 {
        self.done.load(Ordering::Relaxed)
    }

    /// Asks the work to end soon.
    pub fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }

    /// The flag that [`stop`](Self::stop) sets, for [`Turn::with_stop`](crate::agent::Turn::with_stop).
    pub fn stop_flag(&self) -> &AtomicBool {
        &self.stop
    }

    /// Whether [`stop`](Self::stop) has been called.
    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    pub(crate) fn count_one(&self) {
        self.done.fetch_add(1, Ordering::Relaxed);
    }
}
