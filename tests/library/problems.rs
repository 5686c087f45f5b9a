//! The searches on any problem, and the walks over goals and keys.

use std::collections::{BTreeSet, HashMap};

use gomaze::board::Point;
use gomaze::maze::{Corners, Maze, ReadOptions};
use gomaze::search::problem::{self, Problem};
use gomaze::search::{
    Algorithm, Event, GoalTest, Heuristic, Method, SearchError, Solver, Ties, WalkHeuristic,
    optimal_cost,
};
use pathfinding::directed::dijkstra::dijkstra;
use proptest::prelude::*;
use proptest::sample::select;

const ON_ANY_PROBLEM: [Algorithm; 7] = {
    use Algorithm::{AStar, Bfs, Dfs, Dijkstra, Greedy, IdaStar, Iddfs};
    [Greedy, AStar, Dijkstra, Bfs, Dfs, Iddfs, IdaStar]
};
const OFFSETS: [(i16, i16); 8] = [
    (0, -1),
    (1, 0),
    (0, 1),
    (-1, 0),
    (1, -1),
    (1, 1),
    (-1, 1),
    (-1, -1),
];

/// The steps from a point, by the rules as the manual gives them, at 985 to a straight step.
fn steps(maze: &Maze, from: Point) -> Vec<(Point, u64)> {
    steps_among_doors(maze, from, &HashMap::new())
}

fn steps_among_doors(
    maze: &Maze,
    from: Point,
    letters: &HashMap<Point, char>,
) -> Vec<(Point, u64)> {
    let at = |dx, dy| {
        Point::new(
            from.x.wrapping_add_signed(dx),
            from.y.wrapping_add_signed(dy),
        )
    };
    let step = |&(dx, dy): &(i16, i16)| {
        let terrain = u64::from(maze.cost(at(dx, dy))?);
        let stones = [at(dx, 0), at(0, dy)]
            .iter()
            .filter(|&point| {
                maze.cost(*point).is_none()
                    || letters.get(point).is_some_and(char::is_ascii_uppercase)
            })
            .count();
        let may_pass = match maze.corners() {
            Corners::Never => stones == 0,
            Corners::One => stones < 2,
            _ => true,
        };
        match dx * dy {
            0 => Some((at(dx, dy), 985 * terrain)),
            _ => (maze.is_diagonal() && may_pass).then_some((at(dx, dy), 1393 * terrain)),
        }
    };
    OFFSETS.iter().filter_map(step).collect()
}

struct MazeProblem<'a>(&'a Maze, Ties);

impl Problem for MazeProblem<'_> {
    type State = Point;

    fn start(&self) -> Point {
        self.0.start()
    }

    fn successors(&self, &point: &Point) -> impl IntoIterator<Item = (Point, f64)> {
        steps(self.0, point)
            .into_iter()
            .map(|(next, cost)| (next, cost as f64))
    }

    fn is_goal(&self, &point: &Point) -> bool {
        point == self.0.goal()
    }

    fn heuristic(&self, point: &Point) -> f64 {
        let goal = self.0.goal();
        985.0 * f64::from(point.x.abs_diff(goal.x) + point.y.abs_diff(goal.y))
    }

    fn tie_order(&self, point: &Point) -> u64 {
        let [x, y] = [point.x, point.y].map(u64::from);
        if self.1 == Ties::Reading {
            100 * y + x
        } else {
            100 * x + 99 - y
        }
    }
}

/// A board of 6×5 points: the start, then some marks, and the rest floor, stones or marsh.
fn boards(marks: &'static str, rest: &'static str) -> impl Strategy<Value = String> {
    let rest = prop::collection::vec(select(rest.chars().collect::<Vec<_>>()), 30 - marks.len());
    let cells = rest
        .prop_map(move |rest| marks.chars().chain(rest).collect::<Vec<_>>())
        .prop_shuffle();
    cells.prop_map(|cells| {
        let rows: Vec<String> = cells.chunks(6).map(|row| row.iter().collect()).collect();
        format!("board = '''\n{}\n'''\n[costs]\n'~' = 4\n", rows.join("\n"))
    })
}

fn moves() -> impl Strategy<Value = ReadOptions> {
    (any::<bool>(), select(Corners::ALL)).prop_map(|(is_diagonal, corners)| {
        ReadOptions::default()
            .with_diagonal(is_diagonal)
            .with_corners(corners)
    })
}

fn letters_of(board: &str) -> HashMap<Point, char> {
    let rows = (0..).zip(board.lines().skip(1).take(5));
    let marks = rows.flat_map(|(y, row)| {
        (0..)
            .zip(row.chars())
            .map(move |(x, mark)| (Point::new(x, y), mark))
    });
    marks
        .filter(|(_, mark)| "abcdABCD".contains(*mark))
        .collect()
}

/// Follows a step in the plainest form of a state: a point and every goal and key that was passed.
fn after(
    maze: &Maze,
    letters: &HashMap<Point, char>,
    passed: &BTreeSet<Point>,
    next: Point,
) -> Option<BTreeSet<Point>> {
    let has_key = |door: &char| {
        passed
            .iter()
            .any(|at| letters.get(at) == Some(&door.to_ascii_lowercase()))
    };
    if letters
        .get(&next)
        .is_some_and(|letter| letter.is_ascii_uppercase() && !has_key(letter))
    {
        return None;
    }
    let counts =
        maze.goals().contains(&next) || letters.get(&next).is_some_and(char::is_ascii_lowercase);
    Some(
        passed
            .iter()
            .copied()
            .chain(counts.then_some(next))
            .collect(),
    )
}

/// Holds every search of a walk to Dijkstra's algorithm over all the states.
fn check_walk(maze: &Maze, letters: &HashMap<Point, char>, returns: bool) {
    let is_done = |(point, passed): &(Point, BTreeSet<Point>)| {
        maze.goals().iter().all(|goal| passed.contains(goal))
            && (!returns || *point == maze.start())
    };
    let successors = |(point, passed): &(Point, BTreeSet<Point>)| {
        let steps = steps_among_doors(maze, *point, letters).into_iter();
        steps
            .filter_map(|(next, cost)| Some(((next, after(maze, letters, passed, next)?), cost)))
            .collect::<Vec<_>>()
    };
    let truth =
        dijkstra(&(maze.start(), BTreeSet::new()), successors, is_done).map(|(_, cost)| cost);
    let astar = Method::new(Algorithm::AStar);
    let admissible = [
        WalkHeuristic::Count,
        WalkHeuristic::Farthest,
        WalkHeuristic::Mst,
    ];
    let methods = (admissible
        .map(|heuristic| astar.with_walk_heuristic(heuristic))
        .into_iter())
    .chain([astar.with_heuristic(Heuristic::Octile)])
    .chain(
        [
            Algorithm::Tour,
            Algorithm::Dijkstra,
            Algorithm::Greedy,
            Algorithm::Dfs,
        ]
        .map(Method::new),
    );
    for (index, method) in methods.enumerate() {
        let solution = Solver::new(maze, method).unwrap().solve().clone();
        assert_eq!(solution.cost.is_some(), truth.is_some(), "{method:?}");
        let Some(truth) = truth else { continue };
        let mut state = (solution.path[0], BTreeSet::new());
        let mut cost = 0;
        for &point in &solution.path[1..] {
            let step = successors(&state)
                .into_iter()
                .find(|(next, _)| next.0 == point);
            let (next, step) = step.unwrap_or_else(|| panic!("{method:?} steps to {point}"));
            state = next;
            cost += step;
        }
        assert!(
            solution.path[0] == maze.start() && is_done(&state),
            "{method:?}"
        );
        assert!((solution.cost.unwrap() - cost as f64 / 985.0).abs() < 1e-3);
        assert!(
            index >= 6 || cost == truth,
            "{method:?}: {cost} for {truth}"
        );
    }
    let optimum = optimal_cost(maze).map(|cost| (985.0 * cost).round() as u64);
    assert_eq!(optimum, truth);
}

proptest! {
    #![proptest_config(crate::seeded(150))]

    #[test]
    fn a_maze_as_a_problem_is_searched_step_for_step_as_the_maze(
        board in boards("SG", "......X~"),
        options in moves(),
        ties in select(Ties::ALL),
        goal_test in select(GoalTest::ALL),
        (weight, reopens, requeues) in (select(vec![1.0, 1.0, 3.0]), any::<bool>(), any::<bool>()),
    ) {
        let maze = Maze::from_bytes_with(board.as_bytes(), &options).unwrap();
        let can_deepen = optimal_cost(&maze).is_some_and(|cost| cost < 9.0);
        for algorithm in ON_ANY_PROBLEM.into_iter().filter(|&one| one != Algorithm::IdaStar || can_deepen) {
            let usual = Method::new(algorithm).with_heuristic(Heuristic::Manhattan);
            let varied = usual.with_ties(ties).with_goal_test(goal_test).with_weight(weight).with_reopening(reopens).with_requeueing(requeues);
            for method in [usual, varied] {
                let mut solver = Solver::new(&maze, method).unwrap();
                let mut expanded = Vec::new();
                solver.solve_watching(|event| if let Event::Expanded { point, .. } = event { expanded.push(point) });
                let tuned = solver.solve();
                let problem = MazeProblem(&maze, ties);
                let found = problem::solve(&problem, method).unwrap();
                prop_assert_eq!((&found.path, found.iterations), (&tuned.path, tuned.iterations), "{:?}", method);
                prop_assert!((found.cost.unwrap_or(0.0) / 985.0 - tuned.cost.unwrap_or(0.0)).abs() < 1e-3);
                let traced = problem::trace(&problem, method, 500).unwrap();
                prop_assert!(traced.iter().map(|row| row.expanded.state).eq(expanded.into_iter().take(500)));
            }
        }
    }

    #[test]
    fn a_walk_over_every_goal_is_as_short_as_a_plain_search_finds(
        board in prop_oneof![boards("SG", "....X"), boards("SGGGG", ".....X~"), boards("SGGGGGGGG", "....X")],
        options in moves(),
        returns in any::<bool>(),
    ) {
        let options = options.with_visit_all(true).with_return(returns);
        let maze = Maze::from_bytes_with(board.as_bytes(), &options).unwrap();
        check_walk(&maze, &HashMap::new(), returns);
        let saved: Maze = maze.to_toml().parse().unwrap();
        prop_assert_eq!(saved.to_toml(), maze.to_toml());
        prop_assert_eq!(optimal_cost(&saved), optimal_cost(&maze));
    }

    #[test]
    fn a_walk_with_keys_is_as_short_as_a_plain_search_finds(
        board in prop_oneof![boards("@abcdABCDAB", "...#~"), boards("@GabcAABBCC", "..#")],
        options in moves(),
    ) {
        let maze = Maze::from_bytes_with(board.as_bytes(), &options.with_keys(true)).unwrap();
        check_walk(&maze, &letters_of(&board), false);
        let saved: Maze = maze.to_toml().parse().unwrap();
        prop_assert_eq!(optimal_cost(&saved), optimal_cost(&maze));
    }

    #[test]
    fn every_algorithm_keeps_to_the_rule_for_corners(board in boards("SG", "..X"), options in moves()) {
        let maze = Maze::from_bytes_with(board.as_bytes(), &options).unwrap();
        let truth = dijkstra(&maze.start(), |&point| steps(&maze, point), |&point| point == maze.goal());
        let truth = truth.map(|(_, cost)| cost);
        prop_assert_eq!(optimal_cost(&maze).map(|cost| (985.0 * cost).round() as u64), truth);
        for &algorithm in Algorithm::ALL.iter().filter(|&&one| !matches!(one, Algorithm::IdaStar | Algorithm::Theta)) {
            let Ok(mut solver) = Solver::new(&maze, algorithm) else { continue };
            let path = &solver.solve().path;
            let step = |pair: &[Point]| steps(&maze, pair[0]).into_iter().find(|step| step.0 == pair[1]).unwrap().1;
            let cost = (!path.is_empty()).then(|| path.windows(2).map(step).sum::<u64>());
            prop_assert_eq!(cost.is_some(), truth.is_some());
            prop_assert!(cost == truth || !Method::new(algorithm).promises_optimum(&maze), "{}", algorithm);
        }
    }
}

/// Branch and bound is needed only with more goals than a plain search can take.
#[test]
fn tour_agrees_with_a_star_on_many_goals() {
    for seed in 0..40_u16 {
        let recipe = gomaze::maze::Recipe::new(gomaze::maze::Kind::Scatter, 14, 12, seed.into());
        let mut maze = recipe.unwrap().generate();
        maze.set_diagonal(seed % 3 == 0);
        for index in 1..=20 {
            let point = Point::new((index * 5 + seed) % 14, (index * index + seed / 2) % 12);
            if maze.nearest_reachable(maze.start(), point) == Some(point) {
                maze.add_goal(point).unwrap();
            }
        }
        maze.set_visits_all(true);
        maze.set_returns(seed % 2 == 0);
        let [tour, astar] = [Algorithm::Tour, Algorithm::AStar]
            .map(|algorithm| Solver::new(&maze, algorithm).unwrap().solve().clone());
        assert!(
            (tour.cost.unwrap() - astar.cost.unwrap()).abs() < 1e-6,
            "seed {seed}"
        );
        assert_eq!(tour.lower_bound, tour.cost, "seed {seed}");
    }
}

/// The whole numbers from 0 up, with no goal among them.
struct Endless(f64);

impl Problem for Endless {
    type State = u64;

    fn start(&self) -> u64 {
        0
    }

    fn successors(&self, &number: &u64) -> impl IntoIterator<Item = (u64, f64)> {
        [(number + 1, self.0)]
    }

    fn is_goal(&self, _: &u64) -> bool {
        false
    }
}

#[test]
fn an_endless_problem_is_given_up_and_a_bad_cost_is_refused() {
    for algorithm in ON_ANY_PROBLEM {
        let found =
            problem::solve(&Endless(1.0), Method::new(algorithm).with_state_limit(500)).unwrap();
        assert_eq!(
            (found.gave_up, found.iterations),
            (true, 500),
            "{algorithm}"
        );
        assert_eq!(
            problem::solve(&Endless(-1.0), algorithm),
            Err(SearchError::StepCost(-1.0))
        );
    }
    assert!(matches!(
        problem::solve(&Endless(1.0), Algorithm::Jps),
        Err(SearchError::NotApplicable { .. })
    ));
}
