//! Points, coordinates, colours and a grid: what mazes and games share.

mod grid;
mod point;
mod region;
mod symmetry;

pub(crate) use grid::Grid;
pub use point::Point;
pub(crate) use point::{COLUMN_LETTERS, PointError, Size};
pub(crate) use region::Region;
pub(crate) use symmetry::Symmetry;

use crate::util::named_enum;

named_enum! {
    /// A side in a game, and the colour of its stones.
    pub enum Color as "colour" {
        /// Moves first. `X` in plain text.
        Black = "black",
        /// `O` in plain text.
        White = "white",
    }
}

impl Color {
    /// The other side.
    #[inline]
    pub const fn opponent(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }

    /// 0 for Black and 1 for White, to index a pair.
    #[inline]
    pub(crate) const fn index(self) -> usize {
        self as usize
    }

    /// 1 for Black and -1 for White. Multiplying by it converts a score between Black's point of
    /// view and this side's.
    #[inline]
    pub(crate) const fn sign(self) -> i32 {
        1 - 2 * self as i32
    }

    /// `B` or `W`, as results, SGF and GTP write it.
    pub(crate) const fn letter(self) -> &'static str {
        ["B", "W"][self.index()]
    }

    /// The name as it stands in a sentence.
    pub(crate) const fn title(self) -> &'static str {
        ["Black", "White"][self.index()]
    }
}
