//! Time controls, one side's clock, and how much of it a move may use.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use crate::util::{quote, units};

/// The seconds that are kept in reserve on every move, for delays between the engine and the clock,
/// such as a network.
const LAG_SECONDS: f64 = 0.15;
const MAX_PERIODS_OR_STONES: u32 = 1000;

/// What follows the main time. All times here are in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Overtime {
    None,
    /// Each move must be made within one period, which starts again after the move. A player who
    /// takes longer loses one of the periods.
    ByoYomi {
        periods: u32,
        period: f64,
    },
    /// The player must make `stones` moves in each period.
    Canadian {
        stones: u32,
        period: f64,
    },
    /// Each move adds `increment` to the clock.
    Fischer {
        increment: f64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TimeControl {
    pub main: f64,
    pub overtime: Overtime,
}

impl FromStr for TimeControl {
    type Err = String;

    /// Reads `10m` (absolute), `10m+5x30s` (byo-yomi), `10m+25/5m` (Canadian) or `10m+5s` (Fischer).
    fn from_str(text: &str) -> Result<Self, String> {
        // A number without a unit is refused: club players would mean minutes, and programs seconds.
        let time = |text: &str| match text.trim() {
            "0" | "0s" | "0m" => Some(0.0),
            text if text.parse::<f64>().is_ok() => None,
            text => units::duration(text).ok().map(|time| time.as_secs_f64()),
        };
        let (main, overtime) = text
            .split_once('+')
            .unwrap_or(if text.contains(['x', '×', '/']) {
                ("0", text)
            } else {
                (text, "")
            });
        let control = time(main)
            .zip(Overtime::read(overtime, time))
            .map(|(main, overtime)| Self { main, overtime });
        control.filter(|&control| Clock::new(control).seconds > 0.0).ok_or_else(|| {
            format!("write 10m (absolute), 10m+5x30s (byo-yomi), 10m+25/5m (Canadian) or 5m+3s (Fischer), not {}", quote(text))
        })
    }
}

impl Overtime {
    fn read(text: &str, time: impl Fn(&str) -> Option<f64>) -> Option<Self> {
        let count = |text: &str| {
            text.trim()
                .parse()
                .ok()
                .filter(|count| (1..=MAX_PERIODS_OR_STONES).contains(count))
        };
        let period = |text| time(text).filter(|&seconds| seconds > 0.0);
        Some(if text.is_empty() {
            Self::None
        } else if let Some((periods, length)) = text.split_once(['x', '×']) {
            Self::ByoYomi {
                periods: count(periods)?,
                period: period(length)?,
            }
        } else if let Some((stones, length)) = text.split_once('/') {
            Self::Canadian {
                stones: count(stones)?,
                period: period(length)?,
            }
        } else {
            Self::Fischer {
                increment: time(text)?,
            }
        })
    }

    /// The number of periods (byo-yomi) or of stones (Canadian), and the length of a period.
    fn periods(self) -> Option<(u32, f64)> {
        match self {
            Self::ByoYomi {
                periods: count,
                period,
            }
            | Self::Canadian {
                stones: count,
                period,
            } => Some((count, period)),
            Self::None | Self::Fischer { .. } => None,
        }
    }
}

impl TimeControl {
    /// The values of SGF's `TM` (main time) and `OT` (overtime), in the form that Go servers write.
    pub fn for_record(self) -> (f64, Option<String>) {
        let overtime = match self.overtime {
            Overtime::None => None,
            Overtime::ByoYomi { periods, period } => Some(format!("{periods}x{period} byo-yomi")),
            Overtime::Canadian { stones, period } => Some(format!("{stones}/{period} Canadian")),
            Overtime::Fischer { increment } => Some(format!("{increment} Fischer")),
        };
        (self.main, overtime)
    }

    /// Reads the values of a record's `TM` and `OT`.
    pub fn from_record(main: &str, overtime: &str) -> Option<Self> {
        let time = |text: &str| {
            text.trim()
                .parse()
                .ok()
                .filter(|seconds| (0.0..1e7).contains(seconds))
        };
        let overtime =
            Overtime::read(overtime.split_whitespace().next().unwrap_or_default(), time)?;
        Some(Self {
            main: time(main)?,
            overtime,
        })
        .filter(|&control| Clock::new(control).seconds > 0.0)
    }
}

/// One player's clock.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Clock {
    pub control: TimeControl,
    /// The seconds that are left of the main time, or of the current period in overtime.
    pub seconds: f64,
    /// The number of periods or stones that are left, or `None` during the main time.
    pub overtime: Option<u32>,
}

impl Clock {
    pub fn new(control: TimeControl) -> Self {
        Self::with_time_left(control, control.main, None)
    }

    /// A clock with this much time left, as a server, a controller or a record reports it.
    pub fn with_time_left(control: TimeControl, seconds: f64, overtime: Option<u32>) -> Self {
        let mut clock = Self {
            control,
            seconds,
            overtime: overtime.filter(|&count| count > 0),
        };
        clock.run(0.0);
        clock
    }

    /// Takes time off the clock, and goes into overtime or the next period when necessary.
    pub fn run(&mut self, seconds: f64) {
        self.seconds -= seconds;
        let Some((count, period)) = self.control.overtime.periods() else {
            return;
        };
        if self.seconds <= 0.0 && self.overtime.is_none() {
            self.seconds += period;
            self.overtime = Some(count);
        }
        while let Overtime::ByoYomi { .. } = self.control.overtime
            && let Some(left @ 2..) = self.overtime
            && self.seconds <= 0.0
        {
            self.seconds += period;
            self.overtime = Some(left - 1);
        }
    }

    pub fn has_run_out(&self) -> bool {
        self.seconds <= 0.0
    }

    /// How long the player can think about this move before losing on time.
    #[cfg(any(test, feature = "cli"))]
    pub fn time_until_loss(&self) -> Duration {
        let later = match (self.control.overtime, self.overtime) {
            (Overtime::ByoYomi { periods, period }, left) => {
                f64::from(left.map_or(periods, |left| left - 1)) * period
            }
            (Overtime::Canadian { period, .. }, None) => period,
            _ => 0.0,
        };
        Duration::from_secs_f64((self.seconds + later).clamp(0.0, 1e9))
    }

    /// Updates the clock after its player has moved.
    pub fn press(&mut self) {
        match (self.control.overtime, self.overtime) {
            (Overtime::Fischer { increment }, _) => self.seconds += increment,
            (Overtime::ByoYomi { period, .. }, Some(_)) => self.seconds = period,
            (Overtime::Canadian { stones, period }, Some(1)) => {
                self.seconds = period;
                self.overtime = Some(stones);
            }
            (_, stones) => self.overtime = stones.map(|stones| (stones - 1).max(1)),
        }
    }

    /// How long an engine should think about its next move, on a board with this many empty points.
    pub fn allowance(&self, empty_points: usize) -> Duration {
        let left = self.seconds.max(0.0);
        // The divisor is a guess at the number of moves that this player still has to make.
        let of_main_time = left / (15.0 + empty_points as f64 / 3.0);
        let share = match (self.control.overtime, self.overtime) {
            (Overtime::ByoYomi { .. }, Some(_)) => left,
            (_, Some(stones)) => left / f64::from(stones),
            (Overtime::ByoYomi { period, .. }, None) => of_main_time + period,
            (Overtime::Canadian { stones, period }, None) => {
                of_main_time + period / f64::from(stones)
            }
            (Overtime::Fischer { increment }, None) => (of_main_time + increment).min(left / 2.0),
            (Overtime::None, None) => of_main_time,
        };
        Duration::from_secs_f64(
            (0.9 * share - LAG_SECONDS)
                .max(0.5 * share)
                .clamp(0.0, 86_400.0),
        )
    }
}

impl fmt::Display for Clock {
    /// Writes `9:41` in the main time, `0:30 x3` in byo-yomi, and `4:10 /20` in Canadian overtime.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = self.seconds.max(0.0).ceil() as u64;
        match seconds / 3600 {
            0 => write!(f, "{}:{:02}", seconds / 60, seconds % 60)?,
            hours => write!(f, "{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60)?,
        }
        let sign = if matches!(self.control.overtime, Overtime::ByoYomi { .. }) {
            'x'
        } else {
            '/'
        };
        self.overtime
            .iter()
            .try_for_each(|count| write!(f, " {sign}{count}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clock(text: &str) -> Clock {
        Clock::new(text.parse().unwrap())
    }

    #[test]
    fn each_kind_of_clock_runs_out_when_it_should() {
        // The seconds of each move, what the clock then shows, and the time that it still has.
        let games = [
            ("1m", &[20.0, 30.0][..], "0:10", 10.0),
            ("1m+3x10s", &[65.0, 9.0, 15.0], "0:10 x2", 20.0),
            ("10s+3/1m", &[40.0, 10.0, 5.0, 20.0], "0:40 /2", 40.0),
            ("10s+5s", &[8.0, 1.0], "0:11", 11.0),
        ];
        for (control, moves, shown, left) in games {
            let mut clock = clock(control);
            for &seconds in moves {
                clock.run(seconds);
                assert!(!clock.has_run_out(), "{control}");
                clock.press();
            }
            assert_eq!(clock.to_string(), shown);
            let (main, overtime) = clock.control.for_record();
            assert_eq!(
                TimeControl::from_record(&main.to_string(), &overtime.unwrap_or_default()),
                Some(clock.control)
            );
            assert_eq!(clock.time_until_loss().as_secs_f64(), left);
            clock.run(left - 0.1);
            assert!(!clock.has_run_out(), "{control}");
            clock.run(0.2);
            assert!(clock.has_run_out(), "{control}");
        }
        assert!(
            ["10", "0", "0+5s", "1m+0x5s", "1m+5x0s", "1m+x", ""]
                .iter()
                .all(|text| text.parse::<TimeControl>().is_err())
        );
    }

    #[test]
    fn an_engine_uses_most_of_its_time_and_never_all() {
        for (control, whole) in [
            ("1m", 60.0),
            ("3x2s", 240.0),
            ("5/10s", 240.0),
            ("10s+1s", 130.0),
        ] {
            let mut clock = clock(control);
            let mut used = 0.0;
            for turn in 0..120_usize {
                let allowance = clock
                    .allowance(81_usize.saturating_sub(2 * turn))
                    .as_secs_f64();
                clock.run(allowance);
                assert!(!clock.has_run_out(), "{control}");
                clock.press();
                used += allowance;
            }
            assert!(used > 0.65 * whole, "{control}: {used}");
        }
    }
}
