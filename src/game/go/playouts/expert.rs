//! The decisions round a search in Go: what to aim for, and when to pass or resign.

use super::Playouts;
use crate::board::Point;
use crate::game::go::{Go, Move, NONE, Vertex};
use crate::game::knowledge::{Expert, Findings, Manner, MoveId, Simulation, Stakes};
use crate::game::{Game, Ownership};

const RESIGN_BELOW: f32 = 0.06;
/// Fewer playouts than this are no reason to give up.
const PLAYOUTS_TO_RESIGN: u32 = 250;
const SAFELY_WON: f32 = 0.9;
/// A win rate this much lower may be only noise.
const AS_GOOD: f32 = 0.15;
/// What a handicap stone is worth at the start of a game.
const POINTS_PER_STONE: f32 = 8.0;

pub(crate) struct PlayoutExpert {
    game: Go,
    /// Dead stones count as alive, so they must be taken before passing.
    counts_as_it_stands: bool,
    /// Komi that the search pretends White has. Without it, in a handicap game, every Black move
    /// would look won and every White move lost (Baudiš's linear dynamic komi).
    extra_komi: f32,
    may_resign: bool,
}

impl PlayoutExpert {
    pub fn new(game: Go) -> Self {
        Self { game, counts_as_it_stands: true, extra_komi: 0.0, may_resign: false }
    }

    /// The best move that throws no point away. A search that is sure who wins would not mind.
    fn thriftily(&self, ranked: &[(MoveId, f32)], ownership: &Ownership) -> MoveId {
        let (game, (best, win_rate)) = (&self.game, ranked[0]);
        let is_among =
            |id: MoveId, points: &[Point]| id != NONE && points.contains(&game.board().point(id));
        if !is_among(best, &game.wasted_points(ownership)) {
            return best;
        }
        // The search answers every threat, so only a look without it shows whether one needs answering.
        let wasted = game.wasted_points(&game.estimate_ownership());
        let is_useful =
            |&&(id, rate): &&(MoveId, f32)| !is_among(id, &wasted) && rate > win_rate - AS_GOOD;
        ranked.iter().find(is_useful).map_or(NONE, |&(id, _)| id)
    }
}

impl Expert<Move> for PlayoutExpert {
    fn manner(&self) -> Manner {
        // Priors and RAVE explore enough.
        Manner { name: "Go playouts", exploration: 0.0, expand_after: 3 }
    }

    fn consider(&mut self, stakes: Stakes) {
        let board = self.game.board();
        let fading =
            (1.0 - stakes.moves_played as f32 / (0.55 * board.size().area() as f32)).max(0.0);
        let is_under_way = 4 * board.empties().len() < 3 * board.size().area();
        self.extra_komi = (POINTS_PER_STONE * f32::from(stakes.handicap) * fading).round();
        self.may_resign = stakes.may_resign && self.extra_komi == 0.0 && is_under_way;
        self.counts_as_it_stands =
            !stakes.dead_stones_are_agreed && !self.game.rules().counts_territory();
    }

    fn simulation(&self) -> Box<dyn Simulation + '_> {
        let Self { counts_as_it_stands, extra_komi, .. } = *self;
        Box::new(Playouts { counts_as_it_stands, extra_komi, ..Playouts::new(&self.game) })
    }

    fn move_numbered(&self, id: MoveId) -> Option<Move> {
        Some(self.game.move_at(id))
    }

    /// Once the opponent has passed, the moves that take dead stones off.
    fn urgent_moves(&self) -> Option<Vec<MoveId>> {
        let (game, board) = (&self.game, self.game.board());
        if !self.counts_as_it_stands || game.passes() != 1 {
            return None;
        }
        let dead = game.dead_stones(&game.estimate_ownership());
        let is_dead_enemy = |side: &Vertex| {
            board.stone(*side) == Some(game.to_play().opponent())
                && dead.contains(&board.point(*side))
        };
        let empties = board.empties().iter().copied();
        Some(empties.filter(|&vertex| board.sides(vertex).iter().any(is_dead_enemy)).collect())
    }

    fn decide(&self, Findings { ranked, simulations, ownership }: &Findings) -> Option<MoveId> {
        let (Some(&(best, win_rate)), Some(ownership)) = (ranked.first(), ownership) else {
            return Some(NONE);
        };
        let (game, color) = (&self.game, self.game.to_play());
        let dead = game.dead_stones(ownership);
        let has_stones_to_take = self.counts_as_it_stands
            && dead.iter().any(|&point| game.stone(point) == Some(color.opponent()));
        let counted = if self.counts_as_it_stands { game.clone() } else { game.without(&dead) };
        let is_ahead = counted.lead() * f64::from(color.sign()) > 0.0;
        // Settled: counting now would give each point to the side that playing on would.
        let is_settled = counted
            .owners()
            .iter()
            .all(|(point, &owner)| owner.is_some() && owner == ownership.likely_owner(point));
        let ends_a_won_game =
            is_ahead && game.passes() == 1 && (self.counts_as_it_stands || win_rate > SAFELY_WON);

        if !has_stones_to_take
            && (ends_a_won_game || (is_settled && (is_ahead || !self.counts_as_it_stands)))
        {
            Some(NONE)
        } else if self.may_resign && win_rate < RESIGN_BELOW && *simulations >= PLAYOUTS_TO_RESIGN {
            None
        } else if game.rules().counts_territory() {
            Some(self.thriftily(ranked, ownership))
        } else if best == NONE && has_stones_to_take {
            // Unless every move spoils something, as in a seki.
            let as_good =
                ranked.iter().find(|&&(id, rate)| id != NONE && rate > win_rate - AS_GOOD);
            Some(as_good.map_or(NONE, |&(id, _)| id))
        } else {
            Some(best)
        }
    }
}
