//! Changes to a maze that leave it a valid one.

use super::{Draft, End, Maze, Overrides, Tile};
use crate::board::{Grid, Point, Size};
use crate::input::InputError;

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
        self.check(&Overrides::default())
    }

    pub(crate) fn empty(size: Size) -> Self {
        Self::new(Grid::filled(size, Tile::OPEN), |_, error| error)
    }
}

impl Maze {
    pub(crate) fn end(&self, end: End) -> Point {
        [self.start, self.goal][end as usize]
    }

    pub(crate) fn end_at(&self, point: Point) -> Option<End> {
        End::ALL.iter().copied().find(|&end| self.end(end) == point)
    }

    /// Moves an end, unless a stone is there.
    pub(crate) fn move_end(&mut self, end: End, point: Point) {
        if self.is_open(point) {
            *[&mut self.start, &mut self.goal][end as usize] = point;
        }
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
        (self.tiles, self.start, self.goal) = (other.tiles, other.start, other.goal);
    }
}
