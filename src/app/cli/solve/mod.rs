//! `gomaze solve`.

mod boards;
mod describe;
mod graph;
mod report;
mod show;
mod trace;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::maze_args::{self, GraphArgs, MazeArgs, Subject};
use super::method_args::{ALGORITHMS_HELP, MethodArgs, not_applicable};
use super::{Console, Status, args};
use crate::app::files::{self, FileError, Output};
use crate::app::tui::{Flow, Race, Screen};
use crate::maze::{Draft, Maze, Original};
use crate::render::picture::Overlay;
use crate::search::{Algorithm, Key, Variant};
use crate::study::{Comparison, Replay, Solved, export};
use describe::MazeJson;
use report::Summary;
use show::ShowArgs;

const HOW_TO_SEE_THE_WALLS: &str = "--unsolved --out walls.png shows what was read";

#[derive(clap::Args)]
#[command(after_help = ALGORITHMS_HELP)]
pub(super) struct Args {
    /// Mazes: TOML, text, CSV, lists, NumPy .npy, a picture or photo, a ROS .yaml, a Moving AI .map or SGF; or a graph, as from,to,cost; - reads stdin
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Solve one of the five built-in mazes
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=5))]
    example: Option<u8>,
    #[command(flatten)]
    methods: MethodArgs,
    /// Draw the searches: .svg, .png, .gif for an animation, .html for a page to step through, or .sgf for a Go editor; or save the maze as .toml
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Write every iteration, with the frontier after it: .md, .csv or .jsonl
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Watch the searches race, full-screen
    #[arg(long, conflicts_with = "json")]
    animate: bool,
    /// Have an independent search work out the optimum on a large maze too
    #[arg(long)]
    verify: bool,
    /// Reduce each path to its turning points, by line of sight
    #[arg(long, conflicts_with = "fog")]
    smooth: bool,
    /// Print one line of JSON for each maze
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    show: ShowArgs,
    #[command(flatten)]
    maze: MazeArgs,
    #[command(flatten)]
    graph: GraphArgs,
}

pub(super) fn run(args: &Args, console: &Console) -> Result<Status> {
    let example = args
        .example
        .and_then(|number| Maze::example_source(number.into()));
    if example.is_none() && args.files.is_empty() {
        bail!("name a maze FILE, or try a built-in one with --example 5");
    }
    if args.animate {
        console.require_full_screen("--animate")?;
    }
    let output = output_for(
        "--out",
        args.out.as_deref(),
        &["svg", "png", "gif", "html", "sgf", "toml"],
        args,
    )?;
    let trace = output_for(
        "--trace",
        args.trace.as_deref(),
        &["md", "csv", "jsonl"],
        args,
    )?;
    let example = example.map(|source| (Path::new("example"), Ok(source.as_bytes().to_vec())));
    let sources = example
        .into_iter()
        .chain(args.files.iter().map(|path| (&**path, read(path))));

    let options = args.maze.options()?;
    let variants = args.methods.weighted(args.methods.weight.as_deref())?;
    let mut status = Status::Done;
    let mut summary = Summary::default();
    for (index, (path, bytes)) in sources.enumerate() {
        let subject =
            bytes.and_then(|bytes| maze_args::read_any(path, &bytes, &options, &args.graph));
        if index == 0 {
            // On a graph, the tie-break also orders the neighbours of any search.
            let is_graph = matches!(subject, Ok(Subject::Graph(_)));
            args.methods
                .warn_unless(&variants, console, |key| is_graph && key == Key::Ties);
        }
        let solved = match subject {
            Ok(Subject::Maze(draft)) => {
                solve(path, *draft, &variants, output.as_ref(), args, console)
            }
            Ok(Subject::Graph(file)) => {
                let done = console.carry_on(graph::solve(
                    &file,
                    &variants,
                    trace.as_ref(),
                    args,
                    console,
                ))?;
                status = status.max(done.unwrap_or(Status::BadInput));
                continue;
            }
            Err(error) => Err(error),
        };
        let Some(solved) = console.carry_on(solved)? else {
            status = Status::BadInput;
            continue;
        };
        if let Some(output) = &output {
            console.export(
                "solve",
                output,
                export::encode(&solved, &args.show.for_export(), &output.extension())?,
            )?;
        }
        if let Some(trace) = &trace {
            console.export(
                "solve",
                trace,
                trace::encode(&solved, args.show.last_step().into(), &trace.extension())?,
            )?;
        }
        if args.animate && race(&solved, console)? == Flow::Interrupted {
            break;
        }
        if args.json {
            console.json(&MazeJson::new(&solved))?;
        } else {
            if summary.mazes > 0 {
                console.line("")?;
            }
            report::print(&solved, summary.mazes == 0, args, console)?;
            console.lines(
                output
                    .iter()
                    .chain(&trace)
                    .map(|file| format!("Wrote {}.", files::label(file.path()))),
            )?;
            summary.add(&solved);
        }
        status = status.max(outcome(&solved));
    }
    if summary.mazes > 1 {
        summary.print(&args.show, console)?;
    }
    Ok(status)
}

/// Reads a maze file. If the file is missing and is named like a built-in maze, the error suggests
/// `--example`.
fn read(path: &Path) -> Result<Vec<u8>> {
    let number = path
        .file_stem()
        .and_then(|stem| stem.to_str()?.parse().ok());
    if let Some(number) = number.filter(|&number| Maze::example_source(number).is_some())
        && matches!(path.try_exists(), Ok(false))
    {
        bail!(
            "cannot read {}: there is no such file; for the built-in maze, use --example {number}",
            files::label(path)
        );
    }
    files::read(path)
}

fn output_for(
    flag: &str,
    path: Option<&Path>,
    endings: &[&str],
    args: &Args,
) -> Result<Option<Output>> {
    let Some(path) = path else { return Ok(None) };
    if args.files.len() + usize::from(args.example.is_some()) > 1 {
        bail!("{flag} is for one maze; solve the files one at a time");
    } else if args.files.iter().any(|file| files::is_same(file, path)) {
        bail!("{flag} would replace the maze itself; choose another name");
    }
    args::output(path, endings).map(Some)
}

fn race(
    Solved {
        maze, comparison, ..
    }: &Solved,
    console: &Console,
) -> Result<Flow> {
    let replays = comparison
        .runs
        .iter()
        .map(|run| Replay::record(maze, &run.variant))
        .collect::<Result<_, _>>()?;
    Screen::open(console.theme)?.run(&mut Race::new(maze, replays, console.theme))
}

fn solve(
    path: &Path,
    mut draft: Draft,
    variants: &[Variant],
    output: Option<&Output>,
    args: &Args,
    console: &Console,
) -> Result<Solved> {
    let wanted_goal = draft.wanted_goal;
    let read_as = draft.reading();
    let original = draft.original.take();
    if let Some((original, output)) = original.as_ref().zip(output.filter(|_| args.show.unsolved)) {
        show_walls_without_ends(&draft, original, output, console)?;
    }
    let maze = draft.check().map_err(|mut error| {
        if let Some(remedy) = error
            .remedy
            .as_mut()
            .filter(|_| original.is_some() && !args.show.unsolved)
        {
            *remedy += &format!("; {HOW_TO_SEE_THE_WALLS}");
        }
        FileError::new(path, error)
    })?;
    let tour = (args.methods.is_all() && maze.task().is_walk()).then(|| Algorithm::Tour.into());
    let variants: Vec<Variant> = variants.iter().cloned().chain(tour).collect();
    let comparison = Comparison::preparing(&maze, &variants, args.verify, |variant| {
        console.prepare(variant, &maze)
    })?;
    if let Some(&(algorithm, why)) = comparison
        .left_out
        .first()
        .filter(|_| !args.methods.is_all())
    {
        bail!("{}: {}", files::label(path), not_applicable(algorithm, why));
    }
    let name = maze
        .name()
        .map_or_else(|| files::label(path), str::to_owned);
    if original.is_some() && comparison.optimum.is_none() && !args.show.unsolved {
        console.warn(format!(
            "the picture may be misread; {HOW_TO_SEE_THE_WALLS}"
        ));
    }
    let mut solved = Solved::new(name, read_as, maze, comparison);
    solved.original = original;
    solved.wanted_goal = wanted_goal;
    if args.smooth {
        solved.smooth();
    }
    Ok(solved)
}

/// A picture that is in doubt, or has no ends, is an error, but it is also the one whose walls a person
/// most needs to see.
fn show_walls_without_ends(
    draft: &Draft,
    original: &Original,
    output: &Output,
    console: &Console,
) -> Result<()> {
    let ending = output.extension();
    if (draft.doubt.is_none() && draft.ends.iter().all(Result::is_ok))
        || !["png", "svg"].contains(&ending.as_str())
    {
        return Ok(());
    }
    let ends = draft
        .ends
        .each_ref()
        .map(|end| end.as_ref().map_or(&[][..], std::slice::from_ref));
    let walls = Overlay::of_walls(&draft.tiles, original.corridor).with_ends(ends);
    console.export("solve", output, walls.encode(&ending)?)?;
    console.warn(format!(
        "{} shows the walls alone, read as {}",
        files::label(output.path()),
        draft.reading().unwrap_or_default()
    ));
    Ok(())
}

fn outcome(
    Solved {
        maze, comparison, ..
    }: &Solved,
) -> Status {
    let broke_promise = comparison
        .runs
        .iter()
        .filter(|run| !run.solution.gave_up)
        .any(|run| run.variant.promises_optimum(maze) && comparison.excess(run) != Some(0.0));
    let found_a_path = comparison
        .runs
        .iter()
        .any(|run| run.solution.cost.is_some());
    if found_a_path && !broke_promise {
        Status::Done
    } else {
        Status::No
    }
}
