//! Scores every move of a position by the area that it wins.

use crate::agent::Strategy;
use crate::board::Color;
use crate::game::go::{Board, Survey, Vertex};

pub(super) struct Scorer {
    /// How many moves it has scored: the unit of the budget.
    pub scored: u64,
    before: Survey,
    after: Survey,
    scratch: Board,
}

impl Scorer {
    pub fn new(board: &Board) -> Self {
        Self {
            scored: 0,
            before: Survey::default(),
            after: Survey::default(),
            scratch: board.clone(),
        }
    }

    /// Fills `kept` with the legal moves of the top score, and gives that score. If no move
    /// scores above 0, or the strategy is to pass, it keeps none and gives 0.
    pub fn keep_best(
        &mut self,
        board: &Board,
        color: Color,
        strategy: Strategy,
        is_legal: impl Fn(Vertex) -> bool,
        kept: &mut Vec<Vertex>,
    ) -> i32 {
        kept.clear();
        if strategy == Strategy::Pass {
            return 0;
        }
        // A lone stone owns the whole board, which says nothing about where to play.
        let is_opening = board.stone_count(Color::Black) + board.stone_count(Color::White) <= 1;
        self.before.update(board);
        let mut best = 0;
        for &vertex in board.empties().iter().filter(|&&vertex| is_legal(vertex)) {
            self.scored += 1;
            let score = if is_opening { 1 } else { self.score(board, color, strategy, vertex) };
            if score > best {
                best = score;
                kept.clear();
            }
            if score == best && score > 0 {
                kept.push(vertex);
            }
        }
        best
    }

    #[inline]
    fn score(&mut self, board: &Board, color: Color, strategy: Strategy, vertex: Vertex) -> i32 {
        if !board.captures(color, vertex) {
            let (gained, taken) = self.before.swing(board, color, vertex);
            return strategy.score(gained, taken);
        }
        self.scratch.clone_from(board);
        self.scratch.play(color, vertex);
        self.after.update(&self.scratch);
        let change = |side: Color| self.after.area(side) - self.before.area(side);
        strategy.score(change(color), -change(color.opponent()))
    }
}
