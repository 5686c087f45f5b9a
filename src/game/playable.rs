//! What the program needs of a game beyond its rules: a way to set it up and to draw it.

use std::any::Any;

use super::go::Go;
use super::{Game, SetupError};
use crate::board::{Color, Grid, Point};

/// The choices made before a game. What is `None` takes the game's default.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Setup {
    pub size: Option<u8>,
    pub komi: Option<f64>,
}

/// The kind of board, which decides how it is drawn and how its points are named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// Stones on the crossings of lines.
    Goban,
}

/// The stones of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Diagram {
    pub shape: Shape,
    pub stones: Grid<Option<Color>>,
}

pub(crate) trait Playable: Game {
    /// The move that passes, in a game that has one.
    const PASS: Option<Self::Move>;
    /// What to type for a move, for the help.
    const MOVE_HELP: &'static str;

    fn start(setup: &Setup) -> Result<Self, SetupError>;

    /// The game and its settings, as a heading.
    fn title(&self) -> String;

    fn diagram(&self) -> Diagram;

    /// The points on which a move puts stones.
    fn landing(&self, mv: Self::Move) -> Vec<Point>;

    /// The running count that stands beside the board.
    fn tally(&self) -> String;

    /// For what only Go has: komi, territory, dead stones.
    fn as_go(&self) -> Option<&Go> {
        (self as &dyn Any).downcast_ref()
    }
}
