//! The memory that searches reuse, and the choice of the code that runs a query.

use super::algorithms::best_first::Ending;
use super::algorithms::query::Query;
use super::dispatch::plain;
use super::dispatch::tables::{HeuristicFn, Precomputed, PreparedMaze};
use super::dispatch::tuned::{Queue, QueueKind};
use super::grid::goals::AnyOf;
use super::grid::heuristic::{clamp_estimate, weighted};
use super::grid::labels::LabelStore;
use super::grid::steps::{Cost, STRAIGHT, Steps, path_cost, uniform_path_cost, whole_path_cost};
use super::hierarchy::{Hierarchy, Scratch};
use super::observer::Observer;
use super::{Algorithm, Heuristic, Method, Pathfinder, SearchError, Solution, fog};
use crate::board::Point;
use crate::maze::Maze;

/// One thread's memory for searching any [`Pathfinder`].
///
/// It begins empty and grows to fit its queries. After that, greedy, A*, Dijkstra, breadth-first
/// and depth-first search, both kinds of JPS and the hierarchy allocate nothing, as long as the
/// method and the size of the map stay the same. With float costs, that holds for the first three.
#[derive(Debug, Default)]
pub struct Searcher {
    labels: LabelStore,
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
        let solution = self.between(pathfinder.prepared(), start, goal)?;
        pathfinder.prepare_if_due(solution.iterations);
        Ok(solution)
    }

    pub(crate) fn between(
        &mut self,
        prepared: PreparedMaze,
        start: Point,
        goal: Point,
    ) -> Result<&Solution, SearchError> {
        match [start, goal]
            .into_iter()
            .find(|&end| !prepared.maze.is_open(end))
        {
            Some(end) => Err(SearchError::NotOpen(end)),
            None => Ok(self.run(prepared, start, &[goal], None)),
        }
    }

    /// Allocates the memory for a query in advance, so that the time of the first query does not
    /// include it.
    pub(crate) fn allocate_for(
        &mut self,
        PreparedMaze {
            maze,
            tables,
            algorithm,
            ..
        }: PreparedMaze,
    ) {
        let steps = tables.steps(maze);
        match tables.effective_method(algorithm, &steps) {
            (_, Precomputed::Hierarchy(hierarchy)) => self.scratch.reset_for(hierarchy),
            (method, _) if method.replans() => {}
            (method, _) => {
                let kind = QueueKind::of(&method, &steps);
                if let Some(kind) = kind {
                    Queue::reuse_or_new(&mut self.queue, kind);
                }
                if kind.is_none() || maze.has_float_costs() {
                    self.labels.float(maze);
                } else {
                    self.labels.packed(maze);
                }
            }
        }
    }

    pub(crate) fn run(
        &mut self,
        prepared @ PreparedMaze {
            maze,
            tables,
            algorithm,
            own_heuristic,
        }: PreparedMaze,
        start: Point,
        goals: &[Point],
        observer: Option<&mut dyn Observer>,
    ) -> &Solution {
        let steps = tables.steps(maze);
        let (method, precomputed) = tables.effective_method(algorithm, &steps);
        self.solution.path.clear();
        // Reserve enough for most paths at once, so that later queries need not allocate.
        self.solution
            .path
            .reserve(8 * usize::from(maze.width() + maze.height()));
        if tables.rules_out(start, goals) {
            return self.finish_solution(Ending::Exhausted(0), |_| 0.0);
        } else if let Precomputed::Hierarchy(hierarchy) = precomputed {
            return self.search_hierarchy(hierarchy, &steps, (start, goals), observer);
        } else if method.replans() {
            let ending = fog::walk(prepared, (start, goals), &mut self.solution.path, observer);
            return self.finish_solution(ending, |path| cost_by_steps(path, &steps));
        }

        let labels = &mut self.labels;
        let path = &mut self.solution.path;
        let ending =
            match (
                goals,
                QueueKind::of(&method, &steps),
                own_heuristic,
                observer,
            ) {
                (&[goal], Some(kind), None, None) => Queue::reuse_or_new(&mut self.queue, kind)
                    .search((start, goal), (&method, precomputed), &steps, labels, path),
                (.., observer) => {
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
                        (&method, precomputed),
                        labels.float(maze),
                        path,
                        observer.unwrap_or(&mut ()),
                    )
                }
            };
        self.finish_solution(ending, |path| match method.algorithm {
            Algorithm::Theta => path
                .windows(2)
                .fold(0.0, |sum, line| sum + line[0].distance(line[1])),
            _ => cost_by_steps(path, &steps),
        })
    }

    fn search_hierarchy(
        &mut self,
        hierarchy: &Hierarchy,
        steps: &Steps,
        ends: (Point, &[Point]),
        observer: Option<&mut dyn Observer>,
    ) -> &Solution {
        let (units, iterations) =
            hierarchy.search(steps, ends, &mut self.scratch, &mut self.solution.path);
        if let Some(observer) = observer {
            hierarchy.replay(ends, &self.scratch, observer);
        }
        let ending = match self.solution.path.last() {
            Some(&goal) => Ending::Found(goal, iterations),
            None => Ending::Exhausted(iterations),
        };
        self.finish_solution(ending, |path| {
            let uniform_cost = units
                .filter(|_| !steps.has_terrain)
                .map(|units| uniform_path_cost(path, units));
            uniform_cost.unwrap_or_else(|| cost_by_steps(path, steps))
        })
    }

    fn finish_solution(&mut self, ending: Ending, cost_of: impl Fn(&[Point]) -> f64) -> &Solution {
        let Solution {
            path,
            cost,
            iterations,
            gave_up,
            lower_bound,
        } = &mut self.solution;
        let (Ending::Found(_, count) | Ending::Exhausted(count) | Ending::GaveUp(count)) = ending;
        *lower_bound = None;
        *iterations = count;
        *gave_up = matches!(ending, Ending::GaveUp(_));
        *cost = matches!(ending, Ending::Found(..)).then(|| cost_of(path));
        if cost.is_none() {
            path.clear();
        }
        &self.solution
    }
}

fn cost_by_steps(path: &[Point], steps: &Steps) -> f64 {
    if steps.maze.has_float_costs() {
        path_cost(steps.maze, path)
    } else if steps.has_terrain {
        whole_path_cost(path, |point| steps.whole_cost(point))
    } else {
        whole_path_cost(path, |_| 1)
    }
}

/// The function `h`: the weighted estimate of the cost to the nearest goal.
fn estimator(
    method: &Method,
    maze: &Maze,
    own: Option<&HeuristicFn>,
    goals: AnyOf,
) -> impl Fn(Point) -> f64 {
    let heuristic = method.heuristic(maze).unwrap_or(Heuristic::Zero);
    let weight = method.weight;
    let cheapest = maze.cheapest_step();
    let is_whole = !maze.has_float_costs();
    move |point| {
        let Some(own) = own else {
            let estimates = goals
                .targets(point)
                .map(|goal| heuristic.estimate(point, goal));
            return weighted(estimates.min().unwrap_or(0), weight) as f64 * cheapest;
        };
        let estimates = goals
            .targets(point)
            .map(|goal| clamp_estimate(own(point, goal)));
        let units = estimates.fold(f64::INFINITY, f64::min) * STRAIGHT as f64;
        if is_whole {
            // Adding 1e-6 keeps a result such as 984.9999999 from being rounded down to 984.
            weighted((units + 1e-6) as Cost, weight) as f64
        } else {
            units * weight
        }
    }
}
