//! Names a set of stones in a sentence.

use std::fmt;

use crate::board::Point;
use crate::game::go::Go;

/// Stones as a noun phrase: "Black's stone at C3", or "White's 5 stones at Q16".
pub(super) struct Phrase {
    text: String,
    is_plural: bool,
}

impl Phrase {
    /// The stones must be on the board, and of one colour. Many are named by the first of them.
    pub fn new(game: &Go, stones: &[Point]) -> Self {
        let name = |stone: Point| game.board().size().name(stone);
        let owner = game.stone(stones[0]).map_or("", |color| color.title());
        let text = match *stones {
            [only] => format!("{owner}'s stone at {}", name(only)),
            [one, other] => format!("{owner}'s stones at {} and {}", name(one), name(other)),
            _ => format!("{owner}'s {} stones at {}", stones.len(), name(stones[0])),
        };
        Self {
            text,
            is_plural: stones.len() > 1,
        }
    }

    /// The word that agrees with the phrase in number.
    pub fn word<'a>(&self, singular: &'a str, plural: &'a str) -> &'a str {
        if self.is_plural { plural } else { singular }
    }

    pub fn are(&self) -> &str {
        self.word("is", "are")
    }

    pub fn them(&self) -> &str {
        self.word("it", "them")
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
