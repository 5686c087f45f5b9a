//! The steps that a maze allows, and what they cost.

mod direction;
mod path_cost;

pub(crate) use direction::{Direction, Directions, for_each_arrival, for_each_direction};
pub(crate) use path_cost::{path_cost, uniform_path_cost, whole_path_cost};

use fearless_simd::{Level, dispatch};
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

/// The *exits* of each point: the directions in which a step is legal. They are precomputed.
#[derive(Debug)]
pub(crate) struct Exits {
    grid: Grid<Directions>,
    /// The whole cost of each point, if the maze has had any terrain. Searches read it faster
    /// than a tile and its legend.
    terrain: Vec<u8>,
    /// How many points cost more than 1.
    rough_points: usize,
    /// The median of a sample of the costs, if they are floats. Only speed depends on it.
    typical_cost: f64,
}

impl Exits {
    pub fn of(maze: &Maze) -> Self {
        dispatch!(Level::new(), _ => Self::on_vectors(maze))
    }

    #[inline(always)]
    fn on_vectors(maze: &Maze) -> Self {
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
        let terrain = match maze.legend().terrain().next() {
            Some(_) => whole_costs(maze),
            None => Vec::new(),
        };
        let rough_points = terrain.iter().map(|&cost| u32::from(cost > 1)).sum::<u32>() as usize;
        Self {
            grid,
            terrain,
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

/// Looking bytes up in a table is slower on vectors, so this must not be inlined where they are wide.
#[inline(never)]
fn whole_costs(maze: &Maze) -> Vec<u8> {
    let legend = maze.legend();
    maze.tiles()
        .cells()
        .iter()
        .map(|&tile| legend.cost(tile))
        .collect()
}

fn typical_cost(maze: &Maze) -> f64 {
    let mut sample = maze.sample_of_float_costs(128);
    sample.sort_unstable_by(f64::total_cmp);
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

    /// The same, in a maze with float costs. For a step off the board it means nothing.
    #[inline(always)]
    pub fn float_cost_from(&self, from: Point, direction: Direction) -> f64 {
        let terrain = self
            .float_costs
            .get(direction.advance_index(self.index(from), self.width));
        direction.cost() as f64 * terrain.map_or(0.0, |terrain| terrain.0)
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
