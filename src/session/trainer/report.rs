//! What the trainer has to say, as data.

use crate::agent::tsumego::Status;
use crate::board::{Color, Point};
use crate::game::AnyMove;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Report {
    Try(AnyMove, Verdict),
    Hint(Advice),
    /// The person gave up, and the answer is played out.
    Answer(Advice),
}

impl Report {
    /// The move to point at on the board.
    pub fn hinted_move(self) -> Option<AnyMove> {
        match self {
            Self::Hint(Advice::Move(mv, _) | Advice::Guess(mv))
            | Self::Answer(Advice::Guess(mv)) => Some(mv),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Verdict {
    /// The move is right, and the problem goes on after the reply.
    Right(Basis),
    Solved(Basis),
    Wrong(Basis),
    /// The move is neither right nor wrong, because a pass gets the same result.
    Settled(Fate),
    CannotTell(Doubt),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Advice {
    Move(AnyMove, Basis),
    /// No proof came in time, and this move looks likeliest.
    Guess(AnyMove),
    /// No move is needed, or none helps.
    Settled(Fate),
    None(Doubt),
}

/// How the trainer knows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Basis {
    Proof(Fate),
    /// The file marks the line as right or as wrong.
    Marks,
    /// The file does not mark the line. By custom, its first line is the answer and the others fail.
    Order,
    /// The problem is a mistake from a game, and its review has the move.
    Review,
    /// In such a problem, the engine expects the move to lose so many points.
    Estimate(f64),
}

/// What the solver proved of the stones at stake.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fate {
    pub status: Status,
    pub defender: Color,
    /// One of the stones, to name them by.
    pub stone: Point,
    /// Whether the question is the capture of one chain, rather than the life of a group.
    pub is_capture: bool,
}

/// Why the solver has no verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Doubt {
    OutOfTime,
    NothingAtStake,
    /// A mistake from a game has no better move to compare a try with.
    NoAnswerInFile,
    /// Its proof contradicts the file's answers, so the file probably asks another question.
    DisagreesWithFile,
}
