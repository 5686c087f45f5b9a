//! gomaze's searches beside `pathfinding::astar`, on the same queries, on one thread.
//!
//! `cargo bench --bench pathfinding -- FOLDER` takes the Moving AI `.map.scen` files of a folder.
//! Without one, it makes maps of its own.

use std::error::Error;
use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use gomaze::board::Point;
use gomaze::maze::Maze;
use gomaze::search::{Algorithm, Solver};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const ALGORITHMS: [Algorithm; 3] = [Algorithm::AStar, Algorithm::Jps, Algorithm::JpsPlus];
/// Queries for each map, evenly spread over its scenarios.
const QUERIES: usize = 200;
/// The contenders take turns, and each keeps its best round: noise only ever adds time.
const ROUNDS: usize = 5;

struct Case {
    name: String,
    map: Maze,
    queries: Vec<(Point, Point)>,
}

/// `pathfinding::astar` as a careful user calls it: whole-number costs, nodes that are indices
/// into a padded array, the octile heuristic, and successors that allocate nothing.
struct Baseline {
    open: Vec<bool>,
    stride: u32,
}

impl Baseline {
    fn new(map: &Maze) -> Self {
        let stride = u32::from(map.width()) + 2;
        let is_open = |node: u32| {
            let inside = |padded: u32| (padded as u16).wrapping_sub(1);
            map.cost(Point::new(inside(node % stride), inside(node / stride))).is_some()
        };
        Self { open: (0..stride * (u32::from(map.height()) + 2)).map(is_open).collect(), stride }
    }

    fn solve(&self, start: Point, goal: Point) -> Option<f64> {
        let node = |point: Point| (u32::from(point.y) + 1) * self.stride + u32::from(point.x) + 1;
        let successors = |&from: &u32| {
            let (mut next, mut count) = ([(0, 0); 8], 0);
            let row = self.stride as i32;
            let is_open = |step: i32| self.open[from.wrapping_add_signed(step) as usize];
            for (dx, dy) in
                [(0, -row), (1, 0), (0, row), (-1, 0), (1, -row), (1, row), (-1, row), (-1, -row)]
            {
                if is_open(dx + dy) && is_open(dx) && is_open(dy) {
                    next[count] = (
                        from.wrapping_add_signed(dx + dy),
                        if dx == 0 || dy == 0 { 985 } else { 1393 },
                    );
                    count += 1;
                }
            }
            next.into_iter().take(count)
        };
        let octile = |&from: &u32| {
            let dx = (from % self.stride).abs_diff(u32::from(goal.x) + 1);
            let dy = (from / self.stride).abs_diff(u32::from(goal.y) + 1);
            985 * dx.max(dy) + 408 * dx.min(dy)
        };
        let found =
            pathfinding::prelude::astar(&node(start), successors, octile, |&at| at == node(goal));
        black_box(found).map(|(_, cost)| f64::from(cost) / 985.0)
    }
}

fn published_cases(folder: &Path) -> Result<Vec<Case>> {
    let mut paths: Vec<_> =
        folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "scen"));
    paths.sort();
    let case = |path: &std::path::PathBuf| {
        let query = |line: &str| {
            let numbers: Vec<u16> =
                line.split_whitespace().skip(4).map_while(|n| n.parse().ok()).collect();
            numbers
                .first_chunk()
                .map(|&[x, y, to_x, to_y]| (Point::new(x, y), Point::new(to_x, to_y)))
        };
        let all: Vec<_> = std::fs::read_to_string(path)?.lines().filter_map(query).collect();
        Ok(Case {
            name: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            map: Maze::map_from_bytes(&std::fs::read(path.with_extension(""))?)?,
            queries: all.iter().copied().step_by(all.len().div_ceil(QUERIES).max(1)).collect(),
        })
    };
    paths.iter().map(case).collect()
}

fn generated_case(kind: &str) -> Result<Case> {
    let arguments = ["generate", "--size", "511", "--seed", "1", "--kind", kind];
    let toml = Command::new(env!("CARGO_BIN_EXE_gomaze")).args(arguments).output()?.stdout;
    let map = Maze::from_bytes(&[b"diagonal = true\n", &toml[..]].concat())?;
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let points =
        std::iter::repeat_with(|| Point::new(rng.random_range(0..511), rng.random_range(0..511)));
    let open: Vec<Point> =
        points.filter(|&point| map.cost(point).is_some()).take(QUERIES).collect();
    let queries = open.chunks_exact(2).map(|pair| (pair[0], pair[1])).collect();
    Ok(Case { name: kind.to_owned(), map, queries })
}

/// The baseline's seconds for a query, and how many times as fast each algorithm is.
fn race(case: &Case) -> Result<(f64, [f64; 3])> {
    let time = |solve: &mut dyn FnMut(Point, Point) -> Option<f64>| {
        let began = Instant::now();
        let costs: Vec<f64> =
            case.queries.iter().map(|&(start, goal)| solve(start, goal).unwrap_or(0.0)).collect();
        (began.elapsed().as_secs_f64(), costs)
    };
    let baseline = Baseline::new(&case.map);
    let mut solvers = ALGORITHMS
        .iter()
        .map(|&each| Ok(Solver::new(&case.map, each)?))
        .collect::<Result<Vec<_>>>()?;
    let (mut baseline_best, mut best) = (f64::MAX, [f64::MAX; 3]);
    for _ in 0..ROUNDS {
        let (seconds, expected) = time(&mut |start, goal| baseline.solve(start, goal));
        baseline_best = baseline_best.min(seconds);
        for (solver, best) in solvers.iter_mut().zip(&mut best) {
            let (seconds, costs) =
                time(&mut |start, goal| black_box(solver.solve_between(start, goal).ok()?).cost);
            if costs.iter().zip(&expected).any(|(cost, expected)| (cost - expected).abs() > 0.01) {
                return Err(format!("{}: a cost differs from the baseline's", case.name).into());
            }
            *best = best.min(seconds);
        }
    }
    Ok((baseline_best / case.queries.len() as f64, best.map(|seconds| baseline_best / seconds)))
}

fn main() -> Result<()> {
    let cases = match std::env::args().skip(1).find(|argument| !argument.starts_with("--")) {
        Some(folder) => published_cases(Path::new(&folder))?,
        None => ["backtracker", "kruskal", "scatter", "rooms", "trap"]
            .into_iter()
            .map(generated_case)
            .collect::<Result<_>>()?,
    };
    let columns = |ratios: [f64; 3]| ratios.map(|ratio| format!("{ratio:>9.1}×")).concat();
    println!(
        "{:<20}{:>12}{}",
        "map",
        "baseline µs",
        ALGORITHMS.map(|name| format!("{name:>10}")).concat()
    );
    let mut means = [1.0; 3];
    for case in &cases {
        let (seconds, ratios) = race(case)?;
        println!("{:<20}{:>12.0}{}", case.name, seconds * 1e6, columns(ratios));
        means = std::array::from_fn(|index| {
            means[index] * ratios[index].powf(1.0 / cases.len() as f64)
        });
    }
    println!("{:<32}{}", "geometric mean", columns(means));
    Ok(())
}
