//! Who is likely to own each point, and so which stones are dead.

use super::{GoModel, Plan, tactics};
use crate::agent::Turn;
use crate::agent::mcts::search::Model;
use crate::board::{Color, Grid, Point};
use crate::game::Playable;
use crate::game::go::{Go, Vertex};
use crate::util::random;

const ESTIMATE_PLAYOUTS: u32 = 1000;
/// Three playouts of four.
const LIKELY: f32 = 0.5;
/// Two of three. Playouts defend badly, so a doomed stone lives in more of them than it should.
const DEAD: f32 = 0.33;

/// For each point, from 1 if Black always ended up with it to −1 if White did.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Ownership(pub Grid<f32>);

impl Ownership {
    /// From playouts alone, with each side moving first in half of them. The same position always
    /// gets the same estimate.
    pub fn estimate(game: &Go) -> Self {
        let mut rng = random::seeded(game.board().hash());
        let plan = Plan::new(game, &Turn::<Go>::default());
        let mut model = plan.model();
        for &color in Color::ALL.iter().cycle().take(ESTIMATE_PLAYOUTS as usize) {
            model.reset();
            (model.color, model.last) = (color, crate::game::go::NONE);
            model.finish(&mut rng);
        }
        Self::gather(game, [&model])
    }

    pub(in crate::agent::mcts) fn gather<'m, 'p: 'm>(
        game: &Go,
        models: impl IntoIterator<Item = &'m GoModel<'p>> + Clone,
    ) -> Self {
        let playouts = models.clone().into_iter().map(|model| model.playouts).sum::<u32>().max(1);
        Self(Grid::from_fn(game.board().size(), |point| {
            let owned =
                models.clone().into_iter().map(|model| model.owned[game.board().vertex(point)]);
            owned.sum::<i32>() as f32 / playouts as f32
        }))
    }

    /// The side that gets a point in at least three playouts of four.
    pub fn likely_owner(&self, point: Point) -> Option<Color> {
        Color::ALL.iter().copied().find(|color| self.0[point] * color.sign() as f32 >= LIKELY)
    }

    /// Whole chains, in reading order.
    pub fn dead_stones(&self, game: &Go) -> Vec<Point> {
        let board = game.board();
        let is_dead = |&point: &Point| {
            let Some(color) = game.stone(point) else { return false };
            let chain = board.chain(board.vertex(point));
            let held: f32 = board
                .stones(chain)
                .map(|stone| self.0[board.point(stone)] * color.sign() as f32)
                .sum();
            held <= -DEAD * f32::from(board.chain_size(chain))
        };
        game.board_size().points().filter(is_dead).collect()
    }

    /// Living stones next to a point that neither side can fill without putting itself in atari.
    pub fn stones_in_seki(&self, game: &Go) -> Vec<Point> {
        let (board, dead) = (game.board(), self.dead_stones(game));
        let is_shared = |vertex: Vertex| {
            let is_barred = |&color: &Color| {
                board.chains_beside(vertex, color).next().is_some()
                    && tactics::is_self_atari(board, color, vertex)
            };
            self.likely_owner(board.point(vertex)).is_none() && Color::ALL.iter().all(is_barred)
        };
        let is_in_seki = |&point: &Point| {
            game.stone(point).is_some()
                && !dead.contains(&point)
                && board.liberties(board.chain(board.vertex(point))).any(is_shared)
        };
        game.board_size().points().filter(is_in_seki).collect()
    }
}
