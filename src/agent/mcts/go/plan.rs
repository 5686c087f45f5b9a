//! The decisions round a search in Go: what to aim for, and when to pass or resign.

use super::{GoModel, Ownership};
use crate::agent::mcts::as_go;
use crate::agent::mcts::search::Model;
use crate::agent::mcts::tree::Node;
use crate::agent::{History, Turn};
use crate::board::Color;
use crate::game::go::{Go, NONE, Vertex};
use crate::game::{Evaluate, Game};
use crate::util::random::Rng;

const RESIGN_BELOW: f32 = 0.06;
/// Fewer playouts than this are no reason to give up.
const PLAYOUTS_TO_RESIGN: u32 = 250;
const SAFELY_WON: f32 = 0.9;
/// What a handicap stone is worth at the start of a game.
const POINTS_PER_STONE: f32 = 8.0;
/// Imaginary wins that send a won game straight to taking the dead stones.
const CLEANUP_PRIOR: f32 = 200.0;

pub(in crate::agent::mcts) struct Plan<'a> {
    pub(super) game: &'a Go,
    /// Dead stones count as alive, so they must be taken before passing.
    pub(super) counts_as_it_stands: bool,
    /// Komi that the search pretends White has. Without it, in a handicap game, every Black move
    /// would look won and every White move lost (Baudiš's linear dynamic komi).
    pub(super) extra_komi: f32,
    may_resign: bool,
}

impl<'a> Plan<'a> {
    pub fn new<G: Evaluate>(game: &'a Go, turn: &Turn<'_, G>) -> Self {
        let (handicap, moves) =
            turn.history.map_or((0.0, 0), |history| (handicap(history), history.moves.len()));
        let fading = (1.0 - moves as f32 / (0.55 * game.board().size().area() as f32)).max(0.0);
        let extra_komi = (POINTS_PER_STONE * handicap * fading).round();
        let is_under_way = 4 * game.board().empties().len() < 3 * game.board().size().area();
        let may_resign = turn.may_resign && extra_komi == 0.0 && is_under_way;
        Self { game, counts_as_it_stands: !turn.dead_stones_are_agreed, extra_komi, may_resign }
    }

    pub fn model(&self) -> GoModel<'_> {
        GoModel::new(self)
    }

    /// Gives the root its children, under the full rules.
    pub fn prepare(&self, root: &mut Node, rng: &mut Rng) {
        let (game, board) = (self.game, self.game.board());
        let is_cleanup = self.counts_as_it_stands && game.passes() == 1;
        let mut children = root.take_children();
        if children.is_empty() || is_cleanup {
            (*root, children) = (Node::default(), self.model().expand(rng));
        }
        children.retain(|child| child.id == NONE || game.allows(child.id));
        if is_cleanup {
            let dead = Ownership::estimate(game).dead_stones(game);
            let is_dead_enemy = |side: &Vertex| {
                board.stone(*side) == Some(game.to_play().opponent())
                    && dead.contains(&board.point(*side))
            };
            for child in children
                .iter_mut()
                .filter(|child| child.id != NONE && board.sides(child.id).iter().any(is_dead_enemy))
            {
                *child = Node::new(child.id, child.prior.plus(CLEANUP_PRIOR, CLEANUP_PRIOR));
            }
        }
        let _ = root.children.set(children.into());
    }

    /// The move to play after the search; `None` resigns.
    pub fn decide(&self, root: &Node, ownership: &Ownership) -> Option<Vertex> {
        let ranked = root.ranked();
        let Some(best) = ranked.first() else { return Some(NONE) };
        let (game, color) = (self.game, self.game.to_play());
        let dead = ownership.dead_stones(game);
        let has_stones_to_take = self.counts_as_it_stands
            && dead.iter().any(|&point| game.stone(point) == Some(color.opponent()));
        let counted = if self.counts_as_it_stands { game.clone() } else { game.without(&dead) };
        let is_ahead = counted.lead() * f64::from(color.sign()) > 0.0;
        // Settled: counting now would give each point to the side that playing on would.
        let is_settled = counted
            .owners()
            .iter()
            .all(|(point, &owner)| owner.is_some() && owner == ownership.likely_owner(point));
        let ends_a_won_game = is_ahead
            && game.passes() == 1
            && (self.counts_as_it_stands || best.win_rate() > SAFELY_WON);

        if !has_stones_to_take
            && (ends_a_won_game || (is_settled && (is_ahead || !self.counts_as_it_stands)))
        {
            Some(NONE)
        } else if self.may_resign
            && best.win_rate() < RESIGN_BELOW
            && root.visits() >= PLAYOUTS_TO_RESIGN
        {
            None
        } else if best.id == NONE && has_stones_to_take {
            // Unless every move spoils something, as in a seki.
            let as_good = ranked
                .iter()
                .find(|node| node.id != NONE && node.win_rate() > best.win_rate() - 0.15);
            Some(as_good.map_or(NONE, |node| node.id))
        } else {
            Some(best.id)
        }
    }
}

/// The stones that Black began with, whether they were set up or came as moves in a row.
fn handicap<G: Evaluate>(history: &History<G>) -> f32 {
    let in_a_row = history.moves.iter().take_while(|(color, _)| *color == Color::Black).count();
    f32::from(as_go(&history.start).map_or(0, Go::handicap))
        + if in_a_row > 1 { in_a_row as f32 } else { 0.0 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Playable, Setup};

    #[test]
    fn a_handicap_counts_the_same_however_it_arrives() {
        let (empty, set_up) = (
            Go::new(9, 0.5).unwrap(),
            Go::start(&Setup { handicap: Some(2), ..Setup::default() }).unwrap(),
        );
        let as_black = |name| (Color::Black, empty.read_move(name).unwrap());
        let handicap_after = |start: &Go, moves: &[_]| {
            handicap(&History { start: start.clone(), moves: moves.to_vec() })
        };
        assert_eq!(handicap_after(&set_up, &[]), 2.0);
        assert_eq!(handicap_after(&empty, &[as_black("C3"), as_black("G7")]), 2.0);
        assert_eq!(handicap_after(&empty, &[as_black("C3")]), 0.0);
    }
}
