//! `gomaze solve`.

mod picture;
mod report;
mod verdict;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde::{Serialize, Serializer};
use serde_json::Value;

use super::args::{self, MethodArgs};
use super::maze_args::{self, MazeArgs};
use super::{Console, Status, json};
use crate::app::files::{self, FileError};
use crate::app::tui::{Flow, Race, Screen};
use crate::board::Point;
use crate::maze::{Maze, ReadOptions};
use crate::search::{Heuristic, SearchError};
use crate::session::study::{Comparison, Replay};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Mazes: TOML, text, CSV, lists, PNG, PGM, a ROS .yaml, a Moving AI .map or SGF; - reads stdin
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Solve one of the five built-in mazes
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=5))]
    example: Option<u8>,
    #[command(flatten)]
    methods: MethodArgs,
    /// Draw the searches: .svg, .png, .gif for an animation, or .sgf for a Go editor; or save the maze as .toml
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Watch the searches race, full-screen
    #[arg(long, conflicts_with = "json")]
    animate: bool,
    /// Print one line of JSON for each maze
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    maze: MazeArgs,
}

/// A maze and what came of solving it.
struct Solved {
    name: String,
    /// What the reader had to infer.
    read_as: Option<String>,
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
        .map(|path| args::output(path, &["svg", "png", "gif", "sgf", "toml"]))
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

    let options = args.maze.options()?;
    let (mut status, mut summary) = (Status::Done, Vec::new());
    for (path, bytes) in sources {
        let Some(solved) =
            console.carry_on(bytes.and_then(|bytes| solve(path, bytes, &options, args)))?
        else {
            status = Status::BadInput;
            continue;
        };
        if let Some(output) = &output {
            console.export("solve", output, picture::encode(&solved, &output.extension())?)?;
        }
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
            if let Some(output) = &output {
                console.line(format!("Wrote {}.", files::label(output.path())))?;
            }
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

fn solve(path: &Path, bytes: Vec<u8>, options: &ReadOptions, args: &Args) -> Result<Solved> {
    let draft = maze_args::read(path, &bytes, options)?;
    drop(bytes);
    let read_as = draft.reading();
    let maze = draft.check().map_err(|error| FileError::new(path, error))?;
    let comparison = Comparison::new(&maze, &args.methods.methods())?;
    if let Some(&(algorithm, why)) = comparison.left_out.first().filter(|_| !args.methods.is_all())
    {
        bail!("{}: {}", files::label(path), SearchError::NotApplicable { algorithm, why });
    }
    let name = maze.name().map_or_else(|| files::label(path), str::to_owned);
    Ok(Solved { name, read_as, maze, comparison })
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
    #[serde(skip_serializing_if = "Vec::is_empty")]
    goals: Vec<[u16; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    read_as: Option<&'a str>,
    optimal_cost: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    optimal_metres: Option<f64>,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    metres: Option<f64>,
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
    fn new(Solved { name, read_as, maze, comparison }: &'a Solved) -> Self {
        let metres = |cost: Option<f64>| Some(maze.resolution?.metres(cost?));
        let goals = if maze.goals().len() > 1 { maze.goals() } else { &[] };
        let results = comparison.runs.iter().map(|run| RunJson {
            algorithm: run.method.algorithm.name(),
            heuristic: run.method.heuristic(maze).map(Heuristic::name),
            admissible: run.method.is_admissible(maze),
            cost: run.solution.cost.map(json::number),
            metres: metres(run.solution.cost),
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
            goal: json::point(comparison.goal),
            goals: goals.iter().copied().map(json::point).collect(),
            read_as: read_as.as_deref(),
            optimal_metres: metres(comparison.optimum),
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
