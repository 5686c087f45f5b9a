//! Jump point search (Harabor and Grastien), in the form that cuts no corners.
//!
//! A grid has many equally short paths between two points. JPS considers only those that take their
//! diagonal steps as early as they can. Such a path changes course only at a *jump point*, where
//! the end of a wall forces it to. So JPS is A* whose moves jump from one jump point to the next,
//! and the points in between never enter the frontier.

mod scanner;
mod table;

pub(crate) use scanner::Scanner;
pub(crate) use table::JumpTable;

use super::best_first::Moves;
use crate::board::Point;
use crate::search::grid::goals::Goals;
use crate::search::grid::labels::{Closed, Labels};
use crate::search::grid::steps::{Direction, Directions, Steps, for_each_arrival};

/// A way to find the end of a jump.
pub(crate) trait Jumper {
    /// The number of steps to the next jump point in this direction, or to the point where the path
    /// must turn for the goal. `None` if a wall comes first. The first step must be open.
    fn jump(&self, steps: &Steps, from: Point, direction: Direction, goal: Point) -> Option<u16>;
}

pub(crate) struct JumpPoints<'a, J, G> {
    pub steps: &'a Steps<'a>,
    pub jumper: &'a J,
    pub goals: G,
}

impl<J: Jumper, G: Goals, L: Labels> Moves<L> for JumpPoints<'_, J, G> {
    #[inline]
    fn relax(
        &self,
        from: Closed<L::Cost>,
        labels: &mut L,
        mut reached: impl FnMut(Point, L::Cost, Option<L::Cost>),
    ) {
        let exits = self.steps.exits(from.point);
        let is_start = from.cost == 0.into();
        for direction in if is_start {
            exits
        } else {
            pruned_directions(exits, from.arrival)
        } {
            let jump = |&goal: &Point| self.jumper.jump(self.steps, from.point, direction, goal);
            let Some(length) = self.goals.points().iter().filter_map(jump).min() else {
                continue;
            };
            let next = direction.advance(from.point, length as i16);
            let cost = from.cost + (direction.cost() as u32 * u32::from(length)).into();
            if labels.improve(next, cost, direction) {
                reached(next, cost, None);
            }
        }
    }
}

/// The directions that JPS tries from a point with these exits, after arriving in this direction.
/// They lead to the point's natural and forced neighbours.
#[inline]
fn pruned_directions(exits: Directions, arrival: Direction) -> Directions {
    static PRUNED: [[u8; 256]; 8] =
        for_each_arrival!(|exits, arrival| exits.0 & natural_and_forced(exits, arrival));
    Directions(PRUNED[arrival.index()][usize::from(exits.0)])
}

const fn natural_and_forced(exits: Directions, arrival: Direction) -> u8 {
    if arrival.is_diagonal() {
        return arrival.bit() | arrival.turn(-1).bit() | arrival.turn(1).bit();
    }
    arrival.bit() | forced_neighbours(exits, arrival, -1) | forced_neighbours(exits, arrival, 1)
}

/// A neighbour to the side is *forced* if it is open, but the previous point could not step to it
/// diagonally. `turn_sign` is -1 for the left side and 1 for the right.
const fn forced_neighbours(exits: Directions, arrival: Direction, turn_sign: i8) -> u8 {
    let side = arrival.turn(2 * turn_sign);
    let behind = arrival.turn(3 * turn_sign);
    if exits.has(side) && !exits.has(behind) {
        side.bit() | arrival.turn(turn_sign).bit()
    } else {
        0
    }
}

/// Whether a straight jump must stop at a point with these exits.
#[inline]
fn is_jump_point(exits: Directions, arrival: Direction) -> bool {
    pruned_directions(exits, arrival).0 & !arrival.bit() != 0
}

/// The number of steps in a direction that lead onto the goal or, for a diagonal direction, onto
/// its row or column. The result is 0 or less if that never happens.
#[inline]
fn steps_to_goal(from: Point, direction: Direction, goal: Point) -> i32 {
    let (dx, dy) = direction.offset();
    let to_x = i32::from(goal.x) - i32::from(from.x);
    let to_y = i32::from(goal.y) - i32::from(from.y);
    let along_x = to_x * i32::from(dx);
    let along_y = to_y * i32::from(dy);
    if direction.is_diagonal() {
        along_x.min(along_y)
    } else {
        let is_in_line = to_x * i32::from(dy) + to_y * i32::from(dx) == 0;
        if is_in_line { along_x + along_y } else { 0 }
    }
}
