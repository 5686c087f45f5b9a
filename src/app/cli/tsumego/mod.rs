//! `gomaze tsumego`.

pub(super) mod report;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use serde_json::json;

use super::console::bold;
use super::json::joined;
use super::{Console, Status, args, origin};
use crate::agent::tsumego::{self, Hints, Limits, MAX_BYTES, NoProblem};
use crate::app::files::{self, FileError};
use crate::board::{Region, Size};
use crate::game::AnyGame;
use crate::record::Source;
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
    #[arg(value_name = "FILE", required = true)]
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
    /// Search only between two corners, as in A19:G13 [default: the points round the group]
    #[arg(long, value_name = "FROM:TO")]
    region: Option<String>,
    /// The most time for each problem [default: 5s]
    #[arg(long, value_name = "TIME", value_parser = args::duration)]
    time: Option<Duration>,
    /// The most positions for each problem, in place of a time, so that a run repeats exactly
    #[arg(long, value_name = "N", conflicts_with = "time", value_parser = clap::value_parser!(u64).range(1..))]
    positions: Option<u64>,
    /// Print one line of JSON for each problem
    #[arg(long)]
    json: bool,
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
        let region = |text: &str| {
            Region::parse(text, size)
                .map_err(anyhow::Error::msg)
                .context("--region")
        };
        Ok(Hints {
            target: self.target.as_deref().map(target).transpose()?,
            region: self.region.as_deref().map(region).transpose()?,
        })
    }
}

pub(super) fn run(args: &Args, console: &mut Console) -> Result<Status> {
    let mut status = Status::Done;
    for path in &args.files {
        let Some(mut source) = console.carry_on(files::load(path, Source::read))? else {
            status = Status::BadInput;
            continue;
        };
        let indices = args
            .index
            .map_or(1..=source.game_count(), |index| index..=index);
        for index in indices {
            let solved = solve(path, &mut source, index, args, console);
            status = status.max(match console.carry_on(solved)? {
                None => Status::BadInput,
                Some(solved) if solved.solution.status.is_none() => Status::No,
                Some(_) => Status::Done,
            });
        }
    }
    Ok(status)
}

/// Solves one problem of a file, and prints its solution.
fn solve(
    path: &Path,
    source: &mut Source,
    index: usize,
    args: &Args,
    console: &Console,
) -> Result<SolvedProblem> {
    let in_file = |error| FileError::new(path, error);
    source.choose(index).map_err(in_file)?;
    let name = match source.game_count() {
        1 => files::label(path),
        _ => format!("{} (problem {index})", files::label(path)),
    };
    let mut record = source.record().map_err(in_file)?;
    origin::settle(&mut record, &name, None, console).map_err(in_file)?;
    let at = args.at.or(record.is_problem().then_some(0));
    let mut position = record.position(origin::move_number(at, &record, path)?);
    position.resume();
    let kind = position.kind();
    let AnyGame::Go(game) = position else {
        bail!("{name} is a game of {kind}; tsumego is for Go");
    };
    let hints = args.hints(game.board().size()).context(name.clone())?;
    let solution = tsumego::solve(&game, hints, args.limits())
        .map_err(|why| anyhow!("{name}: {why}; {}", remedy(&why)))?;
    let solved = SolvedProblem { game, solution };
    if args.json {
        let place = json!({"file": files::label(path), "index": index});
        console.json(&joined(place, report::describe(&solved)))?;
    } else {
        let side = solved.solution.to_play.title();
        console.line(format!("{}. {side} to play.\n", bold(name)))?;
        report::print(&solved, console)?;
        console.line("")?;
    }
    Ok(solved)
}

fn remedy(why: &NoProblem) -> &'static str {
    match why {
        NoProblem::NothingAtStake => "name a stone with --target",
        NoProblem::TargetIsEmpty => "give --target a stone of the chain at stake",
        NoProblem::TargetIsOutside => "widen --region, or name another --target",
    }
}
