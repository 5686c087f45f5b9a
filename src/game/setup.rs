//! The choices that are made before a game, and the starting position that they give.

use super::abalone::{Abalone, Layout};
use super::go::{DEFAULT_KOMI, DEFAULT_SIZE, Go, Rules};
use super::othello::Othello;
use super::tictactoe::TicTacToe;
use super::{AnyGame, GameKind, SetupError};

/// Black's first move is worth a point less when stones do not count.
const TERRITORY_KOMI: f64 = 6.5;
/// The handicap stones even the game out, so komi only breaks ties.
const HANDICAP_KOMI: f64 = 0.5;

/// The choices before a game. A field that is `None` takes the game's default.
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
    /// The settings that apply to this game.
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

impl Go {
    /// The komi that a game gets unless another is asked for: 7.5, or 6.5 where territory is
    /// counted, or 0.5 with a handicap.
    pub fn usual_komi(rules: Rules, has_handicap: bool) -> f64 {
        if has_handicap {
            HANDICAP_KOMI
        } else if rules.counts_territory() {
            TERRITORY_KOMI
        } else {
            DEFAULT_KOMI
        }
    }

    pub(crate) fn start(setup: &Setup) -> Result<Self, SetupError> {
        let handicap = setup.handicap.filter(|&stones| stones > 0);
        let rules = setup.rules.unwrap_or(Rules::Area);
        let usual_komi = Self::usual_komi(rules, handicap.is_some());
        let size = setup.size.unwrap_or(DEFAULT_SIZE);
        let game = Self::new(size, setup.komi.unwrap_or(usual_komi))?.with_rules(rules);
        match handicap {
            Some(stones) => game.with_handicap(stones),
            None => Ok(game),
        }
    }
}
