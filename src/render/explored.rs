//! Where a search has been, in what order, and what is waiting.

use std::collections::BTreeMap;

use crate::board::{Grid, Point, Size};
use crate::search::Event;

/// Set in a point's state while it is on the frontier.
const WAITING: u32 = 1 << 31;

#[derive(Clone, Debug)]
pub(crate) struct Explored {
    /// The iteration that last expanded each point, from 1, or 0.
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
        Some(self.states[point] & !WAITING).filter(|&rank| rank > self.round_began)
    }

    /// How far through the round a point was expanded, in a search that ends at iteration `last`.
    pub fn lateness(&self, point: Point, last: u32) -> Option<f32> {
        Some((self.rank(point)? - self.round_began) as f32 / (last - self.round_began) as f32)
    }

    pub fn is_waiting(&self, point: Point) -> bool {
        self.states[point] & WAITING != 0
    }

    pub fn g(&self, point: Point) -> Option<f64> {
        let is_reached = self.is_waiting(point) || self.rank(point).is_some();
        self.costs
            .as_ref()
            .filter(|_| is_reached)
            .map(|costs| costs[point])
    }

    pub fn jumps(&self) -> impl Iterator<Item = [Point; 2]> {
        self.jumps.iter().flatten().map(|(&to, &from)| [from, to])
    }

    /// Takes in an event, unless it belongs after iteration `until`; says whether it did.
    pub fn note(&mut self, event: Event, until: u32) -> bool {
        match event {
            Event::Expanded { .. } if self.iterations >= until => return false,
            Event::Restarted if self.iterations >= until.max(1) => return false,
            Event::Expanded { point } => {
                self.frontier_size -= u32::from(self.is_waiting(point));
                self.iterations += 1;
                (self.states[point], self.latest) = (self.iterations, Some(point));
            }
            Event::Reached { point, g, parent } => {
                self.frontier_size += u32::from(!self.is_waiting(point));
                self.states[point] |= WAITING;
                if let Some(costs) = &mut self.costs {
                    costs[point] = g;
                }
                if let Some((jumps, parent)) = self.jumps.as_mut().zip(parent) {
                    jumps.insert(point, parent);
                }
            }
            Event::Restarted => self.round_began = self.iterations,
            Event::Turned => {}
        }
        true
    }
}
