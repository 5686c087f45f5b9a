//! The frontier: a priority queue of the points that wait to be expanded, lowest priority first.
//!
//! [`Sorted`] is the general queue, which can break ties in any way and list what it holds. The
//! others are faster, but have only the default tie-break: the point that was added last comes out
//! first, or in breadth-first search the point that was added first.

mod bitmap;
mod buckets;
mod calendar;
mod heap;
mod small_buckets;
mod sorted;
mod step_buckets;
mod terrain_buckets;
mod uninformed;
mod wide_buckets;

pub(crate) use buckets::Buckets;
pub(crate) use calendar::Calendar;
pub(crate) use heap::Heap;
pub(crate) use small_buckets::SmallBuckets;
pub(crate) use sorted::Sorted;
pub(crate) use step_buckets::StepBuckets;
pub(crate) use terrain_buckets::TerrainBuckets;
pub(crate) use uninformed::{Fifo, Lifo};
pub(crate) use wide_buckets::WideBuckets;

use crate::board::Point;

/// A point on the frontier.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FrontierEntry {
    pub point: Point,
    pub g: f64,
    pub is_backward: bool,
}

/// A point as one number. A point that is stored as two, and soon loaded as one, stalls the
/// processor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Packed(u32);

impl Packed {
    #[inline(always)]
    fn new(point: Point) -> Self {
        Self(u32::from(point.y) << 16 | u32::from(point.x))
    }

    #[inline(always)]
    fn point(self) -> Point {
        Point::new(self.0 as u16, (self.0 >> 16) as u16)
    }
}

/// A priority queue of points.
pub(crate) trait Frontier {
    type Priority: Copy;

    /// Empties the queue for a search whose first priority is `first`.
    fn restart(&mut self, first: Self::Priority);
    fn push(&mut self, priority: Self::Priority, point: Point);
    fn pop(&mut self) -> Option<Point>;

    /// Says that an entry is stale, because its point is about to be pushed again. The queue may
    /// remove it, or leave it for the search to skip.
    #[inline(always)]
    fn discard(&mut self, _priority: Self::Priority, _point: Point) {}
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::grid::steps::{Cost, DIAGONAL, STRAIGHT};
    use crate::util::random;

    /// Checks that `queue` pops in the same order as [`Sorted`]. Each new priority is the last one
    /// popped plus one of `changes`, but at most `depth` below the highest popped so far.
    fn pops_in_plain_order(queue: impl Frontier<Priority = Cost>, changes: &[i64], depth: Cost) {
        pops_converted_in_plain_order(queue, |priority| priority, changes, depth);
    }

    fn pops_converted_in_plain_order<Queue: Frontier>(
        mut queue: Queue,
        convert: impl Fn(Cost) -> Queue::Priority,
        changes: &[i64],
        depth: Cost,
    ) {
        let mut rng = random::seeded(1);
        let mut plain = Sorted::new(false);
        for _ in 0..50 {
            let mut last = depth + STRAIGHT * random::below(&mut rng, 100) as Cost;
            let mut highest = last;
            let mut priorities = Vec::new();
            plain.restart((last as f64, 0.0));
            queue.restart(convert(last));
            for _ in 0..500 {
                for _ in 0..random::below(&mut rng, 4) {
                    let change = random::pick(&mut rng, changes).unwrap();
                    let priority = last.saturating_add_signed(change).max(highest - depth);
                    let point = Point::new(priorities.len() as u16, 7);
                    priorities.push(priority);
                    plain.push((priority as f64, 0.0), point);
                    queue.push(convert(priority), point);
                }
                let popped = plain.pop();
                assert_eq!(queue.pop(), popped);
                let Some(point) = popped else { break };
                last = priorities[usize::from(point.x)];
                highest = highest.max(last);
            }
        }
    }

    #[test]
    fn the_quick_queues_pop_in_the_order_of_the_plain_one() {
        let rises = [0, 0, 1, 577, 816, 2 * DIAGONAL as i64];
        let both = [-700, -1, 0, 577, 3000, 9000];
        pops_in_plain_order(Buckets::default(), &rises, 0);
        pops_in_plain_order(SmallBuckets::up_to(250_000), &[-2, -1, 0, 1, 2, 50], 100);
        pops_in_plain_order(StepBuckets::default(), &[0, 985, 3 * 985, 256 * 985], 0);
        // Buckets that are too narrow or too wide must only make it slower.
        for span in [1e-320, 1.0, 3000.0, 1e5, 1e7, 1e300] {
            let as_float = |priority| priority as f64 / 7.0;
            pops_converted_in_plain_order(Calendar::spanning(span), as_float, &both, 100_000);
            pops_converted_in_plain_order(Calendar::spanning(span), as_float, &rises, 0);
        }
        pops_in_plain_order(TerrainBuckets::default(), &[0, 1, 985, 23 * 1393], 0);
        pops_in_plain_order(Heap::default(), &both, 100_000);
        pops_in_plain_order(WideBuckets::spanning(12_000), &both, 3000);
        pops_in_plain_order(
            WideBuckets::spanning(900_000),
            &[-9000, 0, 800_000],
            100_000,
        );
    }
}
