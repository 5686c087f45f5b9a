//! What follows from an estimate of who owns each point: dead stones, seki and settled territory.

use super::tactics::is_self_atari;
use super::{Go, Vertex};
use crate::board::{Color, Point};
use crate::game::Ownership;

/// A chain is dead if the opponent gets its points two times in three. The bar is low because
/// playouts defend badly, so a dead chain lives in more of them than it should.
const DEAD: f32 = 0.33;

impl Go {
    /// The stones of every dead chain, in reading order.
    pub(crate) fn dead_stones(&self, ownership: &Ownership) -> Vec<Point> {
        let points = self.board().size().points();
        points
            .filter(|&point| self.seems_dead(point, ownership))
            .collect()
    }

    /// Whether there is a stone on this point, and its chain is expected to be captured.
    pub(crate) fn seems_dead(&self, point: Point, ownership: &Ownership) -> bool {
        self.share_held(point, ownership) <= -DEAD
    }

    /// How surely the chain on this point stays its owner's, from −1 to 1. An empty point gives 0.
    pub(crate) fn share_held(&self, point: Point, ownership: &Ownership) -> f32 {
        let board = self.board();
        self.stone(point).map_or(0.0, |color| {
            let chain = board.chain(board.vertex(point));
            let shares = board
                .stones(chain)
                .map(|stone| ownership.0[board.point(stone)]);
            shares.sum::<f32>() * color.sign() as f32 / f32::from(board.chain_size(chain))
        })
    }

    /// The liberties of the chain on this point, which must have a stone.
    pub(crate) fn liberties_at(&self, stone: Point) -> impl Iterator<Item = Point> {
        let board = self.board();
        let liberties = board.liberties(board.chain(board.vertex(stone)));
        liberties.map(|vertex| board.point(vertex))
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
    pub(crate) fn settled_points(&self, ownership: &Ownership) -> (Vec<Point>, usize) {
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

    /// Living stones next to a point that neither side can fill without putting itself in atari.
    pub(crate) fn stones_in_seki(&self, ownership: &Ownership) -> Vec<Point> {
        let board = self.board();
        let dead = self.dead_stones(ownership);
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
