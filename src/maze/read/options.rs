//! What a person can say about a maze file. It wins over the file, and settles any doubt.

use std::str::FromStr;

use crate::maze::MAX_SIDE;
use crate::util::named_enum;

named_enum! {
    /// What the spaces in a drawn board are.
    pub(crate) enum Spaces as "meaning of spaces" {
        Floor = "floor",
        Gaps = "gaps",
    }
}

/// How far a robot's centre keeps from the walls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Radius {
    Points(f64),
    Metres(f64),
}

impl FromStr for Radius {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let length = |text: &str| {
            let length = text
                .trim()
                .parse()
                .ok()
                .filter(|length| (0.0..=MAX_SIDE.into()).contains(length));
            length.ok_or_else(|| format!("write 0 to {MAX_SIDE} points, or metres as 0.3m"))
        };
        match text.strip_suffix('m') {
            Some(metres) => length(metres).map(Self::Metres),
            None => length(text).map(Self::Points),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct ReadOptions {
    pub start: Option<String>,
    pub goals: Vec<String>,
    /// There may be several goals, of which the nearest wins.
    pub any_goal: bool,
    pub diagonal: Option<bool>,
    /// Marks or tile numbers.
    pub walls: Vec<String>,
    pub floors: Vec<String>,
    /// Numbers are the cost of stepping onto a point.
    pub costs: bool,
    pub spaces: Option<Spaces>,
    /// Which of several boards in one file, from 1.
    pub index: Option<usize>,
    pub radius: Option<Radius>,
}

impl ReadOptions {
    /// From comma lists of the marks that are walls, and of those that are floor.
    #[cfg(feature = "pages")]
    pub fn with_marks(walls: &[String], floors: &[String]) -> anyhow::Result<Self> {
        let split = |list: &String| match list.as_str() {
            // A comma on its own is a mark.
            "," | "" => vec![list.clone()],
            _ => list
                .split(',')
                .filter(|mark| !mark.is_empty())
                .map(str::to_owned)
                .collect(),
        };
        let [walls, floors] =
            [walls, floors].map(|lists| lists.iter().flat_map(split).collect::<Vec<_>>());
        if let Some(both) = walls.iter().find(|mark| floors.contains(mark)) {
            anyhow::bail!("{both:?} cannot be both --wall and --floor");
        }
        Ok(Self {
            walls,
            floors,
            ..Self::default()
        })
    }

    /// Whether it says what any mark means.
    pub fn explains_marks(&self) -> bool {
        self.costs || !self.walls.is_empty() || !self.floors.is_empty()
    }
}
