//! JPS+: every jump is precomputed, which takes 16 bytes for each point.

use super::{Jumper, is_jump_point, steps_to_goal};
use crate::board::{Grid, Point};
use crate::search::grid::steps::{Direction, Steps};

/// For each point and direction, the number of steps to the next jump point. If a wall comes first,
/// the entry is the number of steps that are possible, negated.
#[derive(Debug)]
pub(crate) struct JumpTable(Grid<[i16; 8]>);

impl JumpTable {
    pub fn new(steps: &Steps) -> Self {
        let size = steps.maze.size();
        let mut table = Grid::filled(size, [0_i16; 8]);
        // Straight directions come first, as the diagonal jumps are built from them.
        for direction in (0..8).map(Direction::from_index) {
            // Sweeping against the direction finishes the point ahead before the one behind it.
            let against = |step: i16, side: u16| {
                (0..side).map(move |n| if step > 0 { side - 1 - n } else { n })
            };
            let (dx, dy) = direction.offset();
            for y in against(dy, size.height) {
                for point in against(dx, size.width).map(|x| Point::new(x, y)) {
                    if !steps.exits(point).has(direction) {
                        continue;
                    }
                    let next = direction.advance(point, 1);
                    let ahead = table[next];
                    let stops_there = if direction.is_diagonal() {
                        ahead[direction.turn(-1).index()] > 0
                            || ahead[direction.turn(1).index()] > 0
                    } else {
                        is_jump_point(steps.exits(next), direction)
                    };
                    table[point][direction.index()] = match ahead[direction.index()] {
                        _ if stops_there => 1,
                        jump if jump > 0 => jump + 1,
                        open => open - 1,
                    };
                }
            }
        }
        Self(table)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.0.cells())
    }
}

impl Jumper for JumpTable {
    #[inline]
    fn jump(&self, _: &Steps, from: Point, direction: Direction, goal: Point) -> Option<u16> {
        let jump = self.0[from][direction.index()];
        let to_goal = steps_to_goal(from, direction, goal);
        let meets_goal = (1..=jump.abs().into()).contains(&to_goal);
        if meets_goal {
            Some(to_goal as u16)
        } else {
            (jump > 0).then_some(jump as u16)
        }
    }
}
