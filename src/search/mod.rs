//! Maze search. Greedy, A* and Dijkstra are one loop with three orderings.
//!
//! Ties on the frontier go to the point that was added last. Neighbours are added in the order
//! up, right, down, left, and then the diagonals clockwise from up-right.

mod best_first;
mod borrowed;
mod comparison;
mod jump;
mod trap;
mod trial;
mod frontier;
mod heuristic;
mod labels;
mod method;
mod reference;
mod solver;
mod steps;
mod trace;

pub(crate) use comparison::{Comparison, Run};
pub(crate) use trial::{Answer, Trial};
pub(crate) use borrowed::IDASTAR_LIMIT;
pub(crate) use trap::greedy_regret;
pub use heuristic::Heuristic;
pub use method::{Algorithm, Method};
pub use reference::optimal_cost;
pub use solver::{SearchError, Solution, Solver};
pub(crate) use trace::Explored;
