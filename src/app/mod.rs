//! The front end: all the code that uses files, processes, sockets or a terminal.

mod children;
pub(crate) mod cli;
mod cpu_meter;
mod engines;
mod files;
#[cfg(fuzzing)]
pub mod fuzzing;
mod gtp;
mod matches;
mod online;
mod play;
mod shutdown;
mod tui;
