//! Negamax with alpha-beta pruning, as one thread runs it.
//!
//! Negamax is minimax in which every score is for the side to play. A child's score is negated on
//! the way up, so both players maximise. The *principal variation* (PV) is the sequence of moves
//! that both sides are expected to play.

use super::Weights;
use super::score::{self, INFINITY, Score};
use super::transposition_table::{Entry, TranspositionTable};
use super::tree_recorder::TreeRecorder;
use super::window::Window;
use crate::agent::turn::Timer;
use crate::game::Evaluate;
use crate::util::random::scramble;

/// The quiescence search follows at most this many captures in a row.
pub(super) const MAX_QUIESCENCE_DEPTH: usize = 4;
/// With less depth left than this, using the transposition table costs more time than it saves.
const MIN_TABLE_DEPTH: u8 = 2;
/// With at least this much depth left, it pays to evaluate every move just for the move ordering.
const MIN_EVALUATED_ORDERING_DEPTH: u8 = 3;
/// Late move reductions: in a search that is not exact, this many moves get the full depth. Later
/// moves are first searched less deeply.
const FULL_DEPTH_MOVES: usize = 2;
/// With less depth left than this, no move is reduced.
const MIN_REDUCTION_DEPTH: u8 = 4;

/// The working memory of one ply. It is reused for every position at that ply, to save allocations.
#[derive(Clone)]
pub(super) struct StackFrame<G: Evaluate> {
    /// The position after the move being tried.
    pub child: G,
    pub moves: Vec<G::Move>,
    /// The moves that are still to be tried, each as its priority and its index in `moves`.
    untried: Vec<(Score, u16)>,
    /// The killer move: the last move that caused a beta cutoff at this ply. It often causes one
    /// in the next position too.
    killer: Option<G::Move>,
    /// The principal variation from this position, in reverse order.
    pub pv: Vec<G::Move>,
}

impl<G: Evaluate> StackFrame<G> {
    pub fn new(game: &G) -> Self {
        Self {
            child: game.clone(),
            moves: Vec::new(),
            untried: Vec::new(),
            killer: None,
            pv: Vec::new(),
        }
    }

    /// Plays the untried move with the highest priority into `child`, and returns its index and the
    /// move. The moves are not sorted in advance, since the first one often causes a cutoff.
    #[inline]
    fn next_child(&mut self, game: &G) -> Option<(u16, G::Move)> {
        let top = (0..self.untried.len()).max_by_key(|&slot| self.untried[slot].0)?;
        let (_, index) = self.untried.swap_remove(top);
        let mv = self.moves[usize::from(index)];
        self.child.clone_from(game);
        self.child.play(mv);
        Some((index, mv))
    }

    /// Makes the principal variation `mv`, followed by the principal variation of the next ply.
    #[inline]
    pub fn update_pv(&mut self, mv: G::Move, deeper: &[Self]) {
        self.pv.clone_from(&deeper[0].pv);
        self.pv.push(mv);
    }
}

/// The search below one root move.
pub(super) struct Search<'a, G> {
    pub weights: &'a Weights<G>,
    pub table: &'a TranspositionTable,
    pub timer: Timer<'a>,
    pub is_exact: bool,
    pub positions: u64,
    /// How often the search has relied on an evaluation. If it never has, its score is proven.
    pub evaluations: u64,
    pub recorder: TreeRecorder,
}

impl<G: Evaluate> Search<'_, G> {
    /// Returns the score for the side to play, or `None` if time ran out. `depth` is the number of
    /// plies still to search, and `ply` is the distance from the root.
    ///
    /// A score inside the window is exact. A score at or below alpha is only an upper bound, and a
    /// score at or above beta is only a lower bound (the search is fail-soft).
    pub fn negamax(
        &mut self,
        game: &G,
        depth: u8,
        ply: usize,
        window: Window,
        stack: &mut [StackFrame<G>],
    ) -> Option<Score> {
        if depth == 0 {
            return self.quiescence_search(game, MAX_QUIESCENCE_DEPTH, ply, window, stack);
        }
        let (frame, deeper) = stack.split_first_mut()?;
        self.enter_node(frame)?;
        if let Some(score) = score::if_game_over(game, ply) {
            return Some(score);
        }

        // 1. Look the position up in the transposition table. Only a null-window search may stop
        // here, because the table holds no lines and the principal variation must be complete.
        let key = (depth >= MIN_TABLE_DEPTH).then(|| self.key(game));
        let entry = key.and_then(|key| self.table.probe(key));
        if let Some(score) = entry
            .filter(|_| window.is_null())
            .and_then(|entry| self.table_cutoff(entry, depth, ply, window))
        {
            return Some(score);
        }

        // 2. Order the moves. The sooner the best move is tried, the more can be pruned.
        game.legal_moves(&mut frame.moves);
        self.order_moves(game, depth, entry.map(|entry| entry.best_move_index), frame);

        // 3. Search the moves. This is principal variation search: the first move is probably the
        // best, so it gets the whole window, and the others only have to be shown to be no better.
        let evaluations_before = self.evaluations;
        let mut narrowed = window;
        let mut best = -INFINITY;
        let mut best_index = 0;
        let mut tried = 0;
        while let Some((index, mv)) = frame.next_child(game) {
            let score = if tried == 0 {
                -self.negamax(
                    &frame.child,
                    depth - 1,
                    ply + 1,
                    narrowed.for_opponent(),
                    deeper,
                )?
            } else {
                let reduces = !self.is_exact
                    && tried >= FULL_DEPTH_MOVES
                    && depth >= MIN_REDUCTION_DEPTH
                    && window.is_null()
                    && !score::is_decided(best);
                self.search_later_move(&frame.child, depth - 1, ply + 1, narrowed, reduces, deeper)?
            };
            if ply < self.recorder.plies {
                self.record(game, ply, (mv, tried), score, narrowed, frame);
            }
            tried += 1;
            if score > best {
                best = score;
                best_index = index;
            }
            if score >= narrowed.beta {
                // A beta cutoff. The opponent has a better choice than to allow this position, so
                // the remaining moves cannot matter.
                frame.killer = Some(mv);
                break;
            } else if score > narrowed.alpha {
                narrowed.alpha = score;
                frame.update_pv(mv, deeper);
            }
        }

        // 4. Store the result in the transposition table.
        if let Some(key) = key {
            let score = score::shifted(best, -(ply as Score));
            self.table.store(
                key,
                Entry {
                    score,
                    depth,
                    is_lower_bound: best > window.alpha,
                    is_upper_bound: best < window.beta,
                    depends_on_evaluation: self.evaluations > evaluations_before,
                    best_move_index: best_index,
                },
            );
        }
        Some(best)
    }

    /// Searches a move other than the first, and returns its score for the player who made it.
    /// `child` is the position after the move.
    ///
    /// Most such moves are no better than the best so far, so the cheapest ways to show that come
    /// first: a reduced depth if `reduces` is set, and then a null window. Only a move that still
    /// looks better is searched again with the whole window.
    #[inline]
    pub fn search_later_move(
        &mut self,
        child: &G,
        depth: u8,
        ply: usize,
        window: Window,
        reduces: bool,
        stack: &mut [StackFrame<G>],
    ) -> Option<Score> {
        if reduces {
            // A late move reduction. It takes off two plies, so that the same side moves last.
            let score = -self.negamax(child, depth - 2, ply, window.for_opponent(), stack)?;
            if score <= window.alpha {
                return Some(score);
            }
        }
        let score = -self.negamax(child, depth, ply, window.null().for_opponent(), stack)?;
        if score <= window.alpha || score >= window.beta {
            return Some(score);
        }
        Some(-self.negamax(child, depth, ply, window.for_opponent(), stack)?)
    }

    /// The quiescence search. An evaluation in the middle of an exchange of captures would mislead,
    /// so the search goes on past its depth with captures only. The side to play may also "stand
    /// pat": capture nothing, and accept the evaluation.
    fn quiescence_search(
        &mut self,
        game: &G,
        captures_left: usize,
        ply: usize,
        mut window: Window,
        stack: &mut [StackFrame<G>],
    ) -> Option<Score> {
        let (frame, deeper) = stack.split_first_mut()?;
        self.enter_node(frame)?;
        if let Some(score) = score::if_game_over(game, ply) {
            return Some(score);
        }
        self.evaluations += 1;
        let mut best = self.weights.evaluate(game);
        if best >= window.beta || captures_left == 0 {
            return Some(best);
        }
        window.alpha = window.alpha.max(best);
        game.captures(&mut frame.moves);
        self.order_moves(game, 0, None, frame);
        while window.alpha < window.beta
            && let Some((_, mv)) = frame.next_child(game)
        {
            best = best.max(-self.quiescence_search(
                &frame.child,
                captures_left - 1,
                ply + 1,
                window.for_opponent(),
                deeper,
            )?);
            if best > window.alpha {
                window.alpha = best;
                frame.update_pv(mv, deeper);
            }
        }
        Some(best)
    }

    /// Records a move for the picture of the tree, with the moves that were pruned because of it.
    #[cold]
    fn record(
        &mut self,
        game: &G,
        ply: usize,
        (mv, tried): (G::Move, usize),
        score: Score,
        window: Window,
        frame: &StackFrame<G>,
    ) {
        self.recorder
            .record_move(ply, tried == 0, game.move_name(mv), score, Some(window));
        if score >= window.beta {
            self.recorder.record_pruned(
                ply,
                frame
                    .untried
                    .iter()
                    .map(|&(_, index)| game.move_name(frame.moves[usize::from(index)])),
            );
        }
    }

    /// Counts a position and clears its frame. Returns `None` if time has run out.
    #[inline]
    pub fn enter_node(&mut self, frame: &mut StackFrame<G>) -> Option<()> {
        if self.positions.is_multiple_of(128) && self.timer.is_up() {
            return None;
        }
        self.positions += 1;
        frame.pv.clear();
        frame.moves.clear();
        Some(())
    }

    /// The position's key in the transposition table. In an exact search, the same stones with a
    /// different history get a different key, since a rule against repetition may forbid a move
    /// after one history and allow it after the other.
    #[inline]
    fn key(&self, game: &G) -> u64 {
        if self.is_exact {
            scramble(game.key() ^ scramble(game.history_key()))
        } else {
            game.key()
        }
    }

    /// Returns the entry's score if it lies outside the window, so that no search is needed.
    ///
    /// An exact search does not use an entry from a deeper search. That entry is a better estimate,
    /// but the result would then depend on which thread reached the position first.
    #[inline]
    fn table_cutoff(
        &mut self,
        entry: Entry,
        depth: u8,
        ply: usize,
        window: Window,
    ) -> Option<Score> {
        let score = score::shifted(entry.score, ply as Score);
        let is_deep_enough = entry.depth == depth || (entry.depth > depth && !self.is_exact);
        let is_outside = (entry.is_lower_bound && score >= window.beta)
            || (entry.is_upper_bound && score <= window.alpha);
        (is_deep_enough && is_outside).then(|| {
            self.evaluations += u64::from(entry.depends_on_evaluation);
            score
        })
    }

    /// Move ordering: gives each move a priority. The best move from the transposition table comes
    /// first. Far from the leaves, the others are ordered by the evaluation after each. Near the
    /// leaves, the killer move comes next, and then the rest in the order of the game's cheap guess.
    #[inline]
    fn order_moves(&self, game: &G, depth: u8, table_move: Option<u16>, frame: &mut StackFrame<G>) {
        let StackFrame {
            child,
            moves,
            untried,
            killer,
            ..
        } = frame;
        untried.clear();
        untried.extend((0..).zip(moves.iter()).map(|(index, &mv)| {
            let priority = if Some(index) == table_move {
                INFINITY
            } else if depth >= MIN_EVALUATED_ORDERING_DEPTH {
                child.clone_from(game);
                child.play(mv);
                -self.weights.evaluate(child)
            } else if Some(mv) == *killer {
                INFINITY - 1
            } else {
                game.promise(mv)
            };
            (priority, index)
        }));
    }
}
