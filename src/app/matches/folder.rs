//! A match's folder: every game as SGF, and a results file to resume from.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Outcome, Terms};
use crate::app::files::{self, Output};

const RESULTS: &str = "results.jsonl";
const VERSION: u64 = 1;

/// The first line of the results file. Each further line is an [`Outcome`].
#[derive(Serialize, Deserialize)]
struct Header {
    gomaze_match: u64,
    #[serde(flatten)]
    terms: Terms,
}

pub(crate) struct Folder {
    path: PathBuf,
    /// Locked against a second match. Windows can neither lock nor cut short a file that is open
    /// only to append, and lets no other handle read a locked one.
    results: File,
    terms: Option<Terms>,
    pub(super) outcomes: Vec<Outcome>,
}

impl Folder {
    pub fn open(path: &Path) -> Result<Self> {
        let (name, file) = (files::label(path), path.join(RESULTS));
        if !file.exists() && game_path(path, 1).exists() {
            bail!("{name} holds games but no {RESULTS}; choose another folder");
        }
        let open = || {
            fs::create_dir_all(path).and_then(|()| {
                File::options().read(true).write(true).create(true).truncate(false).open(&file)
            })
        };
        let mut results = open().with_context(|| format!("cannot write to {name}"))?;
        if let Err(fs::TryLockError::WouldBlock) = results.try_lock() {
            bail!("a match is running in {name} now; wait for it, or choose another folder");
        }

        // A kill can leave half a line, whose game is then played again.
        let mut bytes = Vec::new();
        results
            .read_to_end(&mut bytes)
            .with_context(|| format!("cannot read {}", files::label(&file)))?;
        let whole =
            &bytes[..bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1)];
        let damaged = |line: usize, why: serde_json::Error| {
            anyhow!(
                "{}, line {line}: {why}; mend or delete the line, or choose another folder",
                files::label(&file)
            )
        };
        let text = crate::util::encoding::decode(whole);
        let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
        let mut terms = None;
        if let Some((number, line)) = lines.next() {
            let header: Value = serde_json::from_str(line).map_err(|why| damaged(number, why))?;
            if header["gomaze_match"].as_u64() > Some(VERSION) {
                bail!("{name} was written by a newer gomaze; upgrade, or choose another folder");
            }
            terms = Some(Header::deserialize(header).map_err(|why| damaged(number, why))?.terms);
        }
        let outcome =
            |(number, line)| serde_json::from_str(line).map_err(|why| damaged(number, why));
        let outcomes = lines.map(outcome).collect::<Result<_>>()?;
        results.set_len(whole.len() as u64)?;
        results.seek(SeekFrom::End(0))?;
        Ok(Self { path: path.to_owned(), results, terms, outcomes })
    }

    /// The seed of the match that is there already.
    pub fn seed(&self) -> Option<u64> {
        self.terms.as_ref().map(|terms| terms.seed)
    }

    /// Takes the folder for a match, unless it holds a different one.
    pub(super) fn claim(&mut self, terms: &Terms) -> Result<()> {
        let Some(theirs) = &self.terms else {
            return self.append(&Header { gomaze_match: VERSION, terms: terms.clone() });
        };
        let (theirs, ours) = (serde_json::to_value(theirs)?, serde_json::to_value(terms)?);
        match theirs.as_object().into_iter().flatten().find(|(key, value)| ours[key] != **value) {
            None => Ok(()),
            Some((key, value)) => bail!(
                "{} holds a different match: it has {key} {value}, not {}; choose another folder",
                files::label(&self.path),
                ours[key],
            ),
        }
    }

    pub(super) fn save(&mut self, outcome: &Outcome, sgf: &str) -> Result<()> {
        Output::new(&game_path(&self.path, outcome.number))?.write(sgf)?;
        self.append(outcome)
    }

    fn append(&mut self, line: &impl Serialize) -> Result<()> {
        let line = serde_json::to_string(line)? + "\n";
        self.results
            .write_all(line.as_bytes())
            .with_context(|| format!("cannot write to {}", files::label(&self.path)))
    }
}

fn game_path(folder: &Path, number: u32) -> PathBuf {
    folder.join(format!("game-{number:04}.sgf"))
}
