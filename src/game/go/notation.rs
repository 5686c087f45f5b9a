//! How Go's moves are written in records, and how a game of Go is described to people.

use super::{Cell, Go, Move, Rules};
use crate::board::{Color, Point};
use crate::game::{Describe, Game, MoveError, MoveHelp, Notation};
use crate::sgf;

impl Notation for Go {
    const PASS: Option<Move> = Some(Move::Pass);

    fn points_placed(&self, mv: Move) -> Vec<Point> {
        match mv {
            Move::Place(point) => vec![point],
            Move::Pass => Vec::new(),
        }
    }

    fn write_sgf_move(&self, mv: Move) -> String {
        self.points_placed(mv)
            .into_iter()
            .map(sgf::point_name)
            .collect()
    }

    /// Records come from every set of rules, so only an occupied point is refused.
    fn read_sgf_move(&self, text: &str) -> Result<Move, MoveError> {
        if ["", "tt", "pass"]
            .iter()
            .any(|pass| pass.eq_ignore_ascii_case(text.trim()))
        {
            return Ok(Move::Pass);
        }
        let point = sgf::read_point(text, self.board.size()).map_err(MoveError::new)?;
        match self.stone(point) {
            None => Ok(Move::Place(point)),
            Some(_) => Err(MoveError::new(format!(
                "{} is occupied",
                self.move_name(Move::Place(point))
            ))),
        }
    }

    /// Some set of rules allows repeating a position, and some allows suicide. None allows retaking
    /// a ko at once, or a move that changes nothing.
    fn any_rules_allow(&self, color: Color, mv: Move) -> bool {
        let board = &self.board;
        let vertex = self.vertex(mv);
        let is_futile = || {
            board.is_suicide(color, vertex) && board.chains_beside(vertex, color).next().is_none()
        };
        mv == Move::Pass
            || (board.cell(vertex) == Cell::Empty && !board.is_ko(color, vertex) && !is_futile())
    }
}

impl Describe for Go {
    fn title(&self) -> String {
        let rules = match self.rules {
            Rules::Area => String::new(),
            rules => format!(", {} rules", rules.record_name()),
        };
        format!("Go {}, komi {}{rules}", self.board.size(), self.komi)
    }

    fn tally(&self) -> String {
        format!(
            "Captures: Black {}, White {}",
            self.prisoners(Color::Black),
            self.prisoners(Color::White)
        )
    }

    fn move_help(&self) -> MoveHelp {
        MoveHelp::of_point("D4")
    }
}
