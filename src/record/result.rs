//! How a game ended.

use std::fmt;

use crate::board::Color;
use crate::util::round_to;

/// How a game ended. It prints as SGF has it: `B+3.5`, `W+R` or `0`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum GameResult {
    /// The game was decided on the board, with this lead for Black.
    Counted(f64),
    /// The other side gave up.
    Resignation {
        /// The side that won.
        winner: Color,
    },
    /// The other side failed, or broke a rule.
    Forfeit {
        /// The side that won.
        winner: Color,
    },
    /// The other side ran out of time.
    Timeout {
        /// The side that won.
        winner: Color,
    },
}

impl GameResult {
    /// The side that won, or `None` for a draw.
    pub fn winner(self) -> Option<Color> {
        match self {
            Self::Counted(0.0) => None,
            Self::Counted(lead) => Some(if lead > 0.0 {
                Color::Black
            } else {
                Color::White
            }),
            Self::Resignation { winner } | Self::Forfeit { winner } | Self::Timeout { winner } => {
                Some(winner)
            }
        }
    }

    /// The part of SGF's text that follows the plus sign.
    pub(crate) fn margin(self) -> String {
        match self {
            // Rounded, since an area less a komi such as 6.1 is not exact in binary.
            Self::Counted(lead) => round_to(lead.abs(), 6).to_string(),
            Self::Resignation { .. } => "R".to_owned(),
            Self::Forfeit { .. } => "F".to_owned(),
            Self::Timeout { .. } => "T".to_owned(),
        }
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.winner() {
            Some(winner) => write!(f, "{}+{}", winner.letter(), self.margin()),
            None => f.write_str("0"),
        }
    }
}
