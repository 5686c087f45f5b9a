//! Othello's geometry on 64-bit sets of squares: bit 0 is a1, and bit 63 is h8.

pub(super) const CORNERS: u64 = 0x8100_0000_0000_0081;
pub(super) const COLUMN_A: u64 = 0x0101_0101_0101_0101;
pub(super) const COLUMN_H: u64 = COLUMN_A << 7;
pub(super) const QUADRANTS: [u64; 4] = [
    0x0F0F_0F0F,
    0xF0F0_F0F0,
    0x0F0F_0F0F << 32,
    0xF0F0_F0F0 << 32,
];

/// The distance in bits of a step along each of the four lines through a square.
pub(super) const STEPS: [u32; 4] = [1, 8, 7, 9];

/// For each square, the squares beyond it: along [`STEPS`], and then against them.
static RAYS: [[u64; 8]; 64] = {
    const DIRECTIONS: [(i32, i32); 8] = [
        (1, 0),
        (0, 1),
        (-1, 1),
        (1, 1),
        (-1, 0),
        (0, -1),
        (1, -1),
        (-1, -1),
    ];
    let mut rays = [[0; 8]; 64];
    let mut entry = 0;
    while entry < 64 * 8 {
        let (square, (dx, dy)) = (entry / 8, DIRECTIONS[entry % 8]);
        let (mut x, mut y) = (square as i32 % 8 + dx, square as i32 / 8 + dy);
        while 0 <= x && x < 8 && 0 <= y && y < 8 {
            rays[square][entry % 8] |= 1 << (8 * y + x);
            (x, y) = (x + dx, y + dy);
        }
        entry += 1;
    }
    rays
};

/// The squares on which `own` can play.
#[inline]
pub(super) fn placements(own: u64, enemy: u64) -> u64 {
    let inner = enemy & !(COLUMN_A | COLUMN_H);
    let along = |step: u32, enemy: u64| {
        let (mut up, mut down) = (enemy & own << step, enemy & own >> step);
        up |= enemy & up << step;
        down |= enemy & down >> step;
        // Runs are at most six long, so two double steps finish them.
        let (pairs_up, pairs_down) = (enemy & enemy << step, enemy & enemy >> step);
        for _ in 0..2 {
            up |= pairs_up & up << (2 * step);
            down |= pairs_down & down >> (2 * step);
        }
        up << step | down >> step
    };
    (along(1, inner) | along(8, enemy) | along(7, inner) | along(9, inner)) & !(own | enemy)
}

/// The discs that a move on an empty square turns over.
#[inline]
pub(super) fn flips(own: u64, enemy: u64, square: usize) -> u64 {
    let rays = &RAYS[square % 64];
    let mut flips = 0;
    for &ray in &rays[..4] {
        // The carry runs through the enemy's discs and stops on the first other square.
        let end = (enemy | !ray).wrapping_add(1) & ray & own;
        flips |= end.saturating_sub(1) & ray;
    }
    for &ray in &rays[4..] {
        let end = 1 << (ray & !enemy | 1).ilog2() & ray & own;
        flips |= (end << 1).wrapping_neg() & ray;
    }
    flips
}

/// The squares next to any of these, diagonals included.
#[inline]
pub(super) fn around(squares: u64) -> u64 {
    let wide = squares | (squares & !COLUMN_H) << 1 | (squares & !COLUMN_A) >> 1;
    wide | wide << 8 | wide >> 8
}

#[inline]
pub(super) fn count(squares: u64) -> i32 {
    squares.count_ones() as i32
}

/// The final lead of `own`. Squares left empty go to the winner.
#[inline]
pub(super) fn margin(own: u64, enemy: u64) -> i32 {
    let lead = count(own) - count(enemy);
    lead + lead.signum() * count(!(own | enemy))
}
