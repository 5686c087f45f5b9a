//! Going through a record: back and forth, into its variations, and through a problem's answers.
//!
//! A front end keeps the number of moves that it shows, and gets a new one for each step.

use super::{Controller, Refusal};
use crate::game::{AnyMove, Game};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    By(isize),
    /// To the position after so many moves, or to the last.
    To(usize),
    /// By the variation at this place in their list.
    Into(usize),
    /// Back over one's own last try: in a problem, that is the reply too.
    Retry,
}

impl Controller {
    pub fn step(&mut self, shown: usize, step: Step) -> Result<usize, Refusal> {
        let is_at_the_end = shown == self.record.entries().len();
        let target = match step {
            Step::By(by) => shown.saturating_add_signed(by),
            Step::To(moves) => moves,
            Step::Into(_) => shown + 1,
            Step::Retry if self.record.is_problem() => shown.saturating_sub(1) / 2 * 2,
            Step::Retry => shown.saturating_sub(1),
        };
        match step {
            Step::Into(choice) => self.follow(shown, choice)?,
            // Moves that were taken back are still in the tree.
            _ if target > shown && is_at_the_end && !self.record.variations(shown).is_empty() => {
                self.follow(shown, 0)?
            }
            _ => {}
        }
        Ok(target.min(self.record.entries().len()))
    }

    /// Goes on by a move if the record has it here, and in a problem by the reply to it too.
    pub fn step_by_move(&mut self, shown: usize, mv: AnyMove) -> Option<usize> {
        let wanted = Some((self.record.position(shown).to_play(), mv));
        let choice = self
            .record
            .variations(shown)
            .iter()
            .position(|variation| variation.first == wanted)?;
        let shown = self.step(shown, Step::Into(choice)).ok()?;
        let is_reply_due = self.record.is_problem() && shown % 2 == 1;
        Some((shown + usize::from(is_reply_due)).min(self.record.entries().len()))
    }

    fn follow(&mut self, shown: usize, choice: usize) -> Result<(), Refusal> {
        let variations = self.record.variations(shown);
        let variation = variations
            .get(choice)
            .ok_or(Refusal::NoSuchVariation(variations.len()))?;
        if !variation.is_taken {
            self.record
                .follow(shown, variation)
                .map_err(Refusal::Record)?;
            self.rewind(|_| {});
            self.move_on();
        }
        Ok(())
    }
}
