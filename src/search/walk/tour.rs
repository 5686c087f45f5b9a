//! The algorithm `tour`, which works on the distances between the goals and not step by step.
//!
//! To visit every goal is a travelling salesman problem. Local search finds a short tour, and branch
//! and bound then proves it shortest, improves on it, or runs out of time and leaves a lower bound.
//! Doors make the distances depend on the keys, so there A* searches the graph of the keys and doors.
//! It does so with float costs too, because the proof by branch and bound rests on whole numbers.

use super::held_karp;
use super::local_search::{self, Distances};
use super::places::{Place, Places};
use super::states::{Estimate, Walk, WalkHeuristic};
use super::{solution_of, state_limit};
use crate::maze::Maze;
use crate::search::grid::steps::STRAIGHT;
use crate::search::problem::{self, Problem};
use crate::search::{Algorithm, Method, Solution, Ties};

/// With costs that differ by direction, up to this many goals are proven by A* on their graph.
const MAX_GOALS_FOR_A_STAR: usize = 30;

pub(super) fn solve(maze: &Maze, places: &Places) -> Solution {
    if !places.may_be_possible {
        return Solution::default();
    } else if maze.task().has_keys() || maze.has_float_costs() {
        return by_a_star(maze, places);
    }
    let tour = as_salesman(maze, places);
    if !tour.is_proven() && maze.has_terrain() && places.required <= MAX_GOALS_FOR_A_STAR {
        return Some(by_a_star(maze, places))
            .filter(Solution::is_proven)
            .unwrap_or(tour);
    }
    tour
}

fn by_a_star(maze: &Maze, places: &Places) -> Solution {
    let (stops, original) = places.contracted();
    let search = |algorithm, heuristic| {
        let walk = Walk::new(&stops, Estimate::OfWalk(heuristic), Ties::Newest);
        let method = Method::new(algorithm);
        problem::solve(&walk, method.with_state_limit(state_limit(maze, &method)))
            .expect("both algorithms apply")
    };
    let mut outcome = search(Algorithm::AStar, WalkHeuristic::Mst);
    let is_proven = !outcome.gave_up;
    if !is_proven {
        outcome = search(Algorithm::Greedy, WalkHeuristic::Nearest);
    }
    let visited: Vec<Place> = outcome
        .path
        .iter()
        .map(|state| original[state.place as usize])
        .collect();
    let way = |pair: &[Place]| {
        let mut ways = places.ways_from(pair[0]).into_iter();
        ways.find(|(edge, _)| edge.to == pair[1])
            .expect("it is an edge")
            .1
    };
    let path = visited
        .first()
        .copied()
        .into_iter()
        .chain(visited.windows(2).flat_map(way));
    let solution = solution_of(maze, path.map(|place| places.point(place)).collect());
    let at_start = || {
        let walk = Walk::new(&stops, Estimate::OfWalk(WalkHeuristic::Mst), Ties::Newest);
        walk.heuristic(&walk.start()) / STRAIGHT as f64
    };
    Solution {
        iterations: outcome.iterations,
        gave_up: outcome.gave_up,
        lower_bound: solution
            .cost
            .map(|cost| if is_proven { cost } else { at_start() }),
        ..solution
    }
}

fn as_salesman(maze: &Maze, places: &Places) -> Solution {
    let goals = places.required;
    let start = goals;
    let returns = !places.ends.is_empty();
    // A walk that may end anywhere is a round trip through one more city. That is at no distance
    // from any goal, and has such a reward on its edge to the start that every short tour takes it.
    let anywhere = goals + 1;
    let from_start = places.distances(places.start);
    let between = (0..goals).flat_map(|goal| places.distances(places.items[goal]));
    let reward = 1.0
        + 2.0
            * between
                .chain(from_start)
                .fold(0.0, |most, &distance| distance.max(most));
    let cities = goals + 1 + usize::from(!returns);
    let distances = Distances::from_fn(cities, |one, other| {
        match (one.min(other), one.max(other)) {
            (low, high) if low == start && high == anywhere => -reward,
            (low, high) if low == high || high == anywhere => 0.0,
            (goal, high) if high == start && returns => {
                from_start[goal].min(places.to_end(places.items[goal]))
            }
            (goal, high) if high == start => from_start[goal],
            (one, other) => places.between_goals(one)[other],
        }
    });
    let (order, kicks) = local_search::short_tour(&distances);
    let step = common_step(places, returns);
    let extra = if returns { 0.0 } else { -reward };
    let held_karp::Proof {
        mut order,
        bound,
        subproblems,
    } = held_karp::prove(&distances, order, step);

    let first = order
        .iter()
        .position(|&city| city == start)
        .expect("it has every city");
    order.rotate_left(first);
    // Terrain can make one way round cheaper than the other, and the bound is for the cheaper steps.
    let backwards: Vec<usize> = order[1..].iter().rev().copied().collect();
    let walks = [&order[1..], &backwards].map(|order| {
        let targets = order
            .iter()
            .copied()
            .filter(|&city| city < goals)
            .chain(returns.then_some(goals));
        walk_to_each(places, targets)
    });
    let (units, path) = walks
        .into_iter()
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .expect("there are two");
    let is_proven = units <= bound - extra;
    let solution = solution_of(
        maze,
        path.into_iter().map(|place| places.point(place)).collect(),
    );
    Solution {
        iterations: kicks + subproblems,
        lower_bound: if is_proven {
            solution.cost
        } else {
            Some((bound - extra) / STRAIGHT as f64)
        },
        ..solution
    }
}

/// An amount by a multiple of which any two tours differ. A lower bound may be rounded up by it.
fn common_step(places: &Places, returns: bool) -> f64 {
    let stops = places.items.iter().chain([&places.start]);
    let columns = places.required + usize::from(returns);
    let mut distances = stops.flat_map(|&stop| &places.distances(stop)[..columns]);
    if distances.all(|distance| distance % STRAIGHT as f64 == 0.0) {
        STRAIGHT as f64
    } else {
        1.0
    }
}

/// Follows shortest paths to each target, which is a column of the distances. Returns the cost too.
fn walk_to_each(places: &Places, targets: impl Iterator<Item = usize>) -> (f64, Vec<Place>) {
    let mut here = places.start;
    let mut path = vec![here];
    let mut cost = 0.0;
    let mut is_passed = vec![false; places.required + 1];
    for target in targets {
        let remaining = |place: Place| places.distances(place)[target];
        while !is_passed[target] && remaining(here) > 0.0 {
            let mut edges = places.edges(here).iter();
            let edge = edges.find(|edge| edge.cost + remaining(edge.to) == remaining(here));
            let edge = edge.expect("a shortest path goes on");
            edge.item()
                .iter()
                .for_each(|&item| is_passed[usize::from(item)] = true);
            cost += edge.cost;
            here = edge.to;
            path.push(here);
        }
    }
    (cost, path)
}
