//! `gomaze solve`.

mod report;
mod verdict;

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use serde::{Serialize, Serializer};
use serde_json::Value;

use super::args::choice;
use super::{Console, Status, json};
use crate::board::Point;
use crate::files::{self, FileError};
use crate::maze::{Draft, Maze, Overrides};
use crate::search::{Algorithm, Comparison, Heuristic, Method};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Maze files; - reads stdin
    #[arg(value_name = "FILE", required_unless_present = "example")]
    files: Vec<PathBuf>,
    /// Solve one of the five built-in mazes
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=5))]
    example: Option<u8>,
    /// The algorithms to compare, with commas between
    #[arg(long, value_name = "NAMES", value_delimiter = ',', default_value = "greedy,astar")]
    #[arg(ignore_case = true, value_parser = algorithm_names())]
    algo: Vec<String>,
    #[command(flatten)]
    guidance: Guidance,
    /// Allow eight moves instead of four
    #[arg(long)]
    diagonal: bool,
    /// Start here instead, as D4 or x,y
    #[arg(long, value_name = "POINT")]
    start: Option<String>,
    /// End here instead, as D4 or x,y
    #[arg(long, value_name = "POINT")]
    goal: Option<String>,
    /// Print one line of JSON for each maze
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub(super) struct Guidance {
    /// The estimate of the remaining cost [default: the tightest admissible one]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = choice::<Heuristic>(Heuristic::NAMES))]
    heuristic: Option<Heuristic>,
    /// Scale the heuristic, by 0 to 1000
    #[arg(long, value_name = "W", default_value = "1", allow_negative_numbers = true)]
    weight: f64,
}

impl Guidance {
    /// The methods that a list of algorithm names asks for, each once.
    pub fn methods(&self, names: &[String]) -> Vec<Method> {
        let mut methods = Vec::new();
        for name in names {
            let algorithms = name.parse().map_or(Algorithm::ALL.to_vec(), |one| vec![one]);
            for algorithm in algorithms {
                let method = Method::new(algorithm).with_weight(self.weight);
                let method = self.heuristic.map_or(method, |chosen| method.with_heuristic(chosen));
                if !methods.contains(&method) {
                    methods.push(method);
                }
            }
        }
        methods
    }
}

pub(super) fn algorithm_names() -> PossibleValuesParser {
    PossibleValuesParser::new(Algorithm::NAMES.iter().chain(&["all"]))
}

/// A maze and what came of solving it.
struct Solved {
    name: String,
    maze: Maze,
    comparison: Comparison,
}

pub(super) fn run(args: &Args, console: &Console) -> Result<Status> {
    let overrides =
        Overrides { start: args.start.clone(), goal: args.goal.clone(), diagonal: args.diagonal };
    let methods = args.guidance.methods(&args.algo);
    let example = args.example.and_then(|number| Maze::example_source(number.into()));
    let example = example.map(|source| (Path::new("example"), Ok(source.as_bytes().to_vec())));
    let sources =
        example.into_iter().chain(args.files.iter().map(|path| (&**path, files::read(path))));

    let (mut status, mut summary) = (Status::Done, Vec::new());
    for (path, bytes) in sources {
        let check = |bytes: Vec<u8>| Draft::read(&bytes)?.check(&overrides);
        let maze =
            bytes.and_then(|bytes| Ok(check(bytes).map_err(|error| FileError::new(path, error))?));
        // One bad file among several does not keep the others from being solved.
        let Ok(maze) = maze.inspect_err(|error| status = console.report(error)) else { continue };
        let name = maze.name().map_or_else(|| files::label(path), str::to_owned);
        let solved = Solved { name, comparison: Comparison::new(&maze, &methods)?, maze };
        if args.json {
            console.json(&MazeJson::new(&solved))?;
        } else {
            if !summary.is_empty() {
                console.line("")?;
            }
            report::print(&solved, console)?;
            summary.push(report::summary_rows(&solved));
        }
        status = status.max(solved.status());
    }
    if summary.len() > 1 {
        report::print_summary(summary.concat(), console)?;
    }
    Ok(status)
}

impl Solved {
    fn status(&self) -> Status {
        let Comparison { optimum, runs } = &self.comparison;
        let broke_promise = runs.iter().any(|run| {
            run.method.promises_optimum(&self.maze) && self.comparison.excess(run) != Some(0.0)
        });
        if optimum.is_none() || broke_promise { Status::No } else { Status::Done }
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
}

#[derive(Serialize)]
struct RunJson<'a> {
    algorithm: &'static str,
    heuristic: Option<&'static str>,
    admissible: bool,
    cost: Option<Value>,
    iterations: u64,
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
        }
    }
}
