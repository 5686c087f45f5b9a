//! Why a move of Go was a mistake.
//!
//! `tactics.rs` has the reasons that are found by reading a short fight, and `ownership.rs` those
//! that show in who ends up with each point. A false reason does more harm than none, so each is
//! given only if the position bears it out.

mod forecast;
mod ladder;
mod ownership;
mod phrase;
mod tactics;
#[cfg(test)]
mod tests;

use crate::board::{Color, Point};
use crate::game::go::{Go, Move};
use crate::game::{Game, Ownership, Scoring};
use crate::util::named_enum;
use forecast::forecast;

/// More would bury the first, which matters most.
const MAX_REASONS: usize = 2;

named_enum! {
    /// What went wrong with a move.
    #[non_exhaustive]
    pub enum ReasonKind as "kind of reason" {
        /// It leaves stones in atari that could have been saved.
        Atari = "atari",
        /// It puts its own stones in atari.
        SelfAtari = "self-atari",
        /// It runs from a ladder that works, chases in one that does not, or allows one.
        Ladder = "ladder",
        /// It lets stones escape that could have been captured.
        MissedCapture = "missed-capture",
        /// It lets its own stones die.
        Dies = "dies",
        /// It lets a group live that could have been killed.
        MissedKill = "missed-kill",
        /// It allows a cut, or misses one.
        Cut = "cut",
        /// It fills one of its own eyes.
        OwnEye = "own-eye",
        /// It is played in settled ground, or on dead stones.
        Wasted = "wasted",
        /// There was a larger point elsewhere.
        Small = "small",
    }
}

/// One reason why a move of Go was a mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reason {
    /// What went wrong.
    pub kind: ReasonKind,
    /// The stones that it concerns, which may include the one that was played.
    pub stones: Vec<Point>,
    /// The reason in a sentence or two.
    pub text: String,
}

impl Reason {
    fn new(kind: ReasonKind, mut stones: Vec<Point>, text: String) -> Self {
        stones.sort_by_key(|stone| (stone.y, stone.x));
        Self { kind, stones, text }
    }

    /// Whether both are of one kind, and concern some of the same stones.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.kind == other.kind && self.stones.iter().any(|stone| other.stones.contains(stone))
    }
}

/// A move, and an engine's lines with and without it.
pub(super) struct Choice<'a> {
    pub before: &'a Go,
    pub played: Move,
    /// The best move, and what follows it. It is never empty.
    pub best_line: &'a [String],
    /// The best answer to the move that was played, and what follows that.
    pub reply_line: &'a [String],
    /// The reasons for the same player's move before this one.
    pub earlier_reasons: &'a [Reason],
}

#[derive(Default)]
pub(super) struct Explanation {
    pub reasons: Vec<Reason>,
    pub punishment: Vec<String>,
}

/// All that the checks for the reasons look at.
struct Evidence<'a> {
    color: Color,
    before: &'a Go,
    played: Move,
    after: Go,
    best: Move,
    after_best: Go,
    /// The opponent's best answer to the move that was played.
    reply: Move,
    /// Who is expected to own each point after the best move, and after the one that was played.
    if_best: Ownership,
    if_played: Ownership,
}

impl Choice<'_> {
    /// Explains a move that is known to be a mistake.
    pub fn explain(&self) -> Explanation {
        let Ok(best) = self.before.parse_move(&self.best_line[0]) else {
            return Explanation::default();
        };
        let after = after(self.before, self.played);
        let after_best = self::after(self.before, best);
        let (if_best, _) = forecast(&after_best, &self.best_line[1..]);
        let (if_played, reply) = forecast(&after, self.reply_line);
        let evidence = Evidence {
            color: self.before.to_play(),
            before: self.before,
            played: self.played,
            after,
            best,
            after_best,
            reply,
            if_best,
            if_played,
        };
        let ladder = self.explain_ladder().or_else(|| evidence.allows_ladder());
        let mut explanation = ladder.unwrap_or_default();
        evidence.add_reasons(&mut explanation.reasons);
        if explanation.punishment.is_empty() {
            explanation.punishment = match self.reply_line {
                [] => vec![self.before.move_name(reply)],
                line => line.to_vec(),
            };
        }
        explanation
    }
}

impl Evidence<'_> {
    /// Adds the reasons that hold, from the plainest to the vaguest.
    fn add_reasons(&self, reasons: &mut Vec<Reason>) {
        let checks = [
            Self::fills_own_eye,
            Self::is_costly_self_atari,
            Self::ignores_atari,
            Self::misses_capture,
            Self::allows_cut,
            Self::lets_stones_die,
            Self::misses_kill,
            Self::misses_cut,
            Self::is_self_atari,
            Self::is_wasted,
        ];
        for reason in checks.iter().filter_map(|check| check(self)) {
            let is_told = |stone: &&Point| reasons.iter().any(|told| told.stones.contains(stone));
            let told = reason.stones.iter().filter(is_told).count();
            if reasons.len() < MAX_REASONS && 2 * told < reason.stones.len().max(1) {
                reasons.push(reason);
            }
        }
        if reasons.is_empty() {
            reasons.extend(self.is_small());
        }
    }

    fn name(&self, mv: Move) -> String {
        self.before.move_name(mv)
    }

    /// The move that was played, as the subject of a sentence.
    fn subject(&self) -> String {
        match self.played {
            Move::Pass => "Passing".to_owned(),
            mv => self.name(mv),
        }
    }

    /// One stone of each chain of this colour before the move, with the largest chain first.
    fn chains(&self, color: Color) -> Vec<Point> {
        let board = self.before.board();
        let mut chains: Vec<_> = board.chains().collect();
        chains.retain(|&chain| board.stone(chain) == Some(color));
        chains.sort_by_key(|&chain| std::cmp::Reverse(board.chain_size(chain)));
        chains.into_iter().map(|chain| board.point(chain)).collect()
    }

    /// How surely a chain stays its owner's after the best move, from −1 to 1.
    fn held_if_best(&self, stone: Point) -> f32 {
        self.before.share_held(stone, &self.if_best)
    }

    fn held_if_played(&self, stone: Point) -> f32 {
        self.before.share_held(stone, &self.if_played)
    }
}

/// The position after a legal move. Play can go on in it, even after two passes.
fn after(game: &Go, mv: Move) -> Go {
    let mut game = game.clone();
    game.play(mv);
    game.resume();
    game
}
