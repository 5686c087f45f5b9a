//! Area scoring: a side's stones, plus the empty regions that touch only its stones.

use super::board::{Board, Cell};
use super::vertex::{PerVertex, Surroundings, Vertex, count_sides};
use crate::board::Color;

/// A connected set of empty points.
#[derive(Clone, Copy, Debug, Default)]
struct Region {
    size: i32,
    /// For each colour, how many times a point of the region lies beside one of its stones.
    contacts: [u32; 2],
}

impl Region {
    fn owner(&self) -> Option<Color> {
        match self.contacts.map(|count| count > 0) {
            [true, false] => Some(Color::Black),
            [false, true] => Some(Color::White),
            _ => None,
        }
    }
}

/// The empty regions of a board. It keeps its memory from one board to the next.
#[derive(Clone, Debug)]
pub(crate) struct Survey {
    /// For each empty point, its place in `regions`.
    labels: PerVertex<u16>,
    regions: Vec<Region>,
    areas: [i32; 2],
    flood: Flood,
}

impl Default for Survey {
    fn default() -> Self {
        let flood = Flood {
            marks: PerVertex::filled(0),
            mark: 0,
            points: PerVertex::filled(0),
            count: 0,
        };
        Self {
            labels: PerVertex::filled(0),
            regions: Vec::new(),
            areas: [0; 2],
            flood,
        }
    }
}

impl Survey {
    pub fn of(board: &Board) -> Self {
        let mut survey = Self::default();
        survey.update(board);
        survey
    }

    pub fn update(&mut self, board: &Board) {
        self.regions.clear();
        self.areas = [Color::Black, Color::White].map(|color| board.stone_count(color).into());
        let before = self.flood.mark;
        for &seed in board.empties() {
            if self.flood.marks[seed] > before {
                continue;
            }
            let mut region = Region::default();
            self.flood.spread(board, seed, |vertex| {
                self.labels[vertex] = self.regions.len() as u16;
                region.size += 1;
                for &color in Color::ALL {
                    region.contacts[color.index()] += contacts(board, vertex, color);
                }
                true
            });
            if let Some(owner) = region.owner() {
                self.areas[owner.index()] += region.size;
            }
            self.regions.push(region);
        }
    }

    pub fn area(&self, color: Color) -> i32 {
        self.areas[color.index()]
    }

    /// The side whose area a point counts for.
    pub fn owner(&self, board: &Board, vertex: Vertex) -> Option<Color> {
        board
            .stone(vertex)
            .or_else(|| self.regions[usize::from(self.labels[vertex])].owner())
    }

    /// The area that a move gains for `color` and takes from the opponent, without playing it.
    /// The move must capture nothing.
    #[inline]
    pub fn swing(&mut self, board: &Board, color: Color, vertex: Vertex) -> (i32, i32) {
        let enemy = color.opponent();
        let region = self.regions[usize::from(self.labels[vertex])];
        if region.owner() == Some(color) {
            return (0, 0);
        }
        let taken = if region.owner() == Some(enemy) {
            region.size
        } else {
            0
        };
        let gained = if region.contacts[enemy.index()] == contacts(board, vertex, enemy) {
            region.size
        } else if may_split(board.surroundings(vertex)) {
            1 + self.walled_off(board, enemy, vertex)
        } else {
            1
        };
        (gained, taken)
    }

    /// How many empty points a stone on `wall` would cut off from every stone of `enemy`.
    fn walled_off(&mut self, board: &Board, enemy: Color, wall: Vertex) -> i32 {
        let mut total = 0;
        let mut counted = [0; 4];
        for (index, side) in board.sides(wall).into_iter().enumerate() {
            if board.cell(side) != Cell::Empty || counted[..index].contains(&self.flood.marks[side])
            {
                counted[index] = u64::MAX;
                continue;
            }
            self.flood.marks[wall] = self.flood.mark + 1;
            let is_cut_off = self
                .flood
                .spread(board, side, |v| contacts(board, v, enemy) == 0);
            total += if is_cut_off {
                i32::from(self.flood.count)
            } else {
                0
            };
            counted[index] = self.flood.mark;
        }
        total
    }
}

#[inline]
fn contacts(board: &Board, vertex: Vertex, color: Color) -> u32 {
    count_sides(board.surroundings(vertex).stones(color))
}

/// Whether the empty points beside a vertex fail to join up round its corners.
#[inline]
fn may_split(surroundings: Surroundings) -> bool {
    let empty = surroundings.empty();
    let sides = empty & Surroundings::SIDES;
    let joined_corners = sides & (sides >> 1 | sides << 3) & empty >> 4;
    count_sides(sides) > count_sides(joined_corners) + 1
}

/// A flood fill over empty points.
#[derive(Clone, Debug)]
struct Flood {
    /// The number of the last fill that reached each point.
    marks: PerVertex<u64>,
    mark: u64,
    points: PerVertex<Vertex>,
    count: u16,
}

impl Flood {
    /// Visits the region of `seed` for as long as `visit` says to; true if it got to the end.
    #[inline]
    fn spread(
        &mut self,
        board: &Board,
        seed: Vertex,
        mut visit: impl FnMut(Vertex) -> bool,
    ) -> bool {
        self.mark += 1;
        (self.marks[seed], self.points[0], self.count) = (self.mark, seed, 1);
        let mut next = 0;
        while next < self.count {
            let vertex = self.points[next];
            next += 1;
            if !visit(vertex) {
                return false;
            }
            for side in board.sides(vertex) {
                // Every side is written down, and only a new one is kept: no branch to mispredict.
                let is_new = (board.cell(side) == Cell::Empty) & (self.marks[side] != self.mark);
                self.marks[side] = self.mark;
                self.points[self.count] = side;
                self.count += u16::from(is_new);
            }
        }
        true
    }
}
