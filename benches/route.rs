//! Whole runs of `gomaze route`: its own choice of algorithm against the best fixed one.
//!
//! It takes a folder, `--four`, `--patches` and `--rough` as the `pathfinding` benchmark does. With
//! `--stream` the queries come on stdin. No paths are printed, since that would hide the differences.

mod maps;

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use maps::{Case, Result, has_flag};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

const COUNTS: [usize; 5] = [10, 100, 1000, 10_000, 100_000];
const FIXED: [&str; 4] = ["hierarchy", "jps-plus", "jps", "astar"];

/// The time of a run in this folder; `None` if it passes the limit or the algorithm does not apply.
fn run(folder: &Path, algorithm: Option<&str>, limit: Duration) -> Result<Option<Duration>> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gomaze"));
    command
        .current_dir(folder)
        .args(["route", "map.toml", "--no-paths", "--queries"])
        .arg(if has_flag("--stream") {
            "-"
        } else {
            "queries.csv"
        })
        .args(algorithm.map(|name| format!("--algo={name}")))
        .stdin(File::open(folder.join("queries.csv"))?)
        .stdout(Stdio::null())
        .stderr(Stdio::piped());
    let began = Instant::now();
    let mut child = command.spawn()?;
    // The pipe closes when the program ends, so no thread needs to poll.
    let mut errors = child.stderr.take().ok_or("there is no pipe")?;
    let (ended, end) = mpsc::channel();
    std::thread::spawn(move || {
        drop(std::io::copy(&mut errors, &mut std::io::sink()));
        ended.send(began.elapsed())
    });
    let time = end.recv_timeout(limit).ok();
    if time.is_none() {
        child.kill()?;
    }
    let has_answered = matches!(child.wait()?.code(), Some(0 | 1));
    Ok(time.filter(|_| has_answered))
}

/// The fastest of several runs, if they are short, and otherwise one run.
fn best_time(folder: &Path, algorithm: Option<&str>, limit: Duration) -> Result<Option<Duration>> {
    let began = Instant::now();
    let mut best = None;
    for _ in (0..5).take_while(|_| began.elapsed() < Duration::from_millis(500)) {
        best = run(folder, algorithm, best.unwrap_or(limit))?.or(best);
    }
    Ok(best)
}

/// The time of the default as a share of the best fixed choice's, or 1 if no fixed choice is faster.
fn ratio(case: &Case, count: usize, folder: &Path) -> Result<f64> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let queries = (0..count).filter_map(|_| case.queries.choose(&mut rng));
    let lines = queries.map(|(start, goal)| format!("{start},{goal}\n"));
    fs::write(folder.join("queries.csv"), lines.collect::<String>())?;
    let own = best_time(folder, None, Duration::from_secs(600))?.ok_or("route failed")?;
    let mut best = own;
    for algorithm in FIXED {
        best = best_time(folder, Some(algorithm), best)?.map_or(best, |time| time.min(best));
    }
    Ok(own.div_duration_f64(best))
}

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    println!(
        "{:<16}{}",
        "queries",
        COUNTS.map(|count| format!("{count:>9}")).concat()
    );
    for mut case in maps::cases(1.0)? {
        case.map = maps::with_flags(&case.map)?;
        fs::write(folder.path().join("map.toml"), case.map.to_toml())?;
        print!("{:<16}", case.name);
        for count in COUNTS {
            print!("{:>9.2}", ratio(&case, count, folder.path())?);
        }
        println!();
    }
    Ok(())
}
