//! The search algorithms, one in each file. Start with `best_first.rs`.
//!
//! | File | Algorithms |
//! | --- | --- |
//! | `best_first.rs` | greedy best-first, A*, Dijkstra, breadth-first and depth-first search |
//! | `bidirectional.rs` | Dijkstra's algorithm from both ends |
//! | `deepening.rs` | iterative-deepening depth-first search, and IDA* |
//! | `dstar_lite.rs` | D* Lite |
//! | `fringe.rs` | fringe search |
//! | `jump/` | jump point search (JPS and JPS+) |
//! | `theta.rs` | Theta* |
//!
//! `query.rs` holds what they are asked, and `single_steps.rs` how most of them move.

pub(super) mod best_first;
pub(super) mod bidirectional;
pub(super) mod deepening;
pub(super) mod dstar_lite;
pub(super) mod fringe;
pub(super) mod jump;
pub(super) mod query;
pub(super) mod single_steps;
pub(super) mod theta;
