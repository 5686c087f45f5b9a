//! Mazes: the checked [`Maze`], its loaders and writers, and generators.

mod arrays;
mod clearance;
mod draft;
mod editing;
mod float_costs;
mod generate;
mod moves;
mod read;
mod reading;
mod resolution;
mod scenario;
mod task;
mod tile;
mod writer;

use std::str::FromStr;

pub(crate) use clearance::grow_walls;
pub(crate) use draft::{Draft, End};
pub use editing::MazeError;
pub(crate) use float_costs::{Ground, MAX_COST, is_cost, whole_cost};
#[cfg(feature = "cli")]
pub(crate) use generate::{DEFAULT_DENSITY, MIN_SIDE};
pub use generate::{Kind, Recipe};
pub use moves::Corners;
#[cfg(feature = "pages")]
pub(crate) use read::Format;
pub(crate) use read::{Original, Radius};
pub use read::{ReadOptions, Spaces};
pub use reading::Reading;
pub(crate) use resolution::{Frame, Resolution, is_in_metres, parse_place};
pub use scenario::Scenario;
pub(crate) use task::Task;
pub(crate) use tile::{Legend, Tile};

use crate::board::{Grid, Point, Size};
use crate::util::InputError;
use float_costs::FloatCosts;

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
    /// `None` as long as the legend's whole costs are all there are.
    float_costs: Option<FloatCosts>,
    start: Point,
    /// The goals are sorted, and there is at least one.
    goals: Vec<Point>,
    diagonal: bool,
    corners: Corners,
    task: Task,
    pub(crate) resolution: Option<Resolution>,
}

impl Maze {
    /// Reads a maze file of any kind that stands alone: TOML, a board in text, a sheet, a nested
    /// list, SGF or a picture. Text may have any encoding and any line ends.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, InputError> {
        Draft::read(bytes)?.check()
    }

    /// Reads a map to [query between any points](crate::search::Solver::solve_between), such as a
    /// Moving AI `.map` file. An end that the file does not give is put on its first open point.
    pub fn map_from_bytes(bytes: &[u8]) -> Result<Self, InputError> {
        Draft::read(bytes)?.check_as_map()
    }

    /// Like [`from_bytes`](Self::from_bytes), with options that say how to read the file.
    ///
    /// ```
    /// use gomaze::maze::{Maze, ReadOptions, Spaces};
    ///
    /// // The spaces could be floor or gaps, so the file alone is refused.
    /// let file = b"S #\n# G";
    /// assert!(Maze::from_bytes(file).is_err());
    /// let options = ReadOptions::default().with_spaces(Spaces::Floor);
    /// assert_eq!(Maze::from_bytes_with(file, &options)?.width(), 3);
    /// # Ok::<(), gomaze::InputError>(())
    /// ```
    pub fn from_bytes_with(bytes: &[u8], options: &ReadOptions) -> Result<Self, InputError> {
        Draft::read_alone(bytes, options)?.check()
    }

    /// Like [`map_from_bytes`](Self::map_from_bytes), with options that say how to read the file.
    ///
    /// ```
    /// use gomaze::board::Point;
    /// use gomaze::maze::{Maze, ReadOptions};
    ///
    /// let options = ReadOptions::default().with_wall("0");
    /// let map = Maze::map_from_bytes_with(b"[[0, 1, 1], [1, 1, 1]]", &options)?;
    /// assert_eq!(map.cost(Point::new(0, 0)), None);
    /// # Ok::<(), gomaze::InputError>(())
    /// ```
    pub fn map_from_bytes_with(bytes: &[u8], options: &ReadOptions) -> Result<Self, InputError> {
        Draft::read_alone(bytes, options)?.check_as_map()
    }

    /// One of the mazes that come with gomaze, numbered 1 to 5.
    pub fn example(number: usize) -> Option<Self> {
        Self::example_source(number)?.parse().ok()
    }

    pub(crate) fn example_source(number: usize) -> Option<&'static str> {
        EXAMPLES.get(number.checked_sub(1)?).copied()
    }

    /// The name that its file gives it.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Reads a point of this maze: a Go coordinate such as `D4`, or `x,y` from 0 at the top left.
    pub fn parse_point(&self, text: &str) -> Result<Point, InputError> {
        let point = self.size().parse_point(text);
        point.map_err(|error| InputError::new(error.to_string()))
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

    /// Where a path ends; the first of the [goals](Self::goals), if there are several.
    pub fn goal(&self) -> Point {
        self.goals[0]
    }

    /// Every point where a path may end, in order. Most mazes have one.
    pub fn goals(&self) -> &[Point] {
        &self.goals
    }

    pub(crate) fn is_goal(&self, point: Point) -> bool {
        self.goals.binary_search(&point).is_ok()
    }

    /// Whether paths move in eight directions, not four.
    pub fn is_diagonal(&self) -> bool {
        self.diagonal
    }

    /// The cost of a straight step onto a point; `None` for a stone or a point off the board.
    ///
    /// A [float cost](Self::has_float_costs) is rounded up, to at most 255. For the cost itself, use
    /// [`cost_f64`](Self::cost_f64).
    #[inline]
    pub fn cost(&self, point: Point) -> Option<u8> {
        if self.has_float_costs() {
            return Some(self.cost_f64(point)?.ceil() as u8);
        }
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

    /// A length in points as metres, if there is a length and the maze has a resolution.
    pub(crate) fn metres(&self, points: Option<f64>) -> Option<f64> {
        Some(self.resolution?.metres(points?))
    }

    /// How its points lie in the real world, if its file says.
    pub(crate) fn frame(&self) -> Option<Frame> {
        self.resolution?.frame(self.size())
    }

    pub(crate) fn tiles(&self) -> &Grid<Tile> {
        &self.tiles
    }

    pub(crate) fn legend(&self) -> &Legend {
        &self.legend
    }

    /// Whether any point costs more than 1 to step onto, or the costs are floats.
    pub(crate) fn has_terrain(&self) -> bool {
        self.has_float_costs() || self.rough_points().next().is_some()
    }

    /// The tile of each point that costs more than 1 to step onto.
    pub(crate) fn rough_points(&self) -> impl Iterator<Item = &Tile> {
        let tiles = if self.legend.terrain().next().is_some() {
            self.tiles.cells()
        } else {
            &[]
        };
        tiles.iter().filter(|&&tile| self.legend.cost(tile) > 1)
    }
}

impl FromStr for Maze {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        Self::from_bytes(text.as_bytes())
    }
}
