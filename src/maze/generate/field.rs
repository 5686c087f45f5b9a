//! Open ground with things on it.

use std::collections::VecDeque;

use super::lattice::random_spanning_tree;
use crate::board::{Grid, Point, Size};
use crate::maze::{Maze, Tile};
use crate::util::random::{self, Rng};

/// Stones at random, less the fewest that stand between the start and the goal.
pub(super) fn scatter(size: Size, density: f64, rng: &mut Rng) -> Maze {
    const SCALE: usize = 1 << 16;
    let threshold = (density * SCALE as f64) as usize;
    let mut maze = Maze::filled(size, Tile::OPEN);
    for point in size.points() {
        let roll = random::below(rng, SCALE);
        if roll < threshold {
            maze.tiles[point] = [Tile::BLACK, Tile::WHITE][roll % 2];
        }
    }
    clear_a_way(&mut maze);
    maze
}

/// A breadth-first search in which open points are free and stones cost 1.
fn clear_a_way(maze: &mut Maze) {
    let mut way_back: Grid<Option<u8>> = Grid::filled(maze.size(), None);
    let (mut free, mut through_a_stone) = (VecDeque::from([maze.start]), VecDeque::new());
    way_back[maze.start] = Some(0);
    while way_back[maze.goal()].is_none() {
        let Some(point) = free.pop_front() else {
            std::mem::swap(&mut free, &mut through_a_stone);
            continue;
        };
        for (way, next) in (0..).zip(point.beside()) {
            if way_back.get(next) == Some(&None) {
                way_back[next] = Some((way + 2) % 4);
                if maze.is_open(next) {
                    &mut free
                } else {
                    &mut through_a_stone
                }
                .push_back(next);
            }
        }
    }
    let mut point = maze.goal();
    while let Some(way) = way_back[point].filter(|_| point != maze.start) {
        maze.tiles[point] = Tile::OPEN;
        point = point.beside()[usize::from(way)];
    }
    maze.tiles[maze.start] = Tile::OPEN;
}

/// A grid of rooms with enough doors to join them all, and some more that make loops.
pub(super) fn rooms(size: Size, rng: &mut Rng) -> Maze {
    let pitch = (size.width.max(size.height) / 8).clamp(5, 16);
    let count = |side: u16| ((side + 1) / pitch).max(1);
    let rooms = Size::new(count(size.width), count(size.height));
    // Where room `index` begins; the wall before it is one point earlier.
    let begin = |index: u16, side: u16| {
        (u32::from(index) * u32::from(side + 1) / u32::from(count(side))) as u16
    };
    let corner = |room: Point| Point::new(begin(room.x, size.width), begin(room.y, size.height));

    let mut maze = Maze::filled(size, Tile::BLACK);
    for room in rooms.points() {
        let (first, next) = (corner(room), corner(room.offset(1, 1)));
        for inside in Size::new(next.x - first.x - 1, next.y - first.y - 1).points() {
            maze.tiles[Point::new(first.x + inside.x, first.y + inside.y)] = Tile::OPEN;
        }
    }
    let mut doors: Vec<(Point, Point)> = random_spanning_tree(rooms, rng).collect();
    let spare = doors.len() / 3;
    doors.extend(random_spanning_tree(rooms, rng).take(spare));
    for (a, b) in doors {
        let (first, next) = (corner(a), corner(a.offset(1, 1)));
        let mut along =
            |from: u16, to: u16| from + random::below(rng, usize::from(to - from - 1)) as u16;
        let door = if a.y == b.y {
            Point::new(next.x - 1, along(first.y, next.y))
        } else {
            Point::new(along(first.x, next.x), next.y - 1)
        };
        maze.tiles[door] = Tile::OPEN;
    }
    maze
}
