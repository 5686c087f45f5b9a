//! What the program needs of a game beyond its rules: to set it up, draw it and record it.

use std::any::Any;

use super::abalone::Layout;
use super::go::Go;
use super::{Evaluate, MoveError, SetupError};
use crate::board::{Color, Grid, Point, Size};
use crate::util::named_enum;

named_enum! {
    pub(crate) enum GameKind as "game" {
        Go = "go",
        Othello = "othello",
        TicTacToe = "tictactoe",
        Abalone = "abalone",
    }
}

/// The choices made before a game. What is `None` takes the game's default.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Setup {
    pub size: Option<u8>,
    pub komi: Option<f64>,
    pub handicap: Option<u8>,
    pub layout: Option<Layout>,
}

/// The kind of board, which decides how it is drawn and how its points are named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// Stones on the crossings of lines.
    Goban,
    /// Discs in squares, from `a1` at the top left.
    Squares,
    /// Crosses and noughts in squares, with Go coordinates.
    Noughts,
    /// Marbles in the 61 hollows of a hexagon: a 9×9 grid less two corners, with each row half a
    /// cell to the right of the one above. Rows have letters, from `a` at the bottom.
    Hexagon,
}

impl Shape {
    /// Whether a point of the grid is part of the board.
    pub fn has(self, point: Point) -> bool {
        self != Self::Hexagon || (4..=12).contains(&(point.x + point.y))
    }

    /// A point as the game's players write it.
    pub fn point_name(self, size: Size, point: Point) -> String {
        match self {
            Self::Goban | Self::Noughts => size.name(point),
            Self::Squares => format!("{}{}", char::from(b'a' + point.x as u8), point.y + 1),
            Self::Hexagon => format!("{}{}", char::from(b'i' - point.y as u8), point.x + 1),
        }
    }
}

pub(crate) type Stones = Grid<Option<Color>>;

/// Each side's stones, a bit for each point in reading order, for a board of up to 128 points.
pub(super) fn bitboards(stones: &Stones) -> [u128; 2] {
    let of = |color| {
        stones
            .cells()
            .iter()
            .rev()
            .fold(0, |bits, &stone| bits << 1 | u128::from(stone == Some(color)))
    };
    [Color::Black, Color::White].map(of)
}

pub(crate) trait Playable: Evaluate {
    const KIND: GameKind;
    const SHAPE: Shape;
    /// The move that passes, in a game that has one.
    const PASS: Option<Self::Move>;
    /// A move to show people what to type.
    const SAMPLE_MOVE: &'static str;
    /// What such a move means.
    const MOVE_HELP: &'static str = "play a move";
    /// How to move with the mouse.
    const CLICK_HELP: &'static str = "click a point";

    fn start(setup: &Setup) -> Result<Self, SetupError>;

    /// The game and its settings, as a heading.
    fn title(&self) -> String;

    /// The running count that stands beside the board.
    fn tally(&self) -> String;

    fn stones(&self) -> Stones;

    /// The points on which a move puts stones.
    fn landing(&self, mv: Self::Move) -> Vec<Point>;

    /// The move that the points clicked so far make; `None` if it takes more. It may drop points
    /// that the last one has replaced.
    fn move_from_clicks(&self, points: &mut Vec<Point>) -> Result<Option<Self::Move>, MoveError> {
        let Some(point) = points.pop() else { return Ok(None) };
        self.parse_move(&Self::SHAPE.point_name(self.board_size(), point)).map(Some)
    }

    /// Black's count less White's, without komi: area in Go, and otherwise stones.
    fn count_lead(&self) -> i32 {
        let stones = || self.stones().cells().iter().flatten().map(|color| color.sign()).sum();
        self.as_go().map_or_else(stones, Go::area_lead)
    }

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

    /// The pass of a side that is blocked. A pass in Go is always a choice.
    fn forced_pass(&self) -> Option<Self::Move> {
        Self::PASS.filter(|&pass| Self::KIND != GameKind::Go && self.moves() == [pass])
    }

    /// Lets play go on, in a game that the players end by agreement.
    fn resume(&mut self) {}

    /// Sets up a position as [`Playable::position_text`] writes it, which is also Othello's `.obf`
    /// form. Anything from a semicolon on is ignored.
    fn set_position(&mut self, text: &str) -> Result<(), SetupError> {
        let (marks, size) = (read_position(text)?, self.board_size());
        let points: Vec<Point> = size.points().filter(|&point| Self::SHAPE.has(point)).collect();
        let Some((&Some(to_play), cells)) =
            marks.split_last().filter(|(_, cells)| cells.len() == points.len())
        else {
            return Err(SetupError(format!(
                "a position in {} is {} points and then X or O for the side to play; this has {} marks",
                Self::KIND,
                points.len(),
                marks.len(),
            )));
        };
        let mut stones = Grid::filled(size, None);
        points.into_iter().zip(cells).for_each(|(point, &stone)| stones[point] = stone);
        self.set_stones(&stones);
        self.set_to_play(to_play);
        Ok(())
    }

    fn board_size(&self) -> Size {
        self.stones().size()
    }

    /// The position on one line: each point in reading order as `X`, `O` or `-`, and then the
    /// side to play.
    fn position_text(&self) -> String {
        let mark = |stone: &Option<Color>| stone.map_or('-', |color| ['X', 'O'][color.index()]);
        let stones = self.stones();
        let marks = stones
            .iter()
            .filter(|&(point, _)| Self::SHAPE.has(point))
            .map(|(_, stone)| mark(stone));
        format!("{} {}", marks.collect::<String>(), mark(&Some(self.to_play())))
    }

    /// For what only Go has: komi, territory, dead stones.
    fn as_go(&self) -> Option<&Go> {
        (self as &dyn Any).downcast_ref()
    }
}

/// The marks of a position's text, the side to play included.
pub(crate) fn read_position(text: &str) -> Result<Vec<Option<Color>>, SetupError> {
    let marks = text
        .chars()
        .take_while(|&mark| mark != ';')
        .filter(|mark| !mark.is_whitespace() && *mark != '/');
    let read = |(index, mark): (usize, char)| match mark {
        'X' | 'x' | '*' => Ok(Some(Color::Black)),
        'O' | 'o' => Ok(Some(Color::White)),
        '-' | '.' => Ok(None),
        _ => Err(SetupError(format!(
            "mark {} of the position is {mark:?}; write X, O or -",
            index + 1
        ))),
    };
    marks.enumerate().map(read).collect()
}
