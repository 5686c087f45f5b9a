//! `gomaze edit`: drawing a maze, with both searches rerun at every stroke.

mod document;
mod draw;

use anyhow::Result;
use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Rect;

pub(crate) use document::Document;

use super::board::BoardView;
use super::{Flow, Input, Key, View};
use crate::app::files::SaveNotice;
use crate::board::Point;
use crate::maze::{End, Kind, Maze, Recipe, Tile};
use crate::render::Theme;
use crate::study::MazeEditor;
use crate::util::random::derive_seed;

/// On a larger maze, running the searches again after every change would make the editor slow.
const MAX_POINTS_TO_AUTO_SEARCH: usize = 512 * 512;

pub(crate) struct Editor {
    document: Document,
    /// Notices that a save had to use another file. They are printed again when the editor closes.
    pub save_notices: Vec<SaveNotice>,
    sketch: MazeEditor,
    saved: Maze,
    board: BoardView,
    brush: Tile,
    /// The searches of the maze, or `None` if it has changed since.
    results: Option<draw::Results>,
    /// The search that is drawn on the board: 0 for greedy, 1 for A*, and 2 for neither.
    shown: usize,
    seed: u64,
    generated: usize,
    is_asking_to_save: bool,
    message: String,
}

impl Editor {
    pub fn new(document: Document, maze: Maze, seed: u64, theme: Theme) -> Self {
        Self {
            board: BoardView::new(maze.size(), maze.start(), theme),
            saved: maze.clone(),
            document,
            save_notices: Vec::new(),
            sketch: MazeEditor::new(maze),
            brush: Tile::BLACK,
            results: None,
            shown: 0,
            seed,
            generated: 0,
            is_asking_to_save: false,
            message: String::new(),
        }
    }

    pub fn say(&mut self, message: String) {
        self.message = message;
    }

    fn is_unsaved(&self) -> bool {
        self.sketch.maze != self.saved
    }

    fn note_change(&mut self) {
        self.results = None;
        *self.document.unsaved() = self.is_unsaved().then(|| self.sketch.maze.clone());
    }

    fn edit(&mut self, change: impl FnOnce(&mut Maze)) {
        self.sketch.edit(change);
        self.note_change();
    }

    fn paint_at_cursor(&mut self, tile: Tile) {
        let point = self.board.cursor;
        self.edit(|maze| maze.paint(point, tile));
    }

    fn begin_stroke(&mut self, point: Point, tile: Tile) {
        self.sketch.begin_stroke(point, tile);
        self.board.cursor = point;
        self.note_change();
    }

    fn drag_to(&mut self, point: Point) {
        if self.sketch.drag_to(point) {
            self.board.cursor = point;
            self.note_change();
        }
    }

    fn undo(&mut self) {
        if !self.sketch.undo() {
            self.message = "There is nothing to undo.".to_owned();
        }
        // The undone change may have been the one that added this terrain.
        if self.brush.is_open()
            && self
                .sketch
                .maze
                .legend()
                .terrain()
                .all(|tile| tile != self.brush)
        {
            self.brush = Tile::BLACK;
        }
        self.note_change();
    }

    fn generate(&mut self) {
        let kind = Kind::ALL[self.generated % Kind::ALL.len()];
        let seed = derive_seed(self.seed, self.generated as u64);
        let Ok(recipe) = Recipe::new(
            kind,
            self.sketch.maze.width(),
            self.sketch.maze.height(),
            seed,
        ) else {
            return self.message = "This board is too small to generate a maze on.".to_owned();
        };
        let layout = recipe.generate();
        self.edit(|maze| maze.adopt_layout(layout));
        self.generated += 1;
        self.message = format!("A {kind} maze. n makes the next kind, and u brings yours back.");
    }

    fn save(&mut self) -> bool {
        let outcome = self.document.save(&self.sketch.maze);
        if outcome.is_ok() {
            self.saved = self.sketch.maze.clone();
            self.note_change();
        }
        self.message = match &outcome {
            Ok(None) => format!("Saved {}.", self.document.name()),
            Ok(Some(save_notice)) => format!("Saved; {save_notice}."),
            Err(why) => format!("{why:#}"),
        };
        self.save_notices.extend(outcome.iter().flatten().cloned());
        outcome.is_ok()
    }

    fn answer(&mut self, input: Input) -> Flow {
        self.is_asking_to_save = false;
        match input {
            Input::Char('y') | Input::ENTER if self.save() => Flow::Quit,
            Input::Char('n') => {
                self.document.unsaved().take();
                Flow::Quit
            }
            _ => Flow::Continue,
        }
    }
}

impl View for Editor {
    const HELP: &'static [(&'static str, &'static str)] = &[
        (
            "click, drag",
            "paint; erase if you start on what the brush paints",
        ),
        ("right click", "erase"),
        ("drag S or G", "move the start or the goal"),
        ("arrows", "move the cursor; with Shift, paint on the way"),
        (
            "Space, Enter",
            "paint or erase at the cursor; Delete only erases",
        ),
        (
            "x o t",
            "the brush: black stones, white stones, the next terrain",
        ),
        ("s g", "put the start or the goal at the cursor"),
        ("d", "four moves or eight"),
        ("n", "generate a maze, of the next kind each time"),
        ("Tab", "show greedy's search, A*'s, or neither"),
        (
            "r",
            "search a maze that is too large to search at every change",
        ),
        ("u, Ctrl-Z", "undo"),
        ("w, Ctrl-S", "save"),
        ("q, Esc", "leave; it asks first if there is unsaved work"),
        (
            "Ctrl-C",
            "leave at once, and keep unsaved work in another file",
        ),
    ];

    fn draw(&mut self, frame: &mut Frame, area: Rect) {
        self.draw_all(frame, area);
    }

    fn keys(&self) -> Vec<Key> {
        let keys: &[_] = match self.is_asking_to_save {
            true => &[
                ("y", "save and leave"),
                ("n", "leave without saving"),
                ("c", "cancel"),
            ],
            false => &[
                ("q", "quit"),
                ("w", "save"),
                ("u", "undo"),
                ("s", "start"),
                ("g", "goal"),
                ("x", "stone"),
                ("t", "terrain"),
                ("n", "new"),
                ("d", "diagonals"),
            ],
        };
        keys.iter()
            .map(|&(name, action)| Key::new(name, action, name.chars().next().map(Input::Char)))
            .collect()
    }

    fn handle(&mut self, input: Input) -> Result<Flow> {
        let cursor = self.board.cursor;
        if !matches!(input, Input::Hover(_) | Input::Release) {
            self.message.clear();
            if self.is_asking_to_save {
                return Ok(self.answer(input));
            }
        }
        match input {
            Input::Click(at) if let Some(point) = self.board.point_at(at) => {
                self.begin_stroke(point, self.sketch.tile_for(point, self.brush))
            }
            Input::RightClick(at) if let Some(point) = self.board.point_at(at) => {
                self.begin_stroke(point, Tile::OPEN)
            }
            Input::Drag(at) if let Some(point) = self.board.point_at(at) => self.drag_to(point),
            Input::Release => self.sketch.end_stroke(),
            Input::Hover(at) => self.board.cursor = self.board.point_at(at).unwrap_or(cursor),
            Input::Arrow(dx, dy) => self.board.move_cursor(dx, dy),
            Input::Scroll(by) => self.board.move_cursor(0, 3 * by),
            Input::ShiftArrow(dx, dy) => {
                self.board.move_cursor(dx, dy);
                let points = [cursor, self.board.cursor];
                let brush = self.brush;
                self.edit(|maze| {
                    points
                        .into_iter()
                        .for_each(|point| maze.paint(point, brush))
                });
            }
            Input::Char(' ') | Input::ENTER => {
                self.paint_at_cursor(self.sketch.tile_for(cursor, self.brush))
            }
            Input::Key(KeyCode::Delete | KeyCode::Backspace) => self.paint_at_cursor(Tile::OPEN),
            Input::Char('x') => self.brush = Tile::BLACK,
            Input::Char('o') => self.brush = Tile::WHITE,
            Input::Char('t') => {
                self.brush = self.sketch.maze.next_terrain(self.brush);
                // This may add a terrain to the legend. Add it to the saved maze too, so that
                // choosing a brush does not count as an unsaved change.
                self.saved.next_terrain(self.brush);
            }
            Input::Char(mark) if let Some(end) = End::from_mark(mark) => {
                self.edit(|maze| maze.place_end(end, cursor))
            }
            Input::Char('d') => self.edit(|maze| maze.set_diagonal(!maze.is_diagonal())),
            Input::Char('n') => self.generate(),
            Input::Char('r') => self.results = Some(draw::Results::of(&self.sketch.maze)),
            Input::Key(KeyCode::Tab) => self.shown = (self.shown + 1) % 3,
            Input::Char('u') | Input::Control('z') => self.undo(),
            Input::Char('w') | Input::Control('s') => drop(self.save()),
            Input::Char('q') | Input::ESCAPE if self.is_unsaved() => self.is_asking_to_save = true,
            Input::Char('q') | Input::ESCAPE => return Ok(Flow::Quit),
            _ => {}
        }
        Ok(Flow::Continue)
    }
}
