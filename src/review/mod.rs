//! Reviews of a game: an engine says, for each move, what was best and how much the move lost.
//! In Go, a mistake also gets its reasons.

#[cfg(feature = "pages")]
mod advice;
mod analysis;
#[cfg(feature = "pages")]
mod comparison;
mod explain;
#[cfg(feature = "pages")]
mod export;
#[cfg(feature = "pages")]
mod page;
#[cfg(feature = "pages")]
mod problems;
mod reasons;
#[cfg(feature = "pages")]
mod report;
mod stories;
#[cfg(test)]
mod tests;

pub(crate) use analysis::{find_blunder, region_of, review};
#[cfg(feature = "pages")]
pub(crate) use comparison::compare;
#[cfg(feature = "pages")]
pub(crate) use problems::persons_side;
pub use reasons::{Reason, ReasonKind};
#[cfg(feature = "pages")]
pub(crate) use report::Report;
pub(crate) use stories::Mistake;

use crate::agent::{Agent, AgentError, AnyAgent, Decision, Outcome, Turn};
use crate::board::Color;
use crate::game::{AnyGame, AnyMove};
use crate::player::PlayerSpec;
use crate::record::Record;
use crate::util::Monitor;

/// How many moves of an engine's line are shown.
const MAX_LINE_MOVES: usize = 6;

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
    /// The engine's answer to the move that was played, and the moves that it expects to follow.
    pub(crate) reply_line: Vec<String>,
    /// How good the position after the move is for Black; 0 is even.
    /// [`Review::is_win_rate`] tells the unit.
    pub score: f64,
    /// How much worse the move was for its player than the best move, in the unit of `score`.
    /// It is never negative.
    pub loss: f64,
    /// Black's expected lead after the move, if the engine estimates points or, in Othello, discs.
    pub lead: Option<f64>,
    /// The loss in the unit of `lead`.
    pub points_lost: Option<f64>,
    pub(crate) reasons: Vec<Reason>,
    pub(crate) punishment: Vec<String>,
    /// The proven outcomes with the best move and with this one, if they differ. That is a mistake
    /// however little it costs.
    pub(crate) change_of_outcome: Option<(Outcome, Outcome)>,
    /// The losses are those of a whole ladder, which begins with this move.
    pub(crate) is_whole_ladder: bool,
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

    /// Why the move was a mistake, with the main reason first. Only Go has reasons, and a mistake
    /// has none if none could be checked. Each step of a bad ladder has one, even if that step
    /// loses too little to be a mistake.
    ///
    /// ```
    /// use gomaze::record::Record;
    /// use gomaze::review::{ReasonKind, Review};
    ///
    /// let sgf = b"(;SZ[9];B[bg];W[cg];B[ch];W[gh];B[dh];W[cb];B[cf];W[dg])";
    /// let review = Review::new(&Record::from_sgf(sgf, 1)?, &"neural:playouts=10".parse()?, 1)?;
    /// let last = &review.moves()[7];
    /// assert_eq!(last.reasons()[0].kind, ReasonKind::Ladder);
    /// assert_eq!(last.punishment()[..3], ["E3", "D4", "D5"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn reasons(&self) -> &[Reason] {
        &self.reasons
    }

    /// The opponent's best answer to the move, and the first few moves that follow. If a ladder is
    /// the reason for a mistake, this is the ladder.
    pub fn punishment(&self) -> &[String] {
        &self.punishment
    }

    /// The move that was played, and then its punishment.
    pub(crate) fn punished_line(&self) -> Vec<String> {
        [std::slice::from_ref(&self.played), &self.punishment].concat()
    }

    /// The number that mistakes are ranked by: the points lost if they are known, or else the loss.
    pub(crate) fn cost(&self) -> f64 {
        self.points_lost.unwrap_or(self.loss)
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

/// An agent that fails once it is told to stop, which ends the review.
struct Stoppable<'a> {
    agent: AnyAgent,
    monitor: &'a Monitor,
}

impl Agent<AnyGame> for Stoppable<'_> {
    fn choose(
        &mut self,
        game: &AnyGame,
        turn: &Turn<'_, AnyGame>,
    ) -> Result<Decision<AnyMove>, AgentError> {
        if self.monitor.is_stopped() {
            return Err(AgentError::new("the review was stopped"));
        }
        let turn = turn.for_game().with_stop(self.monitor.stop_flag());
        self.agent.choose(game, &turn)
    }
}

impl Review {
    /// Has an engine search each position of the record, within the limits in its spelling, such as
    /// `neural:playouts=40` for Go or `alphabeta:depth=6`. An engine with no limit takes a second
    /// for each position. `neural` and `mcts` then search the worst moves again, for longer.
    ///
    /// It fails if the engine does not play the game, or gives no scores, as `random` does.
    pub fn new(record: &Record, engine: &PlayerSpec, seed: u64) -> Result<Self, ReviewError> {
        Self::monitored(record, engine, seed, &Monitor::default())
    }

    /// Like [`Review::new`], with a monitor that counts the moves. It fails if the monitor stops it.
    pub fn monitored(
        record: &Record,
        engine: &PlayerSpec,
        seed: u64,
        monitor: &Monitor,
    ) -> Result<Self, ReviewError> {
        let agent = engine
            .agent(&record.position(0), seed)
            .map_err(|error| ReviewError(error.to_string()))?;
        let mut agent = Stoppable { agent, monitor };
        let review = review(record, &mut agent, None, 1, || monitor.count_one())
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
            self.is_mistake(reviewed) && side.is_none_or(|side| side == reviewed.color)
        };
        let mut mistakes: Vec<&MoveReview> = self.moves.iter().filter(is_mistake).collect();
        mistakes.sort_by(|a, b| b.cost().total_cmp(&a.cost()));
        mistakes
    }

    fn is_mistake(&self, reviewed: &MoveReview) -> bool {
        (reviewed.cost() > self.noise || reviewed.change_of_outcome.is_some())
            && reviewed.played != reviewed.best()
    }
}
