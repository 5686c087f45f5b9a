//! Notes on the first plies of a search, for drawing its tree.

use std::cmp::Ordering;

use super::score::{self, INFINITY, Score};
use super::search::Window;
use crate::agent::tree::{Amount, TreeEdge, TreeNode, Worth};

const NOTED_PLIES: usize = 3;

/// The moves of a position that is being searched.
#[derive(Default)]
struct Moves {
    searched: Vec<(Score, TreeEdge)>,
    cut: Vec<String>,
}

#[derive(Default)]
pub(super) struct Notes {
    /// 0 unless a tree is wanted.
    pub plies: usize,
    open: [Moves; NOTED_PLIES + 1],
}

impl Notes {
    pub fn new(is_wanted: bool) -> Self {
        Self {
            plies: if is_wanted { NOTED_PLIES } else { 0 },
            ..Self::default()
        }
    }

    /// Notes the move that has just been searched, with the mover's score and window. A position
    /// that is searched again forgets its earlier moves.
    #[cold]
    pub fn searched(
        &mut self,
        ply: usize,
        is_first: bool,
        name: String,
        score: Score,
        window: Option<Window>,
    ) {
        let edge = TreeEdge::new(name, worth(ply, score, window), self.close(ply + 1));
        if is_first {
            self.open[ply] = Moves::default();
        }
        self.open[ply].searched.push((score, edge));
    }

    pub fn cut(&mut self, ply: usize, names: impl Iterator<Item = String>) {
        self.open[ply].cut = names.collect();
    }

    /// Takes what was searched from the last position at this ply.
    pub fn close(&mut self, ply: usize) -> TreeNode {
        let Moves {
            searched: moves,
            cut,
        } = std::mem::take(&mut self.open[ply]);
        let best = (0..moves.len())
            .rev()
            .max_by_key(|&index| moves[index].0)
            .unwrap_or(0);
        TreeNode {
            cut,
            ..TreeNode::trimmed(moves.into_iter().map(|(_, edge)| edge).collect(), best, ply)
        }
    }
}

/// Turns the figures of whoever moves at `ply` into those of the player at the root.
pub(super) fn worth(ply: usize, score: Score, window: Option<Window>) -> Worth {
    let (score, window) = if ply.is_multiple_of(2) {
        (score, window)
    } else {
        (-score, window.map(Window::for_opponent))
    };
    let amount = |score: Score| match score {
        _ if score.abs() == INFINITY => Amount::Lead(f64::INFINITY.copysign(score.into())),
        _ if score::is_decided(score) => Amount::Lead(score::lead(score)),
        _ => Amount::Evaluation(score),
    };
    let truth = match window {
        Some(Window { alpha, .. }) if score <= alpha => Ordering::Less,
        Some(Window { beta, .. }) if score >= beta => Ordering::Greater,
        _ => Ordering::Equal,
    };
    Worth::Minimax {
        amount: amount(score),
        truth,
        window: window.map(|window| [window.alpha, window.beta].map(amount)),
    }
}
