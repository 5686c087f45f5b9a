//! The tree search's evaluator for Go without a network: what to aim for, and when to pass or
//! resign.

use super::Playouts;
use crate::agent::evaluator::{
    Evaluator, GameContext, MoveId, RootMove, SearchResult, SearchSettings, Selection, Simulation,
};
use crate::board::{Point, Region};
use crate::game::go::ending::Ending;
use crate::game::go::{Go, NONE};
use crate::game::{Knowledge, Ownership};

const RESIGN_BELOW: f32 = 0.06;
/// Fewer playouts than this are no reason to give up.
const PLAYOUTS_TO_RESIGN: u32 = 250;
const SAFELY_WON: f32 = 0.9;
/// A win rate this much lower may be only noise.
const AS_GOOD: f32 = 0.15;
/// What a handicap stone is worth at the start of a game.
const POINTS_PER_STONE: f32 = 8.0;

pub(crate) struct PlayoutEvaluator<M> {
    game: Go,
    /// Makes a move of the game that is searched, which is Go or wraps it.
    move_at: fn(Option<Point>) -> M,
    /// Dead stones count as alive, so they must be taken before passing.
    counts_as_it_stands: bool,
    /// Komi that the search pretends White has. Without it, in a handicap game, every Black move
    /// would look won and every White move lost (Baudiš's linear dynamic komi).
    extra_komi: f32,
    may_resign: bool,
    region: Option<Region>,
}

impl<M> PlayoutEvaluator<M> {
    /// Gives `None` if the knowledge is not of a Go position.
    pub fn new(knowledge: Knowledge<M>) -> Option<Self> {
        Some(Self {
            game: *knowledge.position.downcast().ok()?,
            move_at: knowledge.move_at,
            counts_as_it_stands: true,
            extra_komi: 0.0,
            may_resign: false,
            region: None,
        })
    }

    /// The best move that wastes no point under territory rules. A search that is sure who wins
    /// would not care about one point.
    fn best_useful_move(&self, ranked: &[RootMove], ownership: &Ownership) -> MoveId {
        let game = &self.game;
        let RootMove {
            id: best, reward, ..
        } = ranked[0];
        let is_among =
            |id: MoveId, points: &[Point]| id != NONE && points.contains(&game.board().point(id));
        if !is_among(best, &game.wasted_points(ownership)) {
            return best;
        }
        // The search answers every threat, so its ownership looks safe. Only plain playouts show
        // whether a threat needs an answer.
        let wasted = game.wasted_points(&super::ownership(game));
        let is_useful =
            |tried: &&RootMove| !is_among(tried.id, &wasted) && tried.reward > reward - AS_GOOD;
        ranked.iter().find(is_useful).map_or(NONE, |tried| tried.id)
    }
}

impl<M> Evaluator<M> for PlayoutEvaluator<M> {
    fn settings(&self) -> SearchSettings {
        // Priors and RAVE explore enough.
        SearchSettings {
            name: "Go playouts",
            selection: Selection::Rave { exploration: 0.0 },
            expand_after: 3,
        }
    }

    fn set_context(&mut self, context: GameContext) {
        let board = self.game.board();
        let fading =
            (1.0 - context.moves_played as f32 / (0.55 * board.size().area() as f32)).max(0.0);
        let is_under_way = 4 * board.empties().len() < 3 * board.size().area();
        self.extra_komi = (POINTS_PER_STONE * f32::from(context.handicap) * fading).round();
        self.region = context.region;
        self.may_resign = context.may_resign
            && context.region.is_none()
            && self.extra_komi == 0.0
            && is_under_way;
        self.counts_as_it_stands =
            !context.dead_stones_are_agreed && !self.game.rules().counts_territory();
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

    fn move_numbered(&self, id: MoveId) -> Option<M> {
        Some((self.move_at)(
            (id != NONE).then(|| self.game.board().point(id)),
        ))
    }

    /// Once the opponent has passed, the moves that take dead stones off.
    fn urgent_moves(&self) -> Option<Vec<MoveId>> {
        let game = &self.game;
        (self.counts_as_it_stands && game.passes() == 1)
            .then(|| Ending::new(game, &super::ownership(game), true).attacks_on_the_dead())
    }

    fn decide(
        &self,
        SearchResult {
            ranked,
            simulations,
            ownership,
        }: &SearchResult,
    ) -> Option<MoveId> {
        let (
            Some(&RootMove {
                id: best, reward, ..
            }),
            Some(ownership),
        ) = (ranked.first(), ownership)
        else {
            return Some(NONE);
        };
        let game = &self.game;
        let as_it_stands = self.counts_as_it_stands;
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
            Some(self.best_useful_move(ranked, ownership))
        } else if best == NONE && ending.has_stones_to_take() {
            // It plays a stone, unless every stone would make things worse, as in a seki.
            let as_good = ranked
                .iter()
                .find(|tried| tried.id != NONE && tried.reward > reward - AS_GOOD);
            Some(as_good.map_or(NONE, |tried| tried.id))
        } else {
            Some(best)
        }
    }
}
