//! Works out the region of a problem: the points round a group where moves can matter.

use std::collections::VecDeque;

use super::group::Group;
use super::problem::Problem;
use crate::board::{Color, Grid, Point, Region, Size};
use crate::game::Scoring;
use crate::game::go::Go;

/// Empty points this far from the group are the open board. Nearer ones that the group cuts off
/// from the open board, such as its corner, stay in the region.
const OPEN_BOARD: u16 = 5;

/// How far a region reaches. A narrow one is quick to solve, and a wide one assumes less.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reach {
    /// The steps from the group on the first line, on the second, and on any higher one. A group
    /// that is shut in can still crawl along the edge.
    steps: [u16; 3],
    /// The attacker's chains with this many liberties or fewer are not taken to be safe.
    weak_liberties: usize,
}

impl Reach {
    pub const NARROW: Self = Self {
        steps: [3, 2, 2],
        weak_liberties: 2,
    };
    pub const WIDE: Self = Self {
        steps: [4, 3, 2],
        weak_liberties: 3,
    };

    fn steps_on(self, line: u16) -> u16 {
        self.steps[usize::from(line.min(3)) - 1]
    }
}

/// The line that a point is on, counted from 1 at the edge.
pub(super) fn line(point: Point, size: Size) -> u16 {
    let last = size.width - 1;
    1 + point.x.min(point.y).min(last - point.x).min(last - point.y)
}

/// The steps from the nearest of `seeds` to each point, through passable points: a breadth-first search.
pub(super) fn distances(
    seeds: impl IntoIterator<Item = Point>,
    passable: &Grid<bool>,
) -> Grid<Option<u16>> {
    let mut steps = Grid::filled(passable.size(), None);
    let mut frontier: VecDeque<Point> = seeds.into_iter().collect();
    frontier.iter().for_each(|&seed| steps[seed] = Some(0));
    while let Some(point) = frontier.pop_front() {
        for side in point.beside() {
            if passable.get(side) == Some(&true) && steps[side].is_none() {
                steps[side] = steps[point].map(|steps| steps + 1);
                frontier.push_back(side);
            }
        }
    }
    steps
}

/// Whether a point is next to one that is marked.
pub(super) fn touches(point: Point, marked: &Grid<bool>) -> bool {
    point
        .beside()
        .into_iter()
        .any(|side| marked.get(side) == Some(&true))
}

/// The ground that a group can reach. It grows as weak chains of the attacker's are taken in.
struct Ground<'a> {
    game: &'a Go,
    group: &'a Group,
    reach: Reach,
    /// The stones that distances are measured from.
    seeds: Vec<Point>,
    passable: Grid<bool>,
}

impl<'a> Ground<'a> {
    fn new(game: &'a Go, group: &'a Group, reach: Reach) -> Self {
        let is_passable = |point| {
            game.stone(point) != Some(group.color.opponent()) && !group.safe.contains(&point)
        };
        Self {
            game,
            group,
            reach,
            seeds: group.stones.clone(),
            passable: Grid::from_fn(game.board().size(), is_passable),
        }
    }

    /// The points that are out of reach, and are not cut off from the rest of the board.
    fn open_board(&self) -> Grid<bool> {
        let size = self.passable.size();
        let steps = distances(self.seeds.iter().copied(), &self.passable);
        let is_far = Grid::from_fn(size, |point| {
            let reach = self.reach.steps_on(line(point, size));
            let is_attacker = self.game.stone(point) == Some(self.group.color.opponent());
            self.passable[point] && !is_attacker && steps[point].is_none_or(|steps| steps > reach)
        });
        let straight = distances(self.seeds.iter().copied(), &Grid::filled(size, true));
        let distant = size
            .points()
            .filter(|&point| is_far[point] && straight[point] >= Some(OPEN_BOARD));
        distances(distant, &is_far).map(Option::is_some)
    }

    /// Makes a chain of the attacker's part of the fight.
    fn take_in(&mut self, stone: Point) {
        let chain = self.game.chain_at(stone);
        chain.iter().for_each(|&stone| self.passable[stone] = true);
        // The defender can put such a chain in atari from any side, so the region goes round it.
        let is_in_contact = chain
            .iter()
            .flat_map(|stone| stone.beside())
            .any(|side| self.group.stones.contains(&side));
        if is_in_contact && self.game.liberties_at(stone).count() <= 2 {
            self.seeds.extend(chain);
        }
    }
}

impl Problem {
    /// The life of a group, in the points that it can reach and the weak chains round it.
    pub(super) fn round(game: &Go, group: &Group, reach: Reach) -> Self {
        let size = game.board().size();
        let mut ground = Ground::new(game, group, reach);
        loop {
            let open_board = ground.open_board();
            let is_inside =
                Grid::from_fn(size, |point| ground.passable[point] && !open_board[point]);
            let region = distances(ground.seeds.iter().copied(), &is_inside).map(Option::is_some);
            let at_the_border = |color: Color| {
                let is_there = move |&point: &Point| {
                    game.stone(point) == Some(color) && !group.safe.contains(&point)
                };
                size.points()
                    .filter(is_there)
                    .filter(|&point| !region[point] && touches(point, &region))
            };
            let is_weak = |&stone: &Point| {
                let liberties = game.liberties_at(stone).count();
                let outside = game
                    .liberties_at(stone)
                    .filter(|&liberty| open_board[liberty])
                    .count();
                outside == 0 || liberties <= reach.weak_liberties + usize::from(outside == 1)
            };
            if let Some(weak) = at_the_border(group.color.opponent()).find(is_weak) {
                ground.take_in(weak);
            } else {
                // A stone of the defender's just outside would count as the attacker's, so it is taken in.
                let strays: Vec<Point> = at_the_border(group.color)
                    .flat_map(|stone| game.chain_at(stone))
                    .collect();
                return Self::within(game, group, |point| {
                    region[point] || strays.contains(&point)
                });
            }
        }
    }

    /// The life of a group, in a rectangle that a person chose. Stones outside it are safe.
    pub(super) fn in_rectangle(game: &Go, mut group: Group, rectangle: Region) -> Self {
        group.target.retain(|&stone| rectangle.contains(stone));
        let outside = game
            .board()
            .size()
            .points()
            .filter(|&point| !rectangle.contains(point));
        let crosses_border = |&point: &Point| {
            game.chain_at(point)
                .into_iter()
                .any(|stone| rectangle.contains(stone))
        };
        group.safe.extend(outside.filter(crosses_border));
        Self::within(game, &group, |point| rectangle.contains(point))
    }

    /// The capture of one chain, with moves anywhere on the board.
    pub(super) fn capture(game: &Go, color: Color, stone: Point) -> Self {
        let board = game.board();
        let liberties = game.liberties_at(stone).count() as u32;
        Self {
            defender: color,
            target: game.chain_at(stone),
            outside: Grid::filled(board.size(), None),
            liberties_to_escape: Some(liberties.clamp(2, 3) + 2),
        }
    }

    /// Whether a real wall keeps the defender inside the region, apart from the first line, where
    /// a crawl is easy to stop. A chain that might lose a capturing race is no part of a wall.
    pub fn is_closed_in(&self, game: &Go) -> bool {
        let size = game.board().size();
        let liberties = |stone: Point| game.liberties_at(stone).count();
        let targets_liberties = self.target.iter().copied().map(liberties).max();
        let is_wall = |point: Point| {
            game.stone(point) == Some(self.defender.opponent())
                && Some(liberties(point)) > targets_liberties
        };
        let passable = Grid::from_fn(size, |point| line(point, size) > 1 && !is_wall(point));
        let is_defenders = |&point: &Point| game.stone(point) == Some(self.defender);
        let reached = distances(self.points().filter(is_defenders), &passable);
        let mut reached = reached.iter().filter(|(_, steps)| steps.is_some());
        reached.all(|(point, _)| self.contains(point))
    }

    /// A point outside the region goes to the side whose stones are nearer. So a group that
    /// the attacker has not closed off has a way out, but not along the first line alone.
    fn within(game: &Go, group: &Group, is_inside: impl Fn(Point) -> bool) -> Self {
        let size = game.board().size();
        let defender = group.color;
        let is_empty = Grid::from_fn(size, |point| game.stone(point).is_none());
        let steps_from = |color: Color, is_source: &dyn Fn(Point) -> bool| {
            let stones = size
                .points()
                .filter(|&point| game.stone(point) == Some(color));
            let steps = distances(stones.filter(|&stone| is_source(stone)), &is_empty);
            steps.map(|steps| steps.unwrap_or(u16::MAX))
        };
        let from_friends = steps_from(defender, &|stone| !group.stones.contains(&stone));
        let from_group = steps_from(defender, &|stone| group.stones.contains(&stone));
        let from_attacker = steps_from(defender.opponent(), &|_| true);
        let from_wall = steps_from(defender.opponent(), &|stone| !is_inside(stone));
        let owner = |point: Point| {
            let is_way_out = line(point, size) > 1
                && from_group[point] <= from_attacker[point]
                && from_group[point] < u16::MAX;
            // The attacker's stones inside the region may be captured, so they lose a tie.
            let is_friendly = from_friends[point] < from_wall[point]
                && from_friends[point] <= from_attacker[point];
            if is_way_out || is_friendly {
                defender
            } else {
                defender.opponent()
            }
        };
        Self {
            defender,
            target: group.target.clone(),
            outside: Grid::from_fn(size, |point| (!is_inside(point)).then(|| owner(point))),
            liberties_to_escape: None,
        }
    }
}
