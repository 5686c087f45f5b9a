//! `gomaze generate`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::args::{self, choice};
use super::{Console, Status, json};
use crate::app::files::{self, Output};
use crate::board::Size;
use crate::maze::{DEFAULT_DENSITY, Kind, Recipe};
use crate::util::random;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The kind of maze; trap searches for one that misleads greedy
    #[arg(long, default_value = "backtracker", ignore_case = true, value_parser = choice::<Kind>(Kind::NAMES))]
    kind: Kind,
    /// One side, or width and height as 40x20; 3 to 8192
    #[arg(long, default_value = "19", value_parser = args::maze_size)]
    size: Size,
    /// For scatter: the share of points that hold a stone, 0 to 1 [default: 0.22]
    #[arg(long, value_name = "SHARE", allow_negative_numbers = true)]
    density: Option<f64>,
    /// Scatter this many goals, to be visited in any order
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1000))]
    goals: Option<u16>,
    /// Scatter this many keys to collect, and their doors
    #[arg(long, value_name = "N", conflicts_with = "goals", value_parser = clap::value_parser!(u16).range(1..=26))]
    keys: Option<u16>,
    /// Repeat a maze [default: a new seed, which is reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write here, as a Moving AI map if the name ends in .map [default: TOML to stdout]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Print one line of JSON: the kind, size, seed and ends, and the file or its text
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args, console: &Console) -> Result<Status> {
    let density = args.density.unwrap_or(DEFAULT_DENSITY);
    if !(0.0..=1.0).contains(&density) {
        bail!("--density is a share from 0 to 1, not {density}");
    } else if args.density.is_some() && args.kind != Kind::Scatter {
        console.warn(format!(
            "--density shapes only --kind scatter, not {}",
            args.kind
        ));
    }
    let output = Output::new(args.out.as_deref().unwrap_or(Path::new("-")))?;
    if ["png", "svg", "gif", "sgf"].contains(&output.extension().as_str()) {
        bail!(
            "generate writes TOML or .map; for other formats, pipe it to `gomaze solve - --out FILE`"
        );
    }
    let seed = args::seed_or_draw(args.seed);
    let maze = Recipe::new(args.kind, args.size.width, args.size.height, seed)?
        .with_density(density)
        .generate();

    let is_map = output.extension() == "map";
    let rng = &mut random::seeded(seed);
    let maze = match (args.goals, args.keys) {
        (None, None) => Some(maze),
        _ if is_map => bail!("a .map has no place for goals or keys; write TOML"),
        (Some(goals), _) => maze.with_goals(goals.into(), rng),
        (_, Some(keys)) => maze.with_keys(keys.into(), rng),
    };
    let maze = maze.context("the maze has too little room for so many; give a larger --size")?;
    let text = if is_map {
        maze.to_moving_ai()
    } else {
        maze.to_toml()
    };
    let file = Some(files::label(output.path())).filter(|_| !files::is_stdio(output.path()));
    if file.is_some() || !args.json {
        console.export("generate", &output, &text)?;
    }
    if args.json {
        console.json(&json::without_nulls(serde_json::json!({
            "kind": args.kind.name(),
            "width": maze.width(),
            "height": maze.height(),
            "seed": seed,
            "start": json::point(maze.start()),
            "goal": json::point(maze.goal()),
            "file": file,
            "toml": file.is_none().then_some(text),
        })))?;
    } else if let Some(file) = file {
        let ends = if is_map {
            format!(" --start {} --goal {}", maze.start(), maze.goal())
        } else {
            String::new()
        };
        console.line(format!(
            "Wrote {file}: {}.",
            maze.name().unwrap_or_default()
        ))?;
        console.line(format!(
            "Solve it with: gomaze solve {}{ends}",
            shell_words::quote(&file)
        ))?;
    }
    Ok(Status::Done)
}
