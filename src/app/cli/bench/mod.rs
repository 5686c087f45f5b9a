//! `gomaze bench`.

mod export;
mod report;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::method_args::{ALGORITHMS_HELP, MethodArgs};
use super::{Console, Status, args};
use crate::app::files::{self, FileError};
use crate::maze::{Draft, End, Maze, Scenario};
use crate::search::{Algorithm, Variant};
use crate::study::{BaselineTrial, Trial};
use crate::util::{InputError, LineIndex, encoding, quote};
use export::{Export, Plot};

#[derive(clap::Args)]
#[command(after_help = ALGORITHMS_HELP, mut_arg("algo", |algo| algo.default_value("astar,jps")))]
pub(super) struct Args {
    /// Moving AI scenario files, each with its map beside it or in ../../maps/SET
    #[arg(value_name = "FILE.scen", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    methods: MethodArgs,
    /// Run only the first N scenarios of each file
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    limit: Option<u32>,
    /// Spread the queries over N threads
    #[arg(long, value_name = "N", default_value = "1", value_parser = args::jobs())]
    jobs: usize,
    /// Also run the pathfinding crate's A*, and show how many times as fast each algorithm is
    #[arg(long)]
    baseline: bool,
    /// Plot the queries against their lengths (.svg, .png), or list them (.csv)
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// What to plot
    #[arg(long, value_name = "MEASURE", default_value = "time", requires = "out", value_parser = args::choice::<Plot>(Plot::NAMES))]
    plot: Plot,
    /// Print one line of JSON for each file
    #[arg(long)]
    json: bool,
}

/// The trials of one scenario file.
struct FileResults<'a> {
    file: String,
    scenarios: usize,
    /// How many scenarios had an end on a wall or off the map.
    invalid: usize,
    trials: Vec<Trial<'a>>,
    baseline: Option<BaselineTrial>,
}

pub(super) fn run(args: &Args, console: &Console) -> Result<Status> {
    let mut export = args
        .out
        .as_deref()
        .map(|path| Export::new(path, args.plot))
        .transpose()?;
    let variants = args.methods.variants(console)?;
    if variants
        .iter()
        .any(|one| [Algorithm::IdaStar, Algorithm::Iddfs].contains(&one.algorithm()))
    {
        console.warn("idastar and iddfs can take half a second to give up on each long query; --limit keeps a run short");
    }
    let mut status = Status::Done;
    for path in &args.files {
        let outcome = bench_file(path, args, &variants, export.as_mut(), console);
        status = status.max(console.carry_on(outcome)?.unwrap_or(Status::BadInput));
    }
    if let Some(export) = export {
        export.write(!args.json, console)?;
    }
    Ok(status)
}

fn bench_file(
    path: &Path,
    args: &Args,
    variants: &[Variant],
    export: Option<&mut Export>,
    console: &Console,
) -> Result<Status> {
    let bytes = files::read(path)?;
    let source = &*encoding::decode(&bytes);
    let mut scenarios = Scenario::parse_all(source).map_err(|error| FileError::new(path, error))?;
    scenarios.truncate(args.limit.map_or(usize::MAX, |limit| limit as usize));

    let trials = variants.iter().cloned().map(Trial::new).collect();
    let mut file_results = FileResults {
        file: files::label(path),
        scenarios: scenarios.len(),
        invalid: 0,
        trials,
        baseline: args.baseline.then(BaselineTrial::default),
    };
    let index = LineIndex::default();
    let mut by_map: Vec<&Scenario> = scenarios.iter().collect();
    by_map.sort_by_key(|&scenario| &scenario.map);
    for group in by_map.chunk_by(|a, b| a.map == b.map) {
        let (land, water) = load_map(path, source, group)?;
        let starts_on_water = |scenario: &&Scenario| {
            water
                .as_ref()
                .is_some_and(|water| water.is_open(scenario.start))
        };
        let (on_water, on_land): (Vec<&Scenario>, _) =
            group.iter().copied().partition(starts_on_water);
        for (map, mut scenarios) in [(&land, on_land)]
            .into_iter()
            .chain(water.as_ref().zip(Some(on_water)))
        {
            let listed = scenarios.len();
            scenarios.retain(|scenario| {
                let checked = check_ends(scenario, map)
                    .map_err(|error| error.at_indexed(source, &index, scenario.span.clone()));
                checked
                    .map_err(|error| console.report(&FileError::new(path, error).into()))
                    .is_ok()
            });
            file_results.invalid += listed - scenarios.len();
            for trial in file_results
                .trials
                .iter_mut()
                .filter(|_| !scenarios.is_empty())
            {
                let progress = console.progress(scenarios.len() as u64, trial.variant.to_string());
                let prepare = |variant: &Variant| console.prepare(variant, map);
                trial.run(map, &scenarios, args.jobs, prepare, || progress.inc(1))?;
            }
            if let Some(baseline) = &mut file_results.baseline {
                let progress = console.progress(scenarios.len() as u64, "baseline".to_owned());
                baseline.run(map, &scenarios, args.jobs, || progress.inc(1));
            }
        }
    }

    if args.json {
        console.json(&report::json(&file_results))
    } else {
        report::print(&file_results, console)
    }?;
    if let Some(export) = export {
        export.add(&file_results);
    }
    let kept_promises = report::broken_promises(&file_results, path, source, console) == 0;
    Ok(match file_results.invalid {
        0 if kept_promises => Status::Done,
        0 => Status::No,
        _ => Status::BadInput,
    })
}

fn check_ends(scenario: &Scenario, map: &Maze) -> Result<(), InputError> {
    let ends = [(End::Start, scenario.start), (End::Goal, scenario.goal)];
    let Some((end, point)) = ends.into_iter().find(|&(_, point)| !map.is_open(point)) else {
        return Ok(());
    };
    let place = if map.size().contains(point) {
        "on a wall, or across a shore from the other end"
    } else {
        "off the map"
    };
    Err(InputError::new(format!("the {end}, {point}, is {place}"))
        .remedy("this scenario is left out; mend it, or check that the map is the right one"))
}

/// The paths at which to look for the map that a scenario file names, the most likely first.
fn places_for_map(scenario_file: &Path, named: &str) -> Vec<PathBuf> {
    let folder = scenario_file.parent().unwrap_or(scenario_file);
    let written = PathBuf::from(named.replace('\\', "/"));
    let name = written.file_name().unwrap_or_default();
    let mut places = vec![folder.join(name)];
    places.extend(
        Some(scenario_file.with_extension(""))
            .filter(|map| map.extension().is_some_and(|end| end == "map")),
    );
    // The benchmark keeps `maps/SET` beside `scenarios/SET`, and its files may name another set.
    let absolute = folder.join(".").canonicalize().unwrap_or_default();
    let set = absolute.file_name().unwrap_or_default();
    places.extend([
        folder.join("../../maps").join(set).join(name),
        folder.join("../maps").join(name),
    ]);
    places.extend([
        folder.join(&written),
        folder.join("../..").join(&written),
        written.clone(),
    ]);
    places
}

/// Finds the map of some scenarios, and checks that it has the size that they state. If the map has
/// water, this also returns a second maze, for the scenarios that start on water.
fn load_map(path: &Path, source: &str, scenarios: &[&Scenario]) -> Result<(Maze, Option<Maze>)> {
    let named = &scenarios[0].map;
    let places = places_for_map(path, named);
    let Some(found) = places.iter().find(|place| place.is_file()) else {
        let error = InputError::new(format!("cannot find the map {}", quote(named)))
            .at(source, scenarios[0].span.clone());
        bail!(FileError::new(
            path,
            error.remedy(format!("put it at {}", files::label(&places[0])))
        ));
    };

    let (map, water) = files::load(found, |bytes| {
        let draft = Draft {
            diagonal: true,
            ..Draft::read(bytes)?
        };
        let water = draft.afloat().map(Draft::check_as_map).transpose()?;
        // A map may be all water.
        Ok((
            draft
                .check_as_map()
                .or_else(|error| water.clone().ok_or(error))?,
            water,
        ))
    })?;
    if let Some(odd) = scenarios
        .iter()
        .find(|scenario| scenario.size != map.size())
    {
        let cause = format!(
            "this is for a {} map, but {} is {}",
            odd.size,
            files::label(found),
            map.size()
        );
        let error = InputError::new(cause).at(source, odd.span.clone());
        bail!(FileError::new(
            path,
            error.remedy("put the map that it was made for beside it")
        ));
    }
    Ok((map, water))
}
