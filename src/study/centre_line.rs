//! Moves a path to the middle of its corridors, for drawing. A shortest path hugs every corner, and
//! in a picture it can hardly be told from the walls.

use crate::board::{Grid, Point, Size};
use crate::maze::{Maze, Tile, grow_walls};
use crate::search::{Algorithm, Solver, has_line_of_sight};

/// The search runs on a coarser grid, on which a corridor is at least this many cells wide.
const CELLS_IN_A_CORRIDOR: u16 = 8;
/// A step beside a wall costs about this many times as much as one in the middle.
const WALL_PENALTY: f64 = 12.0;
/// The lengths of the two kinds of step in a chamfer distance, which is nearly Euclidean.
const STRAIGHT: u8 = 3;
const DIAGONAL: u8 = 4;

/// A line by the same way as `path`, in pixels from the picture's top left corner.
pub(super) fn centre_line(maze: &Maze, path: &[Point], corridor: u16) -> Vec<(f64, f64)> {
    // A narrow place may close on the coarser grid, but not on the maze's own.
    let cells = [(corridor / CELLS_IN_A_CORRIDOR).max(1), 1];
    let line = cells.into_iter().find_map(|cell| {
        let middle = middle_way(maze, path, cell, f64::from(corridor) / f64::from(cell))?;
        let spots: Vec<_> = middle.iter().map(|&at| centre_of(at, cell)).collect();
        Some(averaged(&spots, usize::from(corridor / cell / 3)))
    });
    let ends = path.first().zip(path.last());
    let Some((line, (&first, &last))) = line.zip(ends) else {
        return as_it_is(path);
    };
    [vec![centre_of(first, 1)], line, vec![centre_of(last, 1)]].concat()
}

pub(super) fn as_it_is(path: &[Point]) -> Vec<(f64, f64)> {
    path.iter().map(|&point| centre_of(point, 1)).collect()
}

fn centre_of(at: Point, cell: u16) -> (f64, f64) {
    let pixels = |at: u16| (f64::from(at) + 0.5) * f64::from(cell);
    (pixels(at.x), pixels(at.y))
}

/// The cheapest path near `path`, if a step costs more the nearer it is to a wall. `corridor` and
/// the result are in cells.
fn middle_way(maze: &Maze, path: &[Point], cell: u16, corridor: f64) -> Option<Vec<Point>> {
    if corridor < 3.0 || path.windows(2).any(|step| step[0].distance(step[1]) > 1.5) {
        return None;
    }
    let coarse = |point: Point| Point::new(point.x / cell, point.y / cell);
    let clearance = clearance(maze, cell);
    let size = clearance.size();
    let mut band = Grid::filled(size, Tile::OPEN);
    path.iter()
        .for_each(|&point| band[coarse(point)] = Tile::BLACK);
    grow_walls(&mut band, 0.8 * corridor);

    let cost = |at: Point| {
        let shortfall =
            (1.0 - f64::from(clearance[at]) / (f64::from(STRAIGHT) * corridor / 2.0)).max(0.0);
        let is_allowed = clearance[at] > 0 && !band[at].is_open();
        u8::from(is_allowed) * (1.0 + WALL_PENALTY * shortfall).round() as u8
    };
    let mut map = Maze::map_from_fn(size.width, size.height, cost).ok()?;
    map.set_diagonal(true);
    // An end may be so near to a wall that its own cell is closed.
    let open_cell_by = |&end: &Point| {
        let is_in_sight = |at: &Point| {
            let corner = Point::new(at.x * cell, at.y * cell);
            clearance[*at] > 0 && has_line_of_sight(end, corner, |point| maze.is_open(point))
        };
        (size.square_round(coarse(end)).filter(is_in_sight))
            .max_by_key(|&at| (at == coarse(end), clearance[at]))
    };
    let start = open_cell_by(path.first()?)?;
    let goal = open_cell_by(path.last()?)?;
    let mut solver = Solver::new(&map, Algorithm::AStar).ok()?;
    let middle = solver.solve_between(start, goal).ok()?;
    middle.cost.map(|_| middle.path.clone())
}

/// For each cell, the chamfer distance to the nearest one that has a wall in it.
fn clearance(maze: &Maze, cell: u16) -> Grid<u8> {
    let size = Size::new(maze.width().div_ceil(cell), maze.height().div_ceil(cell));
    let mut distances = Grid::filled(size, u8::MAX);
    for y in 0..maze.height() {
        let cells = maze.tiles().row(y).chunks(cell.into());
        for (distance, tiles) in distances.row_mut(y / cell).iter_mut().zip(cells) {
            *distance *= u8::from(tiles.iter().all(|tile| tile.is_open()));
        }
    }
    // One pass brings the distances down from the top left, and another up from the bottom right.
    let mut relax = |index: usize, sign: i16| {
        let at = size.point(index);
        for (dx, dy, step) in [
            (-1, 0, STRAIGHT),
            (-1, -1, DIAGONAL),
            (0, -1, STRAIGHT),
            (1, -1, DIAGONAL),
        ] {
            let before = distances.get(at.offset(sign * dx, sign * dy)).copied();
            distances[at] = distances[at].min(before.unwrap_or(0).saturating_add(step));
        }
    };
    (0..size.area()).for_each(|index| relax(index, 1));
    (0..size.area()).rev().for_each(|index| relax(index, -1));
    distances
}

/// The moving average of each spot and `reach` others to each side, which rounds off the steps.
fn averaged(spots: &[(f64, f64)], reach: usize) -> Vec<(f64, f64)> {
    let mean = |window: &[(f64, f64)]| {
        let (x, y) = (window.iter()).fold((0.0, 0.0), |sum, spot| (sum.0 + spot.0, sum.1 + spot.1));
        (x / window.len() as f64, y / window.len() as f64)
    };
    spots.windows(2 * reach + 1).map(mean).collect()
}
