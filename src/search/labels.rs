//! What a search knows of each point, in eight bytes that need no clearing between searches.

use super::steps::{Cost, Direction};
use crate::board::{Grid, Point, Size};

// From the top, a label holds: the search that wrote it, a flag for closed, the complement of the
// cost, and the direction of arrival. A larger label is thus a better one, and one comparison
// answers "unseen in this search, or still open and reached more dearly?".
const DIRECTION_BITS: u32 = 3;
const DIRECTION_MASK: u64 = (1 << DIRECTION_BITS) - 1;
const CLOSED: u64 = 1 << 49;
const COST_MASK: u64 = (CLOSED - 1) & !DIRECTION_MASK;
const NEXT_SEARCH: u64 = CLOSED << 1;

#[derive(Debug)]
pub(super) struct Labels {
    labels: Grid<u64>,
    /// The top bits of every label of this search.
    stamp: u64,
}

impl Labels {
    pub fn new(size: Size) -> Self {
        Self { labels: Grid::filled(size, 0), stamp: 0 }
    }

    /// Forgets the last search.
    pub fn reset(&mut self) {
        self.stamp = self.stamp.checked_add(NEXT_SEARCH).unwrap_or_else(|| {
            self.labels.fill(0);
            NEXT_SEARCH
        });
    }

    /// Notes a way to a point, if the point is not closed and the way is the cheapest so far.
    #[inline]
    pub fn improve(&mut self, point: Point, cost: Cost, arrival: Direction) -> bool {
        let offer = (self.stamp | COST_MASK) - (cost << DIRECTION_BITS);
        let label = &mut self.labels[point];
        let is_better = offer > *label;
        if is_better {
            *label = offer | arrival.index() as u64;
        }
        is_better
    }

    /// Closes a point and gives its cost and arrival; `None` if it was closed before.
    #[inline]
    pub fn close(&mut self, point: Point) -> Option<(Cost, Direction)> {
        let label = self.labels[point];
        self.labels[point] = label | CLOSED;
        let cost = (!label & COST_MASK) >> DIRECTION_BITS;
        (label & CLOSED == 0).then_some((cost, Direction::from_index(label as usize)))
    }

    /// Writes the path from `start` to the closed point `goal`.
    ///
    /// Walking backwards, it turns at each closed point, so it also fills in the points that a
    /// jump passed over.
    pub fn trace_path(&self, start: Point, goal: Point, path: &mut Vec<Point>) {
        let mut point = goal;
        let mut arrival = Direction::from_index(0);
        while point != start {
            path.push(point);
            let label = self.labels[point];
            if label >= self.stamp | CLOSED {
                arrival = Direction::from_index(label as usize);
            }
            point = arrival.advance(point, -1);
        }
        path.push(start);
        path.reverse();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::MAX_SIDE;
    use crate::search::steps::DIAGONAL;

    #[test]
    fn the_dearest_path_within_the_limits_fits() {
        let dearest = u64::from(MAX_SIDE).pow(2) * 255 * DIAGONAL;
        let (point, arrival) = (Point::new(0, 0), Direction::from_index(7));
        let mut labels = Labels::new(Size::square(1));
        // Enough searches for the stamp to wrap round.
        for _ in 0..40_000 {
            labels.reset();
            assert!(labels.improve(point, dearest, arrival));
            assert!(!labels.improve(point, dearest, arrival));
            assert_eq!(labels.close(point), Some((dearest, arrival)));
            assert!(!labels.improve(point, 0, arrival));
        }
    }
}
