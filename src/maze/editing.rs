//! Changes to a maze that leave it a valid one.

use super::{Draft, End, Maze, Tile};
use crate::board::{Grid, Point, Size};
use crate::util::InputError;

/// The terrain that a maze with none is offered.
const FIRST_TERRAIN: (char, u8) = ('~', 5);

impl Draft {
    /// The maze, with an end that is missing or misplaced put in its corner.
    pub(crate) fn complete(mut self) -> Result<Maze, InputError> {
        let Size { width, height } = self.tiles.size();
        for (end, corner) in
            self.ends.iter_mut().zip([Point::new(0, height - 1), Point::new(width - 1, 0)])
        {
            if end.is_err() {
                (*end, self.tiles[corner]) = (Ok(corner), Tile::OPEN);
            }
        }
        self.check()
    }

    pub(crate) fn empty(size: Size) -> Self {
        Self::new(Grid::filled(size, Tile::OPEN), |_, error| error)
    }
}

impl Maze {
    /// The start, or the goals.
    pub(crate) fn ends(&self, end: End) -> &[Point] {
        match end {
            End::Start => std::slice::from_ref(&self.start),
            End::Goal => &self.goals,
        }
    }

    pub(crate) fn end_at(&self, point: Point) -> Option<End> {
        (self.start == point).then_some(End::Start).or(self.is_goal(point).then_some(End::Goal))
    }

    /// Moves an end, unless a stone is there. It takes the place of several goals.
    pub(crate) fn move_end(&mut self, end: End, point: Point) {
        match end {
            _ if !self.is_open(point) => {}
            End::Start => self.start = point,
            End::Goal => self.goals = vec![point],
        }
    }

    /// Moves the end that is at `from`, unless a stone or another goal is in the way.
    pub(crate) fn carry_end(&mut self, end: End, from: Point, to: Point) -> bool {
        let is_free = self.is_open(to) && !(end == End::Goal && self.is_goal(to));
        match (end, self.goals.binary_search(&from)) {
            (End::Start, _) if is_free => self.start = to,
            (End::Goal, Ok(index)) if is_free => {
                self.goals[index] = to;
                self.goals.sort();
            }
            _ => return false,
        }
        true
    }

    /// Changes a point, unless an end is there.
    pub(crate) fn paint(&mut self, point: Point, tile: Tile) {
        if self.end_at(point).is_none() {
            self.tiles[point] = tile;
        }
    }

    pub(crate) fn toggle_diagonals(&mut self) {
        self.diagonal ^= true;
    }

    /// The kind of terrain after `tile`, going round.
    pub(crate) fn next_terrain(&mut self, tile: Tile) -> Tile {
        let kinds = || self.legend.terrain();
        let next = kinds().skip_while(|&kind| kind != tile).nth(1).or(kinds().next());
        next.or_else(|| self.legend.add(FIRST_TERRAIN.0, FIRST_TERRAIN.1)).unwrap_or(tile)
    }

    /// Takes the stones and ends of a maze of the same size that has no terrain.
    pub(crate) fn adopt_layout(&mut self, other: Self) {
        (self.tiles, self.start, self.goals) = (other.tiles, other.start, other.goals);
    }
}
