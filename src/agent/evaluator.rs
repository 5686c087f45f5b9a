//! What the tree search asks of an evaluator: which moves look good, and who is winning.
//!
//! There are three evaluators: random playouts for any game, Go's own playouts, and the network.

use super::Turn;
use super::turn::History;
use crate::board::{Color, Grid, Region};
use crate::game::{Game, Ownership};
use crate::util::random::Rng;

/// The number that an evaluator gives to a move.
pub(crate) type MoveId = u16;

/// A weighted count of games, and how many of them were won.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Games {
    pub played: f32,
    pub won: f32,
}

impl Games {
    #[inline]
    pub fn plus(self, played: f32, won: f32) -> Self {
        Self {
            played: self.played + played,
            won: self.won + won,
        }
    }
}

/// What is known of a move before it is tried.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Prior {
    pub id: MoveId,
    /// Virtual games that the move starts with, for [`Selection::Rave`].
    pub games: Games,
    /// The chance that it is the best move, for [`Selection::Puct`].
    pub policy: f32,
}

impl Prior {
    pub fn of_games(id: MoveId, games: Games) -> Self {
        Self {
            id,
            games,
            policy: 0.0,
        }
    }

    pub fn of_policy(id: MoveId, policy: f32) -> Self {
        Self {
            id,
            games: Games::default(),
            policy,
        }
    }
}

/// What a position is worth to one side. An evaluator always gives it for Black.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Value {
    /// What RAVE maximises, from 0 to 1.
    pub reward: f32,
    /// The chance of winning. PUCT maximises it together with `lead`, and people are shown it.
    pub win: f32,
    /// The lead in points at the end of the game.
    pub lead: f32,
}

impl Value {
    /// The same value, seen from the other side.
    #[inline]
    pub fn reversed(self) -> Self {
        Self {
            reward: 1.0 - self.reward,
            win: 1.0 - self.win,
            lead: -self.lead,
        }
    }
}

/// 1 for a win, a half for a draw, and 0 for a loss.
pub(crate) fn reward(lead: f32) -> f32 {
    if lead == 0.0 {
        0.5
    } else {
        f32::from(lead > 0.0)
    }
}

/// What is known of a leaf of the tree. A network gives both parts in one forward pass. Playouts
/// give only one: after priors, the search goes a move further before it asks for a value.
pub(crate) struct Evaluation {
    /// Each move worth trying. With a policy, the likeliest comes first.
    pub priors: Option<Vec<Prior>>,
    pub value: Option<Value>,
}

/// A game as one thread of the search walks through it.
pub(crate) trait Simulation: Send {
    /// Goes back to the root position.
    fn reset(&mut self);

    fn to_play(&self) -> Color;

    fn play(&mut self, id: MoveId);

    /// Gives priors if they are wanted, and a value if they are not; it may give both.
    fn evaluate(&mut self, wants_priors: bool, rng: &mut Rng) -> Evaluation;

    /// For RAVE: every move since the root, if a move means the same whenever it is played.
    fn moves_played(&self) -> &[MoveId] {
        &[]
    }

    /// For each point, how many evaluations gave it to Black minus how many gave it to White. The
    /// second value is the number of evaluations.
    fn ownership_sums(&self) -> Option<(Grid<f32>, u32)> {
        None
    }
}

/// How a search chooses the next move to try.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Selection {
    /// UCT with RAVE. `exploration` weighs the bonus for moves that were seldom tried.
    Rave { exploration: f32 },
    /// AlphaZero's PUCT. Each point of lead is worth `value_per_point_of_lead` of a win.
    Puct { value_per_point_of_lead: f32 },
}

/// How a search should use an evaluator.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SearchSettings {
    pub name: &'static str,
    pub selection: Selection,
    /// A leaf is expanded once it has had more visits than this.
    pub expand_after: u32,
}

/// What a search must know about the game that the position does not show.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct GameContext {
    /// The stones that Black began with.
    pub handicap: u16,
    pub moves_played: usize,
    pub may_resign: bool,
    /// The players will take dead stones off by agreement, so they need not be captured.
    pub dead_stones_are_agreed: bool,
    /// The only part of the board to play in.
    pub region: Option<Region>,
}

impl GameContext {
    pub fn of<G: Game>(turn: &Turn<'_, G>) -> Self {
        Self {
            handicap: turn.history.map_or(0, History::handicap),
            moves_played: turn.history.map_or(0, |history| history.moves.len()),
            may_resign: turn.may_resign,
            dead_stones_are_agreed: turn.dead_stones_are_agreed,
            region: turn.region,
        }
    }
}

/// A move at the root, with its figures from the mover's side.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RootMove {
    pub id: MoveId,
    pub reward: f32,
    pub lead: f32,
}

/// What a finished search found at its root.
pub(crate) struct SearchResult<'a> {
    /// The moves that were tried: the search's choice, and then the others by their visits.
    pub ranked: Vec<RootMove>,
    pub simulations: u32,
    pub ownership: Option<&'a Ownership>,
}

/// Gives the tree search priors and values for one position and those that follow from it.
pub(crate) trait Evaluator<M>: Send + Sync {
    fn settings(&self) -> SearchSettings;

    fn set_context(&mut self, _stakes: GameContext) {}

    fn simulation(&self) -> Box<dyn Simulation + '_>;

    /// The move that has this number. The default, `None`, means that the number is an index into
    /// the legal moves.
    fn move_numbered(&self, _id: MoveId) -> Option<M> {
        None
    }

    /// The priors at the root, for an evaluator that treats the root differently from other
    /// positions.
    fn root_priors(
        &self,
        _is_allowed: &dyn Fn(MoveId) -> bool,
        _rng: &mut Rng,
    ) -> Option<Vec<Prior>> {
        None
    }

    /// Moves to try before all others. If there are any, the tree of the last search is not reused.
    fn urgent_moves(&self) -> Option<Vec<MoveId>> {
        None
    }

    /// The move to play; `None` resigns.
    fn decide(&self, result: &SearchResult) -> Option<MoveId> {
        result.ranked.first().map(|tried| tried.id)
    }
}

impl Ownership {
    /// The mean ownership over all that these simulations evaluated, if they record ownership.
    pub fn gather<'a>(
        simulations: impl IntoIterator<Item = &'a (dyn Simulation + 'a)>,
    ) -> Option<Self> {
        let sums: Vec<_> = simulations
            .into_iter()
            .filter_map(Simulation::ownership_sums)
            .collect();
        let evaluations = sums.iter().map(|&(_, count)| count).sum::<u32>().max(1);
        let mean = |point| sums.iter().map(|(sum, _)| sum[point]).sum::<f32>() / evaluations as f32;
        Some(Self(Grid::from_fn(sums.first()?.0.size(), mean)))
    }
}
