//! The [`Game`] trait, and the rules of each game.

pub mod abalone;
mod any;
mod board_setup;
pub(crate) mod clock;
mod describe;
mod evaluate;
pub mod go;
mod kind;
mod knowledge;
mod notation;
pub mod othello;
mod perft;
mod scoring;
mod setup;
pub mod tictactoe;

use std::fmt::Debug;

pub use any::{AnyGame, AnyMove};
pub(crate) use any::{BuiltInGame, typed};
pub(crate) use board_setup::{BoardSetup, Shape, Stones, position_marks};
pub(crate) use describe::{Describe, MoveHelp};
pub use evaluate::{Criterion, Evaluate, Phase, Solved, Style};
pub(crate) use kind::GameKind;
pub use knowledge::Knowledge;
pub(crate) use notation::Notation;
pub use perft::perft;
pub(crate) use scoring::{Count, Ownership, Scoring};
pub(crate) use setup::{Setting, Setup};

use crate::board::{Color, PointError};
use crate::util::quote;

/// A position in a game for two, with no luck and nothing hidden. Agents see no more than this.
pub trait Game: Clone + Send + Sync + 'static {
    /// One move. Where a side must pass, the pass is a move.
    type Move: Copy + Eq + Debug + Send + Sync;

    /// The side whose turn it is. Every move hands the turn to the other side.
    fn to_play(&self) -> Color;

    /// Appends the legal moves: at least one, or none if the game is over.
    fn legal_moves(&self, moves: &mut Vec<Self::Move>);

    /// Plays a move that is known to be legal. Check others with [`Game::check_move`].
    fn play(&mut self, mv: Self::Move);

    /// Black's lead once the game is over: negative if White won, and 0 for a draw.
    fn final_score(&self) -> Option<f64>;

    /// A move as people write it.
    fn move_name(&self, mv: Self::Move) -> String;

    /// Reads a move and checks that it is legal here.
    fn parse_move(&self, text: &str) -> Result<Self::Move, MoveError> {
        let is_named = |&mv: &Self::Move| self.move_name(mv).eq_ignore_ascii_case(text.trim());
        let unknown = || MoveError::new(format!("{} is not a legal move", quote(text)));
        self.moves().into_iter().find(is_named).ok_or_else(unknown)
    }

    /// Checks that a move is legal here, whatever made it.
    ///
    /// ```
    /// use gomaze::board::Point;
    /// use gomaze::game::{Game, go::{Go, Move}};
    ///
    /// let (mut game, centre) = (Go::new(9, 7.5)?, Move::Place(Point::new(4, 4)));
    /// game.check_move(centre)?;
    /// game.play(centre);
    /// assert_eq!(game.check_move(centre).unwrap_err().to_string(), "E5 is occupied");
    /// assert!(game.check_move(Move::Place(Point::new(40, 4))).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn check_move(&self, mv: Self::Move) -> Result<(), MoveError> {
        let illegal = || MoveError::new(format!("{mv:?} is not a legal move"));
        self.moves().contains(&mv).then_some(()).ok_or_else(illegal)
    }

    /// Appends the moves that random play chooses from, so that random games end.
    fn sensible_moves(&self, moves: &mut Vec<Self::Move>) {
        self.legal_moves(moves);
    }

    /// The legal moves, in a new list.
    fn moves(&self) -> Vec<Self::Move> {
        let mut moves = Vec::new();
        self.legal_moves(&mut moves);
        moves
    }
}

/// Why a move cannot be played, in words for a player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct MoveError(String);

impl MoveError {
    /// An error with this message.
    pub fn new(why: impl Into<String>) -> Self {
        Self(why.into())
    }

    pub(crate) fn game_over() -> Self {
        Self::new("the game is over")
    }
}

impl From<PointError> for MoveError {
    fn from(error: PointError) -> Self {
        Self(error.to_string())
    }
}

/// Why a game cannot start as asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SetupError(pub(crate) String);
