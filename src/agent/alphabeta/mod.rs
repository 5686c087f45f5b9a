//! Alpha-beta with iterative deepening, for any game that can be evaluated.

mod minimax;
mod notes;
mod root;
mod score;
mod search;
#[cfg(test)]
mod tests;
mod transpositions;
mod weights;

use std::time::Duration;

use rand::seq::SliceRandom;

pub use weights::Weights;

use super::turn::Timer;
use super::{Agent, AgentError, Decision, Depth, Summary, Thinking, Turn};
use crate::game::Evaluate;
use crate::util::random::{self, Rng};
use crate::util::threads::MAX_THREADS;
use root::{Branch, Horizon, Root};
use transpositions::Transpositions;

pub(crate) const MAX_DEPTH: u8 = 100;
/// How an exact solver's work grows with each move, and the positions that it sees in a second.
const SOLVER_BRANCHING: f64 = 2.3;
const SOLVER_SPEED: f64 = 12e6;
/// 32 MiB.
const MAX_TABLE_BITS: u32 = 21;

/// Looks a number of moves ahead, and assumes the best of the opponent.
///
/// With neither a depth nor a time, it thinks for a second.
#[derive(Debug)]
pub struct AlphaBeta<G> {
    depth: Option<u8>,
    time: Option<Duration>,
    threads: usize,
    is_exact: bool,
    prunes: bool,
    weights: Weights<G>,
    table: Transpositions,
    rng: Rng,
}

impl<G: Evaluate> AlphaBeta<G> {
    /// An exact search on one thread in the `mixed` style. The seed breaks ties.
    pub fn new(seed: u64) -> Self {
        let (weights, table, rng) = (
            Weights::default(),
            Transpositions::default(),
            random::seeded(seed),
        );
        Self {
            depth: None,
            time: None,
            threads: 1,
            is_exact: true,
            prunes: true,
            weights,
            table,
            rng,
        }
    }

    /// Stops at this many moves ahead, from 1 to 100.
    #[must_use]
    pub fn with_depth(self, depth: u8) -> Self {
        Self {
            depth: Some(depth.clamp(1, MAX_DEPTH)),
            ..self
        }
    }

    /// Stops after this long, with the deepest depth that it has finished.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        Self {
            time: Some(time),
            ..self
        }
    }

    /// Shares the root moves among threads. At a fixed depth that changes no exact score.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self {
            threads: threads.clamp(1, MAX_THREADS),
            ..self
        }
    }

    /// If true, every root move gets its true minimax score. If false, the search only finds the
    /// best move and skims unlikely lines, so it sees much further.
    #[must_use]
    pub fn with_exact(self, is_exact: bool) -> Self {
        Self {
            is_exact,
            table: Transpositions::default(),
            ..self
        }
    }

    /// Judges positions by these weights.
    #[must_use]
    pub fn with_weights(self, weights: Weights<G>) -> Self {
        Self {
            weights,
            table: Transpositions::default(),
            ..self
        }
    }

    /// Without pruning it is plain minimax, and every root move gets its true score.
    pub(crate) fn with_pruning(self, prunes: bool) -> Self {
        Self { prunes, ..self }
    }

    /// The positions that the search of a depth takes with pruning, from the same draw of lots.
    fn positions_if_pruned(&self, game: &G, depth: u32, rng: Rng) -> Option<u64> {
        let rival = Self::new(0)
            .with_depth(depth as u8)
            .with_exact(self.is_exact)
            .with_weights(self.weights.clone());
        let thinking = Self { rng, ..rival }
            .choose(game, &Turn::default())
            .ok()?
            .thinking;
        Some(thinking.depths.first()?.positions)
    }

    /// After a few depths, to have an answer and an order, the game's own solver takes over if the
    /// limits let it finish.
    fn horizon(&self, game: &G, depth: u8, timer: Timer) -> Horizon {
        let can_finish = |left: u32| {
            let positions =
                SOLVER_BRANCHING.powi(left as i32) * if self.is_exact { 3.0 } else { 1.0 };
            let seconds_left = timer
                .time
                .map_or(f64::INFINITY, |time| time.as_secs_f64() - timer.seconds());
            left <= self.depth.unwrap_or(MAX_DEPTH).into()
                && positions < seconds_left * SOLVER_SPEED
        };
        match game.moves_left() {
            Some(left) if self.prunes && left <= 2 * u32::from(depth) && can_finish(left) => {
                Horizon::End
            }
            _ => Horizon::Depth(depth),
        }
    }

    /// Whether a deeper search would be wasted.
    fn is_settled(game: &G, branches: &[Branch<G::Move>], timer: Timer) -> bool {
        let used = timer
            .time
            .map_or(0.0, |time| timer.seconds() / time.as_secs_f64());
        // A proven result ends the thinking, but only after a moment, in which a small game's
        // other moves get proven too. With a solver, the margin is still worth finding.
        let is_proven =
            score::is_decided(branches[0].score) && used > 0.05 && game.moves_left().is_none();
        is_proven || branches.iter().all(|branch| branch.is_certain)
    }
}

impl<G: Evaluate> Agent<G> for AlphaBeta<G> {
    fn choose(&mut self, game: &G, turn: &Turn<'_, G>) -> Result<Decision<G::Move>, AgentError> {
        let timer = turn.timer(self.time, self.depth.is_some());
        let (mut moves, rng_before) = (game.moves(), self.rng.clone());
        moves.shuffle(&mut self.rng);
        let mut branches: Vec<_> = moves
            .into_iter()
            .enumerate()
            .map(|(lot, mv)| Branch::new(lot, mv))
            .collect();
        if branches.is_empty() {
            return Err(AgentError::game_over());
        }

        let mut thinking = Thinking::default();
        for depth in 1..=self.depth.unwrap_or(MAX_DEPTH) {
            // The table grows with the work, so that a quick search does not pay to clear a large one.
            let bits = (thinking
                .depths
                .first()
                .map_or(1, |last| last.positions.max(1))
                .ilog2()
                + 3)
            .min(MAX_TABLE_BITS);
            if bits > self.table.bits() {
                self.table = Transpositions::new((bits + 2).min(MAX_TABLE_BITS));
            }
            let Self {
                weights,
                table,
                prunes,
                threads,
                ..
            } = &*self;
            let (is_exact, keeps_tree) = (self.is_exact || !prunes, turn.keeps_tree);
            let root = Root {
                game,
                weights,
                table,
                timer,
                is_exact,
                prunes: *prunes,
                keeps_tree,
                threads: *threads,
            };
            thinking.criteria = root.criteria(game);
            let (horizon, began_at) = (self.horizon(game, depth, timer), timer.seconds());
            let Some(found) = root.pass(&branches, horizon) else {
                break;
            };
            branches = found;
            thinking.tree = keeps_tree.then(|| root.tree(&branches));

            let reached = game
                .moves_left()
                .filter(|_| horizon == Horizon::End)
                .unwrap_or(depth.into());
            let rows = branches
                .iter()
                .map(|branch| root.describe(branch))
                .collect();
            thinking
                .depths
                .insert(0, Depth::new(reached, rows, began_at, timer.seconds()));
            let (score, outcome) = (
                Some(thinking.depths[0].moves[0].score),
                thinking.depths[0].moves[0].outcome,
            );
            thinking.summary = Summary {
                phase: Some(game.phase()),
                score,
                outcome,
                depth: Some(reached),
                ..Summary::default()
            };
            turn.report(|| thinking.clone());
            if Self::is_settled(game, &branches, timer) {
                break;
            }
        }
        if let Some(deepest) = thinking
            .depths
            .first()
            .filter(|_| !self.prunes && turn.explains && !turn.is_for_play)
        {
            thinking.positions_if_pruned =
                self.positions_if_pruned(game, deepest.depth, rng_before);
        }
        Ok(Decision {
            choice: Some(branches[0].line[0]),
            thinking,
        })
    }
}
