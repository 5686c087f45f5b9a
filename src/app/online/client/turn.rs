//! Getting a move from the engine or the person, within the turn limit.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use anyhow::Result;

use super::{Client, Incoming, Notice};
use crate::app::engines;
use crate::app::online::protocol;
use crate::game::{AnyMove, Game};
use crate::session::{Answer, Job, Seat, Stage};
use crate::util::random::short_seed;

/// A move that the server has asked for.
pub(super) struct Due {
    since: Instant,
    /// Set once the engine, or the person, has been asked.
    stop: Option<Arc<AtomicBool>>,
}

impl Due {
    pub fn now() -> Self {
        Self {
            since: Instant::now(),
            stop: None,
        }
    }
}

impl Drop for Due {
    fn drop(&mut self) {
        if let Some(stop) = &self.stop {
            stop.store(true, Ordering::Relaxed);
        }
    }
}

impl Client<'_> {
    /// When the engine is told to stop, and when a move goes out without it. The rest of the turn
    /// is left for the network.
    fn deadlines(&self) -> Option<[Instant; 2]> {
        let (due, bout) = (
            self.due
                .as_ref()
                .filter(|due| due.stop.is_some() && !self.plan.player.is_human())?,
            self.bout.as_ref()?,
        );
        Some([0.7, 0.85].map(|share| due.since + bout.turn_time.mul_f64(share)))
    }

    pub(super) fn next_alarm(&self) -> Option<Instant> {
        let deadline = self
            .deadlines()
            .map(|[hurry, last]| if Instant::now() < hurry { hurry } else { last });
        deadline.into_iter().chain(self.seek_again_at).min()
    }

    pub(super) fn keep_time(&mut self) {
        let now = Instant::now();
        if self.seek_again_at.take_if(|at| *at <= now).is_some() {
            self.seek();
        }
        match (self.deadlines(), &self.bout, &self.due) {
            (Some([_, last]), Some(bout), _) if last <= now => {
                let mut moves = Vec::new();
                bout.controller.game().sensible_moves(&mut moves);
                self.answer(moves.first().copied());
            }
            (
                Some([hurry, _]),
                _,
                Some(Due {
                    stop: Some(stop), ..
                }),
            ) if hurry <= now => stop.store(true, Ordering::Relaxed),
            _ => {}
        }
    }

    /// Sends a move, or gives up the game.
    fn answer(&mut self, mv: Option<AnyMove>) {
        let cell = self
            .bout
            .as_ref()
            .zip(mv)
            .map(|(bout, mv)| protocol::write_move(bout.controller.game(), mv));
        self.due = None;
        self.send(&cell.map_or("forfeit".to_owned(), |cell| format!("move {cell}")));
    }

    pub(super) fn give_up(&mut self, is_leaving: bool) {
        if is_leaving {
            self.plan.games = Some(self.games_played + 1);
        }
        self.answer(None);
    }

    /// Asks for a move once one is due and our board agrees that it is our turn.
    pub(super) fn take_turn(&mut self) -> Result<()> {
        let (Some(bout), Some(due)) = (&mut self.bout, &mut self.due) else {
            return Ok(());
        };
        if bout.controller.stage() != Stage::ToMove(bout.color, Seat::Remote) {
            return Ok(());
        }
        let is_new = due.stop.is_none();
        let stop = due.stop.get_or_insert_default().clone();
        if self.plan.player.is_human() {
            if is_new {
                (self.tell)(Notice::Prompt(bout.controller.record()))?;
            }
            return self.read_typed();
        } else if is_new {
            let seed = short_seed(self.plan.seed, self.turn);
            let agent = bout.agent.take().map_or_else(
                || {
                    self.plan.player.engine(
                        &bout.controller.record().position(0),
                        seed,
                        engines::environment(),
                    )
                },
                Ok,
            )?;
            let (mut job, turn, sender) = (
                bout.controller.job_for_move(agent),
                self.turn,
                self.sender.clone(),
            );
            std::thread::spawn(move || {
                let answer = job.run(Some(&stop), None);
                sender
                    .send(Incoming::Chosen(turn, Box::new((job, answer))))
                    .ok()
            });
        }
        Ok(())
    }

    fn read_typed(&mut self) -> Result<()> {
        while let Some(bout) = self.bout.as_ref().filter(|_| self.due.is_some())
            && let Some(line) = self.typed.pop_front()
        {
            match line.as_deref().map(str::trim) {
                Some("") => {}
                Some("resign") => self.give_up(false),
                None | Some("quit") => self.give_up(true),
                Some(name) => match bout.controller.game().parse_move(name) {
                    Ok(mv) => self.answer(Some(mv)),
                    Err(why) => self.say(format!("{why}."))?,
                },
            }
        }
        Ok(())
    }

    /// An answer that comes after the result, or after a move was sent without it, is dropped.
    pub(super) fn use_answer(&mut self, turn: u64, (job, answer): (Job, Answer)) -> Result<()> {
        let Some(bout) = self
            .bout
            .as_mut()
            .filter(|_| turn == self.turn && self.due.is_some())
        else {
            return Ok(());
        };
        bout.agent = Some(job.into_agent());
        self.answer(answer.as_ref().ok().and_then(|decision| decision.choice));
        answer
            .map(drop)
            .or_else(|why| self.say(format!("The engine failed, and forfeits: {why}")))
    }
}
