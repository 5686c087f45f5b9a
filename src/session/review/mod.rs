//! A whole game, judged move by move.

#[cfg(feature = "pages")]
mod export;
#[cfg(feature = "pages")]
mod page;
mod report;

use std::time::Duration;

use anyhow::Result;

pub(crate) use report::Report;

use crate::agent::{Agent, Candidate, Turn};
use crate::board::Color;
use crate::game::{AnyGame, Game};
use crate::record::Record;

/// A tree search goes back to the costliest moves twice: to one in so many, for so many times as long.
const SECOND_THOUGHTS: [(usize, usize); 2] = [(11, 5), (32, 13)];
const LEAST_SUSPECTS: usize = 5;
const MOVES_OF_A_LINE: usize = 6;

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
}

/// The rows of the tables for the positions on either side of a move, the best first.
#[derive(Clone, Default)]
struct Looks {
    before: Vec<Candidate>,
    after: Vec<Candidate>,
}

impl Looks {
    /// By some figure, the worth to its player of the best move, and of the position that the played one led to.
    fn worths(&self, figure: fn(&Candidate) -> f64) -> Option<(f64, f64)> {
        let best = figure(self.before.first()?);
        Some((best, self.after.first().map_or(best, |reply| -figure(reply))))
    }

    fn verdict(&self, record: &Record, index: usize, counts_points: bool) -> Option<Verdict> {
        let (entry, best_line) = (&record.entries()[index], self.before.first()?.line.clone());
        // An exact score needs no second search. A tree search's figure for a side move does.
        let exact = self
            .before
            .iter()
            .find(|row| row.line[0] == entry.name && !row.is_bound && row.win_rate.is_none());
        let judge = |figure: fn(&Candidate) -> f64| {
            let (best, reached) = self.worths(figure)?;
            let reached = exact.map_or(reached, figure);
            let loss = if entry.name == best_line[0] { 0.0 } else { (best - reached).max(0.0) };
            Some((reached * f64::from(entry.color.sign()) + 0.0, (10.0 * loss).round() / 10.0))
        };
        let ((score, loss), (lead, points_lost)) =
            (judge(|row| row.worth)?, judge(|row| row.score).filter(|_| counts_points).unzip());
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
            rows = depths.into_iter().next().map(|depth| depth.moves).unwrap_or_default();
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
        let before =
            known.map_or_else(|| self.think(self.record.position(index), index, spells), Ok)?;
        Ok(Looks { before, after: self.think(after_move(self.record, index), index + 1, spells)? })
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
    let (mut reviewer, mut looks) = (Reviewer { record, agent, time }, Vec::<Looks>::new());
    for index in 0..record.entries().len() {
        let follows_on = |_: &&Looks| {
            after_move(record, index - 1).position_text() == record.position(index).position_text()
        };
        let known = looks.last().filter(follows_on).map(|last| last.after.clone());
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
    let mut review = Review { verdicts: verdicts(&looks), is_win_rate, noise: 0.0 };
    if is_win_rate {
        review.noise = noise(record, &looks, counts_points);
        for (moves_to_a_suspect, spells) in SECOND_THOUGHTS {
            let mut suspects: Vec<&Verdict> = review
                .verdicts
                .iter()
                .filter(|verdict| verdict.cost() > review.noise / 2.0)
                .collect();
            suspects.sort_by(|a, b| b.cost().total_cmp(&a.cost()));
            for suspect in
                suspects.iter().take((looks.len() / moves_to_a_suspect).max(LEAST_SUSPECTS))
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
    const LEAST_WIN_RATE: f64 = 5.0;
    let agreed = looks.iter().zip(record.entries()).filter(|(looks, entry)| {
        looks.before.first().is_some_and(|best| best.line[0] == entry.name)
    });
    let figure: fn(&Candidate) -> f64 =
        if counts_points { |row| row.score } else { |row| row.worth };
    let mut drifts: Vec<f64> = agreed
        .filter_map(|(looks, _)| looks.worths(figure))
        .map(|(best, reached)| (best - reached).abs())
        .collect();
    drifts.sort_by(f64::total_cmp);
    let floor = if counts_points {
        1.0 + f64::from(record.game().board_size().width) / 12.0
    } else {
        LEAST_WIN_RATE
    };
    let noise = drifts
        .get(drifts.len().saturating_sub(1) * 19 / 20)
        .map_or(floor, |drift| floor.max(1.5 * drift));
    (10.0 * noise).round() / 10.0
}
