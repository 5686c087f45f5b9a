//! The decisions round a search in Go: what to aim for, and when to pass or resign.

use super::Playouts;
use crate::board::{Point, Region};
use crate::game::Ownership;
use crate::game::go::ending::Ending;
use crate::game::go::{Go, Move, NONE};
use crate::game::knowledge::{
    Expert, Findings, Manner, MoveId, Selection, Simulation, Stakes, Tried,
};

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
    region: Option<Region>,
}

impl PlayoutExpert {
    pub fn new(game: Go) -> Self {
        Self {
            game,
            counts_as_it_stands: true,
            extra_komi: 0.0,
            may_resign: false,
            region: None,
        }
    }

    /// The best move that throws no point away. A search that is sure who wins would not mind.
    fn thriftily(&self, ranked: &[Tried], ownership: &Ownership) -> MoveId {
        let (
            game,
            Tried {
                id: best, reward, ..
            },
        ) = (&self.game, ranked[0]);
        let is_among =
            |id: MoveId, points: &[Point]| id != NONE && points.contains(&game.board().point(id));
        if !is_among(best, &game.wasted_points(ownership)) {
            return best;
        }
        // The search answers every threat, so only a look without it shows whether one needs answering.
        let wasted = game.wasted_points(&game.ownership_by_playouts());
        let is_useful =
            |tried: &&Tried| !is_among(tried.id, &wasted) && tried.reward > reward - AS_GOOD;
        ranked.iter().find(is_useful).map_or(NONE, |tried| tried.id)
    }
}

impl Expert<Move> for PlayoutExpert {
    fn manner(&self) -> Manner {
        // Priors and RAVE explore enough.
        Manner {
            name: "Go playouts",
            selection: Selection::Rave { exploration: 0.0 },
            expand_after: 3,
        }
    }

    fn consider(&mut self, stakes: Stakes) {
        let board = self.game.board();
        let fading =
            (1.0 - stakes.moves_played as f32 / (0.55 * board.size().area() as f32)).max(0.0);
        let is_under_way = 4 * board.empties().len() < 3 * board.size().area();
        self.extra_komi = (POINTS_PER_STONE * f32::from(stakes.handicap) * fading).round();
        self.region = stakes.region;
        self.may_resign =
            stakes.may_resign && stakes.region.is_none() && self.extra_komi == 0.0 && is_under_way;
        self.counts_as_it_stands =
            !stakes.dead_stones_are_agreed && !self.game.rules().counts_territory();
    }

    fn simulation(&self) -> Box<dyn Simulation + '_> {
        let Self {
            counts_as_it_stands,
            extra_komi,
            region,
            ..
        } = *self;
        Box::new(Playouts {
            counts_as_it_stands,
            extra_komi,
            region,
            ..Playouts::new(&self.game)
        })
    }

    fn move_numbered(&self, id: MoveId) -> Option<Move> {
        Some(self.game.move_at(id))
    }

    /// Once the opponent has passed, the moves that take dead stones off.
    fn urgent_moves(&self) -> Option<Vec<MoveId>> {
        let game = &self.game;
        (self.counts_as_it_stands && game.passes() == 1)
            .then(|| Ending::new(game, &game.ownership_by_playouts(), true).attacks_on_the_dead())
    }

    fn decide(
        &self,
        Findings {
            ranked,
            simulations,
            ownership,
        }: &Findings,
    ) -> Option<MoveId> {
        let (
            Some(&Tried {
                id: best, reward, ..
            }),
            Some(ownership),
        ) = (ranked.first(), ownership)
        else {
            return Some(NONE);
        };
        let (game, as_it_stands) = (&self.game, self.counts_as_it_stands);
        let ending = Ending::new(game, ownership, as_it_stands);
        let is_ahead = ending.lead() > 0.0;
        let ends_a_won_game =
            is_ahead && game.passes() == 1 && (as_it_stands || reward > SAFELY_WON);
        let best_stone = ranked.iter().find(|tried| tried.id != NONE);

        if ending.is_too_soon() && self.region.is_none() {
            Some(best_stone.map_or(NONE, |tried| tried.id))
        } else if !ending.has_stones_to_take()
            && (ends_a_won_game || (ending.is_settled() && (is_ahead || !as_it_stands)))
        {
            Some(NONE)
        } else if self.may_resign && reward < RESIGN_BELOW && *simulations >= PLAYOUTS_TO_RESIGN {
            None
        } else if game.rules().counts_territory() {
            Some(self.thriftily(ranked, ownership))
        } else if best == NONE && ending.has_stones_to_take() {
            // Unless every move spoils something, as in a seki.
            let as_good = ranked
                .iter()
                .find(|tried| tried.id != NONE && tried.reward > reward - AS_GOOD);
            Some(as_good.map_or(NONE, |tried| tried.id))
        } else {
            Some(best)
        }
    }
}
