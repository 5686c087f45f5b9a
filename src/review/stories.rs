//! Tells several bad moves as one mistake, where they are one story.

use super::{MoveReview, ReasonKind, Review};
use crate::board::Color;
use crate::util::round_to;

/// A move that is missed again within this many moves, by either side, is the same oversight.
const MAX_MOVES_BETWEEN: usize = 4;
/// An oversight is a new mistake once its cost has grown by this factor.
const MAX_GROWTH: f64 = 1.5;

/// One bad move, the steps of one ladder, or one oversight that is made turn after turn.
#[derive(Clone, Debug)]
pub(crate) struct Mistake {
    /// The first of the moves. In a ladder it has the losses of them all, since each step adds to
    /// the loss. An oversight costs no more for being repeated.
    pub first: MoveReview,
    pub numbers: Vec<usize>,
}

impl Mistake {
    fn of(moves: &[&MoveReview]) -> Self {
        let mut mistake = Self {
            first: moves[0].clone(),
            numbers: moves.iter().map(|reviewed| reviewed.number).collect(),
        };
        if moves.len() > 1 && moves[1].goes_on_with_ladder(moves[0]) {
            let span = mistake.span();
            let first = &mut mistake.first;
            first.is_whole_ladder = true;
            first.loss = round_to(moves.iter().map(|reviewed| reviewed.loss).sum(), 1);
            let points: Option<f64> = moves.iter().map(|reviewed| reviewed.points_lost).sum();
            first.points_lost = points.map(|points| round_to(points, 1));
            let reason = &mut first.reasons[0];
            reason.text = format!(
                "Moves {span}: {}",
                reason.text.replacen("These", "these", 1)
            );
        }
        mistake
    }

    /// The number of its move, or of its first and last, as in "2 to 22".
    pub fn span(&self) -> String {
        match self.numbers[..] {
            [first, .., last] => format!("{first} to {last}"),
            _ => self.first.number.to_string(),
        }
    }

    /// "Move 5", or "Moves 2 to 22".
    pub fn heading(&self) -> String {
        let plural = if self.numbers.len() > 1 { "s" } else { "" };
        format!("Move{plural} {}", self.span())
    }
}

impl MoveReview {
    fn has_first_reason_like(&self, earlier: &Self) -> bool {
        let reasons = self.reasons.first().zip(earlier.reasons.first());
        reasons.is_some_and(|(reason, earlier)| reason.is_like(earlier))
    }

    fn goes_on_with_ladder(&self, earlier: &Self) -> bool {
        self.number == earlier.number + 2
            && self.has_first_reason_like(earlier)
            && self.reasons[0].kind == ReasonKind::Ladder
    }

    /// Whether the player overlooks the same thing as one or two turns ago, at not much greater cost.
    fn repeats(&self, earlier: &Self) -> bool {
        self.points_lost.is_some()
            && (self.best() == earlier.best() || self.has_first_reason_like(earlier))
            && self.number <= earlier.number + MAX_MOVES_BETWEEN
            && self.cost() <= MAX_GROWTH * earlier.cost()
    }
}

impl Review {
    /// The mistakes of one side or of both, with each story told once, and the worst first.
    pub(crate) fn stories(&self, side: Option<Color>) -> Vec<Mistake> {
        let mut stories: Vec<Vec<&MoveReview>> = Vec::new();
        for reviewed in &self.moves {
            let is_mistake = self.is_mistake(reviewed);
            // A move that is no mistake has a reason only if it is a step in a ladder.
            if side.is_some_and(|side| side != reviewed.color)
                || !is_mistake && reviewed.reasons.is_empty()
            {
                continue;
            }
            let goes_on = |story: &&mut Vec<&MoveReview>| {
                let last = story[story.len() - 1];
                let is_ladder = story.len() > 1 && story[1].goes_on_with_ladder(story[0]);
                let is_oversight = !is_ladder && is_mistake && self.is_mistake(last);
                last.color == reviewed.color
                    && (reviewed.goes_on_with_ladder(last) && (is_ladder || story.len() == 1)
                        || is_oversight && reviewed.repeats(last))
            };
            match stories.iter_mut().rev().find(goes_on) {
                Some(story) => story.push(reviewed),
                None => stories.push(vec![reviewed]),
            }
        }
        let mut mistakes: Vec<Mistake> = stories.iter().map(|moves| Mistake::of(moves)).collect();
        mistakes.retain(|mistake| self.is_mistake(&mistake.first));
        mistakes.sort_by(|a, b| b.first.cost().total_cmp(&a.first.cost()));
        mistakes
    }
}
