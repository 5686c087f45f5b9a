//! A walker in fog, who sees only the points nearby and plans as if all the others were open.
//!
//! That hope is called the *freespace assumption*. When the walker sees something that spoils its
//! plan, D* Lite repairs the plan, and any other algorithm makes a new one from nothing.

use std::collections::HashSet;

use super::algorithms::best_first::Ending;
use super::algorithms::dstar_lite::DStarLite;
use super::dispatch::tables::PreparedMaze;
use super::grid::frontier::FrontierEntry;
use super::grid::steps::Steps;
use super::observer::Observer;
use super::{Algorithm, Method, Pathfinder, Searcher};
use crate::board::Point;
use crate::maze::Maze;

/// What the walker believes the maze to be.
struct Belief<'a> {
    truth: &'a Maze,
    map: Pathfinder,
    /// How many points it sees in each direction.
    sight: u16,
    /// Where it last looked from.
    last_look: Option<Point>,
}

impl<'a> Belief<'a> {
    fn new(truth: &'a Maze, sight: u16, method: Method) -> Self {
        let cheapest = truth.cheapest_step();
        let mut map = Maze::map_from_fn_f64(truth.width(), truth.height(), |_| cheapest)
            .expect("the maze has this size and this cost");
        map.set_diagonal(truth.is_diagonal());
        map.set_corners(truth.corners());
        Self {
            truth,
            map: Pathfinder::new(map, method).expect("the method was checked"),
            sight,
            last_look: None,
        }
    }

    fn steps(&self) -> Steps<'_> {
        let PreparedMaze { maze, tables, .. } = self.map.prepared();
        tables.steps(maze)
    }

    /// Learns the truth about the square round a point. Returns the points that were a surprise.
    /// After the first look, each must be one step from the last.
    fn look(&mut self, from: Point) -> Vec<Point> {
        let sight = self.sight;
        let span = |middle: u16, side: u16| {
            middle.saturating_sub(sight)..=middle.saturating_add(sight).min(side - 1)
        };
        let last = self.last_look.replace(from);
        let mut surprises = Vec::new();
        for y in span(from.y, self.truth.height()) {
            let columns = span(from.x, self.truth.width());
            // After one step, only the two ends of a row that was in sight can be new.
            let was_in_sight = last.is_some_and(|last| last.y.abs_diff(y) <= sight);
            let stride = if was_in_sight {
                columns.len().max(2) - 1
            } else {
                1
            };
            for point in columns.step_by(stride).map(|x| Point::new(x, y)) {
                let cost = self.truth.cost_f64(point);
                if cost != self.map.maze().cost_f64(point) {
                    self.map
                        .set_cost_f64(point, cost.unwrap_or(f64::INFINITY))
                        .expect("the walker's own point stays open");
                    surprises.push(point);
                }
            }
        }
        surprises
    }
}

/// Walks until it is at a goal or knows that there is no way, and writes each point of the walk.
/// The goals must be sorted.
pub(super) fn walk(
    prepared: PreparedMaze,
    (start, goals): (Point, &[Point]),
    path: &mut Vec<Point>,
    observer: Option<&mut dyn Observer>,
) -> Ending {
    let method = prepared.tables.method;
    let belief = method
        .fog
        .map(|sight| Belief::new(prepared.maze, sight, method.without_fog()));
    path.push(start);
    match belief {
        Some(belief) if method.algorithm != Algorithm::DStar => {
            plan_afresh(prepared, belief, goals, path, observer)
        }
        belief => repair_the_plan(prepared, belief, goals, path, observer.unwrap_or(&mut ())),
    }
}

/// Without a belief there is no fog, and the first plan is the last.
fn repair_the_plan(
    truth: PreparedMaze,
    mut belief: Option<Belief>,
    goals: &[Point],
    path: &mut Vec<Point>,
    observer: &mut dyn Observer,
) -> Ending {
    let mut here = path[0];
    let mut search = DStarLite::new(truth.maze, here, goals, observer);
    loop {
        let surprises = belief
            .as_mut()
            .map_or(Vec::new(), |belief| belief.look(here));
        let steps = belief
            .as_ref()
            .map_or_else(|| truth.tables.steps(truth.maze), Belief::steps);
        observer.walked(here);
        for &point in &surprises {
            search.notice(&steps, point, observer);
        }
        if (path.len() == 1 || !surprises.is_empty())
            && !search.compute_shortest_path(&steps, observer)
        {
            return Ending::Exhausted(search.iterations);
        }
        if goals.binary_search(&here).is_err() {
            here = search.advance(&steps);
            path.push(here);
        }
        if goals.binary_search(&here).is_ok() {
            return Ending::Found(here, search.iterations);
        }
    }
}

/// A surprise can only make a way worse. So one that leaves the plan as it was leaves it the best.
fn plan_afresh(
    truth: PreparedMaze,
    mut belief: Belief,
    goals: &[Point],
    path: &mut Vec<Point>,
    observer: Option<&mut dyn Observer>,
) -> Ending {
    let mut observer = observer.map(|observer| EachPlan {
        observer,
        frontier: HashSet::new(),
    });
    let mut searcher = Searcher::new();
    let mut iterations = 0;
    let mut here = path[0];
    belief.look(here);
    loop {
        let prepared = PreparedMaze {
            own_heuristic: truth.own_heuristic,
            ..belief.map.prepared()
        };
        observer
            .iter_mut()
            .for_each(|observer| observer.begin_plan(here));
        let plan = searcher.run(
            prepared,
            here,
            goals,
            observer.as_mut().map(|observer| observer as _),
        );
        iterations += plan.iterations;
        if plan.cost.is_none() {
            return Ending::Exhausted(iterations);
        }
        let mut rest = &plan.path[..];
        while let [_, next, ..] = *rest {
            here = next;
            path.push(here);
            rest = &rest[1..];
            let surprises = belief.look(here);
            if !surprises.is_empty() && is_spoiled(rest, &surprises, belief.map.maze()) {
                break;
            }
        }
        if let [goal] = *rest {
            return Ending::Found(goal, iterations);
        }
    }
}

fn is_spoiled(plan: &[Point], surprises: &[Point], map: &Maze) -> bool {
    plan.windows(2).any(|step| {
        // `look` lists the surprises in reading order.
        let is_changed = surprises
            .binary_search_by_key(&(step[1].y, step[1].x), |point| (point.y, point.x))
            .is_ok();
        is_changed || !map.allows_step(step[0], step[1])
    })
}

/// Shows an observer one search after another, and tells it what each left on its frontier.
struct EachPlan<'a> {
    observer: &'a mut dyn Observer,
    frontier: HashSet<Point>,
}

impl EachPlan<'_> {
    fn begin_plan(&mut self, walker: Point) {
        self.observer.walked(walker);
        let mut points = Vec::from_iter(self.frontier.drain());
        points.sort_unstable();
        points
            .into_iter()
            .for_each(|point| self.observer.removed(point));
    }
}

impl Observer for EachPlan<'_> {
    fn reached(&mut self, point: Point, g: f64, parent: Option<Point>) {
        self.frontier.insert(point);
        self.observer.reached(point, g, parent);
    }

    fn expanded(&mut self, point: Point) {
        self.frontier.remove(&point);
        self.observer.expanded(point);
    }

    fn iteration_done(&mut self, frontier: &dyn Fn() -> Vec<FrontierEntry>) {
        self.observer.iteration_done(frontier);
    }
}
