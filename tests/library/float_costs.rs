//! Costs of any size, against Bellman and Ford's algorithm with the true √2.

use gomaze::board::Point;
use gomaze::maze::{Maze, ReadOptions};
use gomaze::search::{
    Algorithm, DistanceField, Method, Pathfinder, Searcher, Solver, optimal_cost,
};
use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::search::{check_tuned_against_plain, walk};

/// Ways to draw a cost: whole ones of each size, fractions, tiny and huge floats, and both at once.
const KINDS: [fn(&mut Rng) -> f64; 10] = [
    |rng| rng.random_range(1..=9_u8).into(),
    |rng| rng.random_range(1..=22_u8).into(),
    |rng| rng.random_range(1..=255_u8).into(),
    |rng| rng.random_range(0.001..1.0),
    |rng| *[0.1, 0.1, 0.1, 1.5].choose(rng).unwrap(),
    |rng| rng.random_range(1..2000_u16).into(),
    |rng| rng.random_range(1.0..2.0) * 1e-200,
    |rng| *[1.0, 1.25, 3.0, 1e18].choose(rng).unwrap(),
    |rng| *[1.0, 1.25, 3.4e38].choose(rng).unwrap(),
    |rng| 10_f64.powf(rng.random_range(-280.0..280.0)),
];

pub fn points(maze: &Maze) -> impl Iterator<Item = Point> + use<> {
    let width = maze.width();
    (0..maze.height()).flat_map(move |y| (0..width).map(move |x| Point::new(x, y)))
}

pub fn open_points(maze: &Maze) -> Vec<Point> {
    points(maze)
        .filter(|&point| maze.cost(point).is_some())
        .collect()
}

fn mazes(count: u64) -> impl Iterator<Item = (Maze, Rng)> {
    (0..count).map(|seed| {
        let mut rng = Rng::seed_from_u64(seed);
        let [width, height] = [(); 2].map(|()| rng.random_range(1..15));
        let draw = KINDS[seed as usize % KINDS.len()];
        let cost = |point| match point != Point::new(0, 0) && rng.random_ratio(1, 5) {
            true => f64::INFINITY,
            false => draw(&mut rng),
        };
        let mut maze = Maze::map_from_fn_f64(width, height, cost).unwrap();
        maze.set_diagonal(rng.random());
        let open = open_points(&maze);
        maze.set_start(*open.choose(&mut rng).unwrap()).unwrap();
        maze.set_goal(*open.choose(&mut rng).unwrap()).unwrap();
        (maze, rng)
    })
}

/// The cost from each point to the goal, in reading order.
fn bellman_ford(maze: &Maze) -> Vec<f64> {
    let index = |point: Point| usize::from(point.y * maze.width() + point.x);
    let mut costs = vec![f64::INFINITY; points(maze).count()];
    costs[index(maze.goal())] = 0.0;
    let open = open_points(maze);
    let is_step = |from: Point, to: Point| {
        let beside = [Point::new(from.x, to.y), Point::new(to.x, from.y)];
        match (from.x.abs_diff(to.x), from.y.abs_diff(to.y)) {
            (0, 1) | (1, 0) => true,
            (1, 1) => maze.is_diagonal() && beside.iter().all(|point| open.contains(point)),
            _ => false,
        }
    };
    let pairs = open
        .iter()
        .flat_map(|&from| open.iter().map(move |&to| (from, to)));
    let steps: Vec<_> = pairs.filter(|&(from, to)| is_step(from, to)).collect();
    loop {
        let before = costs.clone();
        for &(from, to) in &steps {
            let length = f64::from(from.x.abs_diff(to.x) + from.y.abs_diff(to.y)).sqrt();
            let cost = length * maze.cost_f64(to).unwrap() + costs[index(to)];
            costs[index(from)] = cost.min(costs[index(from)]);
        }
        if costs == before {
            return costs;
        }
    }
}

fn optimum(maze: &Maze) -> f64 {
    bellman_ford(maze)[usize::from(maze.start().y * maze.width() + maze.start().x)]
}

#[track_caller]
fn assert_close(found: Option<f64>, expected: f64, maze: &Maze) {
    let found = found.unwrap_or(f64::INFINITY);
    let is_close = found == expected || (found / expected - 1.0).abs() < 5e-7;
    assert!(is_close, "{found} for {expected} in\n{}", maze.to_toml());
}

#[test]
fn every_search_keeps_its_promise_at_any_scale() {
    for (maze, _) in mazes(360) {
        let optimum = optimum(&maze);
        assert_close(optimal_cost(&maze), optimum, &maze);
        for &algorithm in Algorithm::ALL
            .iter()
            .filter(|&&one| one != Algorithm::IdaStar)
        {
            let Ok(mut solver) = Solver::new(&maze, algorithm) else {
                let refusing = [
                    Algorithm::Jps,
                    Algorithm::JpsPlus,
                    Algorithm::Theta,
                    Algorithm::Hierarchy,
                ];
                let costs = || points(&maze).filter_map(|point| maze.cost_f64(point));
                let is_too_wide = costs().sum::<f64>() > 1e24 * costs().fold(f64::MAX, f64::min);
                assert!(
                    refusing.contains(&algorithm) || (algorithm == Algorithm::DStar && is_too_wide)
                );
                continue;
            };
            let found = solver.solve();
            assert_eq!(found.cost.is_some(), optimum.is_finite(), "{algorithm}");
            if found.cost.is_some() && algorithm != Algorithm::Theta {
                assert_close(found.cost, walk(&maze, &found.path), &maze);
            }
            if Method::new(algorithm).promises_optimum(&maze) {
                assert_close(found.cost, optimum, &maze);
            }
        }
    }
}

#[test]
fn the_tuned_searches_expand_what_the_plain_ones_do() {
    for (maze, _) in mazes(540) {
        for algorithm in [Algorithm::AStar, Algorithm::Dijkstra, Algorithm::Greedy] {
            for weight in [1.0, 0.7, 1.1, 1.5, 40.0] {
                check_tuned_against_plain(&maze, Method::new(algorithm).with_weight(weight));
            }
        }
    }
}

#[test]
fn a_field_is_right_at_every_point_and_leads_to_the_goal() {
    for (maze, _) in mazes(270) {
        let field = DistanceField::new(&maze, maze.goals()).unwrap();
        for (point, expected) in points(&maze).zip(bellman_ford(&maze)) {
            assert_close(field.cost(point), expected, &maze);
            let way = std::iter::successors(Some(point), |&point| field.next_step(point));
            assert_eq!(
                way.take(1000).last() == Some(maze.goal()),
                expected.is_finite()
            );
        }
    }
}

#[test]
fn edits_may_bring_floats_and_lower_the_lowest_cost() {
    let mut searcher = Searcher::new();
    for (maze, mut rng) in mazes(90) {
        let method = if maze.has_float_costs() {
            Algorithm::AStar
        } else {
            Algorithm::Hierarchy
        };
        let mut pathfinder = Pathfinder::new(maze.clone(), method).unwrap();
        let mut edited = maze;
        for _ in 0..6 {
            let point = *Vec::from_iter(points(&edited)).choose(&mut rng).unwrap();
            let cost = KINDS.choose(&mut rng).unwrap()(&mut rng);
            pathfinder.set_cost_f64(point, cost).unwrap();
            edited.set_cost_f64(point, cost).unwrap();
            assert_eq!(pathfinder.maze().cost_f64(point), Some(cost));
            let found = searcher.solve_between(&pathfinder, edited.start(), edited.goal());
            assert_close(found.unwrap().cost, optimum(&edited), &edited);
        }
    }
}

#[test]
fn undoing_the_last_float_brings_the_hierarchy_back() {
    let mut pathfinder = Pathfinder::new(Maze::new(4, 4).unwrap(), Algorithm::Hierarchy).unwrap();
    for (x, cost, algorithm) in [
        (1, 2.5, Algorithm::AStar),
        (2, 300.0, Algorithm::AStar),
        (1, 7.0, Algorithm::AStar),
        (2, f64::INFINITY, Algorithm::Hierarchy),
    ] {
        pathfinder.set_cost_f64(Point::new(x, 0), cost).unwrap();
        pathfinder.prepare();
        assert_eq!(pathfinder.algorithm(), algorithm);
    }
    let mut searcher = Searcher::new();
    let found = searcher.solve_between(&pathfinder, Point::new(0, 0), Point::new(1, 0));
    assert_eq!(found.unwrap().cost, Some(7.0));
}

#[test]
fn a_walk_over_float_costs_is_the_best_order_of_its_goals() {
    for (mut maze, mut rng) in mazes(180) {
        let [start, one] = [maze.start(), maze.goal()];
        let other = *open_points(&maze).choose(&mut rng).unwrap();
        let between = |from, to| {
            let mut part = maze.clone();
            part.set_start(from).unwrap();
            part.set_goal(to).unwrap();
            optimum(&part)
        };
        let best = (between(start, one) + between(one, other))
            .min(between(start, other) + between(other, one));
        maze.add_goal(other).unwrap();
        maze.set_visits_all(true);
        for algorithm in [Algorithm::AStar, Algorithm::Tour] {
            assert_close(
                Solver::new(&maze, algorithm).unwrap().solve().cost,
                best,
                &maze,
            );
        }
    }
}

#[test]
fn every_cost_survives_toml_and_a_list() {
    // Lists of one item each are not taken for rows.
    for (maze, _) in mazes(180).filter(|(maze, _)| maze.width() > 1) {
        let costs = |maze: &Maze| Vec::from_iter(points(maze).map(|point| maze.cost_f64(point)));
        let again: Maze = maze.to_toml().parse().unwrap();
        assert_eq!(costs(&again), costs(&maze), "{}", maze.to_toml());

        let cells = costs(&maze)
            .into_iter()
            .map(|cost| format!("{:e}", cost.unwrap_or(f64::INFINITY)));
        let rows = Vec::from_iter(
            Vec::from_iter(cells)
                .chunks(maze.width().into())
                .map(|row| format!("[{}]", row.join(", "))),
        );
        let options = ReadOptions::default().with_costs(true);
        let read =
            Maze::map_from_bytes_with(format!("[{}]", rows.join(",\n")).as_bytes(), &options)
                .unwrap();
        assert_eq!(costs(&read), costs(&maze));
    }
}

#[test]
fn whole_costs_stay_whole_as_long_as_the_legend_has_room() {
    let up_to =
        |highest: u16| Maze::map_from_fn_f64(highest, 1, |point| f64::from(point.x + 1)).unwrap();
    assert_eq!(
        up_to(254),
        Maze::map_from_fn(254, 1, |point| point.x as u8 + 1).unwrap()
    );
    assert!(up_to(255).has_float_costs());
    assert_eq!(up_to(300).cost(Point::new(299, 0)), Some(255));
}

#[test]
fn what_is_no_cost_is_refused_with_its_point() {
    for number in [0.0, -1.0, f64::NAN, f64::NEG_INFINITY, f64::MAX] {
        let error = Maze::map_from_fn_f64(3, 1, |point| if point.x == 2 { number } else { 0.5 });
        assert!(
            error
                .unwrap_err()
                .to_string()
                .contains("the cost of 2,0 is")
        );
        let mut maze = Maze::new(3, 1).unwrap();
        assert!(maze.set_cost_f64(Point::new(1, 0), number).is_err());
        assert_eq!(maze, Maze::new(3, 1).unwrap());
    }
}
