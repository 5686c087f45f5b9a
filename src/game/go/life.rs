//! Who is likely to own each point, and so which stones are dead.

use super::playouts::{Playouts, is_self_atari};
use super::{Go, Vertex};
use crate::board::{Color, Point};
use crate::game::Ownership;
use crate::util::random;

const ESTIMATE_PLAYOUTS: u32 = 1000;
/// Two of three. Playouts defend badly, so a doomed stone lives in more of them than it should.
const DEAD: f32 = 0.33;

impl Go {
    /// From playouts alone, with each side moving first in half of them. The same position always
    /// gets the same estimate.
    pub(crate) fn estimate_ownership(&self) -> Ownership {
        let (mut playouts, mut rng) = (Playouts::new(self), random::seeded(self.board.hash()));
        for &color in Color::ALL.iter().cycle().take(ESTIMATE_PLAYOUTS as usize) {
            playouts.sample(color, &mut rng);
        }
        let (sums, count) = playouts.owned();
        Ownership(sums.map(|sum| sum / count as f32))
    }

    /// Whole chains, in reading order.
    pub(crate) fn dead_stones(&self, ownership: &Ownership) -> Vec<Point> {
        let board = self.board();
        let is_dead = |&point: &Point| {
            let Some(color) = self.stone(point) else { return false };
            let chain = board.chain(board.vertex(point));
            let held: f32 = board
                .stones(chain)
                .map(|stone| ownership.0[board.point(stone)] * color.sign() as f32)
                .sum();
            held <= -DEAD * f32::from(board.chain_size(chain))
        };
        board.size().points().filter(is_dead).collect()
    }

    /// Living stones next to a point that neither side can fill without putting itself in atari.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only a front end asks"))]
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
                && board.liberties(board.chain(board.vertex(point))).any(is_shared)
        };
        board.size().points().filter(is_in_seki).collect()
    }
}
