//! Where a game starts: from flags, from a position, or at a place in a record.

use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::Console;
use super::args::choice;
use crate::app::files::{self, FileError, Fingerprint};
use crate::app::play::Loaded;
use crate::game::abalone::Layout;
use crate::game::{AnyGame, GameKind, Setting, Setup, position_marks};
use crate::record::{Record, Source};

/// The number of moves that `--at` asks for: all of them by default.
pub(super) fn move_number(at: Option<usize>, record: &Record, path: &Path) -> Result<usize> {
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
        let points = position_marks(self.position.as_ref()?).ok()?.len().checked_sub(1)?;
        u8::try_from(points.isqrt()).ok().filter(|&side| usize::from(side).pow(2) == points)
    }

    pub fn setup(&self) -> Setup {
        Setup { size: self.size, komi: self.komi, handicap: self.handicap, layout: self.layout }
    }

    pub fn start(&self) -> Result<AnyGame> {
        let (kind, mut setup) = (self.kind(), self.setup());
        let is_given = [
            (Setting::Size, setup.size.is_some()),
            (Setting::Komi, setup.komi.is_some()),
            (Setting::Handicap, setup.handicap.is_some()),
            (Setting::Layout, setup.layout.is_some()),
        ];
        match is_given.into_iter().find(|&(setting, is_given)| is_given && !kind.has(setting)) {
            Some((Setting::Layout, _)) => bail!("--layout is for Abalone, not {kind}"),
            Some(_) => bail!("--size, --komi and --handicap are for Go, not {kind}"),
            None => {}
        }
        setup.size = setup.size.or(self.position_side());
        let mut game = kind.start(&setup)?;
        if let Some(text) = &self.position {
            game.set_position(text)?;
        }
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
    file: Option<(Loaded, Source)>,
    pub kind: GameKind,
}

impl OriginArgs {
    pub fn open<'a>(&'a self, path: Option<&Path>, console: &Console) -> Result<Origin<'a>> {
        let Some(path) = path else {
            return Ok(Origin { args: self, file: None, kind: self.game.kind() });
        };
        ensure!(self.game.position.is_none(), "give a record or --position, not both");
        let (kind, fingerprint, source) = files::load(path, |bytes| {
            let mut source = Source::read(bytes)?;
            source.choose(self.index.unwrap_or(1))?;
            let fingerprint = (!source.is_recoded()).then(|| Fingerprint::of(bytes));
            Ok((source.kind()?, fingerprint, source))
        })?;
        if self.game.setup() != Setup::default()
            || self.game.game.is_some_and(|named| named != kind)
        {
            console.warn(
                "the record sets the game, its size, komi and handicap; those flags are not used",
            );
        }
        Ok(Origin {
            args: self,
            file: Some((Loaded { path: path.to_owned(), fingerprint }, source)),
            kind,
        })
    }
}

impl Origin<'_> {
    /// Whether a record or a position has settled where the game starts.
    pub fn is_given(&self) -> bool {
        self.file.is_some() || self.args.game.position.is_some()
    }

    pub fn loaded(&self) -> Option<Loaded> {
        self.file.as_ref().map(|(loaded, _)| loaded.clone())
    }

    /// The game with all its moves, whatever `--at` says.
    pub fn whole_record(&self) -> Result<Record> {
        let Some((Loaded { path, .. }, source)) = &self.file else {
            return Ok(Record::new(self.args.game.start()?));
        };
        let record = source.record().map_err(|error| FileError::new(path, error))?;
        move_number(self.args.at, &record, path)?;
        Ok(record)
    }

    pub fn record(&self) -> Result<Record> {
        let mut record = self.whole_record()?;
        if let Some(moves) = self.args.at {
            record.branch(moves);
        }
        Ok(record)
    }
}
