//! A whole game, judged move by move.

use std::time::Duration;

use anyhow::Result;

use crate::agent::{Agent, Turn};
use crate::board::Color;
use crate::game::{AnyGame, Game};
use crate::record::Record;

/// The engine's view of one move.
#[derive(Clone, Debug)]
pub(crate) struct Verdict {
    /// From 1.
    pub number: usize,
    pub color: Color,
    pub played: String,
    pub best: String,
    /// For Black, after the move.
    pub score: f64,
    /// How much worse than `best` it was for its player.
    pub loss: f64,
    /// Both figures are percentage points of win rate, not an evaluation.
    pub is_win_rate: bool,
}

pub(crate) fn review(
    record: &Record,
    agent: &mut dyn Agent<AnyGame>,
    time: Option<Duration>,
    on_move: impl Fn(),
) -> Result<Vec<Verdict>> {
    let mut verdicts = Vec::new();
    for (index, entry) in record.entries().iter().enumerate() {
        let mut think = |mut game: AnyGame, moves: usize| {
            game.resume();
            let history = record.history_to(moves);
            let turn = Turn { history: Some(&history), time, ..Turn::default() };
            game.final_score().is_none().then(|| agent.choose(&game, &turn)).transpose()
        };
        let thinking = think(record.position(index), index)?
            .map(|decision| decision.thinking)
            .unwrap_or_default();
        let rows = thinking.depths.first().map_or(&[][..], |depth| &depth.moves);
        // A move that the engine hardly weighed is judged by the opponent's best answer to it.
        let worth = match rows
            .iter()
            .find(|row| row.line[0] == entry.name && !row.is_bound && !row.is_rough)
        {
            Some(row) => Some(row.worth),
            None => {
                let mut after = record.position(index);
                after.play(entry.mv);
                think(after, index + 1)?.and_then(|reply| Some(-reply.thinking.best()?.worth))
            }
        };
        if let Some(best) = rows.first() {
            let (worth, color) = (worth.unwrap_or(best.worth), entry.color);
            let (score, loss) =
                (worth * f64::from(color.sign()) + 0.0, (best.worth - worth).max(0.0));
            verdicts.push(Verdict {
                number: index + 1,
                color,
                played: entry.name.clone(),
                best: best.line[0].clone(),
                score,
                loss,
                is_win_rate: best.win_rate.is_some(),
            });
        }
        on_move();
    }
    Ok(verdicts)
}
