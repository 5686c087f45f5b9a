//! Heuristics: estimates of the cost from a point to the goal.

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
        if maze.is_diagonal() {
            Self::Octile
        } else {
            Self::Manhattan
        }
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
    pub(crate) fn estimate(self, from: Point, to: Point) -> Cost {
        let apart = |a: u16, b: u16| (i64::from(a) - i64::from(b)).unsigned_abs();
        let dx = apart(from.x, to.x);
        let dy = apart(from.y, to.y);
        match self {
            Self::Manhattan => STRAIGHT * (dx + dy),
            Self::Octile => STRAIGHT * (dx + dy) - (2 * STRAIGHT - DIAGONAL) * dx.min(dy),
            // The scale comes from `DIAGONAL`, which is rounded down, so this never overestimates.
            Self::Euclidean => (DIAGONAL * DIAGONAL * (dx * dx + dy * dy) / 2).isqrt(),
            Self::Chebyshev => STRAIGHT * dx.max(dy),
            Self::SquaredEuclidean => STRAIGHT * (dx * dx + dy * dy),
            Self::Zero => 0,
        }
    }

    /// The estimate in the units that are shown: 1 for a straight step, and √2 for a diagonal one.
    pub(crate) fn exact(self, from: Point, to: Point) -> f64 {
        let dx = f64::from(from.x.abs_diff(to.x));
        let dy = f64::from(from.y.abs_diff(to.y));
        match self {
            Self::Octile => (dx - dy).abs() + std::f64::consts::SQRT_2 * dx.min(dy),
            Self::Euclidean => from.distance(to),
            whole => (whole.estimate(from, to) / STRAIGHT) as f64,
        }
    }
}

#[inline]
pub(crate) fn weighted(estimate: Cost, weight: f64) -> Cost {
    // The casts go through `i64`, which the processor converts in one instruction.
    (estimate as i64 as f64 * weight) as i64 as Cost
}

/// The same as [`weighted`] but faster, for a weight such as 1.5 that is a whole number of 256ths.
#[inline]
pub(crate) fn in_whole_numbers(weight: f64) -> Option<impl Fn(Cost) -> Cost + Copy> {
    let parts = (weight * 256.0) as Cost;
    (parts as f64 == weight * 256.0).then_some(move |estimate| estimate * parts / 256)
}

/// Limits a user's estimate to the range that a search can use. NaN and negative values become 0.
pub(crate) fn clamp_estimate(estimate: f64) -> f64 {
    if estimate > 0.0 {
        estimate.min(1e12)
    } else {
        0.0
    }
}
