//! The words that describe a game of Abalone to its players.

use super::{Abalone, MAX_MOVES};
use crate::game::{Describe, MoveHelp};

impl Describe for Abalone {
    fn title(&self) -> String {
        "Abalone".to_owned()
    }

    fn tally(&self) -> String {
        format!(
            "Lost: Black {}, White {} ({}/{MAX_MOVES})",
            self.lost[0], self.lost[1], self.moves_made
        )
    }

    fn move_help(&self) -> MoveHelp {
        MoveHelp {
            sample: "c3d4",
            typed: "move in line: the rear marble, and where it goes\n\
                move sideways, as in c3c5d4: both ends, and where the first goes\n\
                (a cell is a row and a diagonal; each number heads one that runs down and right)",
            clicked: "click marbles, then where to",
        }
    }
}
