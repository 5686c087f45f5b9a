//! Maze searches run for people to look at: compared, replayed, or tried on a benchmark.

mod comparison;
mod replay;
mod trial;

pub(crate) use comparison::{Comparison, Run};
pub(crate) use replay::Replay;
pub(crate) use trial::{Answer, Trial};
