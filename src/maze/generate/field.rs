//! Mazes that are mostly open: scattered stones, and rooms.

use std::collections::VecDeque;

use super::lattice::random_spanning_tree;
use crate::board::{Grid, Point, Size};
use crate::maze::{Maze, Tile};
use crate::util::random::{self, Rng};

/// Places stones at random, and then removes as few as possible to open a path from the start to
/// the goal.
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
    open_a_path(&mut maze);
    maze
}

/// Removes the fewest stones that open a path. It finds them by a 0-1 breadth-first search, in
/// which an open point costs 0 and a stone costs 1.
fn open_a_path(maze: &mut Maze) {
    let mut parent_direction: Grid<Option<u8>> = Grid::filled(maze.size(), None);
    let mut free = VecDeque::from([maze.start]);
    let mut through_a_stone = VecDeque::new();
    parent_direction[maze.start] = Some(0);
    while parent_direction[maze.goal()].is_none() {
        let Some(point) = free.pop_front() else {
            std::mem::swap(&mut free, &mut through_a_stone);
            continue;
        };
        for (direction, next) in (0..).zip(point.beside()) {
            if parent_direction.get(next) == Some(&None) {
                parent_direction[next] = Some((direction + 2) % 4);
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
    while let Some(direction) = parent_direction[point].filter(|_| point != maze.start) {
        maze.tiles[point] = Tile::OPEN;
        point = point.beside()[usize::from(direction)];
    }
    maze.tiles[maze.start] = Tile::OPEN;
}

/// A grid of rooms with enough doors to join them all, and some more that make loops.
pub(super) fn rooms(size: Size, rng: &mut Rng) -> Maze {
    let room_size = (size.width.max(size.height) / 8).clamp(5, 16);
    let count = |side: u16| ((side + 1) / room_size).max(1);
    let rooms = Size::new(count(size.width), count(size.height));
    // Where room `index` begins; the wall before it is one point earlier.
    let begin = |index: u16, side: u16| {
        (u32::from(index) * u32::from(side + 1) / u32::from(count(side))) as u16
    };
    let corner = |room: Point| Point::new(begin(room.x, size.width), begin(room.y, size.height));

    let mut maze = Maze::filled(size, Tile::BLACK);
    for room in rooms.points() {
        let first = corner(room);
        let next = corner(room.offset(1, 1));
        for inside in Size::new(next.x - first.x - 1, next.y - first.y - 1).points() {
            maze.tiles[Point::new(first.x + inside.x, first.y + inside.y)] = Tile::OPEN;
        }
    }
    let mut doors: Vec<(Point, Point)> = random_spanning_tree(rooms, rng).collect();
    let spare = doors.len() / 3;
    doors.extend(random_spanning_tree(rooms, rng).take(spare));
    for (a, b) in doors {
        let first = corner(a);
        let next = corner(a.offset(1, 1));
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
