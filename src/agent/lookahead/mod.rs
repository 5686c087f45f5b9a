//! The lookahead agent: a greedy, depth-first search with a strategy drawn afresh each turn.
//!
//! It has two measures of area, and a search to suit each. Read `by_influence` first: it is the
//! default opponent. `by_stones` counts area as the rules do, and shows how much worse that plays.

mod by_influence;
mod by_stones;
mod weights;

use super::{Agent, AgentError, AreaMeasure, Decision, Strategy, Turn};
use crate::game::Game;
use crate::game::go::effects::MoveReader;
use crate::game::go::{Go, Move};
use crate::util::random::{self, Rng};
pub(crate) use weights::StrategyWeights;

/// A Go player that scores each move, keeps the best few, and looks ahead to choose among them.
///
/// ```
/// use gomaze::agent::{Agent, AreaMeasure, Lookahead, Turn};
/// use gomaze::game::{Game, go::Go};
///
/// let mut game = Go::new(9, 7.5)?;
/// for name in ["E5", "E6", "D6", "pass", "F6", "pass"] {
///     game.play(game.parse_move(name)?);
/// }
/// let mut agent = Lookahead::new(2, 1).with_area(AreaMeasure::Influence);
/// let thinking = agent.choose(&game, &Turn::default())?.thinking;
/// assert!(thinking.depths[0].moves.iter().any(|candidate| candidate.line[0] == "E7"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Lookahead {
    level: u8,
    area: AreaMeasure,
    fixed_strategy: Option<Strategy>,
    /// The most moves to score in a turn, if not the default for the measure of area.
    budget: Option<u64>,
    weights: StrategyWeights,
    rng: Rng,
}

impl Lookahead {
    pub(crate) const DEFAULT_LEVEL: u8 = 2;
    pub(crate) const MAX_LEVEL: u8 = 9;

    /// An agent that measures area by [`AreaMeasure::Stones`]. A higher `level` looks further
    /// ahead. Levels outside 1 to 9 count as the nearer of the two.
    pub fn new(level: u8, seed: u64) -> Self {
        Self {
            level: level.clamp(1, Self::MAX_LEVEL),
            area: AreaMeasure::Stones,
            fixed_strategy: None,
            budget: None,
            weights: StrategyWeights::default(),
            rng: random::seeded(seed),
        }
    }

    /// Measures area in this way. [`AreaMeasure::Influence`] plays far better.
    #[must_use]
    pub fn with_area(self, area: AreaMeasure) -> Self {
        Self { area, ..self }
    }

    /// Uses one strategy on every turn instead of drawing.
    #[must_use]
    pub fn with_strategy(self, strategy: Strategy) -> Self {
        Self {
            fixed_strategy: Some(strategy),
            ..self
        }
    }

    /// Stops looking ahead once about this many moves have been scored in a turn. The moves of the
    /// position itself are always scored.
    #[must_use]
    pub fn with_budget(self, budget: u64) -> Self {
        Self {
            budget: Some(budget),
            ..self
        }
    }

    pub(crate) fn with_weights(self, weights: StrategyWeights) -> Self {
        Self { weights, ..self }
    }
}

impl Agent<Go> for Lookahead {
    fn choose(&mut self, game: &Go, turn: &Turn<'_, Go>) -> Result<Decision<Move>, AgentError> {
        if game.final_score().is_some() {
            return Err(AgentError::game_over());
        }
        let strategy = self
            .fixed_strategy
            .unwrap_or_else(|| self.weights.draw(&mut self.rng));
        let mut decision = match (strategy, self.area) {
            (Strategy::Pass, _) => Decision::play(Move::Pass),
            (_, AreaMeasure::Influence) => by_influence::choose(self, game, strategy, turn),
            (_, AreaMeasure::Stones) => by_stones::choose(self, game, strategy, turn),
        };
        let summary = &mut decision.thinking.summary;
        summary.strategy = Some(strategy);
        summary.area = Some(self.area);
        if turn.explains {
            summary.reason = decision.choice.map(|mv| reason(game, mv, strategy));
        }
        Ok(decision)
    }
}

/// The most important thing that a move does, in a few words.
fn reason(game: &Go, mv: Move, strategy: Strategy) -> String {
    match mv {
        Move::Place(_) => MoveReader::new(game).effects(game.vertex(mv))[0].to_string(),
        Move::Pass if strategy == Strategy::Pass => "passes: that was the strategy".to_owned(),
        Move::Pass => "passes: nothing gains".to_owned(),
    }
}
