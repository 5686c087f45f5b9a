//! The eight directions, and sets of them.

use super::{Cost, DIAGONAL, STRAIGHT};
use crate::board::Point;

/// One of the eight directions, numbered in the order in which neighbours are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Direction(u8);

impl Direction {
    /// Up, right, down, left; then up-right, down-right, down-left, up-left.
    const OFFSETS: [(i16, i16); 8] = [
        (0, -1),
        (1, 0),
        (0, 1),
        (-1, 0),
        (1, -1),
        (1, 1),
        (-1, 1),
        (-1, -1),
    ];

    pub const UP: Self = Self(0);
    pub const RIGHT: Self = Self(1);
    pub const DOWN: Self = Self(2);
    pub const LEFT: Self = Self(3);
    pub const DIAGONALS: [Self; 4] = [Self(4), Self(5), Self(6), Self(7)];

    /// The direction of an offset: straight if it lies along a row or column, and otherwise
    /// diagonal.
    #[inline]
    pub fn of_offset((dx, dy): (i16, i16)) -> Self {
        const BY_SIGNS: [[u8; 3]; 3] = [[7, 0, 4], [3, 0, 1], [6, 2, 5]];
        Self(BY_SIGNS[(dy.signum() + 1) as usize][(dx.signum() + 1) as usize])
    }

    /// A shortest path over an empty board, as two runs of equal steps. The diagonal run comes
    /// first or, with four moves, the vertical one.
    #[inline]
    pub fn line((dx, dy): (i16, i16), is_diagonal: bool) -> [(Self, u16); 2] {
        let both = dx.abs().min(dy.abs());
        let first = if is_diagonal {
            (both * dx.signum(), both * dy.signum())
        } else {
            (0, dy)
        };
        [first, (dx - first.0, dy - first.1)].map(|(dx, dy)| {
            (
                Self::of_offset((dx, dy)),
                dx.unsigned_abs().max(dy.unsigned_abs()),
            )
        })
    }

    #[inline]
    pub const fn from_index(index: usize) -> Self {
        Self(index as u8 & 7)
    }

    #[inline]
    pub const fn index(self) -> usize {
        (self.0 & 7) as usize
    }

    #[inline]
    pub const fn offset(self) -> (i16, i16) {
        Self::OFFSETS[self.index()]
    }

    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self.0 >= 4
    }

    #[inline]
    pub const fn bit(self) -> u8 {
        1 << self.index()
    }

    /// This direction, turned clockwise by `eighths` × 45°.
    #[inline]
    pub const fn turn(self, eighths: i8) -> Self {
        let bearing = (self.0 % 4 * 2 + self.0 / 4).wrapping_add_signed(eighths) % 8;
        Self(bearing / 2 + bearing % 2 * 4)
    }

    #[inline]
    pub const fn opposite(self) -> Self {
        Self(self.0 ^ 2)
    }

    #[inline]
    pub const fn cost(self) -> Cost {
        if self.is_diagonal() {
            DIAGONAL
        } else {
            STRAIGHT
        }
    }

    /// The point `steps` steps this way; backwards if negative.
    #[inline]
    pub const fn advance(self, from: Point, steps: i16) -> Point {
        let (dx, dy) = self.offset();
        from.offset(dx * steps, dy * steps)
    }

    /// The point one step this way, which must be on the board. One addition moves both coordinates,
    /// and keeps the compiler from using vector registers, which are slower here.
    #[inline(always)]
    pub const fn step(self, from: Point) -> Point {
        let (dx, dy) = self.offset();
        let both = ((from.y as u32) << 16 | from.x as u32)
            .wrapping_add_signed(dx as i32 + ((dy as i32) << 16));
        Point::new(both as u16, (both >> 16) as u16)
    }

    /// The index one step this way, in an array that has `stride` items to a row.
    #[inline(always)]
    pub const fn advance_index(self, from: usize, stride: usize) -> usize {
        let (dx, dy) = self.offset();
        from.wrapping_add_signed(dx as isize + dy as isize * stride as isize)
    }
}

/// A set of directions, a bit for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Directions(pub u8);

/// Builds a table at compile time, with an entry for each direction of arrival and set of exits.
macro_rules! for_each_arrival {
    (|$exits:ident, $arrival:ident| $entry:expr) => {{
        let mut table = [[0; 256]; 8];
        let mut index = 0;
        while index < 8 * 256 {
            let $arrival = Direction::from_index(index / 256);
            let $exits = Directions(index as u8);
            table[index / 256][index % 256] = $entry;
            index += 1;
        }
        table
    }};
}
pub(crate) use for_each_arrival;

/// A loop over a set of directions that is unrolled, so that every offset is a constant and the
/// processor can predict each branch separately. In a plain loop it would have to wait for the next
/// direction.
macro_rules! for_each_direction {
    (|$direction:ident in $set:ident| $body:block) => {
        for_each_direction!($direction, $set, $body, 0 1 2 3 4 5 6 7)
    };
    ($direction:ident, $set:ident, $body:block, $($index:literal)*) => {{$(
        let $direction = Direction::from_index($index);
        if $set.has($direction) $body
    )*}};
}
pub(crate) use for_each_direction;

impl Directions {
    /// These exits, without those that lead to a point that the previous point could step to
    /// itself. With no terrain, its one step is always cheaper than two steps through this point.
    #[inline]
    pub fn pruned_after(self, arrival: Direction) -> Self {
        static BEYOND: [[u8; 256]; 8] = for_each_arrival!(|exits, arrival| {
            let behind = arrival.turn(3).bit() | arrival.turn(4).bit() | arrival.turn(-3).bit();
            // After a straight step, a side is in reach if the corner behind it is open.
            let right = exits.has(arrival.turn(3)) as u8 * arrival.turn(2).bit();
            let left = exits.has(arrival.turn(-3)) as u8 * arrival.turn(-2).bit();
            exits.0
                & !(behind
                    | if arrival.is_diagonal() {
                        0
                    } else {
                        left | right
                    })
        });
        Self(BEYOND[arrival.index()][usize::from(self.0)])
    }

    #[inline]
    pub const fn straight(self) -> Self {
        Self(self.0 & 0x0F)
    }

    #[inline]
    pub const fn without(self, direction: Direction) -> Self {
        Self(self.0 & !direction.bit())
    }

    #[inline]
    pub const fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    #[inline]
    pub const fn has(self, direction: Direction) -> bool {
        self.0 & direction.bit() != 0
    }
}

impl Iterator for Directions {
    type Item = Direction;

    #[inline]
    fn next(&mut self) -> Option<Direction> {
        (self.0 != 0).then(|| {
            let first = Direction::from_index(self.0.trailing_zeros() as usize);
            self.0 &= self.0 - 1;
            first
        })
    }
}
