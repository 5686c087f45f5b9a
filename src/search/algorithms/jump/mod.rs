//! Jump point search (Harabor and Grastien), in the form that cuts no corners.
//!
//! Of all the equally short paths it considers only those that go diagonally as early as they
//! can. Such a path turns only where the end of a wall forces it to, so the search can jump from
//! one such point to the next. It is A* with other moves.

mod scanner;
mod table;

pub(crate) use scanner::Scanner;
pub(crate) use table::JumpTable;

use super::best_first::Moves;
use crate::board::Point;
use crate::search::grid::goals::Goals;
use crate::search::grid::labels::{Closed, Labels};
use crate::search::grid::steps::{Cost, Direction, Directions, Steps, for_each_arrival};

/// A way to find the end of a jump.
pub(crate) trait Jumper {
    /// How many steps away the next jump point lies, or the point to turn at for the goal.
    /// The first step must be open.
    fn jump(&self, steps: &Steps, from: Point, direction: Direction, goal: Point) -> Option<u16>;
}

pub(crate) struct JumpPoints<'a, J, G> {
    pub steps: &'a Steps<'a>,
    pub jumper: &'a J,
    pub goals: G,
}

impl<J: Jumper, G: Goals> Moves for JumpPoints<'_, J, G> {
    #[inline]
    fn relax(&self, from: Closed, labels: &mut Labels, mut reached: impl FnMut(Point, Cost)) {
        let (exits, is_start) = (self.steps.exits(from.point), from.cost == 0);
        for direction in if is_start {
            exits
        } else {
            onward(exits, from.arrival)
        } {
            let jump = |&goal: &Point| self.jumper.jump(self.steps, from.point, direction, goal);
            let Some(length) = self.goals.points().iter().filter_map(jump).min() else {
                continue;
            };
            let next = direction.advance(from.point, length as i16);
            let cost = from.cost + direction.cost() * Cost::from(length);
            if labels.improve(next, cost, direction) {
                reached(next, cost);
            }
        }
    }
}

/// The directions worth trying from a point with these exits, after arriving this way.
#[inline]
fn onward(exits: Directions, arrival: Direction) -> Directions {
    static ONWARD: [[u8; 256]; 8] =
        for_each_arrival!(|exits, arrival| exits.0 & worth_trying(exits, arrival));
    Directions(ONWARD[arrival.index()][usize::from(exits.0)])
}

const fn worth_trying(exits: Directions, arrival: Direction) -> u8 {
    if arrival.is_diagonal() {
        return arrival.bit() | arrival.turn(-1).bit() | arrival.turn(1).bit();
    }
    arrival.bit() | forced_turn(exits, arrival, -1) | forced_turn(exits, arrival, 1)
}

/// A side is forced if it is open but the point behind could not step to it diagonally.
const fn forced_turn(exits: Directions, arrival: Direction, hand: i8) -> u8 {
    let (side, behind) = (arrival.turn(2 * hand), arrival.turn(3 * hand));
    if exits.has(side) && !exits.has(behind) {
        side.bit() | arrival.turn(hand).bit()
    } else {
        0
    }
}

/// Whether a straight jump must stop at a point with these exits.
#[inline]
fn is_jump_point(exits: Directions, arrival: Direction) -> bool {
    onward(exits, arrival).0 & !arrival.bit() != 0
}

/// How many steps in a direction it takes to come level with the goal: onto it for a straight
/// direction, and to its row or column for a diagonal one. 0 or less if that never happens.
#[inline]
fn steps_to_goal(from: Point, direction: Direction, goal: Point) -> i32 {
    let (dx, dy) = direction.offset();
    let (to_x, to_y) = (
        i32::from(goal.x) - i32::from(from.x),
        i32::from(goal.y) - i32::from(from.y),
    );
    let (along_x, along_y) = (to_x * i32::from(dx), to_y * i32::from(dy));
    if direction.is_diagonal() {
        along_x.min(along_y)
    } else {
        let is_in_line = to_x * i32::from(dy) + to_y * i32::from(dx) == 0;
        if is_in_line { along_x + along_y } else { 0 }
    }
}
