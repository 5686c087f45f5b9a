//! What a score says about strength: Elo with its interval, and the sequential test.

use std::str::FromStr;

/// The normal quantile for a two-sided 95 % interval.
const Z: f64 = 1.959_964;

/// Games from one player's side: in a match, A's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Score {
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
}

/// Infinite for a share of 0 or 1.
fn elo(share: f64) -> f64 {
    400.0 * (share / (1.0 - share)).log10()
}

fn expected_share(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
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

    pub fn elo(self) -> f64 {
        elo(self.share())
    }

    /// The 95 % Wilson interval, in Elo. Unlike the normal one it stays sensible at 0–1 and 100–0.
    pub fn elo_interval(self) -> (f64, f64) {
        let (share, spread) = (self.share(), Z * Z / f64::from(self.games()));
        let reach = (spread * share * (1.0 - share) + spread * spread / 4.0).sqrt();
        let bound = |sign: f64| elo((share + spread / 2.0 + sign * reach) / (1.0 + spread));
        (
            if share == 0.0 { f64::NEG_INFINITY } else { bound(-1.0) },
            if share == 1.0 { f64::INFINITY } else { bound(1.0) },
        )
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

    /// The log-likelihood ratio, with a draw as half a win and half a loss.
    pub fn llr(self, score: Score) -> f64 {
        let (low, high, half) =
            (expected_share(self.low), expected_share(self.high), f64::from(score.draws) / 2.0);
        (f64::from(score.wins) + half) * (high / low).ln()
            + (f64::from(score.losses) + half) * ((1.0 - high) / (1.0 - low)).ln()
    }

    /// Whether `high` is accepted, once the games decide it.
    pub fn verdict(self, score: Score) -> Option<bool> {
        let llr = self.llr(score);
        (llr.abs() >= Self::BOUND).then_some(llr > 0.0)
    }
}

impl FromStr for Sprt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let elo = |text: &str| text.trim().parse().ok().filter(|elo: &f64| elo.abs() <= 2000.0);
        let pair = text.split_once(',').and_then(|(low, high)| elo(low).zip(elo(high)));
        let sprt = pair.filter(|(low, high)| low < high).map(|(low, high)| Self { low, high });
        sprt.ok_or("write two Elo differences within ±2000, the lower first, as in 0,50")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::util::random;

    fn score(wins: u32, losses: u32) -> Score {
        Score { wins, losses, draws: 0 }
    }

    #[test]
    fn intervals_match_newcombes_examples() {
        // Statistics in Medicine 17 (1998), table II: 81 of 263, and 0 of 20.
        let shares = |score: Score| {
            <[f64; 2]>::from(score.elo_interval()).map(|elo| (expected_share(elo) * 1e4).round())
        };
        assert_eq!(shares(score(81, 182)), [2553.0, 3662.0]);
        assert_eq!(shares(score(0, 20)), [0.0, 1611.0]);
        assert_eq!(Score { wins: 97, losses: 2, draws: 1 }.elo().round(), 636.0);
        assert_eq!(score(100, 0).elo_interval().1, f64::INFINITY);
    }

    #[test]
    fn the_test_errs_in_about_one_match_of_twenty() {
        let (sprt, mut rng) = (Sprt { low: 0.0, high: 100.0 }, random::seeded(7));
        let accepts_high = |_: &u32| {
            let mut even = Score::default();
            while sprt.verdict(even).is_none() {
                *[&mut even.wins, &mut even.losses][random::below(&mut rng, 2)] += 1;
            }
            sprt.verdict(even) == Some(true)
        };
        assert!((50..130).contains(&(0..2000).filter(accepts_high).count()));
    }
}
