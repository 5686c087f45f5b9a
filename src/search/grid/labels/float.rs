//! Labels for any costs. One takes nine bytes.

use super::{Closed, Labels, stride};
use crate::board::{Point, Size};
use crate::search::grid::steps::Direction;

// A cost is not negative, so its bits are in the same order as its values, and its sign bit is free
// to say that the point is closed. The other bits are inverted. A larger label is thus a better one,
// and 0 means that the point has not been reached.
const CLOSED: u64 = 1 << 63;

#[inline]
fn label_of(cost: f64) -> u64 {
    cost.to_bits() ^ !CLOSED
}

#[inline]
fn cost_in(label: u64) -> f64 {
    f64::from_bits(!label & !CLOSED)
}

#[derive(Debug)]
pub(crate) struct FloatLabels {
    /// In reading order, `stride` to a row.
    labels: Vec<u64>,
    /// The index of the direction from each point's parent.
    arrivals: Vec<u8>,
    stride: usize,
    /// The labels that the next search must clear.
    written: Vec<u32>,
}

impl FloatLabels {
    pub fn new(size: Size) -> Self {
        let count = usize::from(size.height) * stride(size);
        Self {
            labels: vec![0; count],
            arrivals: vec![0; count],
            stride: stride(size),
            written: Vec::new(),
        }
    }

    /// Reuses the labels in `kept`, or allocates new ones if those are too few for this size.
    pub fn reuse_or_new(kept: &mut Option<Self>, size: Size) -> &mut Self {
        kept.take_if(|kept| kept.labels.len() < usize::from(size.height) * stride(size));
        let labels = kept.get_or_insert_with(|| Self::new(size));
        labels.stride = stride(size);
        labels
    }

    #[inline]
    fn index(&self, point: Point) -> usize {
        usize::from(point.y) * self.stride + usize::from(point.x)
    }

    /// Records a path to a point and makes the point open, whatever its label was.
    #[inline(always)]
    pub fn open(&mut self, point: Point, cost: f64, arrival: Direction) {
        let index = self.index(point);
        self.labels[index] = label_of(cost);
        self.arrivals[index] = arrival.index() as u8;
        self.written.push(index as u32);
    }

    /// Whether [`Labels::improve`] would take a path that ends with this step. For a step off the
    /// board it means nothing.
    #[inline(always)]
    pub fn would_improve(&self, from: Point, direction: Direction, cost: f64) -> bool {
        let label = self
            .labels
            .get(direction.advance_index(self.index(from), self.stride));
        label.is_some_and(|&label| label < label_of(cost))
    }

    /// The cost of the recorded path to a point, if this search has reached it.
    #[inline]
    pub fn cost(&self, point: Point) -> Option<f64> {
        let label = self.labels[self.index(point)];
        (label != 0).then(|| cost_in(label))
    }

    #[inline]
    pub fn is_closed(&self, point: Point) -> bool {
        self.labels[self.index(point)] >= CLOSED
    }

    #[inline]
    fn arrival(&self, point: Point) -> Direction {
        Direction::from_index(self.arrivals[self.index(point)].into())
    }

    /// Follows the parents from a point back to the start. The search must have moved by single
    /// steps.
    pub fn steps_back(&self, from: Point) -> impl Iterator<Item = Point> {
        std::iter::successors(Some(from), |&point| {
            (self.cost(point)? > 0.0).then(|| self.arrival(point).advance(point, -1))
        })
    }

    /// Writes the path of single steps to a point.
    pub fn write_steps(&self, to: Point, path: &mut Vec<Point>) {
        path.extend(self.steps_back(to));
        path.reverse();
    }

    /// Writes the path of jumps to a closed point, with the points that they passed over.
    ///
    /// A label holds only the direction of its parent. So this walks backwards in that direction
    /// until it meets a closed point whose cost is low enough for it to be the parent.
    pub fn write_jumps(&self, to: Point, path: &mut Vec<Point>) {
        let mut point = to;
        let mut arrival = self.arrival(to);
        let mut cost = f64::INFINITY;
        loop {
            path.push(point);
            if let Some(known) = self.cost(point)
                && self.is_closed(point)
                && known <= cost
            {
                arrival = self.arrival(point);
                cost = known;
            }
            if cost == 0.0 {
                return path.reverse();
            }
            point = arrival.advance(point, -1);
            cost -= arrival.cost() as f64;
        }
    }
}

impl Labels for FloatLabels {
    type Cost = f64;

    fn restart(&mut self, start: Point) {
        // After a large search, one sweep is quicker than visiting its labels here and there.
        if self.written.len() > self.labels.len() / 16 {
            self.labels.fill(0);
            self.written.clear();
        }
        for index in self.written.drain(..) {
            self.labels[index as usize] = 0;
        }
        self.open(start, 0.0, Direction::from_index(0));
    }

    #[inline(always)]
    fn improve(&mut self, point: Point, cost: f64, arrival: Direction) -> bool {
        let is_better = self.labels[self.index(point)] < label_of(cost);
        if is_better {
            self.open(point, cost, arrival);
        }
        is_better
    }

    #[inline]
    fn close(&mut self, point: Point) -> Option<Closed<f64>> {
        let index = self.index(point);
        let label = self.labels[index];
        self.labels[index] = label | CLOSED;
        (label < CLOSED).then(|| Closed {
            point,
            cost: cost_in(label),
            arrival: self.arrival(point),
        })
    }
}
