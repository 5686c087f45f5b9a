//! The `pathfinding` crate's searches on a maze, as a peer for benchmarks.
//!
//! They are called as a careful user would call them: nodes are indices into a padded array, costs
//! are whole numbers where the maze allows, the heuristic is the tightest, and listing the
//! successors allocates nothing. `benches/pathfinding.rs` includes this file too, so it uses only
//! gomaze's public API.

use std::hint::black_box;
use std::ops::{Add, Mul};

use ordered_float::OrderedFloat;
use pathfinding::num_traits::Zero;
use pathfinding::prelude::{astar, dijkstra, dijkstra_all};

use crate::board::Point;
use crate::maze::Maze;

// Whole numbers in the ratio of 1 to √2, as in gomaze's own searches.
const STRAIGHT: u32 = 985;
const DIAGONAL: u32 = 1393;

/// One of the crate's searches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(dead_code, reason = "only the benchmark asks for more than A*")]
pub(crate) enum Peer {
    AStar,
    Dijkstra,
    /// Dijkstra's algorithm from the start to every point.
    DijkstraToAll,
}

pub(crate) struct Baseline {
    grid: AnyGrid,
    is_diagonal: bool,
}

enum AnyGrid {
    Whole(PaddedGrid<u8>),
    Float(PaddedGrid<OrderedFloat<f64>>),
}

/// The costs of a maze, with 0 for a stone and a border of stones.
struct PaddedGrid<Terrain> {
    costs: Vec<Terrain>,
    stride: u32,
    cheapest: Terrain,
}

impl Baseline {
    /// Diagonal steps never cut corners, whatever the maze allows.
    pub fn new(map: &Maze) -> Self {
        let grid = if map.has_float_costs() {
            AnyGrid::Float(PaddedGrid::new(map, |point| {
                map.cost_f64(point).map(OrderedFloat)
            }))
        } else {
            AnyGrid::Whole(PaddedGrid::new(map, |point| map.cost(point)))
        };
        Self {
            grid,
            is_diagonal: map.is_diagonal(),
        }
    }

    /// The cost of a shortest path, if there is one.
    pub fn solve(&self, peer: Peer, start: Point, goal: Point) -> Option<f64> {
        let ends = [start, goal];
        let units = match (&self.grid, self.is_diagonal) {
            (AnyGrid::Whole(grid), true) => grid.solve::<u64, 8>(peer, ends)? as f64,
            (AnyGrid::Whole(grid), false) => grid.solve::<u64, 4>(peer, ends)? as f64,
            (AnyGrid::Float(grid), true) => grid.solve::<OrderedFloat<f64>, 8>(peer, ends)?.0,
            (AnyGrid::Float(grid), false) => grid.solve::<OrderedFloat<f64>, 4>(peer, ends)?.0,
        };
        Some(units / f64::from(STRAIGHT))
    }
}

impl<Terrain: Copy + Ord + Zero> PaddedGrid<Terrain> {
    fn new(map: &Maze, cost: impl Fn(Point) -> Option<Terrain>) -> Self {
        let stride = u32::from(map.width()) + 2;
        let inside = |padded: u32| (padded as u16).wrapping_sub(1);
        let nodes = 0..stride * (u32::from(map.height()) + 2);
        let costs =
            nodes.map(|node| cost(Point::new(inside(node % stride), inside(node / stride))));
        Self {
            cheapest: costs.clone().flatten().min().unwrap_or_else(Terrain::zero),
            costs: costs
                .map(|cost| cost.unwrap_or_else(Terrain::zero))
                .collect(),
            stride,
        }
    }

    fn solve<Cost, const MOVES: usize>(&self, peer: Peer, ends: [Point; 2]) -> Option<Cost>
    where
        Cost: Copy + Ord + Zero + Add + Mul<Output = Cost> + From<u32> + From<Terrain>,
    {
        let [start, goal] =
            ends.map(|end| (u32::from(end.y) + 1) * self.stride + u32::from(end.x) + 1);
        let successors = |&from: &u32| {
            let mut next = [(0, Cost::zero()); MOVES];
            let mut count = 0;
            let row = self.stride as i32;
            let cost = |step: i32| self.costs[from.wrapping_add_signed(step) as usize];
            let is_open = |step: i32| cost(step) > Terrain::zero();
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
                if is_open(dx + dy) && is_open(dx) && is_open(dy) {
                    let length = if dx == 0 || dy == 0 {
                        STRAIGHT
                    } else {
                        DIAGONAL
                    };
                    next[count] = (
                        from.wrapping_add_signed(dx + dy),
                        Cost::from(length) * cost(dx + dy).into(),
                    );
                    count += 1;
                }
            }
            next.into_iter().take(count)
        };
        let estimate = |&from: &u32| {
            let dx = (from % self.stride).abs_diff(u32::from(ends[1].x) + 1);
            let dy = (from / self.stride).abs_diff(u32::from(ends[1].y) + 1);
            let length = if MOVES == 8 {
                STRAIGHT * dx.max(dy) + (DIAGONAL - STRAIGHT) * dx.min(dy)
            } else {
                STRAIGHT * (dx + dy)
            };
            Cost::from(length) * self.cheapest.into()
        };
        let is_goal = |&node: &u32| node == goal;
        Some(match peer {
            Peer::AStar => black_box(astar(&start, successors, estimate, is_goal))?.1,
            Peer::Dijkstra => black_box(dijkstra(&start, successors, is_goal))?.1,
            Peer::DijkstraToAll if start == goal => Cost::zero(),
            Peer::DijkstraToAll => dijkstra_all(&start, successors).get(&goal)?.1,
        })
    }
}
