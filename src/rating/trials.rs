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

/// Infinite for a share of 0 or 1.
fn elo(share: f64) -> f64 {
    400.0 * (share / (1.0 - share)).log10()
}

pub(super) fn expected_share(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

/// The place between two numbers where a claim stops being true.
fn boundary(mut is_true: f64, mut is_false: f64, claim: impl Fn(f64) -> bool) -> f64 {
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

    /// The chances of each score that best explain these trials, if the mean score is known.
    fn likeliest_chances(self, mean: f64) -> [f64; 5] {
        // A score that never came up may still have to be possible.
        const TRACE: f64 = 1e-6;
        let shares = self.0.map(|count| count / self.trials().max(TRACE) + TRACE);
        let tilted = |tilt: f64| -> [f64; 5] {
            std::array::from_fn(|index| shares[index] / (1.0 + tilt * (SCORES[index] - mean)))
        };
        let is_too_high = |tilt| Self(tilted(tilt)).share() > mean;
        tilted(boundary(-1.0 / (1.0 - mean), 1.0 / mean, is_too_high))
    }

    /// Of one trial, if the mean score is known.
    pub(super) fn variance(self, mean: f64) -> f64 {
        let mean = mean.clamp(1e-6, 1.0 - 1e-6);
        let chances = self.likeliest_chances(mean);
        chances
            .iter()
            .zip(SCORES)
            .map(|(chance, score)| chance * (score - mean).powi(2))
            .sum()
    }

    /// The leads that the trials are within 1.96 standard errors of. For single games with no draws that
    /// is Wilson's interval, which unlike the usual one stays sensible at 1–0 and 100–0.
    pub fn elo_interval(self) -> (f64, f64) {
        let (share, trials) = (self.share(), self.trials());
        let is_near = |mean: f64| trials * (share - mean).powi(2) <= Z * Z * self.variance(mean);
        let end = |extreme: f64| {
            elo(if trials == 0.0 {
                extreme
            } else {
                boundary(share, extreme, is_near)
            })
        };
        (end(0.0), end(1.0))
    }
}

/// Wald's test of "A is `high` Elo stronger" against "A is `low` Elo stronger", each error at 5 %.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sprt {
    pub low: f64,
    pub high: f64,
}

impl Sprt {
    /// ln(0.95 / 0.05).
    pub const BOUND: f64 = 2.944_439;

    /// The log-likelihood ratio, with each claim given the chances that suit it best.
    pub fn llr(self, evidence: TrialCounts) -> f64 {
        let [low, high] =
            [self.low, self.high].map(|elo| evidence.likeliest_chances(expected_share(elo)));
        (0..SCORES.len())
            .map(|index| evidence.0[index] * (high[index] / low[index]).ln())
            .sum()
    }

    /// Whether `high` is accepted, once the trials decide it.
    pub fn verdict(self, evidence: TrialCounts) -> Option<bool> {
        let llr = self.llr(evidence);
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
