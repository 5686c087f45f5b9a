//! Gives the mistakes of a review their reasons, if the game is Go.

use super::reasons::{Choice, Explanation};
use super::{MoveReview, Review};
use crate::game::go::Go;
use crate::game::{BuiltInGame, Scoring};
use crate::record::Record;
use crate::util::threads;

/// Explaining a mistake takes milliseconds, so a few are worth a thread.
const MISTAKES_PER_CHUNK: usize = 2;

impl Review {
    pub(super) fn add_reasons(&mut self, record: &Record, threads: usize) {
        // Ladders are read in the order of play, since each step is known by the one before it.
        for place in 0..self.moves.len() {
            let ladder = self.with_choice(record, place, |choice| choice.explain_ladder());
            self.moves[place].accept(ladder.flatten());
        }
        let places = 0..self.moves.len();
        let mistakes: Vec<usize> = places
            .filter(|&place| self.is_mistake(&self.moves[place]))
            .collect();
        let explanations = threads::map(
            &mut vec![(); threads],
            &mistakes,
            MISTAKES_PER_CHUNK,
            |(), &place| self.with_choice(record, place, |choice| choice.explain()),
        );
        for (place, explanation) in mistakes.into_iter().zip(explanations) {
            self.moves[place].accept(explanation);
        }
    }

    /// Asks something of one of the reviewed moves. `None` if the game is not Go.
    fn with_choice<T>(
        &self,
        record: &Record,
        place: usize,
        ask: impl Fn(&Choice) -> T,
    ) -> Option<T> {
        let reviewed = &self.moves[place];
        let index = reviewed.number - 1;
        let played = Go::restore(record.entries()[index].mv)?;
        let mut before = Go::within(&record.position(index))?.clone();
        before.resume();
        let earlier = self.moves[..place]
            .iter()
            .rfind(|earlier| earlier.color == reviewed.color);
        Some(ask(&Choice {
            before: &before,
            played,
            best_line: &reviewed.best_line,
            reply_line: &reviewed.reply_line,
            earlier_reasons: earlier.map_or(&[], |earlier| &earlier.reasons),
        }))
    }
}

impl MoveReview {
    fn accept(&mut self, explanation: Option<Explanation>) {
        if let Some(Explanation {
            reasons,
            punishment,
        }) = explanation
        {
            self.reasons = reasons;
            self.punishment = punishment;
        }
    }
}
