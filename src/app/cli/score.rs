//! `gomaze score`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde_json::json;

use super::{Console, Status, args, json, origin};
use crate::app::files::{self, FileError, Output};
use crate::board::Color;
use crate::game::go::Rules;
use crate::game::{AnyGame, Count, Game};
use crate::record::{Basis, GameResult, Record, Source};
use crate::render::notes;
use crate::render::picture::figure::{Figure, Panel};
use crate::render::table::counted;
use crate::render::{Cell, Mark, Scene};
use crate::session::wording::words;
use crate::util::one_line;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Game records: SGF, GIB, NGF or UGF, or for Othello GGF, PGN, OBF or a transcript; - reads stdin
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Count after move N, not at the end
    #[arg(long, value_name = "N")]
    at: Option<usize>,
    /// Take only game N of a collection, from 1
    #[arg(long, value_name = "N")]
    index: Option<usize>,
    /// Go: count by these rules [default: the record's, or area]
    #[arg(long, ignore_case = true, value_parser = args::rules())]
    rules: Option<Rules>,
    /// Draw the position, as .svg or .png
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Print one line of JSON for each game
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args, console: &Console) -> Result<Status> {
    let output = args
        .out
        .as_deref()
        .map(|path| args::output(path, &["svg", "png"]))
        .transpose()?;
    let mut status = Status::Done;
    for path in &args.files {
        let Some(mut source) = console.carry_on(files::load(path, Source::read))? else {
            status = Status::BadInput;
            continue;
        };
        let indices = origin::indices(args.index, &source);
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
    let (name, mut record) = origin::named_record(path, source, index, "game")?;
    origin::settle(&mut record, &name, args.rules, console)
        .map_err(|error| FileError::new(path, error))?;
    let moves = origin::move_number(args.at, &record, path)?;
    let scored = ScoredPosition::new(&record, moves);
    if let Some(output) = output {
        let figure = scored.figure(files::label(path.file_name().map_or(path, Path::new)));
        console.export("score", output, figure.draw().encode(&output.extension())?)?;
    }
    if args.json {
        console.json(&scored.json(path, index))
    } else {
        console.line(format!("{name}: {scored}"))
    }?;
    Ok(Status::Done)
}

/// A position in a game record, with its score.
struct ScoredPosition<'a> {
    record: &'a Record,
    moves: usize,
    game: AnyGame,
    /// The final count and how the dead stones were decided, if the game was counted in this
    /// position.
    ending: Option<(Count, Basis)>,
}

impl<'a> ScoredPosition<'a> {
    fn new(record: &'a Record, moves: usize) -> Self {
        let ending = (moves == record.entries().len())
            .then(|| record.final_count())
            .flatten();
        Self {
            record,
            moves,
            game: record.position(moves),
            ending,
        }
    }

    fn stones(&self, color: Color) -> usize {
        self.game
            .stones()
            .cells()
            .iter()
            .filter(|&&stone| stone == Some(color))
            .count()
    }

    fn result(&self) -> Option<GameResult> {
        let by_the_rules = self
            .game
            .final_score()
            .filter(|_| !self.game.ends_by_agreement());
        Some(GameResult::Counted(
            by_the_rules.unwrap_or(self.ending.as_ref()?.0.lead()),
        ))
    }

    fn dead(&self) -> Vec<String> {
        let dead = self.ending.iter().flat_map(|(count, _)| &count.dead);
        dead.map(|&point| self.game.board_size().name(point))
            .collect()
    }

    /// The result in words, and how the dead stones were decided.
    fn verdict(&self) -> String {
        let dead = match self.dead().len() {
            0 => "no dead stones".to_owned(),
            stones => counted(stones as u64, "dead stone"),
        };
        match self
            .result()
            .zip(self.ending.as_ref().map(|&(_, basis)| basis))
        {
            Some((result, Basis::Marks)) => format!("{result} by the record's marks, with {dead}"),
            Some((result, Basis::Estimate)) => format!("{result} by estimate, with {dead}"),
            Some((result, Basis::Board)) if !self.game.ends_by_agreement() => result.to_string(),
            _ => {
                format!(
                    "{} as it stands",
                    GameResult::Counted(self.game.count(Vec::new()).lead())
                )
            }
        }
    }

    /// For Go: the komi, with the rules or with Black's lead in area.
    fn scoring_details(&self) -> Option<String> {
        let (komi, rules) = self.game.komi_if_any().zip(self.game.ruleset())?;
        let is_as_it_stands = self
            .ending
            .as_ref()
            .is_none_or(|&(_, basis)| matches!(basis, Basis::Board));
        Some(if rules == Rules::Area && is_as_it_stands {
            format!("area {:+}, komi {komi}", self.game.lead_in_area())
        } else {
            format!("{rules} rules, komi {komi}")
        })
    }

    fn figure(&self, file: String) -> Figure<'a> {
        let Self {
            record,
            moves,
            game,
            ending,
        } = self;
        let players = [Color::Black, Color::White].map(|color| notes::player(record, color));
        let title = match players {
            [None, None] => file,
            players => {
                let [black, white] = players.map(|name| name.unwrap_or_else(|| "?".to_owned()));
                format!("● {black}   ○ {white}")
            }
        };
        let mut scene = Scene::of_record(record, *moves);
        let mut legend = Vec::new();
        if let Some((count, _)) = ending.as_ref().filter(|_| game.ends_by_agreement()) {
            scene = Scene::of_count(game, count);
            let key = |stone, mark, meaning| {
                (
                    Cell {
                        stone,
                        mark: Some(mark),
                        ..Cell::default()
                    },
                    meaning,
                )
            };
            legend.extend(
                Color::ALL
                    .iter()
                    .map(|&color| key(None, Mark::Owner(color), words::points(count, color))),
            );
            legend.extend(
                count
                    .dead
                    .first()
                    .map(|&point| key(game.stones()[point], Mark::Dead, "dead".to_owned())),
            );
        }
        let heading = format!("{}, after {}", game.title(), counted(*moves as u64, "move"));
        Figure {
            title,
            panels: vec![Panel {
                heading,
                caption: self.verdict(),
                scene,
            }],
            legend,
            ..Figure::default()
        }
    }

    fn json(&self, path: &Path, index: usize) -> serde_json::Value {
        let basis = self.ending.as_ref().map(|(_, basis)| match basis {
            Basis::Marks => "marks",
            Basis::Estimate => "estimate",
            Basis::Board => "board",
        });
        json!({
            "file": files::label(path),
            "index": index,
            "size": self.game.board_size().height,
            "moves": self.moves,
            "black_stones": self.stones(Color::Black),
            "white_stones": self.stones(Color::White),
            "area": self.game.lead_in_area(),
            "komi": self.game.komi_if_any().map(json::number),
            "recorded_result": self.record.recorded_result().map(one_line),
            "rules": self.game.ruleset().map(Rules::name),
            "dead": self.dead(),
            "result": self.result().map(|result| result.to_string()),
            "result_by": basis,
        })
    }
}

impl std::fmt::Display for ScoredPosition<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let size = self.game.board_size();
        let moves = counted(self.moves as u64, "move");
        let [black, white] = [Color::Black, Color::White].map(|color| self.stones(color));
        let scoring_details = self
            .scoring_details()
            .map_or(String::new(), |scoring_details| {
                format!(", {scoring_details}")
            });
        write!(
            f,
            "{size}, {moves}, {black} black and {white} white stones{scoring_details}: {}",
            self.verdict()
        )?;
        self.record
            .recorded_result()
            .iter()
            .try_for_each(|result| write!(f, " (the record says {})", one_line(result)))
    }
}
