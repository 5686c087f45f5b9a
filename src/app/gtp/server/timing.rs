//! The commands that set the clocks.

use super::{Server, done, fail};
use crate::app::gtp::Request;
use crate::app::gtp::request::{Reply, SYNTAX_ERROR};
use crate::session::{Clock, Overtime, TimeControl};

impl Server {
    pub(super) fn time_settings(&mut self, request: &Request) -> Reply {
        let main = seconds(request, 0)?;
        let period = seconds(request, 1)?;
        let stones = request.argument(2)?;
        self.set_clocks(match (period, stones) {
            (0.0, _) => Some(TimeControl {
                main,
                overtime: Overtime::None,
            })
            .filter(|_| main > 0.0),
            (_, 0) => None,
            _ => Some(TimeControl {
                main,
                overtime: Overtime::Canadian { stones, period },
            }),
        })
    }

    pub(super) fn kgs_time_settings(&mut self, request: &Request) -> Reply {
        let overtime = match request.argument::<String>(0)?.to_lowercase().as_str() {
            "none" => return self.set_clocks(None),
            "absolute" => Overtime::None,
            "fischer" => Overtime::Fischer {
                increment: seconds(request, 2)?,
            },
            kind @ ("byoyomi" | "canadian") => match (seconds(request, 2)?, request.argument(3)?) {
                (0.0, _) | (_, 0) => Overtime::None,
                (period, periods) if kind == "byoyomi" => Overtime::ByoYomi { periods, period },
                (period, stones) => Overtime::Canadian { stones, period },
            },
            _ => return fail(SYNTAX_ERROR),
        };
        self.set_clocks(Some(TimeControl {
            main: seconds(request, 1)?,
            overtime,
        }))
    }

    fn set_clocks(&mut self, control: Option<TimeControl>) -> Reply {
        self.clocks = [control.map(Clock::new); 2];
        done()
    }

    /// The last argument is the number of stones left to play in Canadian overtime, or of periods
    /// left in byo-yomi. It is 0 during the main time.
    pub(super) fn time_left(&mut self, request: &Request) -> Reply {
        let clock = &mut self.clocks[request.color(0)?.index()];
        let seconds = seconds(request, 1)?;
        let control = clock.map_or(
            TimeControl {
                main: seconds,
                overtime: Overtime::None,
            },
            |clock| clock.control,
        );
        *clock = Some(Clock::with_time_left(
            control,
            seconds,
            Some(request.argument(2)?),
        ));
        done()
    }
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
