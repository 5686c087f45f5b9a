//! The difference in strength that some games show.

use super::TrialCounts;

/// How much stronger a player is than its opponent, in Elo, with a 95 % confidence interval.
///
/// ```
/// use gomaze::rating::Elo;
///
/// let elo = Elo::of_games(75, 25, 0);
/// assert_eq!([elo.low, elo.estimate, elo.high].map(f64::round), [113.0, 191.0, 269.0]);
/// assert_eq!(Elo::of_games(10, 0, 0).high, f64::INFINITY);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Elo {
    /// Infinite if one side won every game, and not a number if there were none.
    pub estimate: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// The upper end of the interval.
    pub high: f64,
}

impl Elo {
    /// The games must be independent, so leave out any that only repeat another.
    pub fn of_games(wins: u32, losses: u32, draws: u32) -> Self {
        let counts = TrialCounts([losses, 0, draws, 0, wins].map(f64::from));
        let (low, high) = counts.elo_interval();
        Self {
            estimate: counts.elo(),
            low,
            high,
        }
    }
}
