//! Checks the trace of every search against a slow textbook version of it, or against the
//! `pathfinding` crate's.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use rand::seq::SliceRandom;

use super::inspect::trace::{Node, Trace};
use super::{Audit, Variant, optimal_cost};
use crate::board::Point;
use crate::maze::Maze;
use crate::util::random::{self, Rng};

type Compass = Vec<(&'static str, i16, i16)>;

struct Case {
    maze: Maze,
    order: Compass,
}

/// An iteration: the point, its parent and its `g`, and the frontier after it.
type Row = (Point, Option<Point>, u64, Vec<Point>);

fn cases(count: u64, side: usize) -> impl Iterator<Item = (Case, Rng)> {
    (0..count).map(move |seed| {
        let mut rng = random::seeded(seed);
        let [width, height] = [(); 2].map(|()| 2 + random::below(&mut rng, side - 1));
        let marks: &[char] = if seed % 3 == 0 {
            &['.', '.', '.', 'X', '~']
        } else {
            &['.', '.', '.', 'X']
        };
        let mut cells: Vec<char> = (2..width * height)
            .filter_map(|_| random::pick(&mut rng, marks))
            .chain(['S', 'G'])
            .collect();
        cells.shuffle(&mut rng);
        let rows: Vec<String> = cells.chunks(width).map(String::from_iter).collect();
        let maze = format!(
            "board = {rows:?}\ndiagonal = {}\ncosts.'~' = 3",
            seed % 2 == 0
        )
        .parse()
        .unwrap();
        let mut order = vec![
            ("N", 0, -1),
            ("E", 1, 0),
            ("S", 0, 1),
            ("W", -1, 0),
            ("NE", 1, -1),
            ("SE", 1, 1),
            ("SW", -1, 1),
            ("NW", -1, -1),
        ];
        if seed % 5 > 0 {
            order.shuffle(&mut rng);
        }
        (Case { maze, order }, rng)
    })
}

impl Case {
    fn trace(&self, name: &str, keys: &str) -> Trace {
        let order: Vec<&str> = self.order.iter().map(|direction| direction.0).collect();
        let variant =
            &Variant::list(&format!("{name}:order={},{keys}", order.join("-"))).unwrap()[0];
        Trace::of(variant, &self.maze, u64::MAX).unwrap()
    }

    fn rows(&self, name: &str, keys: &str) -> Vec<Row> {
        let row = |iteration: super::trace::Iteration| {
            let Node {
                point, parent, g, ..
            } = iteration.expanded;
            (
                point,
                parent,
                (985.0 * g).round() as u64,
                iteration.frontier.iter().map(|node| node.point).collect(),
            )
        };
        self.trace(name, keys)
            .iterations
            .into_iter()
            .map(row)
            .collect()
    }

    fn neighbours(&self, from: Point) -> Vec<(Point, u64)> {
        let step = |&(_, dx, dy): &(&str, i16, i16)| {
            let terrain = u64::from(self.maze.cost(from.offset(dx, dy))?);
            if dx == 0 || dy == 0 {
                return Some((from.offset(dx, dy), 985 * terrain));
            }
            self.maze
                .cost(from.offset(dx, 0))
                .and(self.maze.cost(from.offset(0, dy)))?;
            self.maze
                .is_diagonal()
                .then_some((from.offset(dx, dy), 1393 * terrain))
        };
        self.order.iter().filter_map(step).collect()
    }

    fn h(&self, point: Point) -> u64 {
        let [dx, dy] = [
            point.x.abs_diff(self.maze.goal().x),
            point.y.abs_diff(self.maze.goal().y),
        ]
        .map(u64::from);
        if self.maze.is_diagonal() {
            985 * dx.abs_diff(dy) + 1393 * dx.min(dy)
        } else {
            985 * (dx + dy)
        }
    }

    /// Best-first search with a list that is sorted again after every step.
    fn best_first(
        &self,
        name: &str,
        ties: &str,
        is_early: bool,
        reopens: bool,
        h: impl Fn(Point) -> u64,
    ) -> Vec<Row> {
        let mut open = vec![(self.maze.start(), None, 0, 0_i64)];
        let mut closed = HashMap::new();
        let mut rows = Vec::new();
        let mut clock = 0;
        while !open.is_empty() {
            let (point, parent, g, _) = open.remove(0);
            closed.insert(point, g);
            for (next, step) in self
                .neighbours(point)
                .into_iter()
                .filter(|_| point != self.maze.goal())
            {
                clock += 1;
                match open.iter_mut().find(|entry| entry.0 == next) {
                    Some(_) if name == "bfs" => {}
                    Some(entry) if name == "dfs" || g + step < entry.2 => {
                        // In a first-come queue, a point whose priority has not changed keeps its place.
                        let age = if name == "greedy" && ties == "oldest" {
                            entry.3
                        } else {
                            clock
                        };
                        *entry = (next, Some(point), g + step, age);
                    }
                    None if closed
                        .get(&next)
                        .is_none_or(|&known| reopens && g + step < known) =>
                    {
                        open.push((next, Some(point), g + step, clock));
                    }
                    _ => {}
                }
            }
            open.sort_by_key(|&(point, _, g, age)| {
                let (f, h) = match name {
                    "greedy" => (h(point), h(point)),
                    "astar" => (g + h(point), h(point)),
                    "dijkstra" => (g, 0),
                    _ => (0, 0),
                };
                let tie = match ties {
                    "oldest" => (0, age),
                    "low-h" => (h, -age),
                    "low-g" => (g, -age),
                    "alphabetical" => (point.x.into(), (self.maze.height() - point.y).into()),
                    "reading" => (point.y.into(), point.x.into()),
                    _ => (0, -age),
                };
                (!(is_early && point == self.maze.goal()), f, tie)
            });
            rows.push((point, parent, g, open.iter().map(|entry| entry.0).collect()));
            if point == self.maze.goal() {
                break;
            }
        }
        rows
    }

    /// One round of iterative deepening, by recursion; true if it meets the goal.
    fn depth_limited(
        &self,
        point: Point,
        left: u32,
        spare: &mut HashMap<Point, u32>,
        expanded: &mut Vec<Point>,
    ) -> bool {
        expanded.push(point);
        let mut next: Vec<Point> = self
            .neighbours(point)
            .into_iter()
            .map(|step| step.0)
            .collect();
        next.retain(|next| left > 0 && spare.get(next).is_none_or(|&known| known < left - 1));
        spare.extend(next.iter().map(|&next| (next, left - 1)));
        point == self.maze.goal()
            || next
                .into_iter()
                .rev()
                .any(|next| self.depth_limited(next, left - 1, spare, expanded))
    }
}

#[test]
fn the_one_loop_is_the_textbooks_under_every_tie_break_and_order() {
    for (case, mut rng) in cases(300, 9) {
        let is_early = random::below(&mut rng, 3) == 0;
        let goal = if is_early { "goal=early" } else { "goal=late" };
        let tuned = ["greedy", "astar", "dijkstra"]
            .into_iter()
            .flat_map(|name| super::Ties::NAMES.iter().map(move |&ties| (name, ties)));
        for (name, ties) in tuned.chain([("bfs", "oldest"), ("dfs", "newest")]) {
            let expected = case.best_first(name, ties, is_early, false, |point| case.h(point));
            assert_eq!(
                case.rows(name, &format!("ties={ties},{goal}")),
                expected,
                "{name}, {ties}\n{}",
                case.maze.to_toml()
            );
        }
        let never_again = case.best_first("bfs", "newest", false, false, |_| 0);
        assert_eq!(case.rows("dfs", "requeue=false"), never_again);
    }
}

#[test]
fn reopening_mends_an_inconsistent_heuristic() {
    const KEYS: &str = "heuristic=(x + y) % 2 * chebyshev";
    let mut misses = 0;
    for (case, _) in cases(400, 10) {
        let maze = &case.maze;
        let goal = case.maze.goal();
        let h = |point: Point| {
            985 * u64::from(
                (point.x + point.y) % 2 * point.x.abs_diff(goal.x).max(point.y.abs_diff(goal.y)),
            )
        };
        let keys = format!("{KEYS},reopen=true");
        assert_eq!(
            case.rows("astar", &keys),
            case.best_first("astar", "newest", false, true, h)
        );
        let excess = |keys| {
            case.trace("astar", keys).solution.cost.unwrap_or(0.0)
                - optimal_cost(maze).unwrap_or(0.0)
        };
        assert!(excess(&keys).abs() < 1e-9);
        if excess(KEYS) > 1e-9 {
            let audit = Audit::of(&Variant::list(&format!("astar:{KEYS}")).unwrap()[0], maze);
            assert!(audit.is_admissible() && !audit.is_consistent());
            misses += 1;
        }
    }
    assert!(misses > 3, "{misses}");
}

#[test]
fn an_audit_finds_what_the_optimum_from_each_point_shows() {
    for (Case { maze, .. }, _) in cases(100, 7) {
        for formula in [
            "dx + dy",
            "sqrt(dx^2 + dy^2)",
            "1.2 * max(dx, dy)",
            "octile",
            "dx*dx + dy*dy",
            "1",
        ] {
            let variant = &Variant::list(&format!("astar:heuristic={formula}")).unwrap()[0];
            let overestimates = |&point: &Point| {
                let mut moved = maze.clone();
                moved.set_start(point).is_ok()
                    && optimal_cost(&moved)
                        .is_some_and(|cost| variant.h(&maze, point) > cost + 1e-6)
            };
            let faults: Vec<Point> = maze
                .size()
                .points()
                .filter(|&point| maze.is_open(point))
                .filter(overestimates)
                .collect();
            let audit = Audit::of(variant, &maze);
            assert!(
                audit
                    .overestimate
                    .map_or(faults.is_empty(), |fault| faults.contains(&fault.point)),
                "{formula}"
            );
            assert!(audit.is_consistent() || !["octile", "sqrt(dx^2 + dy^2)"].contains(&formula));
        }
    }
}

#[test]
fn bfs_idastar_and_fringe_expand_what_the_crate_does() {
    for (case, _) in cases(300, 5) {
        let start = case.maze.start();
        let is_goal = |point: &Point| *point == case.maze.goal();
        for name in ["bfs", "fringe", "idastar"] {
            let Trace {
                iterations,
                solution,
            } = case.trace(name, "");
            if (iterations.len() as u64) < solution.iterations {
                continue;
            }
            let expanded = RefCell::new(Vec::new());
            let steps = |&point: &Point| {
                expanded.borrow_mut().push(point);
                case.neighbours(point)
            };
            let path = match name {
                "bfs" => pathfinding::prelude::bfs(
                    &start,
                    |point| steps(point).into_iter().map(|step| step.0),
                    is_goal,
                ),
                "fringe" => {
                    pathfinding::prelude::fringe(&start, steps, |&point| case.h(point), is_goal)
                        .map(|found| found.0)
                }
                _ => pathfinding::prelude::idastar(&start, steps, |&point| case.h(point), is_goal)
                    .map(|found| found.0),
            };
            expanded
                .borrow_mut()
                .extend(path.as_ref().map(|_| case.maze.goal()));
            assert_eq!(
                iterations
                    .iter()
                    .map(|row| row.expanded.point)
                    .collect::<Vec<_>>(),
                expanded.take(),
                "{name}"
            );
            assert_eq!(solution.path, path.unwrap_or_default());
        }
    }
}

#[test]
fn iterative_deepening_is_the_recursion() {
    for (case, _) in cases(200, 7).filter(|(case, _)| optimal_cost(&case.maze).is_some()) {
        let start = case.maze.start();
        let mut expanded = Vec::new();
        let depth = (0..).find(|&limit| {
            case.depth_limited(
                start,
                limit,
                &mut HashMap::from([(start, limit)]),
                &mut expanded,
            )
        });
        assert_eq!(
            case.rows("iddfs", "")
                .iter()
                .map(|row| row.0)
                .collect::<Vec<_>>(),
            expanded
        );
        assert_eq!(
            depth,
            Some(case.trace("bfs", "").solution.path.len() as u32 - 1)
        );
    }
}

#[test]
fn each_side_of_a_bidirectional_search_is_dijkstras() {
    for (case, _) in cases(200, 9) {
        let trace = case.trace("bidirectional", "");
        let (backward, forward): (Vec<Node>, Vec<Node>) = trace
            .iterations
            .iter()
            .map(|row| row.expanded)
            .partition(|node| node.is_backward);
        let alone = case.best_first("dijkstra", "newest", false, false, |_| 0);
        assert!(
            forward
                .iter()
                .map(|node| (node.point, node.parent))
                .eq(alone[..forward.len()].iter().map(|row| (row.0, row.1)))
        );
        for node in backward {
            let mut moved = case.maze.clone();
            moved.set_start(node.point).unwrap();
            assert!((optimal_cost(&moved).unwrap() - node.g).abs() < 1e-9);
        }
    }
}

#[test]
fn every_trace_expands_the_head_of_its_frontier_and_ends_at_its_cost() {
    for (case, mut rng) in cases(200, 9) {
        let has_jumps = case.maze.is_diagonal() && !case.maze.has_terrain();
        let keys = format!(
            "ties={}",
            random::pick(&mut rng, super::Ties::NAMES).unwrap()
        );
        for name in if has_jumps {
            &["jps", "jps-plus", "theta", "iddfs"][..]
        } else {
            &["iddfs"]
        } {
            let Trace {
                iterations,
                solution,
                ..
            } = case.trace(name, &keys);
            let mut expanded = HashSet::from([None]);
            for pair in iterations
                .windows(2)
                .filter(|pair| pair[0].round == pair[1].round)
            {
                expanded.insert(Some(pair[0].expanded.point));
                assert_eq!(pair[0].frontier[0], pair[1].expanded, "{name}");
                assert!(expanded.contains(&pair[1].expanded.parent));
            }
            assert_eq!(iterations.len() as u64, solution.iterations);
            assert!(solution.cost.is_none_or(|cost| {
                (cost - iterations[iterations.len() - 1].expanded.g).abs() < 1e-9
            }));
        }
    }
}
