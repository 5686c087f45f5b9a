//! Getting the stones from a game's board, and setting up a position on it.

use super::{Game, GameKind, SetupError};
use crate::board::{Color, Grid, Point, Size};

/// The kind of board, which decides how it is drawn and how its points are named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// Stones on the crossings of lines.
    Goban,
    /// Discs in squares, from `a1` at the top left.
    Squares,
    /// Crosses and noughts in squares, with Go coordinates.
    TicTacToe,
    /// Marbles on the 61 cells of a hexagon. It is stored as a 9×9 grid without two of its corners,
    /// and each row is drawn half a cell to the right of the row above. Rows have letters, from `a`
    /// at the bottom.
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
            Self::Goban | Self::TicTacToe => size.name(point),
            Self::Squares => format!("{}{}", char::from(b'a' + point.x as u8), point.y + 1),
            Self::Hexagon => format!("{}{}", char::from(b'i' - point.y as u8), point.x + 1),
        }
    }
}

pub(crate) type Stones = Grid<Option<Color>>;

/// Each side's stones as a bitboard, with one bit for each point, row by row from the top left.
/// The board may have up to 128 points.
pub(super) fn bitboards(stones: &Stones) -> [u128; 2] {
    let bitboard_of = |color| {
        stones.cells().iter().rev().fold(0, |bits, &stone| {
            bits << 1 | u128::from(stone == Some(color))
        })
    };
    [Color::Black, Color::White].map(bitboard_of)
}

/// The inverse of [`bitboards`].
pub(super) fn stones_of(size: Size, bitboards: [u128; 2]) -> Stones {
    let has = |color: Color, point| bitboards[color.index()] >> size.index(point) & 1 == 1;
    Grid::from_fn(size, |point| {
        Color::ALL.iter().copied().find(|&color| has(color, point))
    })
}

pub(crate) trait BoardSetup: Game {
    fn shape(&self) -> Shape;

    fn board_size(&self) -> Size;

    fn stones(&self) -> Stones;

    /// Replaces the stones, as a record's setup does.
    fn set_stones(&mut self, stones: &Stones);

    fn set_to_play(&mut self, color: Color);

    /// The number of stones that Black was given, if this is the start of a handicap game.
    fn handicap(&self) -> u16 {
        0
    }

    /// Sets up a position as [`BoardSetup::position_text`] writes it, which is also Othello's `.obf`
    /// form. Anything from a semicolon on is ignored.
    fn read_position(&mut self, text: &str, kind: GameKind) -> Result<(), SetupError> {
        let marks = position_marks(text)?;
        let size = self.board_size();
        let points: Vec<Point> = size
            .points()
            .filter(|&point| self.shape().has(point))
            .collect();
        let Some((&Some(to_play), cells)) = marks
            .split_last()
            .filter(|(_, cells)| cells.len() == points.len())
        else {
            return Err(SetupError(format!(
                "a position in {kind} is {} points and then X or O for the side to play; this has {} marks",
                points.len(),
                marks.len(),
            )));
        };
        let mut stones = Grid::filled(size, None);
        points
            .into_iter()
            .zip(cells)
            .for_each(|(point, &stone)| stones[point] = stone);
        self.set_stones(&stones);
        self.set_to_play(to_play);
        Ok(())
    }

    /// The position on one line: each point in reading order as `X`, `O` or `-`, and then the
    /// side to play.
    fn position_text(&self) -> String {
        let mark = |stone: &Option<Color>| stone.map_or('-', |color| ['X', 'O'][color.index()]);
        let stones = self.stones();
        let marks = stones
            .iter()
            .filter(|&(point, _)| self.shape().has(point))
            .map(|(_, stone)| mark(stone));
        format!(
            "{} {}",
            marks.collect::<String>(),
            mark(&Some(self.to_play()))
        )
    }
}

/// Reads each `X`, `O` or `-` in a position's text. The last one is the side to play.
pub(crate) fn position_marks(text: &str) -> Result<Vec<Option<Color>>, SetupError> {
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
