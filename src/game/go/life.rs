//! Who is likely to own each point, and so which stones are dead.

use super::playouts::Playouts;
use super::tactics::is_self_atari;
use super::{Go, Vertex, bent_four, network};
use crate::board::{Color, Grid, Point};
use crate::game::Ownership;
use crate::util::random;

const ESTIMATE_PLAYOUTS: u32 = 1000;
const ENDGAME_PLAYOUTS: u32 = 200;
const QUICK_PLAYOUTS: u32 = 24;
/// The share of a settled board that so few playouts may leave unsettled.
const MAX_UNSETTLED: f32 = 0.05;
/// Two of three. Playouts defend badly, so a doomed stone lives in more of them than it should.
const DEAD: f32 = 0.33;

impl Go {
    /// The network knows shapes and playouts read long fights, and their mean errs less than either.
    /// The same position always gets the same estimate.
    pub(crate) fn estimate_ownership(&self) -> Ownership {
        let (seen, played_out) = (network::ownership(self), self.ownership_by_playouts());
        let mut ownership = Ownership(Grid::from_fn(self.board.size(), |point| {
            seen.0[point].midpoint(played_out.0[point])
        }));
        bent_four::give_to_the_attacker(self, &mut ownership);
        ownership
    }

    /// Whether there may be any [wasted points](Self::wasted_points). A few playouts rule out most
    /// positions, in a fiftieth of the time of the full estimate.
    pub(super) fn may_have_wasted_points(&self) -> bool {
        let is_nearly_settled = || {
            let (_, unsettled) =
                self.settled_points(&self.mean_ownership(Color::ALL, QUICK_PLAYOUTS));
            unsettled as f32 <= MAX_UNSETTLED * self.board.size().area() as f32
        };
        self.rules.counts_territory() && (self.passes > 0 || is_nearly_settled())
    }

    pub(super) fn ownership_by_playouts(&self) -> Ownership {
        self.mean_ownership(Color::ALL, ESTIMATE_PLAYOUTS)
    }

    /// The stones that die in playouts which the side to move begins. It needs no network.
    pub(crate) fn dead_in_playouts(&self) -> Vec<Point> {
        self.dead_stones(&self.mean_ownership(&[self.to_play], ENDGAME_PLAYOUTS))
    }

    /// The mean over so many playouts, which these sides take turns to begin.
    fn mean_ownership(&self, first_to_move: &[Color], playout_count: u32) -> Ownership {
        let (mut playouts, mut rng) = (Playouts::new(self), random::seeded(self.board.hash()));
        for &color in first_to_move.iter().cycle().take(playout_count as usize) {
            playouts.sample(color, &mut rng);
        }
        let (sums, count) = playouts.owned();
        Ownership(sums.map(|sum| sum / count as f32))
    }

    /// Whole chains, in reading order.
    pub(crate) fn dead_stones(&self, ownership: &Ownership) -> Vec<Point> {
        let board = self.board();
        let is_dead = |&point: &Point| {
            let Some(color) = self.stone(point) else {
                return false;
            };
            let chain = board.chain(board.vertex(point));
            let held: f32 = board
                .stones(chain)
                .map(|stone| ownership.0[board.point(stone)] * color.sign() as f32)
                .sum();
            held <= -DEAD * f32::from(board.chain_size(chain))
        };
        board.size().points().filter(is_dead).collect()
    }

    /// The empty points where a stone would only cost a point under territory rules: those of
    /// territory that is beyond doubt, once the opponent has passed or nothing else is in doubt.
    pub(crate) fn wasted_points(&self, ownership: &Ownership) -> Vec<Point> {
        let (territory, unsettled) = self.settled_points(ownership);
        if self.passes > 0 || unsettled == 0 {
            territory
        } else {
            Vec::new()
        }
    }

    /// The empty points whose owner is beyond doubt, and how many points are still to be settled.
    fn settled_points(&self, ownership: &Ownership) -> (Vec<Point>, usize) {
        let cleared = self.without(&self.dead_stones(ownership));
        let owners = cleared.owners();
        let is_sure =
            |point| owners[point].is_some() && owners[point] == ownership.likely_owner(point);
        let is_dame = |point: Point| {
            owners[point].is_none()
                && point
                    .beside()
                    .into_iter()
                    .any(|side| cleared.stone(side).is_some())
        };
        let points = || owners.size().points();
        let territory = points().filter(|&point| is_sure(point) && self.stone(point).is_none());
        let unsettled = points().filter(|&point| !is_sure(point) && !is_dame(point));
        (territory.collect(), unsettled.count())
    }

    /// A move that takes a liberty from the opponent's dead stones, from the chain with the fewest.
    #[cfg(feature = "cli")]
    pub(crate) fn move_against_the_dead(&self) -> Option<super::Move> {
        let (board, dead) = (self.board(), self.dead_stones(&self.estimate_ownership()));
        let theirs = dead
            .into_iter()
            .filter(|&point| self.stone(point) == Some(self.to_play.opponent()));
        let chains = theirs.map(|point| board.chain(board.vertex(point)));
        let attacks =
            chains.flat_map(|chain| board.liberties(chain).map(move |vertex| (chain, vertex)));
        let risk = |vertex| {
            !board.captures(self.to_play, vertex) && is_self_atari(board, self.to_play, vertex)
        };
        let attack = attacks
            .filter(|&(_, vertex)| self.allows(vertex))
            .min_by_key(|&(chain, vertex)| (risk(vertex), board.liberty_count(chain)));
        attack.map(|(_, vertex)| self.move_at(vertex))
    }

    /// Living stones next to a point that neither side can fill without putting itself in atari.
    pub(crate) fn stones_in_seki(&self, ownership: &Ownership) -> Vec<Point> {
        let (board, dead) = (self.board(), self.dead_stones(ownership));
        let is_shared = |vertex: Vertex| {
            let is_barred = |&color: &Color| {
                board.chains_beside(vertex, color).next().is_some()
                    && is_self_atari(board, color, vertex)
            };
            ownership.likely_owner(board.point(vertex)).is_none()
                && Color::ALL.iter().all(is_barred)
        };
        let is_in_seki = |&point: &Point| {
            self.stone(point).is_some()
                && !dead.contains(&point)
                && board
                    .liberties(board.chain(board.vertex(point)))
                    .any(is_shared)
        };
        board.size().points().filter(is_in_seki).collect()
    }
}
