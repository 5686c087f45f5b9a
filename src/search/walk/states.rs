//! A walk as a search problem, and its heuristics.

use std::cell::RefCell;

use super::places::{Edge, Item, Place, Places};
use super::sets::{SetId, Sets};
use crate::board::Point;
use crate::search::grid::steps::STRAIGHT;
use crate::search::problem::Problem;
use crate::search::{Heuristic, Ties};
use crate::util::named_enum;

named_enum! {
    /// An estimate of the cost of the rest of a walk that must visit every goal. Distances are
    /// those through the maze, with every door open. See
    /// [`Method::with_walk_heuristic`](crate::search::Method::with_walk_heuristic).
    #[non_exhaustive]
    pub enum WalkHeuristic as "heuristic" {
        /// The number of goals that are left, since each takes at least one step. Admissible.
        Count = "count",
        /// The distance to the farthest goal that is left. Admissible.
        Farthest = "farthest",
        /// The distance to the nearest goal that is left, and a minimum spanning tree of all those
        /// that are left. Admissible, and the default of A*.
        Mst = "mst",
        /// Fewer goals left is always better, and then a nearer one. It makes greedy search go to
        /// the nearest goal next, and is its default. It is not admissible.
        Nearest = "nearest",
    }
}

/// The heuristic of a walk. One for points is taken for the farthest goal that is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Estimate {
    OfWalk(WalkHeuristic),
    OfPoints(Heuristic),
}

/// Where the walker is, and what it has collected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct State {
    pub place: Place,
    collected: SetId,
}

pub(super) struct Walk<'a> {
    places: &'a Places,
    estimate: Estimate,
    ties: Ties,
    /// More than any distance to a goal.
    far: f64,
    known: RefCell<Known>,
}

/// The sets that have come up, and what is the same for all the states with one set.
struct Known {
    sets: Sets,
    facts: Vec<Facts>,
    /// Memory for `spanning_tree`: each goal that is not yet in the tree, with the bits of its distance from it.
    outside: Vec<(usize, u64)>,
}

#[derive(Clone, Copy)]
struct Facts {
    goals_left: u16,
    /// The part of the `mst` heuristic that does not depend on where the walker is.
    tree: f64,
}

impl<'a> Walk<'a> {
    pub fn new(places: &'a Places, estimate: Estimate, ties: Ties) -> Self {
        let stops = places.items[..places.required]
            .iter()
            .chain([&places.start]);
        let far = match estimate {
            Estimate::OfWalk(WalkHeuristic::Nearest) => {
                let distances = stops.flat_map(|&stop| places.distances(stop));
                distances.fold(0.0, |far, &distance| distance.max(far))
                    + STRAIGHT as f64 * places.cheapest_step
            }
            _ => 0.0,
        };
        let walk = Self {
            places,
            estimate,
            ties,
            far,
            known: RefCell::new(Known {
                sets: Sets::new(places.items.len()),
                facts: Vec::with_capacity(64),
                outside: Vec::with_capacity(places.required),
            }),
        };
        walk.add_facts(&mut walk.known.borrow_mut(), 0);
        walk
    }

    /// The points of the items that a state has collected.
    pub fn collected(&self, state: &State) -> impl Iterator<Item = Point> {
        let items = (0..).zip(&self.places.items);
        let held =
            items.filter(|&(item, _)| self.known.borrow().sets.contains(state.collected, item));
        held.map(|(_, &place)| self.places.point(place))
    }

    /// The state at the end of an edge; `None` if a door there is locked.
    #[inline]
    fn after(&self, collected: SetId, edge: &Edge) -> Option<State> {
        if edge
            .key()
            .is_some_and(|key| !self.known.borrow().sets.contains(collected, key))
        {
            return None;
        }
        Some(State {
            place: edge.to,
            collected: edge
                .item()
                .map_or(collected, |item| self.collect(collected, item)),
        })
    }

    fn collect(&self, collected: SetId, item: Item) -> SetId {
        let known = &mut *self.known.borrow_mut();
        if known.sets.contains(collected, item) {
            return collected;
        }
        let set = known.sets.with(collected, item);
        if set as usize == known.facts.len() {
            self.add_facts(known, set);
        }
        set
    }

    fn add_facts(&self, known: &mut Known, set: SetId) {
        let left = || known.sets.missing(set, self.places.required);
        let tree = match self.estimate {
            Estimate::OfWalk(WalkHeuristic::Mst) => {
                // The walk goes on from its last goal to its end.
                let to_end = left().map(|goal| self.places.to_end(self.places.items[goal]));
                let to_end = if self.places.ends.is_empty() {
                    None
                } else {
                    to_end.reduce(f64::min)
                };
                self.spanning_tree(left(), &mut known.outside) + to_end.unwrap_or(0.0)
            }
            _ => 0.0,
        };
        let goals_left = left().count() as u16;
        known.facts.push(Facts { goals_left, tree });
    }

    /// The cost of a minimum spanning tree of some goals, by Prim's algorithm. A walk through them
    /// is a spanning tree too, so it cannot cost less.
    fn spanning_tree(
        &self,
        goals: impl Iterator<Item = usize>,
        outside: &mut Vec<(usize, u64)>,
    ) -> f64 {
        outside.extend(goals.map(|goal| (goal, u64::MAX)));
        let mut added = outside.pop().map_or(0, |(goal, _)| goal);
        let mut total = 0.0;
        while !outside.is_empty() {
            let distances = self.places.between_goals(added);
            // Distances are in the same order as their bits. With the index in place of the lowest
            // bits, one minimum finds both, and no branch is mispredicted. That can only round down.
            let mut nearest = u64::MAX;
            for (index, (goal, distance)) in outside.iter_mut().enumerate() {
                *distance = distances[*goal].to_bits().min(*distance);
                nearest = nearest.min(*distance & !0xFFFF | index as u64);
            }
            total += f64::from_bits(nearest & !0xFFFF);
            added = outside.swap_remove(usize::from(nearest as u16)).0;
        }
        total
    }
}

/// The least distance to any of these goals. `f64::min` is slower, since it has to allow for NaN.
#[inline(always)]
fn nearest(goals: impl Iterator<Item = usize>, distances: &[f64]) -> f64 {
    let lesser = |least: f64, goal: usize| {
        if distances[goal] < least {
            distances[goal]
        } else {
            least
        }
    };
    goals.fold(f64::INFINITY, lesser)
}

impl Problem for Walk<'_> {
    type State = State;

    fn start(&self) -> State {
        let place = self.places.start;
        let item = self.places.items.iter().position(|&item| item == place);
        State {
            place,
            collected: item.map_or(0, |item| self.collect(0, item as Item)),
        }
    }

    #[inline]
    fn successors(&self, state: &State) -> impl IntoIterator<Item = (State, f64)> {
        let collected = state.collected;
        let edges = self.places.edges(state.place).iter();
        edges.filter_map(move |edge| Some((self.after(collected, edge)?, edge.cost)))
    }

    #[inline]
    fn is_goal(&self, state: &State) -> bool {
        self.known.borrow().facts[state.collected as usize].goals_left == 0
            && (self.places.ends.is_empty() || self.places.ends.binary_search(&state.place).is_ok())
    }

    #[inline(always)]
    fn heuristic(&self, state: &State) -> f64 {
        let places = self.places;
        let known = self.known.borrow();
        let Facts { goals_left, tree } = known.facts[state.collected as usize];
        let left = || known.sets.missing(state.collected, places.required);
        let distances = places.distances(state.place);
        let to_end = distances[places.required];
        match self.estimate {
            Estimate::OfWalk(WalkHeuristic::Mst | WalkHeuristic::Nearest) if goals_left == 0 => {
                to_end
            }
            Estimate::OfWalk(WalkHeuristic::Mst) => nearest(left(), distances) + tree,
            Estimate::OfWalk(WalkHeuristic::Nearest) => {
                nearest(left(), distances) + f64::from(goals_left) * self.far
            }
            Estimate::OfWalk(WalkHeuristic::Count) => {
                f64::from(goals_left) * STRAIGHT as f64 * places.cheapest_step
            }
            Estimate::OfWalk(WalkHeuristic::Farthest) => {
                let by_way_of = |goal: usize| distances[goal] + places.to_end(places.items[goal]);
                left().map(by_way_of).fold(to_end, f64::max)
            }
            Estimate::OfPoints(heuristic) => {
                let to = |place: Place| {
                    heuristic.estimate(places.point(state.place), places.point(place))
                };
                let to_end = places.ends.iter().map(|&end| to(end)).min().unwrap_or(0);
                left()
                    .map(|goal| to(places.items[goal]))
                    .fold(to_end, u64::max) as f64
                    * places.cheapest_step
            }
        }
    }

    fn tie_order(&self, state: &State) -> u64 {
        self.ties.rank(self.places.point(state.place), 0.0, 0.0) as u64
    }

    #[inline]
    fn index(&self, state: &State) -> Option<usize> {
        (state.collected as usize)
            .checked_mul(self.places.len())?
            .checked_add(state.place as usize)
    }
}
