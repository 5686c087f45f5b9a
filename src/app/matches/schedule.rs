//! The schedule of a match: which two players play each game, and with which colours.

use crate::board::Color;

/// Games come in rounds. In each, every pairing plays two games in a row, one with each colour, so
/// a longer schedule begins like a shorter one.
#[derive(Clone, Debug)]
pub(crate) struct Schedule {
    /// The players of each pairing, A and then B.
    pub pairings: Vec<[usize; 2]>,
    /// The number of games for each pairing.
    pub games: u32,
}

/// A game's place in the schedule.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub pairing: usize,
    /// The number of the round, from 0.
    pub round: u32,
    pub color_of_a: Color,
}

impl Schedule {
    /// In a gauntlet, the first player meets each of the others. Otherwise every player meets every
    /// other (a round robin).
    pub fn new(players: usize, is_gauntlet: bool, games: u32) -> Self {
        let first_players = if is_gauntlet { 1 } else { players };
        Self {
            pairings: (0..first_players)
                .flat_map(|a| (a + 1..players).map(move |b| [a, b]))
                .collect(),
            games,
        }
    }

    pub fn total(&self) -> u64 {
        self.pairings.len() as u64 * u64::from(self.games)
    }

    /// Finds the place of a game in the schedule. Games are numbered from 1.
    pub(super) fn slot(&self, number: u32) -> Slot {
        let pair = (number - 1) / 2;
        let pairings = self.pairings.len() as u32;
        let color_of_a = if number % 2 == 1 {
            Color::Black
        } else {
            Color::White
        };
        Slot {
            pairing: (pair % pairings) as usize,
            round: pair / pairings,
            color_of_a,
        }
    }

    /// The number of the game after this one, or `None` at the end. Pass 0 to get the first game.
    pub(super) fn after(&self, number: u32) -> Option<u32> {
        (number + 1..=number + 2).find(|&next| {
            let Slot {
                round, color_of_a, ..
            } = self.slot(next);
            2 * round + (color_of_a.index() as u32) < self.games
        })
    }
}
