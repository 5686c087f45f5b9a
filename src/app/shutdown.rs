//! Tidying up when a signal ends the program.

use std::sync::{Mutex, PoisonError};

type Task = Box<dyn FnOnce() + Send>;

static TASKS: Mutex<Vec<Task>> = Mutex::new(Vec::new());

/// Runs a task if Ctrl-C, SIGTERM or a closed terminal ends the program. The newest runs first.
pub(crate) fn on_signal(task: impl FnOnce() + Send + 'static) {
    let mut tasks = TASKS.lock().unwrap_or_else(PoisonError::into_inner);
    if tasks.is_empty() {
        listen();
    }
    tasks.push(Box::new(task));
}

#[cfg(unix)]
fn listen() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    // Under `nohup`, which takes the terminal away, a hang-up must stay ignored.
    let hang_up = std::io::IsTerminal::is_terminal(&std::io::stdout()).then_some(SIGHUP);
    let Ok(mut signals) =
        signal_hook::iterator::Signals::new([SIGINT, SIGTERM].into_iter().chain(hang_up))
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

/// A Windows console sends Ctrl-C to child processes itself.
#[cfg(not(unix))]
fn listen() {}
