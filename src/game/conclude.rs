//! How a game ends, and how it is counted. The defaults are for one that its rules end, and in
//! which each stone counts a point.

use super::{Arrange, SetupError, Stones};
use crate::board::{Color, Grid, Point};

pub(crate) trait Conclude: Arrange {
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

    /// The points given to White.
    fn compensation(&self) -> Option<f64> {
        None
    }

    fn set_compensation(&mut self, _points: f64) -> Result<(), SetupError> {
        Err(SetupError("this game has no komi".to_owned()))
    }

    /// The side that each point counts for, with these stones dead.
    fn owners_without(&self, _dead: &[Point]) -> Stones {
        self.stones()
    }

    /// Who is likely to end up with each point, in a game where that can be estimated.
    fn likely_owners(&self) -> Option<Ownership> {
        None
    }

    /// The stones that are likely to be dead, in reading order.
    fn likely_dead(&self) -> Vec<Point> {
        Vec::new()
    }

    /// The stones that live or die with the one on a point; none if it is empty.
    fn chain_at(&self, _point: Point) -> Vec<Point> {
        Vec::new()
    }

    fn count(&self, dead: Vec<Point>) -> Count {
        Count { owners: self.owners_without(&dead), dead, komi: self.compensation() }
    }
}

/// A board, counted.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Count {
    pub dead: Vec<Point>,
    pub owners: Stones,
    pub komi: Option<f64>,
}

impl Count {
    pub fn area(&self, color: Color) -> i32 {
        self.owners.cells().iter().filter(|&&owner| owner == Some(color)).count() as i32
    }

    /// Black's lead, without komi.
    pub fn area_lead(&self) -> i32 {
        self.area(Color::Black) - self.area(Color::White)
    }

    /// Black's lead.
    pub fn lead(&self) -> f64 {
        f64::from(self.area_lead()) - self.komi.unwrap_or(0.0)
    }
}

/// For each point, from 1 if Black is sure to end up with it to −1 if White is.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Ownership(pub Grid<f32>);

impl Ownership {
    /// The side that gets a point at least three times in four.
    pub fn likely_owner(&self, point: Point) -> Option<Color> {
        Color::ALL.iter().copied().find(|color| self.0[point] * color.sign() as f32 >= 0.5)
    }
}
