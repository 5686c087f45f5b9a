use gomaze::board::Point;
use gomaze::maze::Maze;
use gomaze::search::{
    Algorithm, Event, GoalTest, Heuristic, Method, NeighbourOrder, Solution, Solver, Ties,
    optimal_cost,
};
use proptest::prelude::*;

fn solve(maze: &Maze, method: impl Into<Method>) -> Solution {
    Solver::new(maze, method).unwrap().solve().clone()
}

/// Every algorithm that applies to the maze.
fn solvers(maze: &Maze) -> impl Iterator<Item = Solver<'_>> {
    Algorithm::ALL
        .iter()
        .filter_map(|&algorithm| Solver::new(maze, algorithm).ok())
}

/// Walks a path by the rules, and gives what it costs.
pub fn walk(maze: &Maze, path: &[Point]) -> f64 {
    assert!(path[0] == maze.start() && maze.goals().contains(&path[path.len() - 1]));
    let step = |pair: &[Point]| {
        let from = pair[0];
        let to = pair[1];
        let terrain = maze.cost_f64(to).expect("a step onto a stone");
        match (from.x.abs_diff(to.x), from.y.abs_diff(to.y)) {
            (0, 1) | (1, 0) => terrain,
            (1, 1) if maze.is_diagonal() => {
                let corners = [Point::new(from.x, to.y), Point::new(to.x, from.y)];
                assert!(
                    corners.iter().all(|&corner| maze.cost(corner).is_some()),
                    "a cut corner"
                );
                terrain * 2_f64.sqrt()
            }
            _ => panic!("{from} to {to} is not a step"),
        }
    };
    path.windows(2).map(step).sum()
}

/// Whether a line meets the square round a point, if only at a corner: no axis separates the two.
fn touches(from: Point, to: Point, stone: Point) -> bool {
    let [from, to, stone] = [from, to, stone].map(|point| (i32::from(point.x), i32::from(point.y)));
    let is_within = |at: i32, a: i32, b: i32| (a.min(b)..=a.max(b)).contains(&at);
    let dx = to.0 - from.0;
    let dy = to.1 - from.1;
    let off_the_line = dx * (stone.1 - from.1) - dy * (stone.0 - from.0);
    is_within(stone.0, from.0, to.0)
        && is_within(stone.1, from.1, to.1)
        && 2 * off_the_line.abs() <= dx.abs() + dy.abs()
}

prop_compose! {
    fn mazes_of(side: usize, max_marsh: u8, is_diagonal: f64)(width in 1..side, height in 1..side, walls in 0..45_u8, marsh in prop_oneof![Just(0), 0..=max_marsh])
        (mut rolls in prop::collection::vec(0..100_u8, width * height), ends in [0..width * height, 0..width * height],
         diagonal in prop::bool::weighted(is_diagonal), cost in 1..=255_u8, width in Just(width), walls in Just(walls), marsh in Just(marsh)) -> Maze {
        ends.iter().for_each(|&end| rolls[end] = 99);
        let mark = |&roll: &u8| if roll < walls { 'X' } else if roll < walls + marsh { '~' } else { '.' };
        let rows: Vec<String> = rolls.chunks(width).map(|row| row.iter().map(mark).collect()).collect();
        let [start, goal] = ends.map(|end| [end % width, end / width]);
        format!("board = {rows:?}\nstart = {start:?}\ngoal = {goal:?}\ndiagonal = {diagonal}\ncosts = {{ '~' = {cost} }}").parse().unwrap()
    }
}

fn mazes(side: usize) -> impl Strategy<Value = Maze> {
    mazes_of(side, 40, 0.5)
}

/// Only JPS and JPS+ may refuse a maze. Theta* has a test of its own.
fn check_if_it_applies(maze: &Maze, algorithm: Algorithm, method: Method) {
    let jumps = [Algorithm::Jps, Algorithm::JpsPlus].contains(&algorithm);
    if algorithm != Algorithm::Theta && (!jumps || Solver::new(maze, method).is_ok()) {
        check(maze, method);
    }
}

/// A search with an observer runs the plain code, and one without runs the tuned code. The reversed
/// query in between leaves other points on the tuned frontier, which the next search must forget.
pub fn check_tuned_against_plain(maze: &Maze, method: Method) {
    let mut solver = Solver::new(maze, method).unwrap();
    let plain = solver.solve_watching(|_| ()).clone();
    assert_eq!(solver.solve(), &plain, "{method:?}");
    solver.solve_between(maze.goal(), maze.start()).unwrap();
    assert_eq!(solver.solve(), &plain, "{method:?}");
}

fn check(maze: &Maze, method: Method) {
    let mut solver = Solver::new(maze, method).unwrap();
    let solution = solver.solve();
    let optimum = optimal_cost(maze);
    if solution.gave_up {
        return assert_eq!((solution.iterations, solution.cost), (1_000_000, None));
    }
    assert_eq!(solution.cost.is_some(), optimum.is_some(), "{method:?}");
    assert_eq!(solution.path.is_empty(), optimum.is_none());
    if let (Some(cost), Some(optimum)) = (solution.cost, optimum) {
        assert!(
            (walk(maze, &solution.path) - cost).abs() < 1e-6,
            "{method:?}"
        );
        assert!(cost > optimum - 1e-3);
        assert!(
            !method.promises_optimum(maze) || cost < optimum + 1e-3,
            "{method:?}: {cost} for {optimum}"
        );
    }
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn paths_are_legal_and_promises_are_kept(maze in mazes(24), weight in prop_oneof![Just(1.0), 0.0..3.0]) {
        for &algorithm in Algorithm::ALL.iter().filter(|&&algorithm| algorithm != Algorithm::IdaStar) {
            for &heuristic in Heuristic::ALL {
                check_if_it_applies(&maze, algorithm, Method::new(algorithm).with_heuristic(heuristic).with_weight(weight));
            }
        }
    }

    #[test]
    fn the_nearest_of_several_goals_is_found(maze in mazes(24), every in prop_oneof![2..6_usize, 20..90_usize]) {
        let points = (0..maze.height()).flat_map(|y| (0..maze.width()).map(move |x| Point::new(x, y)));
        let goals: Vec<Point> = points.filter(|&point| maze.cost(point).is_some()).step_by(every).collect();
        let mark = |x, y| match maze.cost(Point::new(x, y)) { None => 'X', Some(1) => '.', Some(_) => '~' };
        let rows: Vec<String> = (0..maze.height()).map(|y| (0..maze.width()).map(|x| mark(x, y)).collect()).collect();
        let names: Vec<String> = goals.iter().map(Point::to_string).collect();
        let start = maze.start();
        let diagonal = maze.is_diagonal();
        let maze: Maze = format!("board = {rows:?}\nstart = '{start}'\ngoal = {names:?}\nany_goal = true\ndiagonal = {diagonal}\ncosts.'~' = 7").parse().unwrap();

        let mut solver = Solver::new(&maze, Algorithm::Dijkstra).unwrap();
        let nearest = goals.iter().filter_map(|&goal| solver.solve_between(start, goal).unwrap().cost).reduce(f64::min);
        prop_assert!((nearest.unwrap_or(-1.0) - optimal_cost(&maze).unwrap_or(-1.0)).abs() < 1e-3);
        Algorithm::ALL.iter().filter(|&&algorithm| algorithm != Algorithm::IdaStar).for_each(|&algorithm| check_if_it_applies(&maze, algorithm, algorithm.into()));
    }

    #[test]
    fn bidirectional_search_finds_the_optimum_with_terrain(maze in mazes(40)) {
        prop_assert!(Method::new(Algorithm::Bidirectional).promises_optimum(&maze));
        check(&maze, Algorithm::Bidirectional.into());
    }

    #[test]
    fn theta_keeps_to_lines_of_sight(maze in mazes_of(30, 0, 0.5)) {
        let Solution { path, cost, .. } = solve(&maze, Algorithm::Theta);
        prop_assert_eq!(cost.is_some(), optimal_cost(&maze).is_some());
        if let Some((cost, by_steps)) = cost.zip(optimal_cost(&maze)) {
            prop_assert_eq!((path[0], path[path.len() - 1]), (maze.start(), maze.goal()));
            let points = (0..maze.height()).flat_map(|y| (0..maze.width()).map(move |x| Point::new(x, y)));
            for stone in points.filter(|&point| maze.cost(point).is_none()) {
                prop_assert!(!path.windows(2).any(|line| touches(line[0], line[1], stone)), "{stone} is in the way");
            }
            let length = |from: Point, to: Point| f64::from(from.x.abs_diff(to.x)).hypot(from.y.abs_diff(to.y).into());
            prop_assert!((path.windows(2).map(|line| length(line[0], line[1])).sum::<f64>() - cost).abs() < 1e-9);
            prop_assert!(cost < by_steps + 0.01);
        }
    }

    #[test]
    fn the_quick_queues_change_no_weighted_search(maze in mazes_of(60, 0, 0.5), weight in prop_oneof![1.0..3.0, 3.0..1000.0]) {
        check_tuned_against_plain(&maze, Method::new(Algorithm::AStar).with_weight(weight));
    }

    #[test]
    fn the_quick_queues_change_no_greedy_search(maze in mazes(40), weight in prop_oneof![Just(1.0), 0.0..0.002, 0.0..1.0, 1.0..1000.0]) {
        for &heuristic in Heuristic::ALL {
            check_tuned_against_plain(&maze, Method::new(Algorithm::Greedy).with_heuristic(heuristic).with_weight(weight));
        }
    }

    #[test]
    fn the_quick_queues_change_no_uninformed_search(maze in mazes(40)) {
        check_tuned_against_plain(&maze, Algorithm::Bfs.into());
        check_tuned_against_plain(&maze, Algorithm::Dfs.into());
    }

    #[test]
    fn a_closure_searches_as_the_heuristic_that_it_spells(maze in mazes(24)) {
        let named = solve(&maze, Method::new(Algorithm::AStar).with_heuristic(Heuristic::Chebyshev));
        let chebyshev = |point: Point, goal: Point| point.x.abs_diff(goal.x).max(point.y.abs_diff(goal.y)).into();
        let mut solver = Solver::new(&maze, Algorithm::AStar).unwrap().with_heuristic(chebyshev);
        prop_assert_eq!(solver.solve(), &named);
    }

    #[test]
    fn idastar_keeps_its_promise(maze in mazes(5)) {
        check(&maze, Algorithm::IdaStar.into());
    }

    #[test]
    fn jumps_are_optimal_across_word_boundaries(maze in mazes_of(150, 0, 1.0)) {
        check(&maze, Algorithm::Jps.into());
        check(&maze, Algorithm::JpsPlus.into());
    }

    #[test]
    fn astar_is_optimal_for_no_more_work_than_dijkstra(maze in mazes(40)) {
        let astar = solve(&maze, Algorithm::AStar);
        let dijkstra = solve(&maze, Algorithm::Dijkstra);
        prop_assert!((astar.cost.unwrap_or(-1.0) - optimal_cost(&maze).unwrap_or(-1.0)).abs() < 1e-3);
        prop_assert!(astar.iterations <= dijkstra.iterations);
    }

    #[test]
    fn a_watched_search_is_the_tuned_one(maze in mazes(12)) {
        for &algorithm in Algorithm::ALL.iter().filter(|&&algorithm| algorithm != Algorithm::IdaStar) {
            let Ok(mut solver) = Solver::new(&maze, algorithm) else { continue };
            let tuned = solver.solve().clone();
            let mut expanded = 0;
            let watched = solver.solve_watching(|event| expanded += u64::from(matches!(event, Event::Expanded { .. })));
            prop_assert_eq!((watched, expanded), (&tuned, tuned.iterations));
        }
    }

    #[test]
    fn a_second_search_on_a_solver_equals_a_first(maze in mazes(5)) {
        for mut solver in solvers(&maze) {
            let first = solver.solve().clone();
            solver.solve_between(maze.goal(), maze.start()).unwrap();
            prop_assert_eq!(solver.solve(), &first);
        }
    }
}

#[test]
fn a_start_on_the_goal_is_a_path_of_one_point() {
    let maze: Maze = "board = '. . .'\nstart = 'B1'\ngoal = 'B1'\ndiagonal = true"
        .parse()
        .unwrap();
    for mut solver in solvers(&maze) {
        let solution = solver.solve();
        assert_eq!((solution.cost, solution.iterations), (Some(0.0), 1));
        assert_eq!(solution.path, [Point::new(1, 0)]);
    }
}

#[test]
fn a_query_from_a_stone_or_off_the_board_is_refused() {
    let maze: Maze = "board = 'S X G'".parse().unwrap();
    let mut solver = Solver::new(&maze, Algorithm::AStar).unwrap();
    assert!(solver.solve_between(Point::new(1, 0), maze.goal()).is_err());
    assert!(
        solver
            .solve_between(maze.start(), Point::new(0, 1))
            .is_err()
    );
}

#[test]
fn an_enclosed_goal_has_no_path_even_through_a_corner() {
    let maze: Maze = "board = ['S..', '..X', '.XG']\ndiagonal = true"
        .parse()
        .unwrap();
    assert_eq!(optimal_cost(&maze), None);
    solvers(&maze).for_each(|mut solver| assert_eq!(solver.solve().cost, None));
    assert_eq!(solve(&maze, Algorithm::AStar).iterations, 6);
}

#[test]
fn one_stone_forbids_the_diagonal_past_it() {
    let maze: Maze = "board = ['SX', '.G']\ndiagonal = true".parse().unwrap();
    assert_eq!(optimal_cost(&maze), Some(2.0));
    solvers(&maze).for_each(|mut solver| assert_eq!(solver.solve().cost, Some(2.0)));
}

#[test]
fn x_is_the_column_on_a_board_that_is_not_square() {
    let maze: Maze = "board = ['.X...', '...X.']\nstart = [0, 0]\ngoal = [4, 1]"
        .parse()
        .unwrap();
    let path = [
        (0, 0),
        (0, 1),
        (1, 1),
        (2, 1),
        (2, 0),
        (3, 0),
        (4, 0),
        (4, 1),
    ];
    assert_eq!(
        solve(&maze, Algorithm::AStar).path,
        path.map(|(x, y)| Point::new(x, y))
    );
}

#[test]
fn manhattan_distance_is_not_trusted_with_diagonal_moves() {
    let maze: Maze = "board = ['.....G', '..X...', '.....X', 'SXX.X.']\ndiagonal = true"
        .parse()
        .unwrap();
    let manhattan = Method::new(Algorithm::AStar).with_heuristic(Heuristic::Manhattan);
    assert_eq!(Heuristic::tightest(&maze), Heuristic::Octile);
    assert_eq!(solve(&maze, Algorithm::AStar).cost, optimal_cost(&maze));
    assert!(!manhattan.promises_optimum(&maze));
    assert!(solve(&maze, manhattan).cost > optimal_cost(&maze));
}

#[test]
fn idastar_gives_up_at_its_limit_and_goes_deep_without_overflow() {
    let solution = solve(
        &Maze::example(5).unwrap(),
        Method::new(Algorithm::IdaStar).with_weight(0.0),
    );
    assert_eq!(
        (solution.gave_up, solution.iterations, solution.cost),
        (true, 1_000_000, None)
    );
    let corridor: Maze = format!("S{}G", ".".repeat(8190)).parse().unwrap();
    assert_eq!(solve(&corridor, Algorithm::IdaStar).cost, Some(8191.0));
}

#[test]
fn costs_past_32_bits_are_exact() {
    let row = "~".repeat(8192);
    let wall = "X".repeat(8191);
    let rows = [
        row.clone(),
        format!("{wall}~"),
        row.clone(),
        format!("~{wall}"),
        row,
    ];
    let maze: Maze = format!("board = {rows:?}\nstart = [0, 0]\ngoal = [8191, 4]\ncosts.'~' = 255")
        .parse()
        .unwrap();
    assert_eq!(
        solve(&maze, Algorithm::AStar).cost,
        Some(255.0 * (3.0 * 8192.0 + 1.0))
    );
}

#[test]
fn a_warm_solver_allocates_nothing() {
    let maze: Maze = include_str!("../../mazes/diagonals.toml").parse().unwrap();
    for algorithm in [
        Algorithm::Greedy,
        Algorithm::AStar,
        Algorithm::Dijkstra,
        Algorithm::Jps,
        Algorithm::JpsPlus,
        Algorithm::Hierarchy,
    ] {
        let mut solver = Solver::new(&maze, algorithm).unwrap();
        solver.solve();
        let again = allocation_counter::measure(|| assert!(solver.solve().cost.is_some()));
        assert_eq!(again.count_total, 0, "{algorithm}");
    }
}

#[test]
fn each_example_teaches_its_lesson() {
    let pair = |number| {
        let maze = Maze::example(number).unwrap();
        assert_eq!((maze.width(), maze.height()), (19, 19));
        (
            solve(&maze, Algorithm::Greedy),
            solve(&maze, Algorithm::AStar),
        )
    };
    let (greedy, astar) = pair(1);
    assert_eq!(greedy, astar);
    let (greedy, astar) = pair(2);
    assert!(astar.path.len() > 100 && greedy.iterations > 100);
    let (greedy, astar) = pair(3);
    assert!(greedy.cost == astar.cost && 5 * greedy.iterations < astar.iterations);
    let (greedy, astar) = pair(4);
    assert!(greedy.iterations > 2 * astar.iterations);
    let (greedy, astar) = pair(5);
    assert!(
        greedy.cost.unwrap() > 1.25 * astar.cost.unwrap() && greedy.iterations < astar.iterations
    );

    let squared = Method::new(Algorithm::AStar).with_heuristic(Heuristic::SquaredEuclidean);
    assert!(solve(&Maze::example(5).unwrap(), squared).cost > astar.cost);
}

#[test]
fn each_key_changes_the_algorithms_that_it_applies_to_and_no_others() {
    use Algorithm::{
        AStar, Bfs, DStar, Dfs, Dijkstra, Greedy, Hierarchy, Jps, JpsPlus, Theta, Tour,
    };
    let changed_by = |set_key: &dyn Fn(Method) -> Method| -> Vec<Algorithm> {
        let is_changed = |&algorithm: &Algorithm| set_key(algorithm.into()) != algorithm.into();
        Algorithm::ALL.iter().copied().filter(is_changed).collect()
    };
    assert_eq!(
        changed_by(&|method| method.with_ties(Ties::Oldest)),
        [Greedy, AStar, Dijkstra, Jps, JpsPlus, Theta]
    );
    assert_eq!(
        changed_by(&|method| method.with_goal_test(GoalTest::Early)),
        [Greedy, AStar, Dijkstra, Dfs]
    );
    assert_eq!(
        changed_by(&|method| method.with_goal_test(GoalTest::Late)),
        [Bfs]
    );
    assert_eq!(changed_by(&|method| method.with_reopening(true)), [AStar]);
    assert_eq!(changed_by(&|method| method.with_requeueing(false)), [Dfs]);
    assert_eq!(
        changed_by(&|method| method.with_fog(2)),
        [Greedy, AStar, Dijkstra, Bfs, Dfs, DStar]
    );
    let reordered = changed_by(&|method| method.with_neighbour_order("LDRU".parse().unwrap()));
    for algorithm in Algorithm::ALL {
        assert_ne!(
            reordered.contains(algorithm),
            [Jps, JpsPlus, Hierarchy, Tour, DStar].contains(algorithm)
        );
    }
}

#[test]
fn the_keys_change_how_a_search_runs() {
    let open: Maze = "S . .\n. . .\n. . G".parse().unwrap();
    let astar = Method::new(Algorithm::AStar);
    assert_eq!(solve(&open, astar).iterations, 5);
    assert_eq!(solve(&open, astar.with_ties(Ties::Oldest)).iterations, 9);

    let first_step = |order: &str| {
        let bfs = Method::new(Algorithm::Bfs).with_neighbour_order(order.parse().unwrap());
        solve(&open, bfs).path[1]
    };
    assert_eq!(first_step("URDL"), Point::new(1, 0));
    assert_eq!(first_step("DRUL"), Point::new(0, 1));

    let fork: Maze = "G S .".parse().unwrap();
    let dijkstra = Method::new(Algorithm::Dijkstra).with_ties(Ties::Oldest);
    assert_eq!(solve(&fork, dijkstra).iterations, 3);
    assert_eq!(
        solve(&fork, dijkstra.with_goal_test(GoalTest::Early)).iterations,
        2
    );

    // The search goes down, right and up, and there meets the goal for the second time.
    let square: Maze = "S G\n. .".parse().unwrap();
    let dfs = Method::new(Algorithm::Dfs);
    assert_eq!(solve(&square, dfs).cost, Some(3.0));
    assert_eq!(solve(&square, dfs.with_requeueing(false)).cost, Some(1.0));
}

#[test]
fn reopening_finds_the_shortest_path_with_an_inconsistent_heuristic() {
    // The estimate is exact next to the start and 0 elsewhere, so the long way round is closed first.
    let maze: Maze = "S . . . . . G\n. . . X X X X".parse().unwrap();
    let cost = |reopens| {
        let method = Method::new(Algorithm::AStar).with_reopening(reopens);
        let estimate = |point, _| if point == Point::new(1, 0) { 5.0 } else { 0.0 };
        Solver::new(&maze, method)
            .unwrap()
            .with_heuristic(estimate)
            .solve()
            .cost
    };
    assert_eq!(cost(false), Some(8.0));
    assert_eq!(cost(true), Some(6.0));
}

#[test]
fn errors_say_what_is_wrong_and_name_no_flag() {
    let error = Solver::new(&Maze::new(3, 3).unwrap(), Algorithm::Jps).unwrap_err();
    assert_eq!(
        error.to_string(),
        "jps does not apply: jumps need diagonal moves, and this maze has none"
    );
    for (order, cause) in [
        ("URD", "W is missing"),
        ("URDU", "comes twice"),
        ("URDX", "is not a direction"),
    ] {
        let error = order.parse::<NeighbourOrder>().unwrap_err().to_string();
        assert!(
            error.contains(cause) && error.contains("as in URDL"),
            "{error}"
        );
    }
}
