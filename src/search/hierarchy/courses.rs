//! The points that each edge passes, from the node that holds it to the other.

use super::graph::{Graph, NO_NODE, Node, reserve_thriftily};
use crate::board::Point;
use crate::search::grid::steps::Direction;

#[derive(Clone, Copy, Debug)]
enum Course {
    /// Across plain ground: so many steps one way, and then so many another.
    Line([Direction; 2], [u16; 2]),
    /// Back along one edge of a contracted node, and out along another, a few places from the first.
    Halves { back: u32, to_out: i16 },
    /// Written out, with both its ends, so that walking it is a copy.
    Written {
        first: u32,
        steps: u16,
        is_reversed: bool,
    },
}

#[derive(Debug)]
pub(super) struct Courses {
    /// By the number of the edge.
    courses: Vec<Course>,
    /// A shortcut shares its stretch of these with all the shortcuts within it.
    written: Vec<Point>,
    is_diagonal: bool,
}

impl Courses {
    pub fn new(graph: &Graph, vias: Vec<Node>, is_diagonal: bool) -> Self {
        let mut courses = Vec::with_capacity(vias.len());
        for (node, &from) in (0..).zip(&graph.points) {
            for &side in graph.sides.each() {
                for (number, edge) in graph.numbered_edges(side, node) {
                    let via = vias[number as usize];
                    let half = |side, end| {
                        graph.first_edge(side, via) + graph.place_of_edge(side, via, end) as u32
                    };
                    courses.push(if via == NO_NODE {
                        let line = Direction::line(
                            from.towards(graph.points[edge.to as usize]),
                            is_diagonal,
                        );
                        Course::Line(line.map(|run| run.0), line.map(|run| run.1))
                    } else {
                        let (back, out) = (half(side.opposite(), node), half(side, edge.to));
                        let to_out = i16::try_from(i64::from(out) - i64::from(back));
                        Course::Halves {
                            back,
                            to_out: to_out.expect("a contracted node has few edges"),
                        }
                    });
                }
            }
        }
        Self {
            courses,
            written: Vec::new(),
            is_diagonal,
        }
    }

    /// Writes out the shortcuts of these nodes, in order, until they come to about so many points.
    pub fn write_out(&mut self, graph: &Graph, nodes: impl Iterator<Item = Node>, room: usize) {
        let (mut points, mut marks) = (Vec::new(), Vec::new());
        let lists = nodes.flat_map(|node| graph.sides.each().iter().map(move |&side| (node, side)));
        for (node, side) in lists {
            for (edge, _) in graph.numbered_edges(side, node) {
                if matches!(self.courses[edge as usize], Course::Halves { .. })
                    && self.written.len() < room
                {
                    points.push(graph.points[node as usize]);
                    self.walk_and_mark(edge, false, &mut points, &mut marks);
                    reserve_thriftily(&mut self.written, points.len());
                    self.written.append(&mut points);
                    marks
                        .drain(..)
                        .for_each(|(edge, course)| self.courses[edge as usize] = course);
                }
            }
        }
        self.written.shrink_to_fit();
    }

    /// Walks an edge, and notes where each shortcut in it will stand once the points are kept.
    fn walk_and_mark(
        &self,
        edge: u32,
        is_reversed: bool,
        points: &mut Vec<Point>,
        marks: &mut Vec<(u32, Course)>,
    ) {
        let Course::Halves { back, to_out } = self.courses[edge as usize] else {
            return self.walk(edge, is_reversed, points);
        };
        let before = points.len();
        for (half, is_reversed) in halves(back, to_out, is_reversed) {
            self.walk_and_mark(half, is_reversed, points, marks);
        }
        if let Ok(steps) = u16::try_from(points.len() - before) {
            let first = (self.written.len() + before - 1) as u32;
            marks.push((
                edge,
                Course::Written {
                    first,
                    steps,
                    is_reversed,
                },
            ));
        }
    }

    /// Adds an edge's points to a path that has come to one of its ends.
    #[inline]
    pub fn walk(&self, edge: u32, is_reversed: bool, path: &mut Vec<Point>) {
        match self.courses[edge as usize] {
            // The two runs of an edge can come in either order.
            Course::Line(directions, steps) => {
                let turned = |direction: Direction| {
                    if is_reversed {
                        direction.opposite()
                    } else {
                        direction
                    }
                };
                walk_runs(
                    [0, 1].map(|run| (turned(directions[run]), steps[run])),
                    path,
                );
            }
            Course::Halves { back, to_out } => {
                for (half, is_reversed) in halves(back, to_out, is_reversed) {
                    self.walk(half, is_reversed, path);
                }
            }
            Course::Written {
                first,
                steps,
                is_reversed: was_reversed,
            } => {
                let points = &self.written[first as usize..][..=steps.into()];
                if is_reversed == was_reversed {
                    path.extend_from_slice(&points[1..]);
                } else {
                    path.extend(points[..steps.into()].iter().rev());
                }
            }
        }
    }

    /// Adds the points of a line across plain ground.
    #[inline]
    pub fn walk_line(&self, offset: (i16, i16), path: &mut Vec<Point>) {
        walk_runs(Direction::line(offset, self.is_diagonal), path);
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.courses) + size_of_val(&*self.written)
    }
}

/// The two edges of a shortcut in the order of travel, and whether each is walked in reverse.
#[inline]
fn halves(back: u32, to_out: i16, is_reversed: bool) -> [(u32, bool); 2] {
    let out = back.wrapping_add_signed(to_out.into());
    if is_reversed {
        [(out, true), (back, false)]
    } else {
        [(back, true), (out, false)]
    }
}

#[inline]
fn walk_runs(runs: [(Direction, u16); 2], path: &mut Vec<Point>) {
    const AT_ONCE: usize = 16;
    static OFFSETS: [[Point; AT_ONCE]; 8] = {
        let (mut offsets, mut index) = ([[Point::new(0, 0); AT_ONCE]; 8], 0);
        while index < 8 * AT_ONCE {
            let (direction, taken) = (index / AT_ONCE, index % AT_ONCE);
            offsets[direction][taken] =
                Direction::from_index(direction).advance(Point::new(0, 0), taken as i16 + 1);
            index += 1;
        }
        offsets
    };
    let mut from = path[path.len() - 1];
    for (direction, steps) in runs {
        let (end, mut at) = (path.len() + usize::from(steps), from);
        // Writing too many and cutting them off is quicker than a loop whose end cannot be foreseen.
        while path.len() <= end {
            let offsets = &OFFSETS[direction.index()];
            path.extend(offsets.iter().map(|by| at.offset(by.x as i16, by.y as i16)));
            at = direction.advance(at, AT_ONCE as i16);
        }
        path.truncate(end);
        from = direction.advance(from, steps as i16);
    }
}
