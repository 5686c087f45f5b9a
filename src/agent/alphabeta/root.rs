//! One iteration of iterative deepening: a search of every root move, shared among threads.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicI32, AtomicUsize};

use super::Weights;
use super::score::{self, INFINITY, Score};
use super::search::{MAX_QUIESCENCE_DEPTH, Search, StackFrame};
use super::transposition_table::TranspositionTable;
use super::tree_recorder::{self, TreeRecorder};
use super::window::Window;
use crate::agent::tree::{TreeEdge, TreeNode};
use crate::agent::turn::Timer;
use crate::agent::{Candidate, Outcome};
use crate::game::Evaluate;
use crate::util::threads;

/// How far one iteration looks ahead.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SearchDepth {
    Plies(u8),
    /// To the end of the game, by the game's own endgame solver.
    EndOfGame,
}

/// A legal move at the root, and what the last iteration found out about it.
#[derive(Clone)]
pub(super) struct RootMove<M> {
    /// The principal variation, which starts with the move itself.
    pub pv: Vec<M>,
    /// The move's index after the seeded shuffle. Of two moves with equal scores, the lower wins.
    tie_breaker: usize,
    pub score: Score,
    /// The score is only an upper bound: the move was just shown to be no better than another.
    is_bound: bool,
    /// Every line was searched to the end of the game, so the score depends on no evaluation.
    pub is_proven: bool,
    positions: u64,
    seconds: f64,
    finished_at: f64,
    /// The score that this move had to beat: the best so far when its search began, or minus
    /// infinity in an exact search.
    alpha: Score,
    /// What was searched below the move, if a picture of the tree is wanted.
    subtree: TreeNode,
}

impl<M> RootMove<M> {
    pub fn new(tie_breaker: usize, mv: M) -> Self {
        Self {
            pv: vec![mv],
            tie_breaker,
            score: 0,
            is_bound: false,
            is_proven: false,
            positions: 0,
            seconds: 0.0,
            finished_at: 0.0,
            alpha: -INFINITY,
            subtree: TreeNode::default(),
        }
    }
}

/// The position and the settings for one iteration.
pub(super) struct RootSearch<'a, G> {
    pub game: &'a G,
    pub weights: &'a Weights<G>,
    pub table: &'a TranspositionTable,
    pub timer: Timer<'a>,
    pub is_exact: bool,
    pub prunes: bool,
    pub keeps_tree: bool,
    pub threads: usize,
}

impl<G: Evaluate> RootSearch<'_, G> {
    /// Searches every root move, and returns them with the best first, or `None` if time ran out.
    pub fn search_all_moves(
        &self,
        root_moves: &[RootMove<G::Move>],
        search_depth: SearchDepth,
    ) -> Option<Vec<RootMove<G::Move>>> {
        let best = AtomicI32::new(-INFINITY);
        let mut found = if self.is_exact {
            // The longest jobs go first, so that the threads finish together.
            let mut jobs = root_moves.to_vec();
            jobs.sort_by_key(|root_move| Reverse(root_move.positions));
            self.search_in_parallel(&jobs, search_depth, &best)?
        } else {
            // The best move of the last iteration is searched first. The others then only have to
            // be shown to be no better.
            let (previous_best, others) = root_moves.split_at(1);
            [
                self.search_in_parallel(previous_best, search_depth, &best)?,
                self.search_in_parallel(others, search_depth, &best)?,
            ]
            .concat()
        };
        found.sort_by_key(|root_move| {
            (
                root_move.is_bound,
                Reverse(root_move.score),
                root_move.tie_breaker,
            )
        });
        Some(found)
    }

    /// Each thread takes the next unsearched move until none is left. `best` holds the highest
    /// score that any thread has found.
    fn search_in_parallel(
        &self,
        jobs: &[RootMove<G::Move>],
        search_depth: SearchDepth,
        best: &AtomicI32,
    ) -> Option<Vec<RootMove<G::Move>>> {
        let next = AtomicUsize::new(0);
        let work = |_| {
            let mut stack = Vec::new();
            let mut done = Vec::new();
            while let Some(job) = jobs.get(next.fetch_add(1, Relaxed)) {
                let alpha = if self.is_exact {
                    -INFINITY
                } else {
                    best.load(Relaxed)
                };
                let began_at = self.timer.seconds();
                let mut root_move = RootMove::new(job.tie_breaker, job.pv[0]);
                let mut child = self.game.clone();
                child.play(job.pv[0]);
                match search_depth {
                    SearchDepth::Plies(depth) => {
                        self.search_move(&child, depth, alpha, &mut stack, &mut root_move)?
                    }
                    SearchDepth::EndOfGame => self.solve_move(&child, alpha, &mut root_move)?,
                }
                best.fetch_max(root_move.score, Relaxed);
                let finished_at = self.timer.seconds();
                done.push(RootMove {
                    is_bound: root_move.score <= alpha,
                    seconds: finished_at - began_at,
                    finished_at,
                    alpha,
                    ..root_move
                });
            }
            Some(done)
        };
        let by_thread: Option<Vec<_>> = threads::run(self.threads.min(jobs.len()), work)
            .into_iter()
            .collect();
        Some(by_thread?.concat())
    }

    /// Searches one root move, which leads to `child`, and writes the result into `root_move`.
    fn search_move(
        &self,
        child: &G,
        depth: u8,
        alpha: Score,
        stack: &mut Vec<StackFrame<G>>,
        root_move: &mut RootMove<G::Move>,
    ) -> Option<()> {
        stack.resize_with(usize::from(depth) + MAX_QUIESCENCE_DEPTH, || {
            StackFrame::new(child)
        });
        let Self {
            weights,
            table,
            timer,
            is_exact,
            ..
        } = *self;
        let recorder = TreeRecorder::new(self.keeps_tree);
        let mut search = Search {
            weights,
            table,
            timer,
            is_exact,
            positions: 0,
            evaluations: 0,
            recorder,
        };
        let window = Window {
            alpha,
            beta: INFINITY,
        };
        root_move.score = if !self.prunes {
            -search.minimax(child, i32::from(depth) - 1, 1, stack)?
        } else if alpha == -INFINITY {
            -search.negamax(child, depth - 1, 1, window.for_opponent(), stack)?
        } else {
            search.search_later_move(child, depth - 1, 1, window, false, stack)?
        };
        if root_move.score > alpha {
            root_move.pv.extend(stack[0].pv.iter().rev());
        }
        root_move.positions = search.positions;
        root_move.is_proven = search.evaluations == 0;
        root_move.subtree = search.recorder.take_subtree(1);
        Some(())
    }

    /// Does the same as [`Self::search_move`], with the game's endgame solver.
    fn solve_move(&self, child: &G, alpha: Score, root_move: &mut RootMove<G::Move>) -> Option<()> {
        // The move only beats alpha if the opponent's final lead stays below this.
        let opponent_beta = if alpha == -INFINITY {
            i32::MAX
        } else {
            -score::lead(alpha) as i32
        };
        let solved = child.solve(opponent_beta, &|| self.timer.is_up())?;
        root_move.pv.extend(solved.line);
        root_move.score = score::finished((-solved.margin).into(), 1);
        root_move.positions = solved.positions;
        root_move.is_proven = true;
        Some(())
    }

    /// The weighted value of each criterion in use, from the root player's point of view.
    pub fn criteria(&self, game: &G) -> Vec<(&'static str, i32)> {
        self.weights
            .parts(game)
            .map(|(name, value)| (name, value * self.game.to_play().sign()))
            .collect()
    }

    /// The top of the tree that was searched in the iteration that returned these root moves.
    pub fn tree(&self, root_moves: &[RootMove<G::Move>]) -> TreeNode {
        let edge = |root_move: &RootMove<G::Move>| {
            let window = self.prunes.then_some(Window {
                alpha: root_move.alpha,
                beta: INFINITY,
            });
            TreeEdge::new(
                self.game.move_name(root_move.pv[0]),
                tree_recorder::edge_score(0, root_move.score, window),
                root_move.subtree.clone(),
            )
        };
        TreeNode::trimmed(root_moves.iter().map(edge).collect(), 0, 0)
    }

    /// Turns a root move into a row of the table that shows the engine's thinking.
    pub fn candidate(&self, root_move: &RootMove<G::Move>) -> Candidate {
        let mut end = self.game.clone();
        let name_and_play = |&mv: &G::Move| {
            let name = end.move_name(mv);
            end.play(mv);
            name
        };
        let line = root_move.pv.iter().map(name_and_play).collect();
        let before = self.criteria(self.game);
        let after = self.criteria(&end);

        let reaches_the_end = root_move.is_proven || score::is_decided(root_move.score);
        let final_lead = end
            .final_score()
            .map(|lead| lead * f64::from(self.game.to_play().sign()));
        // Adding 0 turns a draw's −0 into 0.
        let score = if reaches_the_end {
            final_lead.unwrap_or(score::lead(root_move.score)) + 0.0
        } else {
            root_move.score.into()
        };
        let evaluation: i32 = after.iter().map(|&(_, value)| value).sum();
        Candidate {
            line,
            score,
            outcome: (reaches_the_end && (!root_move.is_bound || score < 0.0))
                .then(|| Outcome::of(score)),
            margin: (root_move.is_proven && !root_move.is_bound).then_some(score),
            positions: root_move.positions,
            changes: before
                .iter()
                .zip(&after)
                .map(|(before, after)| after.1 - before.1)
                .collect(),
            extended: root_move.is_bound || score != f64::from(evaluation),
            is_bound: root_move.is_bound,
            worth: if reaches_the_end {
                score * f64::from(G::POINT)
            } else {
                score
            },
            seconds: root_move.seconds,
            finished_at: root_move.finished_at,
            ..Candidate::default()
        }
    }
}
