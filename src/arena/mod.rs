//! Players built from their names, and one game in progress.

mod command;
mod player;
mod roster;
mod session;

pub(crate) use command::Command;
pub(crate) use player::Player;
pub(crate) use roster::Contest;
pub(crate) use session::Session;
