//! The statistics of matches: Elo differences, their intervals, and the SPRT.

#[cfg(test)]
mod tests;
mod tournament;
mod trials;

pub(crate) use tournament::{Rating, fit};
pub(crate) use trials::{Sprt, TrialCounts};
