//! Flags and value parsers that several commands share.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};

use super::Console;
use crate::arena::Player;
use crate::board::Size;
use crate::files::{self, FileError, Output};
use crate::game::abalone::Layout;
use crate::game::{GameKind, Playable, Setup, read_position};
use crate::maze::MAX_SIDE;
use crate::maze::generate::MIN_SIDE;
use crate::names::UnknownName;
use crate::record::{Record, Source};
use crate::search::{Algorithm, Heuristic, Method};
use crate::threads::MAX_THREADS;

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

pub(super) fn jobs() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=MAX_THREADS as u64)
}

/// `19` or `40x20`.
pub(super) fn maze_size(text: &str) -> Result<Size, String> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side =
        |text: &str| text.trim().parse().ok().filter(|side| (MIN_SIDE..=MAX_SIDE).contains(side));
    let size = side(width).zip(side(height)).map(|(width, height)| Size::new(width, height));
    size.ok_or_else(|| format!("write 19 or 40x20, with each side from {MIN_SIDE} to {MAX_SIDE}"))
}

/// A file for `--out`, whose ending must be one of these.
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

#[derive(clap::Args)]
pub(super) struct MethodArgs {
    /// The algorithms to compare, with commas between
    #[arg(long, value_name = "NAMES", value_delimiter = ',', default_value = "greedy,astar")]
    #[arg(ignore_case = true, value_parser = PossibleValuesParser::new(Algorithm::NAMES.iter().chain(&["all"])))]
    algo: Vec<String>,
    /// The estimate of the remaining cost [default: the tightest admissible one]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = choice::<Heuristic>(Heuristic::NAMES))]
    heuristic: Option<Heuristic>,
    /// Scale the heuristic, by 0 to 1000
    #[arg(long, value_name = "W", default_value = "1", allow_negative_numbers = true, value_parser = weight)]
    weight: f64,
}

fn weight(text: &str) -> Result<f64, String> {
    let weight = text.parse().ok().filter(|weight| (0.0..=Method::MAX_WEIGHT).contains(weight));
    weight.ok_or_else(|| format!("a weight runs from 0 to {}", Method::MAX_WEIGHT))
}

impl MethodArgs {
    pub fn is_all(&self) -> bool {
        self.algo.iter().any(|name| name.eq_ignore_ascii_case("all"))
    }

    /// The methods asked for, each once.
    pub fn methods(&self) -> Vec<Method> {
        let mut methods = Vec::new();
        let algorithms =
            |name: &String| name.parse().map_or(Algorithm::ALL.to_vec(), |one| vec![one]);
        for algorithm in self.algo.iter().flat_map(algorithms) {
            let method = Method::new(algorithm).with_weight(self.weight);
            let method = self.heuristic.map_or(method, |chosen| method.with_heuristic(chosen));
            if !methods.contains(&method) {
                methods.push(method);
            }
        }
        methods
    }
}

pub(super) const PLAYERS_HELP: &str = "\
Players are NAME or NAME:key=value,key=value:
  human, random
  lookahead         level (1 to 9), strategy, budget
  alphabeta         depth, time, threads, style, exact
  mcts              playouts, time, threads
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

pub(super) fn duration(text: &str) -> Result<Duration, String> {
    crate::arena::parse_duration(text).map_err(|error| error.to_string())
}

/// The number of moves that `--at` asks for: all of them by default.
pub(super) fn move_number<G: Playable>(
    at: Option<usize>,
    record: &Record<G>,
    path: &Path,
) -> Result<usize> {
    let moves = record.entries().len();
    match at {
        Some(at) if at > moves => {
            bail!("{} has no move {at}; --at runs from 0 to {moves}", files::label(path))
        }
        at => Ok(at.unwrap_or(moves)),
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Game")]
pub(super) struct GameArgs {
    /// The game [default: go]
    #[arg(long, ignore_case = true, value_parser = choice::<GameKind>(GameKind::NAMES))]
    game: Option<GameKind>,
    /// Go: the side of the board, 2 to 19 [default: 9]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=19))]
    size: Option<u8>,
    /// Go: the points given to White [default: 7.5, or 0.5 with a handicap]
    #[arg(long, value_name = "POINTS", allow_negative_numbers = true)]
    komi: Option<f64>,
    /// Go: stones for Black before White's first move, 2 to 9
    #[arg(long, value_name = "N")]
    handicap: Option<u8>,
    /// Abalone: where the marbles start [default: standard]
    #[arg(long, ignore_case = true, value_parser = choice::<Layout>(Layout::NAMES))]
    layout: Option<Layout>,
    /// Start from this position: X, O or - for each point from the top left, then X or O to play
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, conflicts_with = "handicap")]
    position: Option<String>,
}

impl GameArgs {
    pub fn kind(&self) -> GameKind {
        let is_obf = self.size.is_none() && self.position_side() == Some(8);
        let implied =
            self.layout.map(|_| GameKind::Abalone).or(is_obf.then_some(GameKind::Othello));
        self.game.or(implied).unwrap_or(GameKind::Go)
    }

    /// The side of the square board that `--position` fills.
    fn position_side(&self) -> Option<u8> {
        let points = read_position(self.position.as_ref()?).ok()?.len().checked_sub(1)?;
        u8::try_from(points.isqrt()).ok().filter(|&side| usize::from(side).pow(2) == points)
    }

    pub fn setup(&self) -> Setup {
        Setup { size: self.size, komi: self.komi, handicap: self.handicap, layout: self.layout }
    }

    pub fn start<G: Playable>(&self) -> Result<G> {
        let mut setup = self.setup();
        if G::KIND != GameKind::Go
            && (setup.size.is_some() || setup.komi.is_some() || setup.handicap.is_some())
        {
            bail!("--size, --komi and --handicap are for Go, not {}", G::KIND);
        }
        ensure!(
            G::KIND == GameKind::Abalone || setup.layout.is_none(),
            "--layout is for Abalone, not {}",
            G::KIND
        );
        setup.size = setup.size.or(self.position_side());
        let mut game = G::start(&setup)?;
        self.position.iter().try_for_each(|text| game.set_position(text))?;
        Ok(game)
    }
}

/// Where a game comes from: the flags, or a place in a record.
#[derive(clap::Args)]
pub(super) struct OriginArgs {
    /// Start after move N of the record, not at its end
    #[arg(long, value_name = "N", requires = "record")]
    pub at: Option<usize>,
    /// Take game N of a collection, from 1
    #[arg(long, value_name = "N", requires = "record")]
    index: Option<usize>,
    #[command(flatten)]
    pub game: GameArgs,
}

/// An [`OriginArgs`] with its file read, so that the game's kind is known.
pub(super) struct Origin<'a> {
    args: &'a OriginArgs,
    file: Option<(&'a Path, Source)>,
    pub kind: GameKind,
}

impl OriginArgs {
    pub fn open<'a>(&'a self, path: Option<&'a Path>, console: &Console) -> Result<Origin<'a>> {
        let Some(path) = path else {
            return Ok(Origin { args: self, file: None, kind: self.game.kind() });
        };
        ensure!(self.game.position.is_none(), "give a record or --position, not both");
        let (kind, source) = files::load(path, |bytes| {
            let mut source = Source::read(bytes)?;
            source.choose(self.index.unwrap_or(1))?;
            Ok((source.kind()?, source))
        })?;
        if self.game.setup() != Setup::default()
            || self.game.game.is_some_and(|named| named != kind)
        {
            console.warn(
                "the record sets the game, its size, komi and handicap; those flags are not used",
            );
        }
        Ok(Origin { args: self, file: Some((path, source)), kind })
    }
}

impl Origin<'_> {
    /// Whether a record or a position has settled where the game starts.
    pub fn is_given(&self) -> bool {
        self.file.is_some() || self.args.game.position.is_some()
    }

    /// The game with all its moves, whatever `--at` says.
    pub fn whole_record<G: Playable>(&self) -> Result<Record<G>> {
        let Some((path, source)) = &self.file else {
            return Ok(Record::new(self.args.game.start()?)?);
        };
        let record = source.record().map_err(|error| FileError::new(path, error))?;
        move_number(self.args.at, &record, path)?;
        Ok(record)
    }

    pub fn record<G: Playable>(&self) -> Result<Record<G>> {
        let mut record = self.whole_record()?;
        self.args.at.into_iter().for_each(|moves| record.branch(moves));
        Ok(record)
    }
}
