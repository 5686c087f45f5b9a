//! Solves the last moves of Othello exactly.
//!
//! Near the end there is nothing to estimate, and what counts is the cost of a position and the
//! order of moves: those that leave the fewest replies first, and then those into a quadrant with
//! an odd number of empty squares.

use super::bitboard::{CORNERS, QUADRANTS, around, count, flips, margin, placements};
use super::{Move, Othello};
use crate::game::{Game, Solved};
use crate::util::Bits;
use crate::util::random::scramble;

/// With this many empty squares or fewer, ordering and remembering cost more than they save.
const SHALLOW: i32 = 6;
const BEYOND_ANY_MARGIN: i32 = 65;

pub(super) fn solve(game: &Othello, ceiling: i32, stop: &dyn Fn() -> bool) -> Option<Solved<Move>> {
    let slots = 1 << count(game.empty()).clamp(8, 20);
    let mut solver = Solver {
        table: vec![(0, 0, 0, 0, 0); slots],
        positions: 0,
        stop,
    };
    let ceiling = ceiling.min(BEYOND_ANY_MARGIN);
    if ceiling < BEYOND_ANY_MARGIN {
        let bound = solver.search(game.own, game.enemy, ceiling - 1, ceiling)?;
        if bound >= ceiling {
            return Some(Solved::new(bound, Vec::new(), solver.positions));
        }
    }
    let margin = solver.search(game.own, game.enemy, -BEYOND_ANY_MARGIN, ceiling)?;
    Some(Solved::new(
        margin,
        solver.line(*game, margin)?,
        solver.positions,
    ))
}

/// Both sides' discs, the lowest and highest that the margin can be, and the best square.
/// A tuple of numbers, so that the table is zeroed lazily by the system.
type Slot = (u64, u64, i8, i8, u8);

struct Solver<'a> {
    table: Vec<Slot>,
    positions: u64,
    stop: &'a dyn Fn() -> bool,
}

impl Solver<'_> {
    fn slot(&self, own: u64, enemy: u64) -> usize {
        scramble(own ^ enemy.rotate_left(29).wrapping_mul(3)) as usize & (self.table.len() - 1)
    }

    fn recall(&self, own: u64, enemy: u64) -> (i32, i32, u8) {
        match self.table[self.slot(own, enemy)] {
            (a, b, low, high, square) if (a, b) == (own, enemy) => {
                (low.into(), high.into(), square)
            }
            _ => (-64, 64, Move::PASS.0),
        }
    }

    /// Moves that keep to a known margin, to the end of the game.
    fn line(&mut self, mut game: Othello, mut margin: i32) -> Option<Vec<Move>> {
        let mut line = Vec::new();
        while !game.is_over() {
            let mut moves = game.moves();
            moves.sort_by_key(|mv| mv.0 != self.recall(game.own, game.enemy).2);
            for mv in moves {
                let mut next = game;
                next.play(mv);
                if self.search(next.own, next.enemy, -margin, 1 - margin)? <= -margin {
                    (game, margin) = (next, -margin);
                    line.push(mv);
                    break;
                }
            }
        }
        Some(line)
    }

    /// Fail-soft principal variation search.
    fn search(&mut self, own: u64, enemy: u64, mut alpha: i32, beta: i32) -> Option<i32> {
        let empties = count(!(own | enemy));
        if empties <= SHALLOW {
            let odd = QUADRANTS
                .iter()
                .filter(|&quadrant| count(quadrant & !(own | enemy)) % 2 == 1)
                .sum();
            return Some(self.shallow(own, enemy, alpha, beta, odd));
        } else if empties > SHALLOW + 3 && (self.stop)() {
            return None;
        }
        self.positions += 1;
        let squares = placements(own, enemy);
        if squares == 0 {
            let is_over = placements(enemy, own) == 0;
            return Some(if is_over {
                margin(own, enemy)
            } else {
                -self.search(enemy, own, -beta, -alpha)?
            });
        }
        let (mut low, mut high, remembered) = self.recall(own, enemy);
        if low >= beta || low == high {
            return Some(low);
        } else if high <= alpha {
            return Some(high);
        }

        // A position has at most 33 moves in play, and a made-up one fewer than it has squares.
        let (mut moves, mut total) = ([(0_i16, 0_u8); 64], 0);
        for square in Bits(squares) {
            let turned = flips(own, enemy, square);
            let (ours, theirs) = (own | turned | 1 << square, enemy ^ turned);
            let replies = placements(theirs, ours);
            let exposed = count(around(ours) & !(ours | theirs));
            let cost = 4 * count(replies) + 6 * count(replies & CORNERS) + exposed
                - 4 * count(ours & CORNERS);
            moves[total] = (
                if square as u8 == remembered {
                    i16::MIN
                } else {
                    cost as i16
                },
                square as u8,
            );
            total += 1;
        }
        moves[..total].sort_unstable();

        let (floor, mut best, mut best_square) = (alpha, -BEYOND_ANY_MARGIN, remembered);
        for (index, &(_, square)) in moves[..total].iter().enumerate() {
            let turned = flips(own, enemy, square.into());
            let (ours, theirs) = (own | turned | 1 << square, enemy ^ turned);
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
                (best, best_square, alpha) = (score, square, alpha.max(score));
                if alpha >= beta {
                    break;
                }
            }
        }
        low = if best > floor { best } else { low };
        high = if best < beta { best } else { high };
        let slot = self.slot(own, enemy);
        self.table[slot] = (own, enemy, low as i8, high as i8, best_square);
        Some(best)
    }

    /// Plain alpha-beta. `odd` holds the quadrants with an odd number of empty squares.
    fn shallow(&mut self, own: u64, enemy: u64, mut alpha: i32, beta: i32, odd: u64) -> i32 {
        self.positions += 1;
        let empty = !(own | enemy);
        if empty.is_power_of_two() {
            return last_move(own, enemy, empty.trailing_zeros() as usize);
        }
        let (candidates, mut best) = (empty & around(enemy), -BEYOND_ANY_MARGIN);
        for squares in [candidates & odd, candidates & !odd] {
            for square in Bits(squares) {
                let turned = flips(own, enemy, square);
                if turned != 0 {
                    let odd = odd ^ QUADRANTS[(square >> 2 & 1) | (square >> 4 & 2)];
                    best = best.max(-self.shallow(
                        enemy ^ turned,
                        own | turned | 1 << square,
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
        if best > -BEYOND_ANY_MARGIN {
            best
        } else if placements(enemy, own) == 0 {
            margin(own, enemy)
        } else {
            -self.shallow(enemy, own, -beta, -alpha, odd)
        }
    }
}

#[inline]
fn last_move(own: u64, enemy: u64, square: usize) -> i32 {
    let turned = flips(own, enemy, square);
    if turned != 0 {
        return 2 * count(own | turned) - 62;
    }
    match flips(enemy, own, square) {
        0 => margin(own, enemy),
        turned => 2 * count(own ^ turned) - 64,
    }
}
