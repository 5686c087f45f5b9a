//! Where a search may end: at one point, or at any of several.

use crate::board::Point;

pub(crate) trait Goals: Copy {
    fn points(&self) -> &[Point];
    fn has(self, point: Point) -> bool;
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
}

/// One or more goals. A search may end at any of them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AnyOf<'a> {
    sorted: &'a [Point],
    /// Opposite corners of the goals' bounding box.
    corners: [Point; 2],
}

impl<'a> AnyOf<'a> {
    /// With more goals than this, the heuristic measures to their bounding box and not to each
    /// goal.
    pub const MAX_TARGETS: usize = 64;

    pub fn new(sorted: &'a [Point]) -> Self {
        let rows = || sorted.iter().map(|goal| goal.y);
        let first = Point::new(sorted[0].x, rows().min().unwrap_or(0));
        let last = Point::new(sorted[sorted.len() - 1].x, rows().max().unwrap_or(0));
        Self {
            sorted,
            corners: [first, last],
        }
    }

    /// The points that the heuristic measures to: every goal or, if there are many, the nearest
    /// point of their bounding box. The minimum of these estimates is admissible and consistent
    /// whenever the heuristic is so for one goal.
    pub fn targets(self, from: Point) -> impl Iterator<Item = Point> {
        let [first, last] = self.corners;
        let nearest = Point::new(from.x.clamp(first.x, last.x), from.y.clamp(first.y, last.y));
        let are_few = self.sorted.len() <= Self::MAX_TARGETS;
        let each = if are_few { self.sorted } else { &[] };
        each.iter().copied().chain((!are_few).then_some(nearest))
    }
}

impl Goals for AnyOf<'_> {
    fn points(&self) -> &[Point] {
        self.sorted
    }

    fn has(self, point: Point) -> bool {
        self.sorted.binary_search(&point).is_ok()
    }
}
