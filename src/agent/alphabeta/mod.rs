//! Alpha-beta search with iterative deepening, for any game that can be evaluated.
//!
//! A *ply* is one move by one player. To read the algorithm, start with `search.rs`:
//!
//! | File | What it holds |
//! | --- | --- |
//! | `search.rs` | negamax with alpha-beta pruning, move ordering and the quiescence search |
//! | `root.rs` | one iteration: a search of every root move to one depth, on several threads |
//! | `mod.rs` | iterative deepening: depth 1, then depth 2, and so on until a limit is reached |
//! | `minimax.rs` | the same search without pruning, for comparison |
//! | `score.rs`, `window.rs` | the scale of scores, and the pair of alpha and beta |
//! | `transposition_table.rs` | the results for positions that have been searched before |
//! | `weights.rs` | the evaluation function |
//! | `tree_recorder.rs` | a record of the first plies, for a picture of the search tree |

mod minimax;
mod root;
mod score;
mod search;
#[cfg(test)]
mod tests;
mod transposition_table;
mod tree_recorder;
mod weights;
mod window;

use std::time::Duration;

use rand::seq::SliceRandom;

pub use weights::Weights;

use super::turn::Timer;
use super::{Agent, AgentError, Decision, Depth, Summary, Thinking, Turn};
use crate::game::Evaluate;
use crate::util::random::{self, Rng};
use crate::util::threads::MAX_THREADS;
use root::{RootMove, RootSearch, SearchDepth};
use transposition_table::TranspositionTable;

pub(crate) const MAX_DEPTH: u8 = 100;
/// Each move that is left in the game multiplies an endgame solver's work by about this much.
const SOLVER_BRANCHING_FACTOR: f64 = 2.3;
const SOLVER_POSITIONS_PER_SECOND: f64 = 12e6;
/// The transposition table has at most 2²¹ slots, which take 32 MiB.
const MAX_TABLE_BITS: u32 = 21;

/// An alpha-beta search. It looks a number of moves ahead, and assumes that the opponent always
/// makes the best reply.
///
/// If it is given neither a depth nor a time, it thinks for one second.
#[derive(Debug)]
pub struct AlphaBeta<G> {
    depth: Option<u8>,
    time: Option<Duration>,
    threads: usize,
    is_exact: bool,
    prunes: bool,
    weights: Weights<G>,
    table: TranspositionTable,
    rng: Rng,
}

impl<G: Evaluate> AlphaBeta<G> {
    /// An exact search on one thread in the `mixed` style. The seed breaks ties.
    pub fn new(seed: u64) -> Self {
        Self {
            depth: None,
            time: None,
            threads: 1,
            is_exact: true,
            prunes: true,
            weights: Weights::default(),
            table: TranspositionTable::default(),
            rng: random::seeded(seed),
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

    /// Stops after this long, and answers with the result of the deepest search that has finished.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        Self {
            time: Some(time),
            ..self
        }
    }

    /// Shares the root moves among threads. In an exact search to a fixed depth, the scores are the
    /// same for any number of threads.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self {
            threads: threads.clamp(1, MAX_THREADS),
            ..self
        }
    }

    /// If true, every root move gets its true minimax score. If false, the search only finds the
    /// best move, and searches unlikely moves less deeply (late move reductions), so it sees much
    /// further in the same time.
    #[must_use]
    pub fn with_exact(self, is_exact: bool) -> Self {
        Self {
            is_exact,
            table: TranspositionTable::default(),
            ..self
        }
    }

    /// Evaluates positions with these weights.
    #[must_use]
    pub fn with_weights(self, weights: Weights<G>) -> Self {
        Self {
            weights,
            table: TranspositionTable::default(),
            ..self
        }
    }

    /// Without pruning, the search is plain minimax, and every root move gets its true score.
    pub(crate) fn with_pruning(self, prunes: bool) -> Self {
        Self { prunes, ..self }
    }

    /// Counts the positions that a search to `depth` would examine with pruning. `rng` is the
    /// generator as it was before this search, so that both searches shuffle the moves alike.
    fn positions_if_pruned(&self, game: &G, depth: u32, rng: Rng) -> Option<u64> {
        let with_pruning = Self::new(0)
            .with_depth(depth as u8)
            .with_exact(self.is_exact)
            .with_weights(self.weights.clone());
        let thinking = Self {
            rng,
            ..with_pruning
        }
        .choose(game, &Turn::default())
        .ok()?
        .thinking;
        Some(thinking.depths.first()?.positions)
    }

    /// Makes the transposition table large enough for the next iteration, given the number of
    /// positions in the last one. It starts small, so that a quick search does not spend its time
    /// clearing a large table.
    fn grow_table(&mut self, last_positions: u64) {
        let bits = (last_positions.max(1).ilog2() + 3).min(MAX_TABLE_BITS);
        if bits > self.table.bits() {
            self.table = TranspositionTable::new((bits + 2).min(MAX_TABLE_BITS));
        }
    }

    /// Decides how deep the next iteration goes. The game's endgame solver takes over if it can
    /// finish within the limits. A few ordinary iterations come first, so that the moves are well
    /// ordered, and there is an answer even if the solver runs out of time.
    fn next_depth(&self, game: &G, depth: u8, timer: Timer) -> SearchDepth {
        let can_finish = |moves_left: u32| {
            let positions = SOLVER_BRANCHING_FACTOR.powi(moves_left as i32)
                * if self.is_exact { 3.0 } else { 1.0 };
            let seconds_left = timer
                .time
                .map_or(f64::INFINITY, |time| time.as_secs_f64() - timer.seconds());
            moves_left <= self.depth.unwrap_or(MAX_DEPTH).into()
                && positions < seconds_left * SOLVER_POSITIONS_PER_SECOND
        };
        match game.moves_left() {
            Some(moves_left)
                if self.prunes && moves_left <= 2 * u32::from(depth) && can_finish(moves_left) =>
            {
                SearchDepth::EndOfGame
            }
            _ => SearchDepth::Plies(depth),
        }
    }

    /// Whether a deeper search would be a waste of time.
    fn can_stop_deepening(game: &G, root_moves: &[RootMove<G::Move>], timer: Timer) -> bool {
        let share_of_time_used = timer
            .time
            .map_or(0.0, |time| timer.seconds() / time.as_secs_f64());
        // A proven win or loss ends the search, but only after 5 % of the time. In a small game,
        // that is long enough to prove the other moves too. A game with an endgame solver goes on,
        // since the solver can also find the final margin.
        let is_decided = score::is_decided(root_moves[0].score)
            && share_of_time_used > 0.05
            && game.moves_left().is_none();
        is_decided || root_moves.iter().all(|root_move| root_move.is_proven)
    }
}

impl<G: Evaluate> Agent<G> for AlphaBeta<G> {
    fn choose(&mut self, game: &G, turn: &Turn<'_, G>) -> Result<Decision<G::Move>, AgentError> {
        let timer = turn.timer(self.time, self.depth.is_some());
        let rng_before = self.rng.clone();
        let mut moves = game.moves();
        moves.shuffle(&mut self.rng);
        let mut root_moves: Vec<_> = moves
            .into_iter()
            .enumerate()
            .map(|(tie_breaker, mv)| RootMove::new(tie_breaker, mv))
            .collect();
        if root_moves.is_empty() {
            return Err(AgentError::game_over());
        }

        let mut thinking = Thinking::default();
        // Iterative deepening. Each iteration fills the transposition table with best moves, which
        // the next iteration tries first.
        for depth in 1..=self.depth.unwrap_or(MAX_DEPTH) {
            self.grow_table(thinking.depths.first().map_or(1, |last| last.positions));
            let root = RootSearch {
                game,
                weights: &self.weights,
                table: &self.table,
                timer,
                is_exact: self.is_exact || !self.prunes,
                prunes: self.prunes,
                keeps_tree: turn.keeps_tree,
                threads: self.threads,
            };
            thinking.criteria = root.criteria(game);
            let search_depth = self.next_depth(game, depth, timer);
            let began_at = timer.seconds();
            let Some(found) = root.search_all_moves(&root_moves, search_depth) else {
                break;
            };
            root_moves = found;
            thinking.tree = turn.keeps_tree.then(|| root.tree(&root_moves));

            let reached = game
                .moves_left()
                .filter(|_| search_depth == SearchDepth::EndOfGame)
                .unwrap_or(depth.into());
            let rows = root_moves
                .iter()
                .map(|root_move| root.candidate(root_move))
                .collect();
            thinking
                .depths
                .insert(0, Depth::new(reached, rows, began_at, timer.seconds()));
            let best = &thinking.depths[0].moves[0];
            thinking.summary = Summary {
                phase: Some(game.phase()),
                score: Some(best.score),
                outcome: best.outcome,
                depth: Some(reached),
                ..Summary::default()
            };
            turn.report(|| thinking.clone());
            if Self::can_stop_deepening(game, &root_moves, timer) {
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
            choice: Some(root_moves[0].pv[0]),
            thinking,
        })
    }
}
