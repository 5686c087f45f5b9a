//! D* Lite (Koenig and Likhachev, 2002): a search that repairs its plan when the map changes.
//!
//! It searches backwards, from the goal to the walker, so that what it knows stays true as the walker
//! moves. For each point, `g` is its cost to the goal when it was last expanded, and `rhs` is the cost
//! by way of the best neighbour's `g`. A point is *consistent* if the two are equal. A change to the map
//! makes a few points inconsistent, and only they go onto the frontier.
//!
//! Ties are broken as in Likhachev and Koenig's generalised LPA* (2005). Then, like our A*, it follows
//! one of many equally short paths, and does not expand them all.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use crate::board::{Grid, Point};
use crate::maze::Maze;
use crate::search::Heuristic;
use crate::search::grid::frontier::FrontierEntry;
use crate::search::grid::steps::{Direction, Directions, STRAIGHT, Steps};
use crate::search::observer::Observer;

/// D* Lite compares sums for equality, and can go round in circles if they are rounded. So it counts
/// even float costs in whole numbers, as multiples of a tiny *quantum*.
type Cost = u128;

const INFINITY: Cost = Cost::MAX;
/// All the points of a maze together cost at most this many quanta. The rest of the bits of a [`Cost`]
/// are for the length of a step, and for the walk so far.
const MAX_QUANTA: f64 = (1_u128 << 108) as f64;
/// With this many quanta in the lowest cost, rounding matters less than that of √2 does.
const MIN_QUANTA_IN_A_STEP: f64 = 1e7;

#[derive(Clone, Copy)]
struct Node {
    g: Cost,
    rhs: Cost,
}

/// A point's place on the frontier, the lowest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    f: Cost,
    /// False for a point whose cost has risen. It goes first, since others may rely on its old cost.
    is_g_high_enough: bool,
    /// Among points whose cost has risen, the lowest old cost goes first.
    old_cost: Cost,
}

pub(crate) struct DStarLite<'a> {
    nodes: Grid<Node>,
    /// A point is pushed again whenever its key changes, and its old entries are skipped.
    frontier: BinaryHeap<Reverse<(Key, u64, Point)>>,
    /// Counts down, so that the newest of several points with one key goes first.
    countdown: u64,
    goals: &'a [Point],
    walker: Point,
    /// The paper's `k_m`. When the walker moves, `h` may fall at every point. Adding as much to each
    /// new key spares sorting the frontier again.
    key_modifier: Cost,
    heuristic: Heuristic,
    cheapest_step: Cost,
    quantum: f64,
    pub iterations: u64,
}

impl<'a> DStarLite<'a> {
    /// `goals` must be sorted. Later calls may be given the walker's belief in place of `maze`: a map on
    /// which some points have the lowest cost and not their own.
    pub fn new(maze: &Maze, start: Point, goals: &'a [Point], observer: &mut dyn Observer) -> Self {
        let unknown = Node {
            g: INFINITY,
            rhs: INFINITY,
        };
        let quantum = quantum(maze);
        let mut search = Self {
            nodes: Grid::filled(maze.size(), unknown),
            frontier: BinaryHeap::new(),
            countdown: u64::MAX,
            goals,
            walker: start,
            key_modifier: 0,
            heuristic: Heuristic::tightest(maze),
            cheapest_step: in_quanta(maze.cheapest_step(), quantum),
            quantum,
            iterations: 0,
        };
        for &goal in goals {
            search.set_rhs(goal, 0, None, observer);
        }
        search
    }

    /// Expands inconsistent points until the walker's cost is known. Returns whether it has a path.
    pub fn compute_shortest_path(&mut self, steps: &Steps, observer: &mut dyn Observer) -> bool {
        while let Some(&Reverse((old_key, countdown, point))) = self.frontier.peek()
            && (old_key < self.key(self.walker) || !self.is_consistent(self.walker))
        {
            self.frontier.pop();
            if self.is_consistent(point) {
                continue;
            } else if old_key < self.key(point) {
                self.frontier
                    .push(Reverse((self.key(point), countdown, point)));
                continue;
            }
            self.iterations += 1;
            observer.expanded(point);
            self.expand(steps, point, observer);
            observer.iteration_done(&|| self.waiting());
        }
        self.nodes[self.walker].rhs < INFINITY
    }

    fn expand(&mut self, steps: &Steps, point: Point, observer: &mut dyn Observer) {
        let Node { g, rhs } = self.nodes[point];
        if rhs < g {
            // The cost has fallen, which may give each neighbour a better way, as in A*.
            self.nodes[point].g = rhs;
            // This order of neighbours is the mirror image of A*'s. On open ground the two searches then
            // choose the same one of many equally short paths, although they run in opposite directions.
            let backwards = (0..8)
                .rev()
                .map(|index| Direction::from_index(index).opposite());
            for direction in backwards.filter(|&direction| exits(steps, point).has(direction)) {
                let before = direction.step(point);
                let cost = self.step_cost(steps, direction, point) + rhs;
                if cost < self.nodes[before].rhs {
                    self.set_rhs(before, cost, Some(point), observer);
                }
            }
        } else {
            // The cost has risen. Forget it, and let the neighbours that relied on it look again.
            self.nodes[point].g = INFINITY;
            self.enqueue(point, None, observer);
            for direction in exits(steps, point) {
                self.update(steps, direction.step(point), observer);
            }
        }
    }

    /// Takes note that the map has changed at a point. That can change each step onto it, and each
    /// diagonal step past it.
    pub fn notice(&mut self, steps: &Steps, changed: Point, observer: &mut dyn Observer) {
        for point in steps.maze.size().square_round(changed) {
            self.update(steps, point, observer);
        }
    }

    /// Moves the walker one step along a shortest path, and returns where it is now.
    pub fn advance(&mut self, steps: &Steps) -> Point {
        let (_, next) = self
            .best_step(steps, self.walker)
            .expect("the walker has a path");
        self.key_modifier += self.h(next);
        self.walker = next;
        next
    }

    /// The paper's `UpdateVertex`.
    fn update(&mut self, steps: &Steps, point: Point, observer: &mut dyn Observer) {
        let best = self.best_step(steps, point);
        let rhs = best.map_or(INFINITY, |(cost, _)| cost);
        if rhs != self.nodes[point].rhs && self.goals.binary_search(&point).is_err() {
            self.set_rhs(point, rhs, best.map(|(_, next)| next), observer);
        }
    }

    fn set_rhs(
        &mut self,
        point: Point,
        rhs: Cost,
        by_way_of: Option<Point>,
        observer: &mut dyn Observer,
    ) {
        self.nodes[point].rhs = rhs;
        if self.is_consistent(point) {
            observer.removed(point);
        }
        self.enqueue(point, by_way_of, observer);
    }

    /// Puts a point on the frontier, if it is inconsistent.
    fn enqueue(&mut self, point: Point, by_way_of: Option<Point>, observer: &mut dyn Observer) {
        if !self.is_consistent(point) {
            self.countdown -= 1;
            self.frontier
                .push(Reverse((self.key(point), self.countdown, point)));
            observer.reached(point, self.shown_cost(point), by_way_of);
            observer.estimated(self.h(point) as f64 * self.quantum / STRAIGHT as f64);
        }
    }

    /// The lowest cost to the goal by way of a neighbour's `g`, and that neighbour.
    fn best_step(&self, steps: &Steps, from: Point) -> Option<(Cost, Point)> {
        let ways = exits(steps, from).map(|direction| {
            let next = direction.step(from);
            (
                self.step_cost(steps, direction, next)
                    .saturating_add(self.nodes[next].g),
                next,
            )
        });
        ways.filter(|way| way.0 < INFINITY)
            .reduce(|best, way| if way.0 <= best.0 { way } else { best })
    }

    fn key(&self, point: Point) -> Key {
        let Node { g, rhs } = self.nodes[point];
        Key {
            f: g.min(rhs).saturating_add(self.h(point) + self.key_modifier),
            is_g_high_enough: rhs <= g,
            old_cost: if rhs <= g { 0 } else { g },
        }
    }

    fn is_consistent(&self, point: Point) -> bool {
        self.nodes[point].g == self.nodes[point].rhs
    }

    /// The lower of `g` and `rhs`, in the units that an observer expects.
    fn shown_cost(&self, point: Point) -> f64 {
        self.nodes[point].g.min(self.nodes[point].rhs) as f64 * self.quantum
    }

    /// The estimate of the cost from the walker to a point.
    fn h(&self, point: Point) -> Cost {
        Cost::from(self.heuristic.estimate(self.walker, point)) * self.cheapest_step
    }

    fn step_cost(&self, steps: &Steps, direction: Direction, onto: Point) -> Cost {
        let terrain = match steps.maze.has_float_costs() || self.quantum != 1.0 {
            true => in_quanta(
                steps
                    .maze
                    .cost_f64(onto)
                    .expect("a step lands on an open point"),
                self.quantum,
            ),
            false => steps.terrain(onto).into(),
        };
        Cost::from(direction.cost()) * terrain
    }

    /// Each inconsistent point once, in the order in which they would come out.
    fn waiting(&self) -> Vec<FrontierEntry> {
        let entries = self
            .frontier
            .iter()
            .map(|&Reverse((_, countdown, point))| (self.key(point), countdown, point));
        let mut entries = Vec::from_iter(entries.filter(|entry| !self.is_consistent(entry.2)));
        entries.sort_unstable();
        let mut listed = HashSet::new();
        let points = entries
            .into_iter()
            .map(|entry| entry.2)
            .filter(|&point| listed.insert(point));
        let entry = |point| FrontierEntry {
            point,
            g: self.shown_cost(point),
            is_backward: false,
        };
        points.map(entry).collect()
    }
}

/// A point that has become a wall has no way in or out.
fn exits(steps: &Steps, point: Point) -> Directions {
    match steps.maze.is_open(point) {
        true => steps.exits(point),
        false => Directions(0),
    }
}

fn quantum(maze: &Maze) -> f64 {
    let Some(costs) = maze.float_costs() else {
        return 1.0;
    };
    // A wall that has not been seen counts as the lowest cost.
    let believed = costs.iter().map(|cost| {
        if cost.is_finite() {
            cost.0
        } else {
            maze.cheapest_step()
        }
    });
    // A power of two divides a float without rounding, so equal sums of costs such as 0.5 stay equal.
    (believed.sum::<f64>() / MAX_QUANTA)
        .max(f64::MIN_POSITIVE)
        .log2()
        .ceil()
        .exp2()
}

fn in_quanta(cost: f64, quantum: f64) -> Cost {
    ((cost / quantum) as Cost).max(1)
}

/// Whether D* Lite can count every cost of a maze well enough to find shortest paths.
pub(crate) fn can_count(maze: &Maze) -> bool {
    !maze.has_float_costs() || maze.cheapest_step() >= MIN_QUANTA_IN_A_STEP * quantum(maze)
}
