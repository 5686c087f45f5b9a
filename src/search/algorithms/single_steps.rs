//! The usual moves of best-first search: one step to each neighbouring point.
//!
//! Read [`SingleSteps`] first. The rest of this file does the same work faster, for the default
//! order of neighbours.

use super::best_first::Moves;
use super::query::Query;
use crate::board::Point;
use crate::search::grid::labels::{Closed, FloatLabels, Labels, PackedLabels, Revisit};
use crate::search::grid::steps::{
    Cost, Direction, Directions, STRAIGHT, Steps, for_each_direction,
};

/// The textbook form, for any order of neighbours and any rule for points that were seen before.
pub(crate) struct SingleSteps<'a> {
    pub query: &'a Query<'a>,
    pub revisit: Revisit,
}

impl Moves<FloatLabels> for SingleSteps<'_> {
    fn relax(
        &self,
        from: Closed<f64>,
        labels: &mut FloatLabels,
        mut reached: impl FnMut(Point, f64, Option<f64>),
    ) {
        for (direction, next, step) in self.query.neighbours(from.point) {
            let g = from.cost + step;
            let is_open = !labels.is_closed(next);
            let is_wanted = labels
                .cost(next)
                .is_none_or(|known| self.revisit.allows(is_open, g < known));
            if is_wanted {
                labels.open(next, g, direction);
                reached(next, g, None);
            }
        }
    }
}

impl Steps<'_> {
    /// Like [`Moves::relax`], with a choice of what happens to a point that was reached before.
    #[inline(always)]
    fn reach_neighbours(
        &self,
        from: Closed<Cost>,
        revisit: Revisit,
        labels: &mut PackedLabels,
        reached: impl FnMut(Point, Cost, Option<Cost>),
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
                return labels.reach_around(from, (exits, Direction::cost), revisit, reached);
            }
        }
        self.reach_each(from, exits, revisit, labels, reached);
    }

    #[inline(always)]
    fn reach_each(
        &self,
        from: Closed<Cost>,
        exits: Directions,
        revisit: Revisit,
        labels: &mut PackedLabels,
        mut reached: impl FnMut(Point, Cost, Option<Cost>),
    ) {
        for direction in exits {
            let next = direction.step(from.point);
            let cost = from.cost + direction.cost() * self.terrain(next);
            if labels.reach(next, cost, direction, revisit) {
                reached(next, cost, None);
            }
        }
    }
}

impl Moves<PackedLabels> for Steps<'_> {
    #[inline(always)]
    fn relax(
        &self,
        from: Closed<Cost>,
        labels: &mut PackedLabels,
        reached: impl FnMut(Point, Cost, Option<Cost>),
    ) {
        self.reach_neighbours(from, Revisit::IfOpenAndCheaper, labels, reached);
    }
}

/// The same steps as [`Steps`] makes, faster where there is terrain.
pub(crate) struct TerrainSteps<'a>(pub Steps<'a>);

impl Moves<PackedLabels> for TerrainSteps<'_> {
    #[inline(always)]
    fn relax(
        &self,
        from: Closed<Cost>,
        labels: &mut PackedLabels,
        reached: impl FnMut(Point, Cost, Option<Cost>),
    ) {
        let revisit = Revisit::IfOpenAndCheaper;
        let exits = self.0.exits(from.point);
        let onward = exits.without(from.arrival.opposite());
        // The way back is tried with the rest, because that branch is easy to predict.
        if onward.has_several() || from.cost == 0 {
            let step_cost = |direction| self.0.whole_cost_from(from.point, direction);
            labels.reach_around(from, (exits, step_cost), revisit, reached);
        } else {
            self.0.reach_each(from, onward, revisit, labels, reached);
        }
    }
}

/// The same steps again, faster still where there is terrain and no diagonal move.
///
/// Every step onto a point then costs the same, so the terrain there has no say in which path to it
/// is best. A label therefore counts its point as plain ground, and the rest is added afterwards.
pub(crate) struct StraightSteps<'a>(pub Steps<'a>);

impl Moves<PackedLabels> for StraightSteps<'_> {
    #[inline(always)]
    fn relax(
        &self,
        mut from: Closed<Cost>,
        labels: &mut PackedLabels,
        mut reached: impl FnMut(Point, Cost, Option<Cost>),
    ) {
        let rest = |point| self.0.whole_cost(point) * STRAIGHT - STRAIGHT;
        let exits = self.0.exits(from.point).straight();
        let mut onward = exits;
        if from.cost > 0 {
            from.cost += rest(from.point);
            onward = exits.without(from.arrival.opposite());
        }
        let revisit = Revisit::IfOpenAndCheaper;
        if onward.has_several() {
            labels.reach_around(
                from,
                (exits, Direction::cost),
                revisit,
                #[inline(always)]
                |next, g, _| reached(next, g + rest(next), None),
            );
        } else if let Some(direction) = onward.next() {
            let next = direction.step(from.point);
            if labels.reach(next, from.cost + STRAIGHT, direction, revisit) {
                reached(next, from.cost + STRAIGHT + rest(next), None);
            }
        }
    }
}

/// The steps of a maze with float costs.
pub(crate) struct FloatSteps<'a>(pub Steps<'a>);

impl Moves<FloatLabels> for FloatSteps<'_> {
    #[inline(always)]
    fn relax(
        &self,
        from: Closed<f64>,
        labels: &mut FloatLabels,
        mut reached: impl FnMut(Point, f64, Option<f64>),
    ) {
        let exits = self.0.exits(from.point);
        for_each_direction!(|direction in exits| {
            let next = direction.step(from.point);
            let g = from.cost + self.0.float_cost_from(from.point, direction);
            if labels.improve(next, g, direction) {
                reached(next, g, None);
            }
        });
    }
}

/// The same steps, faster where there is no diagonal move.
///
/// The processor cannot predict which neighbours a step improves. So all four are tested without a
/// branch, and only then are the improved ones visited.
pub(crate) struct StraightFloatSteps<'a>(pub Steps<'a>);

impl Moves<FloatLabels> for StraightFloatSteps<'_> {
    #[inline(always)]
    fn relax(
        &self,
        from: Closed<f64>,
        labels: &mut FloatLabels,
        mut reached: impl FnMut(Point, f64, Option<f64>),
    ) {
        let g = |direction| from.cost + self.0.float_cost_from(from.point, direction);
        let mut exits = self.0.exits(from.point).straight();
        if from.cost > 0.0 {
            exits = exits.without(from.arrival.opposite());
        }
        if exits.has_several() {
            let improved = |direction: Direction| {
                u8::from(labels.would_improve(from.point, direction, g(direction)))
                    * direction.bit()
            };
            exits.0 &= improved(Direction::UP)
                | improved(Direction::RIGHT)
                | improved(Direction::DOWN)
                | improved(Direction::LEFT);
        }
        for direction in exits {
            let next = direction.step(from.point);
            if labels.improve(next, g(direction), direction) {
                reached(next, g(direction), None);
            }
        }
    }
}

/// The steps of breadth-first search, which keeps the first path that it finds to a point.
pub(crate) struct BreadthFirstSteps<'a>(pub &'a Steps<'a>);

impl Moves<PackedLabels> for BreadthFirstSteps<'_> {
    #[inline(always)]
    fn relax(
        &self,
        from: Closed<Cost>,
        labels: &mut PackedLabels,
        reached: impl FnMut(Point, Cost, Option<Cost>),
    ) {
        self.0
            .reach_neighbours(from, Revisit::Never, labels, reached);
    }
}

/// The steps of depth-first search, which keeps the latest path that it finds to an open point.
pub(crate) struct DepthFirstSteps<'a>(pub &'a Steps<'a>);

impl Moves<PackedLabels> for DepthFirstSteps<'_> {
    #[inline(always)]
    fn relax(
        &self,
        from: Closed<Cost>,
        labels: &mut PackedLabels,
        reached: impl FnMut(Point, Cost, Option<Cost>),
    ) {
        self.0
            .reach_neighbours(from, Revisit::IfOpen, labels, reached);
    }
}
