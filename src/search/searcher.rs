//! The memory of one search at a time, and the choice of the code that runs it.

use super::algorithms::best_first::Ending;
use super::dispatch::plain::{self, Query};
use super::dispatch::tables::{Aid, Tables};
use super::dispatch::tuned::{Queue, QueueKind};
use super::grid::goals::AnyOf;
use super::grid::heuristic::{usable, weighted};
use super::grid::labels::Labels;
use super::grid::steps::{Cost, STRAIGHT, Steps, even_path_cost, path_cost};
use super::hierarchy::{Hierarchy, Scratch};
use super::watch::Watcher;
use super::{Algorithm, Heuristic, Method, Pathfinder, SearchError, Solution};
use crate::board::Point;
use crate::maze::Maze;

/// A caller's own estimate of the cost from a point to a goal.
pub(crate) type Estimate = dyn Fn(Point, Point) -> f64 + Send + Sync;

/// What a search runs on.
#[derive(Clone, Copy)]
pub(crate) struct Ground<'a> {
    pub maze: &'a Maze,
    pub tables: &'a Tables,
    pub own_heuristic: Option<&'a Estimate>,
}

/// One thread's memory for searching any [`Pathfinder`].
///
/// It begins empty and grows to fit its queries. After that, greedy, A*, Dijkstra, breadth-first
/// and depth-first search, both kinds of JPS and the hierarchy allocate nothing, as long as the
/// method and the size of the map stay the same.
#[derive(Debug, Default)]
pub struct Searcher {
    labels: Option<Labels>,
    queue: Option<(QueueKind, Queue)>,
    scratch: Scratch,
    pub(crate) solution: Solution,
}

impl Searcher {
    /// A searcher that has no memory yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Searches between two open points.
    pub fn solve_between(
        &mut self,
        pathfinder: &Pathfinder,
        start: Point,
        goal: Point,
    ) -> Result<&Solution, SearchError> {
        self.between(pathfinder.ground(), start, goal)
    }

    pub(crate) fn between(
        &mut self,
        ground: Ground,
        start: Point,
        goal: Point,
    ) -> Result<&Solution, SearchError> {
        match [start, goal]
            .into_iter()
            .find(|&end| !ground.maze.is_open(end))
        {
            Some(end) => Err(SearchError::NotOpen(end)),
            None => Ok(self.run(ground, start, &[goal], None)),
        }
    }

    /// Takes now the memory that the first query would, so that its time is the search's alone.
    pub(crate) fn make_room(&mut self, Ground { maze, tables, .. }: Ground) {
        let steps = tables.steps(maze);
        match tables.answering(&steps) {
            (_, Aid::Hierarchy(hierarchy)) => self.scratch.fit(hierarchy),
            (method, _) => {
                Labels::fitting(&mut self.labels, maze.size());
                if let Some(kind) = QueueKind::of(&method, &steps) {
                    Queue::fitting(&mut self.queue, kind);
                }
            }
        }
    }

    pub(crate) fn run(
        &mut self,
        Ground {
            maze,
            tables,
            own_heuristic,
        }: Ground,
        start: Point,
        goals: &[Point],
        watcher: Option<&mut dyn Watcher>,
    ) -> &Solution {
        let steps = tables.steps(maze);
        let (method, aid) = tables.answering(&steps);
        self.solution.path.clear();
        // Room for most paths at once, so that one query after another does not add a little.
        self.solution
            .path
            .reserve(8 * usize::from(maze.width() + maze.height()));
        if tables.rules_out(start, goals) {
            return self.conclude(Ending::Exhausted(0), |_| 0.0);
        } else if let Aid::Hierarchy(hierarchy) = aid {
            return self.climb(hierarchy, &steps, (start, goals), watcher);
        }

        let (labels, path) = (
            Labels::fitting(&mut self.labels, maze.size()),
            &mut self.solution.path,
        );
        let ending = match (
            goals,
            QueueKind::of(&method, &steps),
            own_heuristic,
            watcher,
        ) {
            (&[goal], Some(kind), None, None) => Queue::fitting(&mut self.queue, kind)
                .search((start, goal), (&method, aid), &steps, labels)
                .on_found(|goal| labels.trace_path(start, goal, path)),
            (.., watcher) => {
                let goals = AnyOf::new(goals);
                let h = estimator(&method, maze, own_heuristic, goals);
                let query = Query {
                    start,
                    goals,
                    steps: &steps,
                    order: method.order,
                    h: &h,
                };
                plain::run(
                    &query,
                    (&method, aid),
                    labels,
                    path,
                    watcher.unwrap_or(&mut ()),
                )
            }
        };
        self.conclude(ending, |path| match method.algorithm {
            Algorithm::Theta => path
                .windows(2)
                .fold(0.0, |sum, line| sum + line[0].distance(line[1])),
            _ => cost_by_steps(path, &steps),
        })
    }

    fn climb(
        &mut self,
        hierarchy: &Hierarchy,
        steps: &Steps,
        ends: (Point, &[Point]),
        watcher: Option<&mut dyn Watcher>,
    ) -> &Solution {
        let (units, iterations) =
            hierarchy.search(steps, ends, &mut self.scratch, &mut self.solution.path);
        if let Some(watcher) = watcher {
            hierarchy.retell(ends, &self.scratch, watcher);
        }
        let ending = match self.solution.path.last() {
            Some(&goal) => Ending::Found(goal, iterations),
            None => Ending::Exhausted(iterations),
        };
        self.conclude(ending, |path| {
            let even_cost = units
                .filter(|_| !steps.has_terrain)
                .map(|units| even_path_cost(path, units));
            even_cost.unwrap_or_else(|| cost_by_steps(path, steps))
        })
    }

    fn conclude(&mut self, ending: Ending, cost_of: impl Fn(&[Point]) -> f64) -> &Solution {
        let Solution {
            path,
            cost,
            iterations,
            gave_up,
        } = &mut self.solution;
        let (Ending::Found(_, count) | Ending::Exhausted(count) | Ending::GaveUp(count)) = ending;
        (*iterations, *gave_up) = (count, matches!(ending, Ending::GaveUp(_)));
        *cost = matches!(ending, Ending::Found(..)).then(|| cost_of(path));
        if cost.is_none() {
            path.clear();
        }
        &self.solution
    }
}

fn cost_by_steps(path: &[Point], steps: &Steps) -> f64 {
    if steps.has_terrain {
        path_cost(path, |point| steps.maze.cost(point).unwrap_or(0))
    } else {
        path_cost(path, |_| 1)
    }
}

/// `h`, weighted, for the nearest of the goals.
fn estimator(
    method: &Method,
    maze: &Maze,
    own: Option<&Estimate>,
    goals: AnyOf,
) -> impl Fn(Point) -> Cost {
    let (heuristic, weight) = (
        method.heuristic(maze).unwrap_or(Heuristic::Zero),
        method.weight,
    );
    move |point| {
        let estimate = |goal| match own {
            // The little extra keeps a whole number that came out a hair low from losing a unit.
            Some(own) => (usable(own(point, goal)) * STRAIGHT as f64 + 1e-6) as Cost,
            None => heuristic.estimate(point, goal),
        };
        weighted(goals.aims(point).map(estimate).min().unwrap_or(0), weight)
    }
}
