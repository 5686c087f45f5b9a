//! How a game tells the tree search that there are better playouts for it than random ones.

use std::any::Any;
use std::fmt;

use crate::board::Point;

/// What [`Mcts`](crate::agent::Mcts) knows of a position beyond its rules. A game gives it
/// through [`Evaluate::knowledge`](super::Evaluate::knowledge).
pub struct Knowledge<M> {
    /// A position in a game for which the search has playouts of its own. So far that is only Go.
    pub(crate) position: Box<dyn Any + Send + Sync>,
    /// The move that puts a stone on a point, or that passes if there is no point.
    pub(crate) move_at: fn(Option<Point>) -> M,
}

impl<M> fmt::Debug for Knowledge<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Knowledge").finish_non_exhaustive()
    }
}
