//! How the terrain of a maze is shown.
//!
//! A whole cost is written on its point. Float costs are too many and too long for that, so they are
//! shown by shades, and the legend gives the costs of each shade.

use super::{Cell, table};
use crate::board::Point;
use crate::maze::{Maze, Tile};

/// The whole costs whose colours the shades borrow, chosen to be easy to tell apart. The first is plain
/// ground.
const SHADES: [u8; 9] = [1, 2, 3, 4, 6, 10, 15, 22, 32];

/// What a point shows of its terrain.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Terrain {
    pub mark: char,
    /// The whole cost whose colour it has.
    pub shade: u8,
    /// Its cost, if `shade` is not that.
    pub float_cost: Option<f64>,
}

impl Terrain {
    /// The figure to write on it, if any.
    pub fn figure(self) -> String {
        if self.float_cost.is_none() {
            self.shade.to_string()
        } else {
            String::new()
        }
    }
}

pub(super) struct TerrainView<'a> {
    maze: &'a Maze,
    /// For float costs, the lowest cost of each shade but the first.
    thresholds: Vec<f64>,
    /// Whether points without a mark of the legend have costs of their own.
    has_shaded_ground: bool,
}

impl<'a> TerrainView<'a> {
    /// Each shade gets about as many of the different costs as any other. One huge cost then does not
    /// make all the rest look alike.
    pub fn of(maze: &'a Maze) -> Self {
        let mut costs = maze.sample_of_float_costs(4096);
        costs.extend(
            maze.legend()
                .terrain()
                .map(|tile| maze.legend().cost_f64(tile)),
        );
        costs.push(maze.cheapest_step());
        costs.sort_by(f64::total_cmp);
        costs.dedup();
        let shades = costs.len().min(SHADES.len());
        let thresholds = (1..shades)
            .map(|shade| costs[shade * costs.len() / shades])
            .collect();
        Self {
            maze,
            thresholds,
            has_shaded_ground: maze.has_own_costs(),
        }
    }

    pub fn at(&self, point: Point) -> Option<Terrain> {
        let tile = self.maze.tiles()[point];
        let mark = self.maze.legend().mark(tile);
        if !self.maze.has_float_costs() {
            let shade = self.maze.legend().cost(tile);
            return (tile.is_open() && tile != Tile::OPEN).then_some(Terrain {
                mark,
                shade,
                float_cost: None,
            });
        }
        let cost = self.maze.cost_f64(point)?;
        let level = self
            .thresholds
            .partition_point(|&threshold| threshold <= cost);
        let shade = SHADES[level];
        let mark = match tile {
            Tile::OPEN if level == 0 || !self.has_shaded_ground => return None,
            Tile::OPEN => char::from(b'1' + level as u8),
            _ => mark,
        };
        Some(Terrain {
            mark,
            shade,
            float_cost: Some(cost),
        })
    }

    /// A legend's entry for each kind of terrain, and for each shade.
    pub fn keys(&self) -> Vec<(Cell, String)> {
        let key = |terrain, costs: String| {
            (
                Cell {
                    terrain,
                    ..Cell::default()
                },
                format!("costs {costs}"),
            )
        };
        let legend = self.maze.legend();
        if !self.maze.has_float_costs() {
            let kinds = legend.terrain().map(|tile| Terrain {
                mark: legend.mark(tile),
                shade: legend.cost(tile),
                float_cost: None,
            });
            return kinds
                .map(|terrain| key(Some(terrain), terrain.figure()))
                .collect();
        }
        let mut ranges: Vec<(Option<Terrain>, f64, f64)> = Vec::new();
        for point in self.maze.size().points() {
            let Some(cost) = self.maze.cost_f64(point) else {
                continue;
            };
            let terrain = self.at(point);
            let mark = |terrain: Option<Terrain>| terrain.map(|terrain| terrain.mark);
            match ranges
                .iter_mut()
                .find(|range| mark(range.0) == mark(terrain))
            {
                Some((_, low, high)) => (*low, *high) = (low.min(cost), high.max(cost)),
                None => ranges.push((terrain, cost, cost)),
            }
        }
        ranges.sort_by(|one, other| one.1.total_cmp(&other.1));
        let keys = ranges.into_iter();
        keys.map(|(terrain, low, high)| key(terrain, cost_range(low, high)))
            .collect()
    }
}

pub(super) fn cost_range(low: f64, high: f64) -> String {
    match [low, high].map(table::significant) {
        [low, high] if low == high => low,
        [low, high] => format!("{low} to {high}"),
    }
}
