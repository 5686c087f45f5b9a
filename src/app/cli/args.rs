//! Flags and value parsers that several commands share.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result, bail};
use clap::builder::{PossibleValue, PossibleValuesParser, RangedU64ValueParser, TypedValueParser};

use crate::app::files::{self, Output};
use crate::board::{Region, Size};
use crate::game::go::Rules;
use crate::maze::{MAX_SIDE, MIN_SIDE};
use crate::session::Player;
use crate::util::UnknownName;
use crate::util::threads::MAX_THREADS;
pub(super) use crate::util::units::duration;

/// Parses a named choice, so that the help and the completions list the names.
pub(super) fn choice<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = UnknownName> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse())
}

/// Parses the name of a set of Go rules. Korean is another name for Japanese.
pub(super) fn rules() -> impl TypedValueParser<Value = Rules> {
    let name = |&rules: &Rules| {
        PossibleValue::new(rules.name()).aliases((rules == Rules::Japanese).then_some("korean"))
    };
    PossibleValuesParser::new(Rules::ALL.iter().map(name))
        .try_map(|name| Rules::nearest_to(&name).ok_or("no such rules"))
}

pub(super) fn player(text: &str) -> Result<Player, String> {
    text.parse().map_err(|error| format!("{error:#}"))
}

/// The seed that was given, or a new one that is short enough to type again.
pub(super) fn seed_or_draw(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000_000)
}

pub(super) fn jobs() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=MAX_THREADS as u64)
}

/// Parses the size of a maze, such as `19` or `40x20`.
pub(super) fn maze_size(text: &str) -> Result<Size, String> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = |text: &str| {
        text.trim()
            .parse()
            .ok()
            .filter(|side| (MIN_SIDE..=MAX_SIDE).contains(side))
    };
    let size = side(width)
        .zip(side(height))
        .map(|(width, height)| Size::new(width, height));
    size.ok_or_else(|| format!("write 19 or 40x20, with each side from {MIN_SIDE} to {MAX_SIDE}"))
}

/// Parses the value of `--region`: two opposite corners, or `all`.
pub(super) fn region(text: &str, size: Size) -> Result<Region> {
    if text.eq_ignore_ascii_case("all") {
        return Region::round(size.points()).context("the board has no points");
    }
    Region::parse(text, size)
        .map_err(anyhow::Error::msg)
        .context("--region")
}

/// Opens the file for `--out`, and checks that its extension is one of `endings`.
pub(super) fn output(path: &Path, endings: &[&str]) -> Result<Output> {
    let output = Output::new(path)?;
    if !endings.contains(&output.extension().as_str()) {
        bail!(
            "cannot tell what to write to {}; end its name in .{}",
            files::label(path),
            endings.join(", .")
        );
    }
    Ok(output)
}

pub(super) const PLAYERS_HELP: &str = "\
Players are NAME or NAME:key=value,key=value; LABEL= in front names one:
  human, random
  beginner, casual, keen, club, strong, expert, strongest
  lookahead         level (1 to 9), area (influence or stones), strategy, budget, a, b, odds
  alphabeta         depth, time, threads, style, exact, prune
  mcts              playouts, time, threads
  neural            playouts, time, threads, model, temperature
  gtp:COMMAND LINE  an outside engine; {seed} becomes the game's seed";

/// Where `connect` and `serve` save games.
pub(super) const ONLINE_GAMES: &str = "gomaze-games";

/// An address, with the match protocol's usual port if it names none.
pub(super) fn with_port(address: &str) -> String {
    if address.contains(':') && !address.ends_with(']') {
        address.to_owned()
    } else {
        format!("{address}:7789")
    }
}
