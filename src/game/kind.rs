//! The games that gomaze hosts, and the choices made before each.

use super::abalone::{Abalone, Layout};
use super::go::{Go, Rules};
use super::othello::Othello;
use super::tictactoe::TicTacToe;
use super::{AnyGame, SetupError};
use crate::util::named_enum;

named_enum! {
    pub(crate) enum GameKind as "game" {
        Go = "go",
        Othello = "othello",
        TicTacToe = "tictactoe",
        Abalone = "abalone",
    }
}

/// What is `None` takes the game's default.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Setup {
    pub size: Option<u8>,
    pub komi: Option<f64>,
    pub handicap: Option<u8>,
    pub rules: Option<Rules>,
    pub layout: Option<Layout>,
}

/// One field of a [`Setup`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Setting {
    Size,
    Rules,
    Komi,
    Handicap,
    Layout,
}

impl GameKind {
    /// The settings that it heeds.
    pub fn settings(self) -> &'static [Setting] {
        match self {
            Self::Go => &[
                Setting::Size,
                Setting::Komi,
                Setting::Handicap,
                Setting::Rules,
            ],
            Self::Abalone => &[Setting::Layout],
            Self::Othello | Self::TicTacToe => &[],
        }
    }

    pub fn has(self, setting: Setting) -> bool {
        self.settings().contains(&setting)
    }

    pub fn start(self, setup: &Setup) -> Result<AnyGame, SetupError> {
        Ok(match self {
            Self::Go => Go::start(setup)?.into(),
            Self::Othello => Othello::default().into(),
            Self::TicTacToe => TicTacToe::default().into(),
            Self::Abalone => Abalone::new(setup.layout.unwrap_or(Layout::Standard)).into(),
        })
    }
}
