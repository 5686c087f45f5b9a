//! Path unpacking: turning the edges and shortcuts that a query used back into points of the grid.
//!
//! An edge runs from the node in whose list it is stored to the other node.

use super::graph::{Graph, NO_NODE, Node, reserve_tightly};
use crate::board::Point;
use crate::search::grid::steps::Direction;

#[derive(Clone, Copy, Debug)]
enum EdgePath {
    /// An edge of the subgoal graph: a run of steps in one direction, and then a run in another.
    Line([Direction; 2], [u16; 2]),
    /// A shortcut, made of two edges of its via node. Edge number `back` is walked in reverse, and
    /// then edge number `back + to_out` forwards.
    Shortcut { back: u32, to_out: i16 },
    /// A shortcut whose points, with both ends, are cached, so that unpacking it is one copy.
    Cached {
        first: u32,
        steps: u16,
        is_reversed: bool,
    },
}

#[derive(Debug)]
pub(super) struct Unpacker {
    /// The path of each edge, indexed by the edge's number.
    edge_paths: Vec<EdgePath>,
    /// The points of cached shortcuts. A shortcut shares its slice with the shortcuts that it
    /// contains.
    cache: Vec<Point>,
    is_diagonal: bool,
}

impl Unpacker {
    pub fn new(graph: &Graph, vias: Vec<Node>, is_diagonal: bool) -> Self {
        let mut edge_paths = Vec::with_capacity(vias.len());
        for (node, &from) in (0..).zip(&graph.points) {
            for &side in graph.sides.each() {
                for (number, edge) in graph.numbered_edges(side, node) {
                    let via = vias[number as usize];
                    let half = |side, end| {
                        graph.first_edge(side, via) + graph.index_of_edge(side, via, end) as u32
                    };
                    edge_paths.push(if via == NO_NODE {
                        let line = Direction::line(
                            from.towards(graph.points[edge.to as usize]),
                            is_diagonal,
                        );
                        EdgePath::Line(line.map(|run| run.0), line.map(|run| run.1))
                    } else {
                        let back = half(side.opposite(), node);
                        let out = half(side, edge.to);
                        let to_out = i16::try_from(i64::from(out) - i64::from(back));
                        EdgePath::Shortcut {
                            back,
                            to_out: to_out.expect("a contracted node has few edges"),
                        }
                    });
                }
            }
        }
        Self {
            edge_paths,
            cache: Vec::new(),
            is_diagonal,
        }
    }

    /// Caches the points of these nodes' shortcuts, in order, until the cache holds about `room`
    /// points.
    pub fn cache_shortcuts(
        &mut self,
        graph: &Graph,
        nodes: impl Iterator<Item = Node>,
        room: usize,
    ) {
        let mut points = Vec::new();
        let mut marks = Vec::new();
        let lists = nodes.flat_map(|node| graph.sides.each().iter().map(move |&side| (node, side)));
        for (node, side) in lists {
            for (edge, _) in graph.numbered_edges(side, node) {
                if matches!(self.edge_paths[edge as usize], EdgePath::Shortcut { .. })
                    && self.cache.len() < room
                {
                    points.push(graph.points[node as usize]);
                    self.unpack_and_mark(edge, false, &mut points, &mut marks);
                    reserve_tightly(&mut self.cache, points.len());
                    self.cache.append(&mut points);
                    marks
                        .drain(..)
                        .for_each(|(edge, edge_path)| self.edge_paths[edge as usize] = edge_path);
                }
            }
        }
        self.cache.shrink_to_fit();
    }

    /// Unpacks an edge, and records in `marks` where each shortcut in it will be in the cache.
    fn unpack_and_mark(
        &self,
        edge: u32,
        is_reversed: bool,
        points: &mut Vec<Point>,
        marks: &mut Vec<(u32, EdgePath)>,
    ) {
        let EdgePath::Shortcut { back, to_out } = self.edge_paths[edge as usize] else {
            return self.unpack(edge, is_reversed, points);
        };
        let before = points.len();
        for (half, is_reversed) in halves(back, to_out, is_reversed) {
            self.unpack_and_mark(half, is_reversed, points, marks);
        }
        if let Ok(steps) = u16::try_from(points.len() - before) {
            let first = (self.cache.len() + before - 1) as u32;
            marks.push((
                edge,
                EdgePath::Cached {
                    first,
                    steps,
                    is_reversed,
                },
            ));
        }
    }

    /// Appends an edge's points to a path that ends at one of the edge's nodes.
    #[inline]
    pub fn unpack(&self, edge: u32, is_reversed: bool, path: &mut Vec<Point>) {
        match self.edge_paths[edge as usize] {
            // The two runs of an edge can come in either order.
            EdgePath::Line(directions, steps) => {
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
            EdgePath::Shortcut { back, to_out } => {
                for (half, is_reversed) in halves(back, to_out, is_reversed) {
                    self.unpack(half, is_reversed, path);
                }
            }
            EdgePath::Cached {
                first,
                steps,
                is_reversed: was_reversed,
            } => {
                let points = &self.cache[first as usize..][..=steps.into()];
                if is_reversed == was_reversed {
                    path.extend_from_slice(&points[1..]);
                } else {
                    path.extend(points[..steps.into()].iter().rev());
                }
            }
        }
    }

    /// Appends the points of a direct line with this offset.
    #[inline]
    pub fn unpack_line(&self, offset: (i16, i16), path: &mut Vec<Point>) {
        walk_runs(Direction::line(offset, self.is_diagonal), path);
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.edge_paths) + size_of_val(&*self.cache)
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
        let mut offsets = [[Point::new(0, 0); AT_ONCE]; 8];
        let mut index = 0;
        while index < 8 * AT_ONCE {
            let direction = index / AT_ONCE;
            let taken = index % AT_ONCE;
            offsets[direction][taken] =
                Direction::from_index(direction).advance(Point::new(0, 0), taken as i16 + 1);
            index += 1;
        }
        offsets
    };
    let mut from = path[path.len() - 1];
    for (direction, steps) in runs {
        let end = path.len() + usize::from(steps);
        let mut at = from;
        // Writing points in blocks and cutting off the extra ones is faster than a loop whose
        // length the processor cannot predict.
        while path.len() <= end {
            let offsets = &OFFSETS[direction.index()];
            path.extend(offsets.iter().map(|by| at.offset(by.x as i16, by.y as i16)));
            at = direction.advance(at, AT_ONCE as i16);
        }
        path.truncate(end);
        from = direction.advance(from, steps as i16);
    }
}
