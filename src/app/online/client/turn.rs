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
pub(super) struct PendingMove {
    since: Instant,
    /// The flag that stops the engine. It is `None` until the engine or the person has been asked.
    stop: Option<Arc<AtomicBool>>,
}

impl PendingMove {
    pub fn now() -> Self {
        Self {
            since: Instant::now(),
            stop: None,
        }
    }
}

impl Drop for PendingMove {
    fn drop(&mut self) {
        if let Some(stop) = &self.stop {
            stop.store(true, Ordering::Relaxed);
        }
    }
}

impl Client<'_> {
    /// Two deadlines: when the engine is told to stop, and when we send some legal move if it has
    /// still not answered. The rest of the turn allows for network delay.
    fn deadlines(&self) -> Option<[Instant; 2]> {
        let pending_move = self
            .pending_move
            .as_ref()
            .filter(|pending_move| pending_move.stop.is_some() && !self.config.player.is_human())?;
        let current = self.current.as_ref()?;
        Some([0.7, 0.85].map(|share| pending_move.since + current.turn_time.mul_f64(share)))
    }

    pub(super) fn next_deadline(&self) -> Option<Instant> {
        let deadline = self.deadlines().map(|[stop_at, last]| {
            if Instant::now() < stop_at {
                stop_at
            } else {
                last
            }
        });
        deadline.into_iter().chain(self.request_again_at).min()
    }

    pub(super) fn handle_deadlines(&mut self) {
        let now = Instant::now();
        if self.request_again_at.take_if(|at| *at <= now).is_some() {
            self.request_game();
        }
        match (self.deadlines(), &self.current, &self.pending_move) {
            (Some([_, last]), Some(current), _) if last <= now => {
                let mut moves = Vec::new();
                current.controller.game().sensible_moves(&mut moves);
                self.answer(moves.first().copied());
            }
            (
                Some([stop_at, _]),
                _,
                Some(PendingMove {
                    stop: Some(stop), ..
                }),
            ) if stop_at <= now => stop.store(true, Ordering::Relaxed),
            _ => {}
        }
    }

    /// Sends a move, or forfeits the game if `mv` is `None`.
    fn answer(&mut self, mv: Option<AnyMove>) {
        let cell = self
            .current
            .as_ref()
            .zip(mv)
            .map(|(current, mv)| protocol::write_move(current.controller.game(), mv));
        self.pending_move = None;
        self.send(&cell.map_or("forfeit".to_owned(), |cell| format!("move {cell}")));
    }

    pub(super) fn give_up(&mut self, is_leaving: bool) {
        if is_leaving {
            self.config.games = Some(self.games_played + 1);
        }
        self.answer(None);
    }

    /// Asks for a move once the server wants one and our board agrees that it is our turn.
    pub(super) fn take_turn(&mut self) -> Result<()> {
        let (Some(current), Some(pending_move)) = (&mut self.current, &mut self.pending_move)
        else {
            return Ok(());
        };
        if current.controller.stage() != Stage::ToMove(current.color, Seat::Remote) {
            return Ok(());
        }
        let is_new = pending_move.stop.is_none();
        let stop = pending_move.stop.get_or_insert_default().clone();
        if self.config.player.is_human() {
            if is_new {
                (self.notify)(Notice::Prompt(current.controller.record()))?;
            }
            return self.read_typed();
        } else if is_new {
            let seed = short_seed(self.config.seed, self.turn);
            let agent = current.agent.take().map_or_else(
                || {
                    self.config.player.engine(
                        &current.controller.record().position(0),
                        seed,
                        engines::environment(),
                    )
                },
                Ok,
            )?;
            let mut job = current.controller.job_for_move(agent);
            let turn = self.turn;
            let sender = self.sender.clone();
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
        while let Some(current) = self
            .current
            .as_ref()
            .filter(|_| self.pending_move.is_some())
            && let Some(line) = self.typed.pop_front()
        {
            match line.as_deref().map(str::trim) {
                Some("") => {}
                Some("resign") => self.give_up(false),
                None | Some("quit") => self.give_up(true),
                Some(name) => match current.controller.game().parse_move(name) {
                    Ok(mv) => self.answer(Some(mv)),
                    Err(why) => self.say(format!("{why}."))?,
                },
            }
        }
        Ok(())
    }

    /// Sends the engine's move. The answer is dropped if the game is over, or if another move was
    /// sent because the engine was late.
    pub(super) fn use_answer(&mut self, turn: u64, (job, answer): (Job, Answer)) -> Result<()> {
        let Some(current) = self
            .current
            .as_mut()
            .filter(|_| turn == self.turn && self.pending_move.is_some())
        else {
            return Ok(());
        };
        current.agent = Some(job.into_agent());
        self.answer(answer.as_ref().ok().and_then(|decision| decision.choice));
        answer
            .map(drop)
            .or_else(|why| self.say(format!("The engine failed, and forfeits: {why}")))
    }
}
