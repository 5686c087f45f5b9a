//! The connected components of the map, here called regions, found by union-find.
//!
//! No step cuts a corner, so eight moves connect the same points as four.

use super::graph::Lists;
use crate::board::Point;
use crate::maze::Maze;
use crate::util::union_find::union;

/// Open points side by side in one row.
#[derive(Clone, Copy, Debug)]
struct Run {
    first: u16,
    last: u16,
    /// The run's region. During union-find it is the run's parent: an earlier run, or this run
    /// itself.
    region: u32,
}

/// The runs of each row, from the left.
#[derive(Debug)]
pub(crate) struct Regions(Lists<Run>);

impl Regions {
    pub fn of(maze: &Maze) -> Self {
        let mut rows = Lists::default();
        for y in 0..maze.height() {
            let mut first = 0;
            for run in maze
                .tiles()
                .row(y)
                .chunk_by(|a, b| a.is_open() == b.is_open())
            {
                let last = first + run.len() as u16 - 1;
                let region = rows.items.len() as u32;
                rows.items.extend(run[0].is_open().then_some(Run {
                    first,
                    last,
                    region,
                }));
                first = last + 1;
            }
            rows.end_list();
        }
        for y in 1..usize::from(maze.height()) {
            let mut above = rows.range(y - 1);
            let mut below = rows.range(y);
            while !above.is_empty() && !below.is_empty() {
                let upper = rows.items[above.start];
                let lower = rows.items[below.start];
                if upper.first <= lower.last && lower.first <= upper.last {
                    union(
                        &mut rows.items,
                        |run| &mut run.region,
                        above.start,
                        below.start,
                    );
                }
                if upper.last < lower.last {
                    above.start += 1
                } else {
                    below.start += 1
                }
            }
        }
        for index in 0..rows.items.len() {
            rows.items[index].region = rows.items[rows.items[index].region as usize].region;
        }
        rows.shrink_to_fit();
        Self(rows)
    }

    /// A number that two open points share if there is a path between them.
    #[inline]
    pub fn at(&self, open_point: Point) -> u32 {
        let row = self.0.list(open_point.y.into());
        row[row.partition_point(|run| run.last < open_point.x)].region
    }

    pub fn bytes(&self) -> usize {
        self.0.bytes()
    }
}
