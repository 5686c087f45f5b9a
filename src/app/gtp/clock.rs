//! How a clock is told to an outside engine.

use crate::game::clock::{Clock, Overtime, TimeControl};

/// A command that sets the time control. What `time_left` means depends on which one was used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TimeCommand {
    /// KataGo's extension has every kind of overtime, and fractions of a second.
    Kata,
    /// The extension of the KGS server adds byo-yomi.
    Kgs,
    /// GTP itself has only Canadian overtime.
    Standard,
}

impl TimeCommand {
    pub const MOST_EXACT_FIRST: [Self; 3] = [Self::Kata, Self::Kgs, Self::Standard];

    pub fn name(self) -> &'static str {
        match self {
            Self::Kata => "kata-time_settings",
            Self::Kgs => "kgs-time_settings",
            Self::Standard => "time_settings",
        }
    }

    /// Rounds a time down to what the engine can read.
    fn round_down(self, seconds: f64) -> f64 {
        (seconds * self.steps_per_second()).floor() / self.steps_per_second()
    }

    /// Like [`Self::round_down`], but never to 0, which an engine may take for no limit.
    fn round_above_zero(self, seconds: f64) -> f64 {
        self.round_down(seconds).max(1.0 / self.steps_per_second())
    }

    fn steps_per_second(self) -> f64 {
        if self == Self::Kata { 1000.0 } else { 1.0 }
    }

    /// The arguments for a time control, or `None` if the standard command says it as well.
    pub fn arguments(self, control: TimeControl) -> Option<String> {
        let main = self.round_down(control.main);
        let limit = |seconds| self.round_above_zero(seconds);
        Some(match (self, control.overtime) {
            (Self::Kata | Self::Kgs, Overtime::ByoYomi { periods, period }) => {
                format!("byoyomi {main} {} {periods}", limit(period))
            }
            (Self::Kgs, _) => return None,
            (Self::Kata, Overtime::None) => format!("absolute {}", limit(main)),
            (Self::Kata, Overtime::Canadian { stones, period }) => {
                format!("canadian {main} {} {stones}", limit(period))
            }
            (Self::Kata, Overtime::Fischer { increment }) => format!("fischer {main} {increment}"),
            // The engine learns of Fischer's increments only as `time_left` grows.
            (Self::Standard, Overtime::None | Overtime::Fischer { .. }) => {
                format!("{} 0 0", limit(main))
            }
            (Self::Standard, Overtime::Canadian { stones, period }) => {
                format!("{main} {} {stones}", limit(period))
            }
            // One period of byo-yomi is Canadian overtime with one stone.
            (Self::Standard, Overtime::ByoYomi { period, .. }) => {
                format!("{main} {} 1", limit(period))
            }
        })
    }

    /// The last two arguments of `time_left`: the seconds, and the stones or periods that are left.
    pub fn time_left(self, clock: Clock) -> String {
        let count = match (self, clock.control.overtime, clock.overtime) {
            (_, _, None) => 0,
            // This engine was told of one stone in a period, and would read the periods as stones.
            (Self::Standard, Overtime::ByoYomi { .. }, Some(_)) => 1,
            (_, _, Some(count)) => count,
        };
        format!("{} {count}", self.round_above_zero(clock.seconds))
    }
}
