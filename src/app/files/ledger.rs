//! A list of the fingerprints of what each command has written, in the user's cache folder.
//!
//! The list tells gomaze's own output from a person's work. A note inside each file could not do
//! that: a picture or a `.map` has no room for one, and it would still be there after an edit by
//! hand. If the list is lost or cannot be written, the only harm is a needless backup, so no error
//! here is reported.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use super::Fingerprint;

/// Enough for about forty thousand files. When the list grows past this, its older half is dropped.
const MAX_BYTES: usize = 1 << 20;

fn path() -> Option<PathBuf> {
    let named = ["XDG_CACHE_HOME", "LOCALAPPDATA"]
        .into_iter()
        .filter_map(std::env::var_os)
        .map(PathBuf::from);
    let cache = named
        .chain(std::env::home_dir().map(|home| home.join(".cache")))
        .find(|cache| cache.is_absolute());
    Some(cache?.join("gomaze").join("written"))
}

fn entry(command: &str, fingerprint: Fingerprint) -> String {
    format!("{command} {fingerprint}\n")
}

pub(super) fn has(command: &str, fingerprint: Fingerprint) -> bool {
    let list = path().and_then(|path| std::fs::read_to_string(path).ok());
    list.is_some_and(|list| list.contains(&entry(command, fingerprint)))
}

pub(super) fn add(command: &str, fingerprint: Fingerprint) -> Option<()> {
    let path = path()?;
    std::fs::create_dir_all(path.parent()?).ok()?;
    if path
        .metadata()
        .is_ok_and(|found| found.len() > MAX_BYTES as u64)
    {
        let list = std::fs::read(&path).ok()?;
        std::fs::write(&path, &list[list.len() / 2..]).ok()?;
    }
    let mut list = File::options().append(true).create(true).open(path).ok()?;
    list.write_all(entry(command, fingerprint).as_bytes()).ok()
}
