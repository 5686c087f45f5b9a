//! The commands that set the clocks.

use super::{Server, done, fail};
use crate::app::gtp::Request;
use crate::app::gtp::request::{Reply, SYNTAX_ERROR};
use crate::session::{Clock, Overtime, TimeControl};

/// The kinds of time control that `kata-time_settings` takes.
pub(super) const TIME_SETTINGS: &str = "none absolute byoyomi canadian fischer";

impl Server {
    pub(super) fn time_settings(&mut self, request: &Request) -> Reply {
        self.set_time_control(canadian(request, 0)?)
    }

    /// Serves both `kgs-time_settings` and `kata-time_settings`.
    pub(super) fn named_time_settings(&mut self, request: &Request) -> Reply {
        let overtime = match request.argument::<String>(0)?.to_lowercase().as_str() {
            "none" => return self.set_time_control(None),
            "canadian" => return self.set_time_control(canadian(request, 1)?),
            "absolute" => Overtime::None,
            "fischer" => match seconds(request, 2)? {
                0.0 => Overtime::None,
                increment => Overtime::Fischer { increment },
            },
            "byoyomi" => match (seconds(request, 2)?, request.argument(3)?) {
                (0.0, _) | (_, 0) => Overtime::None,
                (period, periods) => Overtime::ByoYomi { periods, period },
            },
            _ => return fail(SYNTAX_ERROR),
        };
        let main = seconds(request, 1)?;
        self.set_time_control(Some(TimeControl { main, overtime }))
    }

    fn set_time_control(&mut self, control: Option<TimeControl>) -> Reply {
        self.time_control = control.filter(is_a_limit);
        self.reset_clocks();
        done()
    }

    pub(super) fn reset_clocks(&mut self) {
        self.clocks = [self.time_control.map(Clock::new); 2];
    }

    /// The last argument is the number of stones left to play in Canadian overtime, or of periods
    /// left in byo-yomi. It is 0 during the main time.
    pub(super) fn time_left(&mut self, request: &Request) -> Reply {
        let clock = &mut self.clocks[request.color(0)?.index()];
        let seconds = seconds(request, 1)?;
        let mut count: u32 = request.argument(2)?;
        // Some clients send no time control, and only say what is left.
        let implied = TimeControl {
            main: seconds,
            overtime: Overtime::None,
        };
        let control = clock.map_or(implied, |clock| clock.control);
        if let Overtime::Canadian { stones, .. } = control.overtime {
            // A client that sends periods of byo-yomi here must not make the engine hurry.
            count = count.min(stones);
        }
        *clock = is_a_limit(&control).then(|| Clock::with_time_left(control, seconds, Some(count)));
        done()
    }
}

/// No game can be played in no time at all, so clients send that to mean no limit.
fn is_a_limit(control: &TimeControl) -> bool {
    control.main > 0.0 || control.overtime != Overtime::None
}

/// Reads the main time, the period and its stones, which are the arguments from `first` on. The
/// specification takes a period with no stones for no limit.
fn canadian(request: &Request, first: usize) -> Reply<Option<TimeControl>> {
    let main = seconds(request, first)?;
    let overtime = match (seconds(request, first + 1)?, request.argument(first + 2)?) {
        (0.0, _) => Overtime::None,
        (_, 0) => return Ok(None),
        (period, stones) => Overtime::Canadian { stones, period },
    };
    Ok(Some(TimeControl { main, overtime }))
}

/// The specification has whole seconds, but some clients send fractions.
fn seconds(request: &Request, index: usize) -> Reply<f64> {
    let seconds: f64 = request.argument(index)?;
    if seconds.is_finite() {
        Ok(seconds.max(0.0))
    } else {
        fail(SYNTAX_ERROR)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicBool;

    use super::*;
    use crate::agent::RandomPlayer;
    use crate::app::gtp::clock::TimeCommand;
    use crate::game::{GameKind, Setup};

    /// Black's clock after some commands, with `;` between them.
    fn clock_after(commands: &str) -> Option<Clock> {
        let game = GameKind::Go.start(&Setup::default()).unwrap();
        let agent = || Box::new(RandomPlayer::new(1));
        let mut server = Server::new(game, None, agent(), agent());
        for request in commands.split(';').filter_map(Request::parse) {
            server.execute(&request, &AtomicBool::new(true), &|reply| {
                assert_eq!(reply, "= \n\n", "{commands}")
            });
        }
        server.clocks[0]
    }

    #[test]
    fn every_clock_that_we_send_is_read_back_as_it_was() {
        for control in ["90s", "1500ms+5x250ms", "1s+25/5m", "1500ms+100ms"] {
            let mut clock = Clock::new(control.parse().unwrap());
            clock.run(1.25);
            let command = TimeCommand::Kata;
            let commands = format!(
                "{} {}; time_left b {}",
                command.name(),
                command.arguments(clock.control).unwrap(),
                command.time_left(clock)
            );
            assert_eq!(clock_after(&commands), Some(clock), "{commands}");
        }
    }

    #[test]
    fn no_time_left_under_no_limit_starts_no_clock() {
        for settings in [
            "",
            "time_settings 0 1 0",
            "time_settings 0 0 0",
            "kgs-time_settings none",
            "kgs-time_settings absolute 0",
            "kgs-time_settings canadian 0 1 0",
            "kata-time_settings fischer 0 0",
            "time_settings 60 0 0; kata-time_settings none",
            "time_left b 60 0; clear_board",
        ] {
            let commands = format!("{settings}; time_left b 0 0");
            assert_eq!(clock_after(&commands), None, "{commands}");
        }
    }

    #[test]
    fn time_left_sets_a_clock_that_has_a_limit() {
        for (commands, shown) in [
            ("time_settings 60 0 0; time_left b 0 0", "0:00"),
            ("time_left b 60 0", "1:00"),
            ("time_left b 60 0; time_left b 0 0", "0:00"),
            ("time_settings 0 30 1; time_left b 30 5", "0:30 /1"),
            (
                "kgs-time_settings byoyomi 9 30 5; time_left b 0 0",
                "0:30 x5",
            ),
        ] {
            assert_eq!(clock_after(commands).unwrap().to_string(), shown);
        }
    }
}
