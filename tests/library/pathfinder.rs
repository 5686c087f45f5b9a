//! Sharing and editing prepared maps, preparing them within a budget, and distance fields.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use gomaze::board::Point;
use gomaze::maze::{Kind, Maze, Recipe};
use gomaze::search::{
    Algorithm, DistanceField, Method, Pathfinder, SearchError, Searcher, optimal_cost,
};
use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::{RngExt, SeedableRng};

use crate::search::walk;

fn any_point(maze: &Maze, rng: &mut Rng) -> Point {
    Point::new(
        rng.random_range(0..maze.width()),
        rng.random_range(0..maze.height()),
    )
}

fn open_point(maze: &Maze, rng: &mut Rng) -> Point {
    std::iter::repeat_with(|| any_point(maze, rng))
        .find(|&point| maze.cost(point).is_some())
        .unwrap()
}

/// A generated maze. With `rough` as `Some(n)`, about one open point in `n` has terrain.
fn maze_of(kind: Kind, side: u16, is_diagonal: bool, rough: Option<u32>, rng: &mut Rng) -> Maze {
    let walls = Recipe::new(kind, side, side - 3, rng.random())
        .unwrap()
        .generate();
    let cost = |point| match walls.cost(point) {
        Some(_) if rough.is_some_and(|every| rng.random_ratio(1, every)) => rng.random_range(2..20),
        cost => cost.unwrap_or(0),
    };
    let mut maze = Maze::map_from_fn(walls.width(), walls.height(), cost).unwrap();
    maze.set_diagonal(is_diagonal);
    maze
}

/// Checks some random queries against the `pathfinding` crate.
fn check(pathfinder: &Pathfinder, searcher: &mut Searcher, queries: usize, rng: &mut Rng) {
    let mut asked = pathfinder.maze().clone();
    for _ in 0..queries {
        asked.set_start(open_point(&asked, rng)).unwrap();
        asked.set_goal(open_point(&asked, rng)).unwrap();
        let solution = searcher
            .solve_between(pathfinder, asked.start(), asked.goal())
            .unwrap();
        let costs = [
            solution.cost,
            solution.cost.map(|_| walk(&asked, &solution.path)),
        ];
        let optimum = optimal_cost(&asked).unwrap_or(-1.0);
        assert!(
            costs
                .iter()
                .all(|cost| (cost.unwrap_or(-1.0) - optimum).abs() < 1e-3),
            "{} gives {costs:?} for {optimum} in\n{}",
            pathfinder.algorithm(),
            asked.to_toml()
        );
    }
}

#[test]
fn the_hierarchy_matches_the_crate_on_every_kind_of_maze() {
    let mut rng = Rng::seed_from_u64(1);
    let mut searcher = Searcher::new();
    for &kind in Kind::ALL {
        // A trap takes seconds to find on a larger board.
        let side = if kind == Kind::Trap { 8 } else { 90 };
        for (is_diagonal, rough) in [false, true]
            .into_iter()
            .flat_map(|moves| [None, Some(1), Some(40)].map(|rough| (moves, rough)))
        {
            let pathfinder = Pathfinder::new(
                maze_of(kind, side, is_diagonal, rough, &mut rng),
                Algorithm::Hierarchy,
            )
            .unwrap();
            assert_eq!(pathfinder.algorithm(), Algorithm::Hierarchy);
            check(&pathfinder, &mut searcher, 12, &mut rng);
        }
    }
}

#[test]
fn every_algorithm_follows_edits() {
    let mut rng = Rng::seed_from_u64(2);
    let mut searcher = Searcher::new();
    for algorithm in [
        Algorithm::AStar,
        Algorithm::Jps,
        Algorithm::JpsPlus,
        Algorithm::Hierarchy,
    ] {
        // The wider one needs more than one word for a row of the scanner's bits.
        for side in [9, 70] {
            let mut pathfinder = Pathfinder::new(
                maze_of(Kind::Scatter, side, true, None, &mut rng),
                algorithm,
            )
            .unwrap();
            for round in 0..40 {
                for _ in 0..side {
                    let point = any_point(pathfinder.maze(), &mut rng);
                    if rng.random_ratio(1, 4) {
                        pathfinder.set_wall(point)
                    } else {
                        pathfinder.set_cost(point, 1)
                    }
                    .unwrap();
                }
                let marsh = (round % 5 == 4).then(|| any_point(pathfinder.maze(), &mut rng));
                marsh
                    .iter()
                    .for_each(|&point| pathfinder.set_cost(point, 9).unwrap());
                let stand_in = if marsh.is_some() || algorithm == Algorithm::AStar {
                    Algorithm::AStar
                } else {
                    Algorithm::Jps
                };
                assert!([stand_in, algorithm].contains(&pathfinder.algorithm()));
                check(&pathfinder, &mut searcher, 3, &mut rng);
                marsh
                    .iter()
                    .for_each(|&point| pathfinder.set_cost(point, 1).unwrap());
                if round % 8 == 0 {
                    pathfinder.prepare();
                    assert_eq!(pathfinder.algorithm(), algorithm);
                    check(&pathfinder, &mut searcher, 3, &mut rng);
                }
            }
        }
    }
}

#[test]
fn the_tables_come_back_by_themselves_and_no_answer_is_wrong_meanwhile() {
    let mut rng = Rng::seed_from_u64(7);
    let mut searcher = Searcher::new();
    for algorithm in [Algorithm::JpsPlus, Algorithm::Hierarchy] {
        let maze = maze_of(Kind::Scatter, 40, true, None, &mut rng);
        let mut pathfinder = Pathfinder::new(maze, algorithm).unwrap();
        for round in 1..=12 {
            pathfinder
                .set_wall(open_point(pathfinder.maze(), &mut rng))
                .unwrap();
            assert_eq!(pathfinder.algorithm(), Algorithm::Jps);
            check(&pathfinder, &mut searcher, 1, &mut rng);
            // In the other rounds, the next edit is likely to cut the rebuild short.
            let began = Instant::now();
            while round % 3 == 0 && pathfinder.algorithm() != algorithm {
                assert!(
                    began.elapsed() < Duration::from_secs(120),
                    "the tables stay away"
                );
                check(&pathfinder, &mut searcher, 1, &mut rng);
            }
            check(&pathfinder, &mut searcher, 2, &mut rng);
        }
        pathfinder.set_prepares_itself(false);
        pathfinder
            .set_wall(open_point(pathfinder.maze(), &mut rng))
            .unwrap();
        check(&pathfinder, &mut searcher, 300, &mut rng);
        assert_eq!(pathfinder.algorithm(), Algorithm::Jps);
    }
}

#[test]
fn an_edit_that_changes_nothing_keeps_the_tables() {
    let mut pathfinder = Pathfinder::new(Maze::new(2, 1).unwrap(), Algorithm::Hierarchy).unwrap();
    let [left, right, outside] = [0, 1, 2].map(|x| Point::new(x, 0));
    pathfinder.set_cost(left, 1).unwrap();
    assert!(pathfinder.set_wall(outside).is_err() && pathfinder.set_cost(left, 0).is_err());
    assert_eq!(pathfinder.algorithm(), Algorithm::Hierarchy);
    pathfinder.set_wall(left).unwrap();
    assert!(pathfinder.set_wall(right).is_err());
    assert_eq!(
        Searcher::new().solve_between(&pathfinder, left, right),
        Err(SearchError::NotOpen(left))
    );
}

#[test]
fn any_budget_is_kept_and_leaves_the_answers_shortest() {
    let mut rng = Rng::seed_from_u64(3);
    let mut searcher = Searcher::new();
    let method = Method::new(Algorithm::Hierarchy).with_threads(1);
    let mut partial = 0;
    for (is_diagonal, rough) in [(true, None), (false, Some(2)), (true, Some(30))] {
        let maze = maze_of(Kind::Scatter, 130, is_diagonal, rough, &mut rng);
        let mut stages = Vec::new();
        for bytes in (0..14).map(|step| (150_000.0 * 1.4_f64.powi(step)) as usize) {
            let copy = maze.clone();
            let mut pathfinder = None;
            let memory = allocation_counter::measure(|| {
                pathfinder = Pathfinder::new(copy, method.with_memory_budget(bytes)).ok()
            });
            assert!(
                memory.bytes_max <= bytes as u64,
                "{} bytes of {bytes}",
                memory.bytes_max
            );
            let pathfinder = pathfinder.unwrap();
            stages.push((
                pathfinder.algorithm() == Algorithm::Hierarchy,
                pathfinder.is_cut_short(),
            ));
            check(&pathfinder, &mut searcher, 3, &mut rng);
        }
        stages.dedup();
        partial += usize::from(stages.len() == 3);
        stages.retain(|&stage| stage != (true, true));
        assert_eq!(stages, [(false, true), (true, false)]);
        for millis in [0, 2, 10, 50] {
            let hurried = Pathfinder::new(
                maze.clone(),
                method.with_time_budget(Duration::from_millis(millis)),
            );
            check(&hurried.unwrap(), &mut searcher, 3, &mut rng);
        }
    }
    assert!(partial > 0, "no budget left a hierarchy that was cut short");
}

#[test]
fn a_goal_out_of_reach_takes_no_search() {
    let halves = Maze::map_from_fn(41, 40, |point| u8::from(point.x != 20)).unwrap();
    for method in [
        Method::new(Algorithm::Hierarchy),
        Method::new(Algorithm::Hierarchy).with_memory_budget(0),
    ] {
        let pathfinder = Pathfinder::new(halves.clone(), method).unwrap();
        let mut searcher = Searcher::new();
        let solution = searcher
            .solve_between(&pathfinder, Point::new(0, 0), Point::new(40, 0))
            .unwrap();
        assert_eq!((solution.cost, solution.iterations), (None, 0));
    }
}

#[test]
fn threads_share_a_pathfinder_and_allocate_nothing_after_their_first_query() {
    let progress = Mutex::new(Vec::new());
    let maze = maze_of(
        Kind::Rooms,
        150,
        true,
        Some(200),
        &mut Rng::seed_from_u64(4),
    );
    let pathfinder = &Pathfinder::with_progress(maze, Algorithm::Hierarchy, |done| {
        progress.lock().unwrap().push(done)
    })
    .unwrap();
    let progress = progress.into_inner().unwrap();
    assert!(progress.len() > 10 && progress.is_sorted() && progress.last() == Some(&1.0));
    std::thread::scope(|scope| {
        for seed in 0..3 {
            scope.spawn(move || {
                let mut rng = Rng::seed_from_u64(seed);
                let mut searcher = Searcher::new();
                check(pathfinder, &mut searcher, 1, &mut rng);
                let memory = allocation_counter::measure(|| {
                    for _ in 0..500 {
                        let [start, goal] =
                            [(); 2].map(|()| open_point(pathfinder.maze(), &mut rng));
                        searcher.solve_between(pathfinder, start, goal).unwrap();
                    }
                });
                assert_eq!(memory.count_total, 0);
            });
        }
    });
}

#[test]
fn a_field_leads_every_point_to_its_nearest_goal() {
    let mut rng = Rng::seed_from_u64(5);
    for round in 0..24 {
        let mut maze = maze_of(
            Kind::Scatter,
            14,
            round % 2 == 0,
            (round % 4 < 2).then_some(3),
            &mut rng,
        );
        maze.set_goal(open_point(&maze, &mut rng)).unwrap();
        (0..round % 3).for_each(|_| maze.add_goal(open_point(&maze, &mut rng)).unwrap());
        let field = DistanceField::new(&maze, maze.goals()).unwrap();
        for point in (0..=maze.height()).flat_map(|y| (0..=14).map(move |x| Point::new(x, y))) {
            let optimum = maze
                .set_start(point)
                .ok()
                .and_then(|()| optimal_cost(&maze));
            let path: Vec<Point> =
                std::iter::successors(Some(point), |&at| field.next_step(at)).collect();
            assert_eq!(field.cost(point).is_some(), optimum.is_some());
            match optimum.zip(field.cost(point)) {
                Some((optimum, cost)) => {
                    assert!((walk(&maze, &path) - optimum).abs() + (cost - optimum).abs() < 1e-3)
                }
                None => assert_eq!(path, [point]),
            }
        }
    }
    let stone = Point::new(1, 0);
    assert_eq!(
        DistanceField::new(&"SXG".parse().unwrap(), &[stone]).err(),
        Some(SearchError::NotOpen(stone))
    );
}
