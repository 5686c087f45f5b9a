//! `gomaze route`.

mod answer;
mod columns;
mod edits;
mod json;
mod lines;
mod queries;
mod table;
mod totals;

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::maze_args::{self, BoardArgs};
use super::method_args::{self, ALGORITHMS_HELP};
use super::{Console, Status, args};
use crate::app::files::{self, FileError};
use crate::maze::{Maze, ReadOptions};
use crate::search::router::{Router, Worker};
use crate::search::{SearchError, Variant};
use crate::util::{Instant, encoding, one_line, threads};
use answer::{Formatter, OutputFormat};
use edits::Edit;
use lines::{Lines, Source};
use queries::{Outline, Query, Reader, Request};
use totals::Totals;

/// How many queries of a file are answered before the answers are printed.
const BATCH_SIZE: usize = 1024;
/// With the wrong map, every line of a file would be an error, so only the first few are shown.
const MAX_ERRORS_SHOWN: u64 = 10;

#[derive(clap::Args)]
#[command(after_help = format!("\
A query is a line of CSV (3,4,10,12 or D4,Q16, or under a header such as id,start_x,start_y,goal_x,goal_y),
of JSON ({{\"start\":[3,4],\"goal\":[10,12]}}), or of a Moving AI .scen file.
On a ROS map it may be in metres: -1.25m,3m,4m,0.5m.
{{\"set\":[3,4],\"to\":\"wall\"}} edits the map; \"to\" may also be \"open\" or a cost.\n\n{ALGORITHMS_HELP}"))]
pub(super) struct Args {
    /// Any maze or map that solve reads; it needs no start or goal
    #[arg(value_name = "MAP")]
    map: PathBuf,
    /// The start and goal pairs; - reads stdin, and answers each line as it comes
    #[arg(long, value_name = "FILE")]
    queries: PathBuf,
    /// Keep to one algorithm, so that the paths repeat [default: whichever is measured to be fastest]
    #[arg(long, value_name = "NAME", value_parser = method_args::algorithm_names(), hide_possible_values = true)]
    algo: Option<String>,
    /// Spread a file's queries over N threads
    #[arg(long, value_name = "N", default_value = "1", value_parser = args::jobs())]
    jobs: usize,
    /// Give the costs alone
    #[arg(long)]
    no_paths: bool,
    /// If a goal is walled off or on a stone, go to the nearest point that can be reached
    #[arg(long)]
    nearest: bool,
    /// Reduce each path to its turning points, by line of sight
    #[arg(long)]
    smooth: bool,
    /// Write the answers to a .csv or .jsonl file instead
    #[arg(long, value_name = "FILE", conflicts_with = "json")]
    out: Option<PathBuf>,
    /// Print one line of JSON for each query
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    board: BoardArgs,
}

/// Answers the queries, and prints or collects the answers.
struct Run<'a> {
    args: &'a Args,
    console: &'a Console,
    form: OutputFormat,
    router: Router,
    workers: Vec<Worker>,
    totals: Totals,
    /// The answers that are collected for `--out`.
    file_text: Option<String>,
}

pub(super) fn run(args: &Args, console: &Console) -> Result<Status> {
    ensure!(
        !(files::is_stdio(&args.map) && files::is_stdio(&args.queries)),
        "the map and the queries cannot both come from stdin"
    );
    let output = args
        .out
        .as_deref()
        .map(|path| args::output(path, &["csv", "jsonl"]))
        .transpose()?;
    if args
        .out
        .as_ref()
        .is_some_and(|out| files::is_same(out, &args.queries) || files::is_same(out, &args.map))
    {
        bail!("--out would replace the map or the queries; choose another name");
    }
    let named = args
        .algo
        .as_deref()
        .map(|name| method_args::one_variant(name, console))
        .transpose()?;
    let (map, read_as) = load_map(args)?;
    let form = match output.as_ref().map(|output| output.extension()).as_deref() {
        Some("csv") => OutputFormat::Csv,
        None if !args.json => OutputFormat::Text,
        _ => OutputFormat::Json,
    };
    if let Some(read_as) = read_as.filter(|_| !args.json) {
        console.line(format!("Read as: {}.", one_line(&read_as)))?;
    }

    let has_radius = args.board.options()?.radius.is_some();
    let read = |lines: Lines, map: Outline, on_query: &mut dyn FnMut(Query) -> Result<()>| {
        let reader = Reader {
            path: &args.queries,
            map,
            has_radius,
            goal_may_be_closed: args.nearest,
            on_query,
        };
        reader.read(lines)
    };
    let stream = open_stream(&args.queries)?;
    let is_stream = stream.is_some();
    let mut listed = Vec::new();
    if !is_stream {
        let bytes = files::read(&args.queries)?;
        let text = encoding::decode(&bytes);
        if text.starts_with("0,1,2,3\n") {
            console.warn(
                "0,1,2,3 is taken as a query; if it is pandas' header, save with header=False",
            );
        }
        read(
            Lines::new(text.as_bytes(), Source::File),
            Outline::of(&map),
            &mut |query| {
                listed.push(query);
                Ok(())
            },
        )?;
    }
    let began = Instant::now();
    let router = match &named {
        Some(variant) => pinned_router(map, variant, console)?,
        None => Router::new(map),
    };
    let jobs = if is_stream { 1 } else { args.jobs };
    let workers = (0..jobs).map(|_| router.worker(listed.len())).collect();
    let prepare_seconds = began.elapsed().as_secs_f64();

    let file_text = output
        .as_ref()
        .map(|_| formatter(args, form, &router).header());
    let mut run = Run {
        args,
        console,
        form,
        router,
        workers,
        totals: Totals::default(),
        file_text,
    };
    let label = named
        .as_ref()
        .map_or("routing".to_owned(), Variant::to_string);
    let bar = output
        .as_ref()
        .map(|_| console.progress(listed.len() as u64, label));
    // Threads may share the queries between two edits.
    let between_edits = listed.chunk_by(|one, other| edit_in(one).or(edit_in(other)).is_none());
    for batch in between_edits.flat_map(|queries| queries.chunks(BATCH_SIZE)) {
        run.answer(batch)?;
        bar.iter().for_each(|bar| bar.inc(batch.len() as u64));
    }
    drop(bar);
    if let Some(stream) = stream {
        let is_typed = files::is_stdio(&args.queries) && io::stdin().is_terminal();
        if is_typed && !args.json {
            console.line("Type a start and a goal on each line, as 3,4 10,12 or D4 Q16.")?;
        }
        let text = encoding::decode_stream(stream)
            .with_context(|| format!("cannot read {}", files::label(&args.queries)))?;
        let source = if is_typed {
            Source::Terminal
        } else {
            Source::Pipe
        };
        let map = Outline::of(run.router.pathfinder.maze());
        read(Lines::new(text, source), map, &mut |query| {
            run.answer(&[query])
        })?;
    }

    let Run {
        totals, file_text, ..
    } = run;
    if totals.is_empty() && !is_stream {
        bail!(
            "{} holds no queries; {}",
            files::label(&args.queries),
            queries::FORMS
        );
    } else if !args.json && !totals.is_empty() {
        console.prose(&totals.summary(prepare_seconds))?;
    }
    if let Some((output, text)) = output.zip(file_text) {
        console.export("route", &output, text)?;
        console.line(format!("Wrote {}.", files::label(output.path())))?;
    }
    Ok(totals.status())
}

fn load_map(args: &Args) -> Result<(Maze, Option<String>)> {
    let options = ReadOptions {
        any_goal: true,
        ..args.board.options()?
    };
    let draft = maze_args::read(&args.map, &files::read(&args.map)?, &options)?;
    maze_args::warn_of_doors(&draft);
    let read_as = draft.reading();
    let mut map = draft
        .check_as_map()
        .map_err(|error| FileError::new(&args.map, error))?;
    map.gather_ends();
    Ok((map, read_as))
}

/// Opens stdin or a named pipe, whose writer may be waiting for each answer. Returns `None` for an
/// ordinary file.
fn open_stream(path: &Path) -> Result<Option<Box<dyn BufRead>>> {
    Ok(if files::is_stdio(path) {
        Some(Box::new(io::stdin().lock()))
    } else if path
        .metadata()
        .is_ok_and(|found| !found.is_file() && !found.is_dir())
    {
        let file =
            File::open(path).with_context(|| format!("cannot read {}", files::label(path)))?;
        Some(Box::new(BufReader::new(file)))
    } else {
        None
    })
}

fn pinned_router(map: Maze, variant: &Variant, console: &Console) -> Result<Router> {
    let router = console
        .while_preparing(variant, |progress| Router::pinned(map, variant, progress))
        .map_err(|error| match error {
            SearchError::NotApplicable { algorithm, why } => {
                anyhow!(method_args::not_applicable(algorithm, why))
            }
            error => error.into(),
        })?;
    let pathfinder = &router.pathfinder;
    console.warn_if_cut_short(variant, pathfinder.stopped_by(), pathfinder.algorithm());
    Ok(router)
}

fn formatter<'a>(args: &Args, form: OutputFormat, router: &'a Router) -> Formatter<'a> {
    Formatter {
        form,
        map: router.pathfinder.maze(),
        has_paths: !args.no_paths,
        is_smoothed: args.smooth,
        goes_to_nearest: args.nearest,
    }
}

fn edit_in(query: &Query) -> Option<Edit> {
    match query.request {
        Ok(Request::Edit(edit)) => Some(edit),
        _ => None,
    }
}

impl Run<'_> {
    /// Answers some queries, or one edit.
    fn answer(&mut self, batch: &[Query]) -> Result<()> {
        let Self {
            args,
            console,
            form,
            router,
            workers,
            totals,
            file_text,
        } = self;
        if let Some(Edit { point, cost }) = edit_in(&batch[0]) {
            router.pathfinder.set_cost_f64(point, cost)?;
        }
        let formatter = formatter(args, *form, router);
        let answers = threads::map(workers, batch, 16, |worker, query| {
            formatter.answer(query, router, worker)
        });
        let mut text = String::new();
        for (query, answer) in batch.iter().zip(answers) {
            match &query.request {
                Ok(Request::Path(_)) => totals.add(&answer),
                Ok(Request::Edit(_)) => totals.edits += 1,
                Err(_) if totals.refused >= MAX_ERRORS_SHOWN && batch.len() > 1 => {
                    totals.refused += 1
                }
                Err(error) => {
                    // Answers and errors share a terminal, and should come in the order of their lines.
                    if file_text.is_none() {
                        console.raw(&std::mem::take(&mut text))?;
                    }
                    console.report(&FileError::new(&args.queries, error.clone()).into());
                    totals.refused += 1;
                }
            }
            text += &answer.text;
        }
        match file_text {
            Some(file_text) => file_text.push_str(&text),
            None => console.raw(&text)?,
        }
        Ok(())
    }
}
