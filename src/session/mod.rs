//! Players built from their names, one game in progress, and matches.

mod command;
mod job;
mod player;
mod review;
mod roster;
mod scoring;
mod session;
mod strength;

pub(crate) use command::Command;
pub(crate) use job::{Finished, Job};
pub(crate) use player::{Player, parse_duration};
pub(crate) use review::{Verdict, review};
pub(crate) use roster::{Contest, Staging, with_game};
pub(crate) use scoring::Scoring;
pub(crate) use session::Session;
pub(crate) use strength::Strength;
