//! Writing a file without losing what somebody else put there.

use std::fmt;
use std::fs::{File, TryLockError};
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};

use super::{Output, label, ledger, unused};

/// Tells one file's contents from another's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fingerprint(pub(super) u64);

impl Fingerprint {
    pub fn of(bytes: &[u8]) -> Self {
        Self::of_stream(bytes).expect("reading a slice cannot fail")
    }

    fn of_stream(mut stream: impl Read) -> io::Result<Self> {
        const BLOCK: u64 = 1 << 16;
        let (mut hasher, mut block) = (DefaultHasher::new(), Vec::new());
        while stream.by_ref().take(BLOCK).read_to_end(&mut block)? > 0 {
            hasher.write(&block);
            block.clear();
        }
        Ok(Self(hasher.finish()))
    }
}

/// What was done so that nothing was lost.
#[derive(Clone, Debug)]
pub(crate) enum SaveNotice {
    /// The file held something else, which was copied first.
    Kept { file: PathBuf, copy: PathBuf },
    /// Somebody else has changed the file, so ours went to a new one.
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
    /// What it held when we last read or wrote it.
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
        let _turn = self.output.wait_for_turn();
        let (held, new) = (self.output.held()?, Fingerprint::of(bytes));
        let save_notice = match (held.filter(|&held| held != new), self.known) {
            (None, _) => None,
            (held, known) if held == known => None,
            (Some(_), None) => Some(self.output.keep()?),
            (Some(_), Some(_)) => {
                let (from, to) = (
                    self.path().to_owned(),
                    unused(self.path(), "", &self.output.extension()),
                );
                self.output = Output::new(&to)?;
                Some(SaveNotice::Diverted { from, to })
            }
        };
        self.output.write(bytes)?;
        self.known = Some(new);
        Ok(save_notice)
    }
}

impl Output {
    /// Writes what a command has made. It replaces freely what the same command wrote before, and
    /// keeps anything else.
    pub fn export(&self, command: &str, bytes: &[u8]) -> Result<Option<SaveNotice>> {
        let _turn = self.wait_for_turn();
        let new = Fingerprint::of(bytes);
        let is_foreign = self
            .held()?
            .is_some_and(|held| held != new && !ledger::has(command, held));
        let save_notice = is_foreign.then(|| self.keep()).transpose()?;
        self.write(bytes)?;
        if self.file().is_some() {
            ledger::add(command, new);
        }
        Ok(save_notice)
    }

    /// What a write would destroy.
    fn held(&self) -> Result<Option<Fingerprint>> {
        let file = self
            .file()
            .filter(|file| file.metadata().is_ok_and(|found| found.len() > 0));
        let read = |file| File::open(file).and_then(Fingerprint::of_stream);
        file.map(read)
            .transpose()
            .with_context(|| format!("cannot see what {} holds", label(self.path())))
    }

    fn keep(&self) -> Result<SaveNotice> {
        let (file, copy) = (
            self.path().to_owned(),
            unused(self.path(), ".old", &self.extension()),
        );
        std::fs::copy(&file, &copy)
            .with_context(|| format!("cannot keep what {} holds", label(&file)))?;
        Ok(SaveNotice::Kept { file, copy })
    }

    /// Locks the file's folder against another gomaze, from the look at the file to the write.
    /// Where a folder cannot be locked, as on Windows, that moment goes unguarded.
    fn wait_for_turn(&self) -> Option<File> {
        let folder = File::open(self.file()?.parent()?).ok()?;
        // Some other program may hold the lock for good, so the wait has an end.
        for _ in 0..1000 {
            match folder.try_lock() {
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(2)),
                _ => break,
            }
        }
        Some(folder)
    }
}
