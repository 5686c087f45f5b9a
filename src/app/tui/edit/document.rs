//! The file behind the editor, and the rescue of unsaved work.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use toml_edit::DocumentMut;

use crate::app::files::{self, Fingerprint, GuardedFile, Output, SaveNotice};
use crate::maze::{Format, Maze};
use crate::util::encoding;

/// Clones share the unsaved work, so that a signal's handler can rescue it.
#[derive(Clone)]
pub(crate) struct Document {
    file: GuardedFile,
    /// The TOML as it was read, so that saving keeps its comments and other keys.
    keys: DocumentMut,
    has_crlf: bool,
    unsaved: Arc<Mutex<Option<Maze>>>,
}

impl Document {
    /// Opens a file whose contents are `bytes`. If it is not TOML, the maze is saved to a new TOML
    /// file beside it.
    pub fn open(path: &Path, bytes: &[u8]) -> Result<Self> {
        let keys = match Format::of(bytes) {
            Ok(Format::Toml(text)) => text.parse().ok(),
            _ => encoding::decode(bytes)
                .trim()
                .is_empty()
                .then(DocumentMut::new),
        };
        let target = if keys.is_some() {
            path.to_owned()
        } else {
            files::unused(path, "", "toml")
        };
        let has_crlf = keys.is_some() && bytes.contains(&b'\r');
        let known = if keys.is_some() { bytes } else { &[] };
        let file = GuardedFile::new(&target, Some(Fingerprint::of(known)))?;
        Ok(Self {
            file,
            keys: keys.unwrap_or_default(),
            has_crlf,
            unsaved: Arc::default(),
        })
    }

    pub fn name(&self) -> String {
        files::label(self.file.path())
    }

    pub(super) fn unsaved(&self) -> MutexGuard<'_, Option<Maze>> {
        self.unsaved.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn text(&self, maze: &Maze) -> String {
        let text = maze.to_toml_over(self.keys.clone());
        if self.has_crlf {
            text.replace('\n', "\r\n")
        } else {
            text
        }
    }

    pub(super) fn save(&mut self, maze: &Maze) -> Result<Option<SaveNotice>> {
        let text = self.text(maze);
        self.file.write(text.as_bytes())
    }

    /// Writes any unsaved work to a file of its own, and says where.
    pub fn rescue(&self) -> Option<String> {
        let maze = self.unsaved().take()?;
        let path = files::unused(self.file.path(), ".unsaved", "toml");
        Some(
            match Output::new(&path).and_then(|output| output.write(self.text(&maze))) {
                Ok(()) => format!("Your unsaved work is in {}", files::label(&path)),
                Err(why) => format!("{why:#}. Your unsaved work follows.\n{}", self.text(&maze)),
            },
        )
    }
}
