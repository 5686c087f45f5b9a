//! The parts from which a search on a grid is built: the steps between points and their costs, the
//! goals and heuristics, each point's label (its cost so far and its parent), and the frontier.

pub(super) mod frontier;
pub(super) mod goals;
pub(super) mod heuristic;
pub(super) mod labels;
pub(super) mod line_of_sight;
pub(super) mod steps;
