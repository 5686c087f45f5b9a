//! The commands that make an engine think: for a move, for an analysis, or for both.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::{Server, done};
use crate::agent::{Decision, Thinking, Turn};
use crate::app::gtp::Request;
use crate::app::gtp::analysis::Analysis;
use crate::app::gtp::request::Reply;
use crate::board::Color;
use crate::game::go::Go;
use crate::game::{AnyGame, AnyMove, BuiltInGame, Game};
use crate::session::{Command, Job};

const FOR_EVER: Duration = Duration::from_secs(365 * 86_400);
const FAILED: &str = "cannot generate a move";

impl Server {
    pub(super) fn genmove(&mut self, request: &Request) -> Reply {
        let decision = self.think(request.color(0)?, Turn::default(), |_| {})?;
        self.play_decision(decision)
    }

    /// Replies with the engine's move, but does not play it.
    pub(super) fn reg_genmove(&mut self, request: &Request) -> Reply {
        let decision = self.think(request.color(0)?, Turn::default(), |job| {
            job.may_resign = false
        })?;
        Ok(self.name_of(&decision))
    }

    /// Like `genmove`, but the engine may not pass while the opponent has dead stones that it can
    /// capture.
    pub(super) fn genmove_cleanup(&mut self, request: &Request) -> Reply {
        let decision = self.think(request.color(0)?, Turn::default(), Job::must_capture)?;
        let is_pass = decision.choice == self.controller.game().pass();
        let capturing = is_pass
            .then(|| self.game().move_against_the_dead())
            .flatten();
        self.play_decision(capturing.map_or(decision, |mv| Decision::play(Go::erase(mv))))
    }

    fn think(
        &mut self,
        color: Color,
        turn: Turn<AnyGame>,
        configure: impl Fn(&mut Job),
    ) -> Reply<Decision<AnyMove>> {
        self.apply(Command::GiveTurn(color), FAILED)?;
        let mut job = self
            .controller
            .job_for_move(self.agent.take().ok_or(FAILED)?);
        job.clock = self.clocks[color.index()];
        configure(&mut job);
        let answer = job.run_on(turn);
        self.agent = Some(job.into_agent());
        answer.map_err(|why| why.to_string())
    }

    fn name_of(&self, decision: &Decision<AnyMove>) -> String {
        decision.choice.map_or("resign".to_owned(), |mv| {
            self.controller.game().move_name(mv)
        })
    }

    fn play_decision(&mut self, decision: Decision<AnyMove>) -> Reply {
        // Run our own clock too, because some clients never send `time_left`.
        if let Some(clock) = &mut self.clocks[self.game().to_play().index()] {
            clock.run(decision.thinking.summary.seconds);
            clock.press();
        }
        let name = self.name_of(&decision);
        self.apply(Command::Decide(Box::new(decision)), FAILED)
            .and(Ok(name))
    }

    /// Accepts a request for analysis. The analysis starts after the first line of the reply is
    /// sent.
    pub(super) fn analyze(&mut self, request: &Request) -> Reply {
        let analysis = Analysis::new(request, self.game().to_play(), self.game().board().size())?;
        self.apply(Command::GiveTurn(analysis.color), "cannot analyze")?;
        self.analysis = Some(analysis);
        done()
    }

    /// Sends a line of analysis at each interval. It ends when the move is played or, if no move
    /// was asked for, when `stop` is set.
    pub(super) fn stream(
        &mut self,
        analysis: &Analysis,
        stop: &AtomicBool,
        send: &(dyn Fn(&str) + Sync),
    ) {
        let send_line =
            |thinking: Thinking| analysis.line(&thinking).iter().for_each(|line| send(line));
        let turn = Turn {
            progress: Some(&send_line),
            report_every: analysis.interval,
            excluded_moves: &analysis.excluded_moves,
            ..Turn::default()
        };
        if analysis.plays {
            let decision = self
                .think(analysis.color, turn, |_| {})
                .inspect(|decision| send_line(decision.thinking.clone()));
            let name = decision.and_then(|decision| self.play_decision(decision));
            return send(&format!("play {}\n", name.as_deref().unwrap_or("resign")));
        }
        let record = self.controller.record();
        let history = self.controller.record().history();
        let turn = Turn {
            history: Some(&history),
            time: Some(FOR_EVER),
            stop: Some(stop),
            ..turn
        };
        // The search can reach its own limit first; the reply still ends only on input.
        let _ = self.analyst.choose(record.game(), &turn);
        while !stop.load(Ordering::Relaxed) {
            std::thread::sleep(Duration::from_millis(50));
        }
    }
}
