//! The choice of algorithm and heuristic, and what that choice promises.

use std::time::Duration;

use super::Heuristic;
use super::hierarchy::Budget;
use super::keys::{GoalTest, NeighbourOrder, Ties};
use crate::maze::Maze;
use crate::util::named_enum;
use crate::util::threads::MAX_THREADS;

named_enum! {
    /// A way to search a maze. `g` is the cost from the start and `h` the heuristic.
    #[non_exhaustive]
    pub enum Algorithm as "algorithm" {
        /// Greedy best-first: expands the lowest `h`. Often quick, not always shortest.
        Greedy = "greedy",
        /// A*: expands the lowest `g + h`. Shortest if the heuristic is admissible.
        AStar = "astar",
        /// Dijkstra's algorithm: expands the lowest `g`. Always shortest.
        Dijkstra = "dijkstra",
        /// Breadth-first: the fewest steps, which is shortest if all steps cost the same.
        Bfs = "bfs",
        /// Depth-first: any path at all.
        Dfs = "dfs",
        /// Iterative-deepening A*. It gives up after a million iterations.
        IdaStar = "idastar",
        /// Fringe search: IDA* that remembers its frontier. It gives up after 200 million looks at it.
        Fringe = "fringe",
        /// Jump point search: A* that leaps over open ground. Needs eight moves and no terrain.
        Jps = "jps",
        /// Jump point search with every jump worked out beforehand, at 16 more bytes a point.
        JpsPlus = "jps-plus",
        /// Dijkstra's algorithm from both ends at once. Always shortest.
        Bidirectional = "bidirectional",
        /// Iterative-deepening depth-first: the fewest steps. It gives up after a million iterations.
        Iddfs = "iddfs",
        /// Theta*: A* with straight lines at any angle in place of steps. Needs no terrain.
        Theta = "theta",
        /// A contraction hierarchy: seconds to prepare a large map, and then microseconds a query.
        /// Always shortest, with any moves and terrain.
        Hierarchy = "hierarchy",
    }
}

impl Algorithm {
    pub(crate) fn uses_heuristic(self) -> bool {
        use Algorithm::{Bfs, Bidirectional, Dfs, Dijkstra, Hierarchy, Iddfs};
        !matches!(
            self,
            Dijkstra | Bfs | Dfs | Bidirectional | Iddfs | Hierarchy
        )
    }
}

/// An algorithm with its heuristic and the heuristic's weight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Method {
    pub(crate) algorithm: Algorithm,
    heuristic: Option<Heuristic>,
    pub(crate) weight: f64,
    pub(crate) ties: Ties,
    pub(crate) order: NeighbourOrder,
    pub(crate) goal_test: GoalTest,
    /// A* expands a point again if it finds a cheaper way to it.
    pub(crate) reopens: bool,
    /// Depth-first search moves a waiting point to the top when it meets it again.
    pub(crate) requeues: bool,
    pub(crate) budget: Budget,
}

impl From<Algorithm> for Method {
    fn from(algorithm: Algorithm) -> Self {
        Self::new(algorithm)
    }
}

impl Method {
    pub(crate) const MAX_WEIGHT: f64 = 1000.0;

    /// The algorithm with the tightest admissible heuristic, at weight 1.
    pub fn new(algorithm: Algorithm) -> Self {
        Self {
            algorithm,
            heuristic: None,
            weight: 1.0,
            ties: Ties::Newest,
            order: NeighbourOrder::default(),
            goal_test: if algorithm == Algorithm::Bfs {
                GoalTest::Early
            } else {
                GoalTest::Late
            },
            reopens: false,
            requeues: true,
            budget: Budget::DEFAULT,
        }
    }

    pub(crate) fn has_default_keys(&self) -> bool {
        let Self {
            heuristic,
            weight,
            budget,
            ..
        } = *self;
        *self
            == Self {
                heuristic,
                weight,
                budget,
                ..Self::new(self.algorithm)
            }
    }

    /// The method by which another algorithm stands in for this one.
    pub(crate) fn run_as(self, algorithm: Algorithm) -> Self {
        if self.algorithm.uses_heuristic() || algorithm == self.algorithm {
            Self { algorithm, ..self }
        } else {
            Self::new(algorithm)
        }
    }

    /// Uses this heuristic, admissible or not.
    #[must_use]
    pub fn with_heuristic(self, heuristic: Heuristic) -> Self {
        Self {
            heuristic: Some(heuristic),
            ..self
        }
    }

    /// Scales the heuristic, by 0 to 1000. Above 1, A* gives up some length for speed.
    #[must_use]
    pub fn with_weight(self, weight: f64) -> Self {
        Self { weight, ..self }
    }

    /// Limits the time that [`Algorithm::Hierarchy`] takes to prepare; the default is 60 s. At the
    /// limit it keeps what it has. Queries are then slower, and still find a shortest path.
    #[must_use]
    pub fn with_time_budget(self, time: Duration) -> Self {
        Self {
            budget: Budget {
                time,
                ..self.budget
            },
            ..self
        }
    }

    /// Limits its memory in the same way, while it prepares and after; the default is 2 GB.
    #[must_use]
    pub fn with_memory_budget(self, bytes: usize) -> Self {
        Self {
            budget: Budget {
                bytes,
                ..self.budget
            },
            ..self
        }
    }

    /// Prepares on so many threads, from 1 to 256, instead of one for each core. The result is the same.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        let threads = Some(threads.clamp(1, MAX_THREADS));
        Self {
            budget: Budget {
                threads,
                ..self.budget
            },
            ..self
        }
    }

    /// The heuristic on this maze; `None` if the algorithm takes none.
    pub(crate) fn heuristic(&self, maze: &Maze) -> Option<Heuristic> {
        let tightest = if self.algorithm == Algorithm::Theta {
            Heuristic::Euclidean
        } else {
            Heuristic::tightest(maze)
        };
        self.algorithm
            .uses_heuristic()
            .then_some(self.heuristic.unwrap_or(tightest))
    }

    /// Whether the heuristic, as weighted, is sure never to overestimate.
    pub(crate) fn is_admissible(&self, maze: &Maze) -> bool {
        match self.heuristic(maze) {
            None | Some(Heuristic::Zero) => true,
            _ if self.weight == 0.0 => true,
            // A straight line is shorter than either.
            Some(Heuristic::Manhattan | Heuristic::Octile)
                if self.algorithm == Algorithm::Theta =>
            {
                false
            }
            Some(heuristic) => heuristic.is_admissible(maze) && self.weight <= 1.0,
        }
    }

    /// Whether every path that it finds in this maze is a shortest one.
    pub fn promises_optimum(&self, maze: &Maze) -> bool {
        match self.algorithm {
            Algorithm::Greedy | Algorithm::Dfs | Algorithm::Theta => false,
            Algorithm::Bfs | Algorithm::Iddfs => !maze.is_diagonal() && !maze.has_terrain(),
            _ => self.is_admissible(maze) && self.goal_test == GoalTest::Late,
        }
    }
}
