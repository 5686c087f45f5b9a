//! Makes mazes from a seed. Each one has a path from its bottom left to its top right.

mod field;
mod lattice;
mod trap;

use super::{Legend, Maze, Tile};
use crate::board::{Grid, Point, Size};
use crate::util::{named_enum, random};
use lattice::Lattice;

/// The smallest side on which every kind has room for a wall.
pub(crate) const MIN_SIDE: u16 = 3;
pub(crate) const DEFAULT_DENSITY: f64 = 0.22;

named_enum! {
    pub(crate) enum Kind as "kind" {
        Backtracker = "backtracker",
        Prim = "prim",
        Kruskal = "kruskal",
        Wilson = "wilson",
        Division = "division",
        Scatter = "scatter",
        Rooms = "rooms",
        Trap = "trap",
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Recipe {
    pub kind: Kind,
    pub size: Size,
    /// The share of points that `scatter` covers with stones.
    pub density: f64,
    pub seed: u64,
}

impl Recipe {
    /// Makes the maze. `trap` drives up `regret`, which is `None` for a maze with no path.
    pub fn generate(&self, regret: impl Fn(&Maze) -> Option<u32>) -> Maze {
        let (size, rng) = (self.size, &mut random::seeded(self.seed));
        let mut maze = match self.kind {
            Kind::Backtracker => Lattice::new(size).backtracker(rng),
            Kind::Prim => Lattice::new(size).prim(rng),
            Kind::Kruskal => Lattice::new(size).kruskal(rng),
            Kind::Wilson => Lattice::new(size).wilson(rng),
            Kind::Division => Lattice::new(size).division(rng),
            Kind::Scatter => field::scatter(size, self.density, rng),
            Kind::Rooms => field::rooms(size, rng),
            Kind::Trap => trap::search(size, regret, rng),
        };
        maze.name = Some(format!("{} {size}, seed {}", self.kind, self.seed));
        maze
    }
}

/// A board of one tile, with its ends in opposite corners.
fn blank(size: Size, tile: Tile) -> Maze {
    let (start, goal) = (Point::new(0, size.height - 1), Point::new(size.width - 1, 0));
    let tiles = Grid::filled(size, tile);
    Maze {
        name: None,
        description: None,
        tiles,
        legend: Legend::default(),
        start,
        goals: vec![goal],
        diagonal: false,
        resolution: None,
    }
}
