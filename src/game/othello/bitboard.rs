//! Othello's board as bitboards: a set of squares is a 64-bit number. Bit 0 is a1, and bit 63 is h8.

pub(super) const CORNERS: u64 = 0x8100_0000_0000_0081;
pub(super) const COLUMN_A: u64 = 0x0101_0101_0101_0101;
pub(super) const COLUMN_H: u64 = COLUMN_A << 7;
pub(super) const QUADRANTS: [u64; 4] = [
    0x0F0F_0F0F,
    0xF0F0_F0F0,
    0x0F0F_0F0F << 32,
    0xF0F0_F0F0 << 32,
];

/// How many bits one step shifts a square by: along a row, a column and the two diagonals.
pub(super) const STEPS: [u32; 4] = [1, 8, 7, 9];

/// For each square and each of the eight directions, the squares from there to the edge of the
/// board. The first four directions are those of [`STEPS`], and the last four are their opposites.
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
        let square = entry / 8;
        let (dx, dy) = DIRECTIONS[entry % 8];
        let mut x = square as i32 % 8 + dx;
        let mut y = square as i32 / 8 + dy;
        while 0 <= x && x < 8 && 0 <= y && y < 8 {
            rays[square][entry % 8] |= 1 << (8 * y + x);
            x += dx;
            y += dy;
        }
        entry += 1;
    }
    rays
};

/// The squares on which `own` can play.
#[inline]
pub(super) fn legal_squares(own: u64, enemy: u64) -> u64 {
    // Leaving out the outer columns stops a shift from wrapping round into the next row.
    let inner = enemy & !(COLUMN_A | COLUMN_H);
    let along = |step: u32, enemy: u64| {
        // `up` and `down` grow into the runs of enemy discs that start next to one of our discs.
        let mut up = enemy & own << step;
        let mut down = enemy & own >> step;
        up |= enemy & up << step;
        down |= enemy & down >> step;
        // A run has at most six discs. Two are found, so two double steps find the rest.
        let pairs_up = enemy & enemy << step;
        let pairs_down = enemy & enemy >> step;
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
        // When 1 is added, the carry runs along the ray through the enemy's discs, and stops on the
        // first other square. If one of our discs is there, all the discs before it are flipped.
        let end = (enemy | !ray).wrapping_add(1) & ray & own;
        flips |= end.saturating_sub(1) & ray;
    }
    for &ray in &rays[4..] {
        // These rays run towards lower bits, so the first other square is the highest set bit.
        let end = 1 << (ray & !enemy | 1).ilog2() & ray & own;
        flips |= (end << 1).wrapping_neg() & ray;
    }
    flips
}

/// These squares and all the squares next to them, diagonals included.
#[inline]
pub(super) fn with_neighbours(squares: u64) -> u64 {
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
