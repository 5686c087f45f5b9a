//! Walkers in fog, against a slow one that solves its whole map again at every step.

use gomaze::board::Point;
use gomaze::maze::{Corners, Kind, Maze, Recipe};
use gomaze::search::{Algorithm, Event, Method, Solution, Solver, optimal_cost};
use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::float_costs::{open_points, points};

fn random_maze(seed: u64) -> (Maze, u16) {
    let mut rng = Rng::seed_from_u64(seed);
    let [width, height] = [(); 2].map(|()| rng.random_range(2..14));
    let costs: &[f64] = [
        &[1.0][..],
        &[1.0],
        &[1.0, 1.0, 2.0, 7.0],
        &[0.1, 0.3, 2.5],
        &[1.0, 1.0, 1.0, 2.0, 1e18],
    ][seed as usize % 5];
    let cost = |point| match point != Point::new(0, 0) && rng.random_ratio(1, 4) {
        true => f64::INFINITY,
        false => *costs.choose(&mut rng).unwrap(),
    };
    let mut maze = Maze::map_from_fn_f64(width, height, cost).unwrap();
    maze.set_diagonal(rng.random());
    maze.set_corners(*Corners::ALL.choose(&mut rng).unwrap());
    let open = open_points(&maze);
    maze.set_goal(*open.choose(&mut rng).unwrap()).unwrap();
    if rng.random_ratio(1, 5) {
        maze.add_goal(*open.choose(&mut rng).unwrap()).unwrap();
    }
    (maze, rng.random_range(1..4))
}

fn solve(maze: &Maze, method: Method) -> Solution {
    Solver::new(maze, method).unwrap().solve().clone()
}

/// What a walker believes after the first points of a walk.
fn belief(maze: &Maze, walked: &[Point], sight: u16) -> Maze {
    let lowest = points(maze)
        .filter_map(|point| maze.cost_f64(point))
        .fold(f64::MAX, f64::min);
    let hope = if maze.has_float_costs() { lowest } else { 1.0 };
    let cost = |point: Point| {
        let sees = |from: &Point| from.x.abs_diff(point.x).max(from.y.abs_diff(point.y)) <= sight;
        if walked.iter().any(sees) {
            maze.cost_f64(point).unwrap_or(f64::INFINITY)
        } else {
            hope
        }
    };
    let mut belief = Maze::map_from_fn_f64(maze.width(), maze.height(), cost).unwrap();
    belief.set_diagonal(maze.is_diagonal());
    belief.set_corners(maze.corners());
    belief.set_goal(maze.goal()).unwrap();
    maze.goals()
        .iter()
        .for_each(|&goal| belief.add_goal(goal).unwrap());
    belief
}

#[test]
fn each_step_is_on_a_shortest_path_of_what_the_walker_believes() {
    let mut detours = 0;
    for (maze, sight) in (0..600).map(random_maze) {
        for algorithm in [Algorithm::AStar, Algorithm::DStar] {
            let found = solve(&maze, Method::new(algorithm).with_fog(sight));
            assert_eq!(found.cost.is_some(), optimal_cost(&maze).is_some());
            assert!(
                found
                    .path
                    .last()
                    .is_none_or(|last| maze.goals().contains(last))
            );
            let mut total = 0.0;
            for (index, step) in found.path.windows(2).enumerate() {
                let mut belief = belief(&maze, &found.path[..=index], sight);
                let [before, after] = [step[0], step[1]].map(|point| {
                    belief.set_start(point).unwrap();
                    optimal_cost(&belief).unwrap()
                });
                let length =
                    f64::from(step[0].x.abs_diff(step[1].x) + step[0].y.abs_diff(step[1].y)).sqrt();
                let cost = length * maze.cost_f64(step[1]).unwrap();
                assert!(
                    (before - cost - after).abs() < 1e-6 * found.cost.unwrap(),
                    "{algorithm}, step {index}, sight {sight}\n{}",
                    maze.to_toml()
                );
                total += cost;
            }
            assert!((found.cost.unwrap_or(0.0) - total).abs() <= 1e-9 * total);
            detours += usize::from(total > optimal_cost(&maze).unwrap_or(0.0) + 0.01);
        }
    }
    assert!(detours > 100, "{detours}");
}

#[test]
fn a_watcher_sees_every_iteration_and_changes_nothing() {
    for (maze, sight) in (0..100).map(random_maze) {
        for algorithm in [
            Algorithm::AStar,
            Algorithm::Greedy,
            Algorithm::Dfs,
            Algorithm::DStar,
        ] {
            let method = Method::new(algorithm).with_fog(sight);
            let mut expanded = 0;
            let mut solver = Solver::new(&maze, method).unwrap();
            let watched = solver.solve_watching(|event| {
                expanded += u64::from(matches!(event, Event::Expanded { .. }))
            });
            assert_eq!(watched, &solve(&maze, method));
            assert_eq!(expanded, watched.iterations);
        }
    }
}

#[test]
fn repairing_takes_fewer_iterations_than_planning_afresh_in_a_labyrinth() {
    let [afresh, repaired] = [Algorithm::AStar, Algorithm::DStar].map(|algorithm| {
        let mazes = (0..5).map(|seed| Recipe::new(Kind::Kruskal, 41, 41, seed).unwrap().generate());
        mazes
            .map(|maze| solve(&maze, Method::new(algorithm).with_fog(1)).iterations)
            .sum::<u64>()
    });
    assert!(repaired < afresh, "{repaired} against {afresh}");
}

#[test]
fn on_open_ground_both_walkers_set_out_the_same_way() {
    for (is_diagonal, goal) in [false, true].into_iter().flat_map(|is_diagonal| {
        points(&Maze::new(7, 7).unwrap()).map(move |goal| (is_diagonal, goal))
    }) {
        let mut maze = Maze::new(7, 7).unwrap();
        maze.set_diagonal(is_diagonal);
        maze.set_start(Point::new(3, 3)).unwrap();
        maze.set_goal(goal).unwrap();
        let [afresh, repaired] = [Algorithm::AStar, Algorithm::DStar]
            .map(|algorithm| solve(&maze, Method::new(algorithm).with_fog(1)));
        assert_eq!(afresh, repaired);
    }
}
