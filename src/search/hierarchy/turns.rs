//! Taut-path pruning: whether a path that arrives at a subgoal from some direction is worth
//! continuing.
//!
//! A path is *taut* if it turns only to go around a corner, like a tight string, and every shortest
//! path is taut. A jagged wall has a subgoal at every corner, and a point in the open sees them
//! all. But a path that runs to such a corner and turns away from the wall is not taut, so a query
//! need not expand that subgoal.

use super::graph::{Node, Side};
use super::links::Links;
use crate::board::Point;
use crate::search::grid::steps::{Direction, Directions, Steps};
use crate::util::Bits;

/// The rough direction of a line: along a row, a column or a diagonal, or between two of those.
/// There are 16, numbered clockwise from up.
#[derive(Clone, Copy)]
struct Heading(u8);

impl Heading {
    #[inline]
    fn of((dx, dy): (i16, i16)) -> Self {
        // By the signs of the offset, and by whether it is steep, diagonal or flat.
        const HEADINGS: [[[u8; 3]; 3]; 3] = [
            [[15, 14, 13], [0; 3], [1, 2, 3]],
            [[12; 3], [0; 3], [4; 3]],
            [[9, 10, 11], [8; 3], [7, 6, 5]],
        ];
        let place = |number: i16| (number.signum() + 1) as usize;
        Self(HEADINGS[place(dy)][place(dx)][place(dx.abs() - dy.abs())])
    }

    /// The two directions of step that a line with this heading is made of. They may be the same.
    fn steps(self, is_diagonal: bool) -> [Direction; 2] {
        let (sixteenths, eighths) = if is_diagonal { (2, 1) } else { (4, 2) };
        [self.0 / sixteenths, self.0.div_ceil(sixteenths)]
            .map(|turns| Direction::UP.turn(turns as i8 * eighths))
    }
}

/// For one subgoal, a bit for each heading of arrival after which some edge continues a taut path.
#[derive(Clone, Copy, Debug)]
pub(super) struct TautHeadings(u16);

impl TautHeadings {
    pub fn at(node: Node, links: &Links, points: &[Point], steps: &Steps) -> Self {
        if steps.has_terrain {
            return Self(u16::MAX);
        }
        let point = points[node as usize];
        let is_diagonal = steps.maze.is_diagonal();
        let ends = links
            .of(Side::Forward, node)
            .iter()
            .map(|link| points[link.to as usize]);
        let departures = ends.fold(0_u16, |set, end| {
            set | 1 << Heading::of(point.towards(end)).0
        });
        let can_continue = |arrival: &u8| {
            let [one, other] = Heading(*arrival)
                .steps(is_diagonal)
                .map(|last| taut_after(last, point, steps));
            let is_taut = |first: &Direction| one.has(*first) && other.has(*first);
            Bits(departures.into()).any(|heading| {
                Heading(heading as u8)
                    .steps(is_diagonal)
                    .iter()
                    .all(is_taut)
            })
        };
        Self(
            (0..16)
                .filter(can_continue)
                .fold(0, |set, heading| set | 1 << heading),
        )
    }

    /// Whether a path that arrives by a line with this offset can go on to another subgoal.
    #[inline]
    pub fn can_continue(self, offset: (i16, i16)) -> bool {
        self.0 >> Heading::of(offset).0 & 1 == 1
    }
}

/// The steps from a point that keep a path taut, if the step onto the point was `last`.
fn taut_after(last: Direction, point: Point, steps: &Steps) -> Directions {
    let mut taut = last.bit() | last.turn(-1).bit() | last.turn(1).bit();
    for turn_sign in [-1, 1].into_iter().filter(|_| !last.is_diagonal()) {
        let rounds_a_wall = !steps
            .maze
            .is_open(last.turn(3 * turn_sign).advance(point, 1));
        if rounds_a_wall || !steps.maze.is_diagonal() {
            taut |= last.turn(2 * turn_sign).bit();
        }
    }
    Directions(taut)
}
