//! A map that is ready to be searched, for a game or a robot to own, share and edit.

use super::dispatch::tables::Tables;
use super::searcher::Ground;
use super::{Algorithm, Method, SearchError};
use crate::board::Point;
use crate::maze::{Maze, MazeError};

/// A maze, with all that a method works out about it beforehand.
///
/// Threads share one, and each asks it with a [`Searcher`](super::Searcher) of its own. It owns its
/// maze, so no edit can pass its tables by.
///
/// ```
/// use gomaze::board::Point;
/// use gomaze::maze::Maze;
/// use gomaze::search::{Algorithm, Pathfinder, Searcher};
///
/// let mut map = Pathfinder::new(Maze::new(5, 2)?, Algorithm::Hierarchy)?;
/// let (mut searcher, start, goal) = (Searcher::new(), Point::new(0, 0), Point::new(4, 0));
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

    /// The same, and tells `progress` how much of a hierarchy is done, from 0 to 1.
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

    /// The maze as it stands.
    pub fn maze(&self) -> &Maze {
        &self.maze
    }

    /// The algorithm that answers now.
    ///
    /// The tables of `jps-plus` and `hierarchy` cannot follow an edit, so the first one drops them.
    /// Until [`prepare`](Self::prepare), `jps` answers where it applies, and `astar` elsewhere.
    pub fn algorithm(&self) -> Algorithm {
        self.tables
            .answering(&self.tables.steps(&self.maze))
            .0
            .algorithm
    }

    /// Whether preparing stopped at its budget, so that queries are slower than they could be.
    pub fn is_cut_short(&self) -> bool {
        self.tables.stopped_by().is_some()
    }

    /// Builds again what edits have dropped. If they dropped nothing, it does nothing.
    pub fn prepare(&mut self) {
        self.tables.prepare(&self.maze, &|_| {});
    }

    /// Closes a point. The last open one cannot be closed.
    pub fn set_wall(&mut self, point: Point) -> Result<(), MazeError> {
        self.maze.move_ends_off(point);
        self.edit(point, |maze| maze.set_wall(point))
    }

    /// Opens a point, at this cost for a straight step onto it. Plain ground costs 1.
    pub fn set_cost(&mut self, point: Point, cost: u8) -> Result<(), MazeError> {
        self.edit(point, |maze| maze.set_cost(point, cost))
    }

    fn edit(
        &mut self,
        point: Point,
        change: impl FnOnce(&mut Maze) -> Result<(), MazeError>,
    ) -> Result<(), MazeError> {
        let before = self.maze.cost(point);
        change(&mut self.maze)?;
        if self.maze.cost(point) != before {
            self.tables.follow_edit(&self.maze, point, before);
        }
        Ok(())
    }

    pub(crate) fn ground(&self) -> Ground<'_> {
        Ground {
            maze: &self.maze,
            tables: &self.tables,
            own_heuristic: None,
        }
    }
}
