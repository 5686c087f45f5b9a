//! Othello's evaluation function. Its unit is a hundredth of a disc.
//!
//! `examples/tune_othello.rs` fits the weights to games of self-play.

use super::bitboard::{COLUMN_A, COLUMN_H, CORNERS, STEPS, count, legal_squares, with_neighbours};
use super::{Move, Othello, endgame};
use crate::game::{Criterion, Evaluate, Phase, Solved, Style};
use crate::util::random::scramble;

const ROW_1: u64 = 0xFF;
const ROW_8: u64 = ROW_1 << 56;
const EDGE: u64 = ROW_1 | ROW_8 | COLUMN_A | COLUMN_H;
const CENTRE: u64 = 0x0000_0018_1800_0000;
/// The squares one step in from the edge. A disc there lets the opponent reach the edge.
const SECOND_RING: u64 = 0x007E_4242_4242_7E00;

impl Evaluate for Othello {
    const CRITERIA: &'static [Criterion<Self>] = &[
        Criterion::by_phase("squares", |game| game.lead(squares), [24, 20, -8]),
        Criterion::by_phase(
            "mobility",
            |game| game.for_black(mobility(game)),
            [44, 34, 59],
        ),
        Criterion::by_phase(
            "corners",
            |game| game.lead(|own, _| count(own & CORNERS)),
            [985, 814, 427],
        ),
        Criterion::by_phase("x-squares", |game| game.lead(x_squares), [1374, 958, 384]),
        Criterion::by_phase("c-squares", |game| game.lead(c_squares), [354, 137, 14]),
        Criterion::by_phase("stability", |game| game.lead(stability), [239, 111, 100]),
        Criterion::by_phase("frontier", |game| game.lead(frontier), [31, 52, 36]),
        Criterion::by_phase("parity", |game| game.for_black(parity(game)), [19, 4, 21]),
        Criterion::by_phase(
            "discs",
            |game| game.lead(|own, _| count(own)),
            [-43, -20, -1],
        ),
    ];
    const STYLES: &'static [Style] = &[
        (
            "offensive",
            &[("mobility", [70, 60, 90]), ("discs", [-10, 10, 30])],
        ),
        (
            "defensive",
            &[("stability", [400, 220, 180]), ("frontier", [60, 90, 70])],
        ),
    ];
    const POINT: i32 = 100;

    #[inline]
    fn key(&self) -> u64 {
        scramble(self.own ^ scramble(self.enemy))
    }

    #[inline]
    fn phase(&self) -> Phase {
        match count(self.empty()) {
            38.. => Phase::Opening,
            21.. => Phase::Middle,
            _ => Phase::Endgame,
        }
    }

    /// For move ordering: corners come first, and squares next to an empty corner come last.
    #[inline]
    fn promise(&self, Move(square): Move) -> i32 {
        let is_in = |squares: u64| (squares >> (square % 64) & 1) as i32;
        4 * is_in(CORNERS)
            - 2 * is_in(with_neighbours(CORNERS & self.empty()) & !CORNERS)
            - is_in(SECOND_RING)
    }

    fn moves_left(&self) -> Option<u32> {
        Some(self.empty().count_ones())
    }

    fn solve(&self, ceiling: i32, stop: &dyn Fn() -> bool) -> Option<Solved<Move>> {
        endgame::solve(self, ceiling, stop)
    }
}

impl Othello {
    /// Converts a value for the side to play into a value for Black.
    #[inline]
    fn for_black(&self, for_the_mover: i32) -> i32 {
        for_the_mover * self.to_play.sign()
    }

    /// Black's measure minus White's. `measure` is given one side's discs, and then the enemy's.
    #[inline]
    fn lead(&self, measure: impl Fn(u64, u64) -> i32) -> i32 {
        self.for_black(measure(self.own, self.enemy) - measure(self.enemy, self.own))
    }
}

/// Square weights: 2 on the edge, 1 in the centre and −1 on the second ring.
#[inline]
fn squares(own: u64, _: u64) -> i32 {
    2 * count(own & EDGE) + count(own & CENTRE) - count(own & SECOND_RING)
}

/// The legal moves of the side to play, compared with the opponent's. Being able to take a corner
/// counts as one more move. Each extra move adds less: the third matters more than the thirteenth.
#[inline]
fn mobility(game: &Othello) -> i32 {
    const SCALE: [i32; 16] = [0, 8, 13, 17, 21, 24, 27, 29, 31, 33, 35, 37, 38, 39, 40, 41];
    let scaled =
        |moves: u64| SCALE[(count(moves) + i32::from(moves & CORNERS != 0)).min(15) as usize];
    scaled(game.legal_squares) - scaled(legal_squares(game.enemy, game.own))
}

/// A penalty for each disc that is diagonally next to an empty corner.
#[inline]
fn x_squares(own: u64, enemy: u64) -> i32 {
    -count(own & with_neighbours(CORNERS & !(own | enemy)) & !EDGE)
}

/// A penalty for each disc on the edge that is next to an empty corner.
#[inline]
fn c_squares(own: u64, enemy: u64) -> i32 {
    -count(own & with_neighbours(CORNERS & !(own | enemy)) & EDGE)
}

/// The number of stable discs, which can never be flipped. A disc is stable if, along each of the
/// four lines through it, it is next to the border or to a stable disc of its own colour.
#[inline]
fn stability(own: u64, _: u64) -> i32 {
    let walls = [COLUMN_A | COLUMN_H, ROW_1 | ROW_8, EDGE, EDGE];
    let mut stable = own & CORNERS;
    let mut before = 0;
    while stable != before {
        before = stable;
        stable = STEPS.iter().zip(walls).fold(own, |held, (step, wall)| {
            held & (wall | before << step | before >> step)
        });
    }
    count(stable)
}

/// A penalty for each disc next to an empty square, and for each empty square next to such a disc.
#[inline]
fn frontier(own: u64, enemy: u64) -> i32 {
    let empty = !(own | enemy);
    -count((own & with_neighbours(empty)) | (empty & with_neighbours(own)))
}

/// 1 if the side to play will get the last move, as long as nobody passes, and −1 if it will not.
#[inline]
fn parity(game: &Othello) -> i32 {
    2 * (count(game.empty()) % 2) - 1
}
