//! A match between two players or more: many games, in parallel, with colours alternating.

mod folder;
mod game;
mod openings;
mod outcome;
mod player_files;
mod schedule;
mod standing;

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Result, bail};

pub(crate) use folder::{Folder, MatchSettings};
pub(crate) use openings::Openings;
pub(crate) use outcome::Outcome;
pub(crate) use player_files::PlayerFiles;
pub(crate) use schedule::Schedule;
pub(crate) use standing::{PairingStats, Score, Standing};

use crate::game::AnyGame;
use crate::rating::Sprt;
use crate::session::{Player, TimeControl};
use crate::util::{named_enum, threads};

named_enum! {
    /// How a game of Go with an outside engine is counted after two passes.
    pub(crate) enum Counting as "way of counting" {
        Agreed = "agreed",
        AsItStands = "as-it-stands",
    }
}

pub(crate) struct Match {
    pub players: Vec<Player>,
    pub player_files: &'static PlayerFiles,
    pub schedule: Schedule,
    pub start: AnyGame,
    pub seed: u64,
    pub openings: Openings,
    pub clock: Option<TimeControl>,
    pub counting: Counting,
    /// The sequential probability ratio test (SPRT) that may stop a match of two players early.
    pub sprt: Option<Sprt>,
    pub jobs: usize,
    pub move_timeout: Duration,
    pub keeps_stderr: bool,
}

/// The games so far, shared by the threads.
struct Progress<'a> {
    folder: Option<&'a mut Folder>,
    /// Games are counted in order of number, so that `jobs` cannot change where the test stops.
    waiting: BTreeMap<u32, Outcome>,
    last_begun: u32,
    last_counted: u32,
    standing: Standing,
    is_over: bool,
}

impl Match {
    /// Plays the games that `folder` does not hold yet.
    pub fn run(
        &self,
        mut folder: Option<&mut Folder>,
        on_game: impl Fn(&Standing) + Sync,
        warn: impl Fn(String) + Sync,
    ) -> Result<Standing> {
        if self.players.iter().any(Player::is_human) {
            bail!("a match is between engines; to play yourself, use `gomaze play`");
        }
        let logs = folder
            .as_ref()
            .filter(|_| self.keeps_stderr)
            .map(|folder| folder.path.clone());
        // Start every engine once, so that one that cannot start is an error now and does not
        // forfeit every game. The first pairings are those of the first player against each of the
        // others, so they include every engine. This also loads every file that a player names.
        for pairing in 0..self.players.len() as u32 - 1 {
            self.session(2 * pairing + 1, logs.as_deref())?;
        }
        let earlier = folder
            .as_mut()
            .map(|folder| folder.claim(&MatchSettings::of(self), &warn))
            .transpose()?;
        let stats = |pair: &[usize; 2]| {
            PairingStats::new(
                self.openings.are_paired(),
                pair.iter()
                    .all(|&player| self.players[player].is_predictable(self.start.kind())),
            )
        };
        let mut progress = Progress {
            folder,
            waiting: earlier
                .into_iter()
                .flatten()
                .map(|outcome| (outcome.number, outcome))
                .collect(),
            last_begun: 0,
            last_counted: 0,
            standing: Standing::new(
                self.players.len(),
                self.schedule.pairings.iter().map(stats).collect(),
            ),
            is_over: false,
        };
        self.count(&mut progress);
        on_game(&progress.standing);

        let progress = Mutex::new(progress);
        let lock = || progress.lock().unwrap_or_else(PoisonError::into_inner);
        let next_game = || self.begin_next(&mut lock());
        let work = || -> Result<()> {
            while let Some(number) = next_game() {
                let (outcome, sgf) = self.play(number, logs.as_deref())?;
                let mut progress = lock();
                if let Some(folder) = &mut progress.folder {
                    folder.save(&outcome, &sgf, &warn)?;
                }
                progress.waiting.insert(number, outcome);
                self.count(&mut progress);
                on_game(&progress.standing);
            }
            Ok(())
        };
        let finished = threads::run(self.jobs, |_| work().inspect_err(|_| lock().is_over = true));
        finished.into_iter().collect::<Result<()>>()?;
        Ok(lock().standing.clone())
    }

    /// Whether the SPRT accepts the higher Elo difference or the lower. It is `None` if there is no
    /// test, or if the test is undecided.
    pub fn accepts_high(&self, standing: &Standing) -> Option<bool> {
        let stats = Some(&standing.pairing_stats[0])
            .filter(|stats| stats.is_reliable() && stats.has_only_complete_trials())?;
        self.sprt?.verdict(stats.trial_counts())
    }

    /// Takes the number of the next game that no thread has played or is playing.
    fn begin_next(&self, progress: &mut Progress) -> Option<u32> {
        loop {
            progress.last_begun = self
                .schedule
                .after(progress.last_begun.max(progress.last_counted))
                .filter(|_| !progress.is_over)?;
            if !progress.waiting.contains_key(&progress.last_begun) {
                return Some(progress.last_begun);
            }
        }
    }

    /// Adds the finished games to the standing, in order of number, up to the first unfinished one.
    fn count(&self, progress: &mut Progress) {
        while !progress.is_over
            && let Some(outcome) = self
                .schedule
                .after(progress.last_counted)
                .and_then(|number| progress.waiting.remove(&number))
        {
            let slot = self.schedule.slot(outcome.number);
            progress.last_counted = outcome.number;
            progress
                .standing
                .add(outcome, slot, self.schedule.pairings[slot.pairing]);
            progress.is_over = self.accepts_high(&progress.standing).is_some();
        }
    }
}
