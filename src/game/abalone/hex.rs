//! The hexagonal board as bitboards: a set of cells is a 128-bit number, with one bit for each cell.
//!
//! Cell `a1` is bit 11. The next cell in a row is the next bit, and the next row is ten bits
//! further. A row has at most nine cells, so a step off the board never lands on another cell.

use crate::board::Point;
use crate::util::Bits;

pub(super) type Cell = u8;
pub(super) type Cells = u128;

/// How many bits one step shifts a cell by: forwards along each of the three axes, then backwards.
pub(super) const STEPS: [i8; 6] = [1, 10, 11, -1, -10, -11];
pub(super) const AXES: [i8; 3] = [1, 10, 11];

/// For each radius from 0 to 4, the cells that are at most that many steps from the centre.
pub(super) const WITHIN_RADIUS: [Cells; 5] = {
    let mut within = [1 << 55; 5];
    let mut radius = 1;
    while radius < 5 {
        within[radius] = within[radius - 1] | neighbours(within[radius - 1]);
        radius += 1;
    }
    within
};
pub(super) const BOARD: Cells = WITHIN_RADIUS[4];
pub(super) const EDGE: Cells = BOARD & !WITHIN_RADIUS[3];

/// Moves every cell of a set by `step`.
#[inline]
pub(super) const fn shift(cells: Cells, step: i8) -> Cells {
    if step > 0 {
        cells << step
    } else {
        cells >> -step
    }
}

/// The cells that are next to any of `cells`. Some of them may be off the board.
#[inline]
pub(super) const fn neighbours(cells: Cells) -> Cells {
    cells << 1 | cells << 10 | cells << 11 | cells >> 1 | cells >> 10 | cells >> 11
}

/// The cells of a set, one at a time.
#[inline]
pub(super) fn each(cells: Cells) -> impl Iterator<Item = Cell> {
    Bits(cells as u64)
        .chain(Bits((cells >> 64) as u64).map(|bit| bit + 64))
        .map(|bit| bit as Cell)
}

/// The front marble of each enemy line that `own` can push by `step`. The first set is for single
/// marbles, which need at least two behind them. The second is for pairs, which need three.
#[inline]
pub(super) fn pushable(own: Cells, enemy: Cells, step: i8) -> [Cells; 2] {
    let pairs = own & shift(own, step);
    let is_free = !shift(own | enemy, -step);
    let threes = own & shift(pairs, step);
    [
        enemy & shift(pairs, step) & is_free,
        enemy & shift(enemy & shift(threes, step), step) & is_free,
    ]
}

/// The cells from which a `step` leaves the board.
#[inline]
pub(super) const fn edge_towards(step: i8) -> Cells {
    BOARD & !shift(BOARD, -step)
}

/// A cell's point in a 9×9 grid with row `i` on top.
pub(super) fn point(cell: Cell) -> Point {
    Point::new(u16::from(cell % 10) - 1, 9 - u16::from(cell / 10))
}

/// The inverse of [`point`].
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

/// Reads ranges of cells, such as `a1-5 b2-3`. Each range lies in one row.
pub(super) fn read_ranges(text: &str) -> Cells {
    let range = |range: &str| match *range.as_bytes() {
        [row, first, _, last] => (first..=last)
            .filter_map(|number| read(&[row, number]))
            .map(|cell| 1 << cell)
            .sum(),
        _ => 0,
    };
    text.split(' ').map(range).sum()
}
