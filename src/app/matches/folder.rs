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

/// The settings that must be the same for a match to be resumed. Version 1 of the results file
/// lacks some of them, and their defaults are what that version did.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct MatchSettings {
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
    /// The number of random moves that begin each pair of games.
    pub opening: u32,
    /// The hash of the list of openings, if there is one.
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

impl MatchSettings {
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
            openings: contest.openings.list_hash(),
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
    match_settings: MatchSettings,
}

pub(crate) struct Folder {
    pub path: PathBuf,
    /// The results file, which is locked so that no second match can use the folder. One handle
    /// both reads and writes it: Windows cannot lock or truncate a file in append mode, and does
    /// not let another handle read a locked file.
    results: File,
    /// The settings of the match that the folder already holds, if any.
    pub match_settings: Option<MatchSettings>,
    outcomes: Vec<Outcome>,
}

impl Folder {
    pub fn open(path: &Path) -> Result<Self> {
        let name = files::label(path);
        let file = path.join(RESULTS);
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

        // A match that was killed can leave half a line. That line is dropped, and its game is
        // played again.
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
        let mut match_settings = None;
        if let Some((number, line)) = lines.next() {
            let header: Value = serde_json::from_str(line).map_err(|why| damaged(number, why))?;
            if header["gomaze_match"].as_u64() > Some(VERSION) {
                bail!("{name} was written by a newer gomaze; upgrade, or choose another folder");
            }
            match_settings = Some(
                Header::deserialize(header)
                    .map_err(|why| damaged(number, why))?
                    .match_settings,
            );
        }
        let outcome = |(number, line)| {
            let outcome: Outcome =
                serde_json::from_str(line).map_err(|why| damaged(number, why))?;
            let bad_points = || {
                damaged(
                    number,
                    serde::de::Error::custom("points must be 0, 0.5 or 1"),
                )
            };
            [0.0, 0.5, 1.0]
                .contains(&outcome.points)
                .then_some(outcome)
                .ok_or_else(bad_points)
        };
        let outcomes = lines.map(outcome).collect::<Result<_>>()?;
        results.set_len(whole.len() as u64)?;
        results.seek(SeekFrom::End(0))?;
        Ok(Self {
            path: path.to_owned(),
            results,
            match_settings,
            outcomes,
        })
    }

    /// Takes the folder for a match, and returns the games that were already played. It is an error
    /// if the folder holds a different match.
    pub(super) fn claim(&mut self, match_settings: &MatchSettings) -> Result<Vec<Outcome>> {
        match &self.match_settings {
            Some(theirs) => self.expect_same(theirs, match_settings)?,
            None => self.append(&Header {
                gomaze_match: VERSION,
                match_settings: match_settings.clone(),
            })?,
        }
        let mut outcomes = std::mem::take(&mut self.outcomes);
        // Version 1 saved no fingerprints, so they are computed from its SGF files.
        for outcome in outcomes
            .iter_mut()
            .filter(|game| game.fingerprint.is_none())
        {
            let bytes = fs::read(game_path(&self.path, outcome.number)).unwrap_or_default();
            let record = Record::from_sgf(&bytes, 1).ok();
            outcome.fingerprint = record
                .map(|record| openings::fingerprint(&record, match_settings.opening as usize));
        }
        Ok(outcomes)
    }

    fn expect_same(&self, theirs: &MatchSettings, ours: &MatchSettings) -> Result<()> {
        let theirs = serde_json::to_value(theirs)?;
        let ours = serde_json::to_value(ours)?;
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
