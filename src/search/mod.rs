//! Maze search. Greedy, A*, Dijkstra, breadth-first and depth-first are one loop with five orderings.
//!
//! Ties on the frontier go to the point that was added last. Neighbours are added in the order
//! up, right, down, left, and then the diagonals clockwise from up-right.

mod algorithms;
mod dispatch;
mod field;
mod formula;
mod generate;
mod grid;
mod hierarchy;
mod inspect;
mod keys;
mod method;
mod pathfinder;
mod reference;
mod searcher;
mod solver;
#[cfg(test)]
mod tests;
mod variant;
mod watch;

pub(crate) use algorithms::deepening::MAX_DEEPENING_ITERATIONS;
pub(crate) use algorithms::fringe::MAX_FRINGE_LOOKS;
pub use field::DistanceField;
pub use grid::heuristic::Heuristic;
pub(crate) use hierarchy::{Limit, Progress};
pub(crate) use inspect::audit::Audit;
#[cfg(feature = "pages")]
pub(crate) use inspect::timeline;
pub(crate) use inspect::{marking, trace};
pub(crate) use keys::{GoalTest, Ties};
pub use method::{Algorithm, Method};
pub use pathfinder::Pathfinder;
pub use reference::optimal_cost;
pub(crate) use reference::{Reference, optimum};
pub use searcher::Searcher;
pub use solver::{SearchError, Solution, Solver};
pub(crate) use variant::{Key, Variant};
pub use watch::Event;
