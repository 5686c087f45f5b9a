//! A maze that somebody is drawing: strokes, and undoing them.

use crate::board::Point;
use crate::maze::{End, Maze, Tile};

/// The most changes that can be undone.
const MAX_UNDOS: usize = 500;
/// Each undo step keeps a copy of the whole maze. This limits their total size, so a large maze
/// gets fewer steps.
const MAX_POINTS_TO_UNDO: usize = 1 << 28;

/// What dragging does.
#[derive(Clone, Copy)]
enum DragAction {
    Paint(Tile),
    /// Moves the start or a goal, which is now at this point.
    End(End, Point),
}

struct Stroke {
    action: DragAction,
    pointer: Point,
    before: Maze,
}

/// A maze that is being edited, with its undo history.
pub(crate) struct MazeEditor {
    pub maze: Maze,
    undo_stack: Vec<Maze>,
    redo_stack: Vec<Maze>,
    stroke: Option<Stroke>,
}

impl MazeEditor {
    pub fn new(maze: Maze) -> Self {
        Self {
            maze,
            undo_stack: Vec::new(),
            redo_stack: Vec::new(),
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

    /// The tile that a click paints. It is the brush, unless the point has that tile already; then
    /// the click erases it.
    pub fn tile_for(&self, point: Point, brush: Tile) -> Tile {
        let here = self.maze.tiles()[point];
        if here == brush || (!here.is_open() && !brush.is_open()) {
            Tile::OPEN
        } else {
            brush
        }
    }

    /// A stroke that begins on the start or a goal drags it along. Any other stroke paints.
    pub fn begin_stroke(&mut self, point: Point, tile: Tile) {
        self.end_stroke();
        let action = self
            .maze
            .end_at(point)
            .map_or(DragAction::Paint(tile), |end| DragAction::End(end, point));
        self.stroke = Some(Stroke {
            action,
            pointer: point,
            before: self.maze.clone(),
        });
        self.drag_to(point);
    }

    /// Moves the nearest of these kinds of end to the open point that is nearest to this one, so that
    /// no wall is opened and no other goal is lost. Then it begins a stroke that drags it.
    pub fn begin_with_nearest_end(&mut self, point: Point, kinds: &[End]) {
        self.end_stroke();
        let maze = &self.maze;
        let by_distance = |a: Point, b: Point| a.distance(point).total_cmp(&b.distance(point));
        let ends = kinds
            .iter()
            .flat_map(|&end| maze.ends(end).iter().map(move |&at| (end, at)));
        let open = maze.size().points().filter(|&at| maze.is_open(at));
        let nearest_end = ends.min_by(|a, b| by_distance(a.1, b.1));
        if let Some(((end, at), target)) = nearest_end.zip(open.min_by(|&a, &b| by_distance(a, b)))
        {
            self.stroke = Some(Stroke {
                action: DragAction::End(end, at),
                pointer: target,
                before: maze.clone(),
            });
            self.drag_to(target);
        }
    }

    /// Covers every point on the way, since a quick mouse skips some. False if there is no stroke.
    pub fn drag_to(&mut self, target: Point) -> bool {
        let Some(Stroke {
            action, pointer, ..
        }) = &mut self.stroke
        else {
            return false;
        };
        loop {
            match action {
                DragAction::Paint(tile) => self.maze.paint(*pointer, *tile),
                DragAction::End(end, at) => {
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
        !self.undo_stack.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo_stack.is_empty()
    }

    /// False if there is nothing to undo.
    pub fn undo(&mut self) -> bool {
        self.end_stroke();
        let earlier = self.undo_stack.pop();
        let undone = earlier.map(|maze| std::mem::replace(&mut self.maze, maze));
        undone.map(|maze| self.redo_stack.push(maze)).is_some()
    }

    /// False if there is nothing to redo.
    pub fn redo(&mut self) -> bool {
        self.end_stroke();
        let later = self.redo_stack.pop();
        let replaced = later.map(|maze| std::mem::replace(&mut self.maze, maze));
        replaced.map(|maze| self.undo_stack.push(maze)).is_some()
    }

    /// Ends the stroke, and takes back all that it did.
    pub fn cancel_stroke(&mut self) {
        if let Some(stroke) = self.stroke.take() {
            self.maze = stroke.before;
        }
    }

    /// A name is typed letter by letter, so it is no step of the history.
    pub fn rename(&mut self, name: Option<&str>) {
        let history = self.undo_stack.iter_mut().chain(&mut self.redo_stack);
        for maze in history.chain([&mut self.maze]) {
            maze.name = name.map(str::to_owned);
        }
    }

    fn remember(&mut self, before: Maze) {
        if before != self.maze {
            let max_steps = MAX_UNDOS.min(MAX_POINTS_TO_UNDO / before.size().area());
            self.undo_stack
                .drain(..(self.undo_stack.len() + 1).saturating_sub(max_steps));
            self.undo_stack.push(before);
            self.redo_stack.clear();
        }
    }
}
