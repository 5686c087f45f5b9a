//! Building and changing a maze in code. Every change leaves the maze valid.

use super::{Corners, End, Legend, MAX_COST, MAX_SIDE, Maze, Task, Tile};
use crate::board::{Grid, Point, Size};

/// Why a maze cannot be made or changed as asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MazeError {
    /// A side is too short or too long.
    #[error("a side runs from {least} to {MAX_SIDE} points, not {side}")]
    #[non_exhaustive]
    Side {
        /// The side that was asked for.
        side: u16,
        /// The shortest that would do.
        least: u16,
    },
    /// A slice does not have one cost for each point.
    #[error("there are {length} costs for {points} points")]
    #[non_exhaustive]
    Length {
        /// The length of the slice.
        length: usize,
        /// The width times the height.
        points: usize,
    },
    /// The point is not on the board.
    #[error("{0} is off the board")]
    OffBoard(Point),
    /// The change would leave the start, a goal, a key or a door on a stone.
    #[error("{0} cannot hold both a stone and an end of the path")]
    EndOnStone(Point),
    /// A cost of 0, or one kind of terrain too many.
    #[error(
        "a cost runs from 1 to 255, and a maze has at most {} above 1",
        Legend::MAX_TERRAINS
    )]
    Cost(u8),
    /// A float that is not above 0, is too large to add up, or is not a number.
    #[error(
        "the cost of {point} is {number}; a cost is above 0 and at most {MAX_COST:e}, and infinity is a wall"
    )]
    #[non_exhaustive]
    NotACost {
        /// The point that it was given for.
        point: Point,
        /// The float, as text.
        number: String,
    },
}

pub(super) fn checked_size(width: u16, height: u16, least: u16) -> Result<Size, MazeError> {
    match [width, height]
        .into_iter()
        .find(|side| !(least..=MAX_SIDE).contains(side))
    {
        Some(side) => Err(MazeError::Side { side, least }),
        None => Ok(Size::new(width, height)),
    }
}

impl Maze {
    /// An open board with four moves, from its bottom left corner to its top right.
    ///
    /// ```
    /// use gomaze::board::Point;
    /// use gomaze::maze::Maze;
    /// use gomaze::search::optimal_cost;
    ///
    /// let mut maze = Maze::new(3, 2)?;
    /// maze.set_start(Point::new(0, 0))?;
    /// maze.set_wall(Point::new(1, 0))?;
    /// maze.set_cost(Point::new(1, 1), 5)?;
    /// assert_eq!(optimal_cost(&maze), Some(8.0));
    /// assert!(maze.set_wall(maze.goal()).is_err());
    /// assert!(maze.to_toml().contains("S X G\n. 5 .\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(width: u16, height: u16) -> Result<Self, MazeError> {
        Ok(Self::filled(checked_size(width, height, 1)?, Tile::OPEN))
    }

    /// A board of one tile, with its ends in opposite corners.
    pub(crate) fn filled(size: Size, tile: Tile) -> Self {
        Self::of_tiles(Grid::filled(size, tile))
    }

    pub(super) fn of_tiles(tiles: Grid<Tile>) -> Self {
        let [start, goal] = corners(tiles.size());
        Self {
            name: None,
            description: None,
            tiles,
            legend: Legend::default(),
            float_costs: None,
            start,
            goals: vec![goal],
            diagonal: false,
            corners: Corners::Never,
            task: Task::default(),
            resolution: None,
        }
    }

    /// Puts a stone on a point.
    pub fn set_wall(&mut self, point: Point) -> Result<(), MazeError> {
        self.set_tile(point, Tile::BLACK)
    }

    /// Opens a point, at this cost for a straight step onto it. Plain ground costs 1.
    pub fn set_cost(&mut self, point: Point, cost: u8) -> Result<(), MazeError> {
        self.tiles.get(point).ok_or(MazeError::OffBoard(point))?;
        let tile = self.tile_costing(cost)?;
        self.set_tile(point, tile)
    }

    /// Finds the tile with this cost, and adds it to the legend if it is not there yet.
    pub(crate) fn tile_costing(&mut self, cost: u8) -> Result<Tile, MazeError> {
        let tile = Some(cost)
            .filter(|&cost| cost > 0)
            .and_then(|cost| self.legend.tile_costing(cost));
        tile.ok_or(MazeError::Cost(cost))
    }

    /// Moves the start to an open point.
    pub fn set_start(&mut self, point: Point) -> Result<(), MazeError> {
        self.start = self.open_point(point)?;
        Ok(())
    }

    /// Makes an open point the only goal.
    pub fn set_goal(&mut self, point: Point) -> Result<(), MazeError> {
        self.goals = vec![self.open_point(point)?];
        Ok(())
    }

    /// Adds another goal. A search stops at the nearest.
    pub fn add_goal(&mut self, point: Point) -> Result<(), MazeError> {
        if let Err(place) = self.goals.binary_search(&self.open_point(point)?) {
            self.goals.insert(place, point);
        }
        Ok(())
    }

    /// Allows eight moves, or only four.
    pub fn set_diagonal(&mut self, is_diagonal: bool) {
        self.diagonal = is_diagonal;
    }

    pub(crate) fn set_tile(&mut self, point: Point, tile: Tile) -> Result<(), MazeError> {
        self.tiles.get(point).ok_or(MazeError::OffBoard(point))?;
        if !tile.is_open()
            && (self.end_at(point).is_some() || self.task.letters.contains_key(&point))
        {
            return Err(MazeError::EndOnStone(point));
        }
        self.put_tile(point, tile);
        Ok(())
    }

    fn put_tile(&mut self, point: Point, tile: Tile) {
        self.put(point, tile, self.legend.cost_f64(tile));
    }

    /// Replaces all the tiles, and with them any costs that points had of their own.
    #[cfg(feature = "pages")]
    fn put_all(&mut self, tiles: Grid<Tile>) {
        self.float_costs = super::FloatCosts::new(&tiles, &self.legend, None);
        self.tiles = tiles;
    }

    /// Makes the start the only goal. This is for a map, whose start and goal are only
    /// placeholders.
    pub(crate) fn gather_ends(&mut self) {
        self.goals = vec![self.start];
    }

    /// If a map's placeholder start and goal are on this point, moves them to another open point.
    pub(crate) fn move_ends_off(&mut self, point: Point) {
        let size = self.size();
        let mut others = size.square_round(point).chain(size.points());
        if self.start == point
            && let Some(other) = others.find(|&other| other != point && self.is_open(other))
        {
            self.start = other;
            self.goals[0] = other;
        }
    }

    fn open_point(&self, point: Point) -> Result<Point, MazeError> {
        match self.tiles.get(point) {
            None => Err(MazeError::OffBoard(point)),
            Some(tile) if !tile.is_open() => Err(MazeError::EndOnStone(point)),
            Some(_) => Ok(point),
        }
    }

    /// The start, or the goals.
    pub(crate) fn ends(&self, end: End) -> &[Point] {
        match end {
            End::Start => std::slice::from_ref(&self.start),
            End::Goal => &self.goals,
        }
    }

    pub(crate) fn end_at(&self, point: Point) -> Option<End> {
        (self.start == point)
            .then_some(End::Start)
            .or(self.is_goal(point).then_some(End::Goal))
    }
}

/// The default start and goal: the bottom left and top right corners.
fn corners(Size { width, height }: Size) -> [Point; 2] {
    [Point::new(0, height - 1), Point::new(width - 1, 0)]
}

/// The changes that an editor makes to a maze. A change that is not possible does nothing.
#[cfg(feature = "pages")]
impl Maze {
    /// The maze of a draft, with each end that is missing or misplaced put in its corner.
    #[cfg(feature = "cli")]
    pub(crate) fn completing(mut draft: super::Draft) -> Result<Self, crate::util::InputError> {
        for (end, corner) in draft.ends.iter_mut().zip(corners(draft.tiles.size())) {
            if end.is_err() {
                *end = Ok(corner);
                draft.tiles[corner] = Tile::OPEN;
            }
        }
        draft.check()
    }

    /// Changes a point, unless an end, a key or a door is there.
    pub(crate) fn paint(&mut self, point: Point, tile: Tile) {
        if self.end_at(point).is_none() && !self.task.letters.contains_key(&point) {
            self.put_tile(point, tile);
        }
    }

    /// Puts an end on a point of the board, in place of any stone there.
    #[cfg(feature = "cli")]
    pub(crate) fn place_end(&mut self, end: End, point: Point) {
        if !self.is_open(point) {
            self.put_tile(point, Tile::OPEN);
        }
        match end {
            End::Start => self.start = point,
            End::Goal => self.goals = vec![point],
        }
    }

    /// Adds a goal on an open point, or takes away the one that is there unless it is the last.
    pub(crate) fn toggle_goal(&mut self, point: Point) {
        match self.goals.binary_search(&point) {
            Ok(_) if self.goals.len() > 1 => self.goals.retain(|&goal| goal != point),
            Err(index) if self.is_open(point) && point != self.start => {
                self.goals.insert(index, point)
            }
            _ => {}
        }
    }

    /// Takes away every stone, key and door, and all terrain.
    pub(crate) fn clear(&mut self) {
        self.put_all(Grid::filled(self.size(), Tile::OPEN));
        self.task.letters.clear();
    }

    /// Moves the end that is at `from`, unless a stone or another goal is in the way.
    pub(crate) fn carry_end(&mut self, end: End, from: Point, to: Point) -> bool {
        match end {
            End::Start => self.set_start(to).is_ok(),
            End::Goal if self.is_goal(to) || self.add_goal(to).is_err() => false,
            End::Goal => {
                self.goals.retain(|&goal| goal != from);
                true
            }
        }
    }

    /// The next kind of terrain after `tile`; after the last comes the first. A maze without
    /// terrain gets a marsh, `~`, of cost 5.
    #[cfg(feature = "cli")]
    pub(crate) fn next_terrain(&mut self, tile: Tile) -> Tile {
        let kinds = || self.legend.terrain();
        let next = kinds()
            .skip_while(|&kind| kind != tile)
            .nth(1)
            .or(kinds().next());
        next.or_else(|| self.legend.add('~', 5.0)).unwrap_or(tile)
    }

    /// Takes the stones and ends of a maze of the same size that has no terrain.
    #[cfg(feature = "cli")]
    pub(crate) fn adopt_layout(&mut self, other: Self) {
        self.put_all(other.tiles);
        self.start = other.start;
        self.goals = other.goals;
        self.task = other.task;
    }
}
