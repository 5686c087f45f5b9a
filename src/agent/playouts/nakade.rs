//! Nakade: eye spaces that one stone on their vital point reduces to a single eye.

use crate::board::Color;
use crate::game::go::{Board, Chain, Surroundings, Vertex, count_sides};

/// The largest group that can still be a dead eye shape.
const MAX_NAKADE: usize = 6;

/// Whether a self-atari throws stones away for nothing. It does not if it is a single stone, or
/// if it fills an eye with a shape that leaves only one eye when taken.
pub(super) fn is_wasteful_sacrifice(board: &Board, color: Color, vertex: Vertex) -> bool {
    let mut group = Group::of(vertex);
    for chain in board.chains_beside(vertex, color) {
        if usize::from(board.chain_size(chain)) >= MAX_NAKADE
            || !board.stones(chain).all(|stone| group.add(stone))
        {
            return true;
        }
    }
    // Stones that could run or connect at their other liberty are not inside an eye.
    let has_a_way_out = |chain: Chain| {
        let mut others = board.liberties(chain).filter(|&liberty| liberty != vertex);
        others.any(|liberty| board.liberties_after(color, liberty) > 2)
    };
    group.count > 1
        && (board.chains_beside(vertex, color).any(has_a_way_out)
            || (group.count > 3
                && (group.hub(board).is_none() || !group.is_in_a_last_eye(board, color))))
}

/// The vital point of a small eye space of `owner` that reaches the empty point `seed`.
pub(super) fn vital_point(board: &Board, owner: Color, seed: Vertex) -> Option<Vertex> {
    let mut space = Group::of(seed);
    let mut next = 0;
    while next < space.count {
        let vertex = space.points[next];
        let around = board.surroundings(space.points[next]);
        next += 1;
        let mut empty_sides = board.neighbours(vertex, around.empty() & Surroundings::SIDES);
        if around.stones(owner.opponent()) & Surroundings::SIDES != 0
            || !empty_sides.all(|side| space.add(side))
        {
            return None;
        }
    }
    space.hub(board).filter(|_| space.count >= 3)
}

/// A few points, without allocating.
struct Group {
    points: [Vertex; MAX_NAKADE],
    count: usize,
}

impl Group {
    fn of(vertex: Vertex) -> Self {
        Self {
            points: [vertex; MAX_NAKADE],
            count: 1,
        }
    }

    /// Gives false if the group is full.
    #[inline]
    fn add(&mut self, vertex: Vertex) -> bool {
        if !self.points.contains(&vertex) {
            let Some(slot) = self.points.get_mut(self.count) else {
                return false;
            };
            *slot = vertex;
            self.count += 1;
        }
        true
    }

    /// Whether the enemies round these stones have no liberty elsewhere. Otherwise taking the stones
    /// may give them a second eye, and the sacrifice would throw away a seki.
    fn is_in_a_last_eye(&self, board: &Board, color: Color) -> bool {
        let stones = &self.points[..self.count];
        let is_here = |liberty| {
            stones.contains(&liberty)
                || board
                    .sides(liberty)
                    .iter()
                    .any(|side| stones.contains(side))
        };
        let mut enemies = stones
            .iter()
            .flat_map(|&stone| board.chains_beside(stone, color.opponent()));
        enemies.all(|enemy| board.liberties(enemy).all(is_here))
    }

    /// The vital point: the one that touches all the others. One of them may touch it diagonally,
    /// across a solid square.
    fn hub(&self, board: &Board) -> Option<Vertex> {
        self.points[..self.count].iter().copied().find(|&hub| {
            let near = (0..8).fold(0, |bits, index| {
                bits | u8::from(self.points.contains(&board.neighbour(hub, index))) << index
            });
            let sides = near & Surroundings::SIDES;
            let squares = count_sides(sides & (sides >> 1 | sides << 3) & near >> 4);
            (count_sides(sides) + squares.min(1)) as usize + 1 == self.count
        })
    }
}
