//! A whole game, judged move by move.

mod export;
mod page;
mod report;
#[cfg(test)]
mod tests;

use std::slice;
use std::time::Duration;

use anyhow::Result;

pub(crate) use report::Report;

use crate::agent::{Agent, Candidate, Turn};
use crate::board::Color;
use crate::game::{AnyGame, Game};
use crate::record::Record;
use crate::util::round_to;

/// A tree search goes back to the costliest moves twice: to one in so many, for so many times as long.
const SECOND_THOUGHTS: [(usize, usize); 2] = [(11, 5), (32, 13)];
const MIN_SUSPECTS: usize = 5;
const MOVES_OF_A_LINE: usize = 6;
/// In points. A move further than this from the best is not behind by luck, and counts as only so far.
const WIDEST_GAP: f64 = 4.0;

/// The engine's view of one move.
#[derive(Clone, Debug)]
pub(crate) struct Verdict {
    /// From 1.
    pub number: usize,
    pub color: Color,
    pub played: String,
    /// The engine's own move, and what it expects to follow.
    pub best_line: Vec<String>,
    /// For Black, after the move.
    pub score: f64,
    /// How much worse than the best it was for its player.
    pub loss: f64,
    /// The same two in points, from an engine that counts them.
    pub lead: Option<f64>,
    pub points_lost: Option<f64>,
}

impl Verdict {
    pub fn best(&self) -> &str {
        &self.best_line[0]
    }

    /// The end of a line has had too few visits to be worth showing.
    pub fn better_line(&self) -> &[String] {
        &self.best_line[..self.best_line.len().min(MOVES_OF_A_LINE)]
    }

    /// What it is ranked by.
    pub fn cost(&self) -> f64 {
        self.points_lost.unwrap_or(self.loss)
    }

    /// Its player still misses the move that they missed a turn or two ago, and it has not grown much bigger.
    fn repeats(&self, earlier: &Self) -> bool {
        self.points_lost.is_some()
            && (self.color, self.best()) == (earlier.color, earlier.best())
            && (earlier.number + 1..=earlier.number + 4).contains(&self.number)
            && self.cost() <= 1.5 * earlier.cost()
    }
}

pub(crate) struct Review {
    pub verdicts: Vec<Verdict>,
    /// Scores and losses are percentage points of win rate above 50, not an evaluation.
    pub is_win_rate: bool,
    /// A cost up to this may be only the engine's unsteadiness.
    pub noise: f64,
}

impl Review {
    /// Those of one side or of both that stand above the noise, the worst first.
    pub fn mistakes(&self, side: Option<Color>) -> Vec<&Verdict> {
        let is_mistake = |verdict: &&Verdict| {
            verdict.cost() > self.noise
                && verdict.played != verdict.best()
                && side.is_none_or(|side| side == verdict.color)
        };
        let mut mistakes: Vec<&Verdict> = self.verdicts.iter().filter(is_mistake).collect();
        mistakes.sort_by(|a, b| b.cost().total_cmp(&a.cost()));
        mistakes
    }

    /// As `mistakes`, with a lasting oversight named only where it began.
    pub fn distinct_mistakes(&self, side: Option<Color>) -> Vec<&Verdict> {
        let all = self.mistakes(side);
        let is_new = |mistake: &&Verdict| !all.iter().any(|earlier| mistake.repeats(earlier));
        all.iter().copied().filter(is_new).collect()
    }
}

/// The rows of the tables for the positions on either side of a move, the best first.
#[derive(Clone, Default)]
struct Looks {
    before: Vec<Candidate>,
    after: Vec<Candidate>,
}

/// What a position is worth to the player to move, by the rows of its table.
type Measure = fn(&[Candidate]) -> Option<f64>;

fn worth(rows: &[Candidate]) -> Option<f64> {
    rows.first().map(|best| best.worth)
}

/// The mean by visits. The best row alone runs high, since it is the best partly by luck.
fn lead(rows: &[Candidate]) -> Option<f64> {
    let best = rows.first()?.score;
    let visits: u64 = rows.iter().map(|row| row.positions).sum();
    let pull =
        |row: &Candidate| (row.score - best).clamp(-WIDEST_GAP, WIDEST_GAP) * row.positions as f64;
    Some(round_to(
        best + rows.iter().map(pull).sum::<f64>() / visits.max(1) as f64,
        1,
    ))
}

impl Looks {
    /// The worth to its player of the position before the move, and of the one that it led to.
    fn worths(&self, measure: Measure) -> Option<(f64, f64)> {
        let best = measure(&self.before)?;
        Some((best, measure(&self.after).map_or(best, |reply| -reply)))
    }

    fn verdict(&self, record: &Record, index: usize, counts_points: bool) -> Option<Verdict> {
        let (entry, best_line) = (&record.entries()[index], self.before.first()?.line.clone());
        // An exact score needs no second search. A tree search's figure for a side move does.
        let exact = self
            .before
            .iter()
            .find(|row| row.line[0] == entry.name && !row.is_bound && row.win_rate.is_none());
        let judge = |measure: Measure| {
            let (best, reached) = self.worths(measure)?;
            let reached = exact
                .map(slice::from_ref)
                .and_then(measure)
                .unwrap_or(reached);
            let loss = if entry.name == best_line[0] {
                0.0
            } else {
                (best - reached).max(0.0)
            };
            Some((
                reached * f64::from(entry.color.sign()) + 0.0,
                round_to(loss, 1),
            ))
        };
        let ((score, loss), (lead, points_lost)) =
            (judge(worth)?, judge(lead).filter(|_| counts_points).unzip());
        Some(Verdict {
            number: index + 1,
            color: entry.color,
            played: entry.name.clone(),
            best_line,
            score,
            loss,
            lead,
            points_lost,
        })
    }
}

struct Reviewer<'a> {
    record: &'a Record,
    agent: &'a mut dyn Agent<AnyGame>,
    time: Option<Duration>,
}

impl Reviewer<'_> {
    /// A tree search that is asked again goes on with the same tree.
    fn think(&mut self, mut game: AnyGame, moves: usize, spells: usize) -> Result<Vec<Candidate>> {
        game.resume();
        let (history, mut rows) = (self.record.history_to(moves), Vec::new());
        let turn = Turn {
            history: Some(&history),
            time: self.time,
            dead_stones_are_agreed: true,
            ..Turn::default()
        };
        for _ in (0..spells).filter(|_| game.final_score().is_none()) {
            let depths = self.agent.choose(&game, &turn)?.thinking.depths;
            rows = depths
                .into_iter()
                .next()
                .map(|depth| depth.moves)
                .unwrap_or_default();
        }
        Ok(rows)
    }

    /// `known` is the table for the position before the move, if there is one.
    fn look(
        &mut self,
        index: usize,
        known: Option<Vec<Candidate>>,
        spells: usize,
    ) -> Result<Looks> {
        let before = known.map_or_else(
            || self.think(self.record.position(index), index, spells),
            Ok,
        )?;
        Ok(Looks {
            before,
            after: self.think(after_move(self.record, index), index + 1, spells)?,
        })
    }
}

/// Unlike the record's next position, it has no stones set up since, and no turn skipped.
fn after_move(record: &Record, index: usize) -> AnyGame {
    let mut game = record.position(index);
    game.play(record.entries()[index].mv);
    game
}

pub(crate) fn review(
    record: &Record,
    agent: &mut dyn Agent<AnyGame>,
    time: Option<Duration>,
    on_move: impl Fn(),
) -> Result<Review> {
    let (mut reviewer, mut looks) = (
        Reviewer {
            record,
            agent,
            time,
        },
        Vec::<Looks>::new(),
    );
    for index in 0..record.entries().len() {
        let follows_on = |_: &&Looks| {
            after_move(record, index - 1).position_text() == record.position(index).position_text()
        };
        let known = looks
            .last()
            .filter(follows_on)
            .map(|last| last.after.clone());
        looks.push(reviewer.look(index, known, 1)?);
        on_move();
    }
    let bests = || looks.iter().filter_map(|looks| looks.before.first());
    let is_win_rate = bests().any(|best| best.win_rate.is_some());
    let counts_points = is_win_rate && bests().any(|best| best.score != 0.0);
    let verdicts = |looks: &[Looks]| {
        looks
            .iter()
            .enumerate()
            .filter_map(|(index, looks)| looks.verdict(record, index, counts_points))
            .collect()
    };
    let mut review = Review {
        verdicts: verdicts(&looks),
        is_win_rate,
        noise: 0.0,
    };
    if is_win_rate {
        review.noise = noise(record, &looks, counts_points);
        for (moves_to_a_suspect, spells) in SECOND_THOUGHTS {
            let mut suspects: Vec<&Verdict> = review
                .verdicts
                .iter()
                .filter(|verdict| verdict.cost() > review.noise / 2.0)
                .collect();
            suspects.sort_by(|a, b| b.cost().total_cmp(&a.cost()));
            for suspect in suspects
                .iter()
                .take((looks.len() / moves_to_a_suspect).max(MIN_SUSPECTS))
            {
                looks[suspect.number - 1] = reviewer.look(suspect.number - 1, None, spells)?;
            }
            review.verdicts = verdicts(&looks);
        }
    }
    Ok(review)
}

/// Where the engine's own move was played, its view should not change. This is half as much again as
/// it changed at 19 such moves of 20, and never less than a floor.
fn noise(record: &Record, looks: &[Looks], counts_points: bool) -> f64 {
    const MIN_WIN_RATE: f64 = 5.0;
    let agreed = looks.iter().zip(record.entries()).filter(|(looks, entry)| {
        looks
            .before
            .first()
            .is_some_and(|best| best.line[0] == entry.name)
    });
    let measure: Measure = if counts_points { lead } else { worth };
    let mut drifts: Vec<f64> = agreed
        .filter_map(|(looks, _)| looks.worths(measure))
        .map(|(best, reached)| (best - reached).abs())
        .collect();
    drifts.sort_by(f64::total_cmp);
    let floor = if counts_points {
        1.0 + f64::from(record.game().board_size().width) / 12.0
    } else {
        MIN_WIN_RATE
    };
    let noise = drifts
        .get(drifts.len().saturating_sub(1) * 19 / 20)
        .map_or(floor, |drift| floor.max(1.5 * drift));
    round_to(noise, 1)
}
