//! Finding paths through mazes.
//!
//! Choose an [`Algorithm`], or a [`Method`] to change its settings, and give it to a [`Solver`].
//! For many queries on a map that threads share or that changes, use a [`Pathfinder`]. A
//! `Router` answers a batch of them on all cores, with whichever algorithm is fastest there.
//!
//! The module [`problem`] runs the same searches on a puzzle or a graph of your own.
//!
//! Greedy best-first search, A*, Dijkstra's algorithm, breadth-first and depth-first search are one
//! loop with five orderings of the frontier. By default, ties go to the point that was added last.
//! Neighbours are added in the order up, right, down, left, and then the diagonals clockwise from
//! up-right.
//!
//! To read the source, start with A* in `algorithms/best_first.rs`. `grid/` has the parts that the
//! algorithms share, `dispatch/` chooses the code that runs a method, `hierarchy/` is the
//! contraction hierarchy, `walk/` visits every goal or finds keys, and `inspect/` records and checks searches.

mod algorithms;
mod dispatch;
mod error;
mod field;
mod fog;
mod formula;
mod generate;
mod grid;
mod hierarchy;
mod inspect;
mod keys;
mod method;
mod observer;
mod pathfinder;
pub mod problem;
mod reference;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod router;
mod searcher;
pub(crate) mod smooth;
mod solution;
mod solver;
mod spec;
#[cfg(test)]
mod tests;
mod variant;
pub(crate) mod walk;

pub(crate) use algorithms::deepening::MAX_DEEPENING_ITERATIONS;
pub(crate) use algorithms::fringe::MAX_FRINGE_VISITS;
pub use error::SearchError;
pub use field::DistanceField;
pub use grid::heuristic::Heuristic;
pub(crate) use grid::line_of_sight::has_line_of_sight;
pub(crate) use hierarchy::{Limit, Progress};
pub(crate) use inspect::audit::Audit;
#[cfg(feature = "pages")]
pub(crate) use inspect::timeline;
pub(crate) use inspect::{marking, trace};
pub(crate) use keys::Key;
pub use keys::{GoalTest, NeighbourOrder, NeighbourOrderError, Ties};
pub use method::{Algorithm, Method};
pub use observer::Event;
pub use pathfinder::Pathfinder;
pub use reference::optimal_cost;
pub(crate) use reference::{Reference, optimum};
#[cfg(not(target_family = "wasm"))]
pub use router::Router;
pub use searcher::Searcher;
pub use solution::Solution;
pub use solver::Solver;
pub use spec::{MethodError, MethodSpec};
pub(crate) use variant::Variant;
pub use walk::WalkHeuristic;
