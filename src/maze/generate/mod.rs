//! Makes mazes from a seed. Each one has a path from its bottom left to its top right.

#[cfg(feature = "cli")]
mod exercise;
mod field;
mod lattice;
mod trap;

use super::editing::checked_size;
use super::{Maze, MazeError};
use crate::board::Size;
use crate::util::{named_enum, random};
use lattice::Lattice;

/// The smallest side on which every kind has room for a wall.
pub(crate) const MIN_SIDE: u16 = 3;
pub(crate) const DEFAULT_DENSITY: f64 = 0.22;

named_enum! {
    /// A way to generate a maze. The first five make perfect mazes, with one path between any two points.
    #[non_exhaustive]
    pub enum Kind as "kind" {
        /// Long winding corridors.
        Backtracker = "backtracker",
        /// Many short dead ends.
        Prim = "prim",
        /// An even mix.
        Kruskal = "kruskal",
        /// Any perfect maze, each as likely as another.
        Wilson = "wilson",
        /// Long straight walls.
        Division = "division",
        /// Random stones, with as few as possible removed to open a path.
        Scatter = "scatter",
        /// Rooms with doors, and some loops.
        Rooms = "rooms",
        /// The layout that makes greedy's path longest, found by local search in a second or two.
        Trap = "trap",
    }
}

/// What to generate.
///
/// ```
/// use gomaze::maze::{Kind, Maze, Recipe};
///
/// let maze = Recipe::new(Kind::Scatter, 40, 20, 7)?.with_density(0.3).generate();
/// assert!(gomaze::search::optimal_cost(&maze).is_some());
/// assert_eq!(maze.to_toml().parse::<Maze>()?, maze);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    kind: Kind,
    size: Size,
    density: f64,
    seed: u64,
}

impl Recipe {
    /// Each side runs from 3 to 8192 points.
    pub fn new(kind: Kind, width: u16, height: u16, seed: u64) -> Result<Self, MazeError> {
        Ok(Self {
            kind,
            size: checked_size(width, height, MIN_SIDE)?,
            density: DEFAULT_DENSITY,
            seed,
        })
    }

    /// The share of points that [`Kind::Scatter`] covers with stones, from 0 to 1. The default is 0.22.
    #[must_use]
    pub fn with_density(self, density: f64) -> Self {
        Self {
            density: if density >= 0.0 {
                density.min(1.0)
            } else {
                0.0
            },
            ..self
        }
    }

    /// Generates the maze. `regret` says how much longer greedy's path is than the shortest, or
    /// `None` if there is no path. Only [`Kind::Trap`] uses it, and tries to make it large.
    pub(crate) fn build(&self, regret: impl Fn(&Maze) -> Option<u32>) -> Maze {
        let size = self.size;
        let rng = &mut random::seeded(self.seed);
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
