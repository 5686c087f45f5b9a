//! Monte Carlo tree search. The tree is the same for every game. An evaluator supplies what is
//! known of moves and positions.
//!
//! `search` runs one simulation, and `select` has the two rules for choosing a child: RAVE and PUCT.
//! `final_move` chooses the move to play.

mod final_move;
mod limits;
mod random_playouts;
mod report;
mod search;
mod select;
#[cfg(test)]
mod tests;
mod tree;

use std::time::Duration;

use rand::Rng as _;

use super::playouts::PlayoutEvaluator;
use super::{Agent, AgentError, Decision, Turn};
use crate::agent::evaluator::{Evaluator, GameContext, MoveId, Prior, SearchResult};
use crate::game::{Evaluate, Ownership};
use crate::util::random::{self, Rng, scramble};
use crate::util::threads::MAX_THREADS;
use limits::SearchLimits;
use random_playouts::RandomPlayoutEvaluator;
use tree::Node;

/// Visits are counted in `f32`, which stops being exact not far above this number.
pub(crate) const MAX_PLAYOUTS: u32 = 16_000_000;
/// This many virtual wins send the search straight to an urgent move.
const URGENCY: f32 = 200.0;

/// Plays out many games from a position, and spends most of them on the moves that do best.
///
/// With neither a number of playouts nor a time, it thinks for a second.
#[derive(Debug)]
pub struct Mcts<G> {
    playouts: Option<u32>,
    time: Option<Duration>,
    threads: usize,
    rng: Rng,
    /// The last search, whose tree may hold the next position.
    kept: Option<(G, Node)>,
    /// Whether that search took dead stones to be agreed, which changes what a pass is worth.
    were_dead_stones_agreed: bool,
}

impl<G: Evaluate> Mcts<G> {
    /// A search on one thread. With a number of playouts, the seed then decides every move.
    pub fn new(seed: u64) -> Self {
        Self {
            playouts: None,
            time: None,
            threads: 1,
            rng: random::seeded(seed),
            kept: None,
            were_dead_stones_agreed: false,
        }
    }

    /// Stops after this many new simulations, from 1 to 16 million.
    #[must_use]
    pub fn with_playouts(self, playouts: u32) -> Self {
        Self {
            playouts: Some(playouts.clamp(1, MAX_PLAYOUTS)),
            ..self
        }
    }

    /// Stops after this long.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        Self {
            time: Some(time),
            ..self
        }
    }

    /// Grows one tree on several threads.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self {
            threads: threads.clamp(1, MAX_THREADS),
            ..self
        }
    }

    /// The part of the last tree that lies under this position, up to two moves on.
    fn reuse_subtree(&mut self, game: &G) -> Node {
        let Some((from, root)) = self.kept.take() else {
            return Node::default();
        };
        let found = find(&*evaluator_for(&from), &from, root, identity(game), 2);
        found
            .filter(|node| node.visits() < MAX_PLAYOUTS / 2)
            .unwrap_or_default()
    }

    /// Makes the root node. It has a child for each move that is worth trying, is legal under the
    /// game's full rules, and is not in `excluded_moves`.
    fn prepare_root(
        &mut self,
        game: &G,
        evaluator: &dyn Evaluator<G::Move>,
        excluded_moves: &[String],
    ) -> Node {
        let mut root = self.reuse_subtree(game);
        let urgent = evaluator.urgent_moves();
        let is_allowed = |id| {
            excluded_moves.is_empty()
                || !excluded_moves.contains(&game.move_name(move_of(evaluator, game, id)))
        };
        if let Some(priors) = evaluator.root_priors(&is_allowed, &mut self.rng) {
            root.replace_priors(priors);
        } else if root.children().is_empty() || urgent.is_some() {
            root = Node::default();
            root.expand(
                evaluator
                    .simulation()
                    .evaluate(true, &mut self.rng)
                    .priors
                    .unwrap_or_default(),
            );
        }
        let mut children = root.take_children();
        let legal = game.moves();
        children.retain(|child| {
            evaluator
                .move_numbered(child.id)
                .is_none_or(|mv| legal.contains(&mv))
        });
        children.retain(|child| is_allowed(child.id));
        for child in &mut children {
            if urgent
                .as_ref()
                .is_some_and(|urgent| urgent.contains(&child.id))
            {
                *child = Node::new(Prior::of_games(
                    child.id,
                    child.prior_games.plus(URGENCY, URGENCY),
                ));
            }
        }
        root.children = children.into_boxed_slice().into();
        root
    }
}

impl<G: Evaluate> Agent<G> for Mcts<G> {
    fn choose(&mut self, game: &G, turn: &Turn<'_, G>) -> Result<Decision<G::Move>, AgentError> {
        self.search(game, evaluator_for(game), turn)
    }
}

impl<G: Evaluate> Mcts<G> {
    /// Chooses with the help of this evaluator on the position.
    pub(super) fn search(
        &mut self,
        game: &G,
        mut evaluator: Box<dyn Evaluator<G::Move>>,
        turn: &Turn<'_, G>,
    ) -> Result<Decision<G::Move>, AgentError> {
        if game.final_score().is_some() {
            return Err(AgentError::game_over());
        }
        let timer = turn.timer(self.time, self.playouts.is_some());
        evaluator.set_context(GameContext::of(turn));
        let evaluator = &*evaluator;
        let were_agreed = std::mem::replace(
            &mut self.were_dead_stones_agreed,
            turn.dead_stones_are_agreed,
        );
        self.kept
            .take_if(|_| turn.region.is_some() || were_agreed != turn.dead_stones_are_agreed);
        let root = self.prepare_root(game, evaluator, turn.excluded_moves);

        let describe =
            |choice, ownership| report::describe(game, evaluator, &root, choice, ownership, timer);
        let limits = SearchLimits {
            simulations: self
                .playouts
                .unwrap_or(MAX_PLAYOUTS)
                .min(MAX_PLAYOUTS - root.visits()),
            timer,
            threads: self.threads,
            seed: self.rng.next_u64(),
            is_for_play: turn.is_for_play,
            report_every: turn.report_every,
        };
        let ownership = limits.grow(
            &root,
            evaluator.settings(),
            &|| evaluator.simulation(),
            &|simulation| {
                turn.report(|| describe(None, Ownership::gather([simulation])));
            },
        );

        let choice = evaluator.decide(&SearchResult {
            ranked: final_move::ranked(&root, evaluator.settings().selection)
                .iter()
                .map(|node| node.as_root_move())
                .collect(),
            simulations: root.visits(),
            ownership: ownership.as_ref(),
        });
        let mut thinking = describe(choice, ownership);
        thinking.tree = turn
            .keeps_tree
            .then(|| report::tree(game, evaluator, &root, 0));
        self.kept =
            (turn.excluded_moves.is_empty() && turn.region.is_none()).then(|| (game.clone(), root));
        Ok(Decision {
            choice: choice.map(|id| move_of(evaluator, game, id)),
            thinking,
        })
    }
}

fn evaluator_for<G: Evaluate>(game: &G) -> Box<dyn Evaluator<G::Move>> {
    match game.knowledge().and_then(PlayoutEvaluator::new) {
        Some(playouts) => Box::new(playouts),
        None => Box::new(RandomPlayoutEvaluator(game.clone())),
    }
}

fn move_of<G: Evaluate>(evaluator: &dyn Evaluator<G::Move>, game: &G, id: MoveId) -> G::Move {
    evaluator
        .move_numbered(id)
        .unwrap_or_else(|| game.moves()[usize::from(id)])
}

/// A hash that is equal for two positions only if the same moves can follow them.
fn identity<G: Evaluate>(game: &G) -> u64 {
    game.key() ^ scramble(game.history_key())
}

/// The node of the position with the `wanted` identity, up to `depth` moves below this one.
fn find<G: Evaluate>(
    evaluator: &dyn Evaluator<G::Move>,
    game: &G,
    mut node: Node,
    wanted: u64,
    depth: u32,
) -> Option<Node> {
    if identity(game) == wanted {
        return Some(node);
    }
    let children = if depth > 0 {
        node.take_children()
    } else {
        Vec::new()
    };
    children
        .into_iter()
        .filter(|child| child.children.get().is_some())
        .find_map(|child| {
            let mut next = game.clone();
            next.play(move_of(evaluator, game, child.id));
            find(evaluator, &next, child, wanted, depth - 1)
        })
}
