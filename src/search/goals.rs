//! Where a search may end: at one point, or at any of several.

use super::Heuristic;
use super::steps::Cost;
use crate::board::Point;

pub(super) trait Goals: Copy {
    fn points(&self) -> &[Point];
    fn has(self, point: Point) -> bool;
    /// An estimate of the cost to the nearest goal. It is as admissible and consistent as the
    /// heuristic is for one.
    fn estimate(self, heuristic: Heuristic, from: Point) -> Cost;
}

impl Goals for Point {
    #[inline]
    fn points(&self) -> &[Point] {
        std::slice::from_ref(self)
    }

    #[inline]
    fn has(self, point: Point) -> bool {
        point == self
    }

    #[inline]
    fn estimate(self, heuristic: Heuristic, from: Point) -> Cost {
        heuristic.estimate(from, self)
    }
}

/// One or more goals, of which the nearest wins.
#[derive(Clone, Copy, Debug)]
pub(super) struct AnyOf<'a> {
    sorted: &'a [Point],
    /// Opposite corners of the smallest rectangle round them.
    corners: [Point; 2],
}

impl<'a> AnyOf<'a> {
    /// With more goals than this, a search aims at the rectangle round them instead of at each.
    pub const MOST_AIMED_AT: usize = 64;

    pub fn new(sorted: &'a [Point]) -> Self {
        let rows = || sorted.iter().map(|goal| goal.y);
        let first = Point::new(sorted[0].x, rows().min().unwrap_or(0));
        let last = Point::new(sorted[sorted.len() - 1].x, rows().max().unwrap_or(0));
        Self { sorted, corners: [first, last] }
    }
}

impl Goals for AnyOf<'_> {
    fn points(&self) -> &[Point] {
        self.sorted
    }

    fn has(self, point: Point) -> bool {
        self.sorted.binary_search(&point).is_ok()
    }

    fn estimate(self, heuristic: Heuristic, from: Point) -> Cost {
        if self.sorted.len() <= Self::MOST_AIMED_AT {
            return self
                .sorted
                .iter()
                .map(|&goal| heuristic.estimate(from, goal))
                .min()
                .unwrap_or(0);
        }
        let [first, last] = self.corners;
        heuristic.estimate(
            from,
            Point::new(from.x.clamp(first.x, last.x), from.y.clamp(first.y, last.y)),
        )
    }
}
