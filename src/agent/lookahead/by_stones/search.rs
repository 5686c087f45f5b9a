//! The search: play a kept move, predict the reply, keep the best moves again, and so on.

use rand::seq::SliceRandom;

use super::scorer::Scorer;
use crate::agent::turn::Timer;
use crate::agent::{Strategy, StrategyWeights};
use crate::board::Color;
use crate::game::go::{Board, NONE, Vertex};
use crate::util::random::{self, Rng};

/// A kept move, with the highest score that was met under it.
pub(super) struct Branch {
    pub vertex: Vertex,
    pub value: i32,
    pub scored: u64,
    /// The moves that lead to `value`, last first.
    pub line: Vec<(Vertex, Strategy)>,
}

/// An observer is told what the search does, and changes nothing.
pub(super) trait Observer {
    /// The search begins, or begins again with a narrower tree.
    fn started(&mut self);
    /// The search plays one of the agent's moves.
    fn entered(&mut self, vertex: Vertex);
    /// The search has predicted the reply to that move. The agent's best moves then score `score`.
    fn predicted(&mut self, reply: Vertex, strategy: Strategy, score: i32);
    /// The search has finished the last move that it entered. `value` was the highest score under
    /// it.
    fn left(&mut self, value: i32);
    /// These moves end a line, and are not played.
    fn reached_leaves(&mut self, vertices: &[Vertex]);
}

/// The memory of one level of the tree.
struct Level {
    board: Board,
    kept: Vec<Vertex>,
    /// The best line from this level, last move first.
    line: Vec<(Vertex, Strategy)>,
}

pub(super) struct Search<'a, O> {
    pub color: Color,
    pub strategy: Strategy,
    pub weights: &'a StrategyWeights,
    pub scorer: Scorer,
    pub rng: &'a mut Rng,
    pub timer: Timer<'a>,
    /// The most tied moves to follow at each level.
    pub width: usize,
    /// The search stops once this many moves have been scored.
    pub limit: u64,
    pub observer: &'a mut O,
}

impl<O: Observer> Search<'_, O> {
    /// Values the kept moves, and says whether it had to sample. Up to half of the budget goes to
    /// the whole tree; if that is not enough, the rest goes to a tree narrow enough to fit.
    pub fn run(
        &mut self,
        board: &Board,
        kept: &[Vertex],
        score: i32,
        level: u8,
        budget: u64,
    ) -> (Vec<Branch>, bool) {
        self.limit = budget / 2;
        let whole = self.branches(board, kept, score, level);
        if level == 1 || self.scorer.scored <= self.limit {
            return (whole, self.timer.is_up());
        }
        let step = 2.0 * board.empties().len() as f64;
        let cost = |width: usize| {
            (1..level)
                .map(|n| (width as f64).powi(n.into()) * step)
                .sum::<f64>()
        };
        let left = budget.saturating_sub(self.scorer.scored) as f64;
        self.width = (2..=board.empties().len())
            .take_while(|&w| cost(w) <= left)
            .last()
            .unwrap_or(1);
        self.limit = budget;
        (self.branches(board, kept, score, level), true)
    }

    fn branches(&mut self, board: &Board, kept: &[Vertex], score: i32, level: u8) -> Vec<Branch> {
        self.observer.started();
        let blank = || Level {
            board: board.clone(),
            kept: Vec::new(),
            line: Vec::new(),
        };
        let mut levels: Vec<Level> = (1..level).map(|_| blank()).collect();
        let followed = kept.iter().take(self.width);
        let branch = |&vertex: &Vertex| {
            let before = self.scorer.scored;
            self.observer.entered(vertex);
            let value = self.follow(board, vertex, &mut levels).max(score);
            self.observer.left(value);
            let line = match levels.first() {
                Some(level) => level.line.clone(),
                None => vec![(vertex, self.strategy)],
            };
            Branch {
                vertex,
                value,
                line,
                scored: 1 + self.scorer.scored - before,
            }
        };
        followed.map(branch).collect()
    }

    /// Plays `vertex` and a predicted reply, and gives the highest score met from there on.
    fn follow(&mut self, before: &Board, vertex: Vertex, levels: &mut [Level]) -> i32 {
        let Some((Level { board, kept, line }, deeper)) = levels.split_first_mut() else {
            return 0;
        };
        line.clear();
        if self.scorer.scored > self.limit || self.timer.is_up() {
            line.push((vertex, self.strategy));
            return 0;
        }
        board.clone_from(before);
        board.play(self.color, vertex);

        // The opponent is predicted to play as this agent does at level 1.
        let opponent = self.color.opponent();
        let its_strategy = self.weights.draw(self.rng);
        let may_reply = |vertex| board.is_legal(opponent, vertex);
        self.scorer
            .keep_best(board, opponent, its_strategy, may_reply, kept);
        let reply = random::pick(self.rng, kept).unwrap_or(NONE);
        board.play(opponent, reply);

        let is_legal = |vertex| board.is_legal(self.color, vertex);
        let mut best = self
            .scorer
            .keep_best(board, self.color, self.strategy, is_legal, kept);
        self.observer.predicted(reply, its_strategy, best);
        line.extend(kept.first().map(|&next| (next, self.strategy)));
        if deeper.is_empty() {
            self.observer.reached_leaves(kept);
        } else {
            let (sample, _) = kept.partial_shuffle(self.rng, self.width);
            for &next in &*sample {
                self.observer.entered(next);
                let value = self.follow(board, next, deeper);
                self.observer.left(value);
                if value > best {
                    best = value;
                    line.clone_from(&deeper[0].line);
                }
            }
        }
        line.extend([(reply, its_strategy), (vertex, self.strategy)]);
        best
    }
}
