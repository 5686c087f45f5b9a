//! Local reading: ataris, ladders and eye shapes.

use crate::board::Color;
use crate::game::go::{Board, Cell, Chain, Surroundings, Vertex, count_sides};
use crate::util::Bits;

/// The largest group that can still be a dead eye shape.
const LARGEST_NAKADE: usize = 6;

#[inline]
pub(crate) fn is_self_atari(board: &Board, color: Color, vertex: Vertex) -> bool {
    let has_plenty = |side: Vertex| {
        (board.cell(side) == color.into()) & (board.liberty_count(board.chain(side)) > 2)
    };
    count_sides(board.surroundings(vertex).empty()) < 2
        && !board.sides(vertex).into_iter().fold(false, |found, side| found | has_plenty(side))
        && board.liberties_after(color, vertex) < 2
}

/// Whether a self-atari throws stones away for nothing. It does not if it is a single stone, or
/// if it fills an eye with a shape that leaves only one eye when taken.
pub(super) fn is_wasteful_sacrifice(board: &Board, color: Color, vertex: Vertex) -> bool {
    let mut group = Group::of(vertex);
    for chain in board.chains_beside(vertex, color) {
        if usize::from(board.chain_size(chain)) >= LARGEST_NAKADE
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
    let (mut space, mut next) = (Group::of(seed), 0);
    while next < space.count {
        let (vertex, around) = (space.points[next], board.surroundings(space.points[next]));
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
    points: [Vertex; LARGEST_NAKADE],
    count: usize,
}

impl Group {
    fn of(vertex: Vertex) -> Self {
        Self { points: [vertex; LARGEST_NAKADE], count: 1 }
    }

    /// False if there is no room.
    #[inline]
    fn add(&mut self, vertex: Vertex) -> bool {
        if !self.points.contains(&vertex) {
            let Some(slot) = self.points.get_mut(self.count) else { return false };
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
                || board.sides(liberty).iter().any(|side| stones.contains(side))
        };
        let mut enemies =
            stones.iter().flat_map(|&stone| board.chains_beside(stone, color.opponent()));
        enemies.all(|enemy| board.liberties(enemy).all(is_here))
    }

    /// The point that touches all the others, at most one of them diagonally across a solid square.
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

/// The points on which a chain's owner would capture a chain next to it.
pub(crate) fn counter_captures(
    board: &Board,
    color: Color,
    chain: Chain,
) -> impl Iterator<Item = Vertex> {
    let neighbours =
        board.stones(chain).flat_map(move |stone| board.chains_beside(stone, color.opponent()));
    let weak = neighbours.filter(|&enemy| board.liberty_count(enemy) == 1);
    weak.flat_map(|enemy| board.liberties(enemy))
        .filter(move |&liberty| !board.is_ko(color, liberty))
}

/// Reads ladders on boards of its own.
#[derive(Default)]
pub(crate) struct Ladders {
    /// Boxed, since a board is large and is moved out and back for every move that is read.
    spare: Vec<Box<Board>>,
    /// The moves that this reading may still try. A ladder too tangled to read counts as broken.
    budget: u32,
}

impl Ladders {
    const BUDGET: u32 = 120;

    /// Whether extending at `liberty` gets a chain of `color` out of atari for good.
    pub fn escapes(&mut self, board: &Board, color: Color, liberty: Vertex) -> bool {
        self.budget = Self::BUDGET;
        self.runs(board, color, liberty)
    }

    /// Whether an atari at `liberty` catches a chain that has two liberties.
    pub fn catches(&mut self, board: &Board, stone: Vertex, liberty: Vertex) -> bool {
        self.budget = Self::BUDGET;
        self.chases(board, stone, liberty)
    }

    fn runs(&mut self, board: &Board, color: Color, liberty: Vertex) -> bool {
        match board.liberties_after(color, liberty) {
            0 | 1 => false,
            2 => self.after(board, color, liberty, |ladders, board| {
                let chain = board.chain(liberty);
                board.liberty_count(chain) > 2
                    || !board.liberties(chain).any(|next| ladders.chases(board, liberty, next))
            }),
            _ => true,
        }
    }

    fn chases(&mut self, board: &Board, stone: Vertex, atari: Vertex) -> bool {
        let (Some(prey), chain) = (board.stone(stone), board.chain(stone)) else { return true };
        let Some(exit) = board.liberties(chain).find(|&liberty| liberty != atari) else {
            return true;
        };
        let ways_on = Bits((board.surroundings(exit).empty() & Surroundings::SIDES).into());
        let is_open = ways_on.filter(|&index| board.neighbour(exit, index) != atari).count() > 2;
        if is_open || self.budget == 0 || !board.is_legal(prey.opponent(), atari) {
            return false;
        }
        self.budget -= 1;
        self.after(board, prey.opponent(), atari, |ladders, board| {
            let chain = board.chain(stone);
            board.liberty_count(chain) == 1
                && counter_captures(board, prey, chain).next().is_none()
                && !ladders.runs(board, prey, exit)
        })
    }

    fn after(
        &mut self,
        board: &Board,
        color: Color,
        vertex: Vertex,
        ask: impl FnOnce(&mut Self, &Board) -> bool,
    ) -> bool {
        debug_assert_eq!(board.cell(vertex), Cell::Empty);
        let mut next = self.spare.pop().unwrap_or_else(|| Box::new(board.clone()));
        Board::clone_from(&mut next, board);
        next.play(color, vertex);
        let answer = ask(self, &next);
        self.spare.push(next);
        answer
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::go::Go;
    use crate::game::{Arrange, GameKind};

    #[test]
    fn a_ladder_works_unless_a_stone_breaks_it() {
        let rows = "......... ......... ......... ......... ......... ...X..... ..XO..... ....X.... .........";
        let reads = |rows: &str| {
            let mut game = Go::new(9, 7.5).unwrap();
            game.read_position(&format!("{rows} X"), GameKind::Go).unwrap();
            let vertex = |name| game.vertex(game.read_move(name).unwrap());
            Ladders::default().catches(game.board(), vertex("D3"), vertex("D2"))
        };
        assert!(reads(rows));
        // A white stone in its way, at H7, breaks the ladder.
        assert!(!reads(&format!("{}O{}", &rows[..27], &rows[28..])));
    }
}
