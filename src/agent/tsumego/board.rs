//! The part of the board that a problem is played on. It does not change during a search.

use super::point_set::{Index, PointSet};
use super::problem::Problem;
use crate::board::{Color, Point, Region};

/// The region's points lie row after row in a [`PointSet`]. One unused bit follows each row, so
/// that a shift by one never carries a point into the next row.
#[derive(Clone, Copy, Debug)]
pub(super) struct LocalBoard<const WORDS: usize> {
    pub defender: Color,
    pub points: PointSet<WORDS>,
    /// For each colour, the points next to its safe stones outside the region. A chain with a stone
    /// on one of them is connected to those stones, and cannot be captured.
    pub anchors: [PointSet<WORDS>; 2],
    /// A target chain with this many liberties has escaped.
    pub liberties_to_escape: Option<u32>,
    top_left: Point,
    row_length: u16,
}

/// How many bits the points of a rectangle take.
pub(super) fn bits_for(bounds: Region) -> usize {
    let size = bounds.size();
    usize::from((size.width + 1) * size.height) - 1
}

impl<const WORDS: usize> LocalBoard<WORDS> {
    pub fn new(problem: &Problem) -> Self {
        let bounds = problem.bounds();
        let mut board = Self {
            defender: problem.defender,
            points: PointSet::EMPTY,
            anchors: [PointSet::EMPTY; 2],
            liberties_to_escape: problem.liberties_to_escape,
            top_left: bounds.top_left,
            row_length: bounds.size().width + 1,
        };
        for point in problem.points() {
            let bit = PointSet::of(board.index(point));
            board.points |= bit;
            for side in point.beside() {
                if let Some(Some(owner)) = problem.outside.get(side) {
                    board.anchors[owner.index()] |= bit;
                }
            }
        }
        board
    }

    #[inline]
    pub fn attacker(&self) -> Color {
        self.defender.opponent()
    }

    /// The index of a point of the region.
    pub fn index(&self, point: Point) -> Index {
        (point.y - self.top_left.y) * self.row_length + point.x - self.top_left.x
    }

    pub fn point(&self, index: Index) -> Point {
        Point::new(
            self.top_left.x + index % self.row_length,
            self.top_left.y + index / self.row_length,
        )
    }

    /// Every point that is next to one of these.
    #[inline]
    pub fn neighbours(&self, set: PointSet<WORDS>) -> PointSet<WORDS> {
        (set.shifted_both_ways(1) | set.shifted_both_ways(self.row_length.into())) & self.points
    }

    /// A point and the eight round it.
    #[inline]
    pub fn square_round(&self, index: Index) -> PointSet<WORDS> {
        let row = PointSet::of(index) | PointSet::of(index).shifted_both_ways(1);
        (row | row.shifted_both_ways(self.row_length.into())) & self.points
    }

    /// The points of `within` that are connected to a point of `seeds` inside it: a flood fill.
    #[inline]
    pub fn connected(&self, seeds: PointSet<WORDS>, within: PointSet<WORDS>) -> PointSet<WORDS> {
        let mut reached = seeds & within;
        loop {
            let grown = reached | self.neighbours(reached) & within;
            if grown == reached {
                return reached;
            }
            reached = grown;
        }
    }

    /// The connected components of `within` that hold a point of `seeds`. Those of one colour's
    /// stones are its chains.
    #[inline]
    pub fn components(
        &self,
        seeds: PointSet<WORDS>,
        within: PointSet<WORDS>,
    ) -> impl Iterator<Item = PointSet<WORDS>> {
        let mut left = seeds & within;
        std::iter::from_fn(move || {
            (!left.is_empty()).then(|| {
                let component = self.connected(left.first(), within);
                left -= component;
                component
            })
        })
    }

    #[inline]
    pub fn is_anchored(&self, chain: PointSet<WORDS>, color: Color) -> bool {
        chain.intersects(self.anchors[color.index()])
    }
}
