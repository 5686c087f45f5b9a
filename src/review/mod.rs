//! Reviews of a game: an engine says, for each move, what was best and how much the move lost.

#[cfg(feature = "pages")]
mod export;
#[cfg(feature = "pages")]
mod page;
#[cfg(feature = "pages")]
mod report;
#[cfg(test)]
mod tests;

use std::slice;
use std::time::Duration;

#[cfg(feature = "pages")]
pub(crate) use report::Report;

use crate::agent::{Agent, AgentError, Candidate, Turn};
use crate::board::{Color, Region};
use crate::game::{AnyGame, Game};
use crate::player::PlayerSpec;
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
/// How many moves of a better line are shown.
const MAX_LINE_MOVES: usize = 6;
/// In the mean lead of a position, no move counts as more than this many points from the best.
/// A move that is further behind is really bad, not just unlucky, and would drag the mean down.
const MAX_GAP: f64 = 4.0;

/// The engine's view of one move. See [`Review`] for an example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MoveReview {
    /// The move's number in the game, counted from 1.
    pub number: usize,
    /// The side that played the move.
    pub color: Color,
    /// The move that was played, as people write it.
    pub played: String,
    /// The engine's own move, and the moves that it expects to follow. It is never empty.
    pub(crate) best_line: Vec<String>,
    /// How good the position after the move is for Black; 0 is even.
    /// [`Review::is_win_rate`] tells the unit.
    pub score: f64,
    /// How much worse the move was for its player than the best move, in the unit of `score`.
    /// It is never negative.
    pub loss: f64,
    /// Black's expected lead in points after the move, if the engine estimates points.
    pub lead: Option<f64>,
    /// The loss in points, if the engine estimates points.
    pub points_lost: Option<f64>,
}

impl MoveReview {
    /// The move that the engine would have played, as people write it.
    pub fn best(&self) -> &str {
        &self.best_line[0]
    }

    /// The best move, and the first few moves that the engine expects to follow it. Later moves
    /// are left out, because the engine has searched them too little.
    pub fn better_line(&self) -> &[String] {
        &self.best_line[..self.best_line.len().min(MAX_LINE_MOVES)]
    }

    /// The number that mistakes are ranked by: the points lost if they are known, or else the loss.
    pub(crate) fn cost(&self) -> f64 {
        self.points_lost.unwrap_or(self.loss)
    }

    /// Whether the player misses the same move as one or two turns ago, at not much greater cost.
    fn repeats(&self, earlier: &Self) -> bool {
        self.points_lost.is_some()
            && (self.color, self.best()) == (earlier.color, earlier.best())
            && (earlier.number + 1..=earlier.number + 4).contains(&self.number)
            && self.cost() <= 1.5 * earlier.cost()
    }
}

/// An engine's view of every move in a record.
///
/// ```
/// use gomaze::record::Record;
/// use gomaze::review::Review;
///
/// let record = Record::from_sgf(b"(;SZ[9]KM[7.5];B[ee];W[aa];B[cc])", 1)?;
/// let review = Review::new(&record, &"neural:playouts=10".parse()?, 1)?;
/// for mistake in review.mistakes(None) {
///     println!("Move {}: {} was better than {}", mistake.number, mistake.best(), mistake.played);
/// }
/// assert_eq!(review.mistakes(None)[0].played, "A9");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Review {
    pub(crate) moves: Vec<MoveReview>,
    pub(crate) is_win_rate: bool,
    /// A cost up to this may come from the engine's random error, and is not called a mistake.
    pub(crate) noise: f64,
}

/// Why a record could not be reviewed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ReviewError(String);

impl Review {
    /// Has an engine search each position of the record, within the limits in its spelling, such as
    /// `neural:playouts=40` for Go or `alphabeta:depth=6`. An engine with no limit takes a second
    /// for each position. `neural` and `mcts` then search the worst moves again, for longer.
    ///
    /// It fails if the engine does not play the game, or gives no scores, as `random` does.
    pub fn new(record: &Record, engine: &PlayerSpec, seed: u64) -> Result<Self, ReviewError> {
        let mut agent = engine
            .agent(&record.position(0), seed)
            .map_err(|error| ReviewError(error.to_string()))?;
        let review = review(record, &mut *agent, None, || ())
            .map_err(|error| ReviewError(error.to_string()))?;
        if review.moves.is_empty() && !record.entries().is_empty() {
            return Err(ReviewError(format!(
                "{engine} gives no scores to review by; use neural, mcts or alphabeta"
            )));
        }
        Ok(review)
    }

    /// The moves in the order of play. A move is left out if the engine gave no score for it.
    pub fn moves(&self) -> &[MoveReview] {
        &self.moves
    }

    /// Whether scores and losses are percentage points of win rate, so that a score of 20 means
    /// that Black wins 70 % of the time. If not, they are in the units of the engine's evaluation.
    pub fn is_win_rate(&self) -> bool {
        self.is_win_rate
    }

    /// The mistakes of one side, or of both for `None`, with the worst first. A move is a mistake
    /// if it loses more than the engine's random error could explain. They are ranked by points
    /// lost where that is known, and otherwise by loss.
    pub fn mistakes(&self, side: Option<Color>) -> Vec<&MoveReview> {
        let is_mistake = |reviewed: &&MoveReview| {
            reviewed.cost() > self.noise
                && reviewed.played != reviewed.best()
                && side.is_none_or(|side| side == reviewed.color)
        };
        let mut mistakes: Vec<&MoveReview> = self.moves.iter().filter(is_mistake).collect();
        mistakes.sort_by(|a, b| b.cost().total_cmp(&a.cost()));
        mistakes
    }

    /// Like `mistakes`, but a move that is missed turn after turn is listed only the first time.
    pub(crate) fn distinct_mistakes(&self, side: Option<Color>) -> Vec<&MoveReview> {
        let all = self.mistakes(side);
        let is_new = |mistake: &&MoveReview| !all.iter().any(|earlier| mistake.repeats(earlier));
        all.iter().copied().filter(is_new).collect()
    }
}

/// The engine's candidate moves in the positions before and after one move, with the best first.
#[derive(Clone, Default)]
struct MoveAnalysis {
    before: Vec<Candidate>,
    after: Vec<Candidate>,
}

/// Works out a position's value to the player to move, from the candidate moves there.
type ValueOf = fn(&[Candidate]) -> Option<f64>;

fn worth(rows: &[Candidate]) -> Option<f64> {
    rows.first().map(|best| best.worth)
}

/// The mean of the candidates' leads, weighted by their visits. The best candidate's lead alone
/// would be too high, because it came out best partly by luck.
fn lead(rows: &[Candidate]) -> Option<f64> {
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
    fn values(&self, measure: ValueOf) -> Option<(f64, f64)> {
        let best = measure(&self.before)?;
        Some((best, measure(&self.after).map_or(best, |reply| -reply)))
    }

    fn review(&self, record: &Record, index: usize, counts_points: bool) -> Option<MoveReview> {
        let entry = &record.entries()[index];
        let best_line = self.before.first()?.line.clone();
        // If the first search gave the played move an exact score, use that. A tree search visits
        // moves other than its best too little, so there the position after the move decides.
        let exact = self
            .before
            .iter()
            .find(|row| row.line[0] == entry.name && !row.is_bound && row.win_rate.is_none());
        let score_and_loss = |measure: ValueOf| {
            let (best, reached) = self.values(measure)?;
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
        let (score, loss) = score_and_loss(worth)?;
        let (lead, points_lost) = score_and_loss(lead).filter(|_| counts_points).unzip();
        Some(MoveReview {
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

/// Reviews every move. `time` limits each search, and `on_move` is called to show progress.
pub(crate) fn review(
    record: &Record,
    agent: &mut dyn Agent<AnyGame>,
    time: Option<Duration>,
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
    let bests = || {
        analyses
            .iter()
            .filter_map(|analysis| analysis.before.first())
    };
    let is_win_rate = bests().any(|best| best.win_rate.is_some());
    let counts_points = is_win_rate && bests().any(|best| best.score != 0.0);
    let review_moves = |analyses: &[MoveAnalysis]| {
        analyses
            .iter()
            .enumerate()
            .filter_map(|(index, analysis)| analysis.review(record, index, counts_points))
            .collect()
    };
    let mut review = Review {
        moves: review_moves(&analyses),
        is_win_rate,
        noise: 0.0,
    };
    if is_win_rate {
        review.noise = noise(record, &analyses, counts_points);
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
    Ok(review)
}

/// Estimates the engine's random error. Where the engine's own move was played, its value of the
/// game should not change, so any change is error. The result is 1.5 times the 95th percentile of
/// those changes, and never less than a fixed minimum.
fn noise(record: &Record, analyses: &[MoveAnalysis], counts_points: bool) -> f64 {
    const MIN_WIN_RATE: f64 = 5.0;
    let agreed = analyses
        .iter()
        .zip(record.entries())
        .filter(|(analysis, entry)| {
            analysis
                .before
                .first()
                .is_some_and(|best| best.line[0] == entry.name)
        });
    let measure: ValueOf = if counts_points { lead } else { worth };
    let mut drifts: Vec<f64> = agreed
        .filter_map(|(analysis, _)| analysis.values(measure))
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
