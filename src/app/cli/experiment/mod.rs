//! `gomaze experiment`.

mod export;
mod sweep;

use std::path::PathBuf;

use anyhow::{Result, bail};
use serde_json::{Value, json};

use super::args::{self, choice};
use super::console::bold;
use super::maze_args::MazeArgs;
use super::maze_source::{MazeSource, MazeSourceArgs, SourceMaze};
use super::means::Intervals;
use super::method_args::{ALGORITHMS_HELP, MethodArgs, not_applicable};
use super::{Console, Status, json, means};
use crate::app::files::{self, Output};
use crate::board::Size;
use crate::render::table::{self, counted};
use crate::search::Variant;
use crate::study::{Comparison, Means, Measure, RunStats};
use crate::util::threads;
use sweep::Sweep;

#[derive(clap::Args)]
#[command(after_help = format!(
    "To sweep --size, --density or --weight, give it several values: 10,20,40 or 0.1..0.4:0.05.\n\n{ALGORITHMS_HELP}"
))]
pub(super) struct Args {
    /// Mazes, in any form that solve reads [default: generate them]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    methods: MethodArgs,
    /// Write a row for each maze and algorithm (.csv), or a plot (.svg, .png); may be repeated
    #[arg(long, value_name = "FILE")]
    out: Vec<PathBuf>,
    /// What the plot shows
    #[arg(long, value_name = "MEASURE", default_value = "iterations", value_parser = choice::<Measure>(Measure::NAMES))]
    plot: Measure,
    /// Work on N mazes at once [default: all cores]
    #[arg(long, value_name = "N", value_parser = args::jobs())]
    jobs: Option<usize>,
    /// Print one line of JSON for each algorithm and swept value
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: MazeSourceArgs,
    #[command(flatten)]
    maze: MazeArgs,
}

/// The runs for one value of the sweep.
struct Batch<'a> {
    value: Option<&'a str>,
    source: MazeSource<'a>,
    variants: Vec<Variant>,
    mazes: Vec<MazeResult>,
}

/// One maze, and the figures of each variant that applies to it.
struct MazeResult {
    name: String,
    seed: Option<u64>,
    size: Size,
    runs: Vec<Option<RunStats>>,
}

impl Batch<'_> {
    /// The means of each variant that ran on at least one maze.
    fn means(&self) -> impl Iterator<Item = (&Variant, Means)> {
        let means = |index: usize| {
            Means(
                self.mazes
                    .iter()
                    .filter_map(|maze| maze.runs[index])
                    .collect(),
            )
        };
        let all = self
            .variants
            .iter()
            .enumerate()
            .map(move |(index, variant)| (variant, means(index)));
        all.filter(|(_, means)| !means.0.is_empty())
    }
}

pub(super) fn run(args: &Args, console: &Console) -> Result<Status> {
    let outputs: Vec<Output> = args
        .out
        .iter()
        .map(|path| args::output(path, &["csv", "svg", "png"]))
        .collect::<Result<_>>()?;
    if args
        .out
        .iter()
        .any(|out| args.files.iter().any(|file| files::is_same(file, out)))
    {
        bail!("--out would replace one of the mazes; choose another name");
    }
    let MazeSourceArgs { size, density, .. } = &args.source;
    let flags = [
        ("size", size.as_deref()),
        ("density", density.as_deref()),
        ("weight", args.methods.weight.as_deref()),
    ];
    let sweep = Sweep::among(flags)?;
    let source = args.source.to_source(&args.files, console)?;
    let swept = sweep.as_ref().map(|sweep| sweep.flag);
    let values = sweep.as_ref().map_or(vec![None], |sweep| {
        sweep.values.iter().map(|value| Some(&**value)).collect()
    });
    // Every value is checked before the long work starts.
    let mut batches = Vec::new();
    for value in values {
        let [size, density, weight] =
            flags.map(|(flag, given)| if Some(flag) == swept { value } else { given });
        let source = source.clone().with(size, density)?;
        let variants = args.methods.weighted(weight)?;
        batches.push(Batch {
            value,
            source,
            variants,
            mazes: Vec::new(),
        });
    }
    args.methods.warn(&batches[0].variants, console);

    let mut status = Status::Done;
    for batch in &mut batches {
        let label = swept
            .zip(batch.value)
            .map(|(flag, value)| format!("{flag} {value}"));
        for result in run_batch(batch, label.unwrap_or_default(), args, console)? {
            match console.carry_on(result)? {
                Some(result) => batch.mazes.push(result),
                None => status = Status::BadInput,
            }
        }
    }
    if batches.iter().all(|batch| batch.mazes.is_empty()) {
        return Ok(status);
    }
    let title = title(&batches[0].source, swept);
    for output in &outputs {
        let bytes = match output.extension().as_str() {
            "csv" => export::rows(&batches)?,
            ending => export::chart(&batches, swept, args.plot, title.clone())
                .draw()
                .encode(ending)?,
        };
        console.export("experiment", output, bytes)?;
    }
    if args.json {
        for batch in &batches {
            batch.means().try_for_each(|(variant, means)| {
                console.json(&describe(batch, swept, variant, &means))
            })?;
        }
    } else {
        print(&batches, swept, &title, console)?;
        console.lines(
            outputs
                .iter()
                .map(|output| format!("Wrote {}.", files::label(output.path()))),
        )?;
    }
    Ok(status)
}

/// Runs every variant on every maze of a batch. A file that cannot be read gives an `Err` inside
/// the list, so that the other mazes still run.
fn run_batch(
    batch: &Batch,
    label: String,
    args: &Args,
    console: &Console,
) -> Result<Vec<Result<MazeResult>>> {
    let options = args.maze.options()?;
    batch.source.run_on_each(
        args.jobs.unwrap_or_else(threads::cores),
        label,
        console,
        |index| {
            let SourceMaze { name, seed, maze } = match batch.source.get(index, &options) {
                Ok(source_maze) => source_maze,
                Err(error) => return Ok(Err(error)),
            };
            let comparison = Comparison::new(&maze, &batch.variants)?;
            if let Some(&(algorithm, why)) = comparison
                .left_out
                .first()
                .filter(|_| !args.methods.is_all())
            {
                bail!("{name}: {}", not_applicable(algorithm, why));
            }
            let figures = |variant: &Variant| {
                let run = comparison
                    .runs
                    .iter()
                    .find(|run| run.variant.to_string() == variant.to_string());
                run.map(|run| RunStats::of(&comparison, run))
            };
            Ok(Ok(MazeResult {
                name,
                seed,
                size: maze.size(),
                runs: batch.variants.iter().map(figures).collect(),
            }))
        },
    )
}

fn title(source: &MazeSource, swept: Option<&str>) -> String {
    let MazeSource::Generated {
        kind,
        size,
        density,
        count,
        seed,
    } = *source
    else {
        return counted(source.len() as u64, "maze file");
    };
    let parts = [
        Some(counted(count.into(), &format!("{kind} maze"))),
        (swept != Some("size")).then(|| size.to_string()),
        (swept != Some("density") && kind == crate::maze::Kind::Scatter)
            .then(|| format!("density {density}")),
        Some(format!("from seed {seed}")),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

fn print(batches: &[Batch], swept: Option<&str>, title: &str, console: &Console) -> Result<()> {
    console.line(format!("{}\n", bold(title)))?;
    let rows = batches.iter().flat_map(|batch| {
        batch.means().enumerate().map(|(index, (variant, means))| {
            let value = batch
                .value
                .map(|value| if index == 0 { value } else { "" }.to_owned());
            value
                .into_iter()
                .chain([variant.to_string()])
                .chain(means::cells(&means, Intervals::Shown))
                .collect()
        })
    });
    let heading = swept.map(|flag| flag[..1].to_uppercase() + &flag[1..]);
    let headings: Vec<&str> = heading
        .as_deref()
        .into_iter()
        .chain(["Algorithm"])
        .chain(means::HEADINGS)
        .collect();
    console.table(table::layout(&headings, rows))?;
    console.line("\nMeans, ± their 95 % intervals.")?;
    if batches
        .iter()
        .flat_map(Batch::means)
        .any(|(_, means)| means.used_hierarchy())
    {
        console.prose(means::HIERARCHY_NOTE)?;
    }
    Ok(())
}

fn describe(batch: &Batch, swept: Option<&str>, variant: &Variant, means: &Means) -> Value {
    let mut line = json!({
        "algorithm": variant.algorithm().name(),
        "variant": variant.to_string(),
        "sweep": swept,
        "value": batch.value.map(|value| value.parse().map_or(json!(value), json::number)),
        "seed": batch.mazes.first().and_then(|maze| maze.seed),
        "mazes": means.0.len(),
        "solved": means.solved(),
        "optimal": means.shortest(),
    });
    for &measure in Measure::ALL {
        line[measure.name()] = json!(means.of(measure).map(|mean| {
            let end = |sign: f64| {
                mean.half_width
                    .map(|half_width| mean.value + sign * half_width)
            };
            json!({"mean": mean.value, "low": end(-1.0), "high": end(1.0)})
        }));
    }
    line
}
