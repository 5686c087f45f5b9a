//! How strong an opponent a person asks for: a numbered level, or a named one such as `club`.

use std::fmt;
use std::str::FromStr;

use crate::agent::Lookahead;
use crate::util::named_enum;

named_enum! {
    pub(crate) enum NamedLevel as "strength" {
        Beginner = "beginner",
        Casual = "casual",
        Keen = "keen",
        Club = "club",
        Strong = "strong",
        Expert = "expert",
        Strongest = "strongest",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strength {
    /// The lookahead agent's level in Go, and alpha-beta's depth in the other games.
    Level(u8),
    Named(NamedLevel),
}

impl Strength {
    /// The named strengths, and then the levels.
    pub fn all() -> impl Iterator<Item = Self> {
        NamedLevel::ALL
            .iter()
            .copied()
            .map(Self::Named)
            .chain((1..=Lookahead::MAX_LEVEL).map(Self::Level))
    }

    pub fn choices() -> String {
        format!(
            "1 to {}, or {}",
            Lookahead::MAX_LEVEL,
            NamedLevel::NAMES.join(", ")
        )
    }
}

impl FromStr for Strength {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_meant = |strength: &Self| strength.to_string().eq_ignore_ascii_case(text.trim());
        Self::all()
            .find(is_meant)
            .ok_or_else(|| format!("a level is {}", Self::choices()))
    }
}

impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level(level) => level.fmt(f),
            Self::Named(named_level) => named_level.fmt(f),
        }
    }
}
