//! Setting up, drawing, recording and counting Go.

use super::{Board, Cell, DEFAULT_KOMI, DEFAULT_SIZE, Go, Move, Rules};
use crate::board::{Color, Grid, Point, Size};
use crate::game::{
    BoardSetup, Count, Describe, Game, MoveError, MoveHelp, Notation, Scoring, Setup, SetupError,
    Shape, Stones,
};
use crate::sgf;

/// Black's first move is worth a point less when stones do not count.
const TERRITORY_KOMI: f64 = 6.5;
/// The stones are the compensation, so komi only breaks ties.
const HANDICAP_KOMI: f64 = 0.5;

impl Go {
    pub(crate) fn start(setup: &Setup) -> Result<Self, SetupError> {
        let handicap = setup.handicap.filter(|&stones| stones > 0);
        let rules = setup.rules.unwrap_or(Rules::Area);
        let even_komi = if rules.counts_territory() {
            TERRITORY_KOMI
        } else {
            DEFAULT_KOMI
        };
        let komi = setup.komi.unwrap_or(if handicap.is_some() {
            HANDICAP_KOMI
        } else {
            even_komi
        });
        let mut game = Self::new(setup.size.unwrap_or(DEFAULT_SIZE), komi)?.with_rules(rules);
        if let Some(count) = handicap {
            game.place_handicap(&game.fixed_handicap(count)?);
        }
        Ok(game)
    }

    /// Puts stones down or takes them away, outside of play, and says whose turn it then is.
    /// Nothing is captured.
    ///
    /// ```
    /// use gomaze::board::{Color, Point};
    /// use gomaze::game::{Game, go::Go};
    ///
    /// let (mut game, corner) = (Go::new(9, 7.5)?, Point::new(0, 0));
    /// game.set_up([(corner, Some(Color::Black)), (Point::new(1, 0), Some(Color::White))], Color::White)?;
    /// game.play(game.parse_move("A8")?);
    /// assert_eq!(game.stone(corner), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_up(
        &mut self,
        changes: impl IntoIterator<Item = (Point, Option<Color>)>,
        to_play: Color,
    ) -> Result<(), SetupError> {
        let mut stones = self.stones();
        for (point, stone) in changes {
            if !stones.size().contains(point) {
                return Err(SetupError(format!(
                    "{point} is off the {} board",
                    stones.size()
                )));
            }
            stones[point] = stone;
        }
        self.to_play = to_play;
        self.set_stones(&stones);
        Ok(())
    }

    /// Gives Black a handicap on the usual star points, and White the first move. The board must
    /// be empty and have room for it. Komi stays as it is; 0.5 is usual with a handicap.
    ///
    /// ```
    /// use gomaze::board::{Color, Point};
    /// use gomaze::game::{Game, go::Go};
    ///
    /// let game = Go::new(9, 0.5)?.with_handicap(5)?;
    /// assert_eq!(game.stone(Point::new(4, 4)), Some(Color::Black));
    /// assert_eq!(game.to_play(), Color::White);
    /// assert!(game.with_handicap(2).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_handicap(mut self, stones: u8) -> Result<Self, SetupError> {
        if self.board.empties().len() < self.board.size().area() {
            return Err(SetupError("a handicap needs an empty board".to_owned()));
        }
        self.place_handicap(&self.fixed_handicap(stones)?);
        Ok(self)
    }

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
        let middle = side / 2;
        let far = side - 1 - near;
        let corners = [(near, far), (far, near), (near, near), (far, far)];
        let sides = [(near, middle), (far, middle), (middle, far), (middle, near)];
        let has_centre = count >= 5 && count % 2 == 1;
        let outer = corners
            .into_iter()
            .chain(sides)
            .take(usize::from(count) - usize::from(has_centre));
        Ok(outer
            .chain(has_centre.then_some((middle, middle)))
            .map(|(x, y)| Point::new(x, y))
            .collect())
    }

    /// Puts handicap stones on an empty board, and gives White the move.
    pub(crate) fn place_handicap(&mut self, points: &[Point]) {
        let stone = |point| points.contains(&point).then_some(Color::Black);
        self.to_play = Color::White;
        self.handicap = points.len() as u16;
        self.set_stones(&Grid::from_fn(self.board.size(), stone));
    }
}

impl BoardSetup for Go {
    fn shape(&self) -> Shape {
        Shape::Goban
    }

    fn board_size(&self) -> Size {
        self.board.size()
    }

    fn stones(&self) -> Stones {
        Grid::from_fn(self.board.size(), |point| self.stone(point))
    }

    fn set_stones(&mut self, stones: &Stones) {
        self.board = Board::new(self.size().into(), |point| stones[point]);
        self.seen
            .push(self.situation(self.board.hash(), self.to_play));
        self.passes = 0;
    }

    fn set_to_play(&mut self, color: Color) {
        self.to_play = color;
    }

    fn handicap(&self) -> u16 {
        let is_handicap = self.to_play == Color::White && self.board.stone_count(Color::White) == 0;
        if is_handicap {
            self.board.stone_count(Color::Black)
        } else {
            0
        }
    }
}

impl Notation for Go {
    const PASS: Option<Move> = Some(Move::Pass);

    fn landing(&self, mv: Move) -> Vec<Point> {
        match mv {
            Move::Place(point) => vec![point],
            Move::Pass => Vec::new(),
        }
    }

    fn write_sgf_move(&self, mv: Move) -> String {
        self.landing(mv).into_iter().map(sgf::point_name).collect()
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

    /// It may repeat a position or take its own chain off, but not retake a ko or change nothing.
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

impl Scoring for Go {
    fn ends_by_agreement(&self) -> bool {
        true
    }

    fn resume(&mut self) {
        self.passes %= 2;
    }

    /// Superko lets two programs that never pass go on all but for ever.
    fn move_limit(&self) -> Option<usize> {
        Some(200 + 20 * self.board.size().area())
    }

    fn komi_if_any(&self) -> Option<f64> {
        Some(self.komi)
    }

    fn try_set_komi(&mut self, points: f64) -> Result<(), SetupError> {
        self.set_komi(points)
    }

    fn ruleset(&self) -> Option<Rules> {
        Some(self.rules)
    }

    fn set_handicap(&mut self, stones: u16) {
        self.handicap = stones;
    }

    fn leaves_dead_stones(&self) -> bool {
        self.rules.counts_territory()
    }

    fn count(&self, dead: Vec<Point>) -> Count {
        self.count_without(dead)
    }

    fn count_marked(&self, marks: &Stones) -> Count {
        self.count_by_marks(marks)
    }

    fn owners_without(&self, dead: &[Point]) -> Stones {
        self.without(dead).owners()
    }

    fn chain_at(&self, point: Point) -> Vec<Point> {
        let board = &self.board;
        let chain = self.stone(point).map(|_| board.chain(board.vertex(point)));
        chain
            .into_iter()
            .flat_map(|chain| board.stones(chain))
            .map(|stone| board.point(stone))
            .collect()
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
            self.captures(Color::Black),
            self.captures(Color::White)
        )
    }

    fn move_help(&self) -> MoveHelp {
        MoveHelp::of_point("D4")
    }
}
