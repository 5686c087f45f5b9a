//! How a game of Go ends and is counted.

use super::Go;
use crate::board::Point;
use crate::game::{Count, Scoring, SetupError, Stones};

impl Scoring for Go {
    fn ends_by_agreement(&self) -> bool {
        true
    }

    fn resume(&mut self) {
        self.passes %= 2;
    }

    /// Even with superko, two programs that never pass could play almost for ever.
    fn move_limit(&self) -> Option<usize> {
        Some(200 + 20 * self.board.size().area())
    }

    fn komi_if_any(&self) -> Option<f64> {
        Some(self.komi)
    }

    fn try_set_komi(&mut self, points: f64) -> Result<(), SetupError> {
        self.set_komi(points)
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
