//! How often the lookahead agent draws each strategy, and what each cares for.

use rand_distr::Distribution;
use rand_distr::weighted::WeightedIndex;

use crate::agent::Strategy;
use crate::util::random::Rng;

/// The lists run offensive, defensive, mixed, and then pass.
#[derive(Clone, Debug)]
pub(crate) struct Temperament {
    /// The worth of a point of area gained.
    pub a: [i32; 3],
    /// The worth of a point taken from the opponent.
    pub b: [i32; 3],
    odds: WeightedIndex<u32>,
}

impl Default for Temperament {
    fn default() -> Self {
        Self::new([1, 2, 1], [2, 1, 1], [249, 249, 500, 2]).expect("the odds are positive")
    }
}

impl Temperament {
    /// The odds are whole numbers, as those draw alike on every platform. `None` if they are all 0.
    fn new(a: [i32; 3], b: [i32; 3], odds: [u32; 4]) -> Option<Self> {
        Some(Self { a, b, odds: WeightedIndex::new(odds).ok()? })
    }

    pub fn with_odds(self, odds: [u32; 4]) -> Option<Self> {
        Self::new(self.a, self.b, odds)
    }

    pub(super) fn draw(&self, rng: &mut Rng) -> Strategy {
        Strategy::ALL[self.odds.sample(rng)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strategies_are_drawn_at_their_stated_rates() {
        let (mut rng, draws) = (crate::util::random::seeded(4), 400_000.0);
        let (mut counts, temperament) = ([0.0; 4], Temperament::default());
        (0..draws as usize).for_each(|_| counts[temperament.draw(&mut rng) as usize] += 1.0);
        for (count, rate) in counts.into_iter().zip([0.249, 0.249, 0.5, 0.002]) {
            let deviation = f64::sqrt(draws * rate * (1.0 - rate));
            assert!((count - draws * rate).abs() < 4.0 * deviation, "{count} at rate {rate}");
        }
    }
}
