//! Abalone's moves as mouse clicks, and as text in a record.

use super::hex::{self, Cells, shift};
use super::{Abalone, Move};
use crate::board::Point;
use crate::game::{Game, MoveError, Notation};

impl Abalone {
    /// The cells that a move's marbles occupy after it, and did not occupy before.
    fn newly_occupied(&self, mv: Move) -> Cells {
        shift(self.moved_marbles(mv), mv.step) & !self.moved_marbles(mv)
    }
}

impl Notation for Abalone {
    const PASS: Option<Move> = None;

    fn points_placed(&self, mv: Move) -> Vec<Point> {
        hex::each(self.newly_occupied(mv)).map(hex::point).collect()
    }

    /// A click on one of the player's own marbles selects it, or drops it from the selection. A click
    /// on any other cell moves the shortest line that contains all the selected marbles to that
    /// cell. If there is still a choice, the marble that was clicked last is the one that goes there.
    fn move_from_clicks(&self, points: &mut Vec<Point>) -> Result<Option<Move>, MoveError> {
        let Some((&clicked, earlier)) = points.split_last() else {
            return Ok(None);
        };
        let target: Cells = 1 << hex::cell(clicked);
        let moves = self.moves();
        let picked: Cells = earlier
            .iter()
            .fold(0, |cells, &point| cells | 1 << hex::cell(point));
        let moves_all_of = |cells: Cells| move |mv: &Move| cells & !self.moved_marbles(*mv) == 0;
        if target & self.sides().0 != 0 {
            if picked & target != 0 {
                points.retain(|&point| point != clicked);
            } else if !moves.iter().any(moves_all_of(picked | target)) {
                *points = vec![clicked];
            }
            return Ok(None);
        }
        let Some(&last_picked) = earlier.last() else {
            return Err(MoveError::new("Click one of your marbles first"));
        };
        let reaching = moves
            .into_iter()
            .filter(moves_all_of(picked))
            .filter(|&mv| self.newly_occupied(mv) & target != 0);
        let best = reaching.min_by_key(|&mv| {
            (
                self.moved_marbles(mv).count_ones(),
                shift(1 << hex::cell(last_picked), mv.step) != target,
            )
        });
        best.map(Some)
            .ok_or_else(|| MoveError::new("Those marbles cannot move there"))
    }

    fn write_sgf_move(&self, mv: Move) -> String {
        self.move_name(mv)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::abalone::Layout;

    fn click(game: &Abalone, cells: &str) -> Option<String> {
        let mut picked = Vec::new();
        let click = |cell: &str| {
            picked.push(hex::point(hex::read(cell.as_bytes()).unwrap()));
            game.move_from_clicks(&mut picked).ok().flatten()
        };
        cells
            .split(' ')
            .map(click)
            .last()?
            .map(|mv| game.move_name(mv))
    }

    #[test]
    fn clicks_make_every_kind_of_move() {
        let game = Abalone::new(Layout::Standard);
        for (cells, name) in [
            ("c3 d3", "c3d3"),
            ("a1 d4", "a1b2"),
            ("c3 b2 d4", "b2c3"),
            ("c5 c3 d4", "c3c5d4"),
            ("a5 c3 c4 d4", "c3c4d3"),
        ] {
            assert_eq!(click(&game, cells).as_deref(), Some(name), "{cells}");
        }
        assert_eq!(click(&game, "c3 e5"), None);
    }
}
