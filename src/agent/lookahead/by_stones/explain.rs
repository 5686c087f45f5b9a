//! The sums behind the lookahead agent's scores.

use super::scorer::Scorer;
use super::search::Branch;
use crate::agent::{Strategy, StrategyWeights, Sum};
use crate::game::Game;
use crate::game::go::{Go, Vertex};

const MAX_REJECTED: usize = 5;

pub(super) struct Explainer<'a> {
    game: &'a Go,
    strategy: Strategy,
    scorer: Scorer,
}

impl<'a> Explainer<'a> {
    pub fn new(game: &'a Go, strategy: Strategy, weights: &StrategyWeights) -> Self {
        Self {
            game,
            strategy,
            scorer: Scorer::new(game.board(), weights),
        }
    }

    /// The working of two scores: that of a kept move itself, and that of the later move which gave
    /// it its value.
    pub fn sums(&mut self, branch: &Branch) -> [Sum; 2] {
        let mut board = self.game.board().clone();
        let color = self.game.to_play();
        let now = self.scorer.sum(&board, color, self.strategy, branch.vertex);
        if f64::from(branch.value) == now.score {
            return [now; 2];
        }
        for (&(vertex, _), mover) in branch.line[1..]
            .iter()
            .rev()
            .zip([color, color.opponent()].into_iter().cycle())
        {
            board.play(mover, vertex);
        }
        [
            now,
            self.scorer
                .sum(&board, color, self.strategy, branch.line[0].0),
        ]
    }

    /// The best of the legal moves that were not kept.
    pub fn rejected(&mut self, kept: &[Vertex]) -> Vec<(String, Sum)> {
        let game = self.game;
        let board = self.game.board();
        let others = board
            .empties()
            .iter()
            .filter(|&vertex| game.allows(*vertex) && !kept.contains(vertex));
        let mut sums: Vec<_> = others
            .map(|&vertex| {
                (
                    vertex,
                    self.scorer
                        .sum(board, game.to_play(), self.strategy, vertex),
                )
            })
            .collect();
        sums.sort_by_key(|&(vertex, sum)| (-sum.score as i32, vertex));
        sums.into_iter()
            .take(MAX_REJECTED)
            .map(|(vertex, sum)| (game.move_name(game.move_at(vertex)), sum))
            .collect()
    }
}
