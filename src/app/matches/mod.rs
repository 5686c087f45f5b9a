//! A match between two players or more: many games, in parallel, with colours alternating.

mod folder;
mod game;
mod openings;
mod schedule;
mod standing;

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Result, bail};

pub(crate) use folder::{Folder, Terms};
pub(crate) use game::Outcome;
pub(crate) use openings::Openings;
pub(crate) use schedule::Schedule;
pub(crate) use standing::{Duel, Score, Standing};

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
    pub schedule: Schedule,
    pub start: AnyGame,
    pub seed: u64,
    pub openings: Openings,
    pub clock: Option<TimeControl>,
    pub counting: Counting,
    /// For the first pairing.
    pub sprt: Option<Sprt>,
    pub jobs: usize,
    pub move_timeout: Duration,
    pub keeps_stderr: bool,
}

/// The games so far, shared by the threads.
struct Progress {
    folder: Option<Folder>,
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
        mut folder: Option<Folder>,
        on_game: impl Fn(&Standing) + Sync,
    ) -> Result<Standing> {
        if self.players.iter().any(Player::is_human) {
            bail!("a match is between engines; to play yourself, use `gomaze play`");
        }
        let logs = folder
            .as_ref()
            .filter(|_| self.keeps_stderr)
            .map(|folder| folder.path.clone());
        // An engine that cannot start is an error now, not a string of forfeits. The first player meets them all.
        for pairing in 0..self.players.len() as u32 - 1 {
            self.session(2 * pairing + 1, logs.as_deref())?;
        }
        let earlier = folder
            .as_mut()
            .map(|folder| folder.claim(&Terms::of(self)))
            .transpose()?;
        let duel = |pair: &[usize; 2]| {
            Duel::new(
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
                self.schedule.pairings.iter().map(duel).collect(),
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
                let mut now = lock();
                if let Some(folder) = &mut now.folder {
                    folder.save(&outcome, &sgf)?;
                }
                now.waiting.insert(number, outcome);
                self.count(&mut now);
                on_game(&now.standing);
            }
            Ok(())
        };
        let finished = threads::run(self.jobs, |_| work().inspect_err(|_| lock().is_over = true));
        finished.into_iter().collect::<Result<()>>()?;
        Ok(lock().standing.clone())
    }

    /// What the sequential test has come to, if anything.
    pub fn accepts_high(&self, standing: &Standing) -> Option<bool> {
        let duel =
            Some(&standing.duels[0]).filter(|duel| duel.is_sound() && duel.is_between_trials())?;
        self.sprt?.verdict(duel.evidence())
    }

    /// The next game that nobody has played or is playing.
    fn begin_next(&self, now: &mut Progress) -> Option<u32> {
        loop {
            now.last_begun = self
                .schedule
                .after(now.last_begun.max(now.last_counted))
                .filter(|_| !now.is_over)?;
            if !now.waiting.contains_key(&now.last_begun) {
                return Some(now.last_begun);
            }
        }
    }

    fn count(&self, now: &mut Progress) {
        while !now.is_over
            && let Some(outcome) = self
                .schedule
                .after(now.last_counted)
                .and_then(|number| now.waiting.remove(&number))
        {
            let slot = self.schedule.slot(outcome.number);
            now.last_counted = outcome.number;
            now.standing
                .add(outcome, slot, self.schedule.pairings[slot.pairing]);
            now.is_over = self.accepts_high(&now.standing).is_some();
        }
    }
}
