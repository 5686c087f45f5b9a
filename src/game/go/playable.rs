//! Setting up, drawing and recording Go.

use super::{Board, Cell, DEFAULT_KOMI, DEFAULT_SIZE, Go, Move};
use crate::board::{Color, Grid, Point};
use crate::game::{Game, GameKind, MoveError, Playable, Setup, SetupError, Shape, Stones};
use crate::sgf;

/// The stones are the compensation, so komi only breaks ties.
const HANDICAP_KOMI: f64 = 0.5;

impl Go {
    /// Where GTP puts a fixed handicap, if this board has room for it.
    pub(crate) fn fixed_handicap(&self, count: u8) -> Result<Vec<Point>, SetupError> {
        let side = u16::from(self.size());
        let most = if side < 7 {
            0
        } else if side == 7 || side % 2 == 0 {
            4
        } else {
            9
        };
        if !(2..=most).contains(&count) {
            let range = if most == 0 {
                "no fixed handicap".to_owned()
            } else {
                format!("a handicap of 2 to {most}")
            };
            return Err(SetupError(format!(
                "a {} board takes {range}, not {count}",
                self.board.size()
            )));
        }
        let near = if side >= 12 { 3 } else { 2 };
        let (middle, far) = (side / 2, side - 1 - near);
        let corners = [(near, far), (far, near), (near, near), (far, far)];
        let sides = [(near, middle), (far, middle), (middle, far), (middle, near)];
        let has_centre = count >= 5 && count % 2 == 1;
        let outer =
            corners.into_iter().chain(sides).take(usize::from(count) - usize::from(has_centre));
        Ok(outer
            .chain(has_centre.then_some((middle, middle)))
            .map(|(x, y)| Point::new(x, y))
            .collect())
    }

    /// The number of stones, if White is to play on a board of black stones alone.
    pub(crate) fn handicap(&self) -> u16 {
        let is_handicap = self.to_play == Color::White && self.board.stone_count(Color::White) == 0;
        if is_handicap { self.board.stone_count(Color::Black) } else { 0 }
    }

    /// Puts handicap stones on an empty board, and gives White the move.
    pub(crate) fn place_handicap(&mut self, points: &[Point]) {
        let stone = |point| points.contains(&point).then_some(Color::Black);
        self.set_stones(&Grid::from_fn(self.board.size(), stone));
        self.to_play = Color::White;
    }

    /// Whether some set of rules allows the move: it may repeat a position or take its own chain
    /// off, but not retake a ko or change nothing.
    pub(crate) fn any_rules_allow(&self, color: Color, mv: Move) -> bool {
        let (board, vertex) = (&self.board, self.vertex(mv));
        let is_futile = || {
            board.is_suicide(color, vertex) && board.chains_beside(vertex, color).next().is_none()
        };
        mv == Move::Pass
            || (board.cell(vertex) == Cell::Empty && !board.is_ko(color, vertex) && !is_futile())
    }
}

impl Playable for Go {
    const KIND: GameKind = GameKind::Go;
    const SHAPE: Shape = Shape::Goban;
    const PASS: Option<Move> = Some(Move::Pass);
    const SAMPLE_MOVE: &'static str = "D4";

    fn start(setup: &Setup) -> Result<Self, SetupError> {
        let handicap = setup.handicap.filter(|&stones| stones > 0);
        let komi =
            setup.komi.unwrap_or(if handicap.is_some() { HANDICAP_KOMI } else { DEFAULT_KOMI });
        let mut game = Self::new(setup.size.unwrap_or(DEFAULT_SIZE), komi)?;
        if let Some(count) = handicap {
            game.place_handicap(&game.fixed_handicap(count)?);
        }
        Ok(game)
    }

    fn title(&self) -> String {
        format!("Go {}, komi {}", self.board.size(), self.komi)
    }

    fn tally(&self) -> String {
        format!(
            "Captures: Black {}, White {}",
            self.captures(Color::Black),
            self.captures(Color::White)
        )
    }

    fn stones(&self) -> Stones {
        Grid::from_fn(self.board.size(), |point| self.stone(point))
    }

    fn landing(&self, mv: Move) -> Vec<Point> {
        match mv {
            Move::Place(point) => vec![point],
            Move::Pass => Vec::new(),
        }
    }

    fn set_stones(&mut self, stones: &Stones) {
        self.board = Board::new(self.size().into(), |point| stones[point]);
        self.seen.push(self.board.hash());
        self.passes = 0;
    }

    fn set_to_play(&mut self, color: Color) {
        self.to_play = color;
    }

    fn resume(&mut self) {
        self.passes %= 2;
    }

    fn write_sgf_move(&self, mv: Move) -> String {
        self.landing(mv).into_iter().map(sgf::point_name).collect()
    }

    /// Records come from every set of rules, so only an occupied point is refused.
    fn read_sgf_move(&self, text: &str) -> Result<Move, MoveError> {
        if ["", "tt", "pass"].iter().any(|pass| pass.eq_ignore_ascii_case(text.trim())) {
            return Ok(Move::Pass);
        }
        let point = sgf::read_point(text, self.board.size()).map_err(MoveError::new)?;
        match self.stone(point) {
            None => Ok(Move::Place(point)),
            Some(_) => {
                Err(MoveError::new(format!("{} is occupied", self.move_name(Move::Place(point)))))
            }
        }
    }
}
