//! The hexagonal board as sets of cells in 128 bits.
//!
//! Cell `a1` is bit 11. The next number in a row is the next bit, and the next row is ten bits on,
//! so a step off the board never lands on another cell.

use crate::board::Point;
use crate::util::Bits;

pub(super) type Cell = u8;
pub(super) type Cells = u128;

/// The distance in bits of a step along each of the three axes, and then back along each.
pub(super) const STEPS: [i8; 6] = [1, 10, 11, -1, -10, -11];
pub(super) const AXES: [i8; 3] = [1, 10, 11];

/// The cells within 0 to 4 steps of the centre.
pub(super) const DISCS: [Cells; 5] = {
    let mut discs = [1 << 55; 5];
    let mut radius = 1;
    while radius < 5 {
        discs[radius] = discs[radius - 1] | around(discs[radius - 1]);
        radius += 1;
    }
    discs
};
pub(super) const BOARD: Cells = DISCS[4];
pub(super) const EDGE: Cells = BOARD & !DISCS[3];

#[inline]
pub(super) const fn shift(cells: Cells, step: i8) -> Cells {
    if step > 0 {
        cells << step
    } else {
        cells >> -step
    }
}

#[inline]
pub(super) const fn around(cells: Cells) -> Cells {
    cells << 1 | cells << 10 | cells << 11 | cells >> 1 | cells >> 10 | cells >> 11
}

#[inline]
pub(super) fn each(cells: Cells) -> impl Iterator<Item = Cell> {
    Bits(cells as u64)
        .chain(Bits((cells >> 64) as u64).map(|bit| bit + 64))
        .map(|bit| bit as Cell)
}

/// The front marble of each enemy line that `own` can push one `step` on: those with two of ours
/// behind one of theirs, and those with three behind two.
#[inline]
pub(super) fn pushable(own: Cells, enemy: Cells, step: i8) -> [Cells; 2] {
    let (pairs, is_free) = (own & shift(own, step), !shift(own | enemy, -step));
    let threes = own & shift(pairs, step);
    [
        enemy & shift(pairs, step) & is_free,
        enemy & shift(enemy & shift(threes, step), step) & is_free,
    ]
}

/// The cells from which a `step` leaves the board.
#[inline]
pub(super) const fn brink(step: i8) -> Cells {
    BOARD & !shift(BOARD, -step)
}

/// A cell's place in a 9×9 grid with row `i` on top.
pub(super) fn point(cell: Cell) -> Point {
    Point::new(u16::from(cell % 10) - 1, 9 - u16::from(cell / 10))
}

pub(super) fn cell(point: Point) -> Cell {
    (10 * (9 - point.y) + point.x + 1) as Cell
}

/// Reads a row letter and a number, such as `c5`.
pub(super) fn read(name: &[u8]) -> Option<Cell> {
    let &[row @ b'a'..=b'i', number @ b'1'..=b'9'] = name else {
        return None;
    };
    Some(10 * (row - b'a' + 1) + number - b'0').filter(|&cell| BOARD >> cell & 1 == 1)
}

/// Reads runs of cells such as `a1-5 b2-3`.
pub(super) fn read_runs(text: &str) -> Cells {
    let run = |run: &str| match *run.as_bytes() {
        [row, first, _, last] => (first..=last)
            .filter_map(|number| read(&[row, number]))
            .map(|cell| 1 << cell)
            .sum(),
        _ => 0,
    };
    text.split(' ').map(run).sum()
}
