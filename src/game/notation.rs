//! Moves as they are drawn, clicked and recorded.

use super::{BoardSetup, MoveError};
use crate::board::{Color, Point};

pub(crate) trait Notation: BoardSetup {
    /// The move that passes, in a game that has one.
    const PASS: Option<Self::Move>;

    /// The points on which a move puts stones.
    fn landing(&self, mv: Self::Move) -> Vec<Point>;

    /// The move that the points clicked so far make; `None` if it takes more. It may drop points
    /// that the last one has replaced.
    fn move_from_clicks(&self, points: &mut Vec<Point>) -> Result<Option<Self::Move>, MoveError> {
        let Some(point) = points.pop() else {
            return Ok(None);
        };
        self.parse_move(&self.shape().point_name(self.board_size(), point))
            .map(Some)
    }

    /// The names in a list of moves.
    fn split_moves(text: &str) -> Vec<&str> {
        text.split([' ', ',', '\n', '\t'])
            .filter(|name| !name.is_empty())
            .collect()
    }

    /// A move as it stands in `B[]` or `W[]`.
    fn write_sgf_move(&self, mv: Self::Move) -> String;

    /// Reads a move of the side to play, and checks that [`play`](super::Game::play) can take it.
    fn read_sgf_move(&self, text: &str) -> Result<Self::Move, MoveError> {
        let is_written =
            |&mv: &Self::Move| self.write_sgf_move(mv).eq_ignore_ascii_case(text.trim());
        self.moves()
            .into_iter()
            .find(is_written)
            .map_or_else(|| self.parse_move(text), Ok)
    }

    /// Whether a move that comes from elsewhere is allowed by some set of the game's rules.
    fn any_rules_allow(&self, color: Color, mv: Self::Move) -> bool {
        color == self.to_play() && self.check_move(mv).is_ok()
    }
}
