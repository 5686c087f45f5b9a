//! One simulation of Monte Carlo tree search: selection, expansion, evaluation and backpropagation.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::select;
use super::tree::Node;
use crate::agent::evaluator::{Evaluation, SearchSettings, Selection, Simulation, Value};
use crate::board::Color;
use crate::util::random::Rng;

/// This many nodes take about 190 MB. A full tree stops growing, but its statistics go on improving.
pub(super) const MAX_NODES: usize = 3_000_000;

/// In an analysis, one simulation in this many explores more widely at the root.
const EXPLORE_MORE_EVERY: u32 = 16;

pub(super) struct Simulator<'t> {
    pub game: Box<dyn Simulation + 't>,
    settings: SearchSettings,
    /// Whether to spend a few simulations on the root's other moves, so that the table has
    /// something to compare the best move with.
    pub explores_more: bool,
    rng: Rng,
    root: &'t Node,
    nodes: &'t AtomicUsize,
    path: Vec<&'t Node>,
    /// For each move, the first ply at which it was played, at or below the node that is being
    /// updated.
    first_played: Vec<u16>,
}

impl<'t> Simulator<'t> {
    pub fn new(
        game: Box<dyn Simulation + 't>,
        settings: SearchSettings,
        rng: Rng,
        root: &'t Node,
        nodes: &'t AtomicUsize,
    ) -> Self {
        Self {
            game,
            settings,
            explores_more: false,
            rng,
            root,
            nodes,
            path: Vec::new(),
            first_played: vec![0; 512],
        }
    }

    pub fn simulate(&mut self) {
        self.game.reset();
        let first_to_play = self.game.to_play();
        let for_black = self.descend();
        let mut value = if first_to_play == Color::Black {
            for_black
        } else {
            for_black.reversed()
        };
        self.update_rave(value.reward);
        if let Selection::Puct { .. } = self.settings.selection {
            // PUCT reads the root's value too. As in any node, it is for the player who moved last.
            self.root.add_result(value.reversed());
        }
        for node in self.path.iter().skip(1) {
            node.add_result(value);
            value = value.reversed();
        }
    }

    /// Goes down the tree, and on into any moves that it adds, until a position is given a value.
    fn descend(&mut self) -> Value {
        self.path.clear();
        let mut node = self.root;
        loop {
            // The visit is counted now, and its reward only at the end. Until then both selection
            // rules treat it as a virtual loss, which steers other threads away.
            node.started.add(1.0, 0.0);
            self.path.push(node);
            node = loop {
                if let Some(child) = self.select(node) {
                    break child;
                } else if let Some(value) = self.evaluate(node) {
                    return value;
                }
            };
            self.game.play(node.id);
        }
    }

    /// Asks what is known of a leaf, and expands it if it has been visited often enough.
    fn evaluate(&mut self, leaf: &Node) -> Option<Value> {
        let wants_priors = leaf.children.get().is_none()
            && leaf.visits() > self.settings.expand_after
            && self.nodes.load(Relaxed) < MAX_NODES;
        let Evaluation { priors, value } = self.game.evaluate(wants_priors, &mut self.rng);
        if let Some(priors) = priors.filter(|_| wants_priors) {
            self.nodes.fetch_add(priors.len(), Relaxed);
            leaf.expand(priors);
        }
        value
    }

    #[inline]
    fn select(&self, node: &'t Node) -> Option<&'t Node> {
        let explores_more = self.explores_more
            && self.path.len() == 1
            && node.visits().is_multiple_of(EXPLORE_MORE_EVERY);
        match self.settings.selection {
            Selection::Rave { exploration } => {
                select::by_rave(node, exploration + f32::from(explores_more))
            }
            Selection::Puct {
                value_per_point_of_lead,
            } => select::by_puct(node, value_per_point_of_lead, explores_more),
        }
    }

    /// Updates the RAVE statistics. Each child of a node on the path is credited with the result if
    /// the same player played its move later in the simulation. The sooner that was, the more it
    /// counts.
    fn update_rave(&mut self, reward: f32) {
        const NEVER: u16 = u16::MAX;
        let moves = self.game.moves_played();
        self.first_played.fill(NEVER);
        for (ply, &id) in moves.iter().enumerate().rev() {
            self.first_played[usize::from(id)] = ply as u16;
            let Some(node) = self.path.get(ply) else {
                continue;
            };
            let reward = if ply % 2 == 0 { reward } else { 1.0 - reward };
            let decay_per_ply = 1.0 / (moves.len() - ply) as f32;
            // Move 0 is the pass. RAVE leaves it out, because a later pass says nothing about
            // passing now.
            self.first_played[0] = NEVER;
            for child in node.children() {
                let when = self.first_played[usize::from(child.id)];
                let delay = when.wrapping_sub(ply as u16);
                let is_ours = (when != NEVER) & delay.is_multiple_of(2);
                // The weight falls from 1.5 for the next move to 0.5 for the last.
                let weight = f32::from(is_ours) * (1.5 - f32::from(delay) * decay_per_ply);
                child.rave.add_roughly(weight, weight * reward);
            }
        }
    }
}
