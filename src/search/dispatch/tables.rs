//! What an algorithm precomputes about a maze before its first query.

use crate::board::Point;
use crate::maze::{Maze, Tile};
use crate::search::algorithms::jump::{JumpTable, Scanner};
use crate::search::grid::goals::AnyOf;
use crate::search::grid::steps::{Exits, Steps};
use crate::search::hierarchy::{Hierarchy, Preprocessed, Regions};
use crate::search::{Algorithm, Limit, Method, Progress, SearchError};

/// A caller's own estimate of the cost from a point to a goal.
pub(crate) type HeuristicFn = dyn Fn(Point, Point) -> f64 + Send + Sync;

/// What a search reads: the maze, its precomputed tables, and the caller's heuristic if there is
/// one.
#[derive(Clone, Copy)]
pub(crate) struct PreparedMaze<'a> {
    pub maze: &'a Maze,
    pub tables: &'a Tables,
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
    static_tables: StaticTables,
}

/// The tables that cannot be updated after an edit.
#[derive(Debug, Default)]
struct StaticTables {
    jumps: Option<JumpTable>,
    regions: Option<Regions>,
    hierarchy: Option<Hierarchy>,
    stopped_by: Option<Limit>,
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
        let mut tables = Self {
            method,
            exits,
            scanner: None,
            static_tables: StaticTables::default(),
        };
        tables.prepare(maze, progress);
        Ok(tables)
    }

    /// Builds whatever the method needs and the maze allows.
    pub fn prepare(&mut self, maze: &Maze, progress: Progress) {
        use Algorithm::{Hierarchy as Contracted, Jps, JpsPlus};
        let algorithm = self.method.algorithm;
        let steps = self.exits.steps(maze);
        let can_jump = why_not_applicable(Jps, &steps).is_none();
        if matches!(algorithm, Jps | JpsPlus | Contracted) && can_jump {
            self.scanner
                .get_or_insert_with(|| Box::new(Scanner::new(&steps)));
        }
        if algorithm == JpsPlus && can_jump {
            self.static_tables
                .jumps
                .get_or_insert_with(|| JumpTable::new(&steps));
        } else if algorithm == Contracted
            && self.static_tables.regions.is_none()
            && !maze.has_float_costs()
        {
            let regions = Regions::of(maze);
            let held = regions.bytes() + self.bytes();
            let Preprocessed {
                hierarchy,
                stopped_by,
            } = Hierarchy::prepare(&steps, &regions, (self.method.budget, held), progress);
            self.static_tables = StaticTables {
                jumps: None,
                regions: Some(regions),
                hierarchy,
                stopped_by,
            };
        }
    }

    /// Updates the tables after an edit to one point. `before` is the point's old tile.
    pub fn apply_edit(&mut self, maze: &Maze, point: Point, before: Tile) {
        self.static_tables = StaticTables::default();
        self.exits.apply_edit(maze, point, before);
        if let Some(scanner) = &mut self.scanner {
            scanner.apply_edit(&self.exits.steps(maze), point);
        }
    }

    #[inline]
    pub fn steps<'a>(&'a self, maze: &'a Maze) -> Steps<'a> {
        self.exits.steps(maze)
    }

    /// The method that answers queries now, with its data. It is the method that was asked for, or
    /// JPS or A* if that method's table is missing.
    #[inline]
    pub fn effective_method(&self, steps: &Steps) -> (Method, Precomputed<'_>) {
        let (algorithm, precomputed) = match (&self.static_tables, &self.scanner) {
            (
                StaticTables {
                    hierarchy: Some(hierarchy),
                    ..
                },
                _,
            ) => (Algorithm::Hierarchy, Precomputed::Hierarchy(hierarchy)),
            (
                StaticTables {
                    jumps: Some(jumps), ..
                },
                _,
            ) => (Algorithm::JpsPlus, Precomputed::JumpTable(jumps)),
            (_, Some(scanner)) if !steps.has_terrain => {
                (Algorithm::Jps, Precomputed::Scanner(scanner))
            }
            _ => match self.method.algorithm {
                Algorithm::Jps | Algorithm::JpsPlus | Algorithm::Hierarchy | Algorithm::Tour => {
                    (Algorithm::AStar, Precomputed::Nothing)
                }
                Algorithm::Theta if steps.has_terrain => (Algorithm::AStar, Precomputed::Nothing),
                asked => (asked, Precomputed::Nothing),
            },
        };
        (self.method.run_as(algorithm), precomputed)
    }

    /// Whether it is known without a search that no goal can be reached.
    #[inline]
    pub fn rules_out(&self, start: Point, goals: &[Point]) -> bool {
        self.static_tables.regions.as_ref().is_some_and(|regions| {
            let region = regions.at(start);
            goals.iter().all(|&goal| regions.at(goal) != region)
        })
    }

    /// The limit of the budget that stopped preprocessing early, if one did.
    pub fn stopped_by(&self) -> Option<Limit> {
        self.static_tables.stopped_by
    }

    pub fn bytes(&self) -> usize {
        let StaticTables {
            jumps,
            regions,
            hierarchy,
            ..
        } = &self.static_tables;
        self.exits.bytes()
            + self.scanner.as_deref().map_or(0, Scanner::bytes)
            + jumps.as_ref().map_or(0, JumpTable::bytes)
            + regions.as_ref().map_or(0, Regions::bytes)
            + hierarchy.as_ref().map_or(0, Hierarchy::bytes)
    }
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
