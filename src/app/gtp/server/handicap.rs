//! The commands that place a handicap.

use super::{Server, done, fail};
use crate::app::gtp::Request;
use crate::app::gtp::request::Reply;
use crate::board::Point;
use crate::game::BoardSetup;

impl Server {
    /// Checks that the board is empty, and that `count` is at least 2 and leaves a point empty.
    fn handicap_count(&self, count: usize, otherwise: &str) -> Reply<usize> {
        let board = self.game().board();
        if board.empties().len() < board.size().area() {
            return fail("board not empty");
        }
        if (2..board.size().area()).contains(&count) {
            Ok(count)
        } else {
            fail(otherwise)
        }
    }

    fn place_handicap(&mut self, points: Vec<Point>) -> Reply {
        let mut game = self.game().clone();
        game.place_handicap(&points);
        self.restart(game)?;
        Ok(self.names(points))
    }

    pub(super) fn fixed_handicap(&mut self, request: &Request) -> Reply {
        const INVALID: &str = "invalid number of stones";
        let count = self.handicap_count(request.argument(0)?, INVALID)?;
        self.place_handicap(
            self.game()
                .fixed_handicap(count.min(10) as u8)
                .or(fail(INVALID))?,
        )
    }

    /// Uses the standard handicap points first. Each further stone goes on the point that is
    /// farthest from the edge and from the other stones.
    pub(super) fn place_free_handicap(&mut self, request: &Request) -> Reply {
        let count = self.handicap_count(request.argument(0)?, "invalid number of stones")?;
        let fixed = (2..=count.min(9) as u8)
            .rev()
            .find_map(|count| self.game().fixed_handicap(count).ok());
        let mut points = fixed.unwrap_or_default();
        let size = self.game().board_size();
        while points.len() < count {
            let room = |point: &Point| {
                let to_edge = point
                    .x
                    .min(point.y)
                    .min(size.width - 1 - point.x.max(point.y));
                let apart = |other: &Point| point.x.abs_diff(other.x) + point.y.abs_diff(other.y);
                points.iter().map(apart).fold(2 * to_edge + 1, u16::min)
            };
            points.extend(size.points().max_by_key(room));
        }
        self.place_handicap(points)
    }

    pub(super) fn set_free_handicap(&mut self, request: &Request) -> Reply {
        const BAD: &str = "bad vertex list";
        self.handicap_count(request.arguments.len(), BAD)?;
        let size = self.game().board_size();
        let mut points = Vec::new();
        for word in &request.arguments {
            points.push(
                size.parse_coordinate(word)
                    .ok()
                    .filter(|point| !points.contains(point))
                    .ok_or(BAD)?,
            );
        }
        self.place_handicap(points).and(done())
    }
}
