//! A maze as it was read or drawn, before it is checked and becomes a [`Maze`].

use ordered_float::OrderedFloat;

use super::float_costs::FloatCosts;
use super::{
    Corners, Ground, Legend, Maze, Original, ReadOptions, Resolution, Task, Tile, parse_place,
};
use crate::board::{Grid, Point};
use crate::util::{InputError, named_enum};

named_enum! {
    /// The start or the goal. The code calls these two the ends of a maze.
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

    /// What to do about a file that has two of this end, for [`InputError::remedy_with_options`].
    pub fn remedy_for_a_second(self) -> &'static str {
        match self {
            Self::Start => "keep one of them",
            Self::Goal => {
                "keep one of them, or give {any_goal} to stop at the nearest, or {visit all} to visit them all"
            }
        }
    }

    pub fn from_mark(mark: char) -> Option<Self> {
        Self::ALL
            .iter()
            .copied()
            .find(|end| end.mark().eq_ignore_ascii_case(&mark))
    }
}

/// A maze that may still lack its ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Draft {
    pub name: Option<String>,
    pub description: Option<String>,
    pub tiles: Grid<Tile>,
    pub legend: Legend,
    /// The costs of the open points that have no terrain of the legend, if they are not all 1.
    pub own_costs: Option<Grid<OrderedFloat<f64>>>,
    /// The start and the first goal, or the error to give if nothing else supplies them.
    pub ends: [Result<Point, InputError>; 2],
    pub further_goals: Vec<Point>,
    pub diagonal: bool,
    pub corners: Corners,
    pub task: Task,
    /// The goal that was asked for, if the path is to end as near to it as it can.
    pub wanted_goal: Option<Point>,
    pub resolution: Option<Resolution>,
    pub original: Option<Original>,
    /// For a map with water: the board on which the water is open and the land is wall.
    pub water: Option<Grid<Tile>>,
    /// Whether 1 was taken for a wall and 0 for floor, although no option said so.
    pub is_bits: bool,
    /// What the reader had to infer, a phrase for each thing.
    pub read_as: Vec<String>,
    /// Why this reading may not be the one that was meant, each with its remedy.
    pub warnings: Vec<InputError>,
    /// Why this reading may be looked at, but not searched.
    pub doubt: Option<InputError>,
}

impl Draft {
    /// A draft without a start or a goal. `missing` adds a place and a remedy to the error for
    /// each.
    pub fn new(tiles: Grid<Tile>, missing: impl Fn(End, InputError) -> InputError) -> Self {
        let absent = |end| {
            Err(missing(
                end,
                InputError::new(format!("the maze has no {end}")),
            ))
        };
        Self {
            name: None,
            description: None,
            tiles,
            legend: Legend::default(),
            own_costs: None,
            ends: [End::Start, End::Goal].map(absent),
            further_goals: Vec::new(),
            diagonal: false,
            corners: Corners::Never,
            task: Task::default(),
            wanted_goal: None,
            resolution: None,
            original: None,
            water: None,
            is_bits: false,
            read_as: Vec::new(),
            warnings: Vec::new(),
            doubt: None,
        }
    }

    pub fn set_ground(&mut self, ground: Ground) {
        self.tiles = ground.tiles;
        self.legend = ground.legend;
        self.own_costs = ground.own_costs;
    }

    /// How the file was read, in one line; `None` if it left nothing to infer.
    pub fn reading(&self) -> Option<String> {
        (!self.read_as.is_empty()).then(|| self.read_as.join("; "))
    }

    /// The map with its water open and its land closed, if it has water.
    pub fn afloat(&self) -> Option<Self> {
        let mut afloat = Self {
            tiles: self.water.clone()?,
            water: None,
            ..self.clone()
        };
        afloat
            .read_as
            .push("water as floor and land as wall, since the start is afloat".to_owned());
        Some(afloat)
    }

    pub fn goals(&self) -> Vec<Point> {
        self.ends[End::Goal as usize]
            .iter()
            .chain(&self.further_goals)
            .copied()
            .collect()
    }

    /// Replaces the goals, unless there are none to replace them with.
    pub fn set_goals(&mut self, goals: Vec<Point>) {
        if let Some((&first, further)) = goals.split_first() {
            self.ends[End::Goal as usize] = Ok(first);
            self.further_goals = further.to_vec();
        }
    }

    /// Parses the point for the start or a goal. It must be on the board, and open unless it is a
    /// goal that need only be approached.
    pub fn parse_end(
        &self,
        end: End,
        text: &str,
        options: &ReadOptions,
    ) -> Result<Point, InputError> {
        let point = parse_place(text, self.tiles.size(), self.resolution)
            .map_err(|error| InputError::new(format!("{end}: {error}")))?;
        if end == End::Goal && options.nearest {
            return Ok(point);
        }
        self.open_end(end, point)
    }

    pub fn open_end(&self, end: End, point: Point) -> Result<Point, InputError> {
        if self.tiles[point].is_open() {
            return Ok(point);
        }
        let mut name = self.tiles.size().name(point);
        if let Some(frame) = self
            .resolution
            .and_then(|scale| scale.frame(self.tiles.size()))
        {
            name += &format!(" ({})", frame.name(point));
        }
        let error = InputError::new(format!("the {end}, {name}, is on a stone"));
        if self.is_bits {
            let remedy =
                "choose a point that holds 0, or give {wall 0} if 0 is the wall and 1 is floor";
            return Err(error.remedy_with_options(remedy));
        }
        if self.original.is_some() {
            let cause = format!("the {end}, {name}, is on a wall of the picture");
            return Err(InputError::new(cause).remedy_with_options(
                "choose a point in a corridor; if the walls are misread, give {threshold}, or {invert} for light walls",
            ));
        }
        let remedy = match self.reading() {
            Some(reading) => format!("choose an empty point; the file was read as {reading}"),
            None => "choose an empty point, or take the stone away".to_owned(),
        };
        Err(error.remedy(remedy))
    }

    pub fn check(self) -> Result<Maze, InputError> {
        if let Some(doubt) = self.doubt {
            return Err(doubt);
        }
        let start = self.open_end(End::Start, self.ends[End::Start as usize].clone()?)?;
        self.ends[End::Goal as usize].clone()?;
        let goals = self
            .goals()
            .into_iter()
            .map(|goal| self.open_end(End::Goal, goal));
        let mut goals: Vec<Point> = goals.collect::<Result<_, _>>()?;
        goals.sort();
        goals.dedup();
        let float_costs = FloatCosts::new(&self.tiles, &self.legend, self.own_costs.as_ref());
        Ok(Maze {
            float_costs,
            start,
            goals,
            name: self.name,
            description: self.description,
            tiles: self.tiles,
            legend: self.legend,
            diagonal: self.diagonal,
            corners: self.corners,
            task: self.task,
            resolution: self.resolution,
        })
    }

    /// The maze as a map to query, with each missing end on its first open point.
    pub fn check_as_map(mut self) -> Result<Maze, InputError> {
        let open = self
            .tiles
            .iter()
            .find(|(_, tile)| tile.is_open())
            .map(|(point, _)| point);
        let open = open.ok_or_else(|| InputError::new("the map has no open point"))?;
        self.task = Task::default();
        self.ends = self.ends.map(|end| end.or(Ok(open)));
        self.check()
    }
}
