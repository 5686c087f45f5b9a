//! Runs a game: commands in, events out. It does no I/O, and leaves all wording to the front end.
//!
//! Whatever is not a game's own rules is decided here, once, for every front end: whose turn it
//! is, forced passes, taking back, the clocks, agreeing on dead stones, and when a game is over.
//! `cursor.rs` decides which position is on show, and what a move made there means.
//! `training.rs` does the same for a problem that the trainer has set, and `coaching.rs` holds
//! the game up after a blunder.

mod coaching;
mod cursor;
mod messages;
#[cfg(test)]
mod tests;
mod training;

pub(crate) use coaching::CheckedMove;
pub(crate) use messages::{Command, Departure, Event, Refusal, Seat, Stage, Step};
pub(crate) use training::Choice;

use super::job::Job;
use super::trainer::Trainer;
use crate::agent::{AnyAgent, Decision, Thinking};
use crate::board::{Color, Point};
use crate::game::clock::{Clock, TimeControl};
use crate::game::{AnyGame, AnyMove, Count, Game};
use crate::record::{GameResult, Record};
use coaching::Coach;
use cursor::Trial;

/// How far the players are with agreeing on the dead stones.
#[derive(Clone)]
enum Agreement {
    None,
    Proposed(Count),
    Reached(Count),
}

pub(crate) struct Controller {
    /// The game as it is on the board, including any trial moves.
    record: Record,
    /// The number of moves on show while a person browses the record; `None` during play.
    cursor: Option<usize>,
    is_reading: bool,
    trial: Option<Trial>,
    trainer: Option<Trainer>,
    coach: Option<Coach>,
    seats: [Seat; 2],
    clocks: Option<[Clock; 2]>,
    agreement: Agreement,
    /// Whether the count waits for agreement even when both players are programs.
    programs_agree: bool,
    /// A count was turned down, so from now on an engine settles doubts by capturing.
    is_disputed: bool,
    /// The moves that programs have made here, which the game's move limit counts.
    program_moves: usize,
    events: Vec<Event>,
}

impl Controller {
    pub fn new(mut record: Record, seats: [Seat; 2]) -> Self {
        record.take_bare_position_as_game();
        Self::with_trainer(record, seats, None)
    }

    fn with_trainer(mut record: Record, seats: [Seat; 2], trainer: Option<Trainer>) -> Self {
        if record.is_problem() && seats.contains(&Seat::Person) {
            // The main line of a problem is its solution, whatever the solver tries.
            record.protect_main_line();
        }
        let mut controller = Self {
            record,
            cursor: None,
            is_reading: false,
            trial: None,
            trainer,
            coach: None,
            seats,
            clocks: None,
            agreement: Agreement::None,
            programs_agree: false,
            is_disputed: false,
            program_moves: 0,
            events: Vec::new(),
        };
        controller.advance();
        controller
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn game(&self) -> &AnyGame {
        self.record.game()
    }

    pub fn is_person(&self, color: Color) -> bool {
        self.seats[color.index()] == Seat::Person
    }

    pub fn has_person(&self) -> bool {
        self.seats.contains(&Seat::Person)
    }

    pub fn clock(&self, color: Color) -> Option<Clock> {
        self.clocks.map(|clocks| clocks[color.index()])
    }

    pub fn stage(&self) -> Stage<'_> {
        let color = self.game().to_play();
        match (&self.agreement, self.record.result()) {
            // A problem has no result, even after two passes.
            _ if self.trainer.is_some() => Stage::ToMove(color, Seat::Person),
            (Agreement::Proposed(count), _) => Stage::Counting(count),
            (_, Some(result)) => Stage::Over(result),
            (_, None) => Stage::ToMove(color, self.seats[color.index()]),
        }
    }

    /// The count that is proposed or that settled the game, in a game of territory.
    pub fn count(&self) -> Option<Count> {
        let is_counted = matches!(self.stage(), Stage::Over(GameResult::Counted(_)));
        match &self.agreement {
            Agreement::Proposed(count) | Agreement::Reached(count) => Some(count.clone()),
            Agreement::None => (is_counted && self.game().ends_by_agreement())
                .then(|| self.game().count(Vec::new())),
        }
    }

    /// Whether a count has been turned down.
    pub fn is_disputed(&self) -> bool {
        self.is_disputed
    }

    /// Notes that a count was turned down before the game was stored. If that was the count of the
    /// last position, play goes on there.
    pub fn restore_dispute(&mut self, was_the_last: bool) {
        self.is_disputed = true;
        if was_the_last && self.proposal().is_ok() {
            self.rewind(Record::reopen);
        }
    }

    /// What has happened since this was last asked, in order.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// Carries out a command and all that follows from it. One that is refused changes nothing.
    pub fn apply(&mut self, command: Command) -> Result<(), Refusal> {
        let command = if self.trainer.is_some() {
            self.apply_in_training(command)?
        } else {
            Some(command)
        };
        let Some(command) = command else {
            return Ok(());
        };
        let first_event = self.events.len();
        match command {
            Command::Play(mv) => {
                self.expect_outside_move()?;
                self.play_at_cursor(mv)?;
            }
            Command::PlayNamed(name) => {
                self.expect_outside_move()?;
                let position = self.record.position(self.moves_shown());
                self.play_at_cursor(position.parse_move(&name)?)?;
            }
            Command::Decide(decision) => self.decide(*decision)?,
            Command::Resign => self.resign()?,
            Command::Declare(result, comment) => {
                self.turn()?;
                self.end(result, comment);
            }
            Command::Undo => self.undo()?,
            Command::TakeBack(moves) => self.rewind(|record| record.truncate(moves)),
            Command::Step(step) => self.step(step)?,
            Command::PlayOn => {
                self.dismiss_coach();
                self.play_on();
            }
            Command::KeepTrial => self.keep_trial(),
            Command::Hint => self.hint_from_file(),
            Command::Retry | Command::ChooseProblem(_) => return Err(Refusal::NotTraining),
            Command::ToggleDead(points) => self.toggle_dead(&points)?,
            Command::AskProgramsToo => self.programs_agree = true,
            Command::SetDead(dead) => {
                self.proposal()?;
                self.propose(dead);
            }
            Command::Comment(text) => self.record.comment(&text),
            Command::Accept => {
                let count = self.proposal()?.clone();
                self.stop_browsing();
                self.settle(count);
            }
            Command::Resume => {
                self.proposal()?;
                self.is_disputed = true;
                self.stop_browsing();
                self.rewind(Record::reopen);
            }
            Command::GiveTurn(color) => self.rewind(|record| record.give_turn(color)),
            Command::Impose(color, mv) => {
                if !self.game().any_rules_allow(color, mv) {
                    return Err(Refusal::AgainstEveryRule);
                }
                self.rewind(|record| record.give_turn(color));
                self.add(mv, None);
            }
            Command::SetKomi(komi) => self.record.set_komi(komi)?,
            Command::SetRules(rules) => self.record.set_rules(rules).map_err(Refusal::Record)?,
            Command::WithdrawHandicap => self.record.withdraw_handicap(),
            Command::StartClocks(control) => self.start_clocks(control),
            Command::Elapse(time) => self.elapse(time.as_secs_f64()),
        }
        self.advance();
        self.update_coach(first_event);
        Ok(())
    }

    /// The work of choosing the next move.
    pub fn job_for_move(&self, agent: AnyAgent) -> Job {
        let job = self.job_for_advice(agent, self.record.entries().len());
        let clock = self.clock(job.game.to_play());
        Job {
            is_for_play: true,
            may_resign: true,
            clock,
            ..job
        }
    }

    /// The work of judging the position after the first `moves` moves.
    pub fn job_for_advice(&self, agent: AnyAgent, moves: usize) -> Job {
        let game = self.record.position(moves);
        let history = self.record.history_to(moves);
        let dead_stones_are_agreed = self.has_person() && !self.is_disputed;
        Job {
            agent,
            game,
            history,
            is_for_play: false,
            may_resign: false,
            dead_stones_are_agreed,
            must_capture_dead_stones: self.is_disputed,
            region: self.record.implied_region(),
            clock: None,
        }
    }

    /// Does what needs no command: plays a forced pass, ends the game, or proposes the first count.
    fn advance(&mut self) {
        if self.trainer.is_some() {
            return;
        }
        // An engine is asked even so, since its pass comes with its view of the position.
        while let Stage::ToMove(_, Seat::Person | Seat::Remote) = self.stage()
            && let Some(pass) = self.game().forced_pass()
        {
            self.record.add(pass, None);
            self.events.push(Event::Moved {
                index: self.record.entries().len() - 1,
                is_forced: true,
            });
        }
        let game = self.record.game();
        let has_two_passes = game.ends_by_agreement() && game.final_score().is_some();
        let has_just_moved = matches!(self.events.last(), Some(Event::Moved { .. }));
        let likely_count = || {
            self.record
                .marked_count()
                .unwrap_or_else(|| game.count(game.likely_dead()))
        };
        let needs_agreement = self.has_person() || self.programs_agree;
        if has_two_passes && needs_agreement && matches!(self.agreement, Agreement::None) {
            self.agreement = Agreement::Proposed(likely_count());
            self.record.withhold_result();
            self.events.push(Event::CountProposed);
        } else if has_two_passes && has_just_moved && game.leaves_dead_stones() {
            self.settle(likely_count());
        } else if has_just_moved && let Stage::Over(result) = self.stage() {
            self.events.push(Event::Ended {
                result,
                comment: String::new(),
            });
        }
    }

    /// A game that was saved under the same control goes on with the time that was left.
    fn start_clocks(&mut self, control: TimeControl) {
        self.clocks = Some([Clock::new(control); 2]);
        if self.record.time_control() == Some(control) {
            self.read_clocks();
        } else {
            self.record.set_time_control(control);
        }
    }

    /// Sets the clocks to what they showed after the record's last moves.
    fn read_clocks(&mut self) {
        for (clock, &color) in self.clocks.iter_mut().flatten().zip(Color::ALL) {
            let (seconds, overtime) = self
                .record
                .time_left(color)
                .unwrap_or((clock.control.main, None));
            *clock = Clock::with_time_left(clock.control, seconds, overtime);
        }
    }

    fn elapse(&mut self, seconds: f64) {
        if let Ok((color, _)) = self.turn()
            && !self.is_held_by_coach()
            && let Some(clocks) = &mut self.clocks
        {
            clocks[color.index()].run(seconds);
            if clocks[color.index()].has_run_out() {
                self.end(
                    GameResult::Timeout {
                        winner: color.opponent(),
                    },
                    String::new(),
                );
            }
        }
    }

    fn turn(&self) -> Result<(Color, Seat), Refusal> {
        match self.stage() {
            Stage::ToMove(color, seat) => Ok((color, seat)),
            Stage::Counting(_) => Err(Refusal::Counting),
            Stage::Over(_) => Err(Refusal::Over),
        }
    }

    /// Refuses a move from a person or a remote player if none of them can move now.
    fn expect_outside_move(&self) -> Result<(), Refusal> {
        if self.moves_shown() < self.moves_played() {
            return Ok(());
        }
        match self.turn()? {
            _ if self.is_held_by_coach() => Err(Refusal::CoachIsWaiting),
            (_, Seat::Engine) => Err(Refusal::EnginesTurn),
            _ => Ok(()),
        }
    }

    fn add(&mut self, mv: AnyMove, thinking: Option<Thinking>) {
        let color = self.game().to_play();
        self.program_moves += usize::from(!self.is_person(color));
        self.prepare_to_leave_record();
        self.record.add(mv, thinking);
        if let Some(clock) = self
            .clocks
            .as_mut()
            .map(|clocks| &mut clocks[color.index()])
        {
            clock.press();
            self.record.note_time_left(clock.seconds, clock.overtime);
        }
        self.events.push(Event::Moved {
            index: self.record.entries().len() - 1,
            is_forced: false,
        });
        let is_endless = self
            .game()
            .move_limit()
            .is_some_and(|limit| self.program_moves >= limit);
        if is_endless && self.record.result().is_none() {
            let game = self.game();
            let is_estimated = game.leaves_dead_stones() || self.programs_agree;
            let dead = if is_estimated {
                game.likely_dead()
            } else {
                Vec::new()
            };
            self.end(GameResult::Counted(game.count(dead).lead()), String::new());
        }
    }

    fn decide(&mut self, decision: Decision<AnyMove>) -> Result<(), Refusal> {
        let (color, _) = self.turn()?;
        match decision.choice {
            Some(mv) => self.add(mv, Some(decision.thinking)),
            None => self.end(
                GameResult::Resignation {
                    winner: color.opponent(),
                },
                String::new(),
            ),
        }
        Ok(())
    }

    /// A person gives up. If both players are people, it is the one to play, or in a problem the one
    /// who was to solve it.
    fn resign(&mut self) -> Result<(), Refusal> {
        let (mut to_play, _) = self.turn()?;
        if self.record.is_problem() {
            to_play = self.record.position(0).to_play();
        }
        let loser = [to_play, to_play.opponent()]
            .into_iter()
            .find(|&color| self.is_person(color));
        let winner = loser.ok_or(Refusal::NobodyToResign)?.opponent();
        self.end(GameResult::Resignation { winner }, String::new());
        Ok(())
    }

    fn end(&mut self, result: GameResult, comment: String) {
        if matches!(
            result,
            GameResult::Resignation { .. } | GameResult::Timeout { .. }
        ) {
            self.stop_browsing();
        }
        self.record.declare(result);
        if !comment.is_empty() {
            self.record.comment(&comment);
        }
        self.events.push(Event::Ended { result, comment });
    }

    /// Goes back to before a person's last real choice, which may have been to resign.
    fn undo(&mut self) -> Result<(), Refusal> {
        if self.is_browsing() {
            return self.step_back();
        }
        if let Stage::Over(GameResult::Resignation { winner }) = self.stage()
            && self.is_person(winner.opponent())
        {
            self.rewind(Record::reopen);
            return Ok(());
        }
        let is_choice = |&index: &usize| {
            let is_reply_to_an_answer = self.record.is_problem() && index % 2 == 1;
            self.is_person(self.record.entries()[index].color)
                && !is_reply_to_an_answer
                && self.record.position(index).forced_pass().is_none()
        };
        let last = (0..self.record.entries().len()).rev().find(is_choice);
        let last = last.ok_or(Refusal::NothingToUndo)?;
        self.take_back_to(last);
        Ok(())
    }

    /// Makes a change to the record that takes back moves or a result, so that play goes on.
    fn rewind(&mut self, change: impl FnOnce(&mut Record)) {
        let before = self.record.entries().len();
        change(&mut self.record);
        self.program_moves = self
            .program_moves
            .saturating_sub(before.saturating_sub(self.moves_played()));
        self.cursor = None;
        self.agreement = Agreement::None;
        self.read_clocks();
        self.events.push(Event::Reopened);
    }

    fn proposal(&self) -> Result<&Count, Refusal> {
        if let Agreement::Proposed(count) = &self.agreement {
            Ok(count)
        } else {
            Err(Refusal::NotCounting)
        }
    }

    fn toggle_dead(&mut self, points: &[Point]) -> Result<(), Refusal> {
        let mut dead = self.proposal()?.dead.clone();
        for &point in points {
            let chain = self.game().chain_at(point);
            if chain.is_empty() {
                return Err(Refusal::NoStone(point));
            } else if dead.contains(&point) {
                dead.retain(|stone| !chain.contains(stone));
            } else {
                dead.extend(chain);
            }
        }
        self.propose(dead);
        Ok(())
    }

    fn propose(&mut self, dead: Vec<Point>) {
        let count = self.game().count(dead);
        // The marks go into the record now, so that a save before accepting keeps the corrections.
        self.record.mark_correction(&count);
        self.agreement = Agreement::Proposed(count);
        self.events.push(Event::CountChanged);
    }

    fn settle(&mut self, count: Count) {
        self.end(GameResult::Counted(count.lead()), String::new());
        self.record.mark_count(&count);
        self.agreement = Agreement::Reached(count);
    }
}
