//! The file behind the editor, and the rescue of unsaved work.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Result, bail};
use toml_edit::DocumentMut;

use crate::board::Size;
use crate::files::{self, FileError, Output};
use crate::input;
use crate::maze::{Draft, Maze};

/// Both searches rerun on every change, which must not be felt.
const MAX_SIDE: u16 = 512;

/// Clones share the unsaved work, so that a signal's handler can rescue it.
#[derive(Clone)]
pub(crate) struct Document {
    output: Output,
    /// The file as it was, with its comments.
    keys: DocumentMut,
    has_crlf: bool,
    unsaved: Arc<Mutex<Option<Maze>>>,
}

impl Document {
    /// Opens a maze, or starts one of this size. One in another format is saved as TOML beside it.
    pub fn open(path: &Path, size: Size) -> Result<(Self, Maze)> {
        let bytes = if path.exists() { files::read(path)? } else { Vec::new() };
        let text = input::decode(&bytes);
        let draft =
            if text.trim().is_empty() { Ok(Draft::empty(size)) } else { Draft::read(&bytes) };
        let maze = draft.and_then(Draft::complete).map_err(|error| FileError::new(path, error))?;
        if maze.width().max(maze.height()) > MAX_SIDE {
            bail!(
                "the editor takes mazes of up to {MAX_SIDE}×{MAX_SIDE} points, not {}",
                maze.size()
            );
        }
        let keys = text
            .parse::<DocumentMut>()
            .ok()
            .filter(|keys| keys.contains_key("board") || text.trim().is_empty());
        let target = if keys.is_some() { path.to_owned() } else { files::unused(path, "", "toml") };
        let (keys, has_crlf) = (keys.unwrap_or_default(), bytes.contains(&b'\r'));
        Ok((Self { output: Output::new(&target)?, keys, has_crlf, unsaved: Arc::default() }, maze))
    }

    pub fn name(&self) -> String {
        files::label(self.output.path())
    }

    pub(super) fn unsaved(&self) -> MutexGuard<'_, Option<Maze>> {
        self.unsaved.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn text(&self, maze: &Maze) -> String {
        let text = maze.to_toml_over(self.keys.clone());
        if self.has_crlf { text.replace('\n', "\r\n") } else { text }
    }

    pub(super) fn save(&self, maze: &Maze) -> Result<()> {
        self.output.write(self.text(maze))
    }

    /// Writes any unsaved work to a file of its own, and says where.
    pub fn rescue(&self) -> Option<String> {
        let maze = self.unsaved().take()?;
        let path = files::unused(self.output.path(), ".unsaved", "toml");
        Some(match Output::new(&path).and_then(|output| output.write(self.text(&maze))) {
            Ok(()) => format!("Your unsaved work is in {}", files::label(&path)),
            Err(why) => format!("{why:#}. Your unsaved work follows.\n{}", self.text(&maze)),
        })
    }
}
