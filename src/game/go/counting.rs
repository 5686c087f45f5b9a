//! Adding up a board, by area or by territory and prisoners.

use std::collections::HashSet;

use super::tactics::is_self_atari;
use super::{Board, Cell, Go, Vertex};
use crate::board::{Color, Grid, Point};
use crate::game::{Count, Stones};

/// One space of this many points or fewer makes only one eye, or none.
const ONE_EYE: usize = 3;

impl Go {
    /// Counts with these stones dead.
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

    /// Counts as the players did, who marked each side's territory.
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

    /// For a board whose dead stones are off.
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

    /// The points that groups surround which live only because nobody can fill a liberty that they share.
    ///
    /// A neutral point may also be one that the players did not trouble to fill. So each side first gets
    /// all of those that it can safely take, which joins up its living groups.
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
            let (board, mut seen) = (filled(&self.board, color, &neutral), HashSet::new());
            let is_ours = |point| {
                owners.get(point) == Some(&Some(color))
                    || (owners.get(point).is_some()
                        && board.stone(board.vertex(point)) == Some(color))
            };
            for first in points().filter(|&point| owners[point] == Some(color)) {
                let group = flood(first, is_ours, &mut seen);
                let is_inside =
                    |point| group.contains(&point) && board.stone(board.vertex(point)).is_none();
                let inside: Vec<Point> = group
                    .iter()
                    .copied()
                    .filter(|&point| is_inside(point))
                    .collect();
                let Some(&eye) = inside.first().filter(|_| inside.len() <= 2 * ONE_EYE) else {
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
                let has_one_eye = inside.len() <= ONE_EYE
                    && flood(eye, is_inside, &mut HashSet::new()).len() == inside.len();
                if dame.peek().is_some() && (has_one_eye || dame.any(|&vertex| is_shared(vertex))) {
                    eyes.extend(inside);
                }
            }
        }
        eyes
    }
}

/// The board once a side has played every one of these points that it can without going into atari.
fn filled(board: &Board, color: Color, vertices: &[Vertex]) -> Board {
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

/// The points that are joined to the first, and were not seen before.
fn flood(
    first: Point,
    is_part: impl Fn(Point) -> bool,
    seen: &mut HashSet<Point>,
) -> HashSet<Point> {
    let (mut found, mut waiting) = (HashSet::new(), vec![first]);
    while let Some(point) = waiting.pop() {
        if is_part(point) && seen.insert(point) {
            found.insert(point);
            waiting.extend(point.beside());
        }
    }
    found
}
