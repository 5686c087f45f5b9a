//! The eight ways to turn and flip a square board.

use super::{Point, Size};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Symmetry(u8);

impl Symmetry {
    /// All eight symmetries. The first is the identity, which leaves the board as it is.
    pub const ALL: [Self; 8] = [
        Self(0),
        Self(1),
        Self(2),
        Self(3),
        Self(4),
        Self(5),
        Self(6),
        Self(7),
    ];

    #[inline]
    pub fn apply(self, Point { x, y }: Point, size: Size) -> Point {
        let has = |bit: u8| self.0 & bit != 0;
        let x = if has(1) { size.width - 1 - x } else { x };
        let y = if has(2) { size.height - 1 - y } else { y };
        if has(4) {
            Point::new(y, x)
        } else {
            Point::new(x, y)
        }
    }
}
