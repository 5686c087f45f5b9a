//! Mazes: the checked [`Maze`], its loaders and writers, and generators.

mod diagram;
mod draft;
mod editing;
pub(crate) mod generate;
mod moving_ai;
pub(crate) mod scenario;
mod sgf_file;
mod tile;
mod toml_file;
mod writer;

use std::str::FromStr;

pub(crate) use draft::{Draft, End, Overrides};
pub(crate) use tile::{Legend, Tile};

use crate::board::{Grid, Point, Size};
use crate::input::{self, InputError};

/// The most points along either side of a maze.
pub(crate) const MAX_SIDE: u16 = 8192;

const EXAMPLES: [&str; 5] = [
    include_str!("../../mazes/1.toml"),
    include_str!("../../mazes/2.toml"),
    include_str!("../../mazes/3.toml"),
    include_str!("../../mazes/4.toml"),
    include_str!("../../mazes/5.toml"),
];

/// A board of stones and terrain, with a start and a goal on open points.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    pub(crate) name: Option<String>,
    pub(crate) description: Option<String>,
    tiles: Grid<Tile>,
    legend: Legend,
    start: Point,
    goal: Point,
    diagonal: bool,
}

impl Maze {
    /// Reads a maze file (TOML, SGF or a bare diagram), in any encoding and with any line ends.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, InputError> {
        Draft::read(bytes)?.check(&Overrides::default())
    }

    /// Reads a map to [query between any points](crate::search::Solver::solve_between), such as a
    /// Moving AI `.map` file. An end that the file does not give is put on its first open point.
    pub fn map_from_bytes(bytes: &[u8]) -> Result<Self, InputError> {
        let mut draft = Draft::read(bytes)?;
        let open = draft.tiles.iter().find(|(_, tile)| tile.is_open()).map(|(point, _)| point);
        let open = open.ok_or_else(|| InputError::new("the map has no open point"))?;
        draft.ends = draft.ends.map(|end| end.or(Ok(open)));
        draft.check(&Overrides::default())
    }

    /// One of the mazes that come with gomaze, numbered 1 to 5.
    pub fn example(number: usize) -> Option<Self> {
        Self::example_source(number)?.parse().ok()
    }

    pub(crate) fn example_source(number: usize) -> Option<&'static str> {
        EXAMPLES.get(number.checked_sub(1)?).copied()
    }

    pub(crate) fn with_diagonals(self) -> Self {
        Self { diagonal: true, ..self }
    }

    /// The name that its file gives it.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The number of columns.
    pub fn width(&self) -> u16 {
        self.size().width
    }

    /// The number of rows.
    pub fn height(&self) -> u16 {
        self.size().height
    }

    /// Where a path begins.
    pub fn start(&self) -> Point {
        self.start
    }

    /// Where a path ends.
    pub fn goal(&self) -> Point {
        self.goal
    }

    /// Whether paths move in eight directions, not four.
    pub fn is_diagonal(&self) -> bool {
        self.diagonal
    }

    /// The cost of a straight step onto a point; `None` for a stone or a point off the board.
    #[inline]
    pub fn cost(&self, point: Point) -> Option<u8> {
        Some(self.legend.cost(*self.tiles.get(point)?)).filter(|&cost| cost > 0)
    }

    #[inline]
    pub(crate) fn is_open(&self, point: Point) -> bool {
        self.tiles.get(point).is_some_and(|tile| tile.is_open())
    }

    #[inline]
    pub(crate) fn size(&self) -> Size {
        self.tiles.size()
    }

    pub(crate) fn tiles(&self) -> &Grid<Tile> {
        &self.tiles
    }

    pub(crate) fn legend(&self) -> &Legend {
        &self.legend
    }

    /// Whether any point costs more than 1 to step onto.
    pub(crate) fn has_terrain(&self) -> bool {
        self.legend.terrain().next().is_some()
            && self.tiles.cells().iter().any(|&tile| self.legend.cost(tile) > 1)
    }
}

impl FromStr for Maze {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        Self::from_bytes(text.as_bytes())
    }
}

impl Draft {
    /// Reads a maze file of any format.
    pub(crate) fn read(bytes: &[u8]) -> Result<Self, InputError> {
        let source = &*input::decode(bytes);
        let is_key =
            |line: &str| line.split_once('=').is_some_and(|(key, _)| !key.trim().is_empty());
        if moving_ai::is_map(source) {
            moving_ai::read(source)
        } else if scenario::is_scenario_file(source) {
            Err(InputError::new("this is a scenario file, not a maze")
                .remedy("run it with `gomaze bench`"))
        } else if sgf_file::is_sgf(source) {
            sgf_file::read(bytes)
        } else if source.lines().any(is_key) || source.contains("'''") {
            toml_file::read(source)
        } else {
            diagram::read_bare(source)
        }
    }
}
