//! What an algorithm works out about a maze before its first query.

use crate::board::Point;
use crate::maze::Maze;
use crate::search::algorithms::jump::{JumpTable, Scanner};
use crate::search::grid::goals::AnyOf;
use crate::search::grid::steps::{Exits, Steps};
use crate::search::hierarchy::{Hierarchy, Outcome, Regions};
use crate::search::{Algorithm, Limit, Method, Progress, SearchError};

#[derive(Debug)]
pub(crate) struct Tables {
    pub method: Method,
    exits: Exits,
    /// Wherever jumps apply, for the algorithms that jump or may have to fall back on it.
    scanner: Option<Box<Scanner>>,
    /// An edit empties this.
    fixed: Fixed,
}

/// The tables that cannot follow an edit.
#[derive(Debug, Default)]
struct Fixed {
    jumps: Option<JumpTable>,
    regions: Option<Regions>,
    hierarchy: Option<Hierarchy>,
    stopped_by: Option<Limit>,
}

/// The best table that is up to date.
#[derive(Clone, Copy)]
pub(crate) enum Aid<'a> {
    Nothing,
    Scanner(&'a Scanner),
    JumpTable(&'a JumpTable),
    Hierarchy(&'a Hierarchy),
}

impl Tables {
    pub fn new(maze: &Maze, method: Method, progress: Progress) -> Result<Self, SearchError> {
        if !(0.0..=Method::MAX_WEIGHT).contains(&method.weight) {
            return Err(SearchError::Weight(method.weight));
        }
        let (algorithm, exits) = (method.algorithm, Exits::of(maze));
        if let Some(why) = objection(algorithm, &exits.steps(maze)) {
            return Err(SearchError::NotApplicable { algorithm, why });
        }
        let mut tables = Self {
            method,
            exits,
            scanner: None,
            fixed: Fixed::default(),
        };
        tables.prepare(maze, progress);
        Ok(tables)
    }

    /// Builds whatever the method needs and the maze allows.
    pub fn prepare(&mut self, maze: &Maze, progress: Progress) {
        use Algorithm::{Hierarchy as Contracted, Jps, JpsPlus};
        let (algorithm, steps) = (self.method.algorithm, self.exits.steps(maze));
        let can_jump = objection(Jps, &steps).is_none();
        if matches!(algorithm, Jps | JpsPlus | Contracted) && can_jump {
            self.scanner
                .get_or_insert_with(|| Box::new(Scanner::new(&steps)));
        }
        if algorithm == JpsPlus && can_jump {
            self.fixed
                .jumps
                .get_or_insert_with(|| JumpTable::new(&steps));
        } else if algorithm == Contracted && self.fixed.regions.is_none() {
            let regions = Regions::of(maze);
            let held = regions.bytes() + self.bytes();
            let Outcome {
                hierarchy,
                stopped_by,
            } = Hierarchy::prepare(&steps, &regions, (self.method.budget, held), progress);
            self.fixed = Fixed {
                jumps: None,
                regions: Some(regions),
                hierarchy,
                stopped_by,
            };
        }
    }

    /// Takes in a change to one point of the maze, which cost `before`.
    pub fn follow_edit(&mut self, maze: &Maze, point: Point, before: Option<u8>) {
        self.fixed = Fixed::default();
        self.exits.follow_edit(maze, point, before);
        if let Some(scanner) = &mut self.scanner {
            scanner.follow_edit(&self.exits.steps(maze), point);
        }
    }

    #[inline]
    pub fn steps<'a>(&'a self, maze: &'a Maze) -> Steps<'a> {
        self.exits.steps(maze)
    }

    /// What answers now: the method asked for, or JPS or A* in place of one that lacks its table.
    #[inline]
    pub fn answering(&self, steps: &Steps) -> (Method, Aid<'_>) {
        let (algorithm, aid) = match (&self.fixed, &self.scanner) {
            (
                Fixed {
                    hierarchy: Some(hierarchy),
                    ..
                },
                _,
            ) => (Algorithm::Hierarchy, Aid::Hierarchy(hierarchy)),
            (
                Fixed {
                    jumps: Some(jumps), ..
                },
                _,
            ) => (Algorithm::JpsPlus, Aid::JumpTable(jumps)),
            (_, Some(scanner)) if !steps.has_terrain => (Algorithm::Jps, Aid::Scanner(scanner)),
            _ => match self.method.algorithm {
                Algorithm::Jps | Algorithm::JpsPlus | Algorithm::Hierarchy => {
                    (Algorithm::AStar, Aid::Nothing)
                }
                Algorithm::Theta if steps.has_terrain => (Algorithm::AStar, Aid::Nothing),
                asked => (asked, Aid::Nothing),
            },
        };
        (self.method.run_as(algorithm), aid)
    }

    /// Whether it is known without a search that no goal can be reached.
    #[inline]
    pub fn rules_out(&self, start: Point, goals: &[Point]) -> bool {
        self.fixed.regions.as_ref().is_some_and(|regions| {
            let region = regions.at(start);
            goals.iter().all(|&goal| regions.at(goal) != region)
        })
    }

    /// The limit at which preparing stopped short.
    pub fn stopped_by(&self) -> Option<Limit> {
        self.fixed.stopped_by
    }

    pub fn bytes(&self) -> usize {
        let Fixed {
            jumps,
            regions,
            hierarchy,
            ..
        } = &self.fixed;
        self.exits.bytes()
            + self.scanner.as_deref().map_or(0, Scanner::bytes)
            + jumps.as_ref().map_or(0, JumpTable::bytes)
            + regions.as_ref().map_or(0, Regions::bytes)
            + hierarchy.as_ref().map_or(0, Hierarchy::bytes)
    }
}

/// Why an algorithm cannot search a maze.
fn objection(algorithm: Algorithm, steps: &Steps) -> Option<&'static str> {
    let jumps = matches!(algorithm, Algorithm::Jps | Algorithm::JpsPlus);
    if algorithm == Algorithm::Theta && steps.has_terrain {
        Some("straight lines need every open point to cost the same, and this maze has terrain")
    } else if jumps && steps.has_terrain {
        Some("jumps need every open point to cost the same, and this maze has terrain")
    } else if jumps && !steps.maze.is_diagonal() {
        Some("jumps need diagonal moves (--diagonal), and this maze has none")
    } else if jumps && steps.maze.goals().len() > AnyOf::MAX_AIMED_AT {
        Some("each jump must look out for every goal, and this maze has too many")
    } else {
        None
    }
}
