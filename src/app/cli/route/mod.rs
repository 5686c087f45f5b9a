//! `gomaze route`.

mod answer;
mod columns;
mod json;
mod lines;
mod queries;
mod table;

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::maze_args::{self, BoardArgs};
use super::method_args::{self, ALGORITHMS_HELP};
use super::{Console, Status, args};
use crate::app::files::{self, FileError};
use crate::maze::{Maze, ReadOptions};
use crate::render::table::{count, counted, duration};
use crate::search::{Algorithm, SearchError, Solver};
use crate::util::{Instant, encoding, one_line, threads};
use answer::{Formatter, OutputFormat};
use lines::{Lines, Source};
use queries::{Query, Reader};

/// With about this many queries or more, preparing a hierarchy saves time on most maps.
const MIN_QUERIES_FOR_HIERARCHY: usize = 2000;
/// How many queries of a file are answered before the answers are printed.
const BATCH_SIZE: usize = 1024;
/// With the wrong map, every line of a file would be an error, so only the first few are shown.
const MAX_ERRORS_SHOWN: u64 = 10;

#[derive(clap::Args)]
#[command(after_help = format!("\
A query is a line of CSV (3,4,10,12 or D4,Q16, or under a header such as id,start_x,start_y,goal_x,goal_y),
of JSON ({{\"start\":[3,4],\"goal\":[10,12]}}), or of a Moving AI .scen file.
On a ROS map it may be in metres: -1.25m,3m,4m,0.5m.\n\n{ALGORITHMS_HELP}"))]
pub(super) struct Args {
    /// Any maze or map that solve reads; it needs no start or goal
    #[arg(value_name = "MAP")]
    map: PathBuf,
    /// The start and goal pairs; - reads stdin, and answers each line as it comes
    #[arg(long, value_name = "FILE")]
    queries: PathBuf,
    /// The algorithm [default: hierarchy for a file of 2,000 queries or more, otherwise jps or astar]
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

/// Counts of the queries so far, for the summary and the exit status.
#[derive(Default)]
struct Totals {
    answered: u64,
    without_path: u64,
    refused: u64,
    seconds: f64,
}

struct Router<'a> {
    args: &'a Args,
    console: &'a Console,
    formatter: Formatter<'a>,
    solvers: Vec<Solver<'a>>,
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
    let read = |lines: Lines, on_query: &mut dyn FnMut(Query) -> Result<()>| {
        let reader = Reader {
            path: &args.queries,
            map: &map,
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
        read(Lines::new(text.as_bytes(), Source::File), &mut |query| {
            listed.push(query);
            Ok(())
        })?;
    }
    let variant = named.unwrap_or_else(|| default_algorithm(&map, listed.len()).into());
    let began = Instant::now();
    let solvers = console
        .prepare(&variant, &map)
        .map_err(|error| match error {
            SearchError::NotApplicable { algorithm, why } => {
                anyhow!(method_args::not_applicable(algorithm, why))
            }
            error => error.into(),
        })?
        .for_threads(if is_stream { 1 } else { args.jobs });
    let prepare_seconds = began.elapsed().as_secs_f64();

    let formatter = Formatter {
        form,
        map: &map,
        algorithm: solvers[0].algorithm(),
        has_paths: !args.no_paths,
        is_smoothed: args.smooth,
        goes_to_nearest: args.nearest,
    };
    let file_text = output.as_ref().map(|_| formatter.header());
    let mut router = Router {
        args,
        console,
        formatter,
        solvers,
        totals: Totals::default(),
        file_text,
    };
    let bar = output
        .as_ref()
        .map(|_| console.progress(listed.len() as u64, variant.to_string()));
    for batch in listed.chunks(BATCH_SIZE) {
        router.answer(batch)?;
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
        read(Lines::new(text, source), &mut |query| {
            router.answer(&[query])
        })?;
    }

    let Router {
        totals,
        file_text,
        formatter,
        ..
    } = router;
    if totals.answered + totals.refused == 0 && !is_stream {
        bail!(
            "{} holds no queries; {}",
            files::label(&args.queries),
            queries::FORMS
        );
    } else if !args.json && totals.answered + totals.refused > 0 {
        console.prose(&totals.summary(formatter.algorithm, prepare_seconds))?;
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

fn default_algorithm(map: &Maze, queries: usize) -> Algorithm {
    if map.cuts_corners() {
        Algorithm::AStar
    } else if queries >= MIN_QUERIES_FOR_HIERARCHY {
        Algorithm::Hierarchy
    } else if map.is_diagonal() && !map.has_terrain() {
        Algorithm::Jps
    } else {
        Algorithm::AStar
    }
}

impl Router<'_> {
    fn answer(&mut self, batch: &[Query]) -> Result<()> {
        let Self {
            args,
            console,
            formatter,
            solvers,
            totals,
            file_text,
        } = self;
        let answers = threads::map(solvers, batch, 16, |solver, query| {
            formatter.answer(query, solver)
        });
        let mut text = String::new();
        for (query, answer) in batch.iter().zip(answers) {
            match &query.ends {
                Ok(_) => totals.answered += 1,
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
            totals.without_path += u64::from(query.ends.is_ok() && !answer.has_path);
            totals.seconds += answer.seconds;
            text += &answer.text;
        }
        match file_text {
            Some(file_text) => file_text.push_str(&text),
            None => console.raw(&text)?,
        }
        Ok(())
    }
}

impl Totals {
    fn summary(&self, algorithm: Algorithm, prepare_seconds: f64) -> String {
        let queries = format!(
            "{} {}",
            count(self.answered),
            if self.answered == 1 {
                "query"
            } else {
                "queries"
            }
        );
        let each = duration(self.seconds / self.answered as f64);
        let preparing = duration(prepare_seconds);
        let mut summary = match self.answered {
            0 => format!("{algorithm} answered nothing."),
            _ => format!(
                "{algorithm} answered {queries}, at {each} each, after {preparing} to prepare."
            ),
        };
        if self.without_path > 0 {
            summary += &format!(" It found no path for {}.", count(self.without_path));
        }
        if self.refused > 0 {
            summary += &format!(" It left out {}.", counted(self.refused, "faulty line"));
        }
        summary
    }

    fn status(&self) -> Status {
        match self {
            Self { refused: 1.., .. } => Status::BadInput,
            Self {
                without_path: 1.., ..
            } => Status::No,
            _ => Status::Done,
        }
    }
}
