//! Notices a board of 0 and 1 that was drawn with 0 as the wall, although 1 is the usual wall.

use crate::board::{Grid, Point};
use crate::maze::{Draft, End};
use crate::util::InputError;

/// Warns if the zeros form the border, and the ones form a path from the start to a goal.
pub(super) fn warning(draft: &Draft) -> Option<InputError> {
    let &start = draft.ends[End::Start as usize].as_ref().ok()?;
    (draft.is_bits && has_border_of_zeros(draft) && ones_lead_to_a_goal(draft, start)).then(|| {
        InputError::new(
            "1 is read as the wall, but the border is 0, and the 1s join the start to the goal",
        )
        .remedy_with_options("give {wall 0} if 0 is the wall, or {wall 1} if 1 is")
    })
}

/// Whether at least three quarters of the border was read as floor, which leaves room for doors.
fn has_border_of_zeros(draft: &Draft) -> bool {
    let size = draft.tiles.size();
    let across = (0..size.width).flat_map(|x| [0, size.height - 1].map(|y| Point::new(x, y)));
    let down = (1..size.height - 1).flat_map(|y| [0, size.width - 1].map(|x| Point::new(x, y)));
    let border = across.chain(down);
    let zeros = border.clone().filter(|&point| draft.tiles[point].is_open());
    size.width.min(size.height) > 2 && 4 * zeros.count() >= 3 * border.count()
}

fn ones_lead_to_a_goal(draft: &Draft, start: Point) -> bool {
    let goals = draft.goals();
    let mut is_reached = Grid::filled(draft.tiles.size(), false);
    let mut frontier = vec![start];
    while let Some(point) = frontier.pop() {
        for next in point.beside() {
            let is_one = draft.tiles.get(next).is_some_and(|tile| !tile.is_open());
            if is_one && !std::mem::replace(&mut is_reached[next], true) {
                frontier.push(next);
            }
        }
    }
    let mut beside_goals = goals.iter().flat_map(|goal| goal.beside());
    beside_goals.any(|point| is_reached.get(point) == Some(&true))
}
