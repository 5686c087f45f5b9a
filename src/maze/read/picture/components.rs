//! Connected-component labelling. It works on runs of pixels, of which a drawing has few, and joins
//! the runs that touch by union-find.

use std::ops::Range;

use crate::board::{Grid, Point, Region};
use crate::util::union_find::union;

/// Pixels that stand side by side in one row.
#[derive(Clone)]
pub(super) struct Run {
    pub y: u16,
    pub columns: Range<u16>,
}

impl Run {
    pub fn first(&self) -> Point {
        Point::new(self.columns.start, self.y)
    }

    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.columns.clone().map(|x| Point::new(x, self.y))
    }

    pub fn fill<T: Copy>(&self, grid: &mut Grid<T>, value: T) {
        grid.row_mut(self.y)[self.columns.start.into()..self.columns.end.into()].fill(value);
    }
}

pub(super) struct Component {
    pub bounds: Region,
    pub area: u32,
    /// The number of runs. It grows with the length of a line, but not with its thickness.
    pub runs: u32,
}

impl Component {
    /// The longer side of its bounding box.
    pub fn extent(&self) -> u16 {
        let size = self.bounds.size();
        size.width.max(size.height)
    }
}

/// Whether pixels that meet only at a corner are joined. For a path they are not, so for the walls
/// that stop a path they are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Connectivity {
    Four,
    Eight,
}

pub(super) struct Components {
    /// In reading order.
    runs: Vec<Run>,
    /// The label of each run, which is its component's index in `list`.
    labels: Vec<u32>,
    pub list: Vec<Component>,
}

impl Components {
    pub fn of<T>(
        grid: &Grid<T>,
        is_member: impl Fn(&T) -> bool,
        connectivity: Connectivity,
    ) -> Self {
        let reach = u16::from(connectivity == Connectivity::Eight);
        let mut runs: Vec<Run> = Vec::new();
        let mut parents: Vec<u32> = Vec::new();
        let mut above = 0..0;
        for y in 0..grid.size().height {
            let row_start = runs.len();
            for columns in runs_in(grid.row(y), &is_member) {
                let run = runs.len();
                parents.push(run as u32);
                while !above.is_empty() && runs[above.start].columns.end + reach <= columns.start {
                    above.start += 1;
                }
                let touches = |&other: &usize| runs[other].columns.start < columns.end + reach;
                for other in above.clone().take_while(touches) {
                    union(&mut parents, |parent| parent, run, other);
                }
                runs.push(Run { y, columns });
            }
            above = row_start..runs.len();
        }
        Self::numbered(runs, parents)
    }

    /// A run's parent always comes before it, so one pass can replace each parent by a label.
    fn numbered(runs: Vec<Run>, mut labels: Vec<u32>) -> Self {
        let mut list: Vec<Component> = Vec::new();
        for (index, run) in runs.iter().enumerate() {
            let bounds = Region {
                top_left: run.first(),
                bottom_right: Point::new(run.columns.end - 1, run.y),
            };
            let parent = labels[index] as usize;
            if parent == index {
                labels[index] = list.len() as u32;
                list.push(Component {
                    bounds,
                    area: 0,
                    runs: 0,
                });
            } else {
                labels[index] = labels[parent];
            }
            let component = &mut list[labels[index] as usize];
            component.bounds = component.bounds.joined(bounds);
            component.area += run.columns.len() as u32;
            component.runs += 1;
        }
        Self { runs, labels, list }
    }

    /// Each run with its label, in reading order.
    pub fn runs(&self) -> impl Iterator<Item = (&Run, usize)> {
        let labels = self.labels.iter().map(|&label| label as usize);
        self.runs.iter().zip(labels)
    }

    pub fn label_at(&self, point: Point) -> Option<usize> {
        let index =
            (self.runs).partition_point(|run| (run.y, run.columns.end) <= (point.y, point.x));
        let run = self.runs.get(index)?;
        (run.y == point.y && run.columns.contains(&point.x)).then(|| self.labels[index] as usize)
    }
}

fn runs_in<T>(row: &[T], is_member: impl Fn(&T) -> bool) -> impl Iterator<Item = Range<u16>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + row[end..].iter().position(&is_member)?;
        end = start
            + row[start..]
                .iter()
                .take_while(|cell| is_member(cell))
                .count();
        Some(start as u16..end as u16)
    })
}

#[cfg(test)]
mod tests {
    use pathfinding::prelude::bfs_reach;

    use super::*;
    use crate::board::Size;
    use crate::util::random;

    #[test]
    fn a_component_is_what_a_flood_fill_reaches() {
        let mut rng = random::seeded(5);
        for connectivity in [Connectivity::Four, Connectivity::Eight].repeat(30) {
            let size = Size::new(1 + random::below(&mut rng, 14) as u16, 9);
            let grid = Grid::from_fn(size, |_| random::below(&mut rng, 2) == 0);
            let components = Components::of(&grid, |&is_set| is_set, connectivity);
            let neighbours = |&from: &Point| {
                let is_joined = |to: &Point| {
                    grid[*to] && (connectivity == Connectivity::Eight || from.distance(*to) <= 1.0)
                };
                size.square_round(from)
                    .filter(is_joined)
                    .collect::<Vec<_>>()
            };
            for (point, &is_set) in grid.iter() {
                let label = components.label_at(point);
                assert_eq!(label.is_some(), is_set);
                let Some(component) = label.map(|label| &components.list[label]) else {
                    continue;
                };
                let reached: Vec<Point> = bfs_reach(point, neighbours).collect();
                assert!(reached.iter().all(|&at| components.label_at(at) == label));
                assert_eq!(component.area as usize, reached.len());
                assert_eq!(Some(component.bounds), Region::round(reached));
            }
        }
    }
}
