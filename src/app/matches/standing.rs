//! The totals of a match, and which of its games are evidence.

use std::collections::HashSet;
use std::ops::Add;

use super::Outcome;
use super::schedule::Slot;
use crate::board::Color;
use crate::rating::TrialCounts;
use crate::session::Settlement;

/// Games from one player's side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Score {
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
}

impl Score {
    pub fn games(self) -> u32 {
        self.wins + self.losses + self.draws
    }

    /// A draw is half of one.
    pub fn points(self) -> f64 {
        f64::from(self.wins) + f64::from(self.draws) / 2.0
    }

    pub fn share(self) -> f64 {
        self.points() / f64::from(self.games())
    }

    /// From the other side.
    pub fn reversed(self) -> Self {
        Self {
            wins: self.losses,
            losses: self.wins,
            ..self
        }
    }
}

impl Add for Score {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            wins: self.wins + other.wins,
            losses: self.losses + other.losses,
            draws: self.draws + other.draws,
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Sample {
    points: f64,
    is_new: bool,
}

/// The games between two players, from A's side.
#[derive(Clone, Debug, Default)]
pub(crate) struct Duel {
    /// As Black, and as White.
    pub by_color: [Score; 2],
    /// Games that are no evidence, since they or their twins repeat others.
    pub repeats: u32,
    /// Games that are none, since they were over before either player had moved.
    pub unplayed: u32,
    is_paired: bool,
    /// Both players are known to meet a position with the same move every time.
    is_predictable: bool,
    evidence: TrialCounts,
    /// The games of the trial that is under way.
    trial: Vec<Sample>,
    seen: HashSet<(Color, String)>,
}

impl Duel {
    pub(super) fn new(is_paired: bool, is_predictable: bool) -> Self {
        Self {
            is_paired,
            is_predictable,
            ..Self::default()
        }
    }

    fn add(&mut self, outcome: &Outcome, color_of_a: Color) {
        let score = &mut self.by_color[color_of_a.index()];
        match outcome.points {
            1.0 => score.wins += 1,
            0.0 => score.losses += 1,
            _ => score.draws += 1,
        }
        if outcome.is_unplayed() {
            self.unplayed += 1;
            return;
        }
        let fingerprint = outcome
            .fingerprint
            .clone()
            .filter(|_| !outcome.is_cut_short());
        let is_new =
            fingerprint.is_none_or(|fingerprint| self.seen.insert((color_of_a, fingerprint)));
        self.trial.push(Sample {
            points: outcome.points,
            is_new,
        });
        if self.is_paired && color_of_a == Color::Black {
            return;
        }
        let games = std::mem::take(&mut self.trial);
        if games.iter().all(|game| game.is_new) {
            self.evidence.add(
                games.iter().map(|game| game.points).sum::<f64>() / games.len() as f64,
                1.0,
            );
        } else {
            self.repeats += games.len() as u32;
        }
    }

    pub fn score(&self) -> Score {
        self.by_color[0] + self.by_color[1]
    }

    /// A game whose twin has not been played is half a trial.
    pub fn evidence(&self) -> TrialCounts {
        let mut evidence = self.evidence;
        self.trial
            .iter()
            .filter(|game| game.is_new)
            .for_each(|game| evidence.add(game.points, 0.5));
        evidence
    }

    pub fn is_between_trials(&self) -> bool {
        self.trial.is_empty()
    }

    /// Players who keep repeating themselves from one start show how a few lines end, and not who is
    /// stronger. Even their games that differ are much alike.
    pub fn is_sound(&self) -> bool {
        let is_varied = !self.is_predictable && 4 * self.repeats <= self.score().games();
        self.evidence().trials() > 0.0 && (self.is_paired || is_varied)
    }
}

/// One player's thinking over all its games.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Work {
    moves: u64,
    seconds: f64,
    /// The moves whose processor time is known, and that time.
    metered: (u64, f64),
}

impl Work {
    pub fn seconds_per_move(self) -> f64 {
        self.seconds / self.moves.max(1) as f64
    }

    pub fn cpu_seconds_per_move(self) -> Option<f64> {
        (self.metered.0 > 0).then(|| self.metered.1 / self.metered.0 as f64)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Standing {
    /// For each pairing.
    pub duels: Vec<Duel>,
    /// For each player.
    pub work: Vec<Work>,
    pub games: u32,
    pub forfeits: Vec<Outcome>,
    pub losses_on_time: u32,
    /// Games whose dead stones gomaze had to estimate.
    pub estimated: u32,
}

impl Standing {
    pub(super) fn new(players: usize, duels: Vec<Duel>) -> Self {
        Self {
            duels,
            work: vec![Work::default(); players],
            games: 0,
            forfeits: Vec::new(),
            losses_on_time: 0,
            estimated: 0,
        }
    }

    pub(super) fn add(&mut self, outcome: Outcome, slot: Slot, players: [usize; 2]) {
        self.duels[slot.pairing].add(&outcome, slot.color_of_a);
        for (side, player) in players.into_iter().enumerate() {
            let (work, moves) = (&mut self.work[player], u64::from(outcome.moves[side]));
            work.moves += moves;
            work.seconds += outcome.seconds[side];
            if let Some(seconds) = outcome.cpu_seconds[side] {
                work.metered = (work.metered.0 + moves, work.metered.1 + seconds);
            }
        }
        self.games += 1;
        self.losses_on_time += u32::from(outcome.result.ends_with("+T"));
        self.estimated += u32::from(outcome.dead_by == Some(Settlement::Estimate));
        if outcome.forfeit.is_some() {
            self.forfeits.push(outcome);
        }
    }
}
