//! Writing a file in one step, so that a crash leaves the old contents or the new.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::draft::Draft;
use super::{is_stdio, label};

/// The most symbolic links that are followed, which is also Linux's limit.
const MAX_LINKS: usize = 40;

/// A file that will be written. Making an `Output` checks that the file can be written, so that a
/// bad path fails before any long work starts.
#[derive(Clone, Debug)]
pub(crate) struct Output {
    path: PathBuf,
}

/// Where a path leads.
enum Target {
    Stdout,
    Stderr,
    /// A pipe, a device or another open file, which can only be added to.
    Stream,
    /// The file behind any symbolic links, which need not exist yet.
    File(PathBuf),
}

impl Output {
    pub fn new(path: &Path) -> Result<Self> {
        let output = Self {
            path: path.to_owned(),
        };
        let probe = || match (output.target()?, path.metadata()) {
            (_, Ok(found)) if found.is_dir() && !is_stdio(path) => {
                Err(io::Error::other("it is a folder"))
            }
            (Target::File(_), Ok(found)) if found.permissions().readonly() => {
                Err(io::Error::other("it is read-only"))
            }
            (Target::File(target), _) => Draft::empty(&target).map(drop),
            _ => Ok(()),
        };
        probe().with_context(|| output.failure())?;
        Ok(output)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The file's ending, in lower case.
    pub fn extension(&self) -> String {
        self.path
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase()
    }

    /// The file that a write would replace; `None` for a stream.
    pub(super) fn file(&self) -> Option<PathBuf> {
        if let Ok(Target::File(file)) = self.target() {
            Some(file)
        } else {
            None
        }
    }

    /// Replaces whatever the file holds. For a file that may hold a person's own work, use
    /// [`super::GuardedFile`].
    pub fn write(&self, bytes: impl AsRef<[u8]>) -> Result<()> {
        self.try_write(bytes.as_ref())
            .with_context(|| self.failure())
    }

    fn try_write(&self, bytes: &[u8]) -> io::Result<()> {
        match self.target()? {
            Target::Stdout => io::stdout()
                .write_all(bytes)
                .and_then(|()| io::stdout().flush()),
            Target::Stderr => io::stderr().write_all(bytes),
            Target::Stream => File::options()
                .append(true)
                .open(&self.path)?
                .write_all(bytes),
            Target::File(file) => Draft::new(&file, bytes)?.commit(&file),
        }
    }

    pub(super) fn failure(&self) -> String {
        let name = if is_stdio(&self.path) {
            "stdout".to_owned()
        } else {
            label(&self.path)
        };
        format!("cannot write {name}")
    }

    /// Finds where the path leads. Links are followed one at a time, because a link may point to a
    /// file that does not exist yet, or lead through `/dev/fd` to a log that must not be replaced.
    fn target(&self) -> io::Result<Target> {
        if is_stdio(&self.path) {
            return Ok(Target::Stdout);
        }
        let mut path = std::path::absolute(&self.path)?;
        for _ in 0..MAX_LINKS {
            let folder = path.parent().unwrap_or(&path);
            let real = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
            if real == Path::new("/dev/fd") || (real.starts_with("/proc") && real.ends_with("fd")) {
                return Ok(match path.file_name().and_then(|name| name.to_str()) {
                    Some("1") => Target::Stdout,
                    Some("2") => Target::Stderr,
                    _ => Target::Stream,
                });
            }
            match path.read_link() {
                Ok(next) => path = real.join(next),
                Err(_) if path.metadata().is_ok_and(|found| !found.is_file()) => {
                    return Ok(Target::Stream);
                }
                Err(_) => return Ok(Target::File(path)),
            }
        }
        Err(io::Error::other("its symbolic links go round in a circle"))
    }
}
