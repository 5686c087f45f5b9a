//! Where a game starts: from flags, from a position, or at a place in a record.

use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::Console;
use super::args::choice;
use crate::app::files::{self, FileError, Fingerprint};
use crate::app::play::Loaded;
use crate::game::abalone::Layout;
use crate::game::go::Rules;
use crate::game::{AnyGame, GameKind, Setting, Setup, position_marks};
use crate::record::{Record, Source};
use crate::util::{InputError, quote};

/// The number of moves that `--at` asks for: all of them by default.
pub(super) fn move_number(at: Option<usize>, record: &Record, path: &Path) -> Result<usize> {
    let moves = record.entries().len();
    match at {
        Some(at) if at > moves => {
            bail!(
                "{} has no move {at}; --at runs from 0 to {moves}",
                files::label(path)
            )
        }
        at => Ok(at.unwrap_or(moves)),
    }
}

/// The games of a file that `--index` asks for: all of them by default.
pub(super) fn indices(index: Option<usize>, source: &Source) -> RangeInclusive<usize> {
    index.map_or(1..=source.game_count(), |index| index..=index)
}

/// One game of a file, and what messages call it. In a collection that has `noun` and its number.
pub(super) fn named_record(
    path: &Path,
    source: &mut Source,
    index: usize,
    noun: &str,
) -> Result<(String, Record), FileError> {
    let in_file = |error| FileError::new(path, error);
    source.choose(index).map_err(in_file)?;
    let name = match source.game_count() {
        1 => files::label(path),
        _ => format!("{} ({noun} {index})", files::label(path)),
    };
    Ok((name, source.record().map_err(in_file)?))
}

/// Warns of what reading a record had to infer, and gives it the rules that were asked for. `name`
/// is what the warnings call the record.
pub(super) fn settle(
    record: &mut Record,
    name: &str,
    asked: Option<Rules>,
    console: &Console,
) -> Result<(), InputError> {
    for warning in record.warnings() {
        console.warn(format!("{name}: {warning}"));
    }
    if let Some(rules) = asked {
        return record.set_rules(rules);
    }
    if let Some((written, used)) = record.info("RU").zip(record.game().ruleset()) {
        let trouble = match Rules::nearest_to(&written) {
            None => "does not know",
            Some(_) if Rules::cannot_count_exactly(&written) => "cannot count exactly",
            Some(_) => return Ok(()),
        };
        console.warn(format!(
            "{name} has rules {}, which gomaze {trouble}; it uses {used}, unless you give --rules",
            quote(&written)
        ));
    }
    Ok(())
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
    /// Go: the points given to White [default: 7.5; 6.5 under Japanese rules; 0.5 with a handicap]
    #[arg(long, value_name = "POINTS", allow_negative_numbers = true)]
    komi: Option<f64>,
    /// Go: stones for Black before White's first move, 2 to 9
    #[arg(long, value_name = "N")]
    handicap: Option<u8>,
    /// Go: the rules of ko and of counting [default: a record's own, or area]
    #[arg(long, ignore_case = true, value_parser = super::args::rules())]
    rules: Option<Rules>,
    /// Abalone: where the marbles start [default: standard]
    #[arg(long, ignore_case = true, value_parser = choice::<Layout>(Layout::NAMES))]
    layout: Option<Layout>,
    /// Start from this position: X, O or - for each point from the top left, then X or O to play
    #[arg(
        long,
        value_name = "TEXT",
        allow_hyphen_values = true,
        conflicts_with = "handicap"
    )]
    position: Option<String>,
}

impl GameArgs {
    pub fn kind(&self) -> GameKind {
        let is_obf = self.size.is_none() && self.position_side() == Some(8);
        let implied = self
            .layout
            .map(|_| GameKind::Abalone)
            .or(is_obf.then_some(GameKind::Othello));
        self.game.or(implied).unwrap_or(GameKind::Go)
    }

    pub fn has_position(&self) -> bool {
        self.position.is_some()
    }

    /// The side of the square board that `--position` fills.
    fn position_side(&self) -> Option<u8> {
        let points = position_marks(self.position.as_ref()?)
            .ok()?
            .len()
            .checked_sub(1)?;
        u8::try_from(points.isqrt())
            .ok()
            .filter(|&side| usize::from(side).pow(2) == points)
    }

    pub fn setup(&self) -> Setup {
        Setup {
            size: self.size,
            komi: self.komi,
            handicap: self.handicap,
            rules: self.rules,
            layout: self.layout,
        }
    }

    pub fn start(&self) -> Result<AnyGame> {
        let kind = self.kind();
        let mut setup = self.setup();
        let is_given = [
            (Setting::Size, setup.size.is_some()),
            (Setting::Komi, setup.komi.is_some()),
            (Setting::Handicap, setup.handicap.is_some()),
            (Setting::Rules, setup.rules.is_some()),
            (Setting::Layout, setup.layout.is_some()),
        ];
        match is_given
            .into_iter()
            .find(|&(setting, is_given)| is_given && !kind.has(setting))
        {
            Some((Setting::Layout, _)) => bail!("--layout is for Abalone, not {kind}"),
            Some((Setting::Rules, _)) => bail!("--rules is for Go, not {kind}"),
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
    file: Option<(Loaded, Record)>,
    pub kind: GameKind,
}

impl OriginArgs {
    pub fn open<'a>(&'a self, path: Option<&Path>, console: &Console) -> Result<Origin<'a>> {
        let Some(path) = path else {
            return Ok(Origin {
                args: self,
                file: None,
                kind: self.game.kind(),
            });
        };
        ensure!(
            self.game.position.is_none(),
            "give a record or --position, not both"
        );
        let (kind, fingerprint, mut record) = files::load(path, |bytes| {
            let mut source = Source::read(bytes)?;
            source.choose(self.index.unwrap_or(1))?;
            let fingerprint = (!source.is_recoded()).then(|| Fingerprint::of(bytes));
            Ok((source.kind()?, fingerprint, source.record()?))
        })?;
        move_number(self.at, &record, path)?;
        settle(&mut record, &files::label(path), self.game.rules, console)
            .map_err(|error| FileError::new(path, error))?;
        if (Setup {
            rules: None,
            ..self.game.setup()
        }) != Setup::default()
            || self.game.game.is_some_and(|named| named != kind)
        {
            console.warn(
                "the record sets the game, its size, komi and handicap; those flags are not used",
            );
        }
        Ok(Origin {
            args: self,
            file: Some((
                Loaded {
                    path: path.to_owned(),
                    fingerprint,
                },
                record,
            )),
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
        match &self.file {
            Some((_, record)) => Ok(record.clone()),
            None => Ok(Record::new(self.args.game.start()?)),
        }
    }

    /// The move to begin after, if that is not the last. A problem begins before its answers.
    pub fn at(&self) -> Option<usize> {
        self.args.at.or(self
            .file
            .as_ref()
            .filter(|(_, record)| record.is_question(0))
            .map(|_| 0))
    }

    pub fn record(&self) -> Result<Record> {
        let mut record = self.whole_record()?;
        if let Some(moves) = self.at() {
            record.branch(moves);
        }
        Ok(record)
    }
}
