//! Finds the start and goal of a maze that does not mark them: the openings in its outer wall.

use crate::board::{Grid, Point};
use crate::maze::{Draft, End, Tile};

/// Puts each missing end in an opening, if there are exactly as many unused openings as missing
/// ends.
pub(super) fn use_as_ends(draft: &mut Draft) {
    let missing: Vec<End> = End::ALL
        .iter()
        .copied()
        .filter(|&end| draft.ends[end as usize].is_err())
        .collect();
    if missing.is_empty() {
        return;
    }
    let Some(frame) = Frame::of(&draft.tiles) else {
        return;
    };
    let placed: Vec<Point> = draft.ends.iter().flatten().copied().collect();
    let mut doors: Vec<Point> = frame
        .openings(&draft.tiles)
        .iter()
        .filter(|opening| !placed.iter().any(|end| opening.contains(end)))
        .map(|opening| opening[opening.len() / 2])
        .collect();
    if doors.len() != missing.len() || !placed.iter().all(|&end| frame.contains(end)) {
        return;
    }
    doors.sort_by_key(|door| (door.y, door.x));
    for (&end, door) in missing.iter().zip(doors) {
        draft.ends[end as usize] = Ok(door);
    }
    draft.read_as.push(match missing[..] {
        [end] => format!("the opening in the border as the {end}"),
        _ => "the two openings in the border as the ends".to_owned(),
    });

    // Close the margin, or the shortest path from one opening to the other would go around the
    // outside.
    let margin = draft
        .tiles
        .size()
        .points()
        .filter(|&point| !frame.contains(point));
    if margin.map(|point| draft.tiles[point] = Tile::WHITE).count() > 0 {
        draft.read_as.push("the margin closed".to_owned());
    }
}

/// The smallest rectangle that holds every wall.
struct Frame {
    first: Point,
    last: Point,
}

impl Frame {
    fn of(tiles: &Grid<Tile>) -> Option<Self> {
        let mut walls = tiles
            .iter()
            .filter(|(_, tile)| !tile.is_open())
            .map(|(point, _)| point);
        let mut first = walls.next()?;
        let mut last = first;
        for wall in walls {
            first.x = first.x.min(wall.x);
            last = Point::new(last.x.max(wall.x), wall.y);
        }
        (last.x - first.x >= 2 && last.y - first.y >= 2).then_some(Self { first, last })
    }

    fn contains(&self, point: Point) -> bool {
        (self.first.x..=self.last.x).contains(&point.x)
            && (self.first.y..=self.last.y).contains(&point.y)
    }

    /// Finds each run of open points along the rectangle's edge. Returns none if less than three
    /// quarters of the edge is wall.
    fn openings(&self, tiles: &Grid<Tile>) -> Vec<Vec<Point>> {
        let Self { first, last } = *self;
        let top = (first.x..last.x).map(|x| Point::new(x, first.y));
        let right = (first.y..last.y).map(|y| Point::new(last.x, y));
        let bottom = (first.x + 1..=last.x).rev().map(|x| Point::new(x, last.y));
        let left = (first.y + 1..=last.y).rev().map(|y| Point::new(first.x, y));
        let mut ring: Vec<Point> = top.chain(right).chain(bottom).chain(left).collect();
        let is_wall = |point: &Point| !tiles[*point].is_open();
        if 4 * ring.iter().filter(|point| is_wall(point)).count() < 3 * ring.len() {
            return Vec::new();
        }
        // Beginning at a wall keeps an opening at the first corner in one piece.
        let first_wall = ring.iter().position(is_wall).unwrap_or(0);
        ring.rotate_left(first_wall);
        ring.split(is_wall)
            .filter(|run| !run.is_empty())
            .map(<[Point]>::to_vec)
            .collect()
    }
}
