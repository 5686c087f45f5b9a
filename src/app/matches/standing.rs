//! The totals of a match, and which of its games count towards the Elo.
//!
//! A *trial* is one independent sample for the statistics. It is a single game or, if the match has
//! openings, the two games that share an opening.

use std::collections::HashSet;
use std::ops::Add;

use super::Outcome;
use super::schedule::Slot;
use crate::board::Color;
use crate::rating::TrialCounts;
use crate::session::Settlement;

/// One player's wins, losses and draws.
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

    /// A win is one point, and a draw is half a point.
    pub fn points(self) -> f64 {
        f64::from(self.wins) + f64::from(self.draws) / 2.0
    }

    pub fn share(self) -> f64 {
        self.points() / f64::from(self.games())
    }

    /// The opponent's score in the same games.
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
struct TrialGame {
    points: f64,
    is_new: bool,
}

/// The games between two players, from A's side.
#[derive(Clone, Debug, Default)]
pub(crate) struct PairingStats {
    /// A's score as Black, and as White.
    pub by_color: [Score; 2],
    /// The number of games that do not count towards the Elo because they, or the other game of
    /// their pair, repeat an earlier game.
    pub repeats: u32,
    /// The number of games that do not count because they ended before either player chose a move.
    pub unplayed: u32,
    is_paired: bool,
    /// Whether both players are deterministic: in the same position, they always play the same
    /// move.
    is_predictable: bool,
    trial_counts: TrialCounts,
    /// The games of the trial that is under way.
    current_trial: Vec<TrialGame>,
    seen: HashSet<(Color, String)>,
}

impl PairingStats {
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
        self.current_trial.push(TrialGame {
            points: outcome.points,
            is_new,
        });
        if self.is_paired && color_of_a == Color::Black {
            return;
        }
        let games = std::mem::take(&mut self.current_trial);
        if games.iter().all(|game| game.is_new) {
            self.trial_counts.add(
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

    /// The results of the trials so far. The first game of an unfinished pair counts as half a
    /// trial.
    pub fn trial_counts(&self) -> TrialCounts {
        let mut trial_counts = self.trial_counts;
        self.current_trial
            .iter()
            .filter(|game| game.is_new)
            .for_each(|game| trial_counts.add(game.points, 0.5));
        trial_counts
    }

    pub fn has_only_complete_trials(&self) -> bool {
        self.current_trial.is_empty()
    }

    /// Whether the games can show who is stronger. Without openings, players who often repeat a
    /// game show only how a few lines of play end. Even their games that differ are very similar.
    pub fn is_reliable(&self) -> bool {
        let is_varied = !self.is_predictable && 4 * self.repeats <= self.score().games();
        self.trial_counts().trials() > 0.0 && (self.is_paired || is_varied)
    }
}

/// The time that one player has spent thinking, over all its games.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ThinkingTime {
    moves: u64,
    seconds: f64,
    /// The number of moves whose processor time is known.
    cpu_moves: u64,
    /// The processor time of those moves.
    cpu_seconds: f64,
}

impl ThinkingTime {
    pub fn seconds_per_move(self) -> f64 {
        self.seconds / self.moves.max(1) as f64
    }

    pub fn cpu_seconds_per_move(self) -> Option<f64> {
        (self.cpu_moves > 0).then(|| self.cpu_seconds / self.cpu_moves as f64)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Standing {
    /// The results of each pairing, in the order of the schedule.
    pub pairing_stats: Vec<PairingStats>,
    /// The thinking time of each player.
    pub thinking_time: Vec<ThinkingTime>,
    pub games: u32,
    pub forfeits: Vec<Outcome>,
    pub losses_on_time: u32,
    /// Games whose dead stones gomaze had to estimate.
    pub estimated: u32,
}

impl Standing {
    pub(super) fn new(players: usize, pairing_stats: Vec<PairingStats>) -> Self {
        Self {
            pairing_stats,
            thinking_time: vec![ThinkingTime::default(); players],
            games: 0,
            forfeits: Vec::new(),
            losses_on_time: 0,
            estimated: 0,
        }
    }

    pub(super) fn add(&mut self, outcome: Outcome, slot: Slot, players: [usize; 2]) {
        self.pairing_stats[slot.pairing].add(&outcome, slot.color_of_a);
        for (side, player) in players.into_iter().enumerate() {
            let thinking_time = &mut self.thinking_time[player];
            let moves = u64::from(outcome.moves[side]);
            thinking_time.moves += moves;
            thinking_time.seconds += outcome.seconds[side];
            if let Some(seconds) = outcome.cpu_seconds[side] {
                thinking_time.cpu_moves += moves;
                thinking_time.cpu_seconds += seconds;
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
