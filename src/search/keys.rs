//! The small choices on which textbooks differ.

use std::fmt;
use std::str::FromStr;

use super::grid::steps::{Cost, Direction};
use crate::board::Point;
use crate::util::{named_enum, quote};

named_enum! {
    /// Which of several equally good points comes off the frontier first.
    pub(crate) enum Ties as "tie-break" {
        Newest = "newest",
        Oldest = "oldest",
        LowH = "low-h",
        LowG = "low-g",
        /// A1, A2, and so on to B1.
        Alphabetical = "alphabetical",
        /// Row by row, from the top left.
        Reading = "reading",
    }
}

impl Ties {
    /// The lower wins. Any tie that is left goes by age.
    pub(crate) fn rank(self, point: Point, g: Cost, h: Cost) -> Cost {
        let (x, y) = (Cost::from(point.x), Cost::from(point.y));
        match self {
            Self::Newest | Self::Oldest => 0,
            Self::LowH => h,
            Self::LowG => g,
            Self::Alphabetical => x << 16 | (0xFFFF - y),
            Self::Reading => y << 16 | x,
        }
    }
}

named_enum! {
    /// When a search stops.
    pub(crate) enum GoalTest as "goal test" {
        /// The goal jumps the queue as soon as it is reached.
        Early = "early",
        /// The goal waits its turn.
        Late = "late",
    }
}

/// The order in which a point's neighbours are added to the frontier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NeighbourOrder(pub(crate) [Direction; 8]);

impl NeighbourOrder {
    pub fn names(self, has_diagonals: bool) -> Vec<String> {
        self.0
            .iter()
            .filter(|direction| has_diagonals || !direction.is_diagonal())
            .map(Direction::to_string)
            .collect()
    }
}

impl Default for NeighbourOrder {
    fn default() -> Self {
        Self(std::array::from_fn(Direction::from_index))
    }
}

impl FromStr for NeighbourOrder {
    type Err = String;

    /// `URDL`, `NESW`, `left-right-up-down` or `N-NE-E-SE-S-SW-W-NW`. Diagonals that are left out come last.
    fn from_str(text: &str) -> Result<Self, String> {
        let words: Vec<&str> = match text.split(['-', '/', '+', ' ']).collect::<Vec<_>>()[..] {
            [letters] => letters.split_inclusive(|_| true).collect(),
            ref words => words.to_vec(),
        };
        let advice = "write each of the four once, as in URDL, NESW or N-NE-E-SE-S-SW-W-NW";
        let mut order = Vec::new();
        for word in words {
            match Direction::named(word) {
                None => return Err(format!("{} is not a direction; {advice}", quote(word))),
                Some(direction) if order.contains(&direction) => {
                    return Err(format!("{} comes twice; {advice}", quote(word)));
                }
                Some(direction) => order.push(direction),
            }
        }
        let rest: Vec<_> = Self::default()
            .0
            .into_iter()
            .filter(|one| !order.contains(one))
            .collect();
        if let Some(missing) = rest.iter().find(|direction| !direction.is_diagonal()) {
            return Err(format!("{missing} is missing; {advice}"));
        }
        Ok(Self(
            [order, rest]
                .concat()
                .try_into()
                .expect("each direction is there once"),
        ))
    }
}

impl Direction {
    const COMPASS: [&str; 8] = ["N", "E", "S", "W", "NE", "SE", "SW", "NW"];

    /// `U`, `up`, `N` or `North`; or two such, as in `NE`, `up-right` or `north_east`; or an arrow.
    pub(crate) fn named(word: &str) -> Option<Self> {
        const NAMES: [[&str; 5]; 4] = [
            ["north", "up", "n", "u", "^"],
            ["east", "right", "e", "r", ">"],
            ["south", "down", "s", "d", "v"],
            ["west", "left", "w", "l", "<"],
        ];
        if let Some(index) = ["↑", "→", "↓", "←", "↗", "↘", "↙", "↖"]
            .iter()
            .position(|&arrow| arrow == word)
        {
            return Some(Self::from_index(index));
        }
        let straight = |word: &str| {
            let is_named =
                |names: &[&str; 5]| names.iter().any(|name| name.eq_ignore_ascii_case(word));
            NAMES.iter().position(is_named).map(Self::from_index)
        };
        let diagonal = |cut: usize| {
            let (first, second) = word.split_at_checked(cut)?;
            let (first, second) = (
                straight(first)?,
                straight(second.trim_start_matches(['-', '_', ' ']))?,
            );
            [-1, 1]
                .into_iter()
                .find(|&hand| first.turn(2 * hand) == second)
                .map(|hand| first.turn(hand))
        };
        straight(word).or_else(|| (1..=5).find_map(diagonal))
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::COMPASS[self.index()])
    }
}
