//! How a game ends, and how it is counted. The default methods suit a game that its own rules end,
//! and in which each stone counts one point.

use super::{BoardSetup, SetupError, Stones};
use crate::board::{Color, Grid, Point};

pub(crate) trait Scoring: BoardSetup {
    /// Whether the players end it by passing, and then agree on which stones are dead. In any
    /// other game, only a side that has no move passes.
    fn ends_by_agreement(&self) -> bool {
        false
    }

    /// Lets play go on after such an end.
    fn resume(&mut self) {}

    /// After so many moves, a game that may never end is counted as it stands.
    fn move_limit(&self) -> Option<usize> {
        None
    }

    /// Whether a win is by so many points, not just a win.
    fn has_margin(&self) -> bool {
        true
    }

    /// The points given to White, in a game that has komi.
    fn komi_if_any(&self) -> Option<f64> {
        None
    }

    fn try_set_komi(&mut self, _points: f64) -> Result<(), SetupError> {
        Err(SetupError("this game has no komi".to_owned()))
    }

    /// Says how many stones Black was given, which some rules make up for.
    fn set_handicap(&mut self, _stones: u16) {}

    /// Whether it costs points to capture dead stones, so that even engines leave them.
    fn leaves_dead_stones(&self) -> bool {
        false
    }

    /// The side whose area each point is, with these stones dead.
    fn owners_without(&self, _dead: &[Point]) -> Stones {
        self.stones()
    }

    /// The stones that live or die with the one on a point; none if it is empty.
    fn chain_at(&self, _point: Point) -> Vec<Point> {
        Vec::new()
    }

    /// Black's area less White's as the board stands, whatever the rules count.
    fn lead_in_area(&self) -> i32 {
        self.owners_without(&[])
            .cells()
            .iter()
            .flatten()
            .map(|owner| owner.sign())
            .sum()
    }

    fn count(&self, dead: Vec<Point>) -> Count {
        Count {
            owners: self.owners_without(&dead),
            dead,
            prisoners: None,
            komi: None,
            handicap_points: 0,
        }
    }

    /// Counts with each side's territory as it is marked.
    fn count_marked(&self, _marks: &Stones) -> Count {
        self.count(Vec::new())
    }
}

/// A board, counted.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Count {
    pub dead: Vec<Point>,
    /// The side that each point counts for.
    pub owners: Stones,
    /// The prisoners that each side has taken, dead stones included, if the rules count them.
    pub prisoners: Option<[u32; 2]>,
    pub komi: Option<f64>,
    /// The points that White gets for Black's handicap stones.
    pub handicap_points: u16,
}

impl Count {
    /// A side's points on the board.
    pub fn area(&self, color: Color) -> i32 {
        self.owners
            .cells()
            .iter()
            .filter(|&&owner| owner == Some(color))
            .count() as i32
    }

    pub fn total(&self, color: Color) -> f64 {
        let prisoners = self
            .prisoners
            .map_or(0, |prisoners| prisoners[color.index()]);
        let given = self.komi.unwrap_or(0.0) + f64::from(self.handicap_points);
        f64::from(self.area(color))
            + f64::from(prisoners)
            + if color == Color::White { given } else { 0.0 }
    }

    /// Black's lead.
    pub fn lead(&self) -> f64 {
        self.total(Color::Black) - self.total(Color::White)
    }
}

/// For each point, from 1 if Black is sure to end up with it to −1 if White is.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Ownership(pub Grid<f32>);

impl Ownership {
    /// The side that gets a point at least three times in four.
    pub fn likely_owner(&self, point: Point) -> Option<Color> {
        Color::ALL
            .iter()
            .copied()
            .find(|color| self.0[point] * color.sign() as f32 >= 0.5)
    }
}
