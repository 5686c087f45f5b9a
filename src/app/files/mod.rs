//! Reading files within a limit, writing them atomically, and naming them in errors.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use tempfile::NamedTempFile;

use crate::util::{InputError, one_line};

const MAX_FILE_BYTES: u64 = 256 << 20;

/// A fault in a named file.
#[derive(Debug, thiserror::Error)]
#[error("{file}: {error}")]
pub(crate) struct FileError {
    pub file: String,
    pub error: InputError,
}

impl FileError {
    pub fn new(path: &Path, error: InputError) -> Self {
        Self { file: label(path), error }
    }
}

pub(crate) fn is_stdio(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// A path as messages show it.
pub(crate) fn label(path: &Path) -> String {
    if is_stdio(path) { "stdin".to_owned() } else { one_line(&path.to_string_lossy()) }
}

/// The bytes of a file, or of stdin for `-`.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    let attempt = || -> io::Result<Option<Vec<u8>>> {
        let (source, length): (Box<dyn Read>, u64) = if is_stdio(path) {
            (Box::new(io::stdin()), 0)
        } else {
            (Box::new(File::open(path)?), path.metadata()?.len())
        };
        if length > MAX_FILE_BYTES {
            return Ok(None);
        }
        let mut bytes = Vec::with_capacity(length as usize);
        let length = source.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
        Ok((length as u64 <= MAX_FILE_BYTES).then_some(bytes))
    };
    match attempt().with_context(|| format!("cannot read {}", label(path)))? {
        Some(bytes) => Ok(bytes),
        None => bail!("{} is larger than the limit of {} MiB", label(path), MAX_FILE_BYTES >> 20),
    }
}

/// Reads a file and parses it, with the file's name on any error.
pub(crate) fn load<T>(
    path: &Path,
    parse: impl FnOnce(&[u8]) -> Result<T, InputError>,
) -> Result<T> {
    Ok(parse(&read(path)?).map_err(|error| FileError::new(path, error))?)
}

/// A file that will be written. Making one shows that it can be, before any long work starts.
#[derive(Clone, Debug)]
pub(crate) struct Output {
    path: PathBuf,
}

impl Output {
    pub fn new(path: &Path) -> Result<Self> {
        let output = Self { path: path.to_owned() };
        let probe = || match path.metadata() {
            _ if output.is_stream() => Ok(()),
            Ok(found) if found.is_dir() => Err(io::Error::other("it is a folder")),
            Ok(found) if found.permissions().readonly() => Err(io::Error::other("it is read-only")),
            _ => output.draft().map(drop),
        };
        probe().with_context(|| output.failure())?;
        Ok(output)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The file's ending, in lower case.
    pub fn extension(&self) -> String {
        self.path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
    }

    /// Replaces the file in one step, so that a crash leaves the old contents or the new.
    pub fn write(&self, bytes: impl AsRef<[u8]>) -> Result<()> {
        let attempt = || {
            if is_stdio(&self.path) {
                return io::stdout().write_all(bytes.as_ref());
            } else if self.is_stream() {
                return std::fs::write(&self.path, &bytes);
            }
            let mut draft = self.draft()?;
            draft.write_all(bytes.as_ref())?;
            if let Ok(old) = self.path.metadata() {
                draft.as_file().set_permissions(old.permissions())?;
            }
            draft.as_file().sync_data()?;
            draft.persist(self.target()).map(drop).map_err(io::Error::from)
        };
        attempt().with_context(|| self.failure())
    }

    fn failure(&self) -> String {
        format!("cannot write {}", label(&self.path))
    }

    /// Stdout, a pipe or a device, which cannot be replaced.
    fn is_stream(&self) -> bool {
        is_stdio(&self.path)
            || self.path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir())
    }

    /// The file behind any symbolic link.
    fn target(&self) -> PathBuf {
        self.path.canonicalize().unwrap_or_else(|_| self.path.clone())
    }

    fn draft(&self) -> io::Result<NamedTempFile> {
        let target = std::path::absolute(self.target())?;
        let folder = target.parent().unwrap_or(&target);
        // Made like any new file, not with the private mode that temporary files get.
        let create = |path: &Path| File::create_new(path);
        tempfile::Builder::new().prefix(".gomaze").make_in(folder, create).map_err(|error| {
            match error.kind() {
                io::ErrorKind::NotFound => io::Error::other("its folder does not exist"),
                _ => error,
            }
        })
    }
}

/// Whether two paths lead to one file that exists.
pub(crate) fn is_same(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

/// A file beside `path`, named after it with this suffix and ending, that does not exist yet.
pub(crate) fn unused(path: &Path, suffix: &str, ending: &str) -> PathBuf {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let numbered = |number| {
        let number = if number == 1 { String::new() } else { format!("-{number}") };
        path.with_file_name(format!("{stem}{suffix}{number}.{ending}"))
    };
    (1..).map(numbered).find(|path| !path.exists()).unwrap_or_default()
}
