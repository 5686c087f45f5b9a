//! Labels for whole costs. One takes eight bytes, and records which search wrote it, so nothing has
//! to be cleared between searches.

use super::{Closed, Labels, Revisit, stride};
use crate::board::{Point, Size};
use crate::search::grid::steps::{Cost, Direction, Directions, for_each_direction};

// From the highest bits down, a label holds: the number of the search that wrote it, a flag for
// closed, the cost with its bits inverted, and the direction of arrival. A larger label is thus a
// better one. One comparison then tells whether a point is new to this search, or is still open and
// has a higher cost.
const DIRECTION_BITS: u32 = 3;
const DIRECTION_MASK: u64 = (1 << DIRECTION_BITS) - 1;
const CLOSED: u64 = 1 << 49;
const COST_MASK: u64 = (CLOSED - 1) & !DIRECTION_MASK;
const NEXT_SEARCH: u64 = CLOSED << 1;

#[inline(always)]
fn cost_in(label: u64) -> Cost {
    (!label & COST_MASK) >> DIRECTION_BITS
}

#[derive(Debug)]
pub(crate) struct PackedLabels {
    /// In reading order, `stride` to a row.
    labels: Vec<u64>,
    stride: usize,
    /// The top bits of every label of this search.
    stamp: u64,
}

impl PackedLabels {
    pub fn new(size: Size) -> Self {
        let stride = stride(size);
        Self {
            labels: vec![0; usize::from(size.height) * stride],
            stride,
            stamp: 0,
        }
    }

    /// Reuses the labels in `kept`, or allocates new ones if those are too few for this size.
    pub fn reuse_or_new(kept: &mut Option<Self>, size: Size) -> &mut Self {
        let stride = stride(size);
        kept.take_if(|kept| kept.labels.len() < usize::from(size.height) * stride);
        let labels = kept.get_or_insert_with(|| Self::new(size));
        labels.stride = stride;
        labels
    }

    #[inline]
    fn index(&self, point: Point) -> usize {
        usize::from(point.y) * self.stride + usize::from(point.x)
    }

    /// Like [`PackedLabels::reach`], for the step through each exit.
    #[inline(always)]
    pub fn reach_around(
        &mut self,
        from: Closed<Cost>,
        (exits, step_cost): (Directions, impl Fn(Direction) -> Cost),
        revisit: Revisit,
        mut reached: impl FnMut(Point, Cost, Option<Cost>),
    ) {
        let centre = self.index(from.point);
        for_each_direction!(|direction in exits| {
            let cost = from.cost + step_cost(direction);
            let next = direction.advance_index(centre, self.stride);
            let old = self.labels[next];
            if self.reach_at(next, cost, direction, revisit) {
                let old_cost = (old >= self.stamp).then(|| cost_in(old));
                reached(direction.step(from.point), cost, old_cost);
            }
        });
    }

    fn reset(&mut self) {
        self.stamp = self.stamp.checked_add(NEXT_SEARCH).unwrap_or_else(|| {
            self.labels.fill(0);
            NEXT_SEARCH
        });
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

impl Labels for PackedLabels {
    type Cost = Cost;

    fn restart(&mut self, start: Point) {
        self.reset();
        self.improve(start, 0, Direction::from_index(0));
    }

    #[inline]
    fn improve(&mut self, point: Point, cost: Cost, arrival: Direction) -> bool {
        self.reach(point, cost, arrival, Revisit::IfOpenAndCheaper)
    }

    #[inline]
    fn close(&mut self, point: Point) -> Option<Closed<Cost>> {
        let index = self.index(point);
        let label = self.labels[index];
        self.labels[index] = label | CLOSED;
        let cost = cost_in(label);
        (label & CLOSED == 0).then_some(Closed {
            point,
            cost,
            arrival: Direction::from_index(label as usize),
        })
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
                let mut labels = PackedLabels::new(Size::square(1));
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
        let mut labels = PackedLabels::new(Size::square(1));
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
