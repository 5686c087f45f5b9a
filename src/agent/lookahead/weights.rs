//! How often the lookahead agent draws each strategy, and what each cares for.

use rand_distr::Distribution;
use rand_distr::weighted::WeightedIndex;

use crate::agent::Strategy;
use crate::game::go::effects::Effect;
use crate::util::random::Rng;

/// Each list has an entry for offensive, defensive and mixed, in that order. `odds` also has one
/// for the pass.
#[derive(Clone, Debug)]
pub(crate) struct StrategyWeights {
    /// The worth of a point of area gained.
    pub a: [i32; 3],
    /// The worth of a point taken from the opponent.
    pub b: [i32; 3],
    odds: WeightedIndex<u32>,
}

impl Default for StrategyWeights {
    fn default() -> Self {
        Self::new([1, 2, 1], [2, 1, 1], [249, 249, 500, 2]).expect("the odds are positive")
    }
}

impl StrategyWeights {
    /// The odds are whole numbers, which give the same random choices on every platform. Gives
    /// `None` if they are all 0.
    fn new(a: [i32; 3], b: [i32; 3], odds: [u32; 4]) -> Option<Self> {
        Some(Self {
            a,
            b,
            odds: WeightedIndex::new(odds).ok()?,
        })
    }

    pub fn with_odds(self, odds: [u32; 4]) -> Option<Self> {
        Self::new(self.a, self.b, odds)
    }

    pub(super) fn draw(&self, rng: &mut Rng) -> Strategy {
        Strategy::ALL[self.odds.sample(rng)]
    }

    /// `a` and `b` for any strategy but the pass.
    pub(super) fn of(&self, strategy: Strategy) -> (i32, i32) {
        (self.a[strategy as usize], self.b[strategy as usize])
    }
}

/// What a strategy adds to the score of a move that does these things, in tenths of a point.
///
/// A point taken from the opponent is nearly always a point gained, so `a` and `b` alone would
/// leave the strategies playing alike.
pub(super) fn bonus(strategy: Strategy, effects: &[Effect]) -> i32 {
    let attack = effects.iter().copied().map(attack_bonus).max().unwrap_or(0);
    let defence = effects
        .iter()
        .copied()
        .map(defence_bonus)
        .max()
        .unwrap_or(0);
    match strategy {
        Strategy::Offensive => attack,
        Strategy::Defensive => defence,
        // Mixed has the lowest `a` and `b`, so its scores are smaller. Its bonus is smaller to
        // match.
        Strategy::Mixed => (attack + defence) / 4,
        Strategy::Pass => 0,
    }
}

fn attack_bonus(effect: Effect) -> i32 {
    use Effect::*;
    match effect {
        Captures(_) | Traps(_) | StartsLadder | ContinuesLadder | DoubleAtari | Atari | Cuts => 40,
        Invades => 30,
        TakesLiberty => 20,
        _ => 0,
    }
}

fn defence_bonus(effect: Effect) -> i32 {
    use Effect::*;
    match effect {
        EscapesAtari | Saves(_) | Connects | MakesEye => 40,
        ClosesBorder | AddsLiberties => 30,
        Extends => 15,
        _ => 0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strategies_are_drawn_at_their_stated_rates() {
        let mut rng = crate::util::random::seeded(4);
        let draws = 400_000.0;
        let mut counts = [0.0; 4];
        let weights = StrategyWeights::default();
        (0..draws as usize).for_each(|_| counts[weights.draw(&mut rng) as usize] += 1.0);
        for (count, rate) in counts.into_iter().zip([0.249, 0.249, 0.5, 0.002]) {
            let deviation = f64::sqrt(draws * rate * (1.0 - rate));
            assert!(
                (count - draws * rate).abs() < 4.0 * deviation,
                "{count} at rate {rate}"
            );
        }
    }
}
