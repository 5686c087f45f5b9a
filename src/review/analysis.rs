//! Has an engine search the positions of a record, and works out what each move lost.

use std::slice;
use std::time::Duration;

use super::{MAX_LINE_MOVES, MoveReview, Review};
use crate::agent::{Agent, AgentError, Candidate, Turn};
use crate::board::Region;
use crate::game::{AnyGame, Game};
use crate::record::Record;
use crate::util::round_to;

/// A second search of the moves that seem to lose most. A short tree search is noisy, so without
/// it the "worst mistakes" would often be only the engine's worst guesses.
struct Recheck {
    /// One move in this many is searched again.
    one_move_in: usize,
    /// Each is searched this many times as long as at first.
    times_as_long: usize,
}

const RECHECKS: [Recheck; 2] = [
    Recheck {
        one_move_in: 11,
        times_as_long: 5,
    },
    Recheck {
        one_move_in: 32,
        times_as_long: 13,
    },
];
const MIN_RECHECKED_MOVES: usize = 5;
/// The least noise in a win rate, in percentage points.
const MIN_WIN_RATE_NOISE: f64 = 5.0;
/// The noise of an evaluation that is counted in points. Both moves are valued by one search, so the
/// change from one search to the next says nothing of it.
const EVALUATION_NOISE: f64 = 4.0;
/// A blunder costs this many times the least noise.
const BLUNDER: f64 = 3.0;
/// In the mean lead of a position, no move counts as more than this many points from the best.
/// A move that is further behind is really bad, not just unlucky, and would drag the mean down.
const MAX_GAP: f64 = 4.0;

/// The engine's candidate moves in the positions before and after one move, with the best first.
#[derive(Clone, Default)]
struct MoveAnalysis {
    before: Vec<Candidate>,
    after: Vec<Candidate>,
}

/// A way to work out a position's value to the player to move, from the candidate moves there.
#[derive(Clone, Copy, PartialEq)]
enum Measure {
    /// The best candidate's win rate or evaluation.
    Worth,
    /// The lead in points that a tree search expects.
    MeanLead,
    /// The evaluation, in a game where so much of it stands for a point of the final score.
    ScaledWorth(f64),
}

impl Measure {
    /// The measure that mistakes are ranked by. It counts points if the engine's figures allow that.
    fn for_ranking(game: &AnyGame, analyses: &[MoveAnalysis]) -> Self {
        let mut bests = analyses
            .iter()
            .filter_map(|analysis| analysis.before.first());
        if !has_win_rates(analyses) {
            game.evaluation_of_a_point()
                .map_or(Self::Worth, Self::ScaledWorth)
        } else if bests.any(|best| best.score != 0.0) {
            Self::MeanLead
        } else {
            Self::Worth
        }
    }

    fn of(self, rows: &[Candidate]) -> Option<f64> {
        match self {
            Self::Worth => Some(rows.first()?.worth),
            Self::MeanLead => mean_lead(rows),
            Self::ScaledWorth(point) => Some(round_to(rows.first()?.worth / point, 1)),
        }
    }
}

fn has_win_rates(analyses: &[MoveAnalysis]) -> bool {
    let mut bests = analyses
        .iter()
        .filter_map(|analysis| analysis.before.first());
    bests.any(|best| best.win_rate.is_some())
}

/// The mean of the candidates' leads, weighted by their visits. The best candidate's lead alone
/// would be too high, because it came out best partly by luck.
pub(super) fn mean_lead(rows: &[Candidate]) -> Option<f64> {
    let best = rows.first()?.score;
    let visits: u64 = rows.iter().map(|row| row.positions).sum();
    let weighted_gap =
        |row: &Candidate| (row.score - best).clamp(-MAX_GAP, MAX_GAP) * row.positions as f64;
    Some(round_to(
        best + rows.iter().map(weighted_gap).sum::<f64>() / visits.max(1) as f64,
        1,
    ))
}

impl MoveAnalysis {
    /// The values of the positions before and after the move, both for the player who made it.
    fn values(&self, measure: Measure) -> Option<(f64, f64)> {
        let best = measure.of(&self.before)?;
        Some((best, measure.of(&self.after).map_or(best, |reply| -reply)))
    }

    fn review(&self, record: &Record, index: usize, ranking: Measure) -> Option<MoveReview> {
        let entry = &record.entries()[index];
        let best_line = self.before.first()?.line.clone();
        // If the first search gave the played move an exact score, use that. A tree search visits
        // moves other than its best too little, so there the position after the move decides.
        let exact = self
            .before
            .iter()
            .find(|row| row.line[0] == entry.name && !row.is_bound && row.win_rate.is_none());
        let score_and_loss = |measure: Measure| {
            let (best, reached) = self.values(measure)?;
            let reached = exact
                .and_then(|row| measure.of(slice::from_ref(row)))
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
        let (score, loss) = score_and_loss(Measure::Worth)?;
        let in_points = score_and_loss(ranking).filter(|_| ranking != Measure::Worth);
        let (lead, points_lost) = in_points.unzip();
        let outcomes = self.before[0]
            .outcome
            .zip(exact.and_then(|row| row.outcome));
        let replies = self.after.iter().take(1).flat_map(|reply| &reply.line);
        let reply_line: Vec<String> = replies.take(MAX_LINE_MOVES).cloned().collect();
        Some(MoveReview {
            number: index + 1,
            color: entry.color,
            played: entry.name.clone(),
            best_line,
            score,
            loss,
            lead,
            points_lost,
            reasons: Vec::new(),
            punishment: reply_line.clone(),
            reply_line,
            change_of_outcome: outcomes.filter(|(best, reached)| best != reached),
            is_whole_ladder: false,
        })
    }
}

struct Reviewer<'a> {
    record: &'a Record,
    agent: &'a mut dyn Agent<AnyGame>,
    time: Option<Duration>,
    region: Option<Region>,
}

impl Reviewer<'_> {
    /// Asks the engine `searches` times, and returns its last candidates. A tree search keeps its
    /// tree between calls, so asking again makes the search longer.
    fn think(
        &mut self,
        mut game: AnyGame,
        moves: usize,
        searches: usize,
        excluded_moves: &[String],
    ) -> Result<Vec<Candidate>, AgentError> {
        game.resume();
        let history = self.record.history_to(moves);
        let mut rows = Vec::new();
        let turn = Turn {
            history: Some(&history),
            time: self.time,
            dead_stones_are_agreed: true,
            region: self.region,
            excluded_moves,
            ..Turn::default()
        };
        for _ in (0..searches).filter(|_| game.final_score().is_none()) {
            let depths = self.agent.choose(&game, &turn)?.thinking.depths;
            rows = depths
                .into_iter()
                .next()
                .map(|depth| depth.moves)
                .unwrap_or_default();
        }
        Ok(rows)
    }

    /// `known` holds the candidates before the move, if that position has been searched already.
    fn analyze(
        &mut self,
        index: usize,
        known: Option<Vec<Candidate>>,
        searches: usize,
    ) -> Result<MoveAnalysis, AgentError> {
        let before = known.map_or_else(
            || self.think(self.record.position(index), index, searches, &[]),
            Ok,
        )?;
        let after = match self.search_played_move_alone(index, searches)? {
            Some(reply) => vec![reply],
            None => self.think(after_move(self.record, index), index + 1, searches, &[])?,
        };
        Ok(MoveAnalysis { before, after })
    }

    /// In a region, the value of the move that was played, from the opponent's side.
    ///
    /// A search there values the rest of the board as it stands at its root, where having the move
    /// is worth many points. So two moves can be compared only by searches from the same position.
    fn search_played_move_alone(
        &mut self,
        index: usize,
        searches: usize,
    ) -> Result<Option<Candidate>, AgentError> {
        if self.region.is_none() {
            return Ok(None);
        }
        let game = self.record.position(index);
        let played = self.record.entries()[index].name.clone();
        let names = game.moves().into_iter().map(|mv| game.move_name(mv));
        let others: Vec<String> = names.filter(|name| *name != played).collect();
        let rows = self.think(game, index, searches, &others)?;
        let row = rows.into_iter().find(|row| row.line[0] == played);
        Ok(row.filter(|row| !row.is_bound).map(|row| Candidate {
            worth: -row.worth,
            score: -row.score,
            line: row.line[1..].to_vec(),
            ..row
        }))
    }
}

/// The position straight after a move. The record's next position can differ from it, because a
/// record may add stones or skip a turn between moves.
fn after_move(record: &Record, index: usize) -> AnyGame {
    let mut game = record.position(index);
    game.play(record.entries()[index].mv);
    game
}

/// The part of the board that the review of a problem keeps to. It grows to hold every move that
/// was played, since a ladder runs far from the stones that were set up.
pub(crate) fn region_of(record: &Record) -> Option<Region> {
    let region = record.implied_region()?;
    let entries = record.entries().iter();
    let played = entries.flat_map(|entry| record.game().points_placed(entry.mv));
    Region::round(played.chain([region.top_left, region.bottom_right]))
}

/// Reviews every move. `time` limits each search, `threads` look for the reasons, and `on_move` is
/// called to show progress.
pub(crate) fn review(
    record: &Record,
    agent: &mut dyn Agent<AnyGame>,
    time: Option<Duration>,
    threads: usize,
    on_move: impl Fn(),
) -> Result<Review, AgentError> {
    let mut reviewer = Reviewer {
        record,
        agent,
        time,
        region: region_of(record),
    };
    let mut analyses = Vec::<MoveAnalysis>::new();
    for index in 0..record.entries().len() {
        let follows_on = |_: &&MoveAnalysis| {
            after_move(record, index - 1).position_text() == record.position(index).position_text()
        };
        let known = analyses
            .last()
            .filter(|_| reviewer.region.is_none())
            .filter(follows_on)
            .map(|last| last.after.clone());
        analyses.push(reviewer.analyze(index, known, 1)?);
        on_move();
    }
    let measure = Measure::for_ranking(record.game(), &analyses);
    let review_moves = |analyses: &[MoveAnalysis]| {
        analyses
            .iter()
            .enumerate()
            .filter_map(|(index, analysis)| analysis.review(record, index, measure))
            .collect()
    };
    let mut review = Review {
        moves: review_moves(&analyses),
        is_win_rate: has_win_rates(&analyses),
        noise: 0.0,
    };
    if let Measure::ScaledWorth(_) = measure {
        review.noise = EVALUATION_NOISE;
    } else if review.is_win_rate {
        review.noise = noise(record, &analyses, measure);
        // A search in a region keeps no tree, so asking again would not make it longer.
        let rechecks = reviewer.region.map_or(&RECHECKS[..], |_| &[]);
        for recheck in rechecks {
            let mut suspects: Vec<&MoveReview> = review
                .moves
                .iter()
                .filter(|reviewed| reviewed.cost() > review.noise / 2.0)
                .collect();
            suspects.sort_by(|a, b| b.cost().total_cmp(&a.cost()));
            for suspect in suspects
                .iter()
                .take((analyses.len() / recheck.one_move_in).max(MIN_RECHECKED_MOVES))
            {
                analyses[suspect.number - 1] =
                    reviewer.analyze(suspect.number - 1, None, recheck.times_as_long)?;
            }
            review.moves = review_moves(&analyses);
        }
    }
    review.add_reasons(record, threads);
    Ok(review)
}

/// Reviews the last move alone. The review has a mistake only if that move is a blunder.
pub(crate) fn find_blunder(
    record: &Record,
    agent: &mut dyn Agent<AnyGame>,
) -> Result<Review, AgentError> {
    let mut reviewer = Reviewer {
        record,
        agent,
        time: None,
        region: None,
    };
    let index = record.entries().len() - 1;
    let mut review_after = |searches| {
        let analyses = [reviewer.analyze(index, None, searches)?];
        let measure = Measure::for_ranking(record.game(), &analyses);
        let is_win_rate = has_win_rates(&analyses);
        let noise = match measure {
            Measure::Worth if is_win_rate => BLUNDER * MIN_WIN_RATE_NOISE,
            // Such an evaluation has no scale, so only a proof can show a blunder.
            Measure::Worth => f64::INFINITY,
            Measure::ScaledWorth(_) => BLUNDER * EVALUATION_NOISE,
            Measure::MeanLead => BLUNDER * min_noise(record.game()),
        };
        Ok(Review {
            moves: Vec::from_iter(analyses[0].review(record, index, measure)),
            is_win_rate,
            noise,
        })
    };
    let mut review = review_after(1)?;
    let is_suspect = |reviewed: &MoveReview| reviewed.cost() > review.noise / 2.0;
    if review.is_win_rate && review.moves.iter().any(is_suspect) {
        review = review_after(RECHECKS[RECHECKS.len() - 1].times_as_long)?;
    }
    review.add_reasons(record, 1);
    Ok(review)
}

/// The least random error of an engine's lead, in points. It grows with the board.
pub(super) fn min_noise(game: &AnyGame) -> f64 {
    1.0 + f64::from(game.board_size().width) / 12.0
}

/// Estimates the engine's random error. Where the engine's own move was played, its value of the
/// game should not change, so any change is error. The result is 1.5 times the 95th percentile of
/// those changes, and never less than a fixed minimum.
fn noise(record: &Record, analyses: &[MoveAnalysis], measure: Measure) -> f64 {
    let agreed = analyses
        .iter()
        .zip(record.entries())
        .filter(|(analysis, entry)| {
            analysis
                .before
                .first()
                .is_some_and(|best| best.line[0] == entry.name)
        });
    let mut drifts: Vec<f64> = agreed
        .filter_map(|(analysis, _)| analysis.values(measure))
        .map(|(best, reached)| (best - reached).abs())
        .collect();
    drifts.sort_by(f64::total_cmp);
    let floor = match measure {
        Measure::Worth => MIN_WIN_RATE_NOISE,
        _ => min_noise(record.game()),
    };
    let noise = drifts
        .get(drifts.len().saturating_sub(1) * 19 / 20)
        .map_or(floor, |drift| floor.max(1.5 * drift));
    round_to(noise, 1)
}
