//! Othello's endgame solver, which searches to the end of the game and finds the exact margin.
//!
//! It needs no evaluation function, so its speed depends on how little work each position takes,
//! and on move ordering. It first tries the moves that leave the opponent the fewest replies
//! (fastest-first ordering). In the last few moves, it first tries the quadrants that have an odd
//! number of empty squares (parity ordering).

use super::bitboard::{CORNERS, QUADRANTS, count, flips, legal_squares, margin, with_neighbours};
use super::{Move, Othello};
use crate::game::{Game, Solved};
use crate::util::Bits;
use crate::util::random::scramble;

/// With this many empty squares or fewer, sorting the moves and using the transposition table cost
/// more time than they save.
const MAX_SHALLOW_EMPTIES: i32 = 6;
/// More than any margin, since the board has 64 squares.
const INFINITY: i32 = 65;

/// See [`Evaluate::solve`](crate::game::Evaluate::solve).
pub(super) fn solve(game: &Othello, ceiling: i32, stop: &dyn Fn() -> bool) -> Option<Solved<Move>> {
    let slots = 1 << count(game.empty()).clamp(8, 20);
    let mut solver = Solver {
        table: vec![(0, 0, 0, 0, 0); slots],
        positions: 0,
        stop,
    };
    let ceiling = ceiling.min(INFINITY);
    if ceiling < INFINITY {
        // A quick null-window search may already show that the margin reaches the ceiling.
        let bound = solver.search(game.own, game.enemy, ceiling - 1, ceiling)?;
        if bound >= ceiling {
            return Some(Solved::new(bound, Vec::new(), solver.positions));
        }
    }
    let margin = solver.search(game.own, game.enemy, -INFINITY, ceiling)?;
    Some(Solved::new(
        margin,
        solver.principal_variation(*game, margin)?,
        solver.positions,
    ))
}

/// An entry of the transposition table: both sides' discs, a lower and an upper bound on the
/// margin, and the best square. It is a tuple and not a struct, because Rust can then get the table
/// as zeroed memory from the operating system, and need not write every entry first.
type TableEntry = (u64, u64, i8, i8, u8);

struct Solver<'a> {
    table: Vec<TableEntry>,
    positions: u64,
    stop: &'a dyn Fn() -> bool,
}

impl Solver<'_> {
    fn slot(&self, own: u64, enemy: u64) -> usize {
        scramble(own ^ enemy.rotate_left(29).wrapping_mul(3)) as usize & (self.table.len() - 1)
    }

    /// The lower bound, the upper bound and the best square from the transposition table. For an
    /// unknown position, the bounds are as wide as possible and the square is a pass.
    fn probe(&self, own: u64, enemy: u64) -> (i32, i32, u8) {
        match self.table[self.slot(own, enemy)] {
            (a, b, lower_bound, upper_bound, square) if (a, b) == (own, enemy) => {
                (lower_bound.into(), upper_bound.into(), square)
            }
            _ => (-64, 64, Move::PASS.0),
        }
    }

    /// The principal variation: a sequence of best moves, which ends the game with this margin.
    fn principal_variation(&mut self, mut game: Othello, mut margin: i32) -> Option<Vec<Move>> {
        let mut line = Vec::new();
        while !game.is_over() {
            let mut moves = game.moves();
            moves.sort_by_key(|mv| mv.0 != self.probe(game.own, game.enemy).2);
            for mv in moves {
                let mut next = game;
                next.play(mv);
                if self.search(next.own, next.enemy, -margin, 1 - margin)? <= -margin {
                    game = next;
                    margin = -margin;
                    line.push(mv);
                    break;
                }
            }
        }
        Some(line)
    }

    /// Principal variation search, fail-soft. Returns the margin for `own`, or `None` if it was
    /// told to stop.
    fn search(&mut self, own: u64, enemy: u64, mut alpha: i32, beta: i32) -> Option<i32> {
        let empties = count(!(own | enemy));
        if empties <= MAX_SHALLOW_EMPTIES {
            let odd = QUADRANTS
                .iter()
                .filter(|&quadrant| count(quadrant & !(own | enemy)) % 2 == 1)
                .sum();
            return Some(self.search_shallow(own, enemy, alpha, beta, odd));
        } else if empties > MAX_SHALLOW_EMPTIES + 3 && (self.stop)() {
            return None;
        }
        self.positions += 1;
        let squares = legal_squares(own, enemy);
        if squares == 0 {
            let is_over = legal_squares(enemy, own) == 0;
            return Some(if is_over {
                margin(own, enemy)
            } else {
                -self.search(enemy, own, -beta, -alpha)?
            });
        }
        let (mut lower_bound, mut upper_bound, table_move) = self.probe(own, enemy);
        if lower_bound >= beta || lower_bound == upper_bound {
            return Some(lower_bound);
        } else if upper_bound <= alpha {
            return Some(upper_bound);
        }

        // Move ordering. A position from a real game has at most 33 moves, but one that was set up
        // may have more, so there is room for every square.
        let mut moves = [(0_i16, 0_u8); 64];
        let mut move_count = 0;
        for square in Bits(squares) {
            let flipped = flips(own, enemy, square);
            let ours = own | flipped | 1 << square;
            let theirs = enemy ^ flipped;
            let replies = legal_squares(theirs, ours);
            let exposed = count(with_neighbours(ours) & !(ours | theirs));
            let cost = 4 * count(replies) + 6 * count(replies & CORNERS) + exposed
                - 4 * count(ours & CORNERS);
            moves[move_count] = (
                if square as u8 == table_move {
                    i16::MIN
                } else {
                    cost as i16
                },
                square as u8,
            );
            move_count += 1;
        }
        moves[..move_count].sort_unstable();

        let original_alpha = alpha;
        let mut best = -INFINITY;
        let mut best_square = table_move;
        for (index, &(_, square)) in moves[..move_count].iter().enumerate() {
            let flipped = flips(own, enemy, square.into());
            let ours = own | flipped | 1 << square;
            let theirs = enemy ^ flipped;
            let mut score = -self.search(
                theirs,
                ours,
                if index == 0 { -beta } else { -alpha - 1 },
                -alpha,
            )?;
            if index > 0 && alpha < score && score < beta {
                score = -self.search(theirs, ours, -beta, 1 - score)?;
            }
            if score > best {
                best = score;
                best_square = square;
                alpha = alpha.max(score);
                if alpha >= beta {
                    break;
                }
            }
        }
        lower_bound = if best > original_alpha {
            best
        } else {
            lower_bound
        };
        upper_bound = if best < beta { best } else { upper_bound };
        let slot = self.slot(own, enemy);
        self.table[slot] = (
            own,
            enemy,
            lower_bound as i8,
            upper_bound as i8,
            best_square,
        );
        Some(best)
    }

    /// Plain alpha-beta for the last few moves. `odd` holds the quadrants with an odd number of
    /// empty squares.
    fn search_shallow(&mut self, own: u64, enemy: u64, mut alpha: i32, beta: i32, odd: u64) -> i32 {
        self.positions += 1;
        let empty = !(own | enemy);
        if empty.is_power_of_two() {
            return solve_last_square(own, enemy, empty.trailing_zeros() as usize);
        }
        let candidates = empty & with_neighbours(enemy);
        let mut best = -INFINITY;
        for squares in [candidates & odd, candidates & !odd] {
            for square in Bits(squares) {
                let flipped = flips(own, enemy, square);
                if flipped != 0 {
                    let odd = odd ^ QUADRANTS[(square >> 2 & 1) | (square >> 4 & 2)];
                    best = best.max(-self.search_shallow(
                        enemy ^ flipped,
                        own | flipped | 1 << square,
                        -beta,
                        -alpha,
                        odd,
                    ));
                    if best >= beta {
                        return best;
                    }
                    alpha = alpha.max(best);
                }
            }
        }
        if best > -INFINITY {
            best
        } else if legal_squares(enemy, own) == 0 {
            margin(own, enemy)
        } else {
            -self.search_shallow(enemy, own, -beta, -alpha, odd)
        }
    }
}

/// The final margin for `own` when only one square is empty. If `own` cannot play there, the
/// enemy may.
#[inline]
fn solve_last_square(own: u64, enemy: u64, square: usize) -> i32 {
    let flipped = flips(own, enemy, square);
    if flipped != 0 {
        return 2 * count(own | flipped) - 62;
    }
    match flips(enemy, own, square) {
        0 => margin(own, enemy),
        flipped => 2 * count(own ^ flipped) - 64,
    }
}
