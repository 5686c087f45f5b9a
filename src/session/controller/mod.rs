//! Runs a game: commands in, events out. It does no I/O, and leaves all wording to the front end.
//!
//! Whatever is not a game's own rules is decided here, once, for every front end: whose turn it
//! is, forced passes, taking back, agreeing on dead stones, and when a game is over.

mod messages;
#[cfg(test)]
mod tests;

pub(crate) use messages::{Command, Event, Refusal, Seat, Stage};

use super::Job;
use crate::agent::{AnyAgent, Decision, Thinking};
use crate::board::{Color, Point};
use crate::game::{AnyGame, AnyMove, Count, Game};
use crate::record::{GameResult, Record};

/// How far the players are with agreeing on the dead stones.
enum Agreement {
    None,
    Proposed(Count),
    Reached(Count),
}

pub(crate) struct Controller {
    record: Record,
    seats: [Seat; 2],
    agreement: Agreement,
    /// A count was turned down, so from now on an engine settles doubts by capturing.
    is_disputed: bool,
    /// The moves that programs have made here, which the game's move limit counts.
    program_moves: usize,
    events: Vec<Event>,
}

impl Controller {
    pub fn new(record: Record, seats: [Seat; 2]) -> Self {
        let (agreement, events) = (Agreement::None, Vec::new());
        let mut controller =
            Self { record, seats, agreement, is_disputed: false, program_moves: 0, events };
        controller.move_on();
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

    pub fn stage(&self) -> Stage<'_> {
        let color = self.game().to_play();
        match (&self.agreement, self.record.result()) {
            (Agreement::Proposed(count), _) => Stage::Counting(count),
            (_, Some(result)) => Stage::Over(result),
            (_, None) => Stage::ToMove(color, self.seats[color.index()]),
        }
    }

    /// The count that is proposed or that settled the game, in a game of territory.
    pub fn count(&self) -> Option<Count> {
        let is_counted = matches!(self.record.result(), Some(GameResult::Counted(_)));
        match &self.agreement {
            Agreement::Proposed(count) | Agreement::Reached(count) => Some(count.clone()),
            Agreement::None => (is_counted && self.game().ends_by_agreement())
                .then(|| self.game().count(Vec::new())),
        }
    }

    /// What has happened since this was last asked, in order.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// Carries out a command and all that follows from it. One that is refused changes nothing.
    pub fn apply(&mut self, command: Command) -> Result<(), Refusal> {
        match command {
            Command::Play(mv) => {
                self.expect_outside_move()?;
                self.game().check_move(mv)?;
                self.add(mv, None);
            }
            Command::PlayNamed(name) => {
                self.expect_outside_move()?;
                self.add(self.game().parse_move(&name)?, None);
            }
            Command::Decide(decision) => self.decide(*decision)?,
            Command::Resign => self.resign()?,
            Command::Declare(result, comment) => {
                self.turn()?;
                self.end(result, comment);
            }
            Command::Undo => self.undo()?,
            Command::TakeBack(moves) => self.rewind(|record| record.truncate(moves)),
            Command::Branch(moves) => self.rewind(|record| record.branch(moves)),
            Command::ToggleDead(points) => self.toggle_dead(&points)?,
            Command::Accept => self.accept()?,
            Command::Resume => {
                self.proposal()?;
                self.is_disputed = true;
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
        }
        self.move_on();
        Ok(())
    }

    /// The work of choosing the next move.
    pub fn job_for_move(&self, agent: AnyAgent) -> Job {
        let job = self.job_for_advice(agent, self.record.entries().len());
        Job { is_for_play: true, may_resign: true, ..job }
    }

    /// The work of judging the position after the first `moves` moves.
    pub fn job_for_advice(&self, agent: AnyAgent, moves: usize) -> Job {
        let (game, mut history) = (self.record.position(moves), self.record.history());
        let later = self.record.entries().len() - moves;
        history.moves.truncate(history.moves.len().saturating_sub(later));
        let dead_stones_are_agreed = self.has_person() && !self.is_disputed;
        Job {
            agent,
            game,
            history,
            is_for_play: false,
            may_resign: false,
            dead_stones_are_agreed,
            time: None,
        }
    }

    /// Does what needs nobody's word: a forced pass, the end of a game, the first count.
    fn move_on(&mut self) {
        // An engine is asked even so, since its pass comes with its view of the position.
        while let Stage::ToMove(_, Seat::Person | Seat::Remote) = self.stage()
            && let Some(pass) = self.game().forced_pass()
        {
            self.record.add(pass, None);
            self.events
                .push(Event::Moved { index: self.record.entries().len() - 1, is_forced: true });
        }
        let game = self.record.game();
        let is_to_be_agreed =
            self.has_person() && game.ends_by_agreement() && game.final_score().is_some();
        if is_to_be_agreed && matches!(self.agreement, Agreement::None) {
            let dead = self.record.marked_dead().unwrap_or_else(|| game.likely_dead());
            self.agreement = Agreement::Proposed(game.count(dead));
            self.events.push(Event::CountProposed);
        } else if let (Stage::Over(result), Some(Event::Moved { .. })) =
            (self.stage(), self.events.last())
        {
            self.events.push(Event::Ended { result, comment: String::new() });
        }
    }

    fn turn(&self) -> Result<(Color, Seat), Refusal> {
        match self.stage() {
            Stage::ToMove(color, seat) => Ok((color, seat)),
            Stage::Counting(_) => Err(Refusal::Counting),
            Stage::Over(_) => Err(Refusal::Over),
        }
    }

    fn expect_outside_move(&self) -> Result<(), Refusal> {
        if self.turn()?.1 == Seat::Engine { Err(Refusal::EnginesTurn) } else { Ok(()) }
    }

    fn add(&mut self, mv: AnyMove, thinking: Option<Thinking>) {
        self.program_moves += usize::from(!self.is_person(self.game().to_play()));
        self.record.add(mv, thinking);
        self.events.push(Event::Moved { index: self.record.entries().len() - 1, is_forced: false });
        let is_endless = self.game().move_limit().is_some_and(|limit| self.program_moves >= limit);
        if is_endless && self.record.result().is_none() {
            self.end(GameResult::Counted(self.game().count(Vec::new()).lead()), String::new());
        }
    }

    fn decide(&mut self, decision: Decision<AnyMove>) -> Result<(), Refusal> {
        let (color, _) = self.turn()?;
        match decision.choice {
            Some(mv) => self.add(mv, Some(decision.thinking)),
            None => self.end(GameResult::Resignation { winner: color.opponent() }, String::new()),
        }
        Ok(())
    }

    /// Of two people, the one to play gives up.
    fn resign(&mut self) -> Result<(), Refusal> {
        let (to_play, _) = self.turn()?;
        let loser = [to_play, to_play.opponent()].into_iter().find(|&color| self.is_person(color));
        let winner = loser.ok_or(Refusal::NobodyToResign)?.opponent();
        self.end(GameResult::Resignation { winner }, String::new());
        Ok(())
    }

    fn end(&mut self, result: GameResult, comment: String) {
        self.record.declare(result);
        if !comment.is_empty() {
            self.record.comment(&comment);
        }
        self.events.push(Event::Ended { result, comment });
    }

    /// Goes back to before a person's last real choice.
    fn undo(&mut self) -> Result<(), Refusal> {
        let is_choice = |&index: &usize| {
            self.is_person(self.record.entries()[index].color)
                && self.record.position(index).forced_pass().is_none()
        };
        let last = (0..self.record.entries().len()).rev().find(is_choice);
        let last = last.ok_or(Refusal::NothingToUndo)?;
        self.rewind(|record| record.truncate(last));
        Ok(())
    }

    /// Opens the game again, by some change to the record.
    fn rewind(&mut self, change: impl FnOnce(&mut Record)) {
        let before = self.record.entries().len();
        change(&mut self.record);
        self.program_moves =
            self.program_moves.saturating_sub(before - self.record.entries().len());
        self.agreement = Agreement::None;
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
        self.agreement = Agreement::Proposed(self.game().count(dead));
        self.events.push(Event::CountChanged);
        Ok(())
    }

    fn accept(&mut self) -> Result<(), Refusal> {
        let count = self.proposal()?.clone();
        self.end(GameResult::Counted(count.lead()), String::new());
        self.record.mark_territory(&count.owners);
        self.agreement = Agreement::Reached(count);
        Ok(())
    }
}
