//! Which subgoals are worth going on from, by the way that a path comes to them.
//!
//! A ragged wall has a subgoal at every tooth, and a point in the open sees them all. But a path that
//! runs at a tooth and bounces off it is never a shortest one.

use super::contraction::Links;
use super::graph::{Node, Side};
use crate::board::Point;
use crate::search::grid::steps::{Direction, Directions, Steps};
use crate::util::Bits;

/// Along a row, a column or a diagonal, or between two of those: 16 in all, clockwise from up.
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

    /// The two kinds of step, or the one, that a line this way is made of.
    fn steps(self, is_diagonal: bool) -> [Direction; 2] {
        let (sixteenths, eighths) = if is_diagonal { (2, 1) } else { (4, 2) };
        [self.0 / sixteenths, self.0.div_ceil(sixteenths)]
            .map(|turns| Direction::UP.turn(turns as i8 * eighths))
    }
}

/// A bit for each heading after which some edge of a subgoal can be part of a shortest path.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arrivals(u16);

impl Arrivals {
    pub fn at(node: Node, links: &Links, points: &[Point], steps: &Steps) -> Self {
        if steps.has_terrain {
            return Self(u16::MAX);
        }
        let (point, is_diagonal) = (points[node as usize], steps.maze.is_diagonal());
        let ends = links
            .of(Side::Forward, node)
            .iter()
            .map(|link| points[link.to as usize]);
        let departures = ends.fold(0_u16, |set, end| {
            set | 1 << Heading::of(point.towards(end)).0
        });
        let leads_on = |arrival: &u8| {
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
                .filter(leads_on)
                .fold(0, |set, heading| set | 1 << heading),
        )
    }

    /// Whether a path that has come so far by a line can go on to another subgoal.
    #[inline]
    pub fn lead_on(self, offset: (i16, i16)) -> bool {
        self.0 >> Heading::of(offset).0 & 1 == 1
    }
}

/// The steps from a point that leave no corner to cut, after a step onto it.
fn taut_after(last: Direction, point: Point, steps: &Steps) -> Directions {
    let mut taut = last.bit() | last.turn(-1).bit() | last.turn(1).bit();
    for hand in [-1, 1].into_iter().filter(|_| !last.is_diagonal()) {
        let rounds_a_wall = !steps.maze.is_open(last.turn(3 * hand).advance(point, 1));
        if rounds_a_wall || !steps.maze.is_diagonal() {
            taut |= last.turn(2 * hand).bit();
        }
    }
    Directions(taut)
}
