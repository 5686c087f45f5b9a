//! Scoring a finished game, either by area or by territory and prisoners.

use std::collections::HashSet;

use super::tactics::is_self_atari;
use super::{Board, Cell, Go, Vertex};
use crate::board::{Color, Grid, Point};
use crate::game::{Count, Stones};

/// A connected eye space of this many points or fewer makes at most one eye.
const MAX_ONE_EYE_SPACE: usize = 3;

impl Go {
    /// Scores the board, with the stones on these points taken off as dead.
    pub(super) fn count_without(&self, dead: Vec<Point>) -> Count {
        let cleared = self.without(&dead);
        let mut owners = cleared.owners();
        if self.rules.counts_territory() {
            for point in cleared.eyes_in_seki(&owners) {
                owners[point] = None;
            }
        }
        cleared.add_up(owners, dead)
    }

    /// Scores the board from the territory that the players marked. A stone that stands in the
    /// opponent's territory is dead.
    pub(super) fn count_by_marks(&self, marks: &Stones) -> Count {
        let is_dead = |&point: &Point| {
            self.stone(point)
                .zip(marks[point])
                .is_some_and(|(stone, owner)| stone != owner)
        };
        let dead: Vec<Point> = marks.size().points().filter(is_dead).collect();
        let owners = Grid::from_fn(marks.size(), |point| marks[point].or(self.stone(point)));
        self.without(&dead).add_up(owners, dead)
    }

    /// Builds the count for a board whose dead stones have already been taken off.
    fn add_up(&self, mut owners: Stones, dead: Vec<Point>) -> Count {
        let is_by_territory = self.rules.counts_territory();
        for point in owners
            .size()
            .points()
            .filter(|&point| is_by_territory && self.stone(point).is_some())
        {
            owners[point] = None;
        }
        Count {
            dead,
            owners,
            prisoners: is_by_territory.then_some(self.captures),
            komi: Some(self.komi),
            handicap_points: self.rules.handicap_points(self.handicap),
        }
    }

    /// The eye points of groups in seki, which Japanese rules do not count as territory. Groups are
    /// in seki if they live only because neither side can safely fill a liberty that they share.
    ///
    /// A neutral point (dame) does not always mean a seki: the players may just have left it
    /// unfilled. So each side first fills all the neutral points that it safely can, which connects
    /// its living groups.
    fn eyes_in_seki(&self, owners: &Stones) -> Vec<Point> {
        let points = || owners.size().points();
        let neutral: Vec<Vertex> = points()
            .filter(|&point| owners[point].is_none())
            .map(|point| self.board.vertex(point))
            .collect();
        let is_shared = |vertex| {
            Color::ALL
                .iter()
                .all(|&color| is_self_atari(&self.board, color, vertex))
        };
        let mut eyes = Vec::new();
        for &color in Color::ALL {
            let board = with_dame_filled(&self.board, color, &neutral);
            let mut seen = HashSet::new();
            let is_ours = |point| {
                owners.get(point) == Some(&Some(color))
                    || (owners.get(point).is_some()
                        && board.stone(board.vertex(point)) == Some(color))
            };
            for first in points().filter(|&point| owners[point] == Some(color)) {
                let group = flood_fill(first, is_ours, &mut seen);
                let is_inside =
                    |point| group.contains(&point) && board.stone(board.vertex(point)).is_none();
                let inside: Vec<Point> = group
                    .iter()
                    .copied()
                    .filter(|&point| is_inside(point))
                    .collect();
                let Some(&eye) = inside
                    .first()
                    .filter(|_| inside.len() <= 2 * MAX_ONE_EYE_SPACE)
                else {
                    continue;
                };
                let mut dame = neutral
                    .iter()
                    .filter(|&&vertex| {
                        board
                            .point(vertex)
                            .beside()
                            .iter()
                            .any(|side| group.contains(side))
                    })
                    .peekable();
                let has_one_eye = inside.len() <= MAX_ONE_EYE_SPACE
                    && flood_fill(eye, is_inside, &mut HashSet::new()).len() == inside.len();
                if dame.peek().is_some() && (has_one_eye || dame.any(|&vertex| is_shared(vertex))) {
                    eyes.extend(inside);
                }
            }
        }
        eyes
    }
}

/// The board after `color` has filled as many of these points as it can, without capturing anything
/// or putting itself in atari.
fn with_dame_filled(board: &Board, color: Color, vertices: &[Vertex]) -> Board {
    let mut board = board.clone();
    let is_safe = |board: &Board, vertex| {
        board.cell(vertex) == Cell::Empty
            && !board.captures(color, vertex)
            && !is_self_atari(board, color, vertex)
    };
    while let Some(&vertex) = vertices.iter().find(|&&vertex| is_safe(&board, vertex)) {
        board.play(color, vertex);
    }
    board
}

/// The points that are connected to `first` through points for which `is_part` holds. Points in
/// `seen` are skipped, and the new ones are added to it.
fn flood_fill(
    first: Point,
    is_part: impl Fn(Point) -> bool,
    seen: &mut HashSet<Point>,
) -> HashSet<Point> {
    let mut found = HashSet::new();
    let mut stack = vec![first];
    while let Some(point) = stack.pop() {
        if is_part(point) && seen.insert(point) {
            found.insert(point);
            stack.extend(point.beside());
        }
    }
    found
}
