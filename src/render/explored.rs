//! Where a search has been, in what order, and what is on its frontier.

use std::collections::BTreeMap;

use crate::board::{Grid, Point, Size};
use crate::search::Event;

/// This bit is set in a point's state while it is on the frontier.
const ON_FRONTIER: u32 = 1 << 31;

#[derive(Clone, Debug)]
pub(crate) struct Explored {
    /// For each point, the iteration that last expanded it, counted from 1; or 0 if none has.
    states: Grid<u32>,
    iterations: u32,
    /// The iterations before this round of an iterative-deepening search.
    round_began: u32,
    pub frontier_size: u32,
    /// The point expanded last.
    pub latest: Option<Point>,
    /// Each point's `g`, if those are kept.
    costs: Option<Grid<f64>>,
    /// Where the jump to each point began, if those are kept.
    jumps: Option<BTreeMap<Point, Point>>,
}

impl Explored {
    pub fn new(size: Size, keeps_costs: bool, keeps_jumps: bool) -> Self {
        Self {
            states: Grid::filled(size, 0),
            iterations: 0,
            round_began: 0,
            frontier_size: 0,
            latest: None,
            costs: keeps_costs.then(|| Grid::filled(size, 0.0)),
            jumps: keeps_jumps.then(BTreeMap::new),
        }
    }

    pub fn iterations(&self) -> u32 {
        self.iterations
    }

    /// The iteration that expanded a point, in this round.
    pub fn rank(&self, point: Point) -> Option<u32> {
        Some(self.states[point] & !ON_FRONTIER).filter(|&rank| rank > self.round_began)
    }

    /// When a point was expanded, from near 0 at the start of the round to 1 at iteration `last`.
    pub fn expansion_time(&self, point: Point, last: u32) -> Option<f32> {
        Some((self.rank(point)? - self.round_began) as f32 / (last - self.round_began) as f32)
    }

    pub fn is_on_frontier(&self, point: Point) -> bool {
        self.states[point] & ON_FRONTIER != 0
    }

    pub fn g(&self, point: Point) -> Option<f64> {
        let is_reached = self.is_on_frontier(point) || self.rank(point).is_some();
        self.costs
            .as_ref()
            .filter(|_| is_reached)
            .map(|costs| costs[point])
    }

    pub fn jumps(&self) -> impl Iterator<Item = [Point; 2]> {
        self.jumps.iter().flatten().map(|(&to, &from)| [from, to])
    }

    /// Applies an event, unless it comes after iteration `until`. Returns whether it was applied.
    pub fn note(&mut self, event: Event, until: u32) -> bool {
        match event {
            Event::Expanded { .. } if self.iterations >= until => return false,
            Event::Restarted if self.iterations >= until.max(1) => return false,
            Event::Expanded { point } => {
                self.frontier_size -= u32::from(self.is_on_frontier(point));
                self.iterations += 1;
                self.states[point] = self.iterations;
                self.latest = Some(point);
            }
            Event::Reached { point, g, parent } => {
                self.frontier_size += u32::from(!self.is_on_frontier(point));
                self.states[point] |= ON_FRONTIER;
                if let Some(costs) = &mut self.costs {
                    costs[point] = g;
                }
                if let Some((jumps, parent)) = self.jumps.as_mut().zip(parent) {
                    jumps.insert(point, parent);
                }
            }
            Event::Removed { point } => {
                self.frontier_size -= u32::from(self.is_on_frontier(point));
                self.states[point] &= !ON_FRONTIER;
            }
            Event::Restarted => self.round_began = self.iterations,
            Event::Turned => {}
        }
        true
    }
}
