//! Costs that are not whole numbers from 1 to 255, such as those of an array of floats.
//!
//! A maze with only whole costs keeps a byte for each point, and its searches add whole numbers.
//! Any other maze also keeps a float for each point.

use std::sync::Arc;

use ordered_float::OrderedFloat;

use super::arrays::{tiles_of, whole_costs};
use super::{Legend, Maze, MazeError, Tile};
use crate::board::{Grid, Point};

/// Above this, the costs along the longest path within the limits could add up to infinity.
pub(crate) const MAX_COST: f64 = 1e290;

/// Whether a number can be the cost of an open point.
#[inline(always)]
pub(crate) fn is_cost(number: f64) -> bool {
    (number > 0.0) & (number <= MAX_COST)
}

/// The cost as a byte, if it is a whole number from 1 to 255.
pub(crate) fn whole_cost(cost: f64) -> Option<u8> {
    Some(cost as u8).filter(|&whole| whole > 0 && f64::from(whole) == cost)
}

/// The cost of each point, with infinity for a stone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct FloatCosts {
    /// Copies of a maze share these until one of them is edited.
    costs: Arc<Grid<OrderedFloat<f64>>>,
    lowest: OrderedFloat<f64>,
    /// How many points have a cost of their own, which is not that of their tile.
    own_costs: usize,
}

impl FloatCosts {
    /// `own` has the costs of the points that hold no stone and no terrain of the legend. Returns
    /// `None` if the legend's whole costs are all there are.
    pub fn new(
        tiles: &Grid<Tile>,
        legend: &Legend,
        own: Option<&Grid<OrderedFloat<f64>>>,
    ) -> Option<Self> {
        (own.is_some() || legend.has_float_costs())
            .then(|| Self::of_every_point(tiles, legend, own))
            .filter(|floats| floats.is_needed(legend))
    }

    /// For a map with no legend. `own_costs` counts the open points that do not cost 1.
    pub fn of_own(costs: Grid<OrderedFloat<f64>>, lowest: f64, own_costs: usize) -> Self {
        Self {
            costs: Arc::new(costs),
            lowest: lowest.into(),
            own_costs,
        }
    }

    fn of_every_point(
        tiles: &Grid<Tile>,
        legend: &Legend,
        own: Option<&Grid<OrderedFloat<f64>>>,
    ) -> Self {
        let mut own_costs = 0;
        let costs = Grid::from_fn(tiles.size(), |point| match (tiles[point], own) {
            // A stone may have been taken away since the costs were read.
            (Tile::OPEN, Some(own)) if own[point].is_finite() && own[point] != 1.0 => {
                own_costs += 1;
                own[point]
            }
            (tile, _) => legend.cost_f64(tile).into(),
        });
        Self {
            lowest: lowest_of(&costs),
            costs: Arc::new(costs),
            own_costs,
        }
    }

    fn is_needed(&self, legend: &Legend) -> bool {
        self.own_costs > 0 || legend.has_float_costs()
    }

    fn set(&mut self, point: Point, cost: f64) {
        let before = std::mem::replace(&mut Arc::make_mut(&mut self.costs)[point], cost.into());
        if cost <= self.lowest.0 {
            self.lowest = cost.into();
        } else if before == self.lowest && !self.costs.cells().contains(&before) {
            self.lowest = lowest_of(&self.costs);
        }
    }
}

fn lowest_of(costs: &Grid<OrderedFloat<f64>>) -> OrderedFloat<f64> {
    let costs = costs.cells().iter();
    costs
        .fold(f64::INFINITY, |lowest, cost| lowest.min(cost.0))
        .into()
}

/// A board as tiles, with each point's own cost if the legend cannot hold them all.
pub(crate) struct Ground {
    pub tiles: Grid<Tile>,
    pub legend: Legend,
    pub own_costs: Option<Grid<OrderedFloat<f64>>>,
}

impl Ground {
    /// Each of `costs` must be [a cost](is_cost), or infinity for a stone.
    pub fn of(costs: Grid<OrderedFloat<f64>>) -> Self {
        Self::of_whole(&costs).unwrap_or_else(|| Self {
            tiles: costs.map(|cost| match cost.is_finite() {
                true => Tile::OPEN,
                false => Tile::BLACK,
            }),
            legend: Legend::default(),
            own_costs: Some(costs),
        })
    }

    fn of_whole(costs: &Grid<OrderedFloat<f64>>) -> Option<Self> {
        let (tiles, legend) = tiles_of(costs.size(), &whole_costs(costs.cells())?).ok()?;
        Some(Self {
            tiles,
            legend,
            own_costs: None,
        })
    }
}

impl Maze {
    /// Whether some cost is other than a whole number from 1 to 255.
    ///
    /// Searches then add floats, and their heuristics count each step at the lowest cost of the
    /// maze. The hierarchy does not apply.
    pub fn has_float_costs(&self) -> bool {
        self.float_costs.is_some()
    }

    /// The cost of a straight step onto a point; `None` for a stone or a point off the board.
    #[inline]
    pub fn cost_f64(&self, point: Point) -> Option<f64> {
        let cost = match &self.float_costs {
            Some(floats) => floats.costs.get(point)?.0,
            None => self.legend.cost(*self.tiles.get(point)?).into(),
        };
        is_cost(cost).then_some(cost)
    }

    /// Like [`set_cost`](Self::set_cost), with any cost above 0. Infinity puts a stone there.
    pub fn set_cost_f64(&mut self, point: Point, cost: f64) -> Result<(), MazeError> {
        self.tiles.get(point).ok_or(MazeError::OffBoard(point))?;
        if !is_cost_or_wall(cost) {
            return Err(not_a_cost(point, cost));
        } else if cost == f64::INFINITY {
            return self.set_wall(point);
        }
        let tile = whole_cost(cost).and_then(|cost| self.legend.tile_costing(cost));
        self.put(point, tile.unwrap_or(Tile::OPEN), cost);
        Ok(())
    }

    /// Sets a point's tile and its cost. Only [`Tile::OPEN`] may have another cost than the legend's.
    pub(super) fn put(&mut self, point: Point, tile: Tile, cost: f64) {
        let is_own = cost != self.legend.cost_f64(tile);
        if is_own && !self.has_float_costs() {
            self.float_costs = Some(FloatCosts::of_every_point(&self.tiles, &self.legend, None));
        }
        let old_tile = std::mem::replace(&mut self.tiles[point], tile);
        if let Some(floats) = &mut self.float_costs {
            floats.own_costs += usize::from(is_own);
            floats.own_costs -= usize::from(floats.costs[point] != self.legend.cost_f64(old_tile));
            floats.set(point, cost);
        }
        self.float_costs
            .take_if(|floats| !floats.is_needed(&self.legend));
    }

    /// The cost of each point in reading order, with infinity for a stone, if they are floats.
    pub(crate) fn float_costs(&self) -> Option<&[OrderedFloat<f64>]> {
        Some(self.float_costs.as_ref()?.costs.cells())
    }

    /// The float costs of up to about `count` open points, spread over the board.
    pub(crate) fn sample_of_float_costs(&self, count: usize) -> Vec<f64> {
        let costs = self.float_costs().unwrap_or(&[]);
        // An odd step does not fall into the same few columns of a board whose width is even.
        let sample = costs.iter().step_by((costs.len() / count) | 1);
        sample
            .map(|cost| cost.0)
            .filter(|cost| cost.is_finite())
            .collect()
    }

    /// What a heuristic counts for a straight step. No step costs less.
    pub(crate) fn cheapest_step(&self) -> f64 {
        self.float_costs
            .as_ref()
            .map_or(1.0, |floats| floats.lowest.0)
    }

    /// Whether some point's cost is not the one that its mark has in the legend.
    pub(crate) fn has_own_costs(&self) -> bool {
        self.float_costs
            .as_ref()
            .is_some_and(|floats| floats.own_costs > 0)
    }
}

#[inline(always)]
pub(super) fn is_cost_or_wall(number: f64) -> bool {
    is_cost(number) | (number == f64::INFINITY)
}

pub(super) fn not_a_cost(point: Point, number: f64) -> MazeError {
    MazeError::NotACost {
        point,
        number: format!("{number:?}"),
    }
}
