//! The network in a tree search: its priors and values, and when to pass or resign.

use std::sync::Arc;

use rand::seq::IndexedRandom;

use super::network::{CachedNetwork, Inference, Prediction};
use crate::agent::evaluator::{
    Evaluation, Evaluator, GameContext, MoveId, Prior, RootMove, SearchResult, SearchSettings,
    Selection, Simulation, Value, reward,
};
use crate::board::{Color, Grid};
use crate::game::go::ending::Ending;
use crate::game::go::{Go, Move, NONE};
use crate::game::{Game, Ownership};
use crate::util::random::Rng;

/// Below the root, a move with a lower policy than this is left out of the tree.
const MIN_POLICY: f32 = 0.001;
/// A move with a lower policy than this is never drawn, however high the temperature.
const MIN_DRAWN_POLICY: f32 = 0.0001;
/// The policy that is given to a pass, or to a capture of dead stones, when the end of the game
/// calls for it.
const ENDING_POLICY: f32 = 0.2;
/// A lead this much lower may be only noise.
const AS_GOOD: f32 = 0.7;
const NO_BLUNDER: f32 = 3.0;
const RESIGN_BELOW: f32 = 0.02;
/// What a weaker player may still lose of each handicap stone's worth, early in a game.
const POINTS_PER_STONE: f32 = 20.0;

pub(crate) struct NetworkEvaluator {
    game: Go,
    network: Arc<CachedNetwork>,
    root_prediction: Arc<Prediction>,
    /// With a temperature, the search looks at only one move, which is drawn from the policy.
    temperature: Option<f32>,
    context: GameContext,
}

impl NetworkEvaluator {
    pub fn new(game: Go, network: Arc<CachedNetwork>, temperature: Option<f32>) -> Self {
        let root_prediction = network.predict(&game, &mut Inference::new(&game));
        Self {
            game,
            network,
            root_prediction,
            temperature,
            context: GameContext::default(),
        }
    }

    /// Dead stones count as alive, so they must be taken before passing.
    fn counts_as_it_stands(&self) -> bool {
        !self.context.dead_stones_are_agreed && !self.game.rules().counts_territory()
    }

    /// The moves worth trying, the likeliest first.
    fn priors(&self, game: &Go, prediction: &Prediction, min_policy: f32) -> Vec<Prior> {
        let board = game.board();
        let stones = board
            .empties()
            .iter()
            .filter(|&&vertex| board.is_worth_trying(game.to_play(), vertex, self.context.region));
        let mut priors = Vec::with_capacity(board.empties().len() + 1);
        priors.extend(
            stones.map(|&vertex| Prior::of_policy(vertex, prediction.logits[board.point(vertex)])),
        );
        priors.push(Prior::of_policy(NONE, prediction.pass_logit));
        let highest = priors
            .iter()
            .map(|prior| prior.policy)
            .fold(f32::MIN, f32::max);
        priors
            .iter_mut()
            .for_each(|prior| prior.policy = (prior.policy - highest).exp());
        let total: f32 = priors.iter().map(|prior| prior.policy).sum();
        priors.iter_mut().for_each(|prior| prior.policy /= total);
        // The network never learned that a second pass leaves dead stones standing, so the search
        // must try the pass to find out.
        if let Some(pass) = priors
            .last_mut()
            .filter(|_| game.passes() > 0 || self.context.region.is_some())
        {
            pass.policy = pass.policy.max(ENDING_POLICY / 2.0);
        }
        priors.retain(|prior| {
            prior.id == NONE || (prior.policy >= min_policy && game.allows(prior.id))
        });
        priors.sort_by(|a, b| b.policy.total_cmp(&a.policy));
        priors
    }

    /// Draws a move from the policy, flattened by the temperature. That alone would scatter stones
    /// at random, so it also favours points near the last move, where beginners make their
    /// mistakes.
    fn draw(&self, priors: &[Prior], temperature: f32, rng: &mut Rng) -> Option<Prior> {
        let board = self.game.board();
        let last = self.game.last_vertex();
        let weight = |prior: &Prior| {
            if prior.id == NONE {
                return if prior.policy >= priors[0].policy {
                    1000.0
                } else {
                    0.0
                };
            }
            let distance = if last == NONE {
                0.0
            } else {
                board.point(prior.id).distance(board.point(last)) as f32
            };
            let flattened = (prior.policy - MIN_DRAWN_POLICY)
                .max(0.0)
                .powf(1.0 / temperature);
            flattened / (1.0 + distance).powf((temperature - 1.0).clamp(0.0, 2.0))
        };
        priors.choose_weighted(rng, weight).ok().copied()
    }

    fn is_hopeless(&self, best: RootMove) -> bool {
        let side = f32::from(self.game.size());
        let area = self.game.board().size().area() as f32;
        let still_to_play = 1.0 - self.context.moves_played as f32 / (0.7 * area);
        let margin = side / 2.0
            + still_to_play.max(0.0) * (side + POINTS_PER_STONE * f32::from(self.context.handicap));
        best.reward < RESIGN_BELOW && best.lead < -margin && still_to_play < 0.6
    }
}

impl Evaluator<Move> for NetworkEvaluator {
    fn settings(&self) -> SearchSettings {
        let selection = Selection::Puct {
            value_per_point_of_lead: 0.2 / f32::from(self.game.size()),
        };
        SearchSettings {
            name: "network",
            selection,
            expand_after: 0,
        }
    }

    fn set_context(&mut self, context: GameContext) {
        self.context = context;
    }

    fn simulation(&self) -> Box<dyn Simulation + '_> {
        let owned = vec![0.0; self.game.board().size().area()];
        Box::new(NetworkSimulation {
            evaluator: self,
            game: self.game.clone(),
            inference: Inference::new(&self.game),
            owned,
            evaluations: 0,
        })
    }

    fn move_numbered(&self, id: MoveId) -> Option<Move> {
        Some(self.game.move_at(id))
    }

    fn root_priors(
        &self,
        is_allowed: &dyn Fn(MoveId) -> bool,
        rng: &mut Rng,
    ) -> Option<Vec<Prior>> {
        let prediction = &self.root_prediction;
        let mut priors = self.priors(&self.game, prediction, 0.0);
        let ownership = Ownership(prediction.ownership.clone());
        priors.retain(|prior| is_allowed(prior.id));
        if priors.is_empty() {
            return Some(priors);
        }
        let ending = Ending::new(&self.game, &ownership, self.counts_as_it_stands());
        let is_ending = !ending.is_too_soon()
            && (priors[0].id == NONE || Ending::new(&self.game, &ownership, false).is_settled());
        let wanted = match (is_ending, ending.has_stones_to_take()) {
            (false, _) => Vec::new(),
            (true, true) => ending.attacks_on_the_dead(),
            (true, false) => vec![NONE],
        };
        if ending.is_too_soon() && priors.len() > 1 {
            priors.retain(|prior| prior.id != NONE);
        }
        let highest = priors[0].policy;
        for prior in priors.iter_mut().filter(|prior| wanted.contains(&prior.id)) {
            prior.policy = (highest + prior.policy).clamp(ENDING_POLICY, 1.0);
        }
        priors.sort_by(|a, b| b.policy.total_cmp(&a.policy));
        let drawn = self
            .temperature
            .filter(|_| !is_ending)
            .and_then(|temperature| self.draw(&priors, temperature, rng));
        Some(drawn.map_or(priors, |prior| vec![prior]))
    }

    fn decide(
        &self,
        SearchResult {
            ranked, ownership, ..
        }: &SearchResult,
    ) -> Option<MoveId> {
        let (Some(&best), Some(ownership)) = (ranked.first(), ownership) else {
            return Some(NONE);
        };
        let ending = Ending::new(&self.game, ownership, self.counts_as_it_stands());
        let within = |points: f32, is_wanted: &dyn Fn(MoveId) -> bool| {
            let is_near = |tried: &&RootMove| {
                tried.lead > best.lead - points && tried.reward > best.reward - 0.15 * points
            };
            ranked
                .iter()
                .filter(is_near)
                .map(|tried| tried.id)
                .find(|&id| is_wanted(id))
        };
        let is_settled = Ending::new(&self.game, ownership, false).is_settled();
        if is_settled && !ending.has_stones_to_take() && within(AS_GOOD, &|id| id == NONE).is_some()
        {
            Some(NONE)
        } else if self.context.may_resign && self.temperature.is_none() && self.is_hopeless(best) {
            None
        } else if ending.has_stones_to_take() && (is_settled || best.id == NONE) {
            let attacks = ending.attacks_on_the_dead();
            // A pass is valued as if the dead stones were off, so only a real blunder is worse than one.
            let slack = if best.id == NONE { NO_BLUNDER } else { AS_GOOD };
            within(slack, &|id| attacks.contains(&id))
                .or(within(slack, &|id| id != NONE))
                .or(Some(best.id))
        } else {
            Some(best.id)
        }
    }
}

/// One thread's position as it walks down the tree.
struct NetworkSimulation<'a> {
    evaluator: &'a NetworkEvaluator,
    game: Go,
    inference: Inference,
    /// The sum of the ownership over all its evaluations, in reading order.
    owned: Vec<f32>,
    evaluations: u32,
}

impl Simulation for NetworkSimulation<'_> {
    fn reset(&mut self) {
        self.game.clone_from(&self.evaluator.game);
    }

    fn to_play(&self) -> Color {
        self.game.to_play()
    }

    fn play(&mut self, id: MoveId) {
        self.game.play(self.game.move_at(id));
    }

    fn evaluate(&mut self, wants_priors: bool, _: &mut Rng) -> Evaluation {
        let evaluator = self.evaluator;
        let game = &self.game;
        let prediction = evaluator.network.predict(game, &mut self.inference);
        for (sum, share) in self.owned.iter_mut().zip(prediction.ownership.cells()) {
            *sum += share;
        }
        self.evaluations += 1;
        let value = match evaluator.context.region {
            Some(region) => {
                evaluator
                    .root_prediction
                    .value_within(&evaluator.game, region, &prediction)
            }
            None if game.is_over() && evaluator.counts_as_it_stands() => {
                let lead = game.lead() as f32;
                Value {
                    reward: reward(lead),
                    win: reward(lead),
                    lead,
                }
            }
            None => prediction.value(game),
        };
        let priors = (wants_priors && !game.is_over())
            .then(|| evaluator.priors(game, &prediction, MIN_POLICY));
        Evaluation {
            priors,
            value: Some(value),
        }
    }

    fn ownership_sums(&self) -> Option<(Grid<f32>, u32)> {
        let sums = Grid::from_cells(self.game.board().size(), self.owned.clone())?;
        Some((sums, self.evaluations))
    }
}
