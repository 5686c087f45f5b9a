//! Groups: the stones of one colour that are loosely connected, with the points between them.
//!
//! A convolution carries news one point at a time, which is too slow to tell one end of a large
//! group that the other has an eye. So some layers pool over each group.

use super::features::stone_sign;
use crate::util::union_find::union;

/// Which group each point of a position belongs to.
#[derive(Default)]
pub(super) struct Groups {
    /// In reading order. Groups are numbered from 0, and a neutral point has `None`.
    pub of_point: Vec<Option<u16>>,
    pub count: usize,
    owners: Vec<i8>,
    parents: Vec<u32>,
}

impl Groups {
    /// An empty point goes to the side with more stones beside it. A group is then a connected
    /// region of one side's points, so it reaches across a diagonal or a one-point jump.
    pub fn find(&mut self, features: &[u32], side: usize) {
        self.find_owners(features, side);
        self.parents.clear();
        self.parents.extend(0..features.len() as u32);
        for y in 0..side {
            for x in 0..side {
                let point = y * side + x;
                let owner = self.owners[point];
                if owner != 0 && x > 0 && self.owners[point - 1] == owner {
                    union(&mut self.parents, |parent| parent, point - 1, point);
                }
                if owner != 0 && y > 0 && self.owners[point - side] == owner {
                    union(&mut self.parents, |parent| parent, point - side, point);
                }
            }
        }
        self.count = 0;
        self.of_point.clear();
        for (point, (&parent, &owner)) in self.parents.iter().zip(&self.owners).enumerate() {
            // A parent comes before its child, so it already has its number.
            let group = if parent as usize != point {
                self.of_point[parent as usize]
            } else if owner != 0 {
                self.count += 1;
                Some(self.count as u16 - 1)
            } else {
                None
            };
            self.of_point.push(group);
        }
    }

    fn find_owners(&mut self, features: &[u32], side: usize) {
        self.owners.clear();
        for y in 0..side {
            for x in 0..side {
                let stone_at = |is_on_board: bool, x: usize, y: usize| match is_on_board {
                    true => stone_sign(features[y * side + x]),
                    false => 0,
                };
                let beside = stone_at(x > 0, x.wrapping_sub(1), y)
                    + stone_at(x + 1 < side, x + 1, y)
                    + stone_at(y > 0, x, y.wrapping_sub(1))
                    + stone_at(y + 1 < side, x, y + 1);
                // A stone outweighs its four neighbours.
                self.owners
                    .push((5 * stone_at(true, x, y) + beside).signum());
            }
        }
    }
}
