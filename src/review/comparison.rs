//! Compares two moves of Go, for the trainer to judge a try at a mistake that is set again.

use super::MAX_LINE_MOVES;
use super::analysis::mean_lead;
use super::reasons::{Choice, Reason};
use crate::agent::{Agent, Neural, Turn};
use crate::game::go::{Go, Move};
use crate::game::{Game, Scoring};
use crate::util::round_to;

pub(crate) struct Comparison {
    /// It is never negative.
    pub points_lost: f64,
    pub reasons: Vec<Reason>,
    pub punishment: Vec<String>,
}

/// Searches the position after each move in the same way. The same try always gets the same verdict.
pub(crate) fn compare(game: &Go, best: Move, tried: Move, playouts: u32) -> Comparison {
    let (lead_if_best, mut best_line) = search_after(game, best, playouts);
    let (lead_if_tried, reply_line) = search_after(game, tried, playouts);
    best_line.insert(0, game.move_name(best));
    let choice = Choice {
        before: game,
        played: tried,
        best_line: &best_line,
        reply_line: &reply_line,
        earlier_reasons: &[],
    };
    let explanation = choice.explain();
    Comparison {
        points_lost: round_to((lead_if_best - lead_if_tried).max(0.0), 1),
        reasons: explanation.reasons,
        punishment: explanation.punishment,
    }
}

/// The mover's lead after a move, and the line that answers it.
fn search_after(game: &Go, mv: Move, playouts: u32) -> (f64, Vec<String>) {
    let mut game = game.clone();
    game.play(mv);
    game.resume();
    let turn = Turn {
        dead_stones_are_agreed: true,
        ..Turn::default()
    };
    let decision = Neural::new(0).with_playouts(playouts).choose(&game, &turn);
    let thinking = decision
        .expect("a game that has been resumed has a move")
        .thinking;
    let rows = thinking
        .depths
        .first()
        .map_or(&[][..], |depth| &depth.moves);
    let line = rows.iter().take(1).flat_map(|best| &best.line);
    let line = line.take(MAX_LINE_MOVES).cloned().collect();
    (-mean_lead(rows).unwrap_or_default(), line)
}
