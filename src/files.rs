//! Reading files within a limit, and naming them in errors.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::input::{InputError, one_line};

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
