//! Putting stones on a Go board outside of play: handicaps, and positions that are set up.

use super::{Board, Go, NONE};
use crate::board::{Color, Grid, Point, Size};
use crate::game::{BoardSetup, SetupError, Shape, Stones};

impl Go {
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

    /// A position with no komi and no history but its last move. The grid is a square of 2 to 19.
    pub(crate) fn of_stones(stones: &Stones, to_play: Color, last_move: Option<Point>) -> Self {
        let board = Board::new(stones.size().width, |point| stones[point]);
        let last = last_move.map_or(NONE, |point| board.vertex(point));
        Self {
            recent: [last, NONE, NONE],
            to_play,
            ..Self::on(board)
        }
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
