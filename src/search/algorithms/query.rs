//! The question that a search answers.

use crate::board::Point;
use crate::search::grid::goals::AnyOf;
use crate::search::grid::steps::{Direction, Steps};
use crate::search::keys::NeighbourOrder;

/// The start, the goals, and how to move and estimate between them.
pub(crate) struct Query<'a> {
    pub start: Point,
    pub goals: AnyOf<'a>,
    pub steps: &'a Steps<'a>,
    pub order: NeighbourOrder,
    /// The heuristic, with its weight, for the nearest goal.
    pub h: &'a dyn Fn(Point) -> f64,
}

impl Query<'_> {
    /// Each step from a point, in the order asked for: its direction, where it lands, and its cost.
    pub fn neighbours(
        &self,
        from: Point,
    ) -> impl DoubleEndedIterator<Item = (Direction, Point, f64)> {
        let exits = self.steps.exits(from);
        self.order
            .0
            .into_iter()
            .filter(move |&direction| exits.has(direction))
            .map(move |direction| {
                let next = direction.advance(from, 1);
                (direction, next, self.steps.cost(direction, next))
            })
    }
}
