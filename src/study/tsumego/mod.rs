//! The solution of a life-and-death problem, for people: in words, as a diagram and as SGF.

mod analysis;
mod answer_tree;
mod diagram;
mod tries;
mod words;

pub(crate) use tries::Try;

use crate::agent::tsumego::Solution;
use crate::board::Point;
use crate::game::Game;
use crate::game::go::{Go, Move};

/// A position with its solution.
#[derive(Clone, Debug)]
pub(crate) struct SolvedProblem {
    pub game: Go,
    pub solution: Solution,
}

impl SolvedProblem {
    pub fn name(&self, point: Point) -> String {
        self.game.board().size().name(point)
    }

    pub fn names(&self, points: &[Point]) -> Vec<String> {
        points.iter().map(|&point| self.name(point)).collect()
    }

    /// The top left and bottom right corners of the rectangle that holds the region.
    pub fn corners(&self) -> [String; 2] {
        let bounds = self.solution.problem.bounds();
        [bounds.top_left, bounds.bottom_right].map(|corner| self.name(corner))
    }

    pub fn move_names(&self, moves: &[Move]) -> Vec<String> {
        moves.iter().map(|&mv| self.game.move_name(mv)).collect()
    }
}
