//! The steps that a maze allows, and what they cost.

use ordered_float::OrderedFloat;

use crate::board::{Grid, Point};
use crate::maze::{Maze, Tile};

/// A cost in whole units. The costliest path within the limits, 8192² diagonal steps at terrain
/// cost 255, needs 45 bits.
///
/// The textbook forms of the searches count the same units in an `f64`, which holds such a number
/// exactly, and also the costs of a maze with floats.
pub(crate) type Cost = u64;

/// One straight step. 1393/985 is √2 to within 4·10⁻⁷, and whole numbers make ties exact.
pub(crate) const STRAIGHT: Cost = 985;
pub(crate) const DIAGONAL: Cost = 1393;

/// One of the eight directions, numbered in the order in which neighbours are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Direction(u8);

impl Direction {
    /// Up, right, down, left; then up-right, down-right, down-left, up-left.
    const OFFSETS: [(i16, i16); 8] = [
        (0, -1),
        (1, 0),
        (0, 1),
        (-1, 0),
        (1, -1),
        (1, 1),
        (-1, 1),
        (-1, -1),
    ];

    pub const UP: Self = Self(0);
    pub const RIGHT: Self = Self(1);
    pub const DOWN: Self = Self(2);
    pub const LEFT: Self = Self(3);
    pub const DIAGONALS: [Self; 4] = [Self(4), Self(5), Self(6), Self(7)];

    /// The direction of an offset: straight if it lies along a row or column, and otherwise
    /// diagonal.
    #[inline]
    pub fn of_offset((dx, dy): (i16, i16)) -> Self {
        const BY_SIGNS: [[u8; 3]; 3] = [[7, 0, 4], [3, 0, 1], [6, 2, 5]];
        Self(BY_SIGNS[(dy.signum() + 1) as usize][(dx.signum() + 1) as usize])
    }

    /// A shortest path over an empty board, as two runs of equal steps. The diagonal run comes
    /// first or, with four moves, the vertical one.
    #[inline]
    pub fn line((dx, dy): (i16, i16), is_diagonal: bool) -> [(Self, u16); 2] {
        let both = dx.abs().min(dy.abs());
        let first = if is_diagonal {
            (both * dx.signum(), both * dy.signum())
        } else {
            (0, dy)
        };
        [first, (dx - first.0, dy - first.1)].map(|(dx, dy)| {
            (
                Self::of_offset((dx, dy)),
                dx.unsigned_abs().max(dy.unsigned_abs()),
            )
        })
    }

    #[inline]
    pub const fn from_index(index: usize) -> Self {
        Self(index as u8 & 7)
    }

    #[inline]
    pub const fn index(self) -> usize {
        (self.0 & 7) as usize
    }

    #[inline]
    pub const fn offset(self) -> (i16, i16) {
        Self::OFFSETS[self.index()]
    }

    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self.0 >= 4
    }

    #[inline]
    pub const fn bit(self) -> u8 {
        1 << self.index()
    }

    /// This direction, turned clockwise by `eighths` × 45°.
    #[inline]
    pub const fn turn(self, eighths: i8) -> Self {
        let bearing = (self.0 % 4 * 2 + self.0 / 4).wrapping_add_signed(eighths) % 8;
        Self(bearing / 2 + bearing % 2 * 4)
    }

    #[inline]
    pub const fn opposite(self) -> Self {
        Self(self.0 ^ 2)
    }

    #[inline]
    pub const fn cost(self) -> Cost {
        if self.is_diagonal() {
            DIAGONAL
        } else {
            STRAIGHT
        }
    }

    /// The point `steps` steps this way; backwards if negative.
    #[inline]
    pub const fn advance(self, from: Point, steps: i16) -> Point {
        let (dx, dy) = self.offset();
        from.offset(dx * steps, dy * steps)
    }

    /// The point one step this way, which must be on the board. One addition moves both coordinates,
    /// and keeps the compiler from using vector registers, which are slower here.
    #[inline(always)]
    pub const fn step(self, from: Point) -> Point {
        let (dx, dy) = self.offset();
        let both = ((from.y as u32) << 16 | from.x as u32)
            .wrapping_add_signed(dx as i32 + ((dy as i32) << 16));
        Point::new(both as u16, (both >> 16) as u16)
    }

    /// The index one step this way, in an array that has `stride` items to a row.
    #[inline(always)]
    pub const fn advance_index(self, from: usize, stride: usize) -> usize {
        let (dx, dy) = self.offset();
        from.wrapping_add_signed(dx as isize + dy as isize * stride as isize)
    }
}

/// A set of directions, a bit for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Directions(pub u8);

/// Builds a table at compile time, with an entry for each direction of arrival and set of exits.
macro_rules! for_each_arrival {
    (|$exits:ident, $arrival:ident| $entry:expr) => {{
        let mut table = [[0; 256]; 8];
        let mut index = 0;
        while index < 8 * 256 {
            let $arrival = Direction::from_index(index / 256);
            let $exits = Directions(index as u8);
            table[index / 256][index % 256] = $entry;
            index += 1;
        }
        table
    }};
}
pub(crate) use for_each_arrival;

/// A loop over a set of directions that is unrolled, so that every offset is a constant and the
/// processor can predict each branch separately. In a plain loop it would have to wait for the next
/// direction.
macro_rules! for_each_direction {
    (|$direction:ident in $set:ident| $body:block) => {
        for_each_direction!($direction, $set, $body, 0 1 2 3 4 5 6 7)
    };
    ($direction:ident, $set:ident, $body:block, $($index:literal)*) => {{$(
        let $direction = Direction::from_index($index);
        if $set.has($direction) $body
    )*}};
}
pub(crate) use for_each_direction;

impl Directions {
    /// These exits, without those that lead to a point that the previous point could step to
    /// itself. With no terrain, its one step is always cheaper than two steps through this point.
    #[inline]
    pub fn pruned_after(self, arrival: Direction) -> Self {
        static BEYOND: [[u8; 256]; 8] = for_each_arrival!(|exits, arrival| {
            let behind = arrival.turn(3).bit() | arrival.turn(4).bit() | arrival.turn(-3).bit();
            // After a straight step, a side is in reach if the corner behind it is open.
            let right = exits.has(arrival.turn(3)) as u8 * arrival.turn(2).bit();
            let left = exits.has(arrival.turn(-3)) as u8 * arrival.turn(-2).bit();
            exits.0
                & !(behind
                    | if arrival.is_diagonal() {
                        0
                    } else {
                        left | right
                    })
        });
        Self(BEYOND[arrival.index()][usize::from(self.0)])
    }

    #[inline]
    pub const fn straight(self) -> Self {
        Self(self.0 & 0x0F)
    }

    #[inline]
    pub const fn without(self, direction: Direction) -> Self {
        Self(self.0 & !direction.bit())
    }

    #[inline]
    pub const fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    #[inline]
    pub const fn has(self, direction: Direction) -> bool {
        self.0 & direction.bit() != 0
    }
}

impl Iterator for Directions {
    type Item = Direction;

    #[inline]
    fn next(&mut self) -> Option<Direction> {
        (self.0 != 0).then(|| {
            let first = Direction::from_index(self.0.trailing_zeros() as usize);
            self.0 &= self.0 - 1;
            first
        })
    }
}

/// The *exits* of each point: the directions in which a step is legal. They are precomputed.
#[derive(Debug)]
pub(crate) struct Exits {
    grid: Grid<Directions>,
    /// The whole cost of each point, from when the first of them is above 1. Searches read it faster
    /// than a tile and its legend.
    terrain: Vec<u8>,
    /// How many points cost more than 1.
    rough_points: usize,
    /// The median of a sample of the costs, if they are floats. Only speed depends on it.
    typical_cost: f64,
}

impl Exits {
    pub fn of(maze: &Maze) -> Self {
        let mut grid = Grid::filled(maze.size(), Directions(0));
        let diagonals = Diagonals::of(maze);
        // Keep three rows as bytes (1 means open), with a wall at each end. In this form the
        // compiler can vectorise the inner loop.
        let mut rows = [(); 3].map(|()| vec![0_u8; usize::from(maze.width()) + 2]);
        for y in 0..=maze.height() {
            rows.rotate_left(1);
            rows[2].fill(0);
            let tiles = if y < maze.height() {
                maze.tiles().row(y)
            } else {
                &[]
            };
            rows[2][1..]
                .iter_mut()
                .zip(tiles)
                .for_each(|(open, tile)| *open = tile.is_open().into());
            let Some(middle) = y.checked_sub(1) else {
                continue;
            };
            let squares = rows[0]
                .windows(3)
                .zip(rows[1].windows(3))
                .zip(rows[2].windows(3));
            for (exits, ((above, level), below)) in grid.row_mut(middle).iter_mut().zip(squares) {
                *exits = exits_of_square([above, level, below], diagonals);
            }
        }
        let rough_points = maze.rough_points().count();
        Self {
            grid,
            terrain: if rough_points > 0 {
                whole_costs(maze)
            } else {
                Vec::new()
            },
            rough_points,
            typical_cost: typical_cost(maze),
        }
    }

    /// Updates the exits after an edit to one point. `before` is the point's old tile.
    pub fn apply_edit(&mut self, maze: &Maze, edited: Point, before: Tile) {
        let is_rough = |tile| usize::from(maze.legend().cost(tile) > 1);
        self.rough_points += is_rough(maze.tiles()[edited]);
        self.rough_points -= is_rough(before);
        if let Some(cost) = self.terrain.get_mut(maze.size().index(edited)) {
            *cost = maze.legend().cost(maze.tiles()[edited]);
        } else if self.rough_points > 0 {
            self.terrain = whole_costs(maze);
        }
        for point in maze.size().square_round(edited) {
            let row = |dy| [-1, 0, 1].map(|dx| u8::from(maze.is_open(point.offset(dx, dy))));
            self.grid[point] = exits_of_square([&row(-1), &row(0), &row(1)], Diagonals::of(maze));
        }
    }

    #[inline]
    pub fn steps<'a>(&'a self, maze: &'a Maze) -> Steps<'a> {
        let exits = self.grid.cells();
        let width = maze.width().into();
        Steps {
            maze,
            has_terrain: self.rough_points > 0 || maze.has_float_costs(),
            typical_cost: self.typical_cost,
            terrain: &self.terrain,
            float_costs: maze.float_costs().unwrap_or(&[]),
            exits,
            width,
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.grid.cells()) + self.terrain.len()
    }
}

fn whole_costs(maze: &Maze) -> Vec<u8> {
    let tiles = maze.tiles().cells().iter();
    tiles.map(|&tile| maze.legend().cost(tile)).collect()
}

fn typical_cost(maze: &Maze) -> f64 {
    let mut sample = maze.sample_of_float_costs(128);
    sample.sort_by(f64::total_cmp);
    sample.get(sample.len() / 2).copied().unwrap_or(1.0)
}

/// Which diagonal steps a maze allows, as a mask of four bits for each number of stones beside the
/// step: none, one and two.
#[derive(Clone, Copy)]
struct Diagonals([u8; 3]);

impl Diagonals {
    fn of(maze: &Maze) -> Self {
        let is_allowed = |stones| maze.is_diagonal() && maze.corners().allows(stones);
        Self([0, 1, 2].map(|stones| if is_allowed(stones) { 0x0F } else { 0 }))
    }
}

/// The exits from the centre of a 3 × 3 square, in which 1 means open.
#[inline(always)]
fn exits_of_square(
    [above, level, below]: [&[u8]; 3],
    Diagonals([past_none, past_one, past_two]): Diagonals,
) -> Directions {
    let straight = above[1] | level[2] << 1 | below[1] << 2 | level[0] << 3;
    let corners = above[2] | below[2] << 1 | below[0] << 2 | above[0] << 3;
    // Diagonal 4 + i lies between straight directions i and i + 1.
    let next = straight >> 1 | straight << 3;
    let allowed = (straight & next & past_none) | ((straight | next) & past_one) | past_two;
    Directions(straight | (corners & allowed) << 4)
}

/// A maze with its [`Exits`].
#[derive(Clone, Copy)]
pub(crate) struct Steps<'a> {
    pub maze: &'a Maze,
    pub has_terrain: bool,
    pub typical_cost: f64,
    exits: &'a [Directions],
    terrain: &'a [u8],
    /// Empty if the costs are whole.
    float_costs: &'a [OrderedFloat<f64>],
    width: usize,
}

impl Steps<'_> {
    #[inline(always)]
    fn index(&self, point: Point) -> usize {
        usize::from(point.y) * self.width + usize::from(point.x)
    }

    #[inline]
    pub fn exits(&self, point: Point) -> Directions {
        self.exits[self.index(point)]
    }

    /// The cost of a step that lands on `target`, in any maze.
    #[inline]
    pub fn cost(&self, direction: Direction, target: Point) -> f64 {
        let terrain = match self.float_costs.get(self.index(target)) {
            Some(cost) => cost.0,
            None => self.terrain(target) as f64,
        };
        direction.cost() as f64 * terrain
    }

    /// The cost of the step that leaves a point in a direction, in a maze with whole costs.
    #[inline(always)]
    pub fn whole_cost_from(&self, from: Point, direction: Direction) -> Cost {
        let terrain = self.terrain[direction.advance_index(self.index(from), self.width)];
        direction.cost() * Cost::from(terrain)
    }

    /// The same, in a maze with float costs.
    #[inline(always)]
    pub fn float_cost_from(&self, from: Point, direction: Direction) -> f64 {
        let terrain = self.float_costs[direction.advance_index(self.index(from), self.width)];
        direction.cost() as f64 * terrain.0
    }

    /// The cost of an open point, in a maze with terrain of whole costs.
    #[inline(always)]
    pub fn whole_cost(&self, point: Point) -> Cost {
        self.terrain[self.index(point)].into()
    }

    /// The cost of an open point, in any maze with whole costs.
    #[inline]
    pub fn terrain(&self, point: Point) -> Cost {
        if self.has_terrain {
            self.whole_cost(point)
        } else {
            1
        }
    }
}

/// The cost of a path in the units that are shown: 1 for a straight step, and √2 for a diagonal
/// one.
pub(crate) fn path_cost(maze: &Maze, path: &[Point]) -> f64 {
    let mut sums = [0.0; 2];
    for (from, &to) in path.iter().zip(path.iter().skip(1)) {
        sums[usize::from((from.x != to.x) & (from.y != to.y))] += maze.cost_f64(to).unwrap_or(0.0);
    }
    let [straight, diagonal] = sums;
    straight + diagonal * std::f64::consts::SQRT_2
}

/// Like [`path_cost`], but quicker. The path must have no terrain.
pub(crate) fn plain_path_cost(path: &[Point]) -> f64 {
    let steps = path.iter().zip(path.iter().skip(1));
    let diagonal = steps.map(|(from, to)| u64::from((from.x != to.x) & (from.y != to.y)));
    in_steps(path.len() as u64 - 1, diagonal.sum())
}

/// Like [`path_cost`], but in constant time. The path must have no terrain, and `units` must be its
/// cost as the search counted it.
pub(crate) fn uniform_path_cost(path: &[Point], units: Cost) -> f64 {
    let steps = path.len() as u64 - 1;
    in_steps(steps, (units - steps * STRAIGHT) / (DIAGONAL - STRAIGHT))
}

fn in_steps(all: u64, diagonal: u64) -> f64 {
    (all - diagonal) as f64 + diagonal as f64 * std::f64::consts::SQRT_2
}
