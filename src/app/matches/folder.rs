//! A match's folder: every game as SGF, and a results file to resume from.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Counting, Match, Openings, Outcome, openings};
use crate::app::files::{self, GuardedFile};
use crate::record::Record;
use crate::util::encoding;

const RESULTS: &str = "results.jsonl";
const VERSION: u64 = 3;

/// The settings that must be the same for a match to be resumed. Earlier versions of the results
/// file lack some of them, and their defaults are what those versions did.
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
    /// The fingerprint of each style file and model, by its name. Versions 1 and 2 have none.
    #[serde(default)]
    files: BTreeMap<String, String>,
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
            files: contest.player_files.fingerprints(),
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
    /// The bytes of the results file that count. Half a line may follow them.
    length: u64,
    /// Whether the last line is whole but for its line break, as an editor may leave it.
    lacks_line_break: bool,
    /// The settings of the match that the folder already holds, if any.
    pub match_settings: Option<MatchSettings>,
    outcomes: Vec<Outcome>,
    /// Whether a game has been saved since the folder was opened.
    pub has_new_games: bool,
}

impl Folder {
    pub fn open(path: &Path) -> Result<Self> {
        let name = files::label(path);
        let file = path.join(RESULTS);
        if !file.exists() {
            expect_no_games(path)?;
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

        let mut bytes = Vec::new();
        results
            .read_to_end(&mut bytes)
            .with_context(|| format!("cannot read {}", files::label(&file)))?;
        if encoding::unicode_encoding(&bytes).is_some_and(|found| found != encoding_rs::UTF_8) {
            bail!(
                "{} is in UTF-16, so no game can be added to it; save it as UTF-8",
                files::label(&file)
            );
        }
        let whole = without_half_line(&bytes);
        let damaged = |line: usize, why: serde_json::Error| {
            anyhow!(
                "{}, line {line}: {why}; mend or delete the line, or choose another folder",
                files::label(&file)
            )
        };
        let text = encoding::decode(whole);
        let mut lines = (1..)
            .zip(text.lines())
            .filter(|(_, line)| !line.trim().is_empty());
        let mut match_settings = None;
        if let Some((number, line)) = lines.next() {
            if !line.contains("\"gomaze_match\"") {
                bail!(
                    "{} does not begin as the results of a gomaze match do; choose another folder",
                    files::label(&file)
                );
            }
            let header: Value = serde_json::from_str(line).map_err(|why| damaged(number, why))?;
            if header["gomaze_match"].as_u64() > Some(VERSION) {
                bail!("{name} was written by a newer gomaze; upgrade, or choose another folder");
            }
            match_settings = Some(
                Header::deserialize(header)
                    .map_err(|why| damaged(number, why))?
                    .match_settings,
            );
        } else {
            expect_no_games(path)?;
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
        Ok(Self {
            has_new_games: false,
            path: path.to_owned(),
            results,
            length: whole.len() as u64,
            lacks_line_break: whole.last().is_some_and(|&byte| byte != b'\n'),
            match_settings,
            outcomes,
        })
    }

    /// Takes the folder for a match, and returns the games that were already played. It is an error
    /// if the folder holds a different match.
    pub(super) fn claim(
        &mut self,
        match_settings: &MatchSettings,
        warn: impl Fn(String),
    ) -> Result<Vec<Outcome>> {
        match &self.match_settings {
            Some(theirs) => {
                self.expect_same(theirs, match_settings)?;
                self.expect_same_files(theirs, match_settings, warn)?;
            }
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
            .find(|(key, value)| *key != "files" && ours[key] != **value)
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

    fn expect_same_files(
        &self,
        theirs: &MatchSettings,
        ours: &MatchSettings,
        warn: impl Fn(String),
    ) -> Result<()> {
        let folder = files::label(&self.path);
        for (name, now) in &ours.files {
            let file = files::label(Path::new(name));
            match theirs.files.get(name) {
                Some(then) if then == now => {}
                Some(_) => bail!(
                    "{file} has changed since the match in {folder} began, so it is now another player; restore the file, or choose another folder"
                ),
                None => warn(format!(
                    "{folder} comes from an older gomaze, which kept no fingerprint of {file}; if that file has changed, one rating now covers two players"
                )),
            }
        }
        Ok(())
    }

    /// Saves a game. A file that already has its name may be a person's, so a copy of it is kept.
    pub(super) fn save(
        &mut self,
        outcome: &Outcome,
        sgf: &str,
        warn: impl Fn(String),
    ) -> Result<()> {
        let mut file = GuardedFile::new(&game_path(&self.path, outcome.number), None)?;
        if let Some(save_notice) = file.write(sgf.as_bytes())? {
            warn(save_notice.to_string());
        }
        self.append(outcome)?;
        self.has_new_games = true;
        Ok(())
    }

    /// Adds a line to the results, in place of any half line that a kill or a full disk has left.
    fn append(&mut self, line: &impl Serialize) -> Result<()> {
        let line_break = if self.lacks_line_break { "\n" } else { "" };
        let text = format!("{line_break}{}\n", serde_json::to_string(line)?);
        let mut write = || -> io::Result<()> {
            self.results.set_len(self.length)?;
            self.results.seek(SeekFrom::End(0))?;
            self.results.write_all(text.as_bytes())
        };
        write()
            .with_context(|| format!("cannot write {}", files::label(&self.path.join(RESULTS))))?;
        self.length += text.len() as u64;
        self.lacks_line_break = false;
        Ok(())
    }
}

/// The results without a last line that a killed match left unfinished; its game is played again.
/// Such a line begins as ours do, and its JSON is cut short. Anything else is somebody's work.
fn without_half_line(results: &[u8]) -> &[u8] {
    let end_of_last =
        |wanted: fn(&u8) -> bool| results.iter().rposition(wanted).map_or(0, |at| at + 1);
    let start = end_of_last(|&byte| byte == b'\n');
    // After a power cut, zeros may stand in place of what was written last.
    let end = end_of_last(|&byte| byte != 0);
    let line = &results[start..end];
    let ours: &[u8] = match start {
        0 => b"{\"gomaze_match\":",
        _ => b"{\"number\":",
    };
    let is_half = (line.starts_with(ours) || ours.starts_with(line))
        && serde_json::from_slice::<Value>(line).is_err_and(|why| why.is_eof());
    &results[..if is_half { start } else { end }]
}

pub(super) fn game_path(folder: &Path, number: u32) -> PathBuf {
    folder.join(format!("game-{number:04}.sgf"))
}

/// Refuses a folder for a new match if any file in it is named as the games of a match are.
fn expect_no_games(folder: &Path) -> Result<()> {
    let name_if_game = |entry: fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        let number = name
            .strip_prefix("game-")?
            .strip_suffix(".sgf")?
            .parse()
            .ok()?;
        (game_path(folder, number) == entry.path()).then_some(name)
    };
    let entries = folder.read_dir().into_iter().flatten().flatten();
    if let Some(game) = entries.filter_map(name_if_game).min() {
        bail!(
            "{} holds games but no {RESULTS} that lists them, and a match would replace {game}; choose another folder",
            files::label(folder)
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_of_ours_is_dropped_wherever_it_is_cut() {
        let header =
            r#"{"gomaze_match":3,"a":"random","settings":"Go 5×5","clock":null,"gauntlet":false}"#;
        let game = r#"{"number":1,"result":"B+1","points":0.5,"seconds":[7.5e-6,0.1],"forfeit":"said \"é\""}"#;
        for (before, line) in [(String::new(), header), (format!("{header}\n"), game)] {
            let results = format!("{before}{line}").into_bytes();
            for cut in before.len()..results.len() {
                assert_eq!(
                    without_half_line(&results[..cut]),
                    before.as_bytes(),
                    "{cut}"
                );
            }
            assert_eq!(without_half_line(&results), results);
            assert_eq!(
                without_half_line(&[before.as_bytes(), &[0; 9]].concat()),
                before.as_bytes()
            );
        }
    }
}
