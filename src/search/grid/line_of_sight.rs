//! Whether a straight line between two points of a grid is free.

use crate::board::Point;

/// Whether the line between two points touches no stone, where a stone fills its whole square. Like
/// a diagonal step, the line may not even touch a stone's corner.
#[inline]
pub(crate) fn has_line_of_sight(from: Point, to: Point, is_open: impl Fn(Point) -> bool) -> bool {
    let across = i32::from(to.x) - i32::from(from.x);
    let down = i32::from(to.y) - i32::from(from.y);
    let dx = across.signum() as i16;
    let dy = down.signum() as i16;
    // `error` is positive if the line leaves this square by its left or right side, negative if by
    // its top or bottom, and 0 if by a corner.
    let mut point = from;
    let mut error = across.abs() - down.abs();
    while point != to {
        if error == 0 && !(is_open(point.offset(dx, 0)) && is_open(point.offset(0, dy))) {
            return false;
        }
        let goes_across = error >= 0;
        let goes_down = error <= 0;
        if goes_across {
            point = point.offset(dx, 0);
            error -= 2 * down.abs();
        }
        if goes_down {
            point = point.offset(0, dy);
            error += 2 * across.abs();
        }
        if !is_open(point) {
            return false;
        }
    }
    true
}
