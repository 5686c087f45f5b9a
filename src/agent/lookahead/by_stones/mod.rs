//! The lookahead agent's turn, with area counted as the rules count it.
//!
//! Early in a game nearly every move scores the same by that measure. So it keeps all the moves
//! that tie for the top score, and looks ahead to choose among them.

mod explain;
mod scorer;
mod search;
#[cfg(test)]
mod tests;
mod tree_recorder;

use rand::seq::SliceRandom;

use super::Lookahead;
use crate::agent::{Candidate, Decision, Depth, Strategy, Summary, Thinking, Turn};
use crate::game::Game;
use crate::game::go::{Go, Move};
use explain::Explainer;
use scorer::Scorer;
use search::{Branch, Search};
use tree_recorder::TreeRecorder;

/// The most moves to score in a turn: about a second's worth.
const DEFAULT_BUDGET: u64 = 35_000_000;

pub(super) fn choose(
    agent: &mut Lookahead,
    game: &Go,
    strategy: Strategy,
    turn: &Turn<'_, Go>,
) -> Decision<Move> {
    let board = game.board();
    let color = game.to_play();
    let timer = turn.timer(None, true);
    let mut scorer = Scorer::new(board, &agent.weights);
    let mut kept = Vec::new();
    let score = scorer.keep_best(
        board,
        color,
        strategy,
        |vertex| game.allows(vertex),
        &mut kept,
    );

    let mut explainer = turn
        .explains
        .then(|| Explainer::new(game, strategy, &agent.weights));
    let rejected = explainer
        .as_mut()
        .map(|explainer| explainer.rejected(&kept))
        .unwrap_or_default();
    if kept.is_empty() {
        let thinking = Thinking {
            rejected,
            ..Thinking::default()
        };
        return Decision {
            choice: Some(Move::Pass),
            thinking,
        };
    }

    // A shuffle makes any prefix a random sample, and the first of the best a random choice.
    kept.shuffle(&mut agent.rng);
    let mut recorder = turn.keeps_tree.then(|| TreeRecorder::new(game, score));
    let mut search = Search {
        color,
        strategy,
        weights: &agent.weights,
        scorer,
        rng: &mut agent.rng,
        timer,
        width: usize::MAX,
        limit: 0,
        observer: &mut recorder,
    };
    let budget = agent.budget.unwrap_or(DEFAULT_BUDGET);
    let (mut branches, sampled) = search.run(board, &kept, score, agent.level, budget);
    branches.sort_by_key(|branch| -branch.value);

    let describe = |branch: &Branch| Candidate {
        sums: explainer.as_mut().map(|explainer| explainer.sums(branch)),
        ..row(branch, game)
    };
    let rows = branches.iter().map(describe).collect();
    let thinking = Thinking {
        depths: vec![Depth::new(agent.level.into(), rows, 0.0, timer.seconds())],
        summary: Summary {
            score: Some(score.into()),
            ahead: (agent.level > 1).then_some(branches[0].value.into()),
            sampled,
            ..Summary::default()
        },
        tree: recorder.map(|recorder| recorder.into_tree(&rejected)),
        rejected,
        ..Thinking::default()
    };
    Decision {
        choice: Some(game.move_at(branches[0].vertex)),
        thinking,
    }
}

fn row(branch: &Branch, game: &Go) -> Candidate {
    let name = |&(vertex, strategy)| (game.move_name(game.move_at(vertex)), strategy);
    let (line, strategies) = branch.line.iter().rev().map(name).unzip();
    let score = branch.value.into();
    Candidate {
        line,
        strategies,
        score,
        worth: score,
        positions: branch.scored,
        ..Candidate::default()
    }
}
