//! The lookahead agent: greedy for area, with a strategy drawn afresh each turn.

mod explain;
mod scorer;
mod temperament;
#[cfg(test)]
mod tests;

use rand::seq::SliceRandom;

use super::tree::{Fork, Twig, Worth};
use super::turn::Timer;
use super::{
    Agent, AgentError, Candidate, Decision, Depth, Strategy, Sum, Summary, Thinking, Turn,
};
use crate::board::Color;
use crate::game::Game;
use crate::game::go::{Board, Go, Move, NONE, Vertex};
use crate::util::random::{self, Rng};
use explain::Explainer;
use scorer::Scorer;
pub(crate) use temperament::Temperament;

/// Of its own moves, so many deep are noted for a tree.
const NOTED_LEVELS: usize = 2;

/// A Go player that keeps only the moves that win the most area at once, and looks ahead to
/// choose among them.
#[derive(Clone, Debug)]
pub struct Lookahead {
    level: u8,
    pinned: Option<Strategy>,
    budget: u64,
    temperament: Temperament,
    rng: Rng,
}

impl Lookahead {
    pub(crate) const DEFAULT_LEVEL: u8 = 2;
    pub(crate) const MAX_LEVEL: u8 = 9;
    /// About a second's worth of scored moves.
    pub(crate) const DEFAULT_BUDGET: u64 = 35_000_000;

    /// An agent that looks `level` of its own moves ahead. Levels outside 1 to 9 count as the
    /// nearer of the two.
    pub fn new(level: u8, seed: u64) -> Self {
        let (level, rng) = (level.clamp(1, Self::MAX_LEVEL), random::seeded(seed));
        Self {
            level,
            pinned: None,
            budget: Self::DEFAULT_BUDGET,
            temperament: Temperament::default(),
            rng,
        }
    }

    /// Uses one strategy on every turn instead of drawing.
    #[must_use]
    pub fn with_strategy(self, strategy: Strategy) -> Self {
        Self { pinned: Some(strategy), ..self }
    }

    /// Caps the work of a turn at this many scored moves.
    #[must_use]
    pub fn with_budget(self, budget: u64) -> Self {
        Self { budget, ..self }
    }

    pub(crate) fn with_temperament(self, temperament: Temperament) -> Self {
        Self { temperament, ..self }
    }
}

impl Agent<Go> for Lookahead {
    fn choose(&mut self, game: &Go, turn: &Turn<'_, Go>) -> Result<Decision<Move>, AgentError> {
        if game.final_score().is_some() {
            return Err(AgentError::game_over());
        }
        let timer = turn.timer(None, true);
        let strategy = self.pinned.unwrap_or_else(|| self.temperament.draw(&mut self.rng));
        let mut summary = Summary { strategy: Some(strategy), ..Summary::default() };
        let (board, color) = (game.board(), game.to_play());
        let mut scorer = Scorer::new(board, &self.temperament);
        let mut kept = Vec::new();
        let score =
            scorer.keep_best(board, color, strategy, |vertex| game.allows(vertex), &mut kept);
        let explains = turn.explains && strategy != Strategy::Pass;
        let mut explainer = explains.then(|| Explainer::new(game, strategy, &self.temperament));
        let rejected =
            explainer.as_mut().map(|explainer| explainer.rejected(&kept)).unwrap_or_default();
        if kept.is_empty() {
            let thinking = Thinking { summary, rejected, ..Thinking::default() };
            return Ok(Decision { choice: Some(Move::Pass), thinking });
        }

        // A shuffle makes any prefix a random sample, and the first of the best a random choice.
        kept.shuffle(&mut self.rng);
        let mut tree = Tree {
            game,
            color,
            strategy,
            temperament: &self.temperament,
            scorer,
            rng: &mut self.rng,
            timer,
            width: usize::MAX,
            limit: 0,
            noted_plies: if turn.keeps_tree { 2 * NOTED_LEVELS } else { 0 },
            noted: Fork::default(),
        };
        let (mut branches, sampled) = tree.explore(board, &kept, score, self.level, self.budget);
        branches.sort_by_key(|branch| -branch.value);

        let describe = |branch: &Branch| Candidate {
            sums: explainer.as_mut().map(|explainer| explainer.sums(branch)),
            ..branch.describe(game)
        };
        let depth = Depth::new(
            self.level.into(),
            branches.iter().map(describe).collect(),
            0.0,
            timer.seconds(),
        );
        (summary.score, summary.sampled) = (Some(score.into()), sampled);
        summary.ahead = (self.level > 1).then_some(branches[0].value);
        let tree = turn.keeps_tree.then(|| {
            let twig = |branch: &Branch| {
                tree.twig(
                    branch.vertex,
                    Worth::Lookahead { now: score, ahead: branch.value },
                    branch.fork.clone(),
                )
            };
            let mut root = Fork::trimmed(branches.iter().map(twig).collect(), 0, 0);
            let spurned = |(name, sum): &(String, Sum)| {
                Twig::new(name.clone(), Worth::Rejected { now: sum.score }, Fork::default())
            };
            root.twigs.extend(rejected.iter().take(2).map(spurned));
            root
        });
        let thinking =
            Thinking { depths: vec![depth], summary, rejected, tree, ..Thinking::default() };
        Ok(Decision { choice: Some(game.move_at(branches[0].vertex)), thinking })
    }
}

/// A kept move, and the best that was met under it.
struct Branch {
    vertex: Vertex,
    value: i32,
    scored: u64,
    /// The moves that lead to `value`, last first.
    line: Vec<(Vertex, Strategy)>,
    fork: Fork,
}

impl Branch {
    fn describe(&self, game: &Go) -> Candidate {
        let name = |&(vertex, strategy)| (game.move_name(game.move_at(vertex)), strategy);
        let (line, strategies) = self.line.iter().rev().map(name).unzip();
        let (score, positions) = (self.value.into(), self.scored);
        Candidate { line, strategies, score, worth: score, positions, ..Candidate::default() }
    }
}

/// The memory of one level of the tree.
#[derive(Clone)]
struct Level {
    board: Board,
    kept: Vec<Vertex>,
    /// The best line from this level, last move first.
    line: Vec<(Vertex, Strategy)>,
}

struct Tree<'a> {
    game: &'a Go,
    color: Color,
    strategy: Strategy,
    temperament: &'a Temperament,
    scorer: Scorer,
    rng: &'a mut Rng,
    timer: Timer<'a>,
    /// The most tied moves to follow at each level.
    width: usize,
    /// The count of scored moves at which to stop.
    limit: u64,
    /// 0 unless a tree is to be drawn.
    noted_plies: usize,
    /// What came after the move that was last followed.
    noted: Fork,
}

impl Tree<'_> {
    /// Values the kept moves, and says whether it had to sample. Up to half of the budget goes to
    /// the whole tree; if that is not enough, the rest goes to a tree narrow enough to fit.
    fn explore(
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
        let cost =
            |width: usize| (1..level).map(|n| (width as f64).powi(n.into()) * step).sum::<f64>();
        let left = budget.saturating_sub(self.scorer.scored) as f64;
        self.width =
            (2..=board.empties().len()).take_while(|&w| cost(w) <= left).last().unwrap_or(1);
        self.limit = budget;
        (self.branches(board, kept, score, level), true)
    }

    fn branches(&mut self, board: &Board, kept: &[Vertex], score: i32, level: u8) -> Vec<Branch> {
        let blank = || Level { board: board.clone(), kept: Vec::new(), line: Vec::new() };
        let mut levels: Vec<Level> = (1..level).map(|_| blank()).collect();
        let followed = kept.iter().take(self.width);
        let branch = |&vertex: &Vertex| {
            let before = self.scorer.scored;
            let value = self.follow(board, vertex, 0, &mut levels).max(score);
            let line = match levels.first() {
                Some(level) => level.line.clone(),
                None => vec![(vertex, self.strategy)],
            };
            Branch {
                vertex,
                value,
                line,
                scored: 1 + self.scorer.scored - before,
                fork: std::mem::take(&mut self.noted),
            }
        };
        followed.map(branch).collect()
    }

    /// Plays `vertex` and a predicted reply, and gives the highest score met from there on.
    fn follow(&mut self, before: &Board, vertex: Vertex, ply: usize, levels: &mut [Level]) -> i32 {
        let Some((Level { board, kept, line }, deeper)) = levels.split_first_mut() else {
            return 0;
        };
        let mut best = 0;
        line.clear();
        if self.scorer.scored <= self.limit && !self.timer.is_up() {
            board.clone_from(before);
            board.play(self.color, vertex);

            let (enemy, mood) = (self.color.opponent(), self.temperament.draw(self.rng));
            self.scorer.keep_best(board, enemy, mood, |v| board.is_legal(enemy, v), kept);
            let reply = random::pick(self.rng, kept).unwrap_or(NONE);
            board.play(enemy, reply);

            let is_legal = |vertex| board.is_legal(self.color, vertex);
            best = self.scorer.keep_best(board, self.color, self.strategy, is_legal, kept);
            line.extend(kept.first().map(|&next| (next, self.strategy)));
            let (now, is_noted, mut followed) = (best, ply < self.noted_plies, Vec::new());
            if !deeper.is_empty() {
                let (sample, _) = kept.partial_shuffle(self.rng, self.width);
                for &next in &*sample {
                    let value = self.follow(board, next, ply + 2, deeper);
                    if is_noted {
                        followed.push((next, value.max(now), std::mem::take(&mut self.noted)));
                    }
                    if value > best {
                        best = value;
                        line.clone_from(&deeper[0].line);
                    }
                }
            }
            line.push((reply, mood));
            if is_noted {
                followed.extend(
                    kept.iter()
                        .filter(|_| deeper.is_empty())
                        .map(|&next| (next, now, Fork::default())),
                );
                self.note(ply + 1, (reply, mood), now, followed);
            }
        }
        line.push((vertex, self.strategy));
        best
    }

    /// Notes a predicted reply, and the moves after it with their values.
    #[cold]
    fn note(
        &mut self,
        ply: usize,
        (reply, mood): (Vertex, Strategy),
        now: i32,
        mut moves: Vec<(Vertex, i32, Fork)>,
    ) {
        moves.sort_by_key(|&(_, ahead, _)| -ahead);
        let twigs = moves
            .into_iter()
            .map(|(vertex, ahead, fork)| self.twig(vertex, Worth::Lookahead { now, ahead }, fork));
        let reply = self.twig(
            reply,
            Worth::PredictedReply(mood),
            Fork::trimmed(twigs.collect(), 0, ply + 1),
        );
        self.noted = Fork::trimmed(vec![reply], 0, ply);
    }

    fn twig(&self, vertex: Vertex, worth: Worth, fork: Fork) -> Twig {
        Twig::new(self.game.move_name(self.game.move_at(vertex)), worth, fork)
    }
}
