//! An estimate of how a game of Go will end: who owns each point, which stones are dead, and the lead.

use super::neural::network;
use super::{playouts, tsumego};
use crate::board::{Color, Grid, Point};
use crate::game::go::tactics::is_self_atari;
use crate::game::go::{Go, Move};
use crate::game::{AnyGame, BuiltInGame, Game, Ownership};

const QUICK_PLAYOUTS: u32 = 24;
/// The share of a settled board that so few playouts may leave unsettled.
const MAX_UNSETTLED: f32 = 0.05;

/// An estimate of how a Go position will end, from the built-in network and 1,000 playouts.
/// It is not a proof.
///
/// ```
/// use gomaze::agent::Estimate;
/// use gomaze::board::{Color, Point};
/// use gomaze::game::go::Go;
///
/// // Black has two walls, and White a lone stone between them.
/// let mut game = Go::new(7, 0.5)?;
/// let walls = (0..7).flat_map(|y| [2, 4].map(|x| (Point::new(x, y), Some(Color::Black))));
/// let lone = Point::new(3, 3);
/// game.set_up(walls.chain([(lone, Some(Color::White))]), Color::Black)?;
///
/// let estimate = Estimate::of(&game);
/// assert_eq!(estimate.dead_stones(), [lone]);
/// assert!(estimate.ownership(lone).is_some_and(|share| share > 0.5));
/// assert!(estimate.lead() > 20.0);
/// assert_eq!(game.score_with_dead(estimate.dead_stones()), 48.5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Estimate {
    ownership: Ownership,
    dead_stones: Vec<Point>,
    lead: f64,
}

impl Estimate {
    /// Estimates a position. That takes about a hundredth of a second on 9×9, and a fifth on 19×19.
    pub fn of(game: &Go) -> Self {
        let ownership = game.estimate_ownership();
        Self {
            dead_stones: game.dead_stones(&ownership),
            lead: network::lead(game),
            ownership,
        }
    }

    /// Who will own a point, from 1 if it is surely Black to −1 if it is surely White. A point
    /// off the board gives `None`.
    pub fn ownership(&self, point: Point) -> Option<f64> {
        self.ownership.0.get(point).map(|&share| share.into())
    }

    /// The stones that will probably be captured, in reading order.
    pub fn dead_stones(&self) -> &[Point] {
        &self.dead_stones
    }

    /// Black's lead at the end of the game, with komi. It is negative if White leads.
    pub fn lead(&self) -> f64 {
        self.lead
    }
}

impl Go {
    /// The network knows shapes and playouts read long fights, so their mean errs less than either.
    /// A proof then settles the doubtful groups that it can. The same position always gets the same
    /// estimate.
    pub(crate) fn estimate_ownership(&self) -> Ownership {
        let by_network = network::ownership(self);
        let by_playouts = playouts::ownership(self);
        let mut ownership = Ownership(Grid::from_fn(self.board().size(), |point| {
            by_network.0[point].midpoint(by_playouts.0[point])
        }));
        tsumego::overrule(self, &mut ownership);
        ownership
    }

    pub(crate) fn likely_dead(&self) -> Vec<Point> {
        self.dead_stones(&self.estimate_ownership())
    }

    /// A move that takes a liberty from the opponent's dead stones, from the chain with the fewest.
    pub(crate) fn move_against_the_dead(&self) -> Option<Move> {
        let board = self.board();
        let dead = self.likely_dead();
        let theirs = dead
            .into_iter()
            .filter(|&point| self.stone(point) == Some(self.to_play().opponent()));
        let chains = theirs.map(|point| board.chain(board.vertex(point)));
        let attacks =
            chains.flat_map(|chain| board.liberties(chain).map(move |vertex| (chain, vertex)));
        let risk = |vertex| {
            !board.captures(self.to_play(), vertex) && is_self_atari(board, self.to_play(), vertex)
        };
        let attack = attacks
            .filter(|&(_, vertex)| self.allows(vertex))
            .min_by_key(|&(chain, vertex)| (risk(vertex), board.liberty_count(chain)));
        attack.map(|(_, vertex)| self.move_at(vertex))
    }
}

/// Only Go has estimates. The other games end with nothing left to judge.
impl AnyGame {
    pub(crate) fn likely_owners(&self) -> Option<Ownership> {
        Go::within(self).map(Go::estimate_ownership)
    }

    /// The stones that are likely to be dead, in reading order.
    pub(crate) fn likely_dead(&self) -> Vec<Point> {
        Go::within(self).map(Go::likely_dead).unwrap_or_default()
    }

    /// Black's lead at the end of the game, with komi.
    pub(crate) fn likely_lead(&self) -> Option<f64> {
        Go::within(self).map(network::lead)
    }

    /// Whether a move here would do nothing but cost a point, as it can under territory rules.
    pub(super) fn is_wasted(&self, point: Point) -> bool {
        Go::within(self).is_some_and(|game| {
            game.rules().counts_territory()
                && game
                    .wasted_points(&game.estimate_ownership())
                    .contains(&point)
        })
    }

    /// A quick guess at whether [`AnyGame::is_wasted`], which is slow, holds for any point.
    pub(super) fn may_have_wasted_moves(&self) -> bool {
        let Some(game) = Go::within(self) else {
            return false;
        };
        let is_nearly_settled = || {
            let ownership = playouts::mean_ownership(game, Color::ALL, QUICK_PLAYOUTS);
            let (_, unsettled) = game.settled_points(&ownership);
            unsettled as f32 <= MAX_UNSETTLED * game.board().size().area() as f32
        };
        game.rules().counts_territory() && (game.passes() > 0 || is_nearly_settled())
    }
}
