//! Maze search. Greedy, A* and Dijkstra are one loop with three orderings.
//!
//! Ties on the frontier go to the point that was added last. Neighbours are added in the order
//! up, right, down, left, and then the diagonals clockwise from up-right.

mod best_first;
mod borrowed;
mod frontier;
mod generate;
mod goals;
mod heuristic;
mod jump;
mod labels;
mod method;
mod reference;
mod solver;
mod steps;
mod watch;

#[cfg(feature = "cli")]
pub(crate) use borrowed::IDASTAR_LIMIT;
pub use heuristic::Heuristic;
pub use method::{Algorithm, Method};
pub use reference::optimal_cost;
pub(crate) use reference::optimum;
pub use solver::{SearchError, Solution, Solver};
pub use watch::Event;
