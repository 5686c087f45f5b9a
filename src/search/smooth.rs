//! Path smoothing (string pulling): drops each point that a straight line can go past.

use super::grid::line_of_sight::has_line_of_sight;
use crate::board::Point;
use crate::maze::Maze;

/// The ends of the path and the points at which it must turn. A line touches no stone, and no
/// terrain that costs more than the stretch of the path that it replaces.
pub(crate) fn smoothed(maze: &Maze, path: &[Point]) -> Vec<Point> {
    let cost = |point: Point| maze.cost_f64(point).unwrap_or(f64::INFINITY);
    // A walk must still come to its goals and keys, and a line must not take a short cut by a door.
    let stops = maze.visits(path);
    // Each point comes with the highest cost on the way to it from the point before.
    let mut path: Vec<(Point, f64)> = path.iter().map(|&point| (point, cost(point))).collect();
    // Dropping a point may open a line past one that was kept, so repeat until none is dropped.
    loop {
        let mut kept: Vec<(Point, f64)> = Vec::new();
        for &(point, cost_to_point) in &path {
            let mut highest = cost_to_point;
            if let [.., (anchor, _), (turn, cost_to_turn)] = kept[..]
                && !stops.contains(&turn)
            {
                let allowed = highest.max(cost_to_turn);
                if has_line_of_sight(anchor, point, |at| {
                    cost(at) <= allowed && !maze.task().is_door(at)
                }) {
                    highest = allowed;
                    kept.pop();
                }
            }
            kept.push((point, highest));
        }
        if kept.len() == path.len() {
            return kept.into_iter().map(|(point, _)| point).collect();
        }
        path = kept;
    }
}

/// The length of the straight lines from each point to the next.
pub(crate) fn length(path: &[Point]) -> f64 {
    let lines = path.windows(2);
    lines.fold(0.0, |sum, line| sum + line[0].distance(line[1]))
}
