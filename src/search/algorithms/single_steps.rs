//! The usual moves of best-first search: one step to each neighbouring point.
//!
//! Read [`SingleSteps`] first. The rest of this file does the same work faster, for the default
//! order of neighbours.

use super::best_first::Moves;
use super::query::Query;
use crate::board::Point;
use crate::search::grid::labels::{Closed, Labels, Revisit};
use crate::search::grid::steps::{Cost, Steps};

/// The textbook form, for any order of neighbours and any rule for points that were seen before.
pub(crate) struct SingleSteps<'a> {
    pub query: &'a Query<'a>,
    pub revisit: Revisit,
}

impl Moves for SingleSteps<'_> {
    fn relax(&self, from: Closed, labels: &mut Labels, mut reached: impl FnMut(Point, Cost)) {
        for (direction, next, step) in self.query.neighbours(from.point) {
            let g = from.cost + step;
            let is_open = !labels.is_closed(next);
            let is_wanted = labels
                .cost(next)
                .is_none_or(|known| self.revisit.allows(is_open, g < known));
            if is_wanted {
                labels.open(next, g, direction);
                reached(next, g);
            }
        }
    }
}

impl Steps<'_> {
    /// Like [`Moves::relax`], with a choice of what happens to a point that was reached before.
    #[inline(always)]
    fn reach_neighbours(
        &self,
        from: Closed,
        revisit: Revisit,
        labels: &mut Labels,
        mut reached: impl FnMut(Point, Cost),
    ) {
        let mut exits = self.exits(from.point);
        if !self.has_terrain && from.cost > 0 {
            // Neighbours that the parent could also step to are skipped, because this path to them
            // costs more. Depth-first search cannot skip them: it takes an open point again even by
            // a path that costs more.
            if !matches!(revisit, Revisit::IfOpen) {
                exits = exits.pruned_after(from.arrival);
            }
            // With one exit, as in a corridor, the loop below beats testing all eight directions.
            if exits.has_several() {
                return labels.reach_around(from, exits, revisit, reached);
            }
        }
        for direction in exits {
            let next = direction.advance(from.point, 1);
            let cost = from.cost + self.cost(direction, next);
            if labels.reach(next, cost, direction, revisit) {
                reached(next, cost);
            }
        }
    }
}

impl Moves for Steps<'_> {
    #[inline(always)]
    fn relax(&self, from: Closed, labels: &mut Labels, reached: impl FnMut(Point, Cost)) {
        self.reach_neighbours(from, Revisit::IfOpenAndCheaper, labels, reached);
    }
}

/// The steps of breadth-first search, which keeps the first path that it finds to a point.
pub(crate) struct BreadthFirstSteps<'a>(pub &'a Steps<'a>);

impl Moves for BreadthFirstSteps<'_> {
    #[inline(always)]
    fn relax(&self, from: Closed, labels: &mut Labels, reached: impl FnMut(Point, Cost)) {
        self.0
            .reach_neighbours(from, Revisit::Never, labels, reached);
    }
}

/// The steps of depth-first search, which keeps the latest path that it finds to an open point.
pub(crate) struct DepthFirstSteps<'a>(pub &'a Steps<'a>);

impl Moves for DepthFirstSteps<'_> {
    #[inline(always)]
    fn relax(&self, from: Closed, labels: &mut Labels, reached: impl FnMut(Point, Cost)) {
        self.0
            .reach_neighbours(from, Revisit::IfOpen, labels, reached);
    }
}
