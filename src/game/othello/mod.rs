//! Othello, on bitboards. Squares read `a1` (top left) to `h8`.

mod bitboard;
mod criteria;
mod endgame;

use super::{
    BoardSetup, Describe, Game, MoveError, MoveHelp, Notation, Scoring, Shape, Stones, board_setup,
};
use crate::board::{Color, Point, Size};
use crate::sgf;
use crate::util::{Bits, quote};
use bitboard::{count, flips, legal_squares};

const SIZE: Size = Size::square(8);

/// A disc on a square, or the pass of a side that has no other move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move(u8);

impl Move {
    const PASS: Self = Self(64);

    /// The square of the move, or `None` for a pass.
    pub fn point(self) -> Option<Point> {
        (self != Self::PASS).then(|| SIZE.point(self.0.into()))
    }
}

/// A game of Othello. The default is the usual start, with Black to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Othello {
    /// The discs of the side to play.
    own: u64,
    enemy: u64,
    /// Where the side to play can put a disc.
    legal_squares: u64,
    to_play: Color,
}

impl Default for Othello {
    fn default() -> Self {
        Self::new(1 << 28 | 1 << 35, 1 << 27 | 1 << 36, Color::Black)
    }
}

impl Othello {
    #[inline]
    fn new(own: u64, enemy: u64, to_play: Color) -> Self {
        Self {
            own,
            enemy,
            legal_squares: legal_squares(own, enemy),
            to_play,
        }
    }

    fn discs(&self, color: Color) -> u64 {
        if color == self.to_play {
            self.own
        } else {
            self.enemy
        }
    }

    #[inline]
    fn empty(&self) -> u64 {
        !(self.own | self.enemy)
    }

    #[inline]
    fn is_over(&self) -> bool {
        self.legal_squares == 0 && legal_squares(self.enemy, self.own) == 0
    }
}

impl Game for Othello {
    type Move = Move;

    #[inline]
    fn to_play(&self) -> Color {
        self.to_play
    }

    #[inline]
    fn legal_moves(&self, moves: &mut Vec<Move>) {
        moves.extend(Bits(self.legal_squares).map(|square| Move(square as u8)));
        if self.legal_squares == 0 && !self.is_over() {
            moves.push(Move::PASS);
        }
    }

    #[inline]
    fn play(&mut self, mv: Move) {
        let mut disc = 0;
        let mut flipped = 0;
        if mv != Move::PASS {
            disc = 1 << mv.0;
            flipped = flips(self.own, self.enemy, mv.0.into());
        }
        *self = Self::new(
            self.enemy ^ flipped,
            self.own | flipped | disc,
            self.to_play.opponent(),
        );
    }

    #[inline]
    fn final_score(&self) -> Option<f64> {
        self.is_over()
            .then(|| (bitboard::margin(self.own, self.enemy) * self.to_play.sign()).into())
    }

    fn move_name(&self, mv: Move) -> String {
        mv.point().map_or("pass".to_owned(), |point| {
            self.shape().point_name(SIZE, point)
        })
    }

    fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        let text = text.trim().to_ascii_lowercase();
        let mv = match text.as_bytes() {
            _ if self.is_over() => return Err(MoveError::game_over()),
            b"pass" => Move::PASS,
            &[column @ b'a'..=b'h', row @ b'1'..=b'8'] => Move((row - b'1') * 8 + column - b'a'),
            _ => {
                return Err(MoveError::new(format!(
                    "{} is not a square; they run from a1 to h8",
                    quote(&text)
                )));
            }
        };
        let moves = self.moves();
        let why = match mv {
            _ if moves.contains(&mv) => return Ok(mv),
            Move::PASS => "is only for a side that has no move",
            Move(square) if self.empty() >> square & 1 == 0 => "is occupied",
            _ => "turns no disc over",
        };
        let names: Vec<String> = moves.into_iter().map(|mv| self.move_name(mv)).collect();
        Err(MoveError::new(format!(
            "{text} {why}; you can play {}",
            names.join(", ")
        )))
    }
}

impl Describe for Othello {
    fn title(&self) -> String {
        "Othello".to_owned()
    }

    fn unit(&self) -> &'static str {
        "discs"
    }

    fn evaluation_of_a_point(&self) -> Option<f64> {
        Some(<Self as super::Evaluate>::POINT.into())
    }

    fn tally(&self) -> String {
        format!(
            "Discs: Black {}, White {}",
            count(self.discs(Color::Black)),
            count(self.discs(Color::White))
        )
    }

    fn move_help(&self) -> MoveHelp {
        MoveHelp::of_point("d3")
    }
}

impl BoardSetup for Othello {
    fn shape(&self) -> Shape {
        Shape::Squares
    }

    fn board_size(&self) -> Size {
        SIZE
    }

    fn stones(&self) -> Stones {
        board_setup::stones_of(
            SIZE,
            [Color::Black, Color::White].map(|color| self.discs(color).into()),
        )
    }

    fn set_stones(&mut self, stones: &Stones) {
        let discs = board_setup::bitboards(stones).map(|discs| discs as u64);
        *self = Self::new(
            discs[self.to_play.index()],
            discs[self.to_play.opponent().index()],
            self.to_play,
        );
    }

    fn set_to_play(&mut self, color: Color) {
        if color != self.to_play {
            self.play(Move::PASS);
        }
    }
}

impl Scoring for Othello {}

impl Notation for Othello {
    const PASS: Option<Move> = Some(Move::PASS);

    fn points_placed(&self, mv: Move) -> Vec<Point> {
        mv.point().into_iter().collect()
    }

    fn split_moves(text: &str) -> Vec<&str> {
        transcript_words(text).collect()
    }

    /// Writes the square's name, such as `f5`, which is the only form that the program Edax reads.
    fn write_sgf_move(&self, mv: Move) -> String {
        mv.point().map(|_| self.move_name(mv)).unwrap_or_default()
    }

    /// Reads a square's name, or SGF's own two letters. A pass is accepted even after the end of
    /// the game, since some programs write one there.
    fn read_sgf_move(&self, text: &str) -> Result<Move, MoveError> {
        let is_pass = ["", "pa", "ps", "pass", "tt", "--"]
            .iter()
            .any(|pass| pass.eq_ignore_ascii_case(text.trim()));
        match sgf::read_point(text, SIZE) {
            _ if is_pass && self.legal_squares == 0 => Ok(Move::PASS),
            _ if is_pass => self.parse_move("pass"),
            Ok(point) => self.parse_move(&self.shape().point_name(SIZE, point)),
            Err(_) => self.parse_move(text),
        }
    }
}

/// Splits a transcript into the names of its moves. The names may be written without spaces, as in
/// `f5d6c3`. Move numbers are skipped.
pub(crate) fn transcript_words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| c.is_whitespace() || ",;.".contains(c));
    words
        .filter(|word| !word.bytes().all(|byte| byte.is_ascii_digit()))
        .flat_map(|word| {
            let is_run_together = word.is_ascii()
                && word.len() % 2 == 0
                && word.as_bytes()[0].is_ascii_alphabetic()
                && word.as_bytes()[1].is_ascii_digit();
            let length = if is_run_together { 2 } else { word.len() };
            (0..word.len())
                .step_by(length)
                .map(move |start| &word[start..start + length])
        })
}
