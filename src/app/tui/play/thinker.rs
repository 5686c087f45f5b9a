//! An engine thinking in the background, so that keys still work.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;

use crate::agent::Thinking;
use crate::session::{Answer, Job};

/// What the answer is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    Move,
    /// Advice on the position after this many moves.
    Advice(usize),
    /// Thinking about the position after this many moves, to be shown as a page of its own.
    Explanation(usize),
    /// The answer is no longer wanted, because the game has changed.
    Nothing,
}

pub(super) struct Thinker {
    pub purpose: Purpose,
    stop: Arc<AtomicBool>,
    latest: Arc<Mutex<Option<Thinking>>>,
    thread: JoinHandle<(Job, Answer)>,
}

impl Thinker {
    pub fn start(mut job: Job, purpose: Purpose) -> Self {
        let stop = Arc::<AtomicBool>::default();
        let latest = Arc::<Mutex<_>>::default();
        let threads_stop = stop.clone();
        let threads_latest = latest.clone();
        let thread = std::thread::spawn(move || {
            let answer = job.run(
                Some(&threads_stop),
                Some(&|thinking| {
                    *threads_latest
                        .lock()
                        .unwrap_or_else(PoisonError::into_inner) = Some(thinking)
                }),
            );
            (job, answer)
        });
        Self {
            purpose,
            stop,
            latest,
            thread,
        }
    }

    /// Asks for the best answer so far.
    pub fn hurry(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }

    /// What the engine has found since this was last called.
    pub fn take_progress(&self) -> Option<Thinking> {
        self.latest
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .take()
    }

    pub fn is_finished(&self) -> bool {
        self.thread.is_finished()
    }

    pub fn finish(self) -> (Job, Answer) {
        self.thread
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}
