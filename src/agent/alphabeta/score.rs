//! One scale for evaluations and for finished games.

use crate::game::Game;

pub(super) type Score = i32;

pub(super) const INFINITY: Score = 1 << 30;
/// Any won game scores more than this, and any evaluation less.
const WON: Score = 1 << 29;
/// More plies than any search reaches, so that margin always outweighs speed.
const PLIES: Score = 256;

/// The score of a game that ends, `ply` moves from the root, with this lead for the side to
/// play. A wider margin is better and then, for the winner, a shorter game.
pub(super) fn finished(lead: f64, ply: usize) -> Score {
    if lead == 0.0 {
        return 0;
    }
    let tenths = (lead.abs() * 10.0).ceil().min(1e6) as Score;
    (WON + tenths * PLIES - ply as Score) * lead.signum() as Score
}

#[inline]
pub(super) fn if_over(game: &impl Game, ply: usize) -> Option<Score> {
    Some(finished(
        game.final_score()? * f64::from(game.to_play().sign()),
        ply,
    ))
}

pub(super) fn is_decided(score: Score) -> bool {
    score.abs() > WON
}

/// A decided score counted from `plies` nearer the root, or further if negative. The table keeps
/// scores as from their own position, which may be met again at another ply.
pub(super) fn shifted(score: Score, plies: Score) -> Score {
    if is_decided(score) {
        score - plies * score.signum()
    } else {
        score
    }
}

/// The lead that [`finished`] was given, to the next tenth.
pub(super) fn lead(score: Score) -> f64 {
    if is_decided(score) {
        f64::from((score.abs() - WON + PLIES - 1) / PLIES * score.signum()) / 10.0
    } else {
        0.0
    }
}
