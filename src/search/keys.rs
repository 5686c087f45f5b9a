//! The settings of a search (its *keys*): the small choices on which textbooks differ.

use std::fmt;
use std::str::FromStr;

use super::grid::steps::Direction;
use crate::board::Point;
use crate::util::{named_enum, quote};

named_enum! {
    /// The name of a setting, as in `astar:ties=oldest`.
    pub(crate) enum Key as "key" {
        Heuristic = "heuristic",
        Weight = "weight",
        Ties = "ties",
        Order = "order",
        Goal = "goal",
        Reopen = "reopen",
        Requeue = "requeue",
        States = "states",
        Fog = "fog",
        Time = "time",
        Memory = "memory",
        Threads = "threads",
    }
}

named_enum! {
    /// The tie-break: which of several points of equal priority leaves the frontier first.
    ///
    /// See [`Method::with_ties`](super::Method::with_ties) for an example.
    #[non_exhaustive]
    pub enum Ties as "tie-break" {
        /// The point that was added last. This is the default.
        Newest = "newest",
        /// The point that was added first.
        Oldest = "oldest",
        /// The point with the lowest `h`, and of those the newest.
        LowH = "low-h",
        /// The point with the lowest `g`, and of those the newest.
        LowG = "low-g",
        /// In the order of their coordinates: A1, A2, and so on, and then B1.
        Alphabetical = "alphabetical",
        /// Row by row, from the top left.
        Reading = "reading",
    }
}

impl Ties {
    /// The second sort key on the frontier, lowest first. Points that are still tied are ordered by
    /// age.
    pub(crate) fn rank(self, point: Point, g: f64, h: f64) -> f64 {
        let x = u32::from(point.x);
        let y = u32::from(point.y);
        match self {
            Self::Newest | Self::Oldest => 0.0,
            Self::LowH => h,
            Self::LowG => g,
            Self::Alphabetical => (x << 16 | (0xFFFF - y)).into(),
            Self::Reading => (y << 16 | x).into(),
        }
    }
}

named_enum! {
    /// When a search tests whether a point is a goal.
    ///
    /// See [`Method::with_goal_test`](super::Method::with_goal_test) for an example.
    #[non_exhaustive]
    pub enum GoalTest as "goal test" {
        /// When the point is reached (generated). A goal then goes to the front of the frontier.
        Early = "early",
        /// When the point leaves the frontier. A* and Dijkstra need this to find a shortest path.
        Late = "late",
    }
}

/// The order in which a point's neighbours are added to the frontier.
///
/// Parse one from text such as `URDL`, `NESW`, `left-right-up-down` or `N-NE-E-SE-S-SW-W-NW`.
/// Diagonals that the text leaves out come last. The default is `N-E-S-W-NE-SE-SW-NW`.
///
/// ```
/// use gomaze::search::NeighbourOrder;
///
/// assert_eq!("URDL".parse(), Ok(NeighbourOrder::default()));
/// assert!("URD".parse::<NeighbourOrder>().is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NeighbourOrder(pub(crate) [Direction; 8]);

/// Why a text is not a [`NeighbourOrder`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}; write each of the four once, as in URDL, NESW or N-NE-E-SE-S-SW-W-NW")]
pub struct NeighbourOrderError(String);

impl NeighbourOrder {
    pub(crate) fn names(self, has_diagonals: bool) -> Vec<String> {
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
    type Err = NeighbourOrderError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let words: Vec<&str> = match text.split(['-', '/', '+', ' ']).collect::<Vec<_>>()[..] {
            [letters] => letters.split_inclusive(|_| true).collect(),
            ref words => words.to_vec(),
        };
        let mut order = Vec::new();
        for word in words {
            match Direction::named(word) {
                None => {
                    return Err(NeighbourOrderError(format!(
                        "{} is not a direction",
                        quote(word)
                    )));
                }
                Some(direction) if order.contains(&direction) => {
                    return Err(NeighbourOrderError(format!("{} comes twice", quote(word))));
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
            return Err(NeighbourOrderError(format!("{missing} is missing")));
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

    /// Reads a direction such as `U`, `up`, `N` or `North`, a pair such as `NE`, `up-right` or
    /// `north_east`, or an arrow.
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
            let first = straight(first)?;
            let second = straight(second.trim_start_matches(['-', '_', ' ']))?;
            [-1, 1]
                .into_iter()
                .find(|&turn_sign| first.turn(2 * turn_sign) == second)
                .map(|turn_sign| first.turn(turn_sign))
        };
        straight(word).or_else(|| (1..=5).find_map(diagonal))
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::COMPASS[self.index()])
    }
}
