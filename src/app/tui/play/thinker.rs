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
    /// The game has changed since it was asked.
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
        let (stop, latest) = (Arc::<AtomicBool>::default(), Arc::<Mutex<_>>::default());
        let shared = (stop.clone(), latest.clone());
        let thread = std::thread::spawn(move || {
            let (stop, latest) = shared;
            let answer = job.run(
                Some(&stop),
                Some(&|thinking| {
                    *latest.lock().unwrap_or_else(PoisonError::into_inner) = Some(thinking)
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

    /// What it has found since this was last asked.
    pub fn news(&self) -> Option<Thinking> {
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
