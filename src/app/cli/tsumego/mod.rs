//! `gomaze tsumego`.

pub(super) mod report;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::json;

use super::console::{bold, is_closed_pipe};
use super::json::joined;
use super::{Console, Status, args, origin, play};
use crate::agent::tsumego::{self, Hints, Limits, MAX_BYTES, NoProblem};
use crate::app::files;
use crate::board::Size;
use crate::game::AnyGame;
use crate::record::Source;
use crate::sgf::Collection;
use crate::study::tsumego::SolvedProblem;

/// The time for a problem, unless a flag gives another limit.
pub(super) const DEFAULT_TIME: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
#[command(after_help = format!(
    "The search keeps at most {} MiB of positions. The exit code is 1 if a problem is not proven.",
    MAX_BYTES >> 20
))]
pub(super) struct Args {
    /// Go problems or games; - reads stdin
    #[arg(value_name = "FILE", required_unless_present = "practice")]
    files: Vec<PathBuf>,
    /// Take only problem N of a collection, from 1
    #[arg(long, value_name = "N")]
    index: Option<usize>,
    /// Solve the position after move N [default: the start of a problem, or the end of a game]
    #[arg(long, value_name = "N")]
    at: Option<usize>,
    /// A stone of the chain at stake [default: worked out from the stones]
    #[arg(long, value_name = "POINT")]
    target: Option<String>,
    /// Search only between two corners, as in A19:G13, or all [default: the points round the group]
    #[arg(long, value_name = "FROM:TO")]
    region: Option<String>,
    /// The most time for each problem [default: 5s]
    #[arg(long, value_name = "TIME", value_parser = args::duration)]
    time: Option<Duration>,
    /// The most positions for each problem, in place of a time, so that a run repeats exactly
    #[arg(long, value_name = "N", conflicts_with = "time", value_parser = clap::value_parser!(u64).range(1..))]
    positions: Option<u64>,
    /// Write the answers and the refuted tries as .sgf, or draw one problem as .svg or .png
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Print one line of JSON for each problem
    #[arg(long)]
    json: bool,
    /// Solve the built-in problems yourself, from the first or from --index
    #[arg(long, conflicts_with_all = ["at", "target", "region", "time", "positions", "out", "json"])]
    practice: bool,
}

impl Args {
    fn limits(&self) -> Limits<'static> {
        match self.positions {
            Some(positions) => Limits::of_positions(positions),
            None => Limits {
                time: Some(self.time.unwrap_or(DEFAULT_TIME)),
                ..Limits::default()
            },
        }
    }

    fn hints(&self, size: Size) -> Result<Hints> {
        let target = |text: &str| size.parse_coordinate(text).context("--target");
        let region = |text: &str| args::region(text, size);
        Ok(Hints {
            target: self.target.as_deref().map(target).transpose()?,
            region: self.region.as_deref().map(region).transpose()?,
        })
    }
}

/// One problem of a file, solved.
struct Answer {
    /// What messages call it.
    name: String,
    /// The file's comments on the position.
    question: Vec<String>,
    solved: SolvedProblem,
}

pub(super) fn run(args: &Args, console: &Console) -> Result<Status> {
    if args.practice {
        ensure!(
            args.files.is_empty(),
            "--practice sets the built-in problems; to solve a file's, use gomaze play --load FILE"
        );
        return play::practice(args.index, console);
    }
    let output = args
        .out
        .as_deref()
        .map(|path| args::output(path, &["sgf", "svg", "png"]))
        .transpose()?;
    let picture = output.as_ref().filter(|output| output.extension() != "sgf");
    let mut answer_trees = Collection::default();
    let mut status = Status::Done;
    let mut has_solved_any = false;
    for path in &args.files {
        let Some(mut source) = console.carry_on(files::load(path, Source::read))? else {
            status = Status::BadInput;
            continue;
        };
        let indices = origin::indices(args.index, &source);
        if picture.is_some() && args.files.len() * indices.clone().count() > 1 {
            bail!(
                "a picture shows one problem; name one file and give --index, or write them all as .sgf"
            );
        }
        for index in indices {
            let answer = solve(path, &mut source, index, args, console);
            let Some(answer) = console.carry_on(answer)? else {
                status = Status::BadInput;
                continue;
            };
            let solved = &answer.solved;
            has_solved_any = true;
            if solved.solution.status.is_none() {
                status = status.max(Status::No);
            }
            match print(&answer, path, index, args, console) {
                // A reader who closes the pipe still gets the file.
                Err(error) if is_closed_pipe(&error) && output.is_some() => {}
                printed => printed?,
            }
            if let Some(picture) = picture {
                let bytes = solved.figure().draw().encode(&picture.extension())?;
                console.export("tsumego", picture, bytes)?;
            } else if output.is_some() {
                solved.add_to(&mut answer_trees, &answer.question, args.limits());
            }
        }
    }
    if let Some(output) = output.as_ref().filter(|_| has_solved_any) {
        if picture.is_none() {
            console.export("tsumego", output, answer_trees.to_string())?;
        }
        if !args.json {
            console.line(format!("Wrote {}.", files::label(output.path())))?;
        }
    }
    Ok(status)
}

fn solve(
    path: &Path,
    source: &mut Source,
    index: usize,
    args: &Args,
    console: &Console,
) -> Result<Answer> {
    let (name, record) = origin::named_record(path, source, index, "problem")?;
    for warning in record.warnings() {
        console.warn(format!("{name}: {warning}"));
    }
    let at = args.at.or(record.is_problem().then_some(0));
    let moves = origin::move_number(at, &record, path)?;
    let mut position = record.position(moves);
    position.resume();
    let kind = position.kind();
    let AnyGame::Go(game) = position else {
        bail!("{name} is a game of {kind}; tsumego is for Go");
    };
    let hints = args.hints(game.board().size()).context(name.clone())?;
    let solution = tsumego::solve(&game, hints, args.limits())
        .map_err(|why| anyhow!("{name}: {why}; {}", remedy(&why, hints)))?;
    Ok(Answer {
        name,
        question: record.comments(moves),
        solved: SolvedProblem { game, solution },
    })
}

fn print(answer: &Answer, path: &Path, index: usize, args: &Args, console: &Console) -> Result<()> {
    if args.json {
        let place = json!({"file": files::label(path), "index": index});
        return console.json(&joined(place, report::describe(&answer.solved)));
    }
    let side = answer.solved.solution.to_play.title();
    console.line(format!("{}. {side} to play.\n", bold(&answer.name)))?;
    report::print(&answer.solved, console)?;
    console.line("")
}

fn remedy(why: &NoProblem, hints: Hints) -> &'static str {
    match why {
        NoProblem::NothingAtStake if hints.region.is_some() => {
            "--region must hold the group's stones, and not only its eye space"
        }
        NoProblem::NothingAtStake => "name a stone with --target",
        NoProblem::TargetIsEmpty(_) => "give --target a stone of the chain at stake",
        NoProblem::TargetIsOutside => "widen --region, or name another --target",
    }
}
