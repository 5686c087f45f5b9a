//! Tic-tac-toe. Black is X and moves first; squares have Go coordinates, `A1` to `C3`.

use super::{
    BoardSetup, Criterion, Describe, Evaluate, Game, MoveError, MoveHelp, Notation, Scoring, Shape,
    Stones, board_setup,
};
use crate::board::{Color, Point, Size};
use crate::sgf;
use crate::util::Bits;
use crate::util::random::scramble;

const SIZE: Size = Size::square(3);
/// Sets of squares are written in octal, so that each digit is one row of the board.
const ALL_SQUARES: u16 = 0o777;
const WINNING_LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// A game of tic-tac-toe. The default is the empty board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TicTacToe {
    /// The squares of each side, with one bit for each square, row by row from the top left.
    marks: [u16; 2],
    to_play: Color,
}

impl Default for TicTacToe {
    fn default() -> Self {
        Self {
            marks: [0; 2],
            to_play: Color::Black,
        }
    }
}

impl TicTacToe {
    fn empty(&self) -> u16 {
        ALL_SQUARES & !(self.marks[0] | self.marks[1])
    }

    fn has_line(&self, color: Color) -> bool {
        WINNING_LINES
            .iter()
            .any(|&line| line & !self.marks[color.index()] == 0)
    }
}

impl Game for TicTacToe {
    type Move = Point;

    fn to_play(&self) -> Color {
        self.to_play
    }

    fn legal_moves(&self, moves: &mut Vec<Point>) {
        if self.final_score().is_none() {
            moves.extend(Bits(self.empty().into()).map(|square| SIZE.point(square)));
        }
    }

    fn play(&mut self, point: Point) {
        self.marks[self.to_play.index()] |= 1 << SIZE.index(point);
        self.to_play = self.to_play.opponent();
    }

    fn final_score(&self) -> Option<f64> {
        let winner = Color::ALL.iter().find(|&&color| self.has_line(color));
        winner
            .map(|winner| winner.sign().into())
            .or((self.empty() == 0).then_some(0.0))
    }

    fn move_name(&self, point: Point) -> String {
        SIZE.name(point)
    }

    fn parse_move(&self, text: &str) -> Result<Point, MoveError> {
        if self.final_score().is_some() {
            return Err(MoveError::game_over());
        } else if text.trim().eq_ignore_ascii_case("pass") {
            return Err(MoveError::new("there is no passing in tic-tac-toe"));
        }
        let point = SIZE.parse_coordinate(text)?;
        let is_empty = self.empty() >> SIZE.index(point) & 1 == 1;
        is_empty
            .then_some(point)
            .ok_or_else(|| MoveError::new(format!("{} is occupied", SIZE.name(point))))
    }
}

impl Evaluate for TicTacToe {
    const CRITERIA: &'static [Criterion<Self>] = &[];

    fn key(&self) -> u64 {
        scramble(
            u64::from(self.marks[0]) << 10 | u64::from(self.marks[1]) << 1 | self.to_play as u64,
        )
    }
}

impl BoardSetup for TicTacToe {
    fn shape(&self) -> Shape {
        Shape::TicTacToe
    }

    fn board_size(&self) -> Size {
        SIZE
    }

    fn stones(&self) -> Stones {
        board_setup::stones_of(SIZE, self.marks.map(u128::from))
    }

    fn set_stones(&mut self, stones: &Stones) {
        self.marks = board_setup::bitboards(stones).map(|marks| marks as u16);
    }

    fn set_to_play(&mut self, color: Color) {
        self.to_play = color;
    }
}

impl Notation for TicTacToe {
    const PASS: Option<Point> = None;

    fn points_placed(&self, point: Point) -> Vec<Point> {
        vec![point]
    }

    fn write_sgf_move(&self, point: Point) -> String {
        sgf::point_name(point)
    }
}

impl Scoring for TicTacToe {
    fn has_margin(&self) -> bool {
        false
    }
}

impl Describe for TicTacToe {
    fn title(&self) -> String {
        "Tic-tac-toe".to_owned()
    }

    fn tally(&self) -> String {
        "Black is X, White is O".to_owned()
    }

    fn move_help(&self) -> MoveHelp {
        MoveHelp::of_point("B2")
    }

    fn side_name(&self, color: Color) -> String {
        format!("{} ({})", color.title(), ["X", "O"][color.index()])
    }
}
