//! Maps from arrays of costs.
//!
//! Making a map must not take longer than a search of it. So each pass here is a simple loop without
//! branches, which the compiler can run on vectors.

use fearless_simd::{Level, dispatch};
use ordered_float::OrderedFloat;

use super::editing::checked_size;
use super::float_costs::{FloatCosts, is_cost_or_wall, not_a_cost};
use super::{Legend, Maze, MazeError, Tile};
use crate::board::{Grid, Point, Size};

impl Maze {
    /// A map with four moves, from the cost of each point: 1 for plain ground, or 0 for a stone. Its
    /// start and goal are on its first open point.
    ///
    /// ```
    /// use gomaze::board::Point;
    /// use gomaze::maze::Maze;
    ///
    /// let tiles = [[0, 1, 1], [0, 5, 1]];
    /// let map = Maze::map_from_fn(3, 2, |Point { x, y }| tiles[usize::from(y)][usize::from(x)])?;
    /// assert_eq!(map.cost(Point::new(1, 1)), Some(5));
    /// assert_eq!(map.start(), Point::new(1, 0));
    /// assert_eq!(map, Maze::map_from_slice(3, 2, tiles.as_flattened())?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn map_from_fn(
        width: u16,
        height: u16,
        cost: impl FnMut(Point) -> u8,
    ) -> Result<Self, MazeError> {
        let costs = Grid::from_fn(checked_size(width, height, 1)?, cost);
        Self::map_from_slice(width, height, costs.cells())
    }

    /// Like [`map_from_fn`](Self::map_from_fn) but quicker, from the costs row by row.
    pub fn map_from_slice(width: u16, height: u16, costs: &[u8]) -> Result<Self, MazeError> {
        let (tiles, legend) = tiles_of(size_of(width, height, costs)?, costs)?;
        Self {
            legend,
            ..Self::of_tiles(tiles)
        }
        .into_map()
    }

    /// Like [`map_from_fn`](Self::map_from_fn), with any cost above 0, and infinity for a stone.
    ///
    /// If all costs are whole numbers up to 255, this makes the same map. Otherwise the map
    /// [has float costs](Self::has_float_costs).
    ///
    /// ```
    /// use gomaze::board::Point;
    /// use gomaze::maze::Maze;
    /// use gomaze::search::{Algorithm, Solver};
    ///
    /// let costs = [[0.5, f64::INFINITY], [0.25, 1000.0]];
    /// let map = Maze::map_from_fn_f64(2, 2, |at| costs[usize::from(at.y)][usize::from(at.x)])?;
    /// let mut solver = Solver::new(&map, Algorithm::AStar)?;
    /// assert_eq!(solver.solve_between(Point::new(0, 0), Point::new(1, 1))?.cost, Some(1000.25));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn map_from_fn_f64(
        width: u16,
        height: u16,
        cost: impl FnMut(Point) -> f64,
    ) -> Result<Self, MazeError> {
        let costs = Grid::from_fn(checked_size(width, height, 1)?, cost);
        Self::map_from_slice_f64(width, height, costs.cells())
    }

    /// Like [`map_from_fn_f64`](Self::map_from_fn_f64) but quicker, from the costs row by row.
    pub fn map_from_slice_f64(width: u16, height: u16, costs: &[f64]) -> Result<Self, MazeError> {
        let size = size_of(width, height, costs)?;
        match whole_costs(costs).map(|whole| Self::map_from_slice(width, height, &whole)) {
            // A legend has room for almost all of the whole costs, but not for all.
            None | Some(Err(MazeError::Cost(_))) => {}
            Some(map) => return map,
        }
        let (tiles, float_costs) = dispatch!(Level::new(), _ => float_ground(size, costs))?;
        Self {
            float_costs: Some(float_costs),
            ..Self::of_tiles(tiles)
        }
        .into_map()
    }

    /// Puts the start and the goal on the first open point.
    fn into_map(mut self) -> Result<Self, MazeError> {
        let first_open = self.tiles.cells().iter().position(|tile| tile.is_open());
        self.set_start(self.size().point(first_open.unwrap_or(0)))?;
        self.gather_ends();
        Ok(self)
    }
}

fn size_of<T>(width: u16, height: u16, costs: &[T]) -> Result<Size, MazeError> {
    let size = checked_size(width, height, 1)?;
    (costs.len() == size.area())
        .then_some(size)
        .ok_or(MazeError::Length {
            length: costs.len(),
            points: size.area(),
        })
}

/// The costs as bytes, with 0 for infinity; `None` unless the rest are whole numbers from 1 to 255.
pub(super) fn whole_costs<C: Copy + Into<f64>>(costs: &[C]) -> Option<Vec<u8>> {
    dispatch!(Level::new(), _ => whole_costs_on_vectors(costs))
}

#[inline(always)]
fn whole_costs_on_vectors<C: Copy + Into<f64>>(costs: &[C]) -> Option<Vec<u8>> {
    /// Adding this rounds a number, and leaves it in the lowest bits. For infinity those are 0.
    const ROUNDER: f64 = (1_u64 << 52) as f64;
    const CHUNK: usize = 1024;
    let mut whole = vec![0; costs.len()];
    for (bytes, costs) in whole.chunks_mut(CHUNK).zip(costs.chunks(CHUNK)) {
        let mut faults = 0_u64;
        for (byte, &cost) in bytes.iter_mut().zip(costs) {
            let cost: f64 = cost.into();
            let rounded = cost + ROUNDER;
            *byte = rounded.to_bits() as u8;
            let is_in_range = (cost >= 1.0) & ((cost <= 255.0) | (cost == f64::INFINITY));
            faults += u64::from(!(is_in_range & (rounded - ROUNDER == cost)));
        }
        if faults > 0 {
            return None;
        }
    }
    Some(whole)
}

/// The tiles for whole costs, with 0 for a stone. The legend lists the costs as they first appear.
pub(super) fn tiles_of(size: Size, costs: &[u8]) -> Result<(Grid<Tile>, Legend), MazeError> {
    // No cost becomes a white stone, so that can stand for a cost that has no tile yet.
    const UNKNOWN: Tile = Tile::WHITE;
    let mut legend = Legend::default();
    let mut by_cost = [UNKNOWN; 256];
    by_cost[..2].copy_from_slice(&[Tile::BLACK, Tile::OPEN]);
    let mut tiles = Grid::filled(size, Tile::BLACK);
    for (y, costs) in (0..).zip(costs.chunks(size.width.into())) {
        let row = tiles.row_mut(y);
        if costs.iter().fold(0, |all, cost| all | cost) <= 1 {
            for (tile, &cost) in row.iter_mut().zip(costs) {
                *tile = if cost == 0 { Tile::BLACK } else { Tile::OPEN };
            }
            continue;
        }
        for (tile, &cost) in row.iter_mut().zip(costs) {
            *tile = by_cost[usize::from(cost)];
        }
        if row.iter().fold(false, |any, &tile| any | (tile == UNKNOWN)) {
            for (tile, &cost) in row.iter_mut().zip(costs) {
                let known = &mut by_cost[usize::from(cost)];
                if *known == UNKNOWN {
                    *known = legend.tile_costing(cost).ok_or(MazeError::Cost(cost))?;
                }
                *tile = *known;
            }
        }
    }
    Ok((tiles, legend))
}

/// The tiles and the costs of a map in which each open point has a cost of its own.
#[inline(always)]
fn float_ground(size: Size, costs: &[f64]) -> Result<(Grid<Tile>, FloatCosts), MazeError> {
    let mut tiles = Grid::filled(size, Tile::BLACK);
    let mut copy = Vec::with_capacity(costs.len());
    let mut faults = 0;
    let mut own_costs = 0;
    // Positive floats are in the same order as their bits, whose minimum is quicker to find.
    let mut lowest = u64::MAX;
    for (y, costs) in (0..).zip(costs.chunks(size.width.into())) {
        for (tile, &cost) in tiles.row_mut(y).iter_mut().zip(costs) {
            let is_open = cost < f64::INFINITY;
            *tile = if is_open { Tile::OPEN } else { Tile::BLACK };
            faults += usize::from(!is_cost_or_wall(cost));
            own_costs += usize::from(is_open & (cost != 1.0));
            lowest = lowest.min(cost.to_bits());
        }
        copy.extend(costs.iter().copied().map(OrderedFloat));
    }
    if faults > 0
        && let Some(index) = costs.iter().position(|&cost| !is_cost_or_wall(cost))
    {
        return Err(not_a_cost(size.point(index), costs[index]));
    }
    let copy = Grid::from_cells(size, copy).expect("there is a cost for each point");
    Ok((
        tiles,
        FloatCosts::of_own(copy, f64::from_bits(lowest), own_costs),
    ))
}
