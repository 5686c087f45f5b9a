//! How the fast board numbers its points.
//!
//! A *vertex* is an index into a one-dimensional array. The rows of the board lie in it one after
//! another, with one off-board *edge* vertex between them, and a row of edge vertices above and
//! below. So every point has eight neighbours at fixed offsets, and no step needs a bounds check.

use std::ops::{Index, IndexMut};

use crate::board::Color;

pub(crate) type Vertex = u16;

/// An edge vertex, which stands for a pass and for "nowhere".
pub(crate) const NONE: Vertex = 0;

/// Enough vertices for 19×19 with its edge. It is a power of two, so `% VERTICES` is a cheap bit
/// mask, after which the compiler can leave out the bounds check.
pub(crate) const VERTICES: usize = 512;

/// A value for each vertex.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PerVertex<T>([T; VERTICES]);

impl<T: Copy> PerVertex<T> {
    pub const fn filled(value: T) -> Self {
        Self([value; VERTICES])
    }

    /// The values of the first `count` vertices. A small board uses only the start of the array.
    #[inline]
    pub fn first(&self, count: usize) -> &[T] {
        &self.0[..count]
    }

    #[inline]
    pub fn first_mut(&mut self, count: usize) -> &mut [T] {
        &mut self.0[..count]
    }

    #[inline]
    pub fn copy_first(&mut self, count: usize, source: &Self) {
        self.first_mut(count).copy_from_slice(source.first(count));
    }
}

impl<T> Index<Vertex> for PerVertex<T> {
    type Output = T;

    #[inline]
    fn index(&self, vertex: Vertex) -> &T {
        &self.0[usize::from(vertex) % VERTICES]
    }
}

impl<T> IndexMut<Vertex> for PerVertex<T> {
    #[inline]
    fn index_mut(&mut self, vertex: Vertex) -> &mut T {
        &mut self.0[usize::from(vertex) % VERTICES]
    }
}

/// The 3×3 pattern around a point. Bit `i` of the low byte is set if neighbour `i` is black, and
/// bit `i` of the high byte if it is white. For the edge, both are set. The order of the neighbours
/// is up, right, down, left, up-right, down-right, down-left, up-left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Surroundings(pub u16);

impl Surroundings {
    /// The bits of the four direct neighbours: up, right, down and left.
    pub const SIDES: u8 = 0b1111;

    #[inline]
    pub const fn stones_or_edge(self, color: Color) -> u8 {
        (self.0 >> (8 * color.index())) as u8
    }

    #[inline]
    pub const fn stones(self, color: Color) -> u8 {
        self.stones_or_edge(color) & !self.stones_or_edge(color.opponent())
    }

    #[inline]
    pub const fn edge(self) -> u8 {
        (self.0 & self.0 >> 8) as u8
    }

    #[inline]
    pub const fn empty(self) -> u8 {
        !(self.0 | self.0 >> 8) as u8
    }

    /// Whether the point is an eye of `color`. All four sides must be its stones or the edge. Two
    /// enemy stones on the diagonals make it a false eye, and so does one at the edge of the board.
    #[inline]
    pub const fn is_eye(self, color: Color) -> bool {
        let enemies = self.stones(color.opponent());
        let allowed = (self.edge() == 0) as u32;
        self.stones_or_edge(color) & Self::SIDES == Self::SIDES
            && count_sides(enemies >> 4) <= allowed
    }
}

/// How many of the four low bits are set. The constant is a table with one hexadecimal digit for
/// each case, because `count_ones` is slow when it is compiled to run on older processors too.
#[inline]
pub(crate) const fn count_sides(bits: u8) -> u32 {
    (0x4332_3221_3221_2110_u64 >> (4 * (bits & Surroundings::SIDES))) as u32 & 7
}
