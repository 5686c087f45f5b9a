//! Any game, judged by random playouts and no knowledge.

use rand::seq::SliceRandom;

use crate::agent::evaluator::{
    Evaluation, Evaluator, Games, MoveId, Prior, SearchSettings, Selection, Simulation, Value,
    reward,
};
use crate::board::Color;
use crate::game::Game;
use crate::util::random::{self, Rng};

/// The evaluator for a game that gives no knowledge. It numbers a move by its index among the legal
/// moves.
pub(super) struct RandomPlayoutEvaluator<G>(pub G);

impl<G: Game> Evaluator<G::Move> for RandomPlayoutEvaluator<G> {
    fn settings(&self) -> SearchSettings {
        SearchSettings {
            name: "random playouts",
            selection: Selection::Rave { exploration: 0.8 },
            expand_after: 1,
        }
    }

    fn simulation(&self) -> Box<dyn Simulation + '_> {
        Box::new(RandomPlay {
            root: &self.0,
            game: self.0.clone(),
            moves: Vec::new(),
        })
    }
}

struct RandomPlay<'a, G: Game> {
    root: &'a G,
    game: G,
    moves: Vec<G::Move>,
}

impl<G: Game> Simulation for RandomPlay<'_, G> {
    fn reset(&mut self) {
        self.game.clone_from(self.root);
    }

    fn to_play(&self) -> Color {
        self.game.to_play()
    }

    fn play(&mut self, id: MoveId) {
        self.moves.clear();
        self.game.legal_moves(&mut self.moves);
        self.game.play(self.moves[usize::from(id)]);
    }

    fn evaluate(&mut self, wants_priors: bool, rng: &mut Rng) -> Evaluation {
        if wants_priors {
            // With one virtual win each, every move is tried once before any is tried again.
            let prior = |id: usize| {
                Prior::of_games(
                    id as MoveId,
                    Games {
                        played: 1.0,
                        won: 1.0,
                    },
                )
            };
            let mut priors: Vec<_> = (0..self.game.moves().len()).map(prior).collect();
            priors.shuffle(rng);
            return Evaluation {
                priors: Some(priors),
                value: None,
            };
        }
        loop {
            self.moves.clear();
            self.game.sensible_moves(&mut self.moves);
            let Some(mv) = random::pick(rng, &self.moves) else {
                break;
            };
            self.game.play(mv);
        }
        let lead = self.game.final_score().unwrap_or(0.0) as f32;
        Evaluation {
            priors: None,
            value: Some(Value {
                reward: reward(lead),
                win: reward(lead),
                lead,
            }),
        }
    }
}
