//! A map that is ready to be searched, for a game or a robot to own, share and edit.

use super::dispatch::tables::{PreparedMaze, Tables};
use super::{Algorithm, Method, SearchError};
use crate::board::Point;
use crate::maze::{Maze, MazeError};

/// A maze, with all that a method works out about it beforehand.
///
/// Threads share one, and each asks it with a [`Searcher`](super::Searcher) of its own. It owns its
/// maze, so its tables learn of every edit.
///
/// ```
/// use gomaze::board::Point;
/// use gomaze::maze::Maze;
/// use gomaze::search::{Algorithm, Pathfinder, Searcher};
///
/// let mut map = Pathfinder::new(Maze::new(5, 2)?, Algorithm::Hierarchy)?;
/// let mut searcher = Searcher::new();
/// let start = Point::new(0, 0);
/// let goal = Point::new(4, 0);
/// assert_eq!(searcher.solve_between(&map, start, goal)?.cost, Some(4.0));
///
/// map.set_wall(Point::new(2, 0))?;
/// assert_eq!(map.algorithm(), Algorithm::AStar);
/// assert_eq!(searcher.solve_between(&map, start, goal)?.cost, Some(6.0));
/// map.prepare();
/// assert_eq!(map.algorithm(), Algorithm::Hierarchy);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Pathfinder {
    maze: Maze,
    tables: Tables,
}

impl Pathfinder {
    /// Prepares a maze for an [`Algorithm`] or a [`Method`]. The maze's own start and goal play no part.
    pub fn new(maze: Maze, method: impl Into<Method>) -> Result<Self, SearchError> {
        Self::with_progress(maze, method, |_| {})
    }

    /// Like [`Pathfinder::new`], and calls `progress` with the part of a hierarchy that is built,
    /// from 0 to 1.
    pub fn with_progress(
        mut maze: Maze,
        method: impl Into<Method>,
        progress: impl Fn(f64) + Sync,
    ) -> Result<Self, SearchError> {
        maze.gather_ends();
        Ok(Self {
            tables: Tables::new(&maze, method.into(), &progress)?,
            maze,
        })
    }

    /// The maze, with all edits so far.
    pub fn maze(&self) -> &Maze {
        &self.maze
    }

    /// The algorithm that answers queries now.
    ///
    /// The tables of `jps-plus` and `hierarchy` cannot be updated, so the first edit drops them.
    /// Until you call [`prepare`](Self::prepare), `jps` answers where it applies, and `astar`
    /// elsewhere.
    pub fn algorithm(&self) -> Algorithm {
        self.tables
            .effective_method(&self.tables.steps(&self.maze))
            .0
            .algorithm
    }

    /// Whether preparing stopped at its budget, so that queries are slower than they could be.
    pub fn is_cut_short(&self) -> bool {
        self.tables.stopped_by().is_some()
    }

    /// Rebuilds the tables that edits have dropped, if there are any.
    pub fn prepare(&mut self) {
        self.tables.prepare(&self.maze, &|_| {});
    }

    /// Makes a point a wall. The last open point cannot become one.
    pub fn set_wall(&mut self, point: Point) -> Result<(), MazeError> {
        self.maze.move_ends_off(point);
        self.edit(point, |maze| maze.set_wall(point))
    }

    /// Makes a point open, and sets the cost of a straight step onto it. Without terrain that cost
    /// is 1.
    pub fn set_cost(&mut self, point: Point, cost: u8) -> Result<(), MazeError> {
        self.edit(point, |maze| maze.set_cost(point, cost))
    }

    /// Like [`set_cost`](Self::set_cost), with any cost above 0. Infinity makes the point a wall.
    pub fn set_cost_f64(&mut self, point: Point, cost: f64) -> Result<(), MazeError> {
        if cost == f64::INFINITY {
            return self.set_wall(point);
        }
        self.edit(point, |maze| maze.set_cost_f64(point, cost))
    }

    fn edit(
        &mut self,
        point: Point,
        change: impl FnOnce(&mut Maze) -> Result<(), MazeError>,
    ) -> Result<(), MazeError> {
        let tile = *self
            .maze
            .tiles()
            .get(point)
            .ok_or(MazeError::OffBoard(point))?;
        let ground = |maze: &Maze| (maze.cost_f64(point), maze.has_float_costs());
        let before = ground(&self.maze);
        change(&mut self.maze)?;
        if ground(&self.maze) != before {
            self.tables.apply_edit(&self.maze, point, tile);
        }
        Ok(())
    }

    pub(crate) fn prepared(&self) -> PreparedMaze<'_> {
        PreparedMaze {
            maze: &self.maze,
            tables: &self.tables,
            own_heuristic: None,
        }
    }
}
