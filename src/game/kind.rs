//! The names of the built-in games.

use crate::util::named_enum;

named_enum! {
    pub(crate) enum GameKind as "game" {
        Go = "go",
        Othello = "othello",
        TicTacToe = "tictactoe",
        Abalone = "abalone",
    }
}
