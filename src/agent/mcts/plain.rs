//! Any game, simulated with random playouts and no knowledge.

use rand::seq::SliceRandom;

use super::search::Model;
use super::tree::{Games, MoveId, Node};
use crate::board::Color;
use crate::game::Game;
use crate::util::random::{self, Rng};

/// A move's number is its place among the legal moves.
pub(super) struct Plain<'a, G: Game> {
    root: &'a G,
    game: G,
    moves: Vec<G::Move>,
}

impl<'a, G: Game> Plain<'a, G> {
    pub fn new(root: &'a G) -> Self {
        Self { root, game: root.clone(), moves: Vec::new() }
    }
}

impl<G: Game> Model for Plain<'_, G> {
    const EXPLORATION: f32 = 0.8;
    const EXPAND_AFTER: u32 = 1;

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

    fn expand(&mut self, rng: &mut Rng) -> Vec<Node> {
        // One imaginary win has every move tried before any is tried again.
        let node = |id: usize| Node::new(id as MoveId, Games { played: 1.0, won: 1.0 });
        let mut nodes: Vec<Node> = (0..self.game.moves().len()).map(node).collect();
        nodes.shuffle(rng);
        nodes
    }

    fn play_out(&mut self, rng: &mut Rng) -> (f32, f32) {
        loop {
            self.moves.clear();
            self.game.sensible_moves(&mut self.moves);
            let Some(mv) = random::pick(rng, &self.moves) else { break };
            self.game.play(mv);
        }
        let lead = self.game.final_score().unwrap_or(0.0) as f32;
        (reward(lead), lead)
    }
}

/// 1 for a win, a half for a draw, and 0 for a loss.
pub(super) fn reward(lead: f32) -> f32 {
    if lead == 0.0 { 0.5 } else { f32::from(lead > 0.0) }
}
