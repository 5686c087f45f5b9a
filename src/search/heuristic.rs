//! Estimates of the cost that remains.

use super::Method;
use super::goals::Goals;
use super::steps::{Cost, DIAGONAL, STRAIGHT};
use crate::board::Point;
use crate::maze::Maze;
use crate::util::named_enum;

named_enum! {
    /// An estimate of the cost from a point to the goal. One that never overestimates is
    /// *admissible*, and with it A* finds a shortest path.
    #[non_exhaustive]
    pub enum Heuristic as "heuristic" {
        /// `dx + dy`. Exact on an empty board with four moves; inadmissible with eight.
        Manhattan = "manhattan",
        /// `max + (√2 − 1) × min`. Exact on an empty board with eight moves; always admissible.
        Octile = "octile",
        /// The straight line. Always admissible.
        Euclidean = "euclidean",
        /// The larger of `dx` and `dy`. Always admissible.
        Chebyshev = "chebyshev",
        /// `dx² + dy²`. Never admissible.
        SquaredEuclidean = "squared-euclidean",
        /// No estimate, which turns A* into Dijkstra's algorithm.
        Zero = "zero",
    }
}

impl Heuristic {
    /// The tightest admissible heuristic for a maze.
    pub fn tightest(maze: &Maze) -> Self {
        if maze.is_diagonal() { Self::Octile } else { Self::Manhattan }
    }

    /// Whether it never overestimates with this maze's moves. Every admissible one is consistent
    /// too: no step lowers it by more than the step costs.
    pub fn is_admissible(self, maze: &Maze) -> bool {
        match self {
            Self::Manhattan => !maze.is_diagonal(),
            Self::SquaredEuclidean => false,
            Self::Octile | Self::Euclidean | Self::Chebyshev | Self::Zero => true,
        }
    }

    #[inline]
    pub(super) fn estimate(self, from: Point, to: Point) -> Cost {
        let apart = |a: u16, b: u16| (i64::from(a) - i64::from(b)).unsigned_abs();
        let (dx, dy) = (apart(from.x, to.x), apart(from.y, to.y));
        match self {
            Self::Manhattan => STRAIGHT * (dx + dy),
            Self::Octile => STRAIGHT * (dx + dy) - (2 * STRAIGHT - DIAGONAL) * dx.min(dy),
            // Scaled by the diagonal step, the one that rounding made a little too cheap.
            Self::Euclidean => (DIAGONAL * DIAGONAL * (dx * dx + dy * dy) / 2).isqrt(),
            Self::Chebyshev => STRAIGHT * dx.max(dy),
            Self::SquaredEuclidean => STRAIGHT * (dx * dx + dy * dy),
            Self::Zero => 0,
        }
    }
}

/// A heuristic, its weight and the goals: everything that `h(point)` needs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Guide<G> {
    pub heuristic: Heuristic,
    pub weight: f64,
    pub goals: G,
}

impl<G: Goals> Guide<G> {
    pub fn new(method: &Method, maze: &Maze, goals: G) -> Self {
        Self {
            heuristic: method.heuristic(maze).unwrap_or(Heuristic::Zero),
            weight: method.weight,
            goals,
        }
    }

    #[inline]
    pub fn estimate(&self, point: Point) -> Cost {
        let plain = self.goals.estimate(self.heuristic, point);
        if self.weight == 1.0 { plain } else { (plain as f64 * self.weight) as Cost }
    }
}
