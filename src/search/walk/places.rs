//! A maze as a graph of places, with what lies at each and the distances to what must be visited.

use std::collections::HashMap;

use ordered_float::OrderedFloat;
use pathfinding::directed::dijkstra::dijkstra_all;

use crate::board::{Grid, Point};
use crate::maze::Maze;
use crate::search::grid::steps::Exits;
use crate::search::{DistanceField, NeighbourOrder};

/// The table of distances has an entry for each goal and point.
const MAX_DISTANCES: usize = 30_000_000;
const MAX_GOALS: usize = 1000;
const NONE: u16 = u16::MAX;

/// A place's index in [`Places`].
pub(super) type Place = u32;
/// A goal to visit or a key, by its index in [`Places::items`].
pub(super) type Item = u16;

#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub to: Place,
    /// In the whole units of the grid's searches, so that sums and ties are exact.
    pub cost: f64,
    /// What is collected there, and the key that its door needs; `NONE` if nothing.
    item: Item,
    key: Item,
}

impl Edge {
    #[inline]
    pub fn item(&self) -> Option<Item> {
        (self.item != NONE).then_some(self.item)
    }

    #[inline]
    pub fn key(&self) -> Option<Item> {
        (self.key != NONE).then_some(self.key)
    }
}

#[derive(Debug)]
pub(super) struct Places {
    points: Vec<Point>,
    /// The edges of place `p` are `edges[first_edges[p]..first_edges[p + 1]]`.
    edges: Vec<Edge>,
    first_edges: Vec<u32>,
    pub start: Place,
    /// The first `required` of them must be visited. The rest are keys that may help.
    pub items: Vec<Place>,
    pub required: usize,
    /// The places at which the walk may end, sorted for binary search; empty if it may end anywhere.
    pub ends: Vec<Place>,
    /// For each place, the cost to each required item and then to the nearest end, as if every door
    /// were open.
    distances: Vec<f64>,
    between_goals: Vec<f64>,
    /// What a heuristic counts for a straight step. No step costs less.
    pub cheapest_step: f64,
    /// False if something is out of reach even with every door open.
    pub may_be_possible: bool,
}

impl Places {
    /// A place for each open point.
    pub fn of(maze: &Maze, order: NeighbourOrder) -> Result<Self, &'static str> {
        let task = maze.task();
        let required = if task.visits_all { maze.goals() } else { &[] };
        let points: Vec<Point> = maze
            .size()
            .points()
            .filter(|&point| maze.is_open(point))
            .collect();
        if required.len() > MAX_GOALS || (required.len() + 12) * points.len() > MAX_DISTANCES {
            return Err(
                "a walk has at most 1,000 goals, and (goals + 12) × open points is at most 30 million",
            );
        }
        let mut place_at = Grid::filled(maze.size(), 0);
        (0..)
            .zip(&points)
            .for_each(|(place, &point)| place_at[point] = place);
        let optional = task.keys().filter(|point| !required.contains(point));
        let items: Vec<Point> = required.iter().copied().chain(optional).collect();
        let item_at: HashMap<Point, Item> = items.iter().copied().zip(0..).collect();
        let mut contents = Grid::filled(maze.size(), [NONE; 2]);
        item_at
            .iter()
            .for_each(|(&point, &item)| contents[point][0] = item);
        for &door in task.letters.keys() {
            contents[door][1] = task.key_for(door).map_or(NONE, |key| item_at[&key]);
        }

        let exits = Exits::of(maze);
        let steps = exits.steps(maze);
        let mut edges = Vec::new();
        let mut first_edges = vec![0];
        for &point in &points {
            for direction in order.0.into_iter().filter(|&direction| {
                steps.exits(point).has(direction)
                    && maze.allows_step(point, direction.advance(point, 1))
            }) {
                let next = direction.advance(point, 1);
                let [item, key] = contents[next];
                edges.push(Edge {
                    to: place_at[next],
                    cost: steps.cost(direction, next),
                    item,
                    key,
                });
            }
            first_edges.push(edges.len() as u32);
        }

        let ends = match (task.returns, task.visits_all) {
            (true, _) => vec![maze.start()],
            (false, true) => Vec::new(),
            (false, false) => maze.goals().to_vec(),
        };
        let columns = required.len() + 1;
        let mut distances = vec![0.0; columns * points.len()];
        let targets = required.iter().map(std::slice::from_ref).chain([&ends[..]]);
        for (column, goals) in targets.enumerate().filter(|(_, goals)| !goals.is_empty()) {
            let field = DistanceField::by_steps(&steps, goals);
            for (row, &point) in distances.chunks_mut(columns).zip(&points) {
                row[column] = field.units(point).unwrap_or(f64::INFINITY);
            }
        }
        let start = place_at[maze.start()];
        let mut ends: Vec<Place> = ends.iter().map(|&point| place_at[point]).collect();
        ends.sort_unstable();
        let one_way =
            |from: usize, to: usize| distances[place_at[required[from]] as usize * columns + to];
        let pairs =
            (0..required.len()).flat_map(|one| (0..required.len()).map(move |other| (one, other)));
        Ok(Self {
            cheapest_step: maze.cheapest_step(),
            between_goals: pairs
                .map(|(one, other)| one_way(one, other).min(one_way(other, one)))
                .collect(),
            may_be_possible: distances[start as usize * columns..][..columns]
                .iter()
                .all(|cost| cost.is_finite()),
            items: items.iter().map(|&point| place_at[point]).collect(),
            required: required.len(),
            points,
            edges,
            first_edges,
            start,
            ends,
            distances,
        })
    }

    pub fn len(&self) -> usize {
        self.points.len()
    }

    pub fn point(&self, place: Place) -> Point {
        self.points[place as usize]
    }

    #[inline]
    pub fn edges(&self, place: Place) -> &[Edge] {
        let place = place as usize;
        &self.edges[self.first_edges[place] as usize..self.first_edges[place + 1] as usize]
    }

    /// The cost to each required item, and last to the nearest end.
    #[inline]
    pub fn distances(&self, from: Place) -> &[f64] {
        let columns = self.required + 1;
        &self.distances[from as usize * columns..][..columns]
    }

    pub fn to_end(&self, from: Place) -> f64 {
        self.distances(from)[self.required]
    }

    /// The cost between a required item and each other, in whichever direction is cheaper.
    pub fn between_goals(&self, goal: usize) -> &[f64] {
        &self.between_goals[goal * self.required..][..self.required]
    }

    /// Whether anything can happen at the end of an edge.
    fn is_stop(&self, edge: &Edge) -> bool {
        edge.item().is_some()
            || edge.key().is_some()
            || edge.to == self.start
            || self.ends.binary_search(&edge.to).is_ok()
    }

    /// For each stop that can be reached without passing another: the edge into it with the cost of
    /// the whole way, and the places along the way, the stop included.
    pub fn ways_from(&self, from: Place) -> Vec<(Edge, Vec<Place>)> {
        let mut stops: HashMap<Place, Edge> = HashMap::new();
        let reached = dijkstra_all(&from, |&place| {
            let is_passable = !stops.contains_key(&place);
            let edges = self
                .edges(place)
                .iter()
                .filter(|edge| is_passable && edge.to != from);
            stops.extend(
                edges
                    .clone()
                    .filter(|edge| self.is_stop(edge))
                    .map(|edge| (edge.to, *edge)),
            );
            edges
                .map(|edge| (edge.to, OrderedFloat(edge.cost)))
                .collect::<Vec<_>>()
        });
        let way = |(&stop, &edge): (&Place, &Edge)| {
            let before = |place: &Place| Some(reached[place].0).filter(|&before| before != from);
            let mut way: Vec<Place> = std::iter::successors(Some(stop), before).collect();
            way.reverse();
            let cost = reached[&stop].1.0;
            (Edge { cost, ..edge }, way)
        };
        let mut ways: Vec<_> = stops.iter().map(way).collect();
        ways.sort_by_key(|(edge, _)| edge.to);
        ways
    }

    /// The same walks on a far smaller graph: only the start, the ends, the items and the doors are
    /// places. Also returns the place here of each place there.
    pub fn contracted(&self) -> (Self, Vec<Place>) {
        let mut stops: Vec<Place> = (self
            .edges
            .iter()
            .filter(|edge| self.is_stop(edge))
            .map(|edge| edge.to))
        .chain([self.start])
        .chain(self.items.iter().chain(&self.ends).copied())
        .collect();
        stops.sort_unstable();
        stops.dedup();
        let renumbered = |place: &Place| stops.binary_search(place).expect("it is a stop") as Place;
        let mut edges = Vec::new();
        let mut first_edges = vec![0];
        for &stop in &stops {
            edges.extend(self.ways_from(stop).into_iter().map(|(edge, _)| Edge {
                to: renumbered(&edge.to),
                ..edge
            }));
            first_edges.push(edges.len() as u32);
        }
        let contracted = Self {
            points: stops.iter().map(|&stop| self.point(stop)).collect(),
            edges,
            first_edges,
            start: renumbered(&self.start),
            items: self.items.iter().map(renumbered).collect(),
            ends: self.ends.iter().map(renumbered).collect(),
            distances: stops
                .iter()
                .flat_map(|&stop| self.distances(stop))
                .copied()
                .collect(),
            between_goals: self.between_goals.clone(),
            cheapest_step: self.cheapest_step,
            ..*self
        };
        (contracted, stops)
    }
}
