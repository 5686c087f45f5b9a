//! `gomaze score`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde_json::json;

use super::{Console, Status, args, json, origin};
use crate::app::files::{self, FileError, Output};
use crate::board::Color;
use crate::game::AnyGame;
use crate::record::{GameResult, Record, Source};
use crate::render::Scene;
use crate::render::picture::figure::{Figure, Panel};
use crate::render::table::counted;
use crate::util::one_line;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Game records; - reads stdin
    #[arg(value_name = "FILE.sgf", required = true)]
    files: Vec<PathBuf>,
    /// Count after move N, not at the end
    #[arg(long, value_name = "N")]
    at: Option<usize>,
    /// Take only game N of a collection, from 1
    #[arg(long, value_name = "N")]
    index: Option<usize>,
    /// Draw the position, as .svg or .png
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Print one line of JSON for each game
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args, console: &Console) -> Result<Status> {
    let output = args.out.as_deref().map(|path| args::output(path, &["svg", "png"])).transpose()?;
    let mut status = Status::Done;
    for path in &args.files {
        let Some(mut source) = console.carry_on(files::load(path, Source::read))? else {
            status = Status::BadInput;
            continue;
        };
        let indices = args.index.map_or(1..=source.game_count(), |index| index..=index);
        if output.is_some() && args.files.len() * indices.clone().count() > 1 {
            bail!("--out draws one game; name one file, and choose from a collection with --index");
        }
        for index in indices {
            let scored = score(path, &mut source, index, args, output.as_ref(), console);
            status = status.max(console.carry_on(scored)?.unwrap_or(Status::BadInput));
        }
    }
    Ok(status)
}

fn score(
    path: &Path,
    source: &mut Source,
    index: usize,
    args: &Args,
    output: Option<&Output>,
    console: &Console,
) -> Result<Status> {
    let in_file = |error| FileError::new(path, error);
    source.choose(index).map_err(in_file)?;
    let name = match source.game_count() {
        1 => files::label(path),
        _ => format!("{} (game {index})", files::label(path)),
    };
    let record: Record = source.replay().map_err(in_file)?;
    let moves = origin::move_number(args.at, &record, path)?;
    let count = Tally {
        recorded: record.recorded_result().map(one_line),
        ..Tally::new(&record.position(moves), moves)
    };
    if let Some(output) = output {
        let heading = format!("{}, after {}", record.game().title(), counted(moves as u64, "move"));
        let panel =
            Panel { heading, caption: count.standing(), scene: Scene::of_record(&record, moves) };
        let title = files::label(path.file_name().map_or(path, Path::new));
        let figure = Figure { title, panels: vec![panel], ..Figure::default() };
        console.export("score", output, figure.draw().encode(&output.extension())?)?;
    }
    if args.json {
        console.json(&count.json(path, index))
    } else {
        console.line(format!("{name}: {count}"))
    }?;
    Ok(Status::Done)
}

/// A board counted as it stands.
struct Tally {
    size: u16,
    moves: usize,
    stones: [usize; 2],
    /// Black minus White: area in Go, and stones in the other games.
    area: i32,
    komi: Option<f64>,
    /// The result in the file, which may have had dead stones removed.
    recorded: Option<String>,
}

impl Tally {
    fn new(game: &AnyGame, moves: usize) -> Self {
        let board = game.stones();
        let stones = [Color::Black, Color::White]
            .map(|color| board.cells().iter().filter(|&&stone| stone == Some(color)).count());
        let count = game.count(Vec::new());
        Self {
            size: board.size().height,
            moves,
            stones,
            area: count.area_lead(),
            komi: count.komi,
            recorded: None,
        }
    }

    fn standing(&self) -> String {
        let Some(komi) = self.komi else { return format!("lead {:+}", self.area) };
        format!(
            "area {:+}, komi {komi}: {} as it stands",
            self.area,
            GameResult::Counted(f64::from(self.area) - komi)
        )
    }

    fn json(&self, path: &Path, index: usize) -> serde_json::Value {
        json!({
            "file": files::label(path),
            "index": index,
            "size": self.size,
            "moves": self.moves,
            "black_stones": self.stones[0],
            "white_stones": self.stones[1],
            "area": self.area,
            "komi": self.komi.map(json::number),
            "recorded_result": self.recorded,
        })
    }
}

impl std::fmt::Display for Tally {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { size, stones: [black, white], .. } = self;
        let moves = counted(self.moves as u64, "move");
        write!(
            f,
            "{size}×{size}, {moves}, {black} black and {white} white stones, {}",
            self.standing()
        )?;
        self.recorded.iter().try_for_each(|result| write!(f, " (the record says {result})"))
    }
}
