//! The solution of a life-and-death problem, for people: in words, as a diagram and as SGF.

mod analysis;
mod answer_tree;
mod diagram;
mod life_and_death;
mod tries;
mod words;

pub use life_and_death::{LifeAndDeath, Question, QuestionError};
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

    /// The rectangle that holds the region, as in `A19:G13`.
    pub fn bounds_name(&self) -> String {
        self.solution
            .problem
            .bounds()
            .name(self.game.board().size())
    }

    pub fn move_names(&self, moves: &[Move]) -> Vec<String> {
        moves.iter().map(|&mv| self.game.move_name(mv)).collect()
    }
}
