//! The coach: it checks each move of a person's, and holds the game up after a blunder.
//!
//! A check takes up to a second, so the controller only asks for one. The front end runs it, on
//! another thread if it likes, and hands the result to [`Controller::hear_coach`].

use super::{Controller, Event, Stage};
use crate::agent::AnyAgent;
use crate::game::AnyMove;
use crate::record::Record;
use crate::review::{Report, Review, find_blunder};

/// A move, with its index in the record.
type PlayedMove = (usize, AnyMove);

#[derive(Default)]
pub(super) struct Coach {
    state: State,
    /// The move that was last warned of. A person who plays it again means it.
    last_warning: Option<PlayedMove>,
}

#[derive(Default)]
enum State {
    #[default]
    Watching,
    Checking(PlayedMove),
    /// The person is to take the move back, or play on. The review has that one move.
    Warning(Review),
}

/// The work of checking one move.
pub(crate) struct MoveCheck {
    played: PlayedMove,
    record: Record,
}

pub(crate) struct CheckedMove {
    played: PlayedMove,
    blunder: Option<Review>,
}

impl MoveCheck {
    /// If the engine has failed, the coach says nothing, and the game goes on.
    pub fn run(self, engine: Option<AnyAgent>) -> CheckedMove {
        let review = engine.and_then(|mut engine| find_blunder(&self.record, &mut *engine).ok());
        CheckedMove {
            played: self.played,
            blunder: review.filter(|review| !review.mistakes(None).is_empty()),
        }
    }
}

impl Controller {
    pub fn start_coaching(&mut self) {
        self.coach = Some(Coach::default());
    }

    pub fn has_coach(&self) -> bool {
        self.coach.is_some()
    }

    /// Whether the game waits for the coach, or for the answer to its warning. The clocks wait too.
    pub fn is_held_by_coach(&self) -> bool {
        let coach = self.coach.as_ref();
        coach.is_some_and(|coach| !matches!(coach.state, State::Watching))
    }

    /// The work that the coach is waiting for.
    pub fn move_check(&self) -> Option<MoveCheck> {
        let State::Checking(played @ (index, _)) = self.coach.as_ref()?.state else {
            return None;
        };
        let mut record = self.record.clone();
        record.branch(index + 1);
        Some(MoveCheck { played, record })
    }

    /// Takes the result of a check, unless its move has been taken back meanwhile.
    pub fn hear_coach(&mut self, CheckedMove { played, blunder }: CheckedMove) {
        let Some(coach) = &mut self.coach else { return };
        if !matches!(coach.state, State::Checking(awaited) if awaited == played) {
            return;
        }
        coach.state = blunder.map_or(State::Watching, State::Warning);
        if matches!(coach.state, State::Warning(_)) {
            coach.last_warning = Some(played);
            self.events.push(Event::CoachWarned);
        }
    }

    /// A report with one mistake, while the coach waits for an answer at the end of the game.
    pub fn coach_warning(&self) -> Option<Report<'_>> {
        match &self.coach.as_ref()?.state {
            State::Warning(review) if !self.is_browsing() => {
                Some(Report::new(&self.record, review, String::new(), None, 1))
            }
            _ => None,
        }
    }

    pub(super) fn dismiss_coach(&mut self) {
        if let Some(coach) = &mut self.coach {
            coach.state = State::Watching;
        }
    }

    /// Shows the coach the events of one command, which begin at this index.
    pub(super) fn update_coach(&mut self, first_event: usize) {
        for place in first_event..self.events.len() {
            match self.events[place] {
                Event::Moved {
                    is_forced: true, ..
                } => {}
                Event::Moved { index, .. } => self.show_move_to_coach(index),
                Event::Reopened | Event::LineChanged | Event::Ended { .. } => self.dismiss_coach(),
                _ => {}
            }
        }
    }

    fn show_move_to_coach(&mut self, index: usize) {
        let goes_on = matches!(self.stage(), Stage::ToMove(..)) && !self.is_browsing();
        let entry = self.record.entries().get(index);
        let by_person = entry.filter(|entry| goes_on && self.is_person(entry.color));
        let played = by_person.map(|entry| (index, entry.mv));
        if let Some(coach) = self
            .coach
            .as_mut()
            .filter(|coach| coach.last_warning != played)
        {
            coach.state = played.map_or(State::Watching, State::Checking);
        }
    }
}
