//! What games say about the strength of two players: Elo with its interval, and the sequential test.
//!
//! A trial is one game or, where two games share an opening, that pair. It scores 0, ¼, ½, ¾ or 1.
//! Nothing is assumed of how often each comes up, so draws and unfair openings need no model of
//! their own. This is Michel Van den Bergh's pentanomial model.

use std::str::FromStr;

/// The normal quantile for a two-sided 95 % interval.
pub(super) const Z: f64 = 1.959_964;
const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// How many trials had each score.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct TrialCounts(pub [f64; 5]);

/// The Elo difference at which a player wins this share of the points. It is infinite for 0 and 1.
fn elo(share: f64) -> f64 {
    400.0 * (share / (1.0 - share)).log10()
}

/// The share of the points that a player who is `elo` stronger is expected to win.
pub(super) fn expected_share(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

/// Finds by bisection the place between two numbers where a claim stops being true.
fn bisect(mut is_true: f64, mut is_false: f64, claim: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..48 {
        let middle = is_true.midpoint(is_false);
        *(if claim(middle) {
            &mut is_true
        } else {
            &mut is_false
        }) = middle;
    }
    is_true
}

impl TrialCounts {
    pub fn add(&mut self, score: f64, trials: f64) {
        self.0[(4.0 * score).round() as usize] += trials;
    }

    pub fn trials(self) -> f64 {
        self.0.iter().sum()
    }

    pub fn points(self) -> f64 {
        self.0
            .iter()
            .zip(SCORES)
            .map(|(count, score)| count * score)
            .sum()
    }

    pub fn share(self) -> f64 {
        self.points() / self.trials()
    }

    pub fn elo(self) -> f64 {
        elo(self.share())
    }

    /// The maximum-likelihood probability of each score, given that the true mean score is `mean`.
    fn likeliest_probabilities(self, mean: f64) -> [f64; 5] {
        // A score that never came up may still have to be possible.
        const EPSILON: f64 = 1e-6;
        let shares = self
            .0
            .map(|count| count / self.trials().max(EPSILON) + EPSILON);
        // `tilt` is the Lagrange multiplier that moves the observed shares to the required mean.
        let tilted = |tilt: f64| -> [f64; 5] {
            std::array::from_fn(|index| shares[index] / (1.0 + tilt * (SCORES[index] - mean)))
        };
        let is_too_high = |tilt| Self(tilted(tilt)).share() > mean;
        tilted(bisect(-1.0 / (1.0 - mean), 1.0 / mean, is_too_high))
    }

    /// The variance of one trial's score, given that the true mean score is `mean`.
    pub(super) fn variance(self, mean: f64) -> f64 {
        let mean = mean.clamp(1e-6, 1.0 - 1e-6);
        let probabilities = self.likeliest_probabilities(mean);
        probabilities
            .iter()
            .zip(SCORES)
            .map(|(probability, score)| probability * (score - mean).powi(2))
            .sum()
    }

    /// The 95 % confidence interval: every Elo difference whose expected score is within 1.96
    /// standard errors of the observed score. For single games with no draws that
    /// is Wilson's interval, which unlike the usual one stays sensible at 1–0 and 100–0.
    pub fn elo_interval(self) -> (f64, f64) {
        let share = self.share();
        let trials = self.trials();
        let is_near = |mean: f64| trials * (share - mean).powi(2) <= Z * Z * self.variance(mean);
        let end = |extreme: f64| {
            elo(if trials == 0.0 {
                extreme
            } else {
                bisect(share, extreme, is_near)
            })
        };
        (end(0.0), end(1.0))
    }
}

/// Wald's sequential probability ratio test (SPRT) of "A is `high` Elo stronger" against "A is `low`
/// Elo stronger". Each of the two wrong answers has a probability of 5 %.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sprt {
    pub low: f64,
    pub high: f64,
}

impl Sprt {
    /// The test stops when the log-likelihood ratio is this far from 0. It is ln(0.95 / 0.05).
    pub const BOUND: f64 = 2.944_439;

    /// The log-likelihood ratio, with each hypothesis given its maximum-likelihood probabilities.
    pub fn llr(self, counts: TrialCounts) -> f64 {
        let [low, high] =
            [self.low, self.high].map(|elo| counts.likeliest_probabilities(expected_share(elo)));
        (0..SCORES.len())
            .map(|index| counts.0[index] * (high[index] / low[index]).ln())
            .sum()
    }

    /// Whether `high` is accepted; `None` while more trials are needed.
    pub fn verdict(self, counts: TrialCounts) -> Option<bool> {
        let llr = self.llr(counts);
        (llr.abs() >= Self::BOUND).then_some(llr > 0.0)
    }
}

impl FromStr for Sprt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let elo = |text: &str| {
            text.trim()
                .parse()
                .ok()
                .filter(|elo: &f64| elo.abs() <= 2000.0)
        };
        let pair = text
            .split_once(',')
            .and_then(|(low, high)| elo(low).zip(elo(high)));
        let sprt = pair
            .filter(|(low, high)| low < high)
            .map(|(low, high)| Self { low, high });
        sprt.ok_or("write two Elo differences within ±2000, the lower first, as in 0,50")
    }
}
