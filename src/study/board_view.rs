//! One board, as a picture or as text.

use std::fmt;

use super::export::{self, ExportError};
use crate::board::Point;
use crate::maze::Maze;
use crate::record::Record;
use crate::render::picture::Picture;
use crate::render::{Scene, Theme, text};

/// A maze or a position to look at. It prints as a board in ASCII, with its coordinates.
///
/// ```
/// use gomaze::maze::Maze;
/// use gomaze::study::BoardView;
///
/// let maze: Maze = "S X G\n. . .".parse()?;
/// let view = BoardView::of_maze(&maze, &[]);
/// assert!(view.to_string().contains("S X G"));
/// assert!(view.export("png")?.starts_with(b"\x89PNG"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct BoardView<'a>(Scene<'a>);

impl<'a> BoardView<'a> {
    /// A maze with its start, its goals and a path, which may be empty. The path ends before any
    /// point that is off the board.
    pub fn of_maze(maze: &'a Maze, path: &'a [Point]) -> Self {
        let on_board = path
            .iter()
            .take_while(|&&point| maze.size().contains(point));
        let path = &path[..on_board.count()];
        Self(Scene::of_maze(maze).with_path(path).with_visits(maze))
    }

    /// A maze without its start and its goals.
    pub fn of_map(map: &'a Maze) -> Self {
        Self(Scene::of_maze(map).without_ends())
    }

    /// The last position of a record, with the last move marked.
    pub fn of_record(record: &Record) -> Self {
        Self(Scene::of_record(record, record.entries().len()))
    }

    /// The board as a file with this extension: `svg` or `png`.
    pub fn export(&self, extension: &str) -> Result<Vec<u8>, ExportError> {
        export::checked(extension, &["svg", "png"], || {
            Picture::of_board(&self.0, false).encode(extension)
        })
    }
}

impl fmt::Display for BoardView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let canvas = text::draw(&self.0, Theme::PLAIN);
        let lines: Vec<String> = canvas
            .lines()
            .map(|line| line.trim_end().to_owned())
            .collect();
        f.write_str(&lines.join("\n"))
    }
}

impl fmt::Debug for BoardView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
