//! Works out which stones a position asks about. This is a guess from its shape, not a proof.

use super::region::distances;
use crate::agent::network;
use crate::board::{Color, Grid, Point, Region};
use crate::game::go::Go;
use crate::game::{BoardSetup, Game, Ownership, Scoring, Stones};

/// Stones belong to one group if a path of this many steps joins them, or if they are diagonal.
const MAX_LINK: u16 = 3;
/// In a whole game, such links can join half the board, so a group keeps this near its first chain.
const MAX_SPREAD_IN_A_GAME: f64 = 3.0;
/// In a whole game, the network's ownership from which a chain is taken to be safe.
const SAFE_OWNERSHIP: f32 = 0.75;

/// The stones at stake, and the stones round them that are not.
#[derive(Clone)]
pub(super) struct Group {
    pub color: Color,
    pub stones: Vec<Point>,
    /// The stones of the group that have to be captured. Its small chains may be given up.
    pub target: Vec<Point>,
    /// Stones of either colour that are safe whatever happens to the group.
    pub safe: Vec<Point>,
    /// Whether the stones can run out into the open board, so that no region holds the fight.
    pub can_run: bool,
}

/// A position, seen from the sides of the board that its stones leave empty.
pub(super) struct Diagram<'a> {
    game: &'a Go,
    stones: Stones,
    /// The step towards each side that is empty. A whole game has none.
    open_sides: Vec<(i16, i16)>,
    /// The network's view, which is used where there is no empty side to judge by.
    ownership: Option<Ownership>,
}

impl<'a> Diagram<'a> {
    pub fn new(game: &'a Go) -> Self {
        let stones = game.stones();
        let side = stones.size().width;
        let placed = stones.iter().filter(|(_, stone)| stone.is_some());
        let margins = Region::round(placed.map(|(point, _)| point)).map_or([side; 4], |bounds| {
            let Region {
                top_left,
                bottom_right,
            } = bounds;
            [
                top_left.x,
                top_left.y,
                side - 1 - bottom_right.x,
                side - 1 - bottom_right.y,
            ]
        });
        // A game soon has stones near all four sides, though not always on the first two lines.
        let is_whole_game = margins.iter().all(|&margin| margin <= (side / 5).max(1));
        let steps = [(-1, 0), (0, -1), (1, 0), (0, 1)].into_iter().zip(margins);
        let open_sides = steps
            .filter(|&(_, margin)| margin >= 2 && !is_whole_game)
            .map(|(step, _)| step)
            .collect();
        Self {
            game,
            stones,
            open_sides,
            ownership: is_whole_game.then(|| network::ownership(game)),
        }
    }

    /// The groups that the position may be about, the likeliest first. Only stones that `is_wanted`
    /// accepts are considered.
    pub fn likely_groups(&self, is_wanted: impl Fn(Point) -> bool) -> Vec<Group> {
        let mut groups: Vec<Group> = Vec::new();
        for (point, _) in self.stones.iter().filter(|(_, stone)| stone.is_some()) {
            let is_known = groups.iter().any(|group| group.stones.contains(&point));
            if is_wanted(point) && !is_known && !self.is_safe(point) {
                groups.extend(self.group_at(point));
            }
        }
        let outer = self.outer_color();
        groups.sort_by_key(|group| (Some(group.color) == outer, usize::MAX - group.stones.len()));
        groups
    }

    /// The group of a stone that a person has named. Its own chain alone is at stake.
    pub fn chain_at_stake(&self, stone: Point) -> Option<Group> {
        let mut group = self.group_at(stone)?;
        group.target = group.stones.clone();
        group
            .target
            .retain(|point| self.game.chain_at(stone).contains(point));
        group.can_run = self.can_run(stone) || self.ownership.is_none() && self.is_safe(stone);
        Some(group)
    }

    /// The group that the stone on this point belongs to.
    fn group_at(&self, point: Point) -> Option<Group> {
        let color = self.stones[point]?;
        let size = self.stones.size();
        let own_chain = self.game.chain_at(point);
        let is_safe = |stone: Point| self.is_safe(stone) && !own_chain.contains(&stone);
        let all = || size.points().filter(|&stone| self.stones[stone].is_some());
        let safe: Vec<Point> = all().filter(|&stone| is_safe(stone)).collect();
        let passable = Grid::from_fn(size, |at| {
            self.stones[at] != Some(color.opponent()) && !safe.contains(&at)
        });
        let is_near = |stone: Point| {
            let mut gaps = own_chain.iter().map(|own| own.distance(stone));
            self.ownership.is_none() || gaps.any(|gap| gap <= MAX_SPREAD_IN_A_GAME)
        };
        let mut stones = own_chain.clone();
        loop {
            let steps = distances(stones.iter().copied(), &passable);
            let is_linked = |&stone: &Point| {
                passable[stone]
                    && is_near(stone)
                    && (steps[stone].is_some_and(|steps| steps <= MAX_LINK)
                        || size.square_round(stone).any(|near| steps[near] == Some(0)))
            };
            let grown: Vec<Point> = all().filter(is_linked).collect();
            let is_whole = grown.len() == stones.len();
            stones = grown;
            if is_whole {
                break;
            }
        }
        let chain_size = |&stone: &Point| self.game.chain_at(stone).len();
        let largest = stones.iter().map(chain_size).max()?;
        Some(Group {
            color,
            target: stones
                .iter()
                .copied()
                .filter(|stone| 2 * chain_size(stone) >= largest)
                .collect(),
            can_run: largest == stones.len() && self.can_run(point),
            stones,
            safe,
        })
    }

    /// Whether the chain on this point is short of liberties, but has one in the open.
    pub fn can_run(&self, stone: Point) -> bool {
        let liberties: Vec<Point> = self.game.liberties_at(stone).collect();
        let is_open = |&liberty: &Point| match self.ownership {
            Some(_) => liberties.len() <= 2,
            None => self.line(liberty) >= 2 && self.faces_open_board(liberty),
        };
        liberties.len() <= 3 && liberties.iter().any(is_open)
    }

    /// In a diagram, a chain is safe if it has liberties well out in the open.
    fn is_safe(&self, stone: Point) -> bool {
        let Some(color) = self.stones[stone] else {
            return false;
        };
        if let Some(ownership) = &self.ownership {
            return self.game.share_held(stone, ownership) >= SAFE_OWNERSHIP;
        }
        let is_free = |&liberty: &Point| {
            let mut round = self.stones.size().square_round(liberty);
            self.line(liberty) >= 2
                && self.faces_open_board(liberty)
                && round.all(|near| self.stones[near] != Some(color.opponent()))
        };
        let free: Vec<Point> = self.game.liberties_at(stone).filter(is_free).collect();
        free.len() >= 2 && free.iter().any(|&liberty| self.line(liberty) >= 3)
    }

    /// The colour that is met first more often, coming in from the empty sides. It surrounds the other.
    fn outer_color(&self) -> Option<Color> {
        let mut lead = 0;
        for (point, stone) in self.stones.iter() {
            for &step in &self.open_sides {
                let across = if step.0 == 0 { point.x } else { point.y };
                let is_along_edge = across == 0 || across + 1 == self.stones.size().width;
                if let Some(color) = stone.filter(|_| !is_along_edge && self.is_clear(point, step))
                {
                    lead += color.sign();
                }
            }
        }
        match lead {
            _ if self.open_sides.is_empty() => None,
            0 => Some(self.game.to_play()),
            1.. => Some(Color::Black),
            _ => Some(Color::White),
        }
    }

    fn faces_open_board(&self, point: Point) -> bool {
        self.open_sides
            .iter()
            .any(|&step| self.is_clear(point, step))
    }

    /// Whether there is no stone between a point and the edge, in this direction.
    fn is_clear(&self, from: Point, (dx, dy): (i16, i16)) -> bool {
        (1..)
            .map_while(|steps| self.stones.get(from.offset(dx * steps, dy * steps)))
            .all(Option::is_none)
    }

    fn line(&self, point: Point) -> u16 {
        super::region::line(point, self.stones.size())
    }
}
