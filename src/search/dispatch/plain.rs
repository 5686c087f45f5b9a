//! Each algorithm stated plainly: with any keys, any number of goals, and anyone watching.

use super::tables::Aid;
use crate::board::Point;
use crate::search::algorithms::best_first::{self, Ending, Moves, search};
use crate::search::algorithms::jump::JumpPoints;
use crate::search::algorithms::theta::AnyAngle;
use crate::search::algorithms::{bidirectional, deepening, fringe};
use crate::search::grid::frontier::Sorted;
use crate::search::grid::goals::AnyOf;
use crate::search::grid::goals::Goals;
use crate::search::grid::labels::{Again, Closed, Labels};
use crate::search::grid::steps::{Cost, Direction, Steps};
use crate::search::keys::{GoalTest, NeighbourOrder, Ties};
use crate::search::watch::{Audience, Watcher};
use crate::search::{Algorithm, Method};

/// What a search is asked.
pub(crate) struct Query<'a> {
    pub start: Point,
    pub goals: AnyOf<'a>,
    pub steps: &'a Steps<'a>,
    pub order: NeighbourOrder,
    pub h: &'a dyn Fn(Point) -> Cost,
}

impl Query<'_> {
    /// Each step from a point, in the order asked for: its direction, where it lands, and its cost.
    pub fn neighbours(
        &self,
        from: Point,
    ) -> impl DoubleEndedIterator<Item = (Direction, Point, Cost)> {
        let exits = self.steps.exits(from);
        self.order
            .0
            .into_iter()
            .filter(move |&direction| exits.has(direction))
            .map(move |direction| {
                let next = direction.advance(from, 1);
                (direction, next, self.steps.cost(direction, next))
            })
    }
}

/// Runs a search, and writes the path if it finds one.
pub(crate) fn run(
    query: &Query,
    (method, aid): (&Method, Aid),
    labels: &mut Labels,
    path: &mut Vec<Point>,
    watcher: &mut dyn Watcher,
) -> Ending {
    let &Query {
        start,
        goals,
        steps,
        ..
    } = query;
    match (method.algorithm, aid) {
        (Algorithm::Iddfs, _) => deepening::iddfs(query, path, watcher),
        (Algorithm::IdaStar, _) => deepening::idastar(query, path, watcher),
        (Algorithm::Fringe, _) => fringe::search(query, labels, path, watcher),
        (Algorithm::Bidirectional, _) => bidirectional::search(query, labels, path, watcher),
        (Algorithm::Theta, _) => {
            let moves = AnyAngle::new(query);
            in_one_loop(query, method, &moves, labels, watcher)
                .on_found(|goal| moves.trace_path(goal, path))
        }
        (Algorithm::Jps, Aid::Scanner(jumper)) => {
            let moves = JumpPoints {
                steps,
                jumper,
                goals,
            };
            in_one_loop(query, method, &moves, labels, watcher)
                .on_found(|goal| labels.trace_path(start, goal, path))
        }
        (Algorithm::JpsPlus, Aid::JumpTable(jumper)) => {
            let moves = JumpPoints {
                steps,
                jumper,
                goals,
            };
            in_one_loop(query, method, &moves, labels, watcher)
                .on_found(|goal| labels.trace_path(start, goal, path))
        }
        _ => {
            let moves = SingleSteps {
                query,
                again: Again::of(method),
            };
            in_one_loop(query, method, &moves, labels, watcher)
                .on_found(|goal| labels.write_steps(goal, path))
        }
    }
}

fn in_one_loop(
    query: &Query,
    method: &Method,
    moves: &impl Moves,
    labels: &mut Labels,
    watcher: &mut dyn Watcher,
) -> Ending {
    let (ordering, ties): (fn(Cost, Cost) -> Cost, _) = match method.algorithm {
        Algorithm::Greedy => (best_first::greedy, method.ties),
        Algorithm::Dijkstra => (best_first::dijkstra, method.ties),
        Algorithm::Bfs => (best_first::blind, Ties::Oldest),
        Algorithm::Dfs => (best_first::blind, Ties::Newest),
        _ => (best_first::astar, method.ties),
    };
    let priority = |g, point| {
        let h = (query.h)(point);
        // Priority 0 is kept for a goal that need not wait.
        let jumps_the_queue = method.goal_test == GoalTest::Early && query.goals.has(point);
        (
            if jumps_the_queue {
                0
            } else {
                1 + ordering(g, h)
            },
            ties.rank(point, g, h),
        )
    };
    let mut frontier = Sorted::new(ties == Ties::Oldest);
    search(
        (query.start, query.goals),
        moves,
        priority,
        &mut frontier,
        labels,
        watcher,
    )
    .on_found(|_| Audience::settled(watcher, &frontier, labels))
}

impl Again {
    fn of(method: &Method) -> Self {
        match method.algorithm {
            Algorithm::Dfs if method.requeues => Self::IfOpen,
            Algorithm::Dfs | Algorithm::Bfs => Self::Never,
            _ if method.reopens => Self::IfCheaper,
            _ => Self::IfOpenAndCheaper,
        }
    }
}

struct SingleSteps<'a> {
    query: &'a Query<'a>,
    again: Again,
}

impl Moves for SingleSteps<'_> {
    fn relax(&self, from: Closed, labels: &mut Labels, mut reached: impl FnMut(Point, Cost)) {
        for (direction, next, step) in self.query.neighbours(from.point) {
            let (g, is_open) = (from.cost + step, !labels.is_closed(next));
            let is_wanted = labels.cost(next).is_none_or(|known| match self.again {
                Again::Never => false,
                Again::IfOpen => is_open,
                Again::IfOpenAndCheaper => is_open && g < known,
                Again::IfCheaper => g < known,
            });
            if is_wanted {
                labels.open(next, g, direction);
                reached(next, g);
            }
        }
    }
}
