//! `gomaze solve`.

mod picture;
mod report;
mod verdict;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde::{Serialize, Serializer};
use serde_json::Value;

use super::args::{self, MethodArgs};
use super::{Console, Status, json};
use crate::board::Point;
use crate::files::{self, FileError};
use crate::maze::{Draft, Maze, Overrides};
use crate::search::{Comparison, Heuristic, Replay, SearchError};
use crate::tui::{Flow, Race, Screen};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Mazes: TOML, SGF, a bare diagram or a Moving AI .map; - reads stdin
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Solve one of the five built-in mazes
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=5))]
    example: Option<u8>,
    #[command(flatten)]
    methods: MethodArgs,
    /// Allow eight moves instead of four
    #[arg(long)]
    diagonal: bool,
    /// Start here instead, as D4 or x,y
    #[arg(long, value_name = "POINT")]
    start: Option<String>,
    /// End here instead, as D4 or x,y
    #[arg(long, value_name = "POINT")]
    goal: Option<String>,
    /// Draw the searches: .svg, .png, .gif for an animation, or .sgf for a Go editor
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Watch the searches race, full-screen
    #[arg(long, conflicts_with = "json")]
    animate: bool,
    /// Print one line of JSON for each maze
    #[arg(long)]
    json: bool,
}

/// A maze and what came of solving it.
struct Solved {
    name: String,
    maze: Maze,
    comparison: Comparison,
}

pub(super) fn run(args: &Args, console: &Console) -> Result<Status> {
    let example = args.example.and_then(|number| Maze::example_source(number.into()));
    if example.is_none() && args.files.is_empty() {
        bail!("name a maze FILE, or try a built-in one with --example 5");
    }
    if args.animate {
        console.require_full_screen("--animate")?;
    }
    let output = args
        .out
        .as_deref()
        .map(|path| args::output(path, &["svg", "png", "gif", "sgf"]))
        .transpose()?;
    if output.is_some() && args.files.len() + usize::from(example.is_some()) > 1 {
        bail!("--out draws one maze; solve the files one at a time");
    }
    if let Some(output) = &output
        && args.files.iter().any(|file| files::is_same(file, output.path()))
    {
        bail!("--out would replace the maze itself; choose another name");
    }
    let example = example.map(|source| (Path::new("example"), Ok(source.as_bytes().to_vec())));
    let sources =
        example.into_iter().chain(args.files.iter().map(|path| (&**path, files::read(path))));

    let (mut status, mut summary) = (Status::Done, Vec::new());
    for (path, bytes) in sources {
        let Some(solved) = console.carry_on(bytes.and_then(|bytes| solve(path, bytes, args)))?
        else {
            status = Status::BadInput;
            continue;
        };
        output.iter().try_for_each(|output| picture::write(&solved, output))?;
        if args.animate && race(&solved, console)? == Flow::Interrupted {
            break;
        }
        if args.json {
            console.json(&MazeJson::new(&solved))?;
        } else {
            if !summary.is_empty() {
                console.line("")?;
            }
            report::print(&solved, console)?;
            output.iter().try_for_each(|output| {
                console.line(format!("Wrote {}.", files::label(output.path())))
            })?;
            summary.push(report::summary_rows(&solved));
        }
        status = status.max(solved.status());
    }
    if summary.len() > 1 {
        report::print_summary(summary.concat(), console)?;
    }
    Ok(status)
}

fn race(Solved { maze, comparison, .. }: &Solved, console: &Console) -> Result<Flow> {
    let replays = comparison
        .runs
        .iter()
        .map(|run| Replay::record(maze, run.method))
        .collect::<Result<_, _>>()?;
    Screen::open(console.theme)?.run(&mut Race::new(maze, replays, console.theme))
}

fn solve(path: &Path, bytes: Vec<u8>, args: &Args) -> Result<Solved> {
    let overrides =
        Overrides { start: args.start.clone(), goal: args.goal.clone(), diagonal: args.diagonal };
    let maze = Draft::read(&bytes).and_then(|draft| draft.check(&overrides));
    let maze = maze.map_err(|error| FileError::new(path, error))?;
    drop(bytes);
    let comparison = Comparison::new(&maze, &args.methods.methods())?;
    if let Some(&(algorithm, why)) = comparison.left_out.first().filter(|_| !args.methods.is_all())
    {
        bail!("{}: {}", files::label(path), SearchError::NotApplicable { algorithm, why });
    }
    let name = maze.name().map_or_else(|| files::label(path), str::to_owned);
    Ok(Solved { name, maze, comparison })
}

impl Solved {
    fn status(&self) -> Status {
        let runs = &self.comparison.runs;
        let broke_promise = runs.iter().filter(|run| !run.solution.gave_up).any(|run| {
            run.method.promises_optimum(&self.maze) && self.comparison.excess(run) != Some(0.0)
        });
        let found_a_path = runs.iter().any(|run| run.solution.cost.is_some());
        if found_a_path && !broke_promise { Status::Done } else { Status::No }
    }
}

#[derive(Serialize)]
struct MazeJson<'a> {
    maze: &'a str,
    width: u16,
    height: u16,
    start: [u16; 2],
    goal: [u16; 2],
    optimal_cost: Option<Value>,
    results: Vec<RunJson<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    not_applicable: Vec<&'static str>,
}

#[derive(Serialize)]
struct RunJson<'a> {
    algorithm: &'static str,
    heuristic: Option<&'static str>,
    admissible: bool,
    cost: Option<Value>,
    iterations: u64,
    gave_up: bool,
    seconds: f64,
    // Streamed, since a path may have millions of points.
    #[serde(serialize_with = "write_path")]
    path: &'a [Point],
}

fn write_path<S: Serializer>(path: &&[Point], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(path.iter().copied().map(json::point))
}

impl<'a> MazeJson<'a> {
    fn new(Solved { name, maze, comparison }: &'a Solved) -> Self {
        let results = comparison.runs.iter().map(|run| RunJson {
            algorithm: run.method.algorithm.name(),
            heuristic: run.method.heuristic(maze).map(Heuristic::name),
            admissible: run.method.is_admissible(maze),
            cost: run.solution.cost.map(json::number),
            iterations: run.solution.iterations,
            gave_up: run.solution.gave_up,
            seconds: run.seconds,
            path: &run.solution.path,
        });
        Self {
            maze: name,
            width: maze.width(),
            height: maze.height(),
            start: json::point(maze.start()),
            goal: json::point(maze.goal()),
            optimal_cost: comparison.optimum.map(json::number),
            results: results.collect(),
            not_applicable: comparison
                .left_out
                .iter()
                .map(|(algorithm, _)| algorithm.name())
                .collect(),
        }
    }
}
