//! Perfect mazes: exactly one path joins any two cells.

use rand::seq::SliceRandom;

use crate::board::{Grid, Point, Size};
use crate::maze::{Maze, Tile};
use crate::util::random::{self, Rng};

/// Cells on every second point of every second row, with a wall between each two. Where a side of
/// the board is even, one line of stones is left over.
pub(super) struct Lattice {
    maze: Maze,
    cells: Size,
}

impl Lattice {
    pub fn new(size: Size) -> Self {
        let cells = Size::new(size.width.div_ceil(2), size.height.div_ceil(2));
        let mut maze = Maze::filled(size, Tile::BLACK);
        maze.start = Point::new(0, 2 * (cells.height - 1));
        maze.goals[0] = Point::new(2 * (cells.width - 1), 0);
        Self { maze, cells }
    }

    fn is_carved(&self, cell: Point) -> bool {
        self.maze.is_open(Point::new(2 * cell.x, 2 * cell.y))
    }

    /// Opens two cells that lie side by side, and the wall between them.
    fn join(&mut self, a: Point, b: Point) {
        for (from, to) in [(a, a), (a, b), (b, b)] {
            self.maze.tiles[Point::new(from.x + to.x, from.y + to.y)] = Tile::OPEN;
        }
    }

    fn random_neighbour(
        &self,
        cell: Point,
        rng: &mut Rng,
        wanted: impl Fn(Point) -> bool,
    ) -> Option<Point> {
        let mut choices = [cell; 4];
        let mut count = 0;
        for next in cell
            .beside()
            .into_iter()
            .filter(|&next| self.cells.contains(next) && wanted(next))
        {
            choices[count] = next;
            count += 1;
        }
        random::pick(rng, &choices[..count])
    }

    fn carve_first_cell(&mut self, rng: &mut Rng) -> Point {
        let cell = self.cells.point(random::below(rng, self.cells.area()));
        self.join(cell, cell);
        cell
    }

    /// The recursive backtracker, a random depth-first search. It makes long corridors with few
    /// junctions.
    pub fn backtracker(mut self, rng: &mut Rng) -> Maze {
        let mut stack = vec![self.carve_first_cell(rng)];
        while let Some(cell) = stack.pop() {
            if let Some(next) = self.random_neighbour(cell, rng, |next| !self.is_carved(next)) {
                self.join(cell, next);
                stack.extend([cell, next]);
            }
        }
        self.maze
    }

    /// Randomised Prim's algorithm: the maze grows at a random cell of its frontier. It makes many
    /// short dead ends.
    pub fn prim(mut self, rng: &mut Rng) -> Maze {
        let mut frontier = vec![self.carve_first_cell(rng)];
        let mut is_listed = Grid::filled(self.cells, false);
        is_listed[frontier[0]] = true;
        while !frontier.is_empty() {
            let cell = frontier.swap_remove(random::below(rng, frontier.len()));
            if let Some(inside) = self.random_neighbour(cell, rng, |next| self.is_carved(next)) {
                self.join(inside, cell);
            }
            for next in cell.beside() {
                if is_listed.get(next) == Some(&false) {
                    is_listed[next] = true;
                    frontier.push(next);
                }
            }
        }
        self.maze
    }

    /// Randomised Kruskal's algorithm: takes the walls in random order, and removes each one that
    /// separates two regions.
    pub fn kruskal(mut self, rng: &mut Rng) -> Maze {
        for (a, b) in random_spanning_tree(self.cells, rng) {
            self.join(a, b);
        }
        self.maze
    }

    /// Wilson's algorithm, by loop-erased random walks. Every perfect maze is as likely as any
    /// other.
    pub fn wilson(mut self, rng: &mut Rng) -> Maze {
        self.carve_first_cell(rng);
        // Keeping only the last way out of each cell is what erases the loops.
        let mut way_out = Grid::filled(self.cells, 0_u8);
        let mut is_in_tree = Grid::from_fn(self.cells, |cell| self.is_carved(cell));
        for first in self.cells.points() {
            let mut cell = first;
            while !is_in_tree[cell] {
                let way = random::below(rng, 4);
                let next = cell.beside()[way];
                if self.cells.contains(next) {
                    way_out[cell] = way as u8;
                    cell = next;
                }
            }
            cell = first;
            while !std::mem::replace(&mut is_in_tree[cell], true) {
                let next = cell.beside()[usize::from(way_out[cell])];
                self.join(cell, next);
                cell = next;
            }
        }
        self.maze
    }

    /// Recursive division: splits a chamber with a wall that has one gap, and then splits each
    /// half. It makes long straight walls.
    pub fn division(mut self, rng: &mut Rng) -> Maze {
        let mut chambers = vec![[0..self.cells.width, 0..self.cells.height]];
        while let Some(chamber) = chambers.pop() {
            let axis = match chamber[0].len().cmp(&chamber[1].len()) {
                std::cmp::Ordering::Equal if chamber[0].len() == 1 => continue,
                std::cmp::Ordering::Equal => random::below(rng, 2),
                order => usize::from(order.is_lt()),
            };
            let across = &chamber[axis];
            let along = &chamber[1 - axis];
            let cut = across.start + 1 + random::below(rng, across.len() - 1) as u16;
            let gap = along.start + random::below(rng, along.len()) as u16;
            let cell = |at: u16| {
                if axis == 0 {
                    Point::new(at, gap)
                } else {
                    Point::new(gap, at)
                }
            };
            self.join(cell(cut - 1), cell(cut));
            let mut near = chamber.clone();
            let mut far = chamber;
            near[axis].end = cut;
            far[axis].start = cut;
            chambers.extend([near, far]);
        }
        self.maze
    }
}

/// Pairs of neighbouring cells that join them all without a loop, by Kruskal's algorithm.
pub(super) fn random_spanning_tree(
    cells: Size,
    rng: &mut Rng,
) -> impl Iterator<Item = (Point, Point)> + use<> {
    // Wall 2n is to the right of cell n, and wall 2n + 1 below it.
    let mut walls: Vec<u32> = (0..2 * cells.area() as u32).collect();
    walls.shuffle(rng);
    let mut parents: Vec<u32> = (0..cells.area() as u32).collect();
    walls.into_iter().filter_map(move |wall| {
        let a = cells.point(wall as usize / 2);
        let b = Some(a.beside()[1 + wall as usize % 2]).filter(|&b| cells.contains(b))?;
        let [root_a, root_b] = [a, b].map(|cell| {
            let mut node = cells.index(cell);
            while parents[node] as usize != node {
                parents[node] = parents[parents[node] as usize];
                node = parents[node] as usize;
            }
            node
        });
        parents[root_a.max(root_b)] = root_a.min(root_b) as u32;
        (root_a != root_b).then_some((a, b))
    })
}
