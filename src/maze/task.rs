//! What a maze asks for beyond a path to a goal: to visit every goal, to return, or to find keys.

use std::collections::BTreeMap;

use super::Maze;
use crate::board::Point;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Task {
    pub visits_all: bool,
    /// Only with `visits_all`.
    pub returns: bool,
    /// A small letter is a key, and its capital a door that it opens. Each door has one key.
    pub letters: BTreeMap<Point, char>,
}

impl Task {
    /// Whether a search must know more than where it is.
    pub fn is_walk(&self) -> bool {
        self.visits_all || self.has_keys()
    }

    pub fn has_keys(&self) -> bool {
        !self.letters.is_empty()
    }

    pub fn keys(&self) -> impl Iterator<Item = Point> {
        let keys = self
            .letters
            .iter()
            .filter(|(_, letter)| letter.is_ascii_lowercase());
        keys.map(|(&point, _)| point)
    }

    pub fn is_door(&self, point: Point) -> bool {
        self.letters
            .get(&point)
            .is_some_and(char::is_ascii_uppercase)
    }

    /// The point of the key that opens the door here, if there is a door.
    pub fn key_for(&self, door: Point) -> Option<Point> {
        let letter = self
            .letters
            .get(&door)
            .filter(|letter| letter.is_ascii_uppercase())?;
        self.keys()
            .find(|key| self.letters[key] == letter.to_ascii_lowercase())
    }
}

impl Maze {
    /// Makes [`Solver::solve`](crate::search::Solver::solve) look for a walk over every goal, in any
    /// order, and not for a path to the nearest.
    ///
    /// ```
    /// use gomaze::board::Point;
    /// use gomaze::maze::Maze;
    /// use gomaze::search::{Algorithm, Solver};
    ///
    /// let mut maze: Maze = ". S . . G".parse()?;
    /// maze.add_goal(Point::new(0, 0))?;
    /// maze.set_visits_all(true);
    /// assert_eq!(Solver::new(&maze, Algorithm::AStar)?.solve().cost, Some(5.0));
    /// maze.set_returns(true);
    /// assert_eq!(Solver::new(&maze, Algorithm::Tour)?.solve().cost, Some(8.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_visits_all(&mut self, visits_all: bool) {
        self.task.visits_all = visits_all;
        self.task.returns &= visits_all;
    }

    /// Makes a walk visit every goal, and then end at the start.
    pub fn set_returns(&mut self, returns: bool) {
        self.task.returns = returns;
        self.task.visits_all |= returns;
    }

    /// Whether [`Solver::solve`](crate::search::Solver::solve) looks for a walk, which must visit every
    /// goal or may need keys, and not for a plain path.
    pub fn is_walk(&self) -> bool {
        self.task.is_walk()
    }

    pub(crate) fn task(&self) -> &Task {
        &self.task
    }

    /// Whether the goals are just the keys.
    pub(crate) fn collects_keys(&self) -> bool {
        self.task.visits_all && self.task.keys().eq(self.goals.iter().copied())
    }

    /// The goals and keys of a walk, in the order in which a path first comes to them.
    pub(crate) fn visits(&self, path: &[Point]) -> Vec<Point> {
        let mut left: Vec<Point> = self.task.keys().collect();
        left.extend(self.goals.iter().filter(|_| self.task.visits_all));
        left.sort_unstable();
        left.dedup();
        let is_new = |point: &Point| {
            left.binary_search(point)
                .map(|index| left.remove(index))
                .is_ok()
        };
        path.iter().copied().filter(is_new).collect()
    }

    /// The letter of a key or a door, and otherwise the point's own name.
    pub(crate) fn name_of(&self, point: Point) -> String {
        let letter = self.task.letters.get(&point);
        letter.map_or_else(|| self.size().name(point), char::to_string)
    }
}
