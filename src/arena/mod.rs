//! Players built from their names, one game in progress, and matches.

mod command;
pub(crate) mod matches;
mod player;
mod review;
mod roster;
mod session;

pub(crate) use command::Command;
pub(crate) use player::{Player, parse_duration};
pub(crate) use review::{Verdict, review};
pub(crate) use roster::{Contest, Staging, with_game};
pub(crate) use session::Session;
