//! Scores every move of a position by the area that it wins.

use crate::agent::{Strategy, StrategyWeights, Sum};
use crate::board::Color;
use crate::game::go::{AreaMap, Board, Vertex};

pub(super) struct Scorer {
    /// How many moves it has scored: the unit of the budget.
    pub scored: u64,
    /// `a` and `b` for each strategy but the pass.
    weights: [(i32, i32); 3],
    before: AreaMap,
    after: AreaMap,
    scratch: Board,
}

impl Scorer {
    pub fn new(board: &Board, StrategyWeights { a, b, .. }: &StrategyWeights) -> Self {
        Self {
            scored: 0,
            weights: std::array::from_fn(|strategy| (a[strategy], b[strategy])),
            before: AreaMap::default(),
            after: AreaMap::default(),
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
        let is_opening = is_opening(board);
        let (a, b) = self.weights[strategy as usize];
        self.before.update(board);
        let mut best = 0;
        for &vertex in board.empties().iter().filter(|&&vertex| is_legal(vertex)) {
            self.scored += 1;
            let score = if is_opening {
                1
            } else {
                let (gained, taken) = self.area_change(board, color, vertex);
                a * gained + b * taken
            };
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

    /// The working of one move's score.
    pub fn sum(&mut self, board: &Board, color: Color, strategy: Strategy, vertex: Vertex) -> Sum {
        if is_opening(board) {
            return Sum {
                score: 1.0,
                terms: None,
                bonus: None,
            };
        }
        self.before.update(board);
        let (a, b) = self.weights[strategy as usize];
        let (gained, taken) = self.area_change(board, color, vertex);
        let terms = Some([(a, gained.into()), (b, taken.into())]);
        Sum {
            score: (a * gained + b * taken).into(),
            terms,
            bonus: None,
        }
    }

    /// The area that a move gains, and the area that it takes from the opponent.
    #[inline(always)]
    fn area_change(&mut self, board: &Board, color: Color, vertex: Vertex) -> (i32, i32) {
        if !board.captures(color, vertex) {
            return self.before.area_change(board, color, vertex);
        }
        self.scratch.clone_from(board);
        self.scratch.play(color, vertex);
        self.after.update(&self.scratch);
        let change = |side: Color| self.after.area(side) - self.before.area(side);
        (change(color), -change(color.opponent()))
    }
}

/// A lone stone owns the whole board, which says nothing about where to play.
fn is_opening(board: &Board) -> bool {
    board.stone_count(Color::Black) + board.stone_count(Color::White) <= 1
}
