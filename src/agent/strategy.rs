//! The lookahead agent's strategy for a turn.

use crate::util::named_enum;

named_enum! {
    /// How a move's gain of area is weighed against the area that it takes from the opponent. With
    /// [`AreaMeasure::Influence`](super::AreaMeasure), it also favours attacking or defending moves.
    #[non_exhaustive]
    pub enum Strategy as "strategy" {
        /// Area taken counts double. Drawn on 24.9 % of turns.
        Offensive = "offensive",
        /// Area gained counts double. Drawn on 24.9 % of turns.
        Defensive = "defensive",
        /// Both count the same. Drawn on 50 % of turns.
        Mixed = "mixed",
        /// Passes. Drawn on 0.2 % of turns.
        Pass = "pass",
    }
}
