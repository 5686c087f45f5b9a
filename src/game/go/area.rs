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
    /// The colour that surrounds the region, if it touches stones of only one colour.
    fn owner(&self) -> Option<Color> {
        match self.contacts.map(|count| count > 0) {
            [true, false] => Some(Color::Black),
            [false, true] => Some(Color::White),
            _ => None,
        }
    }
}

/// The empty regions of a board, who owns each, and each side's area. It can be reused for another
/// board without allocating.
#[derive(Clone, Debug)]
pub(crate) struct AreaMap {
    /// For each empty point, the index of its region in `regions`.
    region_indices: PerVertex<u16>,
    regions: Vec<Region>,
    areas: [i32; 2],
    flood: FloodFill,
}

impl Default for AreaMap {
    fn default() -> Self {
        let flood = FloodFill {
            reached_by: PerVertex::filled(0),
            number: 0,
            queue: PerVertex::filled(0),
            count: 0,
        };
        Self {
            region_indices: PerVertex::filled(0),
            regions: Vec::new(),
            areas: [0; 2],
            flood,
        }
    }
}

impl AreaMap {
    pub fn of(board: &Board) -> Self {
        let mut area_map = Self::default();
        area_map.update(board);
        area_map
    }

    /// Finds the regions and areas of this board, and forgets those of the previous one.
    pub fn update(&mut self, board: &Board) {
        self.regions.clear();
        self.areas = [Color::Black, Color::White].map(|color| board.stone_count(color).into());
        let before = self.flood.number;
        for &seed in board.empties() {
            if self.flood.reached_by[seed] > before {
                continue;
            }
            let mut region = Region::default();
            self.flood.fill(board, seed, |vertex| {
                self.region_indices[vertex] = self.regions.len() as u16;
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

    /// The number of a side's stones, plus the empty points that it surrounds.
    pub fn area(&self, color: Color) -> i32 {
        self.areas[color.index()]
    }

    /// The side whose area a point counts for.
    pub fn owner(&self, board: &Board, vertex: Vertex) -> Option<Color> {
        board
            .stone(vertex)
            .or_else(|| self.regions[usize::from(self.region_indices[vertex])].owner())
    }

    /// Works out how a move would change the areas, without playing it. Returns the points that
    /// `color` gains, and the points that the opponent loses. The move must capture nothing.
    #[inline]
    pub fn area_change(&mut self, board: &Board, color: Color, vertex: Vertex) -> (i32, i32) {
        let enemy = color.opponent();
        let region = self.regions[usize::from(self.region_indices[vertex])];
        if region.owner() == Some(color) {
            return (0, 0);
        }
        let taken = if region.owner() == Some(enemy) {
            region.size
        } else {
            0
        };
        // If the region touches the enemy only at this point, the move wins all of the region.
        let gained = if region.contacts[enemy.index()] == contacts(board, vertex, enemy) {
            region.size
        } else if may_split(board.surroundings(vertex)) {
            1 + self.points_cut_off(board, enemy, vertex)
        } else {
            1
        };
        (gained, taken)
    }

    /// How many empty points a stone on `wall` would cut off from every stone of `enemy`.
    fn points_cut_off(&mut self, board: &Board, enemy: Color, wall: Vertex) -> i32 {
        let mut total = 0;
        let mut counted = [0; 4];
        for (index, side) in board.sides(wall).into_iter().enumerate() {
            if board.cell(side) != Cell::Empty
                || counted[..index].contains(&self.flood.reached_by[side])
            {
                counted[index] = u64::MAX;
                continue;
            }
            self.flood.reached_by[wall] = self.flood.number + 1;
            let is_cut_off = self
                .flood
                .fill(board, side, |v| contacts(board, v, enemy) == 0);
            total += if is_cut_off {
                i32::from(self.flood.count)
            } else {
                0
            };
            counted[index] = self.flood.number;
        }
        total
    }
}

/// How many of the four neighbours of a vertex are stones of `color`.
#[inline]
fn contacts(board: &Board, vertex: Vertex, color: Color) -> u32 {
    count_sides(board.surroundings(vertex).stones(color))
}

/// Whether a stone here might split its region in two. It cannot if the empty points beside it are
/// all connected through the empty points diagonally next to it.
#[inline]
fn may_split(surroundings: Surroundings) -> bool {
    let empty = surroundings.empty();
    let sides = empty & Surroundings::SIDES;
    let joined_corners = sides & (sides >> 1 | sides << 3) & empty >> 4;
    count_sides(sides) > count_sides(joined_corners) + 1
}

/// A flood fill over empty points.
#[derive(Clone, Debug)]
struct FloodFill {
    /// For each point, the number of the last fill that reached it. Numbering the fills saves
    /// clearing this array before each one.
    reached_by: PerVertex<u64>,
    /// The number of the current fill.
    number: u64,
    /// The first `count` entries are the points that the current fill has reached, in that order.
    queue: PerVertex<Vertex>,
    count: u16,
}

impl FloodFill {
    /// Calls `visit` for each point in the region of `seed`, and stops early if it returns false.
    /// Returns whether the whole region was visited.
    #[inline]
    fn fill(&mut self, board: &Board, seed: Vertex, mut visit: impl FnMut(Vertex) -> bool) -> bool {
        self.number += 1;
        self.reached_by[seed] = self.number;
        self.queue[0] = seed;
        self.count = 1;
        let mut next = 0;
        while next < self.count {
            let vertex = self.queue[next];
            next += 1;
            if !visit(vertex) {
                return false;
            }
            for side in board.sides(vertex) {
                // Every neighbour is written to the queue, but the count only grows for a new one.
                // That is faster than an `if`, which the processor would often predict wrongly.
                let is_new =
                    (board.cell(side) == Cell::Empty) & (self.reached_by[side] != self.number);
                self.reached_by[side] = self.number;
                self.queue[self.count] = side;
                self.count += u16::from(is_new);
            }
        }
        true
    }
}
