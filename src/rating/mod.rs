//! The statistics of matches: Elo differences, their intervals, and the SPRT.

mod elo;
#[cfg(test)]
mod tests;
mod tournament;
mod trials;

pub use elo::Elo;
pub(crate) use tournament::{Rating, fit};
pub(crate) use trials::{Sprt, TrialCounts};
