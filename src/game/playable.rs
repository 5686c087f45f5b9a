//! What the program needs of a game beyond its rules: to set it up, draw it and record it.

use std::any::Any;

use super::go::Go;
use super::{Game, MoveError, SetupError};
use crate::board::{Color, Grid, Point, Size};
use crate::names::named_enum;

named_enum! {
    pub(crate) enum GameKind as "game" {
        Go = "go",
    }
}

/// The choices made before a game. What is `None` takes the game's default.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Setup {
    pub size: Option<u8>,
    pub komi: Option<f64>,
    pub handicap: Option<u8>,
}

/// The kind of board, which decides how it is drawn and how its points are named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// Stones on the crossings of lines.
    Goban,
}

pub(crate) type Stones = Grid<Option<Color>>;

pub(crate) trait Playable: Game {
    const KIND: GameKind;
    const SHAPE: Shape;
    /// The move that passes, in a game that has one.
    const PASS: Option<Self::Move>;
    /// A move to show people what to type.
    const SAMPLE_MOVE: &'static str;

    fn start(setup: &Setup) -> Result<Self, SetupError>;

    /// The game and its settings, as a heading.
    fn title(&self) -> String;

    /// The running count that stands beside the board.
    fn tally(&self) -> String;

    fn stones(&self) -> Stones;

    /// The points on which a move puts stones.
    fn landing(&self, mv: Self::Move) -> Vec<Point>;

    /// Replaces the stones, as a record's setup does.
    fn set_stones(&mut self, stones: &Stones);

    fn set_to_play(&mut self, color: Color);

    /// A move as it stands in `B[]` or `W[]`.
    fn write_sgf_move(&self, mv: Self::Move) -> String;

    /// Reads a move of the side to play, and checks that [`Game::play`] can take it.
    fn read_sgf_move(&self, text: &str) -> Result<Self::Move, MoveError> {
        let is_written =
            |&mv: &Self::Move| self.write_sgf_move(mv).eq_ignore_ascii_case(text.trim());
        self.moves().into_iter().find(is_written).map_or_else(|| self.parse_move(text), Ok)
    }

    fn board_size(&self) -> Size {
        self.stones().size()
    }

    /// The position on one line: each point in reading order as `X`, `O` or `-`, and then the
    /// side to play.
    fn position_text(&self) -> String {
        let mark = |stone: &Option<Color>| stone.map_or('-', |color| ['X', 'O'][color.index()]);
        format!(
            "{} {}",
            self.stones().cells().iter().map(mark).collect::<String>(),
            mark(&Some(self.to_play()))
        )
    }

    /// For what only Go has: komi, territory, dead stones.
    fn as_go(&self) -> Option<&Go> {
        (self as &dyn Any).downcast_ref()
    }
}
