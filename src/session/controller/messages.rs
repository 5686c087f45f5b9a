//! What a front end and the controller say to each other.

use std::time::Duration;

use super::Choice;
use crate::agent::Decision;
use crate::board::{Color, Point};
use crate::game::clock::TimeControl;
use crate::game::go::Rules;
use crate::game::{AnyMove, Count, MoveError, SetupError};
use crate::record::GameResult;
use crate::session::trainer::Report;
use crate::util::InputError;

/// Where one side's moves come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Seat {
    /// A person at this computer, who may undo, resign, and decide which stones are dead.
    Person,
    Engine,
    /// Another program, or a server that speaks for it.
    Remote,
}

/// What the game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stage<'a> {
    ToMove(Color, Seat),
    /// A person is to accept this count, correct it, or play on.
    Counting(&'a Count),
    Over(GameResult),
}

/// A movement of the cursor through the record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    /// Forward by this many moves, or back if it is negative.
    By(isize),
    /// To the position after this many moves, or to the last position if there are fewer.
    To(usize),
    /// One move forward, into the variation with this index.
    Into(usize),
}

#[derive(Clone, Debug)]
pub(crate) enum Command {
    /// The move of a person or of a remote player, in the position on show.
    Play(AnyMove),
    PlayNamed(String),
    /// The move or the resignation of the engine whose turn it is.
    Decide(Box<Decision<AnyMove>>),
    /// A person gives up. The trainer then shows the answer.
    Resign,
    /// Ends the game off the board, as by a forfeit or a clock, with a comment for the record.
    Declare(GameResult, String),
    /// A remark for the record, on the last move.
    Comment(String),

    /// Takes back a person's last move, and any reply. While browsing, it only steps back.
    Undo,
    /// Takes back moves until this many are left.
    TakeBack(usize),

    /// Shows another position of the record.
    Step(Step),
    /// Continues the game from the position on show. Any later moves become a variation. It is
    /// also the answer that keeps a move that the coach has warned of.
    PlayOn,
    /// Makes any trial moves part of the game, so that they are saved.
    KeepTrial,

    /// Asks for the answer to a problem.
    Hint,
    /// Goes back to the question of the trainer's problem.
    Retry,
    ChooseProblem(Choice),

    /// Makes the count after two passes wait for agreement, even if both players are programs.
    AskProgramsToo,
    SetDead(Vec<Point>),
    /// Marks the chains on these points as dead, or as alive again.
    ToggleDead(Vec<Point>),
    Accept,
    /// Turns the count down, and plays on.
    Resume,

    /// Gives a side the move, even out of turn or after the end.
    GiveTurn(Color),
    /// Gives a side the move, and plays it if any set of rules allows it.
    Impose(Color, AnyMove),
    SetKomi(f64),
    SetRules(Rules),
    /// The stones that Black began with turn out to be part of a position, not a handicap.
    WithdrawHandicap,

    StartClocks(TimeControl),
    /// This much time has passed on the clock of the side to play.
    Elapse(Duration),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Event {
    /// This entry of the record was played. A forced move is a pass that nobody was asked for.
    Moved {
        index: usize,
        is_forced: bool,
    },
    /// Moves were taken back, or play goes on after an end.
    Reopened,
    /// Another position is on show. In a problem, a known answer is followed by its reply.
    CursorMoved {
        includes_reply: bool,
    },
    /// The record's moves are now those of another line of its tree.
    LineChanged,
    /// The next move is one that the record does not have.
    LeftRecord(Departure),
    TrialKept,
    /// The trainer has set another problem.
    ProblemSet,
    Reported(Report),
    /// A hint was asked for, and only the analyst can give one.
    AnalystWanted,
    /// The coach has found a blunder, and waits for an answer.
    CoachWarned,
    CountProposed,
    CountChanged,
    Ended {
        result: GameResult,
        comment: String,
    },
}

/// What it means that a move leaves the record.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Departure {
    /// The move is a trial, which is not saved unless it is kept.
    Trial,
    /// The move, with this name, is a trial that the problem does not list as an answer.
    WrongAnswer(String),
    /// The game against an engine goes on from the move.
    NewLine,
}

/// Why a command was not carried out.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Refusal {
    Over,
    Counting,
    NotCounting,
    EnginesTurn,
    NothingToUndo,
    NobodyToResign,
    NoStone(Point),
    AgainstEveryRule,
    NotTraining,
    SolverAtWork,
    CoachIsWaiting,
    AlreadySolved,
    ProblemKeepsNoMoves,
    /// Holds the number of games in the file too.
    NoSuchProblem(Choice, usize),
    UnreadableProblem(usize, InputError),
    /// Holds the number of variations that there are.
    NoSuchVariation(usize),
    /// A line of the record cannot be played through.
    Record(InputError),
    /// The game's own rules refuse it.
    Move(MoveError),
    Setup(SetupError),
}

impl From<MoveError> for Refusal {
    fn from(why: MoveError) -> Self {
        Self::Move(why)
    }
}

impl From<SetupError> for Refusal {
    fn from(why: SetupError) -> Self {
        Self::Setup(why)
    }
}
