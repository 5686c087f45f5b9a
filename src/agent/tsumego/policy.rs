//! What the network thinks of a position in a problem.

use std::collections::HashMap;
use std::sync::Arc;

use super::board::LocalBoard;
use super::point_set::Index;
use super::position::{PASS, Position};
use super::problem::Problem;
use crate::agent::network::{Inference, Network};
use crate::board::{Color, Grid, Point, Size, Symmetry};
use crate::game::Stones;
use crate::game::go::Go;

/// The lines of the real board that are shown beyond the region.
const MARGIN: u16 = 2;
const MIN_SIDE: u16 = 8;
/// The cache is emptied at this size, which is 6 MB for a whole board.
const MAX_CACHED: usize = 4096;

pub(super) struct Advice {
    /// The logarithm of the odds of a move on each index.
    pub logits: Vec<f32>,
    /// The chance that the target lives.
    pub life: f32,
}

/// The network is shown only the part of the board round the region. On 19×19 that is several
/// times as quick, and its answers are as good.
pub(super) struct Policy {
    /// The point of the real board that is the top left corner of the part.
    origin: Point,
    /// The stones of the part that lie outside the region.
    surroundings: Stones,
    network: Arc<Network>,
    inference: Inference,
    cache: HashMap<(u64, Color), Advice>,
}

impl Policy {
    pub fn new(problem: &Problem, game: &Go) -> Self {
        let real_side = u16::from(game.size());
        let bounds = problem.bounds();
        let extent = bounds.size().width.max(bounds.size().height);
        let side = (extent + MARGIN).max(MIN_SIDE).min(real_side);
        // An edge of the real board that the region touches stays an edge.
        let start = |low: u16| low.saturating_sub(1).min(real_side - side);
        let origin = Point::new(start(bounds.top_left.x), start(bounds.top_left.y));
        let surroundings = Grid::from_fn(Size::square(side), |point| {
            let real = Point::new(point.x + origin.x, point.y + origin.y);
            game.stone(real).filter(|_| !problem.contains(real))
        });
        Self {
            origin,
            inference: Inference::new(&Go::of_stones(&surroundings, Color::Black, None)),
            surroundings,
            network: Network::built_in(),
            cache: HashMap::new(),
        }
    }

    /// The advice for a position, and whether it is new.
    pub fn advise<const WORDS: usize>(
        &mut self,
        board: &LocalBoard<WORDS>,
        position: &Position<WORDS>,
        last_move: Index,
    ) -> (&Advice, bool) {
        let key = (position.stones_key(), position.to_play);
        let is_new = !self.cache.contains_key(&key);
        if is_new {
            if self.cache.len() == MAX_CACHED {
                self.cache.clear();
            }
            let advice = self.evaluate(board, position, last_move);
            self.cache.insert(key, advice);
        }
        (&self.cache[&key], is_new)
    }

    fn evaluate<const WORDS: usize>(
        &mut self,
        board: &LocalBoard<WORDS>,
        position: &Position<WORDS>,
        last_move: Index,
    ) -> Advice {
        let place = |index: Index| {
            let real = board.point(index);
            Point::new(real.x - self.origin.x, real.y - self.origin.y)
        };
        let mut stones = self.surroundings.clone();
        for &color in Color::ALL {
            for index in position.stones_of(color).iter() {
                stones[place(index)] = Some(color);
            }
        }
        let last_move = (last_move != PASS).then(|| place(last_move));
        let game = Go::of_stones(&stones, position.to_play, last_move);
        let symmetry = Symmetry::ALL[(position.stones_key() >> 61) as usize];
        let prediction = self.inference.predict(&self.network, &game, symmetry);

        let mut logits = vec![0.0; 64 * WORDS];
        for index in board.points.iter() {
            logits[usize::from(index)] = prediction.logits[place(index)];
        }
        let held = |index| prediction.ownership[place(index)] * board.defender.sign() as f32;
        let ownership = position.target.iter().map(held).fold(-1.0, f32::max);
        Advice {
            logits,
            life: ownership.midpoint(1.0),
        }
    }
}
