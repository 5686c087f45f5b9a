//! Reading files within a limit, writing them so that nothing is lost, and naming them in errors.

mod draft;
mod fingerprint;
mod guarded;
mod ledger;
mod output;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

pub(crate) use fingerprint::Fingerprint;
pub(crate) use guarded::{GuardedFile, SaveNotice};
pub(crate) use output::Output;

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
        Self {
            file: label(path),
            error: naming_flags(error),
        }
    }
}

/// Words the remedy of an error for the command line, where each option is a flag.
pub(crate) fn naming_flags(error: InputError) -> InputError {
    error.naming_options(|option| format!("--{}", option.replace('_', "-")))
}

pub(crate) fn is_stdio(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// A path as messages show it.
pub(crate) fn label(path: &Path) -> String {
    if is_stdio(path) {
        "stdin".to_owned()
    } else {
        one_line(&path.to_string_lossy())
    }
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
        None => bail!(
            "{} is larger than the limit of {} MiB",
            label(path),
            MAX_FILE_BYTES >> 20
        ),
    }
}

/// Reads a file and parses it, with the file's name on any error.
pub(crate) fn load<T>(
    path: &Path,
    parse: impl FnOnce(&[u8]) -> Result<T, InputError>,
) -> Result<T> {
    Ok(parse(&read(path)?).map_err(|error| FileError::new(path, error))?)
}

/// Whether two paths lead to one file that exists.
pub(crate) fn is_same(a: &Path, b: &Path) -> bool {
    a.canonicalize()
        .is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

/// Finds a name that no file has yet, in the folder of `path`: its stem, the suffix, a number if
/// one is needed, and the ending.
pub(crate) fn unused(path: &Path, suffix: &str, ending: &str) -> PathBuf {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let numbered = |number| {
        let number = if number == 1 {
            String::new()
        } else {
            format!("-{number}")
        };
        path.with_file_name(format!(
            "{stem}{suffix}{number}{}{ending}",
            if ending.is_empty() { "" } else { "." }
        ))
    };
    (1..)
        .map(numbered)
        .find(|path| path.symlink_metadata().is_err())
        .unwrap_or_default()
}
