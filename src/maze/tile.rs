//! What stands on a point of a maze, and the marks that spell it.

use ordered_float::OrderedFloat;

use super::whole_cost;
use crate::board::Color;

/// A stone, open ground, or an entry of the maze's [`Legend`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tile(u8);

impl Tile {
    pub const BLACK: Self = Self(0);
    pub const WHITE: Self = Self(1);
    pub const OPEN: Self = Self(2);
    const FIRST_TERRAIN: u8 = 3;

    /// The tile of a mark that means the same in every maze.
    pub fn from_mark(mark: char) -> Option<Self> {
        match mark {
            'X' | 'x' | '#' | '@' | '●' => Some(Self::BLACK),
            'O' | 'o' | '○' => Some(Self::WHITE),
            '.' | '+' | ',' | '·' | 'S' | 's' | 'G' | 'g' => Some(Self::OPEN),
            _ => None,
        }
    }

    #[inline]
    pub fn is_open(self) -> bool {
        self.0 >= Self::OPEN.0
    }

    pub fn of_stone(stone: Option<Color>) -> Self {
        stone.map_or(Self::OPEN, |color| Self(color as u8))
    }

    pub fn stone(self) -> Option<Color> {
        Color::ALL.get(usize::from(self.0)).copied()
    }
}

/// The mark and the cost of each tile.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Legend {
    marks: Vec<char>,
    /// Infinity for a stone.
    costs: Vec<OrderedFloat<f64>>,
    /// The same costs for searches that add whole numbers: 0 for a stone, or for a float.
    whole_costs: [u8; 256],
}

impl Default for Legend {
    fn default() -> Self {
        let mut whole_costs = [0; 256];
        whole_costs[usize::from(Tile::OPEN.0)] = 1;
        Self {
            marks: vec!['X', 'O', '.'],
            costs: [f64::INFINITY, f64::INFINITY, 1.0].map(OrderedFloat).into(),
            whole_costs,
        }
    }
}

impl Legend {
    pub const MAX_TERRAINS: usize = 256 - Tile::FIRST_TERRAIN as usize;

    /// Adds a kind of terrain, unless the legend is full.
    pub fn add(&mut self, mark: char, cost: f64) -> Option<Tile> {
        let tile = Tile(u8::try_from(self.marks.len()).ok()?);
        self.marks.push(mark);
        self.costs.push(cost.into());
        self.whole_costs[usize::from(tile.0)] = whole_cost(cost).unwrap_or(0);
        Some(tile)
    }

    /// Finds the tile with this cost. If there is none, adds one under a mark that is not yet used.
    pub fn tile_costing(&mut self, cost: u8) -> Option<Tile> {
        let known = std::iter::once(Tile::OPEN)
            .chain(self.terrain())
            .find(|&tile| self.cost(tile) == cost);
        known.or_else(|| {
            // The mark is the cost's digit if it has only one. Otherwise it is a letter that cannot
            // be mistaken for a start, a goal or the first columns.
            let letters = "cdhijklmnqrtuvwyzCDHIJKLMNQRTUVWYZ"
                .chars()
                .chain('Ā'..='ɏ');
            let mut marks = char::from_digit(cost.into(), 10).into_iter().chain(letters);
            self.add(marks.find(|&mark| self.tile(mark).is_none())?, cost.into())
        })
    }

    #[inline]
    pub fn cost(&self, tile: Tile) -> u8 {
        self.whole_costs[usize::from(tile.0)]
    }

    pub fn cost_f64(&self, tile: Tile) -> f64 {
        self.costs[usize::from(tile.0)].0
    }

    pub fn has_float_costs(&self) -> bool {
        self.terrain().any(|tile| self.cost(tile) == 0)
    }

    pub fn mark(&self, tile: Tile) -> char {
        self.marks[usize::from(tile.0)]
    }

    pub fn terrain(&self) -> impl Iterator<Item = Tile> + use<> {
        (usize::from(Tile::FIRST_TERRAIN)..self.marks.len()).map(|index| Tile(index as u8))
    }

    pub fn tile(&self, mark: char) -> Option<Tile> {
        Tile::from_mark(mark).or_else(|| self.terrain().find(|&tile| self.mark(tile) == mark))
    }
}
