//! What every front end says of a game, in English.

pub(crate) mod coaching;
pub(crate) mod lessons;
pub(crate) mod training;
pub(crate) mod words;
