//! The words that describe a game to its players.

use crate::board::Color;

/// The help text that tells a person how to enter a move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MoveHelp {
    /// An example of a typed move.
    pub sample: &'static str,
    /// What a typed move means.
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

    /// The counts that are shown beside the board, such as captured stones or discs.
    fn tally(&self) -> String;

    fn move_help(&self) -> MoveHelp;

    /// What the final score counts, in the plural.
    fn unit(&self) -> &'static str {
        "points"
    }

    /// How much evaluation stands for one of [`Self::unit`], if the evaluation was fitted to the
    /// final score. Otherwise it only says which position is better.
    fn evaluation_of_a_point(&self) -> Option<f64> {
        None
    }

    fn side_name(&self, color: Color) -> String {
        color.title().to_owned()
    }
}
