//! Ratings that are fitted to all the games of a tournament together.
//!
//! This is the Bradley–Terry model, with Firth's correction. The correction adds one imaginary draw
//! for each player but one, and shares those draws among the pairings by how much each pairing
//! matters to the fit. So a player who wins every game still gets a finite rating, and a very
//! uneven pairing does not pull the ratings together.

use super::trials::{TrialCounts, Z, expected_share};

/// The Elo difference that multiplies the odds of winning by e.
const ELO_SCALE: f64 = 400.0 / std::f64::consts::LN_10;

/// Two players, and their trials from the side of the first.
pub(crate) type Pairing = ([usize; 2], TrialCounts);
type Matrix = Vec<Vec<f64>>;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rating {
    /// The rating relative to the anchor, which is the player whose rating is fixed at 0.
    pub elo: f64,
    /// How far the 95 % interval goes either way; infinite if no trials lead from the anchor to this player.
    pub half_width: f64,
    /// The player is linked to the anchor only through pairings in which one side won every game, so
    /// the true difference may be far larger.
    pub is_only_a_bound: bool,
}

/// A rating for each player.
pub(crate) fn fit(players: usize, pairings: &[Pairing], anchor: usize) -> Vec<Rating> {
    let mut elos = vec![0.0; players];
    for _ in 0..500 {
        let steps = Fit::at(&elos, pairings, anchor).steps();
        let longest = steps
            .iter()
            .fold(0.0, |longest, step| step.abs().max(longest));
        // Newton's step ignores how the imaginary draws change with the ratings, so a full step can
        // overshoot. Take half of it, and never more than 200 Elo.
        let share = (200.0 / longest).min(0.5);
        elos.iter_mut()
            .zip(steps)
            .for_each(|(elo, step)| *elo += share * step);
        if longest < 1e-3 {
            break;
        }
    }
    let fit = Fit::at(&elos, pairings, anchor);
    let joined_by = |is_link: fn(f64, f64) -> bool| joined_to(anchor, players, pairings, is_link);
    let is_known = joined_by(|won, lost| won + lost > 0.0);
    let above = joined_by(|won, _| won > 0.0);
    let below = joined_by(|_, lost| lost > 0.0);
    let rating = |player: usize| Rating {
        elo: elos[player],
        half_width: if is_known[player] {
            Z * fit.variance(player).sqrt()
        } else {
            f64::INFINITY
        },
        is_only_a_bound: !(above[player] && below[player]),
    };
    (0..players).map(rating).collect()
}

/// The shape of the likelihood near one set of ratings.
struct Fit {
    /// Each pairing with its imaginary games, and the share that the ratings expect of its first player.
    pairings: Vec<(Pairing, f64)>,
    /// The inverse of the Fisher information: how far each rating moves if each player wins one
    /// more point. The anchor's rating does not move.
    response: Matrix,
}

impl Fit {
    fn at(elos: &[f64], pairings: &[Pairing], anchor: usize) -> Self {
        let expected = |[a, b]: [usize; 2]| expected_share(elos[a] - elos[b]);
        let slope = |&(pair, counts): &Pairing| {
            // The tiny constant keeps the matrix invertible if some player has no trials.
            (counts.trials() * expected(pair) * (1.0 - expected(pair)) + 1e-9) / ELO_SCALE
        };
        let mut information = vec![vec![0.0; elos.len()]; elos.len()];
        for pairing @ &([a, b], _) in pairings {
            for (row, column, sign) in [(a, a, 1.0), (b, b, 1.0), (a, b, -1.0), (b, a, -1.0)] {
                information[row][column] += sign * slope(pairing);
            }
        }
        let response = invert_without(information, anchor);
        let with_imaginary_games = |pairing @ &([a, b], mut counts): &Pairing| {
            let leverage =
                slope(pairing) * (response[a][a] + response[b][b] - 2.0 * response[a][b]);
            counts.add(0.0, leverage / 2.0);
            counts.add(1.0, leverage / 2.0);
            (([a, b], counts), expected([a, b]))
        };
        Self {
            pairings: pairings.iter().map(with_imaginary_games).collect(),
            response,
        }
    }

    /// How far a player's rating moves if `a` wins one more point from `b`.
    fn sensitivity(&self, player: usize, [a, b]: [usize; 2]) -> f64 {
        self.response[player][a] - self.response[player][b]
    }

    /// Newton's step for each rating.
    fn steps(&self) -> Vec<f64> {
        let step = |player| {
            let residuals = self.pairings.iter().map(|&((pair, counts), expected)| {
                self.sensitivity(player, pair) * (counts.points() - counts.trials() * expected)
            });
            residuals.sum()
        };
        (0..self.response.len()).map(step).collect()
    }

    /// The variance of a player's rating. It uses the observed spread of the trials' scores, which
    /// is smaller when there are draws or paired games.
    fn variance(&self, player: usize) -> f64 {
        let parts = self.pairings.iter().map(|&((pair, counts), expected)| {
            self.sensitivity(player, pair).powi(2) * counts.trials() * counts.variance(expected)
        });
        parts.sum()
    }
}

/// Inverts a matrix by Gauss–Jordan elimination, ignoring the row and column `left_out`, which
/// become 0. The rest of the matrix must be positive definite.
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

/// Which players can be reached from the anchor through a chain of pairings. A pairing counts only
/// if `is_link` is true of the points that were won and lost in it.
fn joined_to(
    anchor: usize,
    players: usize,
    pairings: &[Pairing],
    is_link: fn(f64, f64) -> bool,
) -> Vec<bool> {
    let mut is_joined: Vec<bool> = (0..players).map(|player| player == anchor).collect();
    for _ in 0..players {
        for &([a, b], counts) in pairings {
            let won = counts.points();
            let lost = counts.trials() - counts.points();
            is_joined[b] |= is_joined[a] && is_link(won, lost);
            is_joined[a] |= is_joined[b] && is_link(lost, won);
        }
    }
    is_joined
}
