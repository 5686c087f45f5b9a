//! One side's clock under Canadian byo-yomi, and how much of it a move may use.

use std::time::Duration;

/// Kept back from every move for the controller and the network.
const LAG: f64 = 0.15;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Clock {
    /// Main time, and then a period's seconds and stones. `None` is no limit.
    settings: Option<(f64, f64, u32)>,
    /// The seconds left, and the stones to play in them: 0 in main time.
    left: Option<(f64, u32)>,
}

impl Clock {
    pub fn new(main: f64, period: f64, stones: u32) -> Self {
        let is_unlimited = stones == 0 && (period > 0.0 || main == 0.0);
        Self { settings: (!is_unlimited).then_some((main, period, stones)), left: None }.restarted()
    }

    pub fn restarted(self) -> Self {
        let mut clock = Self { left: self.settings.map(|(main, ..)| (main, 0)), ..self };
        clock.spend(0.0);
        clock
    }

    /// Takes the controller's word for what is left.
    pub fn set(&mut self, seconds: f64, stones: u32) {
        self.left = Some((seconds, stones));
    }

    /// Counts a move, for controllers that never send `time_left`.
    pub fn spend(&mut self, spent: f64) {
        let period = self
            .settings
            .filter(|&(.., stones)| stones > 0)
            .map(|(_, seconds, stones)| (seconds, stones));
        self.left = self.left.map(|(seconds, stones)| match (stones, period) {
            (0, Some((period, stones))) if spent >= seconds => (period + seconds - spent, stones),
            (1, Some(period)) => period,
            _ => (seconds - spent, stones.saturating_sub(1)),
        });
    }

    /// The time for the next move, on a board with this many empty points.
    pub fn allowance(&self, empty_points: usize) -> Option<Duration> {
        let (seconds, stones) = self.left?;
        let share = if stones > 0 {
            seconds / f64::from(stones)
        } else {
            let overtime = self
                .settings
                .filter(|&(.., stones)| stones > 0)
                .map(|(_, period, stones)| period / f64::from(stones));
            seconds.max(0.0) / (15.0 + empty_points as f64 / 3.0) + overtime.unwrap_or(0.0)
        };
        Some(Duration::from_secs_f64((0.9 * share - LAG).max(0.5 * share).clamp(0.0, 86_400.0)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sudden_death_lasts_a_long_game() {
        let (mut clock, mut used) = (Clock::new(60.0, 0.0, 0), 0.0);
        for turn in 0..120_usize {
            let allowance =
                clock.allowance(81_usize.saturating_sub(2 * turn)).unwrap().as_secs_f64();
            clock.spend(allowance);
            used += allowance;
        }
        assert!((40.0..60.0).contains(&used), "{used}");
    }

    #[test]
    fn each_period_holds_its_stones() {
        let mut clock = Clock::new(0.0, 10.0, 5);
        for _ in 0..3 {
            let spend = |_| {
                clock
                    .allowance(50)
                    .map(|time| time.as_secs_f64())
                    .inspect(|&time| clock.spend(time))
                    .unwrap()
            };
            assert!((8.0..10.0).contains(&(0..5).map(spend).sum::<f64>()));
        }
        assert_eq!(Clock::new(0.0, 1.0, 0).allowance(50), None);
    }
}
