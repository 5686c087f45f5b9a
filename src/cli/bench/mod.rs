//! `gomaze bench`.

mod export;
mod report;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::args::{self, MethodArgs};
use super::{Console, Status};
use crate::files::{self, FileError};
use crate::input::{self, InputError, quote};
use crate::maze::Maze;
use crate::maze::scenario::{self, Scenario};
use crate::search::{Algorithm, Method, Trial};
use export::Export;

#[derive(clap::Args)]
#[command(mut_arg("algo", |algo| algo.default_value("astar,jps")))]
pub(super) struct Args {
    /// Moving AI scenario files, each with its map beside it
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
    /// Plot time against path length (.svg, .png), or list every query (.csv)
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Print one line of JSON for each file
    #[arg(long)]
    json: bool,
}

/// The trials of one scenario file.
struct Benched<'a> {
    file: String,
    scenarios: usize,
    /// How many scenarios had an end on a wall or off the map.
    invalid: usize,
    trials: Vec<Trial<'a>>,
}

pub(super) fn run(args: &Args, console: &Console) -> Result<Status> {
    let mut export = args.out.as_deref().map(Export::new).transpose()?;
    if args.methods.methods().iter().any(|method| method.algorithm == Algorithm::IdaStar) {
        console.warn("idastar can take half a second to give up on each long query; --limit keeps a run short");
    }
    let mut status = Status::Done;
    for path in &args.files {
        let outcome = bench_file(path, args, export.as_mut(), console);
        status = status.max(console.carry_on(outcome)?.unwrap_or(Status::BadInput));
    }
    export.map(Export::write).transpose()?;
    Ok(status)
}

fn bench_file(
    path: &Path,
    args: &Args,
    export: Option<&mut Export>,
    console: &Console,
) -> Result<Status> {
    let bytes = files::read(path)?;
    let source = &*input::decode(&bytes);
    let mut scenarios = scenario::read(source).map_err(|error| FileError::new(path, error))?;
    scenarios.truncate(args.limit.map_or(usize::MAX, |limit| limit as usize));

    let trials = args.methods.methods().into_iter().map(Trial::new).collect();
    let mut benched =
        Benched { file: files::label(path), scenarios: scenarios.len(), invalid: 0, trials };
    let mut by_map: Vec<&Scenario> = scenarios.iter().collect();
    by_map.sort_by_key(|scenario| scenario.map);
    for group in by_map.chunk_by(|a, b| a.map == b.map) {
        let map = load_map(path, source, group)?;
        let is_valid = |scenario: &&Scenario| {
            let checked = scenario.check_ends(source, &map);
            checked.map_err(|error| console.report(&FileError::new(path, error).into())).is_ok()
        };
        let valid: Vec<&Scenario> = group.iter().copied().filter(is_valid).collect();
        benched.invalid += group.len() - valid.len();
        for trial in &mut benched.trials {
            let Method { algorithm, .. } = trial.method;
            let progress = console.progress(valid.len() as u64, algorithm.to_string());
            trial.run(&map, &valid, args.jobs, || progress.inc(1))?;
        }
    }

    if args.json {
        console.json(&report::json(&benched))
    } else {
        report::print(&benched, console)
    }?;
    export.into_iter().for_each(|export| export.add(&benched));
    let kept_promises = report::broken_promises(&benched, path, source, console) == 0;
    Ok(match benched.invalid {
        0 if kept_promises => Status::Done,
        0 => Status::No,
        _ => Status::BadInput,
    })
}

/// Finds the map of some scenarios, and checks that it is the size that they say.
fn load_map(path: &Path, source: &str, scenarios: &[&Scenario]) -> Result<Maze> {
    let named = scenarios[0].map;
    let (folder, written) =
        (path.parent().unwrap_or(path), PathBuf::from(named.replace('\\', "/")));
    let beside = folder.join(written.file_name().unwrap_or_default());
    let namesake =
        Some(path.with_extension("")).filter(|map| map.extension().is_some_and(|end| end == "map"));
    let further = [folder.join(&written), folder.join("../..").join(&written), written];
    let mut places = [beside.clone()].into_iter().chain(namesake).chain(further);
    let Some(found) = places.find(|place| place.is_file()) else {
        let error =
            InputError::new(format!("cannot find the map {}", quote(named))).on(source, named);
        bail!(FileError::new(path, error.remedy(format!("put it at {}", files::label(&beside)))));
    };

    let map = files::load(&found, Maze::map_from_bytes)?.with_diagonals();
    if let Some(odd) = scenarios.iter().find(|scenario| scenario.size != map.size()) {
        let cause = format!(
            "this is for a {} map, but {} is {}",
            odd.size,
            files::label(&found),
            map.size()
        );
        let error = InputError::new(cause).on(source, odd.text);
        bail!(FileError::new(path, error.remedy("put the map that it was made for beside it")));
    }
    Ok(map)
}
