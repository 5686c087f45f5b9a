//! A match's folder: every game as SGF, and a results file to resume from.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Counting, Match, Openings, Outcome, openings};
use crate::app::files::{self, Output};
use crate::record::Record;

const RESULTS: &str = "results.jsonl";
const VERSION: u64 = 2;

/// What makes one match the same as another. The defaults are what version 1 did.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Terms {
    a: String,
    b: String,
    /// Any players after those two.
    #[serde(default)]
    others: Vec<String>,
    #[serde(default)]
    gauntlet: bool,
    game: String,
    settings: String,
    /// The first position.
    start: String,
    pub seed: u64,
    /// The random moves that begin each pair of games.
    pub opening: u32,
    /// The mark of a list of openings.
    #[serde(default)]
    openings: Option<String>,
    #[serde(default)]
    clock: Option<String>,
    #[serde(default = "as_it_stands")]
    pub count: String,
}

fn as_it_stands() -> String {
    Counting::AsItStands.to_string()
}

impl Terms {
    pub(super) fn of(contest: &Match) -> Self {
        let Match { players, start, .. } = contest;
        let clock = contest.clock.map(|control| {
            let (main, overtime) = control.for_record();
            format!(
                "{main} s{}",
                overtime.map_or(String::new(), |overtime| format!(", {overtime}"))
            )
        });
        Self {
            a: players[0].to_string(),
            b: players[1].to_string(),
            others: players[2..].iter().map(ToString::to_string).collect(),
            gauntlet: players.len() > 2 && contest.schedule.pairings.len() < players.len(),
            game: start.kind().to_string(),
            settings: start.title(),
            start: start.position_text(),
            seed: contest.seed,
            opening: if let Openings::Random(moves) = contest.openings {
                moves
            } else {
                0
            },
            openings: contest.openings.mark(),
            clock,
            count: contest.counting.to_string(),
        }
    }
}

/// The first line of the results file. Each further line is an [`Outcome`].
#[derive(Serialize, Deserialize)]
struct Header {
    gomaze_match: u64,
    #[serde(flatten)]
    terms: Terms,
}

pub(crate) struct Folder {
    pub path: PathBuf,
    /// Locked against a second match. Windows can neither lock nor cut short a file that is open
    /// only to append, and lets no other handle read a locked one.
    results: File,
    /// Those of the match that is there already.
    pub terms: Option<Terms>,
    outcomes: Vec<Outcome>,
}

impl Folder {
    pub fn open(path: &Path) -> Result<Self> {
        let (name, file) = (files::label(path), path.join(RESULTS));
        if !file.exists() && game_path(path, 1).exists() {
            bail!("{name} holds games but no {RESULTS}; choose another folder");
        }
        let open = || {
            fs::create_dir_all(path).and_then(|()| {
                File::options()
                    .read(true)
                    .write(true)
                    .create(true)
                    .truncate(false)
                    .open(&file)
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
        let whole = &bytes[..bytes
            .iter()
            .rposition(|&byte| byte == b'\n')
            .map_or(0, |end| end + 1)];
        let damaged = |line: usize, why: serde_json::Error| {
            anyhow!(
                "{}, line {line}: {why}; mend or delete the line, or choose another folder",
                files::label(&file)
            )
        };
        let text = crate::util::encoding::decode(whole);
        let mut lines = (1..)
            .zip(text.lines())
            .filter(|(_, line)| !line.trim().is_empty());
        let mut terms = None;
        if let Some((number, line)) = lines.next() {
            let header: Value = serde_json::from_str(line).map_err(|why| damaged(number, why))?;
            if header["gomaze_match"].as_u64() > Some(VERSION) {
                bail!("{name} was written by a newer gomaze; upgrade, or choose another folder");
            }
            terms = Some(
                Header::deserialize(header)
                    .map_err(|why| damaged(number, why))?
                    .terms,
            );
        }
        let outcome = |(number, line)| {
            let outcome: Outcome =
                serde_json::from_str(line).map_err(|why| damaged(number, why))?;
            let misfit = || {
                damaged(
                    number,
                    serde::de::Error::custom("points must be 0, 0.5 or 1"),
                )
            };
            [0.0, 0.5, 1.0]
                .contains(&outcome.points)
                .then_some(outcome)
                .ok_or_else(misfit)
        };
        let outcomes = lines.map(outcome).collect::<Result<_>>()?;
        results.set_len(whole.len() as u64)?;
        results.seek(SeekFrom::End(0))?;
        Ok(Self {
            path: path.to_owned(),
            results,
            terms,
            outcomes,
        })
    }

    /// Takes the folder for a match, unless it holds a different one, and gives the games so far.
    pub(super) fn claim(&mut self, terms: &Terms) -> Result<Vec<Outcome>> {
        match &self.terms {
            Some(theirs) => self.expect_same(theirs, terms)?,
            None => self.append(&Header {
                gomaze_match: VERSION,
                terms: terms.clone(),
            })?,
        }
        let mut outcomes = std::mem::take(&mut self.outcomes);
        // Version 1 kept no fingerprints, but its records tell.
        for outcome in outcomes
            .iter_mut()
            .filter(|game| game.fingerprint.is_none())
        {
            let bytes = fs::read(game_path(&self.path, outcome.number)).unwrap_or_default();
            let record = Record::from_sgf(&bytes, 1).ok();
            outcome.fingerprint =
                record.map(|record| openings::fingerprint(&record, terms.opening as usize));
        }
        Ok(outcomes)
    }

    fn expect_same(&self, theirs: &Terms, ours: &Terms) -> Result<()> {
        let (theirs, ours) = (serde_json::to_value(theirs)?, serde_json::to_value(ours)?);
        match theirs
            .as_object()
            .into_iter()
            .flatten()
            .find(|(key, value)| ours[key] != **value)
        {
            None => Ok(()),
            Some((key, _)) if key == "openings" => bail!(
                "{} holds a match from other openings; give the --openings and --opening that it began with, or choose another folder",
                files::label(&self.path),
            ),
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

pub(super) fn game_path(folder: &Path, number: u32) -> PathBuf {
    folder.join(format!("game-{number:04}.sgf"))
}
