//! What a problem asks: whose stones are at stake, and where the fight for them takes place.

use crate::board::{Color, Grid, Point, Region};
use crate::game::go::Go;

/// A proof holds under these assumptions, so they are shown with it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Problem {
    pub defender: Color,
    /// The stones at stake. The attacker has to capture them all.
    pub target: Vec<Point>,
    /// `None` for the points of the region, where moves are searched. Every other point counts as
    /// a safe stone of this colour.
    pub(super) outside: Grid<Option<Color>>,
    /// If this is set, the question is whether a chain can be captured, as in a ladder or a net. The
    /// chain has escaped once it has this many liberties.
    pub liberties_to_escape: Option<u32>,
}

impl Problem {
    /// The points of the region, in reading order.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        let inside = self.outside.iter().filter(|(_, owner)| owner.is_none());
        inside.map(|(point, _)| point)
    }

    pub fn contains(&self, point: Point) -> bool {
        self.outside.get(point) == Some(&None)
    }

    /// The smallest rectangle that holds the region.
    pub fn bounds(&self) -> Region {
        Region::round(self.points()).expect("a region holds at least the target")
    }

    /// Whether the region borders on safe ground of the defender's.
    pub(super) fn has_way_out(&self) -> bool {
        let mut sides = self.points().flat_map(Point::beside);
        sides.any(|side| self.outside.get(side) == Some(&Some(self.defender)))
    }

    /// Whether there is a way out only because the attacker has not closed it off.
    pub(super) fn has_open_side(&self, game: &Go) -> bool {
        let is_friend =
            |(point, &owner)| owner == Some(self.defender) && game.stone(point).is_some();
        self.has_way_out() && !self.outside.iter().any(is_friend)
    }

    /// The same problem, where the defender's only safe ground outside is these stones.
    pub(super) fn with_only_this_way_out(&self, safe: &[Point]) -> Self {
        let mut closed = self.clone();
        for side in self.points().flat_map(Point::beside) {
            if self.outside.get(side) == Some(&Some(self.defender)) && !safe.contains(&side) {
                closed.outside[side] = Some(self.defender.opponent());
            }
        }
        closed
    }

    /// The same problem one move later, when some of the target may have been captured.
    pub fn after_move(&self, game: &Go) -> Self {
        let mut problem = self.clone();
        problem
            .target
            .retain(|&point| game.stone(point) == Some(self.defender));
        problem
    }
}
