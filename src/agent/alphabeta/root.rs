//! One depth of the search: the root moves, shared among threads.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicI32, AtomicUsize};

use super::Weights;
use super::notes::{self, Notes};
use super::score::{self, INFINITY, Score};
use super::search::{Frame, QUIESCENCE_DEPTH, Search, Window};
use super::transpositions::Transpositions;
use crate::agent::tree::{TreeEdge, TreeNode};
use crate::agent::turn::Timer;
use crate::agent::{Candidate, Outcome};
use crate::game::Evaluate;
use crate::util::threads;

/// How far a pass over the root moves looks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Horizon {
    Depth(u8),
    /// To the end of the game, by the game's own solver.
    End,
}

/// A root move, and what the last pass found out about it.
#[derive(Clone)]
pub(super) struct Branch<M> {
    /// Starts with the move itself.
    pub line: Vec<M>,
    /// Its place in the seeded shuffle, which breaks ties.
    lot: usize,
    pub score: Score,
    is_bound: bool,
    /// No evaluation went into the score.
    pub is_certain: bool,
    positions: u64,
    seconds: f64,
    finished_at: f64,
    /// The best score of the other moves when its search began, if only that had to be beaten.
    floor: Score,
    node: TreeNode,
}

impl<M> Branch<M> {
    pub fn new(lot: usize, mv: M) -> Self {
        Self {
            line: vec![mv],
            lot,
            score: 0,
            is_bound: false,
            is_certain: false,
            positions: 0,
            seconds: 0.0,
            finished_at: 0.0,
            floor: -INFINITY,
            node: TreeNode::default(),
        }
    }
}

pub(super) struct Root<'a, G> {
    pub game: &'a G,
    pub weights: &'a Weights<G>,
    pub table: &'a Transpositions,
    pub timer: Timer<'a>,
    pub is_exact: bool,
    pub prunes: bool,
    pub keeps_tree: bool,
    pub threads: usize,
}

impl<G: Evaluate> Root<'_, G> {
    /// Searches every branch again, and gives them best first; `None` if time ran out.
    pub fn pass(
        &self,
        branches: &[Branch<G::Move>],
        horizon: Horizon,
    ) -> Option<Vec<Branch<G::Move>>> {
        let best = AtomicI32::new(-INFINITY);
        let mut found = if self.is_exact {
            // The longest jobs go first, so that the threads finish together.
            let mut jobs = branches.to_vec();
            jobs.sort_by_key(|branch| Reverse(branch.positions));
            self.share(&jobs, horizon, &best)?
        } else {
            // The others need only be shown to be no better than the favourite.
            let (favourite, others) = branches.split_at(1);
            [
                self.share(favourite, horizon, &best)?,
                self.share(others, horizon, &best)?,
            ]
            .concat()
        };
        found.sort_by_key(|branch| (branch.is_bound, Reverse(branch.score), branch.lot));
        Some(found)
    }

    fn share(
        &self,
        jobs: &[Branch<G::Move>],
        horizon: Horizon,
        best: &AtomicI32,
    ) -> Option<Vec<Branch<G::Move>>> {
        let next = AtomicUsize::new(0);
        let work = |_| {
            let (mut frames, mut done) = (Vec::new(), Vec::new());
            while let Some(job) = jobs.get(next.fetch_add(1, Relaxed)) {
                let floor = if self.is_exact {
                    -INFINITY
                } else {
                    best.load(Relaxed)
                };
                let (began_at, mut branch) =
                    (self.timer.seconds(), Branch::new(job.lot, job.line[0]));
                let mut child = self.game.clone();
                child.play(job.line[0]);
                match horizon {
                    Horizon::Depth(depth) => {
                        self.search(&child, depth, floor, &mut frames, &mut branch)?
                    }
                    Horizon::End => self.solve(&child, floor, &mut branch)?,
                }
                best.fetch_max(branch.score, Relaxed);
                let finished_at = self.timer.seconds();
                done.push(Branch {
                    is_bound: branch.score <= floor,
                    seconds: finished_at - began_at,
                    finished_at,
                    floor,
                    ..branch
                });
            }
            Some(done)
        };
        let shares: Option<Vec<_>> = threads::run(self.threads.min(jobs.len()), work)
            .into_iter()
            .collect();
        Some(shares?.concat())
    }

    fn search(
        &self,
        child: &G,
        depth: u8,
        floor: Score,
        frames: &mut Vec<Frame<G>>,
        branch: &mut Branch<G::Move>,
    ) -> Option<()> {
        frames.resize_with(usize::from(depth) + QUIESCENCE_DEPTH, || Frame::new(child));
        let Self {
            weights,
            table,
            timer,
            is_exact,
            ..
        } = *self;
        let notes = Notes::new(self.keeps_tree);
        let mut search = Search {
            weights,
            table,
            timer,
            is_exact,
            positions: 0,
            guesses: 0,
            notes,
        };
        let window = Window {
            alpha: floor,
            beta: INFINITY,
        };
        branch.score = if !self.prunes {
            -search.minimax(child, i32::from(depth) - 1, 1, frames)?
        } else if floor == -INFINITY {
            -search.negamax(child, depth - 1, 1, window.for_opponent(), frames)?
        } else {
            search.challenge(child, depth - 1, 1, window, false, frames)?
        };
        if branch.score > floor {
            branch.line.extend(frames[0].line.iter().rev());
        }
        (branch.positions, branch.is_certain) = (search.positions, search.guesses == 0);
        branch.node = search.notes.close(1);
        Some(())
    }

    fn solve(&self, child: &G, floor: Score, branch: &mut Branch<G::Move>) -> Option<()> {
        // To beat our floor, the move must hold the opponent below the opposite margin.
        let ceiling = if floor == -INFINITY {
            i32::MAX
        } else {
            -score::lead(floor) as i32
        };
        let solved = child.solve(ceiling, &|| self.timer.is_up())?;
        branch.line.extend(solved.line);
        branch.score = score::finished((-solved.margin).into(), 1);
        (branch.positions, branch.is_certain) = (solved.positions, true);
        Some(())
    }

    /// The criteria in use, from the side of the player at the root.
    pub fn criteria(&self, game: &G) -> Vec<(&'static str, i32)> {
        self.weights
            .parts(game)
            .map(|(name, value)| (name, value * self.game.to_play().sign()))
            .collect()
    }

    /// What the pass that gave these branches searched.
    pub fn tree(&self, branches: &[Branch<G::Move>]) -> TreeNode {
        let edge = |branch: &Branch<G::Move>| {
            let window = self.prunes.then_some(Window {
                alpha: branch.floor,
                beta: INFINITY,
            });
            TreeEdge::new(
                self.game.move_name(branch.line[0]),
                notes::worth(0, branch.score, window),
                branch.node.clone(),
            )
        };
        TreeNode::trimmed(branches.iter().map(edge).collect(), 0, 0)
    }

    /// A branch as a row of the thinking table.
    pub fn describe(&self, branch: &Branch<G::Move>) -> Candidate {
        let mut end = self.game.clone();
        let name_and_play = |&mv: &G::Move| {
            let name = end.move_name(mv);
            end.play(mv);
            name
        };
        let line = branch.line.iter().map(name_and_play).collect();
        let (before, after) = (self.criteria(self.game), self.criteria(&end));

        let is_ended = branch.is_certain || score::is_decided(branch.score);
        let played_out = end
            .final_score()
            .map(|lead| lead * f64::from(self.game.to_play().sign()));
        // Adding 0 turns a draw's −0 into 0.
        let score = if is_ended {
            played_out.unwrap_or(score::lead(branch.score)) + 0.0
        } else {
            branch.score.into()
        };
        let evaluation: i32 = after.iter().map(|&(_, value)| value).sum();
        Candidate {
            line,
            score,
            outcome: (is_ended && (!branch.is_bound || score < 0.0)).then(|| Outcome::of(score)),
            margin: (branch.is_certain && !branch.is_bound).then_some(score),
            positions: branch.positions,
            changes: before
                .iter()
                .zip(&after)
                .map(|(before, after)| after.1 - before.1)
                .collect(),
            extended: branch.is_bound || score != f64::from(evaluation),
            is_bound: branch.is_bound,
            worth: if is_ended {
                score * f64::from(G::POINT)
            } else {
                score
            },
            seconds: branch.seconds,
            finished_at: branch.finished_at,
            ..Candidate::default()
        }
    }
}
