//! `gomaze check`.

mod graph;
mod program;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};

use super::graph_file::{self, GraphFile};
use super::maze_args::{self, GraphArgs, MazeArgs, Subject};
use super::maze_source::{MazeSource, MazeSourceArgs, SourceMaze};
use super::{Console, Status, args};
use crate::app::cli::json;
use crate::app::files::{self, FileError, Output};
use crate::maze::{Maze, ReadOptions};
use crate::render::table::{self, counted};
use crate::render::{Scene, text};
use crate::search::marking::{self, Marked, Marker};
use crate::session::split_command;
use crate::study::{Grade, Verdict};
use crate::util::{InputError, encoding};
use program::Program;

#[derive(clap::Args)]
#[command(
    override_usage = "gomaze check MAZE PATHFILE...\n       gomaze check --solver COMMAND [MAZE]...",
    after_help = "A path is Go coordinates (B2 B3), x,y pairs from 0 at the top left, JSON, or directions \
        (UURR, N E, North); on a graph, the names of its nodes; or \"no path\". Exit 0 means that every answer is legal and shortest, \
        or as short as any known where the optimum is not proven."
)]
pub(super) struct Args {
    /// The maze and then the files with paths, where - reads stdin; with --solver, only mazes
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Run this on each maze, and mark what it prints. It gets the maze on stdin, and the file's name
    /// in place of {maze} or else at the end
    #[arg(long, value_name = "COMMAND")]
    solver: Option<String>,
    /// The longest that the solver may take over one maze
    #[arg(long, value_name = "TIME", default_value = "10s", requires = "solver", value_parser = args::duration)]
    timeout: Duration,
    /// Run the solver on N mazes at once
    #[arg(long, value_name = "N", default_value = "1", requires = "solver", value_parser = args::jobs())]
    jobs: usize,
    /// A pair of numbers is a row and then a column, not x,y
    #[arg(long)]
    row_first: bool,
    /// Print one line of JSON for each answer
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: MazeSourceArgs,
    #[command(flatten)]
    maze: MazeArgs,
    #[command(flatten)]
    graph: GraphArgs,
}

pub(super) fn run(args: &Args, console: &Console) -> Result<Status> {
    let options = args.maze.options()?;
    let attempts = match &args.solver {
        Some(command) => mark_program(command, &options, args, console)?,
        None => mark_files(&options, args, console)?,
    };
    let mut status = Status::Done;
    let mut grades = Vec::new();
    for attempt in attempts {
        match console.carry_on(attempt)? {
            Some(grade) => grades.push(grade),
            None => status = Status::BadInput,
        }
    }
    if args.json {
        grades
            .iter()
            .try_for_each(|grade| console.json(&describe(grade)))?;
    } else if !grades.is_empty() && (args.solver.is_some() || args.files.len() > 2) {
        tabulate(&grades, console)?;
    }
    Ok(status.max(
        if grades
            .iter()
            .all(|grade| grade.verdict >= Verdict::Unproven)
        {
            Status::Done
        } else {
            Status::No
        },
    ))
}

fn mark(bytes: &[u8], maze: &Maze, marker: &Marker, args: &Args) -> Result<Marked, InputError> {
    Ok(marker.mark(&marking::read(
        &encoding::decode(bytes),
        maze,
        args.row_first,
    )?))
}

fn mark_files(options: &ReadOptions, args: &Args, console: &Console) -> Result<Vec<Result<Grade>>> {
    ensure!(
        !args.source.is_given(),
        "mazes are generated only for a --solver"
    );
    let [maze_file, paths @ ..] = &args.files[..] else {
        bail!("name a MAZE and a PATHFILE, or give a --solver")
    };
    ensure!(
        !paths.is_empty(),
        "name a PATHFILE after the maze, or - to read the path from stdin"
    );
    ensure!(
        args.files
            .iter()
            .filter(|file| files::is_stdio(file))
            .count()
            < 2,
        "only one file can come from stdin"
    );
    let is_full_report = paths.len() == 1 && !args.json;
    let maze = match maze_args::read_any(maze_file, &files::read(maze_file)?, options, &args.graph)?
    {
        Subject::Maze(draft) => draft
            .check()
            .map_err(|error| FileError::new(maze_file, error))?,
        Subject::Graph(file) => {
            let grade = |path: &PathBuf| mark_on_graph(path, &file, is_full_report, console);
            return Ok(paths.iter().map(grade).collect());
        }
    };
    let name = files::label(maze_file);
    let marker = Marker::new(&maze);
    let grade = |path: &PathBuf| {
        let marked = mark(&files::read(path)?, &maze, &marker, args);
        if let (Err(error), true) = (&marked, is_full_report) {
            console.report(&FileError::new(path, error.clone()).into());
        }
        let grade = Grade::new(&name, &maze, &marker, marked.map_err(unreadable));
        if is_full_report && grade.verdict != Verdict::NoAnswer {
            let scene = Scene::of_maze(&maze)
                .with_path(&grade.path)
                .with_visits(&maze);
            if usize::from(text::Viewport::whole(&scene).width()) <= console.width
                && maze.height() <= 64
            {
                console.board(&scene).and_then(|()| console.line(""))?;
            }
            console.prose(&grade.sentence())?;
        }
        Ok(Grade {
            file: Some(files::label(path)),
            ..grade
        })
    };
    Ok(paths.iter().map(grade).collect())
}

fn mark_on_graph(
    path: &Path,
    file: &GraphFile,
    is_full_report: bool,
    console: &Console,
) -> Result<Grade> {
    let grade = graph::grade(&encoding::decode(&files::read(path)?), file);
    if is_full_report {
        console.prose(&grade.sentence())?;
    }
    Ok(Grade {
        file: Some(files::label(path)),
        ..grade
    })
}

fn unreadable(error: InputError) -> String {
    InputError {
        remedy: None,
        ..error
    }
    .to_string()
}

/// Runs the solver on each maze, and grades what it prints. A maze that cannot be read gives an
/// `Err` inside the list, so that the other mazes are still graded.
fn mark_program(
    command: &str,
    options: &ReadOptions,
    args: &Args,
    console: &Console,
) -> Result<Vec<Result<Grade>>> {
    let words = split_command(command).context("--solver")?;
    ensure!(
        !words.is_empty(),
        "--solver needs a command, as in \"python3 solve.py\""
    );
    ensure!(
        !args.files.iter().any(|file| files::is_stdio(file)),
        "a --solver needs its mazes in files, not on stdin"
    );
    let program = Program {
        words,
        time_limit: args.timeout,
    };
    let MazeSourceArgs { size, density, .. } = &args.source;
    let source = args
        .source
        .to_source(&args.files, console)?
        .with(size.as_deref(), density.as_deref())?;
    source.run_on_each(args.jobs, String::new(), console, |index| {
        let run = |file: &Path| program.run(&file.to_string_lossy(), files::read(file)?);
        if let Some(path) = args.files.get(index)
            && let Ok(bytes) = files::read(path)
            && (args.graph.is_given() || graph_file::is_graph(&bytes))
        {
            let file = graph_file::read(path, &bytes, options, &args.graph)?;
            let attempt = run(path)?;
            let grade = match attempt.output {
                Ok(bytes) => graph::grade(&encoding::decode(&bytes), &file),
                Err(why) => Grade {
                    remark: Some(why),
                    ..graph::grade("", &file)
                },
            };
            return Ok(Ok(Grade {
                seconds: Some(attempt.seconds),
                ..grade
            }));
        }
        let SourceMaze { name, maze, .. } = match source.get(index, options) {
            Ok(source_maze) => source_maze,
            Err(error) => return Ok(Err(error)),
        };
        let attempt = match source {
            MazeSource::Files(files) => run(&files[index])?,
            MazeSource::Generated { .. } => {
                let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
                let file = Output::new(&folder.path().join("maze.txt"))?;
                file.write(maze.to_plain_text())?;
                run(file.path())?
            }
        };
        let marker = Marker::new(&maze);
        let marked = attempt
            .output
            .and_then(|bytes| mark(&bytes, &maze, &marker, args).map_err(unreadable));
        Ok(Ok(Grade {
            seconds: Some(attempt.seconds),
            ..Grade::new(&name, &maze, &marker, marked)
        }))
    })
}

fn describe(grade: &Grade) -> Value {
    json!({
        "maze": grade.maze,
        "file": grade.file,
        "verdict": grade.verdict.name(),
        "legal": grade.is_legal(),
        "optimal": grade.is_shortest(),
        "cost": grade.cost.map(json::number),
        "optimal_cost": grade.optimum.map(json::number),
        "step": grade.wrong_step,
        "reason": grade.remark,
        "seconds": grade.seconds,
    })
}

fn tabulate(grades: &[Grade], console: &Console) -> Result<()> {
    let is_timed = grades[0].seconds.is_some();
    let cost = |cost: Option<f64>| cost.map_or("-".to_owned(), table::cost);
    let row = |grade: &Grade| {
        let name = grade.file.as_ref().unwrap_or(&grade.maze).clone();
        let cells = [
            name,
            grade.verdict.name().to_owned(),
            cost(grade.cost),
            cost(grade.optimum),
        ];
        cells
            .into_iter()
            .chain(grade.seconds.map(table::duration))
            .chain([grade.remark.clone().unwrap_or_default()])
            .collect()
    };
    let headings = [
        if is_timed { "Maze" } else { "File" },
        "Verdict",
        ">Cost",
        ">Optimum",
    ];
    let headings: Vec<_> = headings
        .into_iter()
        .chain(is_timed.then_some(">Time"))
        .chain(["Why"])
        .collect();
    console.table(table::layout(&headings, grades.iter().map(row)))?;
    let count = |holds: fn(&Grade) -> bool| grades.iter().filter(|grade| holds(grade)).count();
    let all = counted(grades.len() as u64, "answer");
    console.line(format!(
        "\nOf {all}: {} legal, {} shortest.",
        count(Grade::is_legal),
        count(Grade::is_shortest)
    ))
}
