//! The totals of a match.

use super::{Outcome, Score, color_of_a};

#[derive(Clone, Debug, Default)]
pub(crate) struct Standing {
    /// A's games as Black, and as White.
    pub by_color: [Score; 2],
    pub forfeits: Vec<Outcome>,
    moves: [u64; 2],
    seconds: [f64; 2],
}

impl Standing {
    pub(super) fn add(&mut self, outcome: Outcome) {
        let score = &mut self.by_color[color_of_a(outcome.number).index()];
        match outcome.points {
            1.0 => score.wins += 1,
            0.0 => score.losses += 1,
            _ => score.draws += 1,
        }
        for player in 0..2 {
            self.moves[player] += u64::from(outcome.moves[player]);
            self.seconds[player] += outcome.seconds[player];
        }
        if outcome.forfeit.is_some() {
            self.forfeits.push(outcome);
        }
    }

    pub fn score(&self) -> Score {
        let [black, white] = self.by_color;
        Score {
            wins: black.wins + white.wins,
            losses: black.losses + white.losses,
            draws: black.draws + white.draws,
        }
    }

    /// For A and for B.
    pub fn seconds_per_move(&self) -> [f64; 2] {
        [0, 1].map(|player| self.seconds[player] / self.moves[player].max(1) as f64)
    }
}
