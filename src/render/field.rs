//! A distance field, shaded by cost, with an arrow or a number in each point.

use super::{Mark, Scene, table};
use crate::board::Point;
use crate::maze::{End, Maze};
use crate::search::DistanceField;
use crate::util::named_enum;

named_enum! {
    pub(crate) enum FieldLabel as "label" {
        Next = "next",
        Cost = "cost",
    }
}

/// The arrow for a step is `ARROWS[dy + 1][dx + 1]`.
const ARROWS: [[&str; 3]; 3] = [["↖", "↑", "↗"], ["←", "", "→"], ["↙", "↓", "↘"]];
const ASCII_ARROWS: [[&str; 3]; 3] = [["<^", "^", "^>"], ["<", "", ">"], ["<v", "v", "v>"]];
/// The number of shades. The edges between them show as contour lines.
const BANDS: f64 = 16.0;

pub(crate) struct Field<'m> {
    pub maze: &'m Maze,
    pub distances: DistanceField,
    /// How many open points can reach a goal, and how many cannot.
    pub reachable: u64,
    pub cut_off: u64,
    pub farthest: (Point, f64),
}

impl<'m> Field<'m> {
    pub fn of(maze: &'m Maze) -> Self {
        let distances = DistanceField::of(maze);
        let mut reachable = 0;
        let mut cut_off = 0;
        let mut farthest = (maze.goal(), 0.0);
        for point in maze.size().points() {
            let cost = distances.cost(point);
            reachable += u64::from(cost.is_some());
            cut_off += u64::from(cost.is_none() && maze.is_open(point));
            if let Some(cost) = cost.filter(|&cost| cost > farthest.1) {
                farthest = (point, cost);
            }
        }
        Self {
            maze,
            distances,
            reachable,
            cut_off,
            farthest,
        }
    }

    pub fn scene(&self, label: FieldLabel, is_ascii: bool) -> Scene<'_> {
        let arrows = if is_ascii { ASCII_ARROWS } else { ARROWS };
        let band = |cost: f64| {
            (cost / self.farthest.1.max(self.maze.cheapest_step()) * BANDS)
                .floor()
                .min(BANDS - 1.0)
                / (BANDS - 1.0)
        };
        let text = move |point: Point| {
            let (dx, dy) = point.towards(self.distances.next_step(point)?);
            Some(match label {
                FieldLabel::Next => arrows[(dy + 1) as usize][(dx + 1) as usize].to_owned(),
                FieldLabel::Cost => table::rounded_cost(self.distances.cost(point)?, 1),
            })
        };
        let mut scene = Scene::of_maze(self.maze)
            .labelled(text)
            .layer(move |point, cell| {
                cell.explored = self.distances.cost(point).map(|cost| band(cost) as f32);
                cell.mark = self.maze.is_goal(point).then_some(Mark::End(End::Goal));
            });
        scene.ends = self.maze.goals().to_vec();
        scene
    }
}
