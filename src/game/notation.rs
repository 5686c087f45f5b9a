//! How a game's moves are shown on the board, entered with the mouse, and written in records.

use super::{BoardSetup, MoveError};
use crate::board::{Color, Point};

pub(crate) trait Notation: BoardSetup {
    /// The move that passes, in a game that has one.
    const PASS: Option<Self::Move>;

    /// The points on which a move puts stones.
    fn points_placed(&self, mv: Self::Move) -> Vec<Point>;

    /// Turns the points that were clicked so far into a move, or returns `None` if more clicks are
    /// needed. It may remove points from the list, if the last click cancels them.
    fn move_from_clicks(&self, points: &mut Vec<Point>) -> Result<Option<Self::Move>, MoveError> {
        let Some(point) = points.pop() else {
            return Ok(None);
        };
        self.parse_move(&self.shape().point_name(self.board_size(), point))
            .map(Some)
    }

    /// Splits a list of moves into the names of the moves.
    fn split_moves(text: &str) -> Vec<&str> {
        text.split([' ', ',', '\n', '\t'])
            .filter(|name| !name.is_empty())
            .collect()
    }

    /// Writes a move as the value of SGF's `B[]` or `W[]`.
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

    /// Whether any of the game's sets of rules allows this move. It is for moves that come from
    /// outside, where other rules than ours may be in use.
    fn any_rules_allow(&self, color: Color, mv: Self::Move) -> bool {
        color == self.to_play() && self.check_move(mv).is_ok()
    }
}
