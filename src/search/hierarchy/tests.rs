//! Checks every form that a hierarchy can take against the `pathfinding` crate's Dijkstra.

use super::*;
use crate::maze::Maze;
use crate::search::grid::steps::{Exits, STRAIGHT, path_cost};
use crate::search::{DistanceField, optimal_cost};
use crate::util::random::{self, Rng};

/// Blocks, diamonds and specks of wall, and in half of the maps of terrain too.
fn random_map(seed: u64, side: usize) -> (Maze, Rng) {
    let mut rng = random::seeded(seed);
    let mut below = |bound| random::below(&mut rng, bound);
    let [width, height] = [(); 2].map(|()| 2 + below(side));
    let costs: &[u8] = if seed % 4 < 2 {
        &[0, 0, 1]
    } else {
        &[0, 0, 1, 2, 3, 255]
    };
    let mut cells = vec![1; width * height];
    let largest = [1, 3, 8][below(3)];
    for _ in 0..below(2 + cells.len() / (2 * largest * largest)) {
        let x = below(width);
        let y = below(height);
        let reach = [below(largest), below(largest)];
        let cost = costs[below(costs.len())];
        let is_diamond = below(2) == 0;
        for (index, cell) in cells.iter_mut().enumerate() {
            let dx = x.abs_diff(index % width);
            let dy = y.abs_diff(index / width);
            if if is_diamond {
                dx + dy <= reach[0]
            } else {
                dx <= reach[0] && dy <= reach[1]
            } {
                *cell = cost;
            }
        }
    }
    cells[0] = 1;
    let cost = |point: Point| cells[usize::from(point.y) * width + usize::from(point.x)];
    let mut map = Maze::map_from_fn(width as u16, height as u16, cost).unwrap();
    map.set_diagonal(seed.is_multiple_of(2));
    (map, rng)
}

fn open_points(map: &Maze) -> Vec<Point> {
    map.size()
        .points()
        .filter(|&point| map.is_open(point))
        .collect()
}

static NEVER_ABANDONED: AtomicBool = AtomicBool::new(false);

fn prepared(steps: &Steps, wanted_core: usize, threads: usize) -> Hierarchy {
    let mut tracker = BudgetTracker::new(
        Budget {
            threads: Some(threads),
            ..Budget::DEFAULT
        },
        (&|_| {}, &NEVER_ABANDONED),
    );
    Hierarchy::build(steps, &Regions::of(steps.maze), wanted_core, &mut tracker).unwrap()
}

fn check(
    hierarchy: &Hierarchy,
    steps: &Steps,
    scratch: &mut Scratch,
    asked: &Maze,
    optimum: Option<f64>,
) {
    let mut path = Vec::new();
    let (units, _) = hierarchy.search(steps, (asked.start(), asked.goals()), scratch, &mut path);
    let Some(optimum) = optimum else {
        return assert_eq!(path, []);
    };
    let units = units.unwrap();
    assert_eq!(path.first(), Some(&asked.start()), "{}", asked.to_toml());
    assert!(asked.is_goal(path[path.len() - 1]));
    for step in path.windows(2) {
        assert!(
            steps
                .exits(step[0])
                .any(|exit| exit.advance(step[0], 1) == step[1]),
            "{step:?}"
        );
    }
    let cost = path_cost(asked, &path);
    assert!(
        (cost - optimum).abs() < 1e-3,
        "{cost} for {optimum} in\n{}",
        asked.to_toml()
    );
    assert!((units as f64 / STRAIGHT as f64 / cost - 1.0).abs() < 1e-6 || units == 0);
}

#[test]
fn any_core_and_either_crossing_give_a_shortest_path() {
    let mut scratch = Scratch::default();
    for seed in 0..400 {
        let (map, mut rng) = random_map(seed, 28);
        let exits = Exits::of(&map);
        let open = open_points(&map);
        let steps = exits.steps(&map);
        let mut shapes = vec![
            prepared(&steps, 0, 1),
            prepared(&steps, 12, 1),
            prepared(&steps, usize::MAX, 1),
        ];
        for (wanted_core, bytes) in [(12, usize::MAX), (usize::MAX, usize::MAX), (30, 0)] {
            let mut hierarchy = prepared(&steps, wanted_core, 1);
            let tracker = BudgetTracker::new(
                Budget {
                    bytes,
                    ..Budget::DEFAULT
                },
                (&|_| {}, &NEVER_ABANDONED),
            );
            hierarchy.core_index = CoreIndex::Landmarks(Landmarks::new(
                &hierarchy.graph,
                &Regions::of(&map),
                &tracker,
            ));
            shapes.push(hierarchy);
        }
        for query in 0..12 {
            let mut asked = map.clone();
            let mut pick = || random::pick(&mut rng, &open).unwrap();
            asked.set_start(pick()).unwrap();
            asked.set_goal(pick()).unwrap();
            (0..query % 4 / 3 * 3).for_each(|_| asked.add_goal(pick()).unwrap());
            let optimum = optimal_cost(&asked);
            shapes
                .iter()
                .for_each(|shape| check(shape, &steps, &mut scratch, &asked, optimum));
        }
    }
}

#[test]
fn every_pair_of_points_on_small_maps() {
    let mut scratch = Scratch::default();
    for seed in 1000..1160 {
        let (map, _) = random_map(seed, 10);
        let exits = Exits::of(&map);
        let mut asked = map.clone();
        let steps = exits.steps(&map);
        let hierarchy = prepared(&steps, seed as usize % 7, 1);
        let regions = Regions::of(&map);
        for goal in open_points(&map) {
            asked.set_goal(goal).unwrap();
            let field = DistanceField::of(&asked);
            for start in open_points(&map) {
                asked.set_start(start).unwrap();
                assert_eq!(
                    regions.at(start) == regions.at(goal),
                    field.cost(start).is_some()
                );
                check(&hierarchy, &steps, &mut scratch, &asked, field.cost(start));
            }
        }
    }
}

#[test]
fn costs_too_large_for_an_edge_or_a_label_fall_to_landmarks() {
    // A corridor that winds for some 45,000 steps at cost 255, where 17,100 fill 32 bits.
    let is_gap = |Point { x, y }| y % 2 == 0 || x == [299, 0][usize::from(y / 2 % 2)];
    let mut map = Maze::map_from_fn(300, 299, |point| 255 * u8::from(is_gap(point))).unwrap();
    map.set_goal(Point::new(0, 298)).unwrap();
    let exits = Exits::of(&map);
    let hierarchy = prepared(&exits.steps(&map), 0, 1);
    assert!(matches!(hierarchy.core_index, CoreIndex::Landmarks(_)));
    check(
        &hierarchy,
        &exits.steps(&map),
        &mut Scratch::default(),
        &map,
        optimal_cost(&map),
    );
}

#[test]
fn the_result_does_not_depend_on_the_threads() {
    let is_open =
        |Point { x, y }| !random::scramble(u64::from(x) << 16 | u64::from(y)).is_multiple_of(8);
    let mut map = Maze::map_from_fn(110, 110, |point| is_open(point).into()).unwrap();
    map.set_diagonal(true);
    let exits = Exits::of(&map);
    let [one, three] = [1, 3].map(|threads| prepared(&exits.steps(&map), 1500, threads));
    assert!(one.graph.core().len() > 1000 && one.graph.first_in_core > 1000);
    assert!(format!("{one:?}") == format!("{three:?}"));
}
