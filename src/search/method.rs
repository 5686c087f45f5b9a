//! The choice of algorithm and heuristic, and what that choice promises.

use std::time::Duration;

use super::hierarchy::Budget;
use super::keys::{GoalTest, Key, NeighbourOrder, Ties};
use super::walk::{Estimate, WalkHeuristic};
use super::{Heuristic, SearchError};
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
        /// Fringe search: IDA* that keeps its frontier. It gives up after 200 million visits to
        /// points on it.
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
        /// For a maze with [many goals to visit](Maze::set_visits_all) or keys: works on the
        /// distances between them. Exact where it can be, and otherwise local search with a
        /// [lower bound](super::Solution::lower_bound). On any other maze it is A*.
        Tour = "tour",
        /// D* Lite: searches from the goal, and repairs its plan when a walker [in fog](Method::with_fog)
        /// finds a wall. Without fog it is A* run backwards.
        DStar = "dstar",
    }
}

impl Algorithm {
    /// Whether this setting has any effect on the algorithm.
    pub(crate) fn heeds(self, key: Key) -> bool {
        use Algorithm::{
            AStar, Bfs, DStar, Dfs, Dijkstra, Greedy, Hierarchy, Jps, JpsPlus, Theta, Tour,
        };
        match key {
            Key::Heuristic | Key::Weight => self.uses_heuristic(),
            Key::Ties => matches!(self, Greedy | AStar | Dijkstra | Jps | JpsPlus | Theta),
            Key::Order => !matches!(self, Jps | JpsPlus | Hierarchy | Tour | DStar),
            Key::Fog => matches!(self, Greedy | AStar | Dijkstra | Bfs | Dfs | DStar),
            Key::States => super::problem::why_not_applicable(self).is_none(),
            Key::Goal => matches!(self, Greedy | AStar | Dijkstra | Bfs | Dfs),
            Key::Reopen => self == AStar,
            Key::Requeue => self == Dfs,
            Key::Time | Key::Memory | Key::Threads => self == Hierarchy,
        }
    }

    /// Whether it takes a heuristic of the user's choice.
    pub(crate) fn uses_heuristic(self) -> bool {
        use Algorithm::{Bfs, Bidirectional, DStar, Dfs, Dijkstra, Hierarchy, Iddfs, Tour};
        !matches!(
            self,
            Dijkstra | Bfs | Dfs | Bidirectional | Iddfs | Hierarchy | Tour | DStar
        )
    }
}

/// An algorithm with its settings, such as the heuristic, its weight and the tie-break.
///
/// Searches are fastest with the default tie-break, neighbour order, goal test, reopening and
/// requeueing. With other settings, compare iterations and not times.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Method {
    pub(crate) algorithm: Algorithm,
    heuristic: Option<Heuristic>,
    pub(crate) walk_heuristic: Option<WalkHeuristic>,
    pub(crate) max_states: usize,
    pub(crate) weight: f64,
    pub(crate) ties: Ties,
    pub(crate) order: NeighbourOrder,
    pub(crate) goal_test: GoalTest,
    /// A* expands a point again if it finds a cheaper path to it.
    pub(crate) reopens: bool,
    /// Depth-first search moves a point on its stack to the top when it reaches that point again.
    pub(crate) requeues: bool,
    pub(crate) budget: Budget,
    /// How many points the walker sees in each direction, if it cannot see the whole maze.
    pub(crate) fog: Option<u16>,
}

impl From<Algorithm> for Method {
    fn from(algorithm: Algorithm) -> Self {
        Self::new(algorithm)
    }
}

impl Method {
    pub(crate) const MAX_WEIGHT: f64 = 1000.0;
    pub(crate) const DEFAULT_MAX_STATES: usize = 4_000_000;
    pub(crate) const MAX_STATE_LIMIT: usize = 1_000_000_000;

    /// The algorithm with the tightest admissible heuristic, at weight 1.
    pub fn new(algorithm: Algorithm) -> Self {
        Self {
            algorithm,
            heuristic: None,
            walk_heuristic: None,
            max_states: Self::DEFAULT_MAX_STATES,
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
            fog: None,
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

    /// The method to use when `algorithm` has to answer in place of this method's own.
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
            walk_heuristic: None,
            ..self
        }
    }

    /// Uses this heuristic on a maze with goals to visit or keys. It does not apply to other mazes.
    #[must_use]
    pub fn with_walk_heuristic(self, heuristic: WalkHeuristic) -> Self {
        Self {
            walk_heuristic: Some(heuristic),
            ..self
        }
    }

    /// Makes the search of a [`Problem`](super::problem::Problem) or a walk give up once it has
    /// reached this many states, up to a thousand million. The default is 4 million, and lower for a
    /// walk with over 27 goals.
    #[must_use]
    pub fn with_state_limit(self, states: usize) -> Self {
        Self {
            max_states: states.min(Self::MAX_STATE_LIMIT),
            ..self
        }
    }

    /// Multiplies the heuristic by a weight from 0 to 1000. Above 1 this is weighted A*, which is
    /// usually faster but may find a longer path.
    #[must_use]
    pub fn with_weight(self, weight: f64) -> Self {
        Self { weight, ..self }
    }

    /// Sets the tie-break of greedy search, A*, Dijkstra, both kinds of JPS, and Theta*. The other
    /// algorithms ignore it.
    ///
    /// ```
    /// use gomaze::maze::Maze;
    /// use gomaze::search::{Algorithm, Method, Solver, Ties};
    ///
    /// let maze: Maze = "S . .\n. . .\n. . G".parse()?;
    /// let astar = Method::new(Algorithm::AStar);
    /// assert_eq!(Solver::new(&maze, astar)?.solve().iterations, 5);
    /// assert_eq!(Solver::new(&maze, astar.with_ties(Ties::Oldest))?.solve().iterations, 9);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_ties(mut self, ties: Ties) -> Self {
        if self.algorithm.heeds(Key::Ties) {
            self.ties = ties;
        }
        self
    }

    /// Sets the order in which neighbours are added to the frontier. Both kinds of JPS and the
    /// hierarchy ignore it.
    ///
    /// ```
    /// use gomaze::board::Point;
    /// use gomaze::maze::Maze;
    /// use gomaze::search::{Algorithm, Method, Solver};
    ///
    /// let maze: Maze = "S .\n. G".parse()?;
    /// let down_first = Method::new(Algorithm::Bfs).with_neighbour_order("DRUL".parse()?);
    /// assert_eq!(Solver::new(&maze, down_first)?.solve().path[1], Point::new(0, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_neighbour_order(mut self, order: NeighbourOrder) -> Self {
        if self.algorithm.heeds(Key::Order) {
            self.order = order;
        }
        self
    }

    /// Sets when greedy search, A*, Dijkstra, breadth-first and depth-first search test for the
    /// goal. The default is early for breadth-first search, and late for the rest. The other
    /// algorithms ignore it.
    ///
    /// ```
    /// use gomaze::maze::Maze;
    /// use gomaze::search::{Algorithm, GoalTest, Method};
    ///
    /// let early = Method::new(Algorithm::AStar).with_goal_test(GoalTest::Early);
    /// assert!(!early.promises_optimum(&Maze::new(5, 5)?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_goal_test(mut self, goal_test: GoalTest) -> Self {
        if self.algorithm.heeds(Key::Goal) {
            self.goal_test = goal_test;
        }
        self
    }

    /// Sets whether A* expands a closed point again when it finds a cheaper path to it. By default
    /// it does not. A* needs this to find a shortest path with a heuristic that is admissible but
    /// not consistent. The other algorithms ignore it.
    ///
    /// ```
    /// use gomaze::maze::Maze;
    /// use gomaze::search::{Algorithm, Method, Solver};
    ///
    /// let maze = Maze::example(5).unwrap();
    /// let method = Method::new(Algorithm::AStar).with_reopening(true);
    /// // This estimate is 0 in every second row, so it is not consistent.
    /// let mut solver = Solver::new(&maze, method)?
    ///     .with_heuristic(|point, goal| (point.y % 2 * point.x.abs_diff(goal.x)).into());
    /// assert_eq!(solver.solve().cost, Some(32.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_reopening(mut self, reopens: bool) -> Self {
        if self.algorithm.heeds(Key::Reopen) {
            self.reopens = reopens;
        }
        self
    }

    /// Sets whether depth-first search moves a point that is on its stack to the top when it
    /// reaches that point again. By default it does. The other algorithms ignore it.
    ///
    /// ```
    /// use gomaze::maze::Maze;
    /// use gomaze::search::{Algorithm, Method, Solver};
    ///
    /// let maze = Maze::example(1).unwrap();
    /// let method = Method::new(Algorithm::Dfs).with_requeueing(false);
    /// assert!(Solver::new(&maze, method)?.solve().cost.is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_requeueing(mut self, requeues: bool) -> Self {
        if self.algorithm.heeds(Key::Requeue) {
            self.requeues = requeues;
        }
        self
    }

    /// Hides the maze from the search. A walker then sees only `sight` points in each direction, at
    /// least 1, and takes the rest for open ground. It follows its plan until what it sees spoils it.
    ///
    /// [`Algorithm::DStar`] then repairs the plan. Greedy search, A*, Dijkstra, breadth-first and
    /// depth-first search make a new one, and the other algorithms ignore the fog. The solution holds
    /// the whole walk, its cost, and the iterations of all its plans.
    ///
    /// ```
    /// use gomaze::maze::Maze;
    /// use gomaze::search::{Algorithm, Method, Solver};
    ///
    /// // The walker takes a step into the dead end before it can see the far wall.
    /// let maze: Maze = ". . . . .\n. X X X .\nS . . X G".parse()?;
    /// let dstar = Method::new(Algorithm::DStar);
    /// assert_eq!(Solver::new(&maze, dstar)?.solve().cost, Some(8.0));
    /// assert_eq!(Solver::new(&maze, dstar.with_fog(2))?.solve().cost, Some(10.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_fog(mut self, sight: u16) -> Self {
        if self.algorithm.heeds(Key::Fog) {
            self.fog = Some(sight.max(1));
        }
        self
    }

    pub(crate) fn without_fog(self) -> Self {
        Self { fog: None, ..self }
    }

    /// Whether it is a walker, who may change its plan on the way.
    pub(crate) fn replans(&self) -> bool {
        self.fog.is_some() || self.algorithm == Algorithm::DStar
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

    /// Limits the memory of [`Algorithm::Hierarchy`], both while it prepares and afterwards. The
    /// default is 2 GB. At the limit, queries are slower, and still find a shortest path.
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

    /// Sets how many threads prepare the hierarchy, from 1 to 256. The default is one for each
    /// core. The result does not depend on the number.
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

    pub(crate) fn check_weight(&self) -> Result<(), SearchError> {
        let is_allowed = (0.0..=Self::MAX_WEIGHT).contains(&self.weight);
        is_allowed
            .then_some(())
            .ok_or(SearchError::Weight(self.weight))
    }

    /// Breadth-first and depth-first search are nothing but their tie-breaks.
    pub(crate) fn tie_break(&self) -> Ties {
        match self.algorithm {
            Algorithm::Bfs => Ties::Oldest,
            Algorithm::Dfs => Ties::Newest,
            _ => self.ties,
        }
    }

    /// Whether a heuristic was chosen, and is not left to the default.
    pub(crate) fn names_a_heuristic(&self) -> bool {
        self.heuristic.is_some() || self.walk_heuristic.is_some()
    }

    /// The heuristic on a maze with goals to visit or keys.
    pub(crate) fn walk_estimate(&self) -> Estimate {
        match (self.walk_heuristic, self.heuristic) {
            _ if !self.algorithm.uses_heuristic() => Estimate::OfPoints(Heuristic::Zero),
            (Some(heuristic), _) => Estimate::OfWalk(heuristic),
            (_, Some(heuristic)) => Estimate::OfPoints(heuristic),
            _ if self.algorithm == Algorithm::Greedy => Estimate::OfWalk(WalkHeuristic::Nearest),
            _ => Estimate::OfWalk(WalkHeuristic::Mst),
        }
    }

    /// The heuristic on this maze; `None` if the algorithm takes none.
    pub(crate) fn heuristic(&self, maze: &Maze) -> Option<Heuristic> {
        let tightest = if self.algorithm == Algorithm::Theta {
            Heuristic::Euclidean
        } else {
            Heuristic::tightest(maze)
        };
        (self.algorithm.uses_heuristic() || self.algorithm == Algorithm::DStar)
            .then_some(self.heuristic.unwrap_or(tightest))
    }

    /// Whether the heuristic, as weighted, is sure never to overestimate.
    pub(crate) fn is_admissible(&self, maze: &Maze) -> bool {
        match self.heuristic(maze) {
            _ if let Estimate::OfWalk(heuristic) = self.walk_estimate()
                && maze.task().is_walk() =>
            {
                heuristic != WalkHeuristic::Nearest && self.weight <= 1.0
            }
            None | Some(Heuristic::Zero) => true,
            _ if self.weight == 0.0 => true,
            // Both can overestimate a straight line at any angle.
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
            _ if self.fog.is_some() => false,
            Algorithm::Greedy | Algorithm::Dfs | Algorithm::Theta => false,
            Algorithm::DStar => true,
            Algorithm::Tour => !maze.task().is_walk(),
            Algorithm::Bfs | Algorithm::Iddfs => !maze.is_diagonal() && !maze.has_terrain(),
            _ => self.is_admissible(maze) && self.goal_test == GoalTest::Late,
        }
    }
}
