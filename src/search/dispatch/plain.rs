//! Runs each algorithm in its textbook form, which allows any settings, any number of goals, and an
//! observer.

use super::tables::Precomputed;
use crate::board::Point;
use crate::search::algorithms::best_first::{self, Ending, Moves, search};
use crate::search::algorithms::jump::JumpPoints;
use crate::search::algorithms::query::Query;
use crate::search::algorithms::single_steps::SingleSteps;
use crate::search::algorithms::theta::AnyAngle;
use crate::search::algorithms::{bidirectional, deepening, fringe};
use crate::search::grid::frontier::Sorted;
use crate::search::grid::goals::Goals;
use crate::search::grid::labels::{FloatLabels, Revisit};
use crate::search::keys::{GoalTest, Ties};
use crate::search::observer::{LoopObserver, Observer};
use crate::search::{Algorithm, Method};

/// Runs a search, and writes the path if it finds one.
pub(crate) fn run(
    query: &Query,
    (method, precomputed): (&Method, Precomputed),
    labels: &mut FloatLabels,
    path: &mut Vec<Point>,
    observer: &mut dyn Observer,
) -> Ending {
    let &Query { goals, steps, .. } = query;
    match (method.algorithm, precomputed) {
        (Algorithm::Iddfs, _) => deepening::iddfs(query, path, observer),
        (Algorithm::IdaStar, _) => deepening::idastar(query, path, observer),
        (Algorithm::Fringe, _) => fringe::search(query, labels, path, observer),
        (Algorithm::Bidirectional, _) => bidirectional::search(query, labels, path, observer),
        (Algorithm::Theta, _) => {
            let moves = AnyAngle::new(query);
            run_best_first(query, method, &moves, labels, observer)
                .on_found(|goal| moves.trace_path(goal, path))
        }
        (Algorithm::Jps, Precomputed::Scanner(jumper)) => {
            let moves = JumpPoints {
                steps,
                jumper,
                goals,
            };
            run_best_first(query, method, &moves, labels, observer)
                .on_found(|goal| labels.write_jumps(goal, path))
        }
        (Algorithm::JpsPlus, Precomputed::JumpTable(jumper)) => {
            let moves = JumpPoints {
                steps,
                jumper,
                goals,
            };
            run_best_first(query, method, &moves, labels, observer)
                .on_found(|goal| labels.write_jumps(goal, path))
        }
        _ => {
            let moves = SingleSteps {
                query,
                revisit: Revisit::of(method),
            };
            run_best_first(query, method, &moves, labels, observer)
                .on_found(|goal| labels.write_steps(goal, path))
        }
    }
}

/// Runs the best-first loop with the priority and the tie-break that the method asks for.
fn run_best_first(
    query: &Query,
    method: &Method,
    moves: &impl Moves<FloatLabels>,
    labels: &mut FloatLabels,
    observer: &mut dyn Observer,
) -> Ending {
    let ordering: fn(f64, f64) -> f64 = match method.algorithm {
        Algorithm::Greedy => best_first::greedy,
        Algorithm::Dijkstra => best_first::dijkstra,
        Algorithm::Bfs | Algorithm::Dfs => best_first::uninformed,
        _ => best_first::astar,
    };
    let ties = method.tie_break();
    let priority = |g, point| {
        let h = (query.h)(point);
        // With the early goal test a goal gets priority −1, and so comes out before all other
        // points.
        let is_early_goal = method.goal_test == GoalTest::Early && query.goals.has(point);
        (
            if is_early_goal { -1.0 } else { ordering(g, h) },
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
        observer,
    )
    .on_found(|_| LoopObserver::iteration_done(observer, &frontier, labels))
}

impl Revisit {
    pub(crate) fn of(method: &Method) -> Self {
        match method.algorithm {
            Algorithm::Dfs if method.requeues => Self::IfOpen,
            Algorithm::Dfs | Algorithm::Bfs => Self::Never,
            _ if method.reopens => Self::IfCheaper,
            _ => Self::IfOpenAndCheaper,
        }
    }
}
