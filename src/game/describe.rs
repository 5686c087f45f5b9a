//! A game in words.

use crate::board::Color;

/// How to tell a person to move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MoveHelp {
    /// A move to show what to type.
    pub sample: &'static str,
    /// What such a move means.
    pub typed: &'static str,
    /// How to move with the mouse.
    pub clicked: &'static str,
}

impl MoveHelp {
    /// For a game in which a move is one point.
    pub(super) const fn of_point(sample: &'static str) -> Self {
        Self {
            sample,
            typed: "play a move",
            clicked: "click a point",
        }
    }
}

pub(crate) trait Describe {
    /// The game and its settings, as a heading.
    fn title(&self) -> String;

    /// The running count that stands beside the board.
    fn tally(&self) -> String;

    fn move_help(&self) -> MoveHelp;

    fn side_name(&self, color: Color) -> String {
        color.title().to_owned()
    }
}
