//! One simulation: select, expand, play out, back up.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::tree::{MoveId, Node};
use crate::board::Color;
use crate::util::random::Rng;

/// About 170 MB. A full tree stops growing, and its figures go on improving.
pub(super) const MAX_NODES: usize = 3_000_000;
/// The number of direct games that count for as much as any number of RAVE games.
const RAVE_EQUIVALENCE: f32 = 2500.0;

/// In an analysis, one simulation in so many explores at the root, with this weight.
const CURIOUS_EVERY: u32 = 16;
const CURIOSITY: f32 = 1.0;

/// A game as one thread simulates it.
pub(super) trait Model: Send {
    /// The weight of UCT's bonus for moves that were seldom tried.
    const EXPLORATION: f32;
    /// The visits after which a leaf gets children.
    const EXPAND_AFTER: u32;

    /// Goes back to the root position.
    fn reset(&mut self);

    fn to_play(&self) -> Color;

    fn play(&mut self, id: MoveId);

    /// A node for each move worth trying here; none if the game is over.
    fn expand(&mut self, rng: &mut Rng) -> Vec<Node>;

    /// Plays to the end, and gives Black's reward, from 0 to 1, and Black's lead.
    fn play_out(&mut self, rng: &mut Rng) -> (f32, f32);

    /// For RAVE: every move since the root, if a move means the same whenever it is played.
    fn moves_played(&self) -> &[MoveId] {
        &[]
    }
}

pub(super) struct Simulator<'t, M> {
    pub model: M,
    /// Spends a little on the root's other moves too, so that a table has rivals to show.
    pub is_curious: bool,
    rng: Rng,
    root: &'t Node,
    nodes: &'t AtomicUsize,
    path: Vec<&'t Node>,
    /// For each move, when it was first played from the node being updated.
    first_played: Vec<u16>,
}

impl<'t, M: Model> Simulator<'t, M> {
    pub fn new(model: M, rng: Rng, root: &'t Node, nodes: &'t AtomicUsize) -> Self {
        Self {
            model,
            is_curious: false,
            rng,
            root,
            nodes,
            path: Vec::new(),
            first_played: vec![0; 512],
        }
    }

    pub fn simulate(&mut self) {
        self.model.reset();
        let first_to_play = self.model.to_play();
        self.descend();
        let (reward, lead) = self.model.play_out(&mut self.rng);
        let (reward, lead) =
            if first_to_play == Color::Black { (reward, lead) } else { (1.0 - reward, -lead) };

        for (ply, node) in self.path.iter().skip(1).enumerate() {
            node.direct.add(0.0, if ply % 2 == 0 { reward } else { 1.0 - reward });
            node.add_lead(if ply % 2 == 0 { lead } else { -lead });
        }
        self.update_rave(reward);
    }

    fn descend(&mut self) {
        self.path.clear();
        let mut node = self.root;
        loop {
            // Until its result comes in, a visit counts as a loss, which steers other threads away.
            node.direct.add(1.0, 0.0);
            self.path.push(node);
            if node.children.get().is_none()
                && node.visits() > M::EXPAND_AFTER
                && self.nodes.load(Relaxed) < MAX_NODES
            {
                let children = self.model.expand(&mut self.rng);
                self.nodes.fetch_add(children.len(), Relaxed);
                let _ = node.children.set(children.into());
            }
            let is_curious = self.is_curious
                && self.path.len() == 1
                && node.visits().is_multiple_of(CURIOUS_EVERY);
            let exploration = M::EXPLORATION + if is_curious { CURIOSITY } else { 0.0 };
            let Some(child) = Self::select(node, exploration) else { return };
            self.model.play(child.id);
            node = child;
        }
    }

    /// The most promising child, by Gelly and Silver's blend of its direct and its RAVE win rate:
    /// RAVE knows something early, and direct games are unbiased.
    #[inline]
    fn select(node: &Node, exploration: f32) -> Option<&Node> {
        let bonus = exploration * node.direct.get().played.ln().sqrt();
        let (mut best, mut best_value) = (None, f32::MIN);
        for child in node.children() {
            let (direct, rave) = (child.direct.get(), child.rave.get());
            let trust = 1.0 + rave.played * (1.0 / RAVE_EQUIVALENCE);
            let mut value = (rave.won + trust * direct.won) / (rave.played + trust * direct.played);
            if exploration > 0.0 {
                value += bonus / direct.played.sqrt();
            }
            if value > best_value {
                (best, best_value) = (Some(child), value);
            }
        }
        best
    }

    /// Credits each move of each node on the path, if that node's player was the first to play it
    /// later. The sooner that was, the more it counts.
    fn update_rave(&mut self, reward: f32) {
        const NEVER: u16 = u16::MAX;
        let moves = self.model.moves_played();
        self.first_played.fill(NEVER);
        for (ply, &id) in moves.iter().enumerate().rev() {
            self.first_played[usize::from(id)] = ply as u16;
            let Some(node) = self.path.get(ply) else { continue };
            let reward = if ply % 2 == 0 { reward } else { 1.0 - reward };
            let fading = 1.0 / (moves.len() - ply) as f32;
            // Move 0 is a pass, which means something else each time.
            self.first_played[0] = NEVER;
            for child in node.children() {
                let when = self.first_played[usize::from(child.id)];
                let delay = when.wrapping_sub(ply as u16);
                let is_ours = (when != NEVER) & delay.is_multiple_of(2);
                let weight = f32::from(is_ours) * (1.5 - f32::from(delay) * fading);
                child.rave.add_roughly(weight, weight * reward);
            }
        }
    }
}
