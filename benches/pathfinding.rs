//! gomaze's searches beside `pathfinding::astar`, on the same queries, on one thread.
//!
//! `cargo bench --bench pathfinding -- FOLDER` takes the Moving AI maps of a folder. Without one, it
//! makes maps of its own. `--four` allows four moves, not eight; `--patches` lays lakes of cost 2 and 5
//! on the ground, and `--rough` gives each point a cost from 1 to 9.

mod maps;

use std::hint::black_box;
use std::time::{Duration, Instant};

use gomaze::board::Point;
use gomaze::maze::Maze;
use gomaze::search::{Algorithm, Method, Solver};
use maps::{Case, Result};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// The searches take turns, and the fastest round of each counts, because noise only adds time.
const ROUNDS: usize = 5;

/// `pathfinding::astar` as a careful user calls it: whole-number costs, nodes that are indices
/// into a padded array, the tightest heuristic, and successors that allocate nothing.
struct Baseline {
    costs: Vec<u8>,
    stride: u32,
}

impl Baseline {
    fn new(map: &Maze) -> Self {
        let stride = u32::from(map.width()) + 2;
        let cost = |node: u32| {
            let inside = |padded: u32| (padded as u16).wrapping_sub(1);
            map.cost(Point::new(inside(node % stride), inside(node / stride)))
                .unwrap_or(0)
        };
        Self {
            costs: (0..stride * (u32::from(map.height()) + 2))
                .map(cost)
                .collect(),
            stride,
        }
    }

    fn solve<const MOVES: usize>(&self, start: Point, goal: Point) -> Option<f64> {
        let node = |point: Point| (u32::from(point.y) + 1) * self.stride + u32::from(point.x) + 1;
        let successors = |&from: &u32| {
            let mut next = [(0, 0); MOVES];
            let mut count = 0;
            let row = self.stride as i32;
            let cost = |step: i32| u32::from(self.costs[from.wrapping_add_signed(step) as usize]);
            let moves = [
                (0, -row),
                (1, 0),
                (0, row),
                (-1, 0),
                (1, -row),
                (1, row),
                (-1, row),
                (-1, -row),
            ];
            for &(dx, dy) in &moves[..MOVES] {
                if cost(dx + dy) > 0 && cost(dx) > 0 && cost(dy) > 0 {
                    let length = if dx == 0 || dy == 0 { 985 } else { 1393 };
                    next[count] = (from.wrapping_add_signed(dx + dy), length * cost(dx + dy));
                    count += 1;
                }
            }
            next.into_iter().take(count)
        };
        let estimate = |&from: &u32| {
            let dx = (from % self.stride).abs_diff(u32::from(goal.x) + 1);
            let dy = (from / self.stride).abs_diff(u32::from(goal.y) + 1);
            if MOVES == 8 {
                985 * dx.max(dy) + 408 * dx.min(dy)
            } else {
                985 * (dx + dy)
            }
        };
        let found =
            pathfinding::prelude::astar(&node(start), successors, estimate, |&at| at == node(goal));
        black_box(found).map(|(_, cost)| f64::from(cost) / 985.0)
    }
}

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

/// The baseline's seconds for a query, and the times of each algorithm.
fn race(case: &Case, algorithms: &[Algorithm]) -> Result<(f64, Vec<Times>)> {
    let time = |solve: &mut dyn FnMut(Point, Point) -> Option<f64>| {
        let began = Instant::now();
        let costs: Vec<f64> = case
            .queries
            .iter()
            .map(|&(start, goal)| solve(start, goal).unwrap_or(0.0))
            .collect();
        (began.elapsed().as_secs_f64() / costs.len() as f64, costs)
    };
    let baseline = Baseline::new(&case.map);
    let mut baseline_best = f64::MAX;
    let solve = if case.map.is_diagonal() {
        Baseline::solve::<8>
    } else {
        Baseline::solve::<4>
    };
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
        let (seconds, expected) = time(&mut |start, goal| solve(&baseline, start, goal));
        baseline_best = baseline_best.min(seconds);
        for (solver, times) in &mut contenders {
            warm_up(solver, case)?;
            let (seconds, costs) =
                time(&mut |start, goal| black_box(solver.solve_between(start, goal).ok()?).cost);
            if costs
                .iter()
                .zip(&expected)
                .any(|(cost, expected)| (cost - expected).abs() > 0.01)
            {
                return Err(format!("{}: a cost differs from the baseline's", case.name).into());
            }
            times.query = times.query.min(seconds);
        }
    }
    Ok((
        baseline_best,
        contenders.into_iter().map(|(_, times)| times).collect(),
    ))
}

/// The map with the moves and the terrain that the flags ask for.
fn with_flags(map: &Maze, has: impl Fn(&str) -> bool) -> Result<Maze> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let has_patches = has("--patches");
    let is_rough = has("--rough");
    let cost = |point: Point| {
        let x = f64::from(point.x);
        let y = f64::from(point.y);
        let wave =
            (x / 23.0 + 2.0 * (y / 37.0).sin()).sin() + (y / 19.0 + 2.0 * (x / 41.0).cos()).sin();
        match wave {
            _ if map.cost(point).is_none() => 0,
            _ if is_rough => rng.random_range(1..=9),
            1.0.. if has_patches => 5,
            ..-1.2 if has_patches => 2,
            _ => 1,
        }
    };
    Ok(maps::with_moves(
        Maze::map_from_fn(map.width(), map.height(), cost)?,
        !has("--four"),
    ))
}

fn main() -> Result<()> {
    use Algorithm::{AStar, Hierarchy, Jps, JpsPlus};
    let has = |flag: &str| std::env::args().any(|argument| argument == flag);
    let can_jump = !["--four", "--patches", "--rough"].into_iter().any(has);
    let algorithms: &[Algorithm] = if can_jump {
        &[AStar, Jps, JpsPlus, Hierarchy]
    } else {
        &[AStar, Hierarchy]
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
            .map(|ratio| format!("{ratio:>9.1}×"))
            .collect::<String>()
    };
    for mut case in cases {
        case.map = with_flags(&case.map, has)?;
        let (baseline, times) = race(&case, algorithms)?;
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
