//! `gomaze diagram`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::tsumego::DEFAULT_TIME;
use super::{Console, Status, args, origin};
use crate::agent::tsumego::Limits;
use crate::app::files;
use crate::board::Region;
use crate::game::Shape;
use crate::record::{Record, Source};
use crate::render::picture::can_draw;
use crate::render::table::counted;
use crate::review::region_of;
use crate::study::diagrams::{Booklet, Excerpt};
use crate::util::one_line;

/// The moves in a diagram of a printed game, unless `--every` says otherwise.
const MOVES_ON_PAGES: NonZeroUsize = NonZeroUsize::new(50).unwrap();
/// A picture with more would be too large for most viewers.
const MAX_DIAGRAMS_IN_A_PICTURE: usize = 36;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A game record, or a collection of games or problems; - reads stdin
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// Take only game or problem N of a collection, from 1
    #[arg(long, value_name = "N")]
    index: Option<usize>,
    /// Number only these moves, as in 1-50, 51- or 73; 0 draws the starting position [default: all]
    #[arg(long, value_name = "FROM-TO", value_parser = move_range)]
    moves: Option<MoveRange>,
    /// Begin a new diagram after every N moves [default: one diagram, or 50 in .html]
    #[arg(long, value_name = "N", value_parser = move_count)]
    every: Option<NonZeroUsize>,
    /// Go: draw only between two corners, as in A19:G13, or all [default: a problem's own part]
    #[arg(long, value_name = "FROM:TO")]
    region: Option<String>,
    /// Draw in black and white, as .html always is
    #[arg(long)]
    plain: bool,
    /// A picture, as .svg or .png, or pages to print, as .html
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

/// The numbers of the first move and, unless the range is open, of the last.
#[derive(Clone, Copy)]
struct MoveRange {
    first: usize,
    last: Option<usize>,
}

fn move_range(text: &str) -> Result<MoveRange, &'static str> {
    let number = |text: &str| {
        text.trim()
            .parse()
            .map_err(|_| "write move numbers as in 1-50, 51- or 73")
    };
    let (first, last) = text.split_once(['-', '–', ':']).unwrap_or((text, text));
    let first = number(first)?;
    let last = (!last.trim().is_empty())
        .then(|| number(last))
        .transpose()?;
    match last {
        Some(last) if last < first => Err("the earlier move comes first, as in 1-50"),
        _ => Ok(MoveRange { first, last }),
    }
}

fn move_count(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse()
        .map_err(|_| "a diagram holds at least one move, so write a number from 1")
}

pub(super) fn run(args: &Args, console: &Console) -> Result<Status> {
    let output = args::output(&args.out, &["svg", "png", "html"])?;
    let mut source = files::load(&args.file, Source::read)?;
    let bytes = match output.extension().as_str() {
        "html" => pages(&mut source, args, console)?.into_bytes(),
        extension => picture(&mut source, extension, args, console)?,
    };
    console.export("diagram", &output, bytes)?;
    console.line(format!("Wrote {}.", files::label(output.path())))?;
    Ok(Status::Done)
}

fn picture(
    source: &mut Source,
    extension: &str,
    args: &Args,
    console: &Console,
) -> Result<Vec<u8>> {
    ensure!(
        args.index.is_some() || source.game_count() == 1,
        "{} holds {}; choose one with --index, or write them all as .html",
        files::label(&args.file),
        counted(source.game_count() as u64, "record")
    );
    let (name, record) = args.record(source, args.index.unwrap_or(1), console)?;
    let excerpt = args.excerpt(&record, NonZeroUsize::MAX).context(name)?;
    let diagrams = excerpt.parts(&record).len();
    ensure!(
        diagrams <= MAX_DIAGRAMS_IN_A_PICTURE,
        "that makes {diagrams} diagrams, and a picture holds {MAX_DIAGRAMS_IN_A_PICTURE}; raise --every, narrow --moves, or write .html"
    );
    let figure = excerpt.figure(&record, args.plain);
    if extension == "png" && !can_draw(&one_line(&figure.title)) {
        console.warn(
            "the font of a PNG lacks some letters of the title; .svg and .html can show them",
        );
    }
    figure.draw().encode(extension)
}

fn pages(source: &mut Source, args: &Args, console: &Console) -> Result<String> {
    let limits = Limits {
        time: Some(DEFAULT_TIME),
        ..Limits::default()
    };
    let indices = origin::indices(args.index, source);
    let progress = console.progress(indices.clone().count() as u64, "records".to_owned());
    let mut booklet = Booklet::default();
    for index in indices {
        let (name, record) = args.record(source, index, console)?;
        let excerpt = args.excerpt(&record, MOVES_ON_PAGES).context(name)?;
        if record.is_problem() && args.moves.is_none() && args.every.is_none() {
            booklet.add_problem(&record, args.region(&record)?, limits)?;
        } else {
            booklet.add_game(&record, &excerpt)?;
        }
        progress.inc(1);
    }
    let stem = args
        .file
        .file_stem()
        .filter(|_| !files::is_stdio(&args.file));
    Ok(booklet.html(&stem.map_or("Problems".to_owned(), |stem| files::label(Path::new(stem)))))
}

impl Args {
    fn record(
        &self,
        source: &mut Source,
        index: usize,
        console: &Console,
    ) -> Result<(String, Record)> {
        let (name, record) = origin::named_record(&self.file, source, index, "record")?;
        for warning in record.warnings() {
            console.warn(format!("{name}: {warning}"));
        }
        Ok((name, record))
    }

    /// The part of the board that `--region` asks for.
    fn region(&self, record: &Record) -> Result<Option<Region>> {
        let Some(text) = &self.region else {
            return Ok(None);
        };
        let game = record.game();
        ensure!(
            game.ends_by_agreement(),
            "--region is for Go, not {}",
            game.kind()
        );
        args::region(text, game.board_size()).map(Some)
    }

    fn excerpt(&self, record: &Record, usual_length: NonZeroUsize) -> Result<Excerpt> {
        let played = record.entries().len();
        let MoveRange { first, last } = self.moves.unwrap_or(MoveRange {
            first: 0,
            last: None,
        });
        ensure!(
            first <= played,
            "there is no move {first}; --moves runs from 0 to {played}"
        );
        // Marbles move on a hexagon, so several moves in one diagram could not be followed.
        let is_hexagon = record.game().shape() == Shape::Hexagon;
        let usual_length = if is_hexagon {
            NonZeroUsize::MIN
        } else {
            usual_length
        };
        Ok(Excerpt {
            moves: first.saturating_sub(1)..last.map_or(played, |last| last.min(played)),
            every: self.every.unwrap_or(usual_length),
            region: self.region(record)?.or_else(|| region_of(record)),
        })
    }
}
