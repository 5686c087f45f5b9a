//! A map that is ready to be searched, for a game or a robot to own, share and edit.

use std::sync::atomic::{AtomicU64, Ordering};

use super::dispatch::tables::{PreparedMaze, Tables};
use super::{Algorithm, Limit, Method, SearchError};
use crate::board::Point;
use crate::maze::{Maze, MazeError};

/// A maze, with all that a method works out about it beforehand.
///
/// Threads share one, and each asks it with a [`Searcher`](super::Searcher) of its own. It owns its
/// maze, so its tables learn of every edit. Those that an edit drops [come back by
/// themselves](Self::set_prepares_itself).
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
    prepares_itself: bool,
    /// The iterations of the queries since the last edit, as long as tables are missing.
    work: AtomicU64,
    /// The work after which the tables are rebuilt. It grows while edits cut each rebuild short.
    work_to_wait_for: u64,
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
        let tables = Tables::new(&maze, method.into(), &progress)?;
        Ok(Self::with_tables(maze, tables))
    }

    /// For a caller that chooses among A*, JPS and the hierarchy. The first
    /// [`prepare_if_due`](Self::prepare_if_due) begins to prepare the hierarchy.
    pub(crate) fn before_the_hierarchy(mut maze: Maze) -> Self {
        maze.gather_ends();
        let tables = Tables::before_the_hierarchy(&maze);
        Self::with_tables(maze, tables)
    }

    fn with_tables(maze: Maze, tables: Tables) -> Self {
        Self {
            maze,
            tables,
            prepares_itself: true,
            work: AtomicU64::new(0),
            work_to_wait_for: 0,
        }
    }

    /// The maze, with all edits so far.
    pub fn maze(&self) -> &Maze {
        &self.maze
    }

    /// The algorithm that answers queries now.
    ///
    /// The tables of `jps-plus` and `hierarchy` cannot be updated, so the first edit drops them.
    /// Until they are rebuilt, `jps` answers where it applies, and `astar` elsewhere.
    pub fn algorithm(&self) -> Algorithm {
        self.prepared().effective_algorithm()
    }

    pub(crate) fn can_answer_with(&self, algorithm: Algorithm) -> bool {
        PreparedMaze {
            algorithm,
            ..self.prepared()
        }
        .effective_algorithm()
            == algorithm
    }

    /// Whether preparing stopped at its budget, so that queries are slower than they could be.
    pub fn is_cut_short(&self) -> bool {
        self.stopped_by().is_some()
    }

    /// Sets whether the tables that edits have dropped come back by themselves, as they do by default.
    ///
    /// The first query after an edit starts a thread that rebuilds them from a copy of the maze. No
    /// query waits for it, and the next edit stops it. Each time that happens, the pathfinder waits
    /// for twice as much searching before it tries again, so a map that never rests wastes little.
    ///
    /// Which of several shortest paths a query finds then depends on timing. If runs must repeat
    /// exactly, turn this off and call [`prepare`](Self::prepare). In a browser you must do so too.
    pub fn set_prepares_itself(&mut self, prepares_itself: bool) {
        self.prepares_itself = prepares_itself;
    }

    /// Notes the iterations of a query, and begins to rebuild any missing tables once that is due.
    #[inline]
    pub(crate) fn prepare_if_due(&self, iterations: u64) {
        if self.prepares_itself
            && !self.tables.static_tables.has_begun()
            && let Some(table) = self.tables.wanted(&self.maze)
            && self.work.fetch_add(iterations, Ordering::Relaxed) + iterations
                >= self.work_to_wait_for
        {
            self.tables.prepare_in_background(&self.maze, table);
        }
    }

    /// Rebuilds the tables that edits have dropped, if there are any, and waits until they are ready.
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
            self.note_an_edit();
            self.tables.apply_edit(&self.maze, point, tile);
        }
        Ok(())
    }

    fn note_an_edit(&mut self) {
        *self.work.get_mut() = 0;
        let rebuild = &self.tables.static_tables;
        if !rebuild.has_begun() {
            return;
        }
        if rebuild.has_finished() {
            self.work_to_wait_for = 0;
        } else {
            // At the least, the work should outweigh copying the maze and starting a thread.
            let least = self.maze.size().area() as u64 / 16 + 1000;
            self.work_to_wait_for = least.max(2 * self.work_to_wait_for);
        }
    }

    pub(crate) fn prepared(&self) -> PreparedMaze<'_> {
        PreparedMaze::new(&self.maze, &self.tables)
    }

    pub(crate) fn stopped_by(&self) -> Option<Limit> {
        self.tables.stopped_by()
    }
}
