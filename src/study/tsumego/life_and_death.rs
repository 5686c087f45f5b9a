//! The public face of the solver for life and death.

use std::time::Duration;

use super::SolvedProblem;
use crate::agent::tsumego::{self, Hints, Limits, NoProblem};
use crate::board::{Color, Point, Region};
use crate::game::Scoring;
use crate::game::go::{Go, Move};
use crate::study::export::{self, ExportError};
use crate::util::Monitor;

/// What to ask about a position. Whatever is left out is worked out from the stones.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Question {
    /// A stone of the chain at stake.
    pub target: Option<Point>,
    /// Two opposite corners of the rectangle in which the fight takes place.
    pub region: Option<[Point; 2]>,
    /// How long to search for a proof. The default is 5 s.
    pub time: Duration,
}

impl Default for Question {
    fn default() -> Self {
        Self {
            target: None,
            region: None,
            time: Duration::from_secs(5),
        }
    }
}

/// Why a position asks no question of life and death.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct QuestionError(String);

/// A life-and-death problem, solved for the side to play.
///
/// ```
/// use gomaze::Monitor;
/// use gomaze::board::Point;
/// use gomaze::game::AnyGame;
/// use gomaze::record::Record;
/// use gomaze::study::{LifeAndDeath, Question};
///
/// // White has three points in a row, and Black is to play.
/// let sgf = b"(;SZ[9]AW[ab][bb][cb][db][da]AB[ac][bc][cc][dc][ec][eb][ea])";
/// let AnyGame::Go(game) = Record::from_sgf(sgf, 1)?.position(0) else { unreachable!() };
/// let solved = LifeAndDeath::solve(&game, &Question::default(), &Monitor::default())?;
/// assert_eq!(solved.status(), Some("dead"));
/// assert_eq!(solved.right_moves(), [Point::new(1, 0)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct LifeAndDeath(SolvedProblem);

impl LifeAndDeath {
    /// Searches until there is a proof, the time is up, or `monitor` stops it.
    pub fn solve(game: &Go, question: &Question, monitor: &Monitor) -> Result<Self, QuestionError> {
        let size = game.board().size();
        let corners = question.region.into_iter().flatten();
        let mut named = corners.clone().chain(question.target);
        if let Some(point) = named.find(|&point| !size.contains(point)) {
            return Err(QuestionError(format!("{point} is off the {size} board")));
        }
        let hints = Hints {
            target: question.target,
            region: Region::round(corners),
        };
        let limits = Limits {
            time: Some(question.time),
            positions: None,
            stop: Some(monitor.stop_flag()),
        };
        let mut game = game.clone();
        game.resume();
        let solution = tsumego::solve(&game, hints, limits).map_err(|why| {
            QuestionError(match why {
                NoProblem::NothingAtStake => format!("{why}; name a stone as the target"),
                _ => why.to_string(),
            })
        })?;
        Ok(Self(SolvedProblem { game, solution }))
    }

    /// What becomes of the stones at stake if both sides play their best: `dead`, `ko`, `seki` or
    /// `alive`. It is `None` if no proof came in time.
    pub fn status(&self) -> Option<&'static str> {
        self.0.solution.status.map(tsumego::Status::name)
    }

    /// The side whose stones are at stake.
    pub fn defender(&self) -> Color {
        self.0.solution.problem.defender
    }

    /// The stones at stake.
    pub fn target(&self) -> &[Point] {
        &self.0.solution.problem.target
    }

    /// The first of the right moves. Without a proof it is a guess.
    pub fn best_move(&self) -> Option<Point> {
        self.0.solution.best
    }

    /// Every first move that was proven to get the status. There are none if the move does not matter.
    pub fn right_moves(&self) -> &[Point] {
        &self.0.solution.right
    }

    /// The main line of the proof.
    pub fn line(&self) -> &[Move] {
        &self.0.solution.line
    }

    /// The verdict, the moves and what the proof assumes, for people to read.
    pub fn sentences(&self) -> Vec<String> {
        let solved = &self.0;
        [
            vec![solved.verdict(), solved.proof()],
            solved.moves(),
            vec![solved.assumptions()],
        ]
        .concat()
    }

    /// The problem beside its main line, as a file with this extension: `svg` or `png`.
    pub fn export(&self, extension: &str) -> Result<Vec<u8>, ExportError> {
        export::checked(extension, &["svg", "png"], || {
            self.0.figure().draw().encode(extension)
        })
    }
}
