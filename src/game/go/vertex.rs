//! How the fast board numbers its points.
//!
//! Rows lie end to end with one edge point between them and a row of edge above and below, so
//! every point has eight neighbours at fixed distances and no step needs a bounds check.

use std::ops::{Index, IndexMut};

use crate::board::Color;

pub(crate) type Vertex = u16;

/// An edge vertex, which stands for a pass and for "nowhere".
pub(crate) const NONE: Vertex = 0;

/// Room for 19×19 with its edge. A power of two, so that a mask proves any index in range.
pub(crate) const VERTICES: usize = 512;

/// A value for each vertex.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PerVertex<T>([T; VERTICES]);

impl<T: Copy> PerVertex<T> {
    pub const fn filled(value: T) -> Self {
        Self([value; VERTICES])
    }

    /// The values of the first `count` vertices: all that a small board uses.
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

/// The 3×3 square round a point. Bit `i` of the low byte says that neighbour `i` is black, and
/// of the high byte that it is white; the edge is both. Neighbours run up, right, down, left,
/// and then up-right, down-right, down-left, up-left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Surroundings(pub u16);

impl Surroundings {
    /// The bits of the four neighbours that share a line with the point.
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

    /// Whether the point is an eye: walled in by `color`, with too few enemies on its diagonals
    /// to make it false.
    #[inline]
    pub const fn is_eye(self, color: Color) -> bool {
        let enemies = self.stones(color.opponent());
        let allowed = (self.edge() == 0) as u32;
        self.stones_or_edge(color) & Self::SIDES == Self::SIDES
            && count_sides(enemies >> 4) <= allowed
    }
}

/// How many of the four low bits are set, without the instruction that older processors lack.
#[inline]
pub(crate) const fn count_sides(bits: u8) -> u32 {
    (0x4332_3221_3221_2110_u64 >> (4 * (bits & Surroundings::SIDES))) as u32 & 7
}
