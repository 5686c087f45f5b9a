//! Tidying up when a signal ends the program.

use std::sync::{Mutex, PoisonError};

type Task = Box<dyn FnOnce() + Send>;

static TASKS: Mutex<Vec<Task>> = Mutex::new(Vec::new());

/// Runs a task if Ctrl-C, SIGTERM, SIGQUIT or a closed terminal ends the program. The newest runs first.
pub(crate) fn on_signal(task: impl FnOnce() + Send + 'static) {
    let mut tasks = TASKS.lock().unwrap_or_else(PoisonError::into_inner);
    if tasks.is_empty() {
        listen();
    }
    tasks.push(Box::new(task));
}

#[cfg(unix)]
fn listen() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let hang_up = (!is_under_nohup()).then_some(SIGHUP);
    let Ok(mut signals) =
        signal_hook::iterator::Signals::new([SIGINT, SIGQUIT, SIGTERM].into_iter().chain(hang_up))
    else {
        return;
    };
    std::thread::spawn(move || {
        if let Some(signal) = signals.forever().next() {
            let mut tasks = TASKS.lock().unwrap_or_else(PoisonError::into_inner);
            tasks.drain(..).rev().for_each(|task| task());
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
}

/// Under `nohup`, SIGHUP must stay ignored. Linux lists the ignored signals in `/proc`. On other
/// systems, we assume `nohup` if neither stdout nor stderr is a terminal.
#[cfg(unix)]
fn is_under_nohup() -> bool {
    use std::io::{IsTerminal, stderr, stdout};

    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    match ignored.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()) {
        Some(mask) => mask >> (signal_hook::consts::SIGHUP - 1) & 1 == 1,
        None => !stdout().is_terminal() && !stderr().is_terminal(),
    }
}

/// A Windows console sends Ctrl-C to child processes itself.
#[cfg(not(unix))]
fn listen() {}
