//! Negamax with alpha-beta, for one thread.

use super::Weights;
use super::notes::Notes;
use super::score::{self, INFINITY, Score};
use super::transpositions::{Entry, Transpositions};
use crate::agent::turn::Timer;
use crate::game::Evaluate;
use crate::util::random::scramble;

/// How many captures are followed past the depth.
pub(super) const QUIESCENCE_DEPTH: usize = 4;
/// Nearer the leaves, a look in the table costs more than it saves.
const TABLE_DEPTH: u8 = 2;
/// From this depth it pays to evaluate every move just to order them.
const ORDERING_DEPTH: u8 = 3;
/// Without `exact`, moves this late in the order get a shallower look first.
const LATE_MOVE: usize = 2;

/// The memory of one ply.
#[derive(Clone)]
pub(super) struct Frame<G: Evaluate> {
    /// The position after the move being tried.
    pub child: G,
    pub moves: Vec<G::Move>,
    /// The moves still to try: a rank, and a place in `moves`.
    order: Vec<(Score, u16)>,
    /// The last move that refuted a sibling of this position.
    killer: Option<G::Move>,
    /// The best line from here, last move first.
    pub line: Vec<G::Move>,
}

impl<G: Evaluate> Frame<G> {
    pub fn new(game: &G) -> Self {
        Self {
            child: game.clone(),
            moves: Vec::new(),
            order: Vec::new(),
            killer: None,
            line: Vec::new(),
        }
    }

    /// Plays the best move not yet tried. Most positions need only one, so the rest go unsorted.
    #[inline]
    fn next_child(&mut self, game: &G) -> Option<(u16, G::Move)> {
        let top = (0..self.order.len()).max_by_key(|&index| self.order[index].0)?;
        let (_, place) = self.order.swap_remove(top);
        let mv = self.moves[usize::from(place)];
        self.child.clone_from(game);
        self.child.play(mv);
        Some((place, mv))
    }

    #[inline]
    pub fn extend_line(&mut self, mv: G::Move, deeper: &[Self]) {
        self.line.clone_from(&deeper[0].line);
        self.line.push(mv);
    }
}

/// The scores that matter: above `alpha` and below `beta`.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub alpha: Score,
    pub beta: Score,
}

impl Window {
    pub fn for_opponent(self) -> Self {
        Self {
            alpha: -self.beta,
            beta: -self.alpha,
        }
    }

    /// Asks only whether a move beats `alpha`.
    fn null(self) -> Self {
        Self {
            beta: self.alpha + 1,
            ..self
        }
    }

    fn is_null(self) -> bool {
        self.beta == self.alpha + 1
    }
}

pub(super) struct Search<'a, G> {
    pub weights: &'a Weights<G>,
    pub table: &'a Transpositions,
    pub timer: Timer<'a>,
    pub is_exact: bool,
    pub positions: u64,
    /// How often the search relied on an evaluation. If never, its score is the truth.
    pub guesses: u64,
    pub notes: Notes,
}

impl<G: Evaluate> Search<'_, G> {
    /// The score for the side to play; `None` if time ran out. Outside the window it is a bound.
    pub fn negamax(
        &mut self,
        game: &G,
        depth: u8,
        ply: usize,
        window: Window,
        frames: &mut [Frame<G>],
    ) -> Option<Score> {
        if depth == 0 {
            return self.quiesce(game, QUIESCENCE_DEPTH, ply, window, frames);
        }
        let (frame, deeper) = frames.split_first_mut()?;
        self.enter(frame)?;
        if let Some(score) = score::if_over(game, ply) {
            return Some(score);
        }

        // 1. Recall. A position on the principal line is always searched, so that its line is whole.
        let key = (depth >= TABLE_DEPTH).then(|| self.key(game));
        let entry = key.and_then(|key| self.table.get(key));
        if let Some(score) = entry
            .filter(|_| window.is_null())
            .and_then(|entry| self.settles(entry, depth, ply, window))
        {
            return Some(score);
        }

        // 2. Order the moves: the remembered best, and then the likeliest.
        game.legal_moves(&mut frame.moves);
        self.rank(game, depth, entry.map(|entry| entry.best), frame);

        // 3. Try them. The first gets a full search, and the others must challenge it.
        let (guesses, mut rest) = (self.guesses, window);
        let (mut best, mut best_place, mut tried) = (-INFINITY, 0, 0);
        while let Some((place, mv)) = frame.next_child(game) {
            let score = if tried == 0 {
                -self.negamax(
                    &frame.child,
                    depth - 1,
                    ply + 1,
                    rest.for_opponent(),
                    deeper,
                )?
            } else {
                let is_unlikely = !self.is_exact
                    && tried >= LATE_MOVE
                    && depth >= 4
                    && window.is_null()
                    && !score::is_decided(best);
                self.challenge(&frame.child, depth - 1, ply + 1, rest, is_unlikely, deeper)?
            };
            if ply < self.notes.plies {
                self.note(game, ply, (mv, tried), score, rest, frame);
            }
            tried += 1;
            if score > best {
                (best, best_place) = (score, place);
            }
            if score >= rest.beta {
                frame.killer = Some(mv);
                break;
            } else if score > rest.alpha {
                rest.alpha = score;
                frame.extend_line(mv, deeper);
            }
        }

        // 4. Remember.
        if let Some(key) = key {
            let (is_floor, is_ceiling, is_guess) = (
                best > window.alpha,
                best < window.beta,
                self.guesses > guesses,
            );
            let score = score::shifted(best, -(ply as Score));
            self.table.put(
                key,
                Entry {
                    score,
                    depth,
                    is_floor,
                    is_ceiling,
                    is_guess,
                    best: best_place,
                },
            );
        }
        Some(best)
    }

    /// The score of the move that led to `child`, for its player. Most such moves are no better
    /// than the best so far, so it tries the cheapest ways to show that first.
    #[inline]
    pub fn challenge(
        &mut self,
        child: &G,
        depth: u8,
        ply: usize,
        window: Window,
        is_unlikely: bool,
        frames: &mut [Frame<G>],
    ) -> Option<Score> {
        if is_unlikely {
            // Two plies less, so that the same side has the last word.
            let score = -self.negamax(child, depth - 2, ply, window.for_opponent(), frames)?;
            if score <= window.alpha {
                return Some(score);
            }
        }
        let score = -self.negamax(child, depth, ply, window.null().for_opponent(), frames)?;
        if score <= window.alpha || score >= window.beta {
            return Some(score);
        }
        Some(-self.negamax(child, depth, ply, window.for_opponent(), frames)?)
    }

    /// Past the depth, a side may stand on the evaluation or capture something.
    fn quiesce(
        &mut self,
        game: &G,
        captures_left: usize,
        ply: usize,
        mut window: Window,
        frames: &mut [Frame<G>],
    ) -> Option<Score> {
        let (frame, deeper) = frames.split_first_mut()?;
        self.enter(frame)?;
        if let Some(score) = score::if_over(game, ply) {
            return Some(score);
        }
        self.guesses += 1;
        let mut best = self.weights.evaluate(game);
        if best >= window.beta || captures_left == 0 {
            return Some(best);
        }
        window.alpha = window.alpha.max(best);
        game.captures(&mut frame.moves);
        self.rank(game, 0, None, frame);
        while window.alpha < window.beta
            && let Some((_, mv)) = frame.next_child(game)
        {
            best = best.max(-self.quiesce(
                &frame.child,
                captures_left - 1,
                ply + 1,
                window.for_opponent(),
                deeper,
            )?);
            if best > window.alpha {
                window.alpha = best;
                frame.extend_line(mv, deeper);
            }
        }
        Some(best)
    }

    /// Notes a move for the drawn tree, and the moves that it cuts off.
    #[cold]
    fn note(
        &mut self,
        game: &G,
        ply: usize,
        (mv, tried): (G::Move, usize),
        score: Score,
        window: Window,
        frame: &Frame<G>,
    ) {
        self.notes
            .searched(ply, tried == 0, game.move_name(mv), score, Some(window));
        if score >= window.beta {
            self.notes.cut(
                ply,
                frame
                    .order
                    .iter()
                    .map(|&(_, place)| game.move_name(frame.moves[usize::from(place)])),
            );
        }
    }

    /// Counts a position; `None` if time has run out.
    #[inline]
    pub fn enter(&mut self, frame: &mut Frame<G>) -> Option<()> {
        if self.positions.is_multiple_of(128) && self.timer.is_up() {
            return None;
        }
        self.positions += 1;
        frame.line.clear();
        frame.moves.clear();
        Some(())
    }

    /// With `exact`, the same stones with another past are another position, since a repetition
    /// may be forbidden in one and not in the other.
    #[inline]
    fn key(&self, game: &G) -> u64 {
        if self.is_exact {
            scramble(game.key() ^ scramble(game.history_key()))
        } else {
            game.key()
        }
    }

    /// The entry's score, if that answers the question. With `exact`, a deeper entry does not: it
    /// is a better guess, but which thread got there first would then change the score.
    #[inline]
    fn settles(&mut self, entry: Entry, depth: u8, ply: usize, window: Window) -> Option<Score> {
        let score = score::shifted(entry.score, ply as Score);
        let is_deep_enough = entry.depth == depth || (entry.depth > depth && !self.is_exact);
        let is_outside =
            (entry.is_floor && score >= window.beta) || (entry.is_ceiling && score <= window.alpha);
        (is_deep_enough && is_outside).then(|| {
            self.guesses += u64::from(entry.is_guess);
            score
        })
    }

    #[inline]
    fn rank(&self, game: &G, depth: u8, remembered: Option<u16>, frame: &mut Frame<G>) {
        let Frame {
            child,
            moves,
            order,
            killer,
            ..
        } = frame;
        order.clear();
        order.extend((0..).zip(moves.iter()).map(|(place, &mv)| {
            let rank = if Some(place) == remembered {
                INFINITY
            } else if depth >= ORDERING_DEPTH {
                child.clone_from(game);
                child.play(mv);
                -self.weights.evaluate(child)
            } else if Some(mv) == *killer {
                INFINITY - 1
            } else {
                game.promise(mv)
            };
            (rank, place)
        }));
    }
}
