//! Searches for the layout that misleads greedy search the most.

use crate::board::{Grid, Point, Size};
use crate::maze::{Maze, Tile};
use crate::util::random::{self, Rng};

/// The search works on a plan of at most this many points. A larger board is made by enlarging the
/// plan.
const MAX_PLAN_POINTS: usize = 25 * 25;
/// The total area of all the mazes that are tried. It sets the running time, which is a second or
/// two.
const MAX_POINTS_SCORED: usize = 40_000_000;

/// A local search by threshold accepting. Each step adds or removes a short line of stones. The
/// change is kept unless it lowers the regret (how much longer greedy's path is than the shortest)
/// by more than an allowance, which shrinks to zero as the search goes on.
pub(super) fn search(size: Size, regret: impl Fn(&Maze) -> Option<u32>, rng: &mut Rng) -> Maze {
    let shrink = |side: u16, by: u16| side.div_ceil(by).max(super::MIN_SIDE);
    let shrunk = |by: u16| Size::new(shrink(size.width, by), shrink(size.height, by));
    let scale = (1..)
        .find(|&by| shrunk(by).area() <= MAX_PLAN_POINTS)
        .unwrap_or(1);
    // A trap that depends on how one tie is broken would stop working when enlarged, so each plan
    // is scored after some enlarging too.
    let trial_size = if scale <= 3 {
        size
    } else {
        Size::new(
            (3 * shrunk(scale).width).min(size.width),
            (3 * shrunk(scale).height).min(size.height),
        )
    };
    let score_of = |plan: &Grid<Tile>| regret(&enlarge(plan, trial_size));

    let mut plan = Grid::filled(shrunk(scale), Tile::OPEN);
    let mut current = score_of(&plan).unwrap_or(0);
    let mut best = (current, plan.clone());
    let trials = (MAX_POINTS_SCORED / trial_size.area()).min(200 * plan.size().area());
    for left in (0..trials).rev() {
        let allowance = (u64::from(current) * left as u64 / trials as u64 / 40) as u32;
        let changed = mutate(&plan, rng);
        if let Some(score) = score_of(&changed).filter(|score| score + allowance >= current) {
            plan = changed;
            current = score;
            if score > best.0 {
                best = (score, plan.clone());
            }
        }
    }

    // Remove the stones that do not add to the regret, because they only hide the trap.
    let (mut score, mut plan) = best;
    for point in plan.size().points() {
        let tile = std::mem::replace(&mut plan[point], Tile::OPEN);
        match score_of(&plan).filter(|&without| without >= score) {
            Some(without) => score = without,
            None => plan[point] = tile,
        }
    }
    enlarge(&plan, size)
}

fn mutate(plan: &Grid<Tile>, rng: &mut Rng) -> Grid<Tile> {
    let mut changed = plan.clone();
    let size = plan.size();
    let mut point = size.point(random::below(rng, size.area()));
    let tile = if plan[point].is_open() {
        Tile::BLACK
    } else {
        Tile::OPEN
    };
    let way = random::below(rng, 4);
    let longest = 1 + random::below(rng, 8);
    for _ in 0..=random::below(rng, longest) {
        if size.contains(point) {
            changed[point] = tile;
            point = point.beside()[way];
        }
    }
    changed[Point::new(0, size.height - 1)] = Tile::OPEN;
    changed[Point::new(size.width - 1, 0)] = Tile::OPEN;
    changed
}

/// Stretches a plan to the given size. Points that were connected stay connected.
fn enlarge(plan: &Grid<Tile>, size: Size) -> Maze {
    let sources = |from: u16, to: u16| -> Vec<u16> {
        (0..u32::from(to))
            .map(|at| (at * u32::from(from) / u32::from(to)) as u16)
            .collect()
    };
    let columns = sources(plan.size().width, size.width);
    let rows = sources(plan.size().height, size.height);
    let tiles = Grid::from_fn(size, |point| {
        plan[Point::new(columns[usize::from(point.x)], rows[usize::from(point.y)])]
    });
    Maze {
        tiles,
        ..Maze::filled(size, Tile::OPEN)
    }
}
