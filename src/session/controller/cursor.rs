//! The cursor on a record: which position is on show, and what a move made there means.
//!
//! Usually the cursor is at the end of the game, and a move is simply added to it. A person may
//! also look back at an earlier position, read a loaded record, or solve a problem. A move made
//! then means one of two things:
//!
//! - If the record has that move there, the cursor follows the record.
//! - Any other move begins a trial. The controller sets the record aside and plays on a copy.
//!   Taking the trial moves back, or going into another line, brings the record back unchanged.
//!   They reach the saved file only when the person asks for that.

use super::{Agreement, Controller, Departure, Event, Refusal, Seat, Stage, Step};
use crate::game::{AnyMove, Game};
use crate::record::{Record, Variation};

/// Moves that leave the record's line, with all that is needed to take them back.
pub(super) struct Trial {
    /// The number of moves before the first trial move.
    start: usize,
    /// Whether the moves are now part of the game, and so are saved.
    is_kept: bool,
    record_before: Record,
    agreement_before: Agreement,
}

impl Controller {
    /// The number of moves that lead to the position on show.
    pub fn moves_shown(&self) -> usize {
        self.cursor.unwrap_or(self.moves_played())
    }

    /// The number of moves in the line that the cursor is on.
    pub fn moves_played(&self) -> usize {
        self.record.entries().len()
    }

    /// Whether a person is looking at the record rather than playing at the end of the game.
    pub fn is_browsing(&self) -> bool {
        self.cursor.is_some()
    }

    /// Whether the record was opened to be read or solved, and nobody has played on in it.
    pub fn is_reading(&self) -> bool {
        self.is_reading
    }

    /// The record without any trial moves that have not been kept.
    pub fn record_to_save(&self) -> &Record {
        self.open_trial()
            .map_or(&self.record, |trial| &trial.record_before)
    }

    /// The number of moves before the first trial move, if there are some that have not been kept.
    pub fn trial_start(&self) -> Option<usize> {
        self.open_trial().map(|trial| trial.start)
    }

    /// A copy of the record whose last move is the one on show, for other players to continue.
    pub fn record_up_to_cursor(&self) -> Record {
        let shown = self.moves_shown();
        let mut record = self.record_without_trial_after(shown).clone();
        record.branch(shown);
        record
    }

    /// Starts by showing the position after this many moves of a loaded record.
    pub fn open_at(&mut self, moves: usize) {
        self.is_reading = self.seats == [Seat::Person; 2] || self.record.is_problem();
        self.place_cursor(moves);
    }

    /// Plays again the trial moves of a game that was stored, after its first `start` moves.
    pub fn replay_trial(&mut self, start: usize, names: &[String]) -> Result<(), Refusal> {
        self.begin_trial(start.min(self.moves_played()));
        for name in names {
            self.add(self.game().parse_move(name)?, None);
        }
        self.advance();
        Ok(())
    }

    /// Carries out a move that a person or a remote player made in the position on show.
    pub(super) fn play_at_cursor(&mut self, mv: AnyMove) -> Result<(), Refusal> {
        let shown = self.moves_shown();
        let position = self.record.position(shown);
        position.check_move(mv)?;
        if self.has_person() && self.follow_known_move(mv) {
            return Ok(());
        }

        let is_question = self.has_person() && self.record.is_question(shown);
        if self.is_browsing() || is_question {
            if !self.is_person(position.to_play()) {
                return Err(Refusal::EnginesTurn);
            }
            if self.is_open_end(shown) {
                self.stop_browsing();
            } else if self.trial_start().is_some_and(|start| start < shown) {
                self.rewind(|record| record.truncate(shown));
            } else {
                self.begin_trial(shown);
                self.events.push(Event::LeftRecord(if is_question {
                    Departure::WrongAnswer(position.move_name(mv))
                } else if self.open_trial().is_some() {
                    Departure::Trial
                } else {
                    Departure::NewLine
                }));
            }
        }
        self.add(mv, None);
        Ok(())
    }

    pub(super) fn step(&mut self, step: Step) -> Result<(), Refusal> {
        let shown = self.moves_shown();
        let target = match step {
            Step::By(by) => shown.saturating_add_signed(by),
            Step::To(moves) => moves,
            Step::Into(_) => shown + 1,
        };
        if let Step::Into(choice) = step {
            let variations = self.record.variations(shown);
            let variation = variations
                .get(choice)
                .ok_or(Refusal::NoSuchVariation(variations.len()))?;
            self.enter(variation)?;
        } else if target > shown
            && shown == self.moves_played()
            && let Some(taken_back) = self.record.variations(shown).first()
        {
            // A loaded move that was taken back is still in the tree.
            self.enter(taken_back)?;
        }
        if target.min(self.moves_played()) != shown {
            self.move_cursor(target, false);
        }
        Ok(())
    }

    /// Undo while browsing changes nothing: it only shows the position before the last move.
    pub(super) fn step_back(&mut self) -> Result<(), Refusal> {
        let mut target = self
            .moves_shown()
            .checked_sub(1)
            .ok_or(Refusal::NothingToUndo)?;
        if self.record.is_problem() {
            // The reply goes too, so that the solver is to play again.
            target -= target % 2;
        }
        self.move_cursor(target, false);
        Ok(())
    }

    /// Takes back all but the first `moves` moves. If that is the whole trial, the record comes
    /// back as it was before.
    pub(super) fn take_back_to(&mut self, moves: usize) {
        match self.trial.take_if(|trial| moves <= trial.start) {
            Some(trial) => {
                self.discard(trial);
                self.place_cursor(moves);
            }
            None => self.rewind(|record| record.truncate(moves)),
        }
    }

    /// Makes the position on show the end of the game. Any later moves become a variation.
    pub(super) fn play_on(&mut self) {
        if self.is_browsing() {
            let continued = self.record_up_to_cursor();
            self.trial = None;
            self.rewind(|record| *record = continued);
            self.events.push(Event::LineChanged);
        }
        self.stop_browsing();
    }

    /// Makes any trial moves part of the game.
    pub(super) fn keep_trial(&mut self) {
        if let Some(trial) = self.trial.as_mut().filter(|trial| !trial.is_kept) {
            trial.is_kept = true;
            self.is_reading = false;
            self.events.push(Event::TrialKept);
        }
    }

    /// Goes to the end of the game, with any trial moves, because somebody acts on the game there.
    pub(super) fn stop_browsing(&mut self) {
        self.cursor = None;
        self.is_reading = false;
        self.keep_trial();
    }

    fn open_trial(&self) -> Option<&Trial> {
        self.trial.as_ref().filter(|trial| !trial.is_kept)
    }

    /// The record to go on in, for somebody who turns off the current line after `moves` moves.
    fn record_without_trial_after(&self, moves: usize) -> &Record {
        self.open_trial()
            .filter(|trial| moves <= trial.start)
            .map_or(&self.record, |trial| &trial.record_before)
    }

    /// Whether a move after so many moves would only make an unfinished game longer.
    fn is_open_end(&self, moves: usize) -> bool {
        moves == self.moves_played()
            && self.record.is_on_main_line()
            && self.record.variations(moves).is_empty()
            && self.record.recorded_result().is_none()
            && !self.record.is_problem()
    }

    /// Follows the record if it has this move at the cursor, and says whether it did.
    fn follow_known_move(&mut self, mv: AnyMove) -> bool {
        let shown = self.moves_shown();
        let color = self.record.position(shown).to_play();
        let variations = self.record.variations(shown);
        let Some(known) = variations
            .iter()
            .find(|variation| variation.first == Some((color, mv)))
        else {
            return false;
        };

        if self.is_browsing() || self.record.is_problem() {
            if self.enter(known).is_err() {
                return false;
            }
            // The trainer chooses its own replies.
            let has_reply = self.record.is_problem()
                && self.trainer.is_none()
                && shown.is_multiple_of(2)
                && shown + 2 <= self.moves_played();
            self.move_cursor(shown + 1 + usize::from(has_reply), has_reply);
        } else {
            // The game goes on from this move, in the node that the record already has for it.
            if self.record.follow(shown, known).is_err() {
                return false;
            }
            self.record.branch(shown + 1);
            if let Some(clocks) = &mut self.clocks {
                clocks[color.index()].press();
            }
            self.events.push(Event::Moved {
                index: shown,
                is_forced: false,
            });
        }
        true
    }

    /// Makes a variation at the cursor the current line. Trial moves that were not kept are dropped.
    fn enter(&mut self, variation: &Variation) -> Result<(), Refusal> {
        if variation.is_taken {
            return Ok(());
        }
        let shown = self.moves_shown();
        let mut record = self.record_without_trial_after(shown).clone();
        record.follow(shown, variation).map_err(Refusal::Record)?;
        self.trial = None;
        self.record = record;
        self.agreement = Agreement::None;
        self.read_clocks();
        self.events.push(Event::LineChanged);
        self.advance();
        self.place_cursor(shown);
        Ok(())
    }

    fn move_cursor(&mut self, moves: usize, includes_reply: bool) {
        // A wrong try must not stay in a problem, where it would pass for one of the answers.
        let is_problem = self.record.is_problem();
        if let Some(trial) = self
            .trial
            .take_if(|trial| is_problem && !trial.is_kept && moves <= trial.start)
        {
            self.discard(trial);
        }
        self.place_cursor(moves);
        self.events.push(Event::CursorMoved { includes_reply });
    }

    /// Shows the position after so many moves. At the last move the game goes on, unless a new move
    /// there would change a record that the person has only been looking at.
    pub fn place_cursor(&mut self, moves: usize) {
        let played = self.moves_played();
        let has_ended_off_the_board = matches!(self.stage(), Stage::ToMove(..))
            && self.record.recorded_result_at(played).is_some();
        let waits_at_the_end = self.trial.is_none()
            && (self.is_reading
                || self.record.is_problem()
                || has_ended_off_the_board
                || !self.record.is_on_main_line());
        self.cursor = (moves < played || waits_at_the_end).then_some(moves.min(played));
    }

    /// Sets the record aside, and cuts the copy that is played on after `start` moves.
    fn begin_trial(&mut self, start: usize) {
        if let Some(earlier) = self.trial.take().filter(|trial| !trial.is_kept) {
            self.discard(earlier);
        }
        // An engine will answer, so this is a real game, and its file must follow it.
        let is_kept = self.seats.contains(&Seat::Engine) && !self.record.is_problem();
        self.set_record_aside(start, is_kept);
        self.rewind(|record| record.branch(start));
    }

    /// A game that is resumed from a loaded record can push its later moves and its result aside
    /// without any browsing. This keeps a copy, so that undo brings them back.
    pub(super) fn prepare_to_leave_record(&mut self) {
        let start = self.moves_played();
        let goes_further =
            || self.record.recorded_result().is_some() || !self.record.variations(start).is_empty();
        if self.trial.is_none() && self.has_person() && goes_further() {
            self.set_record_aside(start, true);
        }
    }

    /// Keeps a copy of the record as it is now, for a trial that begins after `start` moves.
    fn set_record_aside(&mut self, start: usize, is_kept: bool) {
        self.trial = Some(Trial {
            start,
            is_kept,
            record_before: self.record.clone(),
            agreement_before: self.agreement.clone(),
        });
    }

    /// Brings back the record from before a trial.
    fn discard(&mut self, trial: Trial) {
        self.record = trial.record_before;
        self.agreement = trial.agreement_before;
        self.read_clocks();
        self.events.push(Event::LineChanged);
    }
}
