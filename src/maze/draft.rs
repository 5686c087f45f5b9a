//! A maze as read or drawn, and the one checked door from there to a [`Maze`].

use super::{Legend, Maze, Tile};
use crate::board::{Grid, Point};
use crate::input::InputError;
use crate::names::named_enum;

named_enum! {
    /// An end of the path.
    pub(crate) enum End as "end" {
        Start = "start",
        Goal = "goal",
    }
}

impl End {
    pub fn mark(self) -> char {
        match self {
            Self::Start => 'S',
            Self::Goal => 'G',
        }
    }

    pub fn from_mark(mark: char) -> Option<Self> {
        Self::ALL.iter().copied().find(|end| end.mark().eq_ignore_ascii_case(&mark))
    }
}

/// What the command line says about a maze. It wins over the file.
#[derive(Clone, Debug, Default)]
pub(crate) struct Overrides {
    pub start: Option<String>,
    pub goal: Option<String>,
    pub diagonal: bool,
}

/// A maze that may still lack its ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Draft {
    pub name: Option<String>,
    pub description: Option<String>,
    pub tiles: Grid<Tile>,
    pub legend: Legend,
    /// The start and the goal, or the error to give if nothing else supplies them.
    pub ends: [Result<Point, InputError>; 2],
    pub diagonal: bool,
}

impl Draft {
    /// A draft without ends. `missing` makes the error for each.
    pub fn new(tiles: Grid<Tile>, missing: impl Fn(End, InputError) -> InputError) -> Self {
        let absent = |end| Err(missing(end, InputError::new(format!("the maze has no {end}"))));
        Self {
            name: None,
            description: None,
            tiles,
            legend: Legend::default(),
            ends: [End::Start, End::Goal].map(absent),
            diagonal: false,
        }
    }

    /// Reads a point for one of the ends, which must be on the board and open.
    pub fn parse_end(&self, end: End, text: &str) -> Result<Point, InputError> {
        let point = self.tiles.size().parse_point(text);
        self.open_end(end, point.map_err(|error| InputError::new(format!("{end}: {error}")))?)
    }

    pub fn open_end(&self, end: End, point: Point) -> Result<Point, InputError> {
        if self.tiles[point].is_open() {
            return Ok(point);
        }
        let name = self.tiles.size().name(point);
        Err(InputError::new(format!("the {end}, {name}, is on a stone"))
            .remedy("choose an empty point, or take the stone away"))
    }

    pub fn check(self, overrides: &Overrides) -> Result<Maze, InputError> {
        let resolve = |end: End, given: &Option<String>| match given {
            Some(text) => self.parse_end(end, text),
            None => self.open_end(end, self.ends[end as usize].clone()?),
        };
        Ok(Maze {
            start: resolve(End::Start, &overrides.start)?,
            goal: resolve(End::Goal, &overrides.goal)?,
            name: self.name,
            description: self.description,
            tiles: self.tiles,
            legend: self.legend,
            diagonal: self.diagonal || overrides.diagonal,
        })
    }
}
