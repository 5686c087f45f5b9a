//! Flags and value parsers that several commands share.

use std::hash::{BuildHasher, RandomState};
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::arena::Player;
use crate::game::Setup;
use crate::names::UnknownName;

/// Parses a named choice, so that the help and the completions list the names.
pub(super) fn choice<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = UnknownName> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse())
}

pub(super) fn player(text: &str) -> Result<Player, String> {
    text.parse().map_err(|error| format!("{error:#}"))
}

/// The seed that was given, or a new one that is short enough to type again.
pub(super) fn seed_or_draw(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000_000)
}

#[derive(clap::Args)]
#[command(next_help_heading = "Game")]
pub(super) struct GameArgs {
    /// Go: the side of the board, 2 to 19 [default: 9]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=19))]
    size: Option<u8>,
    /// Go: the points given to White [default: 7.5]
    #[arg(long, value_name = "POINTS", allow_negative_numbers = true)]
    komi: Option<f64>,
}

impl GameArgs {
    pub fn setup(&self) -> Setup {
        Setup { size: self.size, komi: self.komi }
    }
}
