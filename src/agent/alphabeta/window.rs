//! The alpha-beta window.

use super::score::Score;

/// The range of scores that can still change the choice of move.
#[derive(Clone, Copy)]
pub(super) struct Window {
    /// The side to play can already get this score by other moves.
    pub alpha: Score,
    /// The opponent can already hold the side to play to this score, by other moves.
    pub beta: Score,
}

impl Window {
    /// The same window from the opponent's point of view.
    pub fn for_opponent(self) -> Self {
        Self {
            alpha: -self.beta,
            beta: -self.alpha,
        }
    }

    /// A null window, which has no score inside it. A search with it is quick, and only tells
    /// whether a move is better than `alpha`.
    pub fn null(self) -> Self {
        Self {
            beta: self.alpha + 1,
            ..self
        }
    }

    pub fn is_null(self) -> bool {
        self.beta == self.alpha + 1
    }
}
