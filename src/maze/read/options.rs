//! What a person can say about a maze file. An option wins over the file, and settles any doubt.

use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::board::Point;
use crate::maze::{Corners, MAX_SIDE};
use crate::util::{InputError, named_enum};

named_enum! {
    /// What the spaces in a board drawn as text mean. See [`ReadOptions::with_spaces`].
    #[non_exhaustive]
    pub enum Spaces as "meaning of spaces" {
        /// Each space is an open point, so `S #` is three points.
        Floor = "floor",
        /// Spaces only separate the marks, so `S #` is two points.
        Gaps = "gaps",
    }
}

/// How far a robot's centre keeps from the walls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Radius {
    Points(f64),
    Metres(f64),
}

impl Radius {
    const RANGE: RangeInclusive<f64> = 0.0..=MAX_SIDE as f64;
}

impl FromStr for Radius {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let length = |text: &str| {
            let length = text
                .trim()
                .parse()
                .ok()
                .filter(|length| Self::RANGE.contains(length));
            length.ok_or_else(|| format!("write 0 to {MAX_SIDE} points, or metres as 0.3m"))
        };
        match text.strip_suffix('m') {
            Some(metres) => length(metres).map(Self::Metres),
            None => length(text).map(Self::Points),
        }
    }
}

/// How to read a maze file that does not say everything itself.
///
/// Pass the options to [`Maze::from_bytes_with`](crate::maze::Maze::from_bytes_with) or
/// [`Maze::map_from_bytes_with`](crate::maze::Maze::map_from_bytes_with), which also check them. An
/// option wins over what the file says. By default, none is set.
///
/// ```
/// use gomaze::board::Point;
/// use gomaze::maze::{Maze, ReadOptions};
///
/// // In this sheet, tile 7 is a wall and the other numbers are costs.
/// let sheet = b"1,7,1\n1,3,1";
/// let options = ReadOptions::default()
///     .with_wall("7")
///     .with_costs(true)
///     .with_start(Point::new(0, 0))
///     .with_goal(Point::new(2, 0));
/// let maze = Maze::from_bytes_with(sheet, &options)?;
/// assert_eq!(gomaze::search::optimal_cost(&maze), Some(6.0));
/// # Ok::<(), gomaze::InputError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The start and the goals are text, because `D4` is a point only once the board's size is known.
    pub(crate) start: Option<String>,
    pub(crate) goals: Vec<String>,
    pub(crate) any_goal: bool,
    pub(crate) visit_all: bool,
    pub(crate) returns: bool,
    pub(crate) keys: bool,
    pub(crate) nearest: bool,
    pub(crate) diagonal: Option<bool>,
    pub(crate) corners: Option<Corners>,
    pub(crate) walls: Vec<String>,
    pub(crate) floors: Vec<String>,
    pub(crate) costs: bool,
    pub(crate) spaces: Option<Spaces>,
    pub(crate) index: Option<usize>,
    pub(crate) radius: Option<Radius>,
    pub(crate) threshold: Option<u8>,
    pub(crate) invert: bool,
    /// Whether a path may go round a picture's maze. Unless this says, it may if an end is outside
    /// or unknown.
    pub(crate) outside: Option<bool>,
}

impl ReadOptions {
    /// Starts at this point, in place of any start that the file gives.
    #[must_use]
    pub fn with_start(mut self, start: Point) -> Self {
        self.start = Some(start.to_string());
        self
    }

    /// Adds a goal. The goals that are added replace those of the file. More than one is an error
    /// without [`with_any_goal`](Self::with_any_goal).
    #[must_use]
    pub fn with_goal(mut self, goal: Point) -> Self {
        self.goals.push(goal.to_string());
        self
    }

    /// Allows several goals. A search then stops at the nearest one.
    #[must_use]
    pub fn with_any_goal(mut self, any_goal: bool) -> Self {
        self.any_goal = any_goal;
        self
    }

    /// Allows several goals, and asks for [a walk over all of them](crate::maze::Maze::set_visits_all).
    #[must_use]
    pub fn with_visit_all(mut self, visits_all: bool) -> Self {
        self.visit_all = visits_all;
        self
    }

    /// Asks for a walk over every goal that ends at the start.
    #[must_use]
    pub fn with_return(mut self, returns: bool) -> Self {
        self.returns = returns;
        self
    }

    /// Reads a small letter of a board in text as a key, its capital as a door, and `@` as the
    /// start. If there is no goal, the walk must collect every key.
    #[must_use]
    pub fn with_keys(mut self, letters_are_keys: bool) -> Self {
        self.keys = letters_are_keys;
        self
    }

    /// Moves a goal that cannot be reached to [the nearest point that
    /// can](crate::maze::Maze::nearest_reachable).
    #[must_use]
    pub fn with_nearest(mut self, goes_to_nearest: bool) -> Self {
        self.nearest = goes_to_nearest;
        self
    }

    /// Says when a diagonal step may cut a corner. Any rule but [`Corners::Never`] also allows eight
    /// moves, unless [`with_diagonal`](Self::with_diagonal) says otherwise.
    #[must_use]
    pub fn with_corners(mut self, corners: Corners) -> Self {
        self.corners = Some(corners);
        self
    }

    /// Allows eight moves, or only four, whatever the file says.
    #[must_use]
    pub fn with_diagonal(mut self, is_diagonal: bool) -> Self {
        self.diagonal = Some(is_diagonal);
        self
    }

    /// Adds one mark or tile number that means a wall, such as `"W"` or `"12"`, for a board in text.
    /// No other mark is then a wall, except a stone in TOML, or a word such as `inf`. If only walls
    /// are named, the other marks are floor.
    #[must_use]
    pub fn with_wall(mut self, mark: &str) -> Self {
        self.walls.push(mark.to_owned());
        self
    }

    /// Adds one mark or tile number that means floor, for a board in text. If only floor is named,
    /// every unknown mark is a wall.
    #[must_use]
    pub fn with_floor(mut self, mark: &str) -> Self {
        self.floors.push(mark.to_owned());
        self
    }

    /// Reads each number of a board in text, or of a NumPy array, as the cost of a step onto its point.
    #[must_use]
    pub fn with_costs(mut self, numbers_are_costs: bool) -> Self {
        self.costs = numbers_are_costs;
        self
    }

    /// Says whether the spaces of a board in text are floor, or only gaps between its marks. For a
    /// spreadsheet, says whether the blank rows and columns at its edge are floor.
    #[must_use]
    pub fn with_spaces(mut self, spaces: Spaces) -> Self {
        self.spaces = Some(spaces);
        self
    }

    /// Chooses one board of a text or SGF file that holds several. The first is number 1.
    #[must_use]
    pub fn with_index(mut self, index: usize) -> Self {
        self.index = Some(index);
        self
    }

    /// Closes every point within this distance of a wall, so that a round robot of this radius fits
    /// along any path. The distance is in points, from centre to centre, and from 0 to 8192.
    #[must_use]
    pub fn with_radius(mut self, points: f64) -> Self {
        self.radius = Some(Radius::Points(points));
        self
    }

    /// Takes each pixel of a picture for a wall if its grey level, from 0 for black to 255 for
    /// white, is below this one. Otherwise the threshold is found from the picture.
    #[must_use]
    pub fn with_threshold(mut self, level: u8) -> Self {
        self.threshold = Some(level);
        self
    }

    /// Says that the walls of a picture are lighter than its floor.
    #[must_use]
    pub fn with_invert(mut self, walls_are_light: bool) -> Self {
        self.invert = walls_are_light;
        self
    }

    /// Lets a path go round the outside of a maze in a picture. Otherwise the outside is closed once
    /// both ends are known to be inside; `false` also closes it in a map that has no ends.
    #[must_use]
    pub fn with_outside(mut self, is_allowed: bool) -> Self {
        self.outside = Some(is_allowed);
        self
    }

    /// Makes options from lists of the marks that are walls and that are floor, as people type
    /// them: with commas between the marks.
    #[cfg(feature = "pages")]
    pub(crate) fn from_mark_lists(walls: &[String], floors: &[String]) -> Result<Self, InputError> {
        let split = |list: &String| match list.as_str() {
            // A comma on its own is a mark.
            "," | "" => vec![list.clone()],
            _ => list
                .split(',')
                .filter(|mark| !mark.is_empty())
                .map(str::to_owned)
                .collect(),
        };
        let options = Self {
            walls: walls.iter().flat_map(split).collect(),
            floors: floors.iter().flat_map(split).collect(),
            ..Self::default()
        };
        options.check()?;
        Ok(options)
    }

    /// Finds the faults that the options have whatever the file holds.
    pub(super) fn check(&self) -> Result<(), InputError> {
        if let Some(mark) = self.walls.iter().find(|mark| self.floors.contains(mark)) {
            return Err(
                InputError::new(format!("{mark:?} cannot be both a wall and floor"))
                    .remedy_with_options("remove it from {wall} or from {floor}"),
            );
        }
        match self.radius {
            Some(Radius::Points(length) | Radius::Metres(length))
                if !Radius::RANGE.contains(&length) =>
            {
                Err(InputError::new(format!(
                    "the radius must be from 0 to {MAX_SIDE}, not {length}"
                )))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn allows_several_goals(&self) -> bool {
        self.any_goal || self.visit_all || self.returns
    }

    /// Whether the options say which pixels are walls.
    pub(super) fn explains_pixels(&self) -> bool {
        self.threshold.is_some() || self.invert
    }

    /// Whether the options say what any mark means.
    pub(crate) fn explains_marks(&self) -> bool {
        self.costs || !self.walls.is_empty() || !self.floors.is_empty()
    }
}
