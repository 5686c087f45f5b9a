//! Ratings that are fitted to all the games of a tournament together.
//!
//! They are Bradley and Terry's, with Firth's correction: the games get one imaginary draw for each
//! player but one, shared among the pairings by how much each matters to the fit. So a whitewash
//! leaves a rating finite, and a hopeless pairing does not squeeze the scale.

use super::trials::{TrialCounts, Z, expected_share};

/// The Elo that multiply the odds by e.
const ELO_SCALE: f64 = 400.0 / std::f64::consts::LN_10;

/// Two players, and their trials from the side of the first.
pub(crate) type Meeting = ([usize; 2], TrialCounts);
type Matrix = Vec<Vec<f64>>;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rating {
    /// Above the anchor.
    pub elo: f64,
    /// How far the 95 % interval goes either way; infinite if no trials lead from the anchor to this player.
    pub reach: f64,
    /// Only whitewashes join it to the anchor, so the true gap may be far wider.
    pub is_loose: bool,
}

/// A rating for each player.
pub(crate) fn fit(players: usize, meetings: &[Meeting], anchor: usize) -> Vec<Rating> {
    let mut elos = vec![0.0; players];
    for _ in 0..500 {
        let steps = Fit::at(&elos, meetings, anchor).steps();
        let longest = steps
            .iter()
            .fold(0.0, |longest, step| step.abs().max(longest));
        // Imaginary draws bend the likelihood more than the step allows for, so a whole one can overshoot.
        let share = (200.0 / longest).min(0.5);
        elos.iter_mut()
            .zip(steps)
            .for_each(|(elo, step)| *elo += share * step);
        if longest < 1e-3 {
            break;
        }
    }
    let fit = Fit::at(&elos, meetings, anchor);
    let joined_by = |is_link: fn(f64, f64) -> bool| joined_to(anchor, players, meetings, is_link);
    let (is_known, above, below) = (
        joined_by(|won, lost| won + lost > 0.0),
        joined_by(|won, _| won > 0.0),
        joined_by(|_, lost| lost > 0.0),
    );
    let rating = |player: usize| Rating {
        elo: elos[player],
        reach: if is_known[player] {
            Z * fit.variance(player).sqrt()
        } else {
            f64::INFINITY
        },
        is_loose: !(above[player] && below[player]),
    };
    (0..players).map(rating).collect()
}

/// The likelihood round one set of ratings.
struct Fit {
    /// Each meeting with its imaginary games, and the share that the ratings expect of its first player.
    meetings: Vec<(Meeting, f64)>,
    /// How each rating answers to a point more for each player. The anchor's does not.
    response: Matrix,
}

impl Fit {
    fn at(elos: &[f64], meetings: &[Meeting], anchor: usize) -> Self {
        let expected = |[a, b]: [usize; 2]| expected_share(elos[a] - elos[b]);
        let slope = |&(pair, evidence): &Meeting| {
            // The trace keeps the matrix invertible if some player has no trials.
            (evidence.trials() * expected(pair) * (1.0 - expected(pair)) + 1e-9) / ELO_SCALE
        };
        let mut information = vec![vec![0.0; elos.len()]; elos.len()];
        for meeting @ &([a, b], _) in meetings {
            for (row, column, sign) in [(a, a, 1.0), (b, b, 1.0), (a, b, -1.0), (b, a, -1.0)] {
                information[row][column] += sign * slope(meeting);
            }
        }
        let response = invert_without(information, anchor);
        let with_imaginary_games = |meeting @ &([a, b], mut evidence): &Meeting| {
            let leverage =
                slope(meeting) * (response[a][a] + response[b][b] - 2.0 * response[a][b]);
            evidence.add(0.0, leverage / 2.0);
            evidence.add(1.0, leverage / 2.0);
            (([a, b], evidence), expected([a, b]))
        };
        Self {
            meetings: meetings.iter().map(with_imaginary_games).collect(),
            response,
        }
    }

    /// How far a player's rating moves for a point more to the first of a pair.
    fn pull(&self, player: usize, [a, b]: [usize; 2]) -> f64 {
        self.response[player][a] - self.response[player][b]
    }

    /// Newton's step for each rating.
    fn steps(&self) -> Vec<f64> {
        let step = |player| {
            let surprises = self.meetings.iter().map(|&((pair, evidence), expected)| {
                self.pull(player, pair) * (evidence.points() - evidence.trials() * expected)
            });
            surprises.sum()
        };
        (0..self.response.len()).map(step).collect()
    }

    /// From the spread that the trials really had, which draws and pairs make narrower.
    fn variance(&self, player: usize) -> f64 {
        let parts = self.meetings.iter().map(|&((pair, evidence), expected)| {
            self.pull(player, pair).powi(2) * evidence.trials() * evidence.variance(expected)
        });
        parts.sum()
    }
}

/// Gauss–Jordan in place, for a matrix that is positive definite without one row and column. Those become 0.
fn invert_without(mut matrix: Matrix, left_out: usize) -> Matrix {
    matrix[left_out].fill(0.0);
    matrix.iter_mut().for_each(|row| row[left_out] = 0.0);
    for pivot in (0..matrix.len()).filter(|&pivot| pivot != left_out) {
        let mut pivot_row = std::mem::take(&mut matrix[pivot]);
        let divisor = std::mem::replace(&mut pivot_row[pivot], 1.0);
        pivot_row.iter_mut().for_each(|cell| *cell /= divisor);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::replace(&mut row[pivot], 0.0);
            row.iter_mut()
                .zip(&pivot_row)
                .for_each(|(cell, by)| *cell -= factor * by);
        }
        matrix[pivot] = pivot_row;
    }
    matrix
}

/// Who can be reached from the anchor, by steps over which `is_link` accepts the points won and lost.
fn joined_to(
    anchor: usize,
    players: usize,
    meetings: &[Meeting],
    is_link: fn(f64, f64) -> bool,
) -> Vec<bool> {
    let mut is_joined: Vec<bool> = (0..players).map(|player| player == anchor).collect();
    for _ in 0..players {
        for &([a, b], evidence) in meetings {
            let (won, lost) = (evidence.points(), evidence.trials() - evidence.points());
            is_joined[b] |= is_joined[a] && is_link(won, lost);
            is_joined[a] |= is_joined[b] && is_link(lost, won);
        }
    }
    is_joined
}
