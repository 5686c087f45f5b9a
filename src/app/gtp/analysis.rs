//! `lz-analyze`: Leela Zero's stream of candidate moves, which gives Sabaki its heat map.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::Request;
use super::request::{Reply, SYNTAX_ERROR};
use crate::agent::{AnyAgent, Candidate, Thinking, Turn};
use crate::board::Color;
use crate::record::Record;

const FOR_EVER: Duration = Duration::from_secs(365 * 86_400);

/// The arguments: an optional colour, and an interval in centiseconds.
pub(super) struct Analysis {
    pub color: Option<Color>,
    interval: Duration,
}

impl Analysis {
    pub fn new(request: &Request) -> Reply<Self> {
        let color = request.color(0).ok();
        let mut words = request
            .arguments
            .iter()
            .skip(color.is_some().into())
            .filter(|word| *word != "interval");
        let centiseconds: u32 =
            words.next().map_or(Ok(100), |word| word.parse()).or(Err(SYNTAX_ERROR))?;
        Ok(Self { color, interval: Duration::from_millis(10 * u64::from(centiseconds.max(1))) })
    }

    /// Sends a line each interval until `stop` is set.
    pub fn stream(
        &self,
        record: &Record,
        analyst: &mut AnyAgent,
        stop: &AtomicBool,
        send: &(dyn Fn(&str) + Sync),
    ) {
        let tell = |thinking: Thinking| {
            let rows = thinking.depths.iter().flat_map(|depth| &depth.moves);
            let infos: Vec<String> = rows.map(info).collect();
            send(&(infos.join(" ") + "\n"));
        };
        let history = record.history();
        let (time, stop, report_every) = (Some(FOR_EVER), Some(stop), self.interval);
        let turn = Turn {
            history: Some(&history),
            time,
            stop,
            progress: Some(&tell),
            report_every,
            ..Turn::default()
        };
        // The search can reach its own limit first; the reply still ends only on input.
        let _ = analyst.choose(record.game(), &turn);
        while stop.is_some_and(|stop| !stop.load(Ordering::Relaxed)) {
            std::thread::sleep(Duration::from_millis(50));
        }
    }
}

fn info(row: &Candidate) -> String {
    let (name, visits, line) = (&row.line[0], row.positions, row.line.join(" "));
    let win_rate = (row.win_rate.unwrap_or(0.5) * 10_000.0).round();
    format!("info move {name} visits {visits} winrate {win_rate} pv {line}")
}
