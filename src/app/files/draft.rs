//! A file's new contents, written in full beside it before they take its place.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use tempfile::NamedTempFile;

const TEMPORARY_PREFIX: &str = ".gomaze-";
const TEMPORARY_SUFFIX: &str = ".tmp";

/// A temporary file, which is removed unless it is committed.
pub(super) struct Draft(NamedTempFile);

impl Draft {
    /// Makes an empty draft beside a file. It stays locked while the process that writes it is
    /// alive.
    pub fn empty(file: &Path) -> io::Result<Self> {
        let folder = file.parent().unwrap_or(file);
        remove_abandoned_files(folder);
        // The draft gets the permissions of any new file, not the private ones of a temporary file.
        let create = |path: &Path| File::create_new(path).inspect(|file| drop(file.lock()));
        let temporary = tempfile::Builder::new()
            .prefix(TEMPORARY_PREFIX)
            .suffix(TEMPORARY_SUFFIX)
            .make_in(folder, create);
        temporary.map(Self).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => io::Error::other("its folder does not exist"),
            _ => error,
        })
    }

    /// Writes a draft beside a file, with that file's permissions, and waits until it is stored.
    pub fn new(file: &Path, mut contents: impl Read) -> io::Result<Self> {
        let mut draft = Self::empty(file)?;
        let temporary = draft.0.as_file_mut();
        if let Ok(old) = file.metadata()
            && old.permissions() != temporary.metadata()?.permissions()
        {
            unless_unsupported(temporary.set_permissions(old.permissions()))?;
        }
        io::copy(&mut contents, temporary)?;
        sync(temporary)?;
        Ok(draft)
    }

    /// Gives the draft this name, in one step.
    pub fn commit(self, file: &Path) -> io::Result<()> {
        self.0.persist(file).map(drop).map_err(io::Error::from)
    }
}

/// Waits until the file is on the disk, as far as its file system can tell. A real failure is still
/// an error, because a network share may report a full disk no earlier than this.
fn sync(file: &File) -> io::Result<()> {
    let synced = file.sync_data();
    // On a Mac, Rust asks for `F_FULLFSYNC`. A network share refuses that, but may take `fsync`.
    #[cfg(unix)]
    let synced = match synced {
        Err(error) if is_unsupported(&error) => rustix::fs::fsync(file).map_err(io::Error::from),
        other => other,
    };
    unless_unsupported(synced)
}

fn unless_unsupported(outcome: io::Result<()>) -> io::Result<()> {
    match outcome {
        Err(error) if is_unsupported(&error) => Ok(()),
        other => other,
    }
}

/// Whether the file system lacks an operation. `ErrorKind::Unsupported` covers only some of the
/// codes that say so.
#[cfg(unix)]
fn is_unsupported(error: &io::Error) -> bool {
    use rustix::io::Errno;
    let codes = [
        Errno::NOTSUP,
        Errno::OPNOTSUPP,
        Errno::NOSYS,
        Errno::NOTTY,
        Errno::INVAL,
    ];
    Errno::from_io_error(error).is_some_and(|code| codes.contains(&code))
}

#[cfg(not(unix))]
fn is_unsupported(error: &io::Error) -> bool {
    const ERROR_INVALID_FUNCTION: i32 = 1;
    const ERROR_NOT_SUPPORTED: i32 = 50;
    error.kind() == io::ErrorKind::Unsupported
        || matches!(
            error.raw_os_error(),
            Some(ERROR_INVALID_FUNCTION | ERROR_NOT_SUPPORTED)
        )
}

/// Removes the temporary files that killed processes left behind. This is done only the first time
/// that we write in a folder.
fn remove_abandoned_files(folder: &Path) {
    static CLEANED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    let mut cleaned = CLEANED.lock().unwrap_or_else(PoisonError::into_inner);
    if cleaned.iter().any(|done| done == folder) {
        return;
    }
    cleaned.push(folder.to_owned());
    let is_abandoned = |path: &Path| -> io::Result<bool> {
        let found = path.symlink_metadata()?;
        // An empty file may be so new that its writer has not locked it yet.
        let is_old = found
            .modified()?
            .elapsed()
            .is_ok_and(|age| age > Duration::from_secs(10));
        Ok(found.is_file() && (found.len() > 0 || is_old) && File::open(path)?.try_lock().is_ok())
    };
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with(TEMPORARY_PREFIX)
            && name.ends_with(TEMPORARY_SUFFIX)
            && is_abandoned(&entry.path()).unwrap_or(false)
        {
            let _ = std::fs::remove_file(entry.path());
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use rustix::io::Errno;

    use super::*;

    #[cfg(target_os = "linux")]
    #[test]
    fn a_file_that_cannot_be_synced_still_counts_as_written() {
        let device = File::create("/dev/null").unwrap();
        assert!(device.sync_data().is_err());
        assert!(sync(&device).is_ok());
    }

    #[test]
    fn only_a_missing_operation_is_passed_over() {
        let is_passed_over = |code: Errno| unless_unsupported(Err(code.into())).is_ok();
        assert!(
            [Errno::NOTSUP, Errno::NOTTY]
                .into_iter()
                .all(is_passed_over)
        );
        assert!(
            ![Errno::NOSPC, Errno::DQUOT, Errno::IO]
                .into_iter()
                .any(is_passed_over)
        );
    }
}
