//! What line-by-line play and the full screen share: the words that a person types, and the file
//! that follows the game.

mod request;
mod saver;

pub(super) use request::Request;
pub(super) use saver::{Loaded, Saver};
