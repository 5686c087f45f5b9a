//! Maze search. Greedy, A* and Dijkstra are one loop with three orderings.
//!
//! Ties on the frontier go to the point that was added last. Neighbours are added in the order
//! up, right, down, left, and then the diagonals clockwise from up-right.

mod best_first;
mod borrowed;
mod comparison;
mod frontier;
mod goals;
mod heuristic;
mod jump;
mod labels;
mod method;
mod reference;
mod replay;
mod solver;
mod steps;
mod trace;
mod trap;
mod trial;

pub(crate) use borrowed::IDASTAR_LIMIT;
pub(crate) use comparison::{Comparison, Run};
pub use heuristic::Heuristic;
pub use method::{Algorithm, Method};
pub use reference::optimal_cost;
pub(crate) use replay::Replay;
pub use solver::{SearchError, Solution, Solver};
pub(crate) use trace::Explored;
pub(crate) use trap::greedy_regret;
pub(crate) use trial::{Answer, Trial};
