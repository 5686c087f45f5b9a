//! A maze that somebody is drawing: strokes, and undoing them.

use crate::board::Point;
use crate::maze::{End, Maze, Tile};

const MAX_UNDOS: usize = 500;
/// Each undo is a whole board, so a large maze gets fewer.
const MAX_POINTS_TO_UNDO: usize = 1 << 28;

/// What dragging does.
#[derive(Clone, Copy)]
enum Load {
    Paint(Tile),
    /// An end, and where it is now.
    End(End, Point),
}

struct Stroke {
    load: Load,
    pointer: Point,
    before: Maze,
}

pub(crate) struct Sketch {
    pub maze: Maze,
    earlier: Vec<Maze>,
    stroke: Option<Stroke>,
}

impl Sketch {
    pub fn new(maze: Maze) -> Self {
        Self {
            maze,
            earlier: Vec::new(),
            stroke: None,
        }
    }

    /// Makes a change that one undo takes back.
    pub fn edit(&mut self, change: impl FnOnce(&mut Maze)) {
        self.end_stroke();
        let before = self.maze.clone();
        change(&mut self.maze);
        self.remember(before);
    }

    /// The brush, or bare ground where the brush has been already.
    pub fn tile_for(&self, point: Point, brush: Tile) -> Tile {
        let here = self.maze.tiles()[point];
        if here == brush || (!here.is_open() && !brush.is_open()) {
            Tile::OPEN
        } else {
            brush
        }
    }

    /// A stroke that begins on an end carries it, and any other paints.
    pub fn begin_stroke(&mut self, point: Point, tile: Tile) {
        self.end_stroke();
        let load = self
            .maze
            .end_at(point)
            .map_or(Load::Paint(tile), |end| Load::End(end, point));
        self.stroke = Some(Stroke {
            load,
            pointer: point,
            before: self.maze.clone(),
        });
        self.drag_to(point);
    }

    /// Begins a stroke that fetches an end to this point.
    pub fn begin_with_end(&mut self, point: Point, end: End) {
        self.end_stroke();
        let before = self.maze.clone();
        self.maze.place_end(end, point);
        self.stroke = Some(Stroke {
            load: Load::End(end, point),
            pointer: point,
            before,
        });
    }

    /// Covers every point on the way, since a quick mouse skips some. False if there is no stroke.
    pub fn drag_to(&mut self, target: Point) -> bool {
        let Some(Stroke { load, pointer, .. }) = &mut self.stroke else {
            return false;
        };
        loop {
            match load {
                Load::Paint(tile) => self.maze.paint(*pointer, *tile),
                Load::End(end, at) => {
                    if self.maze.carry_end(*end, *at, *pointer) {
                        *at = *pointer;
                    }
                }
            }
            if *pointer == target {
                return true;
            }
            *pointer = pointer.offset(
                target.x.cmp(&pointer.x) as i16,
                target.y.cmp(&pointer.y) as i16,
            );
        }
    }

    pub fn end_stroke(&mut self) {
        if let Some(stroke) = self.stroke.take() {
            self.remember(stroke.before);
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    /// False if there is nothing to undo.
    pub fn undo(&mut self) -> bool {
        self.end_stroke();
        self.earlier.pop().map(|maze| self.maze = maze).is_some()
    }

    fn remember(&mut self, before: Maze) {
        if before != self.maze {
            let most = MAX_UNDOS.min(MAX_POINTS_TO_UNDO / before.size().area());
            self.earlier
                .drain(..(self.earlier.len() + 1).saturating_sub(most));
            self.earlier.push(before);
        }
    }
}
