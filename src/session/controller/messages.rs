//! What a front end and the controller say to each other.

use std::time::Duration;

use crate::agent::Decision;
use crate::board::{Color, Point};
use crate::game::go::Rules;
use crate::game::{AnyMove, Count, MoveError, SetupError};
use crate::record::GameResult;
use crate::session::TimeControl;
use crate::util::InputError;

/// Where one side's moves come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Seat {
    /// Someone at this end, who may undo, resign, and have a say on dead stones.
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

#[derive(Clone, Debug)]
pub(crate) enum Command {
    /// The move of a person, or of a remote player.
    Play(AnyMove),
    PlayNamed(String),
    /// The move or the resignation of the engine whose turn it is.
    Decide(Box<Decision<AnyMove>>),
    /// A person gives up.
    Resign,
    /// Ends the game off the board, as by a forfeit or a clock, with a comment for the record.
    Declare(GameResult, String),
    /// A remark for the record, on the last move.
    Comment(String),

    /// Takes back a person's last move, and any reply.
    Undo,
    /// Takes back all but so many moves.
    TakeBack(usize),
    /// Plays on after so many moves. The later ones become a variation.
    Branch(usize),

    /// After two passes, the count is to stay open between programs too.
    AskProgramsToo,
    SetDead(Vec<Point>),
    /// Marks the chains on these points as dead, or as alive again.
    ToggleDead(Vec<Point>),
    Accept,
    /// Turns the count down, and plays on.
    Resume,

    /// Gives a side the move, even out of turn or after the end.
    GiveTurn(Color),
    /// Does that, and plays a move that some set of rules allows.
    Impose(Color, AnyMove),
    SetKomi(f64),
    SetRules(Rules),
    /// The stones that Black began with turn out to be part of a position, not a handicap.
    WithdrawHandicap,

    StartClocks(TimeControl),
    /// So much time has passed on the clock of the side to play.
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
    CountProposed,
    CountChanged,
    Ended {
        result: GameResult,
        comment: String,
    },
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
    /// There are only so many.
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
