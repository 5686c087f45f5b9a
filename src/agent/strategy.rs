//! The lookahead agent's mood for a turn.

use std::sync::LazyLock;

use rand_distr::Distribution;
use rand_distr::weighted::WeightedIndex;

use crate::util::named_enum;
use crate::util::random::Rng;

named_enum! {
    /// How a move's gain of area is weighed against the area that it takes from the opponent.
    #[non_exhaustive]
    pub enum Strategy as "strategy" {
        /// Area taken counts double. Drawn on 24.9 % of turns.
        Offensive = "offensive",
        /// Area gained counts double. Drawn on 24.9 % of turns.
        Defensive = "defensive",
        /// Both count the same. Drawn on 50 % of turns.
        Mixed = "mixed",
        /// Passes. Drawn on 0.2 % of turns.
        Pass = "pass",
    }
}

/// In thousandths, as whole numbers draw alike on every platform.
static CHANCES: LazyLock<WeightedIndex<u32>> =
    LazyLock::new(|| WeightedIndex::new([249, 249, 500, 2]).expect("the weights are positive"));

impl Strategy {
    pub(super) fn draw(rng: &mut Rng) -> Self {
        Self::ALL[CHANCES.sample(rng)]
    }

    #[inline]
    pub(super) fn score(self, gained: i32, taken: i32) -> i32 {
        match self {
            Self::Offensive => gained + 2 * taken,
            Self::Defensive => 2 * gained + taken,
            Self::Mixed => gained + taken,
            Self::Pass => 0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strategies_are_drawn_at_their_stated_rates() {
        let (mut rng, draws) = (crate::util::random::seeded(4), 400_000.0);
        let mut counts = [0.0; 4];
        (0..draws as usize).for_each(|_| counts[Strategy::draw(&mut rng) as usize] += 1.0);
        for (count, rate) in counts.into_iter().zip([0.249, 0.249, 0.5, 0.002]) {
            let deviation = f64::sqrt(draws * rate * (1.0 - rate));
            assert!((count - draws * rate).abs() < 4.0 * deviation, "{count} at rate {rate}");
        }
    }
}
