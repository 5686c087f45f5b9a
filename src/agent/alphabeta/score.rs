//! One scale of scores, for both evaluations and finished games.
//!
//! Every win scores more than every evaluation, and every loss scores less. Chess programs call
//! these wins and losses mate scores.

use crate::game::Game;

pub(super) type Score = i32;

pub(super) const INFINITY: Score = 1 << 30;
/// Any won game scores more than this, and any evaluation less.
const WON: Score = 1 << 29;
/// More plies than any search reaches. A tenth of a point of margin is worth this much, so a wider
/// win always scores more than a quicker one.
const MAX_PLIES: Score = 256;

/// The score of a game that ends `ply` moves from the root, with this lead for the side to play.
/// A wider margin is better. For the same margin, the winner prefers the shorter game.
pub(super) fn finished(lead: f64, ply: usize) -> Score {
    if lead == 0.0 {
        return 0;
    }
    let tenths = (lead.abs() * 10.0).ceil().min(1e6) as Score;
    (WON + tenths * MAX_PLIES - ply as Score) * lead.signum() as Score
}

/// The score for the side to play if the game is over, and `None` if it goes on.
#[inline]
pub(super) fn if_game_over(game: &impl Game, ply: usize) -> Option<Score> {
    Some(finished(
        game.final_score()? * f64::from(game.to_play().sign()),
        ply,
    ))
}

/// Whether the score is a win or a loss, and not an evaluation or a draw.
pub(super) fn is_decided(score: Score) -> bool {
    score.abs() > WON
}

/// Makes a win or a loss come `plies` later, or sooner if `plies` is negative.
///
/// The search counts the length of a game from the root. The transposition table counts it from
/// the stored position, because that position may be reached again at another ply.
pub(super) fn shifted(score: Score, plies: Score) -> Score {
    if is_decided(score) {
        score - plies * score.signum()
    } else {
        score
    }
}

/// The lead that [`finished`] was given, rounded away from zero to a tenth of a point.
pub(super) fn lead(score: Score) -> f64 {
    if is_decided(score) {
        f64::from((score.abs() - WON + MAX_PLIES - 1) / MAX_PLIES * score.signum()) / 10.0
    } else {
        0.0
    }
}
