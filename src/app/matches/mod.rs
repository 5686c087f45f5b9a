//! A match between two players: many games, in parallel, with colours alternating.

mod folder;
mod rating;
mod standing;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

pub(crate) use folder::Folder;
pub(crate) use rating::{Score, Sprt};
pub(crate) use standing::Standing;

use crate::app::engines;
use crate::board::Color;
use crate::game::{AnyGame, Game};
use crate::record::{GameResult, Record};
use crate::session::{Event, Player, Session, Staging};
use crate::util::random::{self, derive_seed, short_seed};
use crate::util::threads;

/// What makes one match the same as another.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Terms {
    a: String,
    b: String,
    game: String,
    settings: String,
    /// The first position.
    start: String,
    seed: u64,
    opening: u32,
}

/// One finished game. Pairs are A's and then B's.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Outcome {
    /// From 1. A is Black in the odd games.
    pub number: u32,
    result: String,
    /// A's points: 1, 0.5 or 0.
    points: f64,
    moves: [u32; 2],
    seconds: [f64; 2],
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub forfeit: Option<String>,
}

fn color_of_a(number: u32) -> Color {
    if number % 2 == 1 { Color::Black } else { Color::White }
}

pub(crate) struct Match {
    pub players: [Player; 2],
    pub start: AnyGame,
    pub seed: u64,
    pub games: u32,
    /// The random moves that begin each pair of games.
    pub opening: u32,
    pub sprt: Option<Sprt>,
    pub jobs: usize,
    pub move_timeout: Duration,
}

/// The games so far, shared by the threads.
struct Progress {
    folder: Option<Folder>,
    /// Games are counted in order of number, so that `jobs` cannot change where the test stops.
    waiting: BTreeMap<u32, Outcome>,
    standing: Standing,
    has_failed: bool,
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
        // An engine that cannot start is an error now, not a string of forfeits.
        self.session(1)?;
        if let Some(folder) = &mut folder {
            folder.claim(&self.terms())?;
        }
        let earlier = folder.iter_mut().flat_map(|folder| folder.outcomes.drain(..));
        let waiting = earlier.map(|outcome| (outcome.number, outcome)).collect();
        let mut progress =
            Progress { folder, waiting, standing: Standing::default(), has_failed: false };
        self.count(&mut progress);
        on_game(&progress.standing);

        let (progress, next) = (Mutex::new(progress), AtomicU32::new(1));
        let lock = || progress.lock().unwrap_or_else(PoisonError::into_inner);
        let work = || -> Result<()> {
            loop {
                let (number, now) = (next.fetch_add(1, Ordering::Relaxed), lock());
                if number > self.games || now.has_failed || self.is_decided(&now.standing) {
                    return Ok(());
                } else if number <= now.standing.score().games()
                    || now.waiting.contains_key(&number)
                {
                    continue;
                }
                drop(now);
                let (outcome, sgf) = self.play(number)?;
                let mut now = lock();
                if let Some(folder) = &mut now.folder {
                    folder.save(&outcome, &sgf)?;
                }
                now.waiting.insert(number, outcome);
                self.count(&mut now);
                on_game(&now.standing);
            }
        };
        let finished =
            threads::run(self.jobs, |_| work().inspect_err(|_| lock().has_failed = true));
        finished.into_iter().collect::<Result<()>>()?;
        Ok(lock().standing.clone())
    }

    fn terms(&self) -> Terms {
        let [a, b] = self.players.each_ref().map(Player::to_string);
        let (settings, start) = (self.start.title(), self.start.position_text());
        Terms {
            a,
            b,
            game: self.start.kind().to_string(),
            settings,
            start,
            seed: self.seed,
            opening: self.opening,
        }
    }

    fn is_decided(&self, standing: &Standing) -> bool {
        let score = standing.score();
        score.games() >= self.games || self.sprt.is_some_and(|sprt| sprt.verdict(score).is_some())
    }

    fn count(&self, Progress { waiting, standing, .. }: &mut Progress) {
        while !self.is_decided(standing)
            && let Some(outcome) = waiting.remove(&(standing.score().games() + 1))
        {
            standing.add(outcome);
        }
    }

    /// A game with its opening played and its engines started.
    fn session(&self, number: u32) -> Result<Session> {
        let mut record = Record::new(self.start.clone());
        let mut rng = random::seeded(derive_seed(!self.seed, number.div_ceil(2).into()));
        for _ in 0..self.opening {
            let mut moves = Vec::new();
            record.game().sensible_moves(&mut moves);
            let Some(mv) = random::pick(&mut rng, &moves) else { break };
            record.play(mv)?;
        }
        let mut players = self.players.clone();
        players.rotate_left(color_of_a(number).index());
        let staging = Staging {
            move_timeout: self.move_timeout,
            threads: (threads::cores() / self.jobs).max(1),
            ..engines::staging()
        };
        Session::new(record, players, short_seed(self.seed, number.into()), staging)
    }

    fn play(&self, number: u32) -> Result<(Outcome, String)> {
        let mut session = self.session(number)?;
        while session.play_engine() {}
        let forfeit = match session.controller.take_events().pop() {
            Some(Event::Ended { result: GameResult::Forfeit { .. }, comment }) => Some(comment),
            _ => None,
        };
        let result = session.record().result().unwrap_or(GameResult::Counted(0.0));
        let sides = [color_of_a(number), color_of_a(number).opponent()];
        let times = |side: Color| {
            let entries =
                session.record().entries().iter().filter(move |entry| entry.color == side);
            entries.filter_map(|entry| Some(entry.summary()?.seconds))
        };
        let outcome = Outcome {
            number,
            result: result.to_string(),
            points: result.winner().map_or(0.5, |winner| f64::from(winner == sides[0])),
            moves: sides.map(|side| times(side).count() as u32),
            seconds: sides.map(|side| times(side).sum()),
            forfeit,
        };
        Ok((outcome, session.record().to_sgf()))
    }
}
