//! What an algorithm precomputes about a maze before its first query.

use std::sync::Arc;

use super::static_tables::{StaticTables, Table};
use crate::board::Point;
use crate::maze::{Maze, Tile};
use crate::search::algorithms::dstar_lite;
use crate::search::algorithms::jump::{JumpTable, Scanner};
use crate::search::grid::goals::AnyOf;
use crate::search::grid::steps::{Exits, Steps};
use crate::search::hierarchy::{Budget, Hierarchy};
use crate::search::{Algorithm, Limit, Method, Progress, SearchError};
use crate::util::threads;

/// A caller's own estimate of the cost from a point to a goal.
pub(crate) type HeuristicFn = dyn Fn(Point, Point) -> f64 + Send + Sync;

/// What a search reads: the maze, its precomputed tables, and the caller's heuristic if there is
/// one.
#[derive(Clone, Copy)]
pub(crate) struct PreparedMaze<'a> {
    pub maze: &'a Maze,
    pub tables: &'a Tables,
    /// The algorithm to answer with, if its tables are there.
    pub algorithm: Algorithm,
    pub own_heuristic: Option<&'a HeuristicFn>,
}

/// All that is precomputed for one method on one maze.
#[derive(Debug)]
pub(crate) struct Tables {
    pub method: Method,
    exits: Exits,
    /// The scanner of JPS. JPS+ and the hierarchy keep one too, since they fall back on JPS after
    /// an edit.
    scanner: Option<Box<Scanner>>,
    /// An edit to the maze drops these tables.
    pub static_tables: Arc<StaticTables>,
}

/// The precomputed data that a query uses: the fastest kind that is up to date.
#[derive(Clone, Copy)]
pub(crate) enum Precomputed<'a> {
    Nothing,
    Scanner(&'a Scanner),
    JumpTable(&'a JumpTable),
    Hierarchy(&'a Hierarchy),
}

impl Tables {
    pub fn new(maze: &Maze, method: Method, progress: Progress) -> Result<Self, SearchError> {
        method.check_weight()?;
        let algorithm = method.algorithm;
        if method.walk_heuristic.is_some() && algorithm.uses_heuristic() && !maze.task().is_walk() {
            let why = "its heuristic is for a walk that visits every goal";
            return Err(SearchError::NotApplicable { algorithm, why });
        }
        let exits = Exits::of(maze);
        if let Some(why) = why_not_applicable(algorithm, &exits.steps(maze)) {
            return Err(SearchError::NotApplicable { algorithm, why });
        }
        let mut tables = Self::unprepared(maze, method, exits);
        tables.prepare(maze, progress);
        Ok(tables)
    }

    /// Tables for a hierarchy that is not built yet, and that need not apply.
    pub fn before_the_hierarchy(maze: &Maze) -> Self {
        Self::unprepared(maze, Algorithm::Hierarchy.into(), Exits::of(maze))
    }

    fn unprepared(maze: &Maze, method: Method, exits: Exits) -> Self {
        let mut tables = Self {
            method,
            exits,
            scanner: None,
            static_tables: Arc::default(),
        };
        tables.add_scanner(maze);
        tables
    }

    fn add_scanner(&mut self, maze: &Maze) {
        use Algorithm::{Hierarchy, Jps, JpsPlus};
        let steps = self.exits.steps(maze);
        if matches!(self.method.algorithm, Jps | JpsPlus | Hierarchy) && applies(Jps, &steps) {
            self.scanner
                .get_or_insert_with(|| Box::new(Scanner::new(&steps)));
        }
    }

    /// The static table that the method needs, if it needs one and the maze allows it.
    #[inline]
    pub fn wanted(&self, maze: &Maze) -> Option<Table> {
        let table = match self.method.algorithm {
            Algorithm::JpsPlus => Table::Jumps,
            Algorithm::Hierarchy => Table::Hierarchy,
            _ => return None,
        };
        applies(self.method.algorithm, &self.steps(maze)).then_some(table)
    }

    /// Builds whatever the method needs and the maze allows.
    pub fn prepare(&mut self, maze: &Maze, progress: Progress) {
        self.add_scanner(maze);
        if let Some(table) = self.wanted(maze) {
            self.static_tables.build(
                &self.steps(maze),
                table,
                self.method.budget,
                self.bytes_of_own(),
                progress,
            );
        }
    }

    /// Begins to build a static table on other threads. Unless the method says how many, one core is
    /// left for the queries.
    pub fn prepare_in_background(&self, maze: &Maze, table: Table) {
        let budget = self.method.budget;
        let spare_cores = threads::cores().saturating_sub(1).max(1);
        let threads = budget.threads.or(Some(spare_cores));
        self.static_tables.build_in_background(
            maze,
            table,
            Budget { threads, ..budget },
            self.bytes_of_own(),
        );
    }

    /// Updates the tables after an edit to one point. `before` is the point's old tile.
    pub fn apply_edit(&mut self, maze: &Maze, point: Point, before: Tile) {
        if self.static_tables.has_begun() {
            std::mem::take(&mut self.static_tables).abandon();
        }
        self.exits.apply_edit(maze, point, before);
        if let Some(scanner) = &mut self.scanner {
            scanner.apply_edit(&self.exits.steps(maze), point);
        }
    }

    #[inline]
    pub fn steps<'a>(&'a self, maze: &'a Maze) -> Steps<'a> {
        self.exits.steps(maze)
    }

    /// The method that answers now in the name of `asked`, with its data. It is JPS or A* if the
    /// table that `asked` needs is missing.
    #[inline]
    pub fn effective_method(&self, asked: Algorithm, steps: &Steps) -> (Method, Precomputed<'_>) {
        use Algorithm::{AStar, Hierarchy, Jps, JpsPlus, Theta, Tour};
        let scanner = self.scanner.as_deref().filter(|_| !steps.has_terrain);
        let (algorithm, precomputed) = match asked {
            Hierarchy if let Some(hierarchy) = self.static_tables.hierarchy() => {
                (Hierarchy, Precomputed::Hierarchy(hierarchy))
            }
            JpsPlus if let Some(jumps) = self.static_tables.jumps.get() => {
                (JpsPlus, Precomputed::JumpTable(jumps))
            }
            Jps | JpsPlus | Hierarchy if let Some(scanner) = scanner => {
                (Jps, Precomputed::Scanner(scanner))
            }
            Jps | JpsPlus | Hierarchy | Tour => (AStar, Precomputed::Nothing),
            Theta if steps.has_terrain => (AStar, Precomputed::Nothing),
            asked => (asked, Precomputed::Nothing),
        };
        (self.method.run_as(algorithm), precomputed)
    }

    /// Whether it is known without a search that no goal can be reached.
    #[inline]
    pub fn rules_out(&self, start: Point, goals: &[Point]) -> bool {
        self.static_tables.regions.get().is_some_and(|regions| {
            let region = regions.at(start);
            goals.iter().all(|&goal| regions.at(goal) != region)
        })
    }

    /// The limit of the budget that stopped preprocessing early, if one did.
    pub fn stopped_by(&self) -> Option<Limit> {
        self.static_tables.stopped_by()
    }

    pub fn bytes(&self) -> usize {
        self.bytes_of_own() + self.static_tables.bytes()
    }

    fn bytes_of_own(&self) -> usize {
        self.exits.bytes() + self.scanner.as_deref().map_or(0, Scanner::bytes)
    }
}

impl Drop for Tables {
    fn drop(&mut self) {
        self.static_tables.abandon();
    }
}

impl<'a> PreparedMaze<'a> {
    pub fn new(maze: &'a Maze, tables: &'a Tables) -> Self {
        Self {
            maze,
            tables,
            algorithm: tables.method.algorithm,
            own_heuristic: None,
        }
    }

    /// The algorithm that answers now.
    pub fn effective_algorithm(&self) -> Algorithm {
        let steps = self.tables.steps(self.maze);
        self.tables
            .effective_method(self.algorithm, &steps)
            .0
            .algorithm
    }
}

fn applies(algorithm: Algorithm, steps: &Steps) -> bool {
    why_not_applicable(algorithm, steps).is_none()
}

/// Why an algorithm cannot search a maze.
fn why_not_applicable(algorithm: Algorithm, steps: &Steps) -> Option<&'static str> {
    let jumps = matches!(algorithm, Algorithm::Jps | Algorithm::JpsPlus);
    if (jumps || matches!(algorithm, Algorithm::Theta | Algorithm::Hierarchy))
        && steps.maze.cuts_corners()
    {
        Some("it never cuts the corner of a stone, and steps in this maze may")
    } else if algorithm == Algorithm::Hierarchy && steps.maze.has_float_costs() {
        Some("its tables hold whole costs from 1 to 255, and this maze has others")
    } else if algorithm == Algorithm::DStar && !dstar_lite::can_count(steps.maze) {
        Some(
            "it needs exact sums, and the costs of this maze are too far apart; write inf for a wall",
        )
    } else if algorithm == Algorithm::Theta && steps.has_terrain {
        Some("straight lines need every open point to cost the same, and this maze has terrain")
    } else if jumps && steps.has_terrain {
        Some("jumps need every open point to cost the same, and this maze has terrain")
    } else if jumps && !steps.maze.is_diagonal() {
        Some("jumps need diagonal moves, and this maze has none")
    } else if jumps && steps.maze.goals().len() > AnyOf::MAX_TARGETS {
        Some("each jump must look out for every goal, and this maze has too many")
    } else {
        None
    }
}
