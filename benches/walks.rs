//! A* on walks over every goal, beside the `pathfinding` crate's A* on the same states with the same
//! heuristic. Both have the distances to the goals worked out beforehand, and keep each spanning tree.

use std::collections::HashMap;
use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use gomaze::board::Point;
use gomaze::maze::{Kind, Maze, ReadOptions, Recipe};
use gomaze::search::{Algorithm, DistanceField, Solver};
use rustc_hash::FxHashMap;

const MAZES: [(&str, &str); 3] = [
    ("4 corners", include_str!("../tests/cli/tours/corners.lay")),
    ("12 dots", include_str!("../tests/cli/tours/dots-12.lay")),
    ("25 dots", include_str!("../tests/cli/tours/dots-25.lay")),
];
const ROUNDS: usize = 15;

/// The maze as numbered points, in the form that suits the crate best.
struct Peer {
    start: usize,
    neighbours: Vec<Vec<usize>>,
    /// For each point, the bit of the goal on it, and its distance to each goal.
    bits: Vec<u32>,
    distances: Vec<Vec<u32>>,
    goals: Vec<usize>,
}

impl Peer {
    fn new(maze: &Maze) -> Result<Self, Box<dyn Error>> {
        let all = (0..maze.height()).flat_map(|y| (0..maze.width()).map(move |x| Point::new(x, y)));
        let points: Vec<Point> = all.filter(|&point| maze.cost(point).is_some()).collect();
        let index: HashMap<Point, usize> = points.iter().copied().zip(0..).collect();
        let fields = maze
            .goals()
            .iter()
            .map(|&goal| DistanceField::new(maze, &[goal]));
        let fields: Vec<DistanceField> = fields.collect::<Result<_, _>>()?;
        let beside = |&Point { x, y }: &Point| {
            let four = [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)];
            four.iter()
                .filter_map(|&(x, y)| index.get(&Point::new(x, y)).copied())
                .collect()
        };
        let bit = |point: &Point| {
            maze.goals()
                .binary_search(point)
                .map_or(0, |goal| 1 << goal)
        };
        let row = |&point: &Point| {
            fields
                .iter()
                .map(|field| field.cost(point).unwrap_or(0.0) as u32)
                .collect()
        };
        Ok(Self {
            start: index[&maze.start()],
            neighbours: points.iter().map(beside).collect(),
            bits: points.iter().map(bit).collect(),
            distances: points.iter().map(row).collect(),
            goals: maze.goals().iter().map(|goal| index[goal]).collect(),
        })
    }

    fn spanning_tree(&self, left: u32) -> u32 {
        let mut outside: Vec<(usize, u32)> = members(left).map(|goal| (goal, u32::MAX)).collect();
        let mut added = outside.pop().map_or(0, |(goal, _)| goal);
        let mut total = 0;
        while !outside.is_empty() {
            for (goal, distance) in &mut outside {
                *distance = self.distances[self.goals[added]][*goal].min(*distance);
            }
            let nearest = (0..outside.len()).min_by_key(|&index| outside[index].1);
            let (goal, distance) = outside.swap_remove(nearest.unwrap_or(0));
            total += distance;
            added = goal;
        }
        total
    }

    /// The cost, and the number of states that were expanded.
    fn solve(&self) -> (Option<f64>, u64) {
        let mut trees = FxHashMap::default();
        let mut expanded = 1;
        let found = pathfinding::directed::astar::astar(
            &(self.start, (1_u32 << self.goals.len()) - 1),
            |&(point, left)| {
                expanded += 1;
                self.neighbours[point]
                    .iter()
                    .map(move |&next| ((next, left & !self.bits[next]), 1))
            },
            |&(point, left)| {
                let nearest = members(left).map(|goal| self.distances[point][goal]).min();
                nearest.unwrap_or(0)
                    + *trees
                        .entry(left)
                        .or_insert_with(|| self.spanning_tree(left))
            },
            |&(_, left)| left == 0,
        );
        (found.map(|(_, cost)| cost.into()), expanded)
    }
}

fn members(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// A perfect maze with goals spread over its cells, which are the points with even coordinates.
fn with_goals(kind: Kind, side: u16, goals: u16) -> Result<Maze, Box<dyn Error>> {
    let mut maze = Recipe::new(kind, side, side, 1)?.generate();
    let cells = side.div_ceil(2);
    for index in 1..goals {
        maze.add_goal(Point::new(
            index * 7 % cells * 2,
            index * index * 5 % cells * 2,
        ))?;
    }
    maze.set_visits_all(true);
    Ok(maze)
}

fn timed<T>(mut run: impl FnMut() -> T) -> (f64, T) {
    let began = Instant::now();
    let result = black_box(run());
    (began.elapsed().as_secs_f64(), result)
}

fn main() -> Result<(), Box<dyn Error>> {
    println!(
        "{:<20}{:>12}{:>12}{:>14}{:>12}{:>8}",
        "maze", "iterations", "µs", "crate's", "µs", "ratio"
    );
    let mut mazes = Vec::new();
    for (name, text) in MAZES {
        let options = ReadOptions::default().with_visit_all(true);
        mazes.push((
            name.to_owned(),
            Maze::from_bytes_with(text.as_bytes(), &options)?,
        ));
    }
    for (kind, side, goals) in [
        (Kind::Prim, 31, 13),
        (Kind::Kruskal, 81, 13),
        (Kind::Backtracker, 81, 20),
        (Kind::Prim, 81, 16),
    ] {
        mazes.push((
            format!("{kind} {side}, {goals}"),
            with_goals(kind, side, goals)?,
        ));
    }
    for (name, maze) in mazes {
        let mut solver = Solver::new(&maze, Algorithm::AStar)?;
        let peer = Peer::new(&maze)?;
        let mut best = [f64::MAX; 2];
        let mut iterations = [0; 2];
        for _ in 0..ROUNDS {
            let ours = timed(|| {
                let solution = solver.solve();
                (solution.cost, solution.iterations)
            });
            let theirs = timed(|| peer.solve());
            assert_eq!(ours.1.0, theirs.1.0, "the costs differ on {name}");
            best = [best[0].min(ours.0), best[1].min(theirs.0)];
            iterations = [ours.1.1, theirs.1.1];
        }
        let [ours, theirs] = best.map(|seconds| 1e6 * seconds);
        println!(
            "{name:<20}{:>12}{ours:>12.1}{:>14}{theirs:>12.1}{:>8.1}",
            iterations[0],
            iterations[1],
            theirs / ours
        );
    }
    Ok(())
}
