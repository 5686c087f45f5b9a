//! All that touches files, processes, sockets or a terminal.

pub(crate) mod cli;
pub(crate) mod files;
#[cfg(fuzzing)]
pub mod fuzzing;
pub(crate) mod gtp;
mod matches;
mod online;
mod shutdown;
mod tui;
