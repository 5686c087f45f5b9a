//! Each point's *label*: its cost so far (`g`), the direction from its parent, and whether it is
//! closed. The labels therefore also serve as the closed list.
//!
//! In this file a point is *open* if it has been reached but is not closed. Elsewhere, an open point
//! of a maze is one that is not a wall.
//!
//! A label takes eight bytes, and records which search wrote it, so nothing has to be cleared
//! between searches.

use super::steps::{Cost, Direction, Directions};
use crate::board::{Point, Size};

// From the highest bits down, a label holds: the number of the search that wrote it, a flag for
// closed, the cost with its bits inverted, and the direction of arrival. A larger label is thus a
// better one. One comparison then tells whether a point is new to this search, or is still open and
// has a higher cost.
const DIRECTION_BITS: u32 = 3;
const DIRECTION_MASK: u64 = (1 << DIRECTION_BITS) - 1;
const CLOSED: u64 = 1 << 49;
const COST_MASK: u64 = (CLOSED - 1) & !DIRECTION_MASK;
const NEXT_SEARCH: u64 = CLOSED << 1;

/// A point that has just been closed, with the cost and the last step of the best path to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Closed {
    pub point: Point,
    pub cost: Cost,
    pub arrival: Direction,
}

/// When a point that has been reached before goes onto the frontier again.
#[derive(Clone, Copy)]
pub(crate) enum Revisit {
    /// As in breadth-first search.
    Never,
    /// As in depth-first search.
    IfOpen,
    /// As in A* and Dijkstra's algorithm.
    IfOpenAndCheaper,
    /// As in A* with reopening.
    IfCheaper,
}

impl Revisit {
    #[inline]
    pub fn allows(self, is_open: bool, is_cheaper: bool) -> bool {
        match self {
            Self::Never => false,
            Self::IfOpen => is_open,
            Self::IfOpenAndCheaper => is_open && is_cheaper,
            Self::IfCheaper => is_cheaper,
        }
    }
}

#[derive(Debug)]
pub(crate) struct Labels {
    /// In reading order, `stride` to a row.
    labels: Vec<u64>,
    stride: usize,
    /// The top bits of every label of this search.
    stamp: u64,
}

impl Labels {
    pub fn new(size: Size) -> Self {
        let stride = Self::stride(size);
        Self {
            labels: vec![0; usize::from(size.height) * stride],
            stride,
            stamp: 0,
        }
    }

    /// The length of a row, padded to an odd number of cache lines. With a length such as 512, all
    /// the labels of a column would compete for the same set of the processor's cache.
    fn stride(size: Size) -> usize {
        usize::from(size.width).next_multiple_of(16) + 8
    }

    /// Reuses the labels in `kept`, or allocates new ones if those are too few for this size.
    pub fn reuse_or_new(kept: &mut Option<Self>, size: Size) -> &mut Self {
        let stride = Self::stride(size);
        kept.take_if(|kept| kept.labels.len() < usize::from(size.height) * stride);
        let labels = kept.get_or_insert_with(|| Self::new(size));
        labels.stride = stride;
        labels
    }

    #[inline]
    fn index(&self, point: Point) -> usize {
        usize::from(point.y) * self.stride + usize::from(point.x)
    }

    /// Like [`Labels::reach`], for a step of terrain cost 1 through each exit.
    #[inline(always)]
    pub fn reach_around(
        &mut self,
        from: Closed,
        exits: Directions,
        revisit: Revisit,
        mut reached: impl FnMut(Point, Cost),
    ) {
        let centre = self.index(from.point);
        let stride = self.stride as isize;
        // The loop over directions is unrolled, so that every offset is a constant and the
        // processor can predict each branch separately. In a loop it would have to wait for the
        // next direction.
        macro_rules! for_each_direction {
            ($($index:literal)*) => {$(
                let direction = Direction::from_index($index);
                let (dx, dy) = direction.offset();
                let cost = from.cost + direction.cost();
                let next = centre.wrapping_add_signed(isize::from(dx) + isize::from(dy) * stride);
                if exits.has(direction) && self.reach_at(next, cost, direction, revisit) {
                    reached(direction.advance(from.point, 1), cost);
                }
            )*};
        }
        for_each_direction!(0 1 2 3 4 5 6 7);
    }

    /// Forgets the last search, and labels the start of the next.
    pub fn restart(&mut self, start: Point) {
        self.reset();
        self.improve(start, 0, Direction::from_index(0));
    }

    fn reset(&mut self) {
        self.stamp = self.stamp.checked_add(NEXT_SEARCH).unwrap_or_else(|| {
            self.labels.fill(0);
            NEXT_SEARCH
        });
    }

    /// Records a path to a point, if the point is not closed and the path is the cheapest so far.
    /// Returns whether it did.
    #[inline]
    pub fn improve(&mut self, point: Point, cost: Cost, arrival: Direction) -> bool {
        self.reach(point, cost, arrival, Revisit::IfOpenAndCheaper)
    }

    /// Records a path to a point, if this search has not reached the point yet or `revisit` allows
    /// it. Returns whether it did.
    #[inline(always)]
    pub fn reach(
        &mut self,
        point: Point,
        cost: Cost,
        arrival: Direction,
        revisit: Revisit,
    ) -> bool {
        self.reach_at(self.index(point), cost, arrival, revisit)
    }

    /// Callers pass a constant for `revisit`, so the compiler keeps only one of the comparisons.
    #[inline(always)]
    fn reach_at(&mut self, index: usize, cost: Cost, arrival: Direction, revisit: Revisit) -> bool {
        let candidate = (self.stamp | COST_MASK) - (cost << DIRECTION_BITS);
        let label = &mut self.labels[index];
        let is_wanted = match revisit {
            Revisit::Never => *label < self.stamp,
            Revisit::IfOpen => *label < self.stamp | CLOSED,
            Revisit::IfOpenAndCheaper => *label < candidate,
            Revisit::IfCheaper => *label & !CLOSED < candidate,
        };
        if is_wanted {
            *label = candidate | arrival.index() as u64;
        }
        is_wanted
    }

    /// Records a path to a point and makes the point open, whatever its label was.
    pub fn open(&mut self, point: Point, cost: Cost, arrival: Direction) {
        let index = self.index(point);
        self.labels[index] = 0;
        self.reach_at(index, cost, arrival, Revisit::Never);
    }

    /// The cost of the recorded path to a point, if this search has reached it.
    #[inline]
    pub fn cost(&self, point: Point) -> Option<Cost> {
        let label = self.labels[self.index(point)];
        (label >= self.stamp).then_some((!label & COST_MASK) >> DIRECTION_BITS)
    }

    #[inline]
    pub fn is_closed(&self, point: Point) -> bool {
        self.labels[self.index(point)] >= self.stamp | CLOSED
    }

    /// Follows the parents from a point back to the start. The search must have moved by single
    /// steps.
    pub fn steps_back(&self, from: Point) -> impl Iterator<Item = Point> {
        std::iter::successors(Some(from), |&point| {
            let arrival = Direction::from_index(self.labels[self.index(point)] as usize);
            (self.cost(point)? > 0).then(|| arrival.advance(point, -1))
        })
    }

    /// Writes the path of single steps to a point.
    pub fn write_steps(&self, to: Point, path: &mut Vec<Point>) {
        path.extend(self.steps_back(to));
        path.reverse();
    }

    /// Closes a point; `None` if it was closed before.
    #[inline]
    pub fn close(&mut self, point: Point) -> Option<Closed> {
        let index = self.index(point);
        let label = self.labels[index];
        self.labels[index] = label | CLOSED;
        let cost = (!label & COST_MASK) >> DIRECTION_BITS;
        (label & CLOSED == 0).then_some(Closed {
            point,
            cost,
            arrival: Direction::from_index(label as usize),
        })
    }

    /// Writes the path from `start` to the closed point `goal`, with the points that jumps passed
    /// over.
    ///
    /// A label holds only the direction of its parent. So this walks backwards in that direction
    /// until it meets a closed point whose cost is low enough for it to be the parent.
    pub fn trace_path(&self, start: Point, goal: Point, path: &mut Vec<Point>) {
        let mut point = goal;
        let mut arrival = Direction::from_index(0);
        let mut good_enough = 0;
        while point != start {
            path.push(point);
            let label = self.labels[self.index(point)];
            if label >= good_enough {
                arrival = Direction::from_index(label as usize);
                good_enough = label & !DIRECTION_MASK;
            }
            point = arrival.advance(point, -1);
            good_enough += arrival.cost() << DIRECTION_BITS;
        }
        path.push(start);
        path.reverse();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::MAX_SIDE;
    use crate::search::grid::steps::DIAGONAL;

    #[test]
    fn each_rule_decides_whether_a_point_is_reached_again() {
        let point = Point::new(0, 0);
        let arrival = Direction::from_index(7);
        // For an open point and then a closed one: by a cheaper path, and by one of equal cost.
        for (revisit, expected) in [
            (Revisit::Never, [[false, false], [false, false]]),
            (Revisit::IfOpen, [[true, true], [false, false]]),
            (Revisit::IfOpenAndCheaper, [[true, false], [false, false]]),
            (Revisit::IfCheaper, [[true, false], [true, false]]),
        ] {
            let is_reached_again = |is_closed: bool, cost: Cost| {
                let mut labels = Labels::new(Size::square(1));
                labels.reset();
                assert!(labels.reach(point, 5, arrival, revisit));
                if is_closed {
                    labels.close(point);
                }
                labels.reach(point, cost, arrival, revisit)
            };
            let found =
                [false, true].map(|is_closed| [4, 5].map(|cost| is_reached_again(is_closed, cost)));
            assert_eq!(found, expected);
        }
    }

    #[test]
    fn the_costliest_path_within_the_limits_fits() {
        let highest_cost = u64::from(MAX_SIDE).pow(2) * 255 * DIAGONAL;
        let point = Point::new(0, 0);
        let arrival = Direction::from_index(7);
        let mut labels = Labels::new(Size::square(1));
        // Enough searches for the stamp to wrap round.
        for _ in 0..40_000 {
            labels.reset();
            assert!(labels.improve(point, highest_cost, arrival));
            assert!(!labels.improve(point, highest_cost, arrival));
            assert_eq!(
                labels.close(point),
                Some(Closed {
                    point,
                    cost: highest_cost,
                    arrival
                })
            );
            assert!(!labels.improve(point, 0, arrival));
        }
    }
}
