//! Writing a file without losing what somebody else put there.

use std::fmt;
use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};

use super::draft::Draft;
use super::{Fingerprint, Output, label, ledger, unused};

/// Tells the user what a save did so that nothing was lost.
#[derive(Clone, Debug)]
pub(crate) enum SaveNotice {
    /// The file held something else, which was copied first.
    Kept { file: PathBuf, copy: PathBuf },
    /// Something else has changed the file, so our contents went to a new file.
    Diverted { from: PathBuf, to: PathBuf },
}

impl fmt::Display for SaveNotice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Kept { file, copy } => {
                write!(f, "what {} held is now in {}", label(file), label(copy))
            }
            Self::Diverted { from, to } => {
                write!(
                    f,
                    "something else has changed {}, so this now goes to {}",
                    label(from),
                    label(to)
                )
            }
        }
    }
}

/// A file that is written again and again, such as a game's or the editor's.
#[derive(Clone, Debug)]
pub(crate) struct GuardedFile {
    output: Output,
    /// The file's contents when we last read or wrote it.
    known: Option<Fingerprint>,
}

impl GuardedFile {
    pub fn new(path: &Path, known: Option<Fingerprint>) -> Result<Self> {
        Ok(Self {
            output: Output::new(path)?,
            known,
        })
    }

    pub fn path(&self) -> &Path {
        self.output.path()
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<Option<SaveNotice>> {
        let _lock = self.output.lock_folder();
        let held = self.output.current_contents()?;
        let new = Fingerprint::of(bytes);
        let is_foreign = held.is_some_and(|held| held != new && Some(held) != self.known);
        let save_notice = if !is_foreign {
            self.output.write(bytes)?;
            None
        } else if self.known.is_none() {
            Some(self.output.write_with_backup(bytes)?)
        } else {
            let from = self.path().to_owned();
            let to = unused(self.path(), "", &self.output.extension());
            let output = Output::new(&to)?;
            output.write(bytes)?;
            self.output = output;
            Some(SaveNotice::Diverted { from, to })
        };
        self.known = Some(new);
        Ok(save_notice)
    }
}

impl Output {
    /// Writes the output of a command. A file that the same command wrote earlier is simply
    /// replaced. Any other file is first copied to a backup.
    pub fn export(&self, command: &str, bytes: &[u8]) -> Result<Option<SaveNotice>> {
        let _lock = self.lock_folder();
        let new = Fingerprint::of(bytes);
        let needs_backup = self
            .current_contents()?
            .is_some_and(|held| held != new && !ledger::has(command, held));
        let save_notice = if needs_backup {
            Some(self.write_with_backup(bytes)?)
        } else {
            self.write(bytes)?;
            None
        };
        if self.file().is_some() {
            ledger::add(command, new);
        }
        Ok(save_notice)
    }

    /// The fingerprint of what a write would destroy; `None` if the file is missing or empty.
    fn current_contents(&self) -> Result<Option<Fingerprint>> {
        let file = self
            .file()
            .filter(|file| file.metadata().is_ok_and(|found| found.len() > 0));
        let read = |file| File::open(file).and_then(Fingerprint::of_stream);
        file.map(read)
            .transpose()
            .with_context(|| format!("cannot see what {} holds", label(self.path())))
    }

    /// Writes the file, and keeps what it held in a copy. Both are drafted in full before either
    /// gets its name, so a full disk leaves the folder as it was.
    fn write_with_backup(&self, bytes: &[u8]) -> Result<SaveNotice> {
        let file = self.path().to_owned();
        let copy = unused(&file, ".old", &self.extension());
        let target = self.file().with_context(|| self.failure())?;
        let new = Draft::new(&target, bytes).with_context(|| self.failure())?;
        File::open(&file)
            .and_then(|old| Draft::new(&std::path::absolute(&file)?, old))
            .and_then(|old| old.commit(&copy))
            .with_context(|| {
                format!(
                    "cannot keep a copy of what {} holds, so it is unchanged",
                    label(&file)
                )
            })?;
        new.commit(&target)
            .inspect_err(|_| drop(std::fs::remove_file(&copy)))
            .with_context(|| self.failure())?;
        Ok(SaveNotice::Kept { file, copy })
    }

    /// Locks the file's folder, so that another gomaze cannot write between our check of the file
    /// and our write. Where a folder cannot be locked, as on Windows, we go on without the lock.
    fn lock_folder(&self) -> Option<File> {
        let folder = File::open(self.file()?.parent()?).ok()?;
        // Another program may hold the lock for ever, so wait for about two seconds at most.
        for _ in 0..1000 {
            match folder.try_lock() {
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(2)),
                _ => break,
            }
        }
        Some(folder)
    }
}
