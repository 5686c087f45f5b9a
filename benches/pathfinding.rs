//! gomaze's searches beside the `pathfinding` crate's, on the same queries, on one thread.
//!
//! `cargo bench --bench pathfinding -- FOLDER` takes the Moving AI maps of a folder. Without one, it
//! makes maps of its own.
//!
//! | Flag | Effect |
//! | --- | --- |
//! | `--four` | allows four moves, not eight |
//! | `--patches` | lays lakes of cost 2 and 5 on the ground |
//! | `--rough` | gives each point a whole cost from 1 to 9 |
//! | `--floats` | gives each point a float from 1 to 10 |
//! | `--astar` | runs A* alone, without jumps or the hierarchy |
//! | `--dijkstra` | sets Dijkstra's algorithm against the crate's |
//! | `--field` | sets a distance field against the crate's `dijkstra_all` |

#[path = "../src/study/baseline.rs"]
mod baseline;
mod maps;

use std::hint::black_box;
use std::time::{Duration, Instant};

use baseline::{Baseline, Peer};
use gomaze::board::{self, Point};
use gomaze::maze;
use gomaze::search::{Algorithm, DistanceField, Method, Solver};
use maps::{Case, Result, has_flag};

/// The searches take turns, and the fastest round of each counts, because noise only adds time.
const ROUNDS: usize = 5;

/// In seconds.
struct Times {
    prepare: f64,
    query: f64,
}

/// Fills the processor's cache, as steady use would. A round of the fastest searches is too short to
/// do that itself. The queries here are not the timed ones: each pairs one query's start with
/// another's goal.
fn warm_up(solver: &mut Solver, case: &Case) -> Result<()> {
    let began = Instant::now();
    let count = case.queries.len();
    let mixed =
        (1..count).flat_map(|shift| (0..count).map(move |one| (one, (one + shift) % count)));
    for (one, other) in mixed.take_while(|_| began.elapsed() < Duration::from_millis(20)) {
        black_box(solver.solve_between(case.queries[one].0, case.queries[other].1)?);
    }
    Ok(())
}

/// The seconds for a query, and the cost of each.
fn time(
    queries: &[(Point, Point)],
    mut solve: impl FnMut(Point, Point) -> Option<f64>,
) -> (f64, Vec<f64>) {
    let began = Instant::now();
    let costs: Vec<f64> = queries
        .iter()
        .map(|&(start, goal)| solve(start, goal).unwrap_or(0.0))
        .collect();
    (began.elapsed().as_secs_f64() / costs.len() as f64, costs)
}

fn check(case: &Case, costs: &[f64], expected: &[f64]) -> Result<()> {
    match costs
        .iter()
        .zip(expected)
        .all(|(cost, expected)| (cost - expected).abs() <= 0.01)
    {
        true => Ok(()),
        false => Err(format!("{}: a cost differs from the baseline's", case.name).into()),
    }
}

/// The baseline's seconds for a query, and the times of each algorithm.
fn race(case: &Case, peer: Peer, algorithms: &[Algorithm]) -> Result<(f64, Vec<Times>)> {
    let baseline = Baseline::new(&case.map);
    let mut baseline_best = f64::MAX;
    let mut contenders = Vec::new();
    for &algorithm in algorithms {
        let began = Instant::now();
        let solver = Solver::new(&case.map, Method::new(algorithm).with_threads(1))?;
        contenders.push((
            solver,
            Times {
                prepare: began.elapsed().as_secs_f64(),
                query: f64::MAX,
            },
        ));
    }
    for _ in 0..ROUNDS {
        let (seconds, expected) = time(&case.queries, |start, goal| {
            baseline.solve(peer, start, goal)
        });
        baseline_best = baseline_best.min(seconds);
        for (solver, times) in &mut contenders {
            warm_up(solver, case)?;
            let (seconds, costs) = time(&case.queries, |start, goal| {
                black_box(solver.solve_between(start, goal).ok()?).cost
            });
            check(case, &costs, &expected)?;
            times.query = times.query.min(seconds);
        }
    }
    Ok((
        baseline_best,
        contenders.into_iter().map(|(_, times)| times).collect(),
    ))
}

/// The same for distance fields. Each covers the whole map, so a few queries are enough.
fn race_fields(case: &Case) -> Result<(f64, Vec<Times>)> {
    let baseline = Baseline::new(&case.map);
    let queries = &case.queries[case.queries.len().saturating_sub(10)..];
    let mut best = [f64::MAX; 2];
    for _ in 0..ROUNDS {
        let (theirs, expected) = time(queries, |start, goal| {
            baseline.solve(Peer::DijkstraToAll, start, goal)
        });
        let (ours, costs) = time(queries, |start, goal| {
            DistanceField::new(&case.map, &[goal]).ok()?.cost(start)
        });
        check(case, &costs, &expected)?;
        best = [best[0].min(theirs), best[1].min(ours)];
    }
    Ok((
        best[0],
        vec![Times {
            prepare: 0.0,
            query: best[1],
        }],
    ))
}

fn main() -> Result<()> {
    use Algorithm::{AStar, Dijkstra, Hierarchy, Jps, JpsPlus};
    let has_any = |flags: &[&str]| flags.iter().copied().any(has_flag);
    let (peer, algorithms): (_, &[_]) = if has_any(&["--dijkstra", "--field"]) {
        (Peer::Dijkstra, &[Dijkstra])
    } else if has_any(&["--astar", "--floats"]) {
        (Peer::AStar, &[AStar])
    } else if has_any(&["--four", "--patches", "--rough"]) {
        (Peer::AStar, &[AStar, Hierarchy])
    } else {
        (Peer::AStar, &[AStar, Jps, JpsPlus, Hierarchy])
    };
    let names: String = algorithms
        .iter()
        .map(|name| format!("{name:>10}"))
        .collect();
    println!(
        "{:<16}{:>12}{names}{:>10}{:>11}{:>12}",
        "map", "baseline µs", "its µs", "prepare s", "pays after"
    );

    let cases = maps::cases(1.0)?;
    let mut means = vec![1.0; algorithms.len()];
    let count = cases.len() as f64;
    let columns = |ratios: &[f64]| {
        ratios
            .iter()
            .map(|ratio| format!("{ratio:>9.2}×"))
            .collect::<String>()
    };
    for mut case in cases {
        case.map = maps::with_flags(&case.map)?;
        let (baseline, times) = match has_flag("--field") {
            true => race_fields(&case)?,
            false => race(&case, peer, algorithms)?,
        };
        let ratios: Vec<f64> = times.iter().map(|times| baseline / times.query).collect();
        means
            .iter_mut()
            .zip(&ratios)
            .for_each(|(mean, ratio)| *mean *= ratio.powf(1.0 / count));
        let (hierarchy, others) = times.split_last().ok_or("there are no algorithms")?;
        // The number of queries after which the hierarchy has taken less time than any other
        // algorithm, including the time to prepare.
        let to_overtake = |other: &Times| {
            (hierarchy.prepare - other.prepare) / (other.query - hierarchy.query).max(0.0)
        };
        let break_even = others.iter().map(to_overtake).fold(0.0, f64::max);
        println!(
            "{:<16}{:>12.0}{}{:>10.1}{:>11.2}{break_even:>12.0}",
            case.name,
            baseline * 1e6,
            columns(&ratios),
            hierarchy.query * 1e6,
            hierarchy.prepare
        );
    }
    println!("{:<28}{}", "geometric mean", columns(&means));
    Ok(())
}
