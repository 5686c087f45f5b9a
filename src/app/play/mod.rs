//! What line-by-line play and the full screen share: the words that a person types and reads, and
//! the file that follows the game.

pub(super) mod lessons;
pub(super) mod notes;
mod request;
mod saver;
pub(super) mod words;

pub(super) use request::Request;
pub(super) use saver::{Loaded, Saver};
