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

named_enum! {
    /// How [`Lookahead`](super::Lookahead) measures each side's area.
    #[non_exhaustive]
    pub enum AreaMeasure as "measure of area" {
        /// As the rules count it at the end of a game: stones, and the empty regions that touch only them.
        Stones = "stones",
        /// An estimate from the influence of the stones, which means something long before the end.
        Influence = "influence",
    }
}
