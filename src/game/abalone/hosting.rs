//! Setting up, drawing and recording Abalone.

use super::hex::{self, BOARD, Cells, shift};
use super::{Abalone, MARBLES, MOVE_LIMIT, Move};
use crate::board::{Color, Grid, Point, Size};
use crate::game::{
    BoardSetup, Describe, Game, MoveError, MoveHelp, Notation, Scoring, Shape, Stones,
};

pub(super) const SIZE: Size = Size::square(9);

impl Abalone {
    /// The cells that a move's marbles take, and were not on before.
    fn gained(&self, mv: Move) -> Cells {
        shift(self.group(mv), mv.step) & !self.group(mv)
    }
}

impl BoardSetup for Abalone {
    fn shape(&self) -> Shape {
        Shape::Hexagon
    }

    fn board_size(&self) -> Size {
        SIZE
    }

    fn stones(&self) -> Stones {
        let has = |color: Color, point| self.marbles[color.index()] >> hex::cell(point) & 1 == 1;
        Grid::from_fn(SIZE, |point| {
            Color::ALL.iter().copied().find(|&color| has(color, point))
        })
    }

    fn set_stones(&mut self, stones: &Stones) {
        let of = |color| {
            stones
                .iter()
                .filter(|(_, stone)| **stone == Some(color))
                .map(|(point, _)| 1 << hex::cell(point))
                .sum::<Cells>()
        };
        self.marbles = [Color::Black, Color::White].map(|color| of(color) & BOARD);
        self.lost = self
            .marbles
            .map(|marbles| MARBLES.saturating_sub(marbles.count_ones()) as u8);
    }

    fn set_to_play(&mut self, color: Color) {
        self.to_play = color;
    }
}

impl Notation for Abalone {
    const PASS: Option<Move> = None;

    fn landing(&self, mv: Move) -> Vec<Point> {
        hex::each(self.gained(mv)).map(hex::point).collect()
    }

    /// Clicks on one's own marbles gather a line; a click elsewhere moves the smallest line that
    /// holds them all to there, with the marble clicked last leading the way.
    fn move_from_clicks(&self, points: &mut Vec<Point>) -> Result<Option<Move>, MoveError> {
        let Some((&clicked, earlier)) = points.split_last() else {
            return Ok(None);
        };
        let (target, moves): (Cells, _) = (1 << hex::cell(clicked), self.moves());
        let picked: Cells = earlier
            .iter()
            .fold(0, |cells, &point| cells | 1 << hex::cell(point));
        let holds = |cells: Cells| move |mv: &Move| cells & !self.group(*mv) == 0;
        if target & self.sides().0 != 0 {
            if picked & target != 0 {
                points.retain(|&point| point != clicked);
            } else if !moves.iter().any(holds(picked | target)) {
                *points = vec![clicked];
            }
            return Ok(None);
        }
        let Some(&leader) = earlier.last() else {
            return Err(MoveError::new("Click one of your marbles first"));
        };
        let reaching = moves
            .into_iter()
            .filter(holds(picked))
            .filter(|&mv| self.gained(mv) & target != 0);
        let best = reaching.min_by_key(|&mv| {
            (
                self.group(mv).count_ones(),
                shift(1 << hex::cell(leader), mv.step) != target,
            )
        });
        best.map(Some)
            .ok_or_else(|| MoveError::new("Those marbles cannot move there"))
    }

    fn write_sgf_move(&self, mv: Move) -> String {
        self.move_name(mv)
    }
}

impl Scoring for Abalone {}

impl Describe for Abalone {
    fn title(&self) -> String {
        "Abalone".to_owned()
    }

    fn tally(&self) -> String {
        format!(
            "Lost: Black {}, White {} ({}/{MOVE_LIMIT})",
            self.lost[0], self.lost[1], self.moves_made
        )
    }

    fn move_help(&self) -> MoveHelp {
        MoveHelp {
            sample: "c3d4",
            typed: "move in line: the rear marble, and where it goes\n\
                move sideways, as in c3c5d4: both ends, and where the first goes\n\
                (a cell is a row and a diagonal; each number heads one that runs down and right)",
            clicked: "click marbles, then where to",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Evaluate;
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

    #[test]
    fn three_push_two_off_the_edge_and_the_criteria_see_it() {
        let mut game = Abalone {
            marbles: ["e5-7 c2-3", "e8-9 c1-1 i5-5"].map(hex::read_runs),
            ..Abalone::new(Layout::Standard)
        };
        let measures: Vec<_> = Abalone::CRITERIA
            .iter()
            .map(|criterion| (criterion.name(), criterion.measure(&game)))
            .collect();
        for expected in [
            ("centre", 11),
            ("cohesion", 2),
            ("edge", 3),
            ("isolated", 2),
            ("chains", 1),
            ("ejections", 2),
            ("forks", 1),
        ] {
            assert!(measures.contains(&expected), "{expected:?} in {measures:?}");
        }
        assert!(game.parse_move("e6e7").is_err());
        game.play(game.parse_move("e5e6").unwrap());
        assert_eq!(
            (game.marbles, game.lost),
            (["e6-8 c2-3", "e9-9 c1-1 i5-5"].map(hex::read_runs), [0, 1])
        );
    }
}
