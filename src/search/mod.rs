//! Maze search. Greedy, A*, Dijkstra, breadth-first and depth-first are one loop with five orderings.
//!
//! Ties on the frontier go to the point that was added last. Neighbours are added in the order
//! up, right, down, left, and then the diagonals clockwise from up-right.

mod best_first;
mod bidirectional;
mod deepening;
mod field;
mod fringe;
mod frontier;
mod generate;
mod goals;
mod heuristic;
mod hierarchy;
mod jump;
mod keys;
mod labels;
mod method;
mod pathfinder;
mod plain;
mod reference;
mod searcher;
mod solver;
mod steps;
mod tables;
#[cfg(test)]
mod tests;
mod theta;
mod tuned;
mod watch;

// What only front ends ask for.
mod audit;
mod formula;
pub(crate) mod marking;
#[cfg(feature = "pages")]
pub(crate) mod timeline;
pub(crate) mod trace;
mod variant;

pub(crate) use audit::Audit;
pub(crate) use deepening::MAX_DEEPENING_ITERATIONS;
pub use field::DistanceField;
pub(crate) use fringe::MAX_FRINGE_LOOKS;
pub use heuristic::Heuristic;
pub(crate) use hierarchy::{Limit, Progress};
pub(crate) use keys::{GoalTest, Ties};
pub use method::{Algorithm, Method};
pub use pathfinder::Pathfinder;
pub use reference::optimal_cost;
pub(crate) use reference::{Reference, optimum};
pub use searcher::Searcher;
pub use solver::{SearchError, Solution, Solver};
pub(crate) use variant::{Key, Variant};
pub use watch::Event;
