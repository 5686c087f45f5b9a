//! Records the first plies of a search, so that its tree can be drawn.

use std::cmp::Ordering;

use super::score::{self, INFINITY, Score};
use super::window::Window;
use crate::agent::tree::{EdgeScore, MinimaxScore, TreeEdge, TreeNode};

const RECORDED_PLIES: usize = 3;

/// What is recorded so far about one position that is being searched.
#[derive(Default)]
struct RecordedMoves {
    searched: Vec<(Score, TreeEdge)>,
    /// The names of the moves that were pruned.
    cut: Vec<String>,
}

#[derive(Default)]
pub(super) struct TreeRecorder {
    /// How many plies are recorded. This is 0 unless a tree is wanted.
    pub plies: usize,
    /// For each ply, the position that is being searched there.
    by_ply: [RecordedMoves; RECORDED_PLIES + 1],
}

impl TreeRecorder {
    pub fn new(is_wanted: bool) -> Self {
        Self {
            plies: if is_wanted { RECORDED_PLIES } else { 0 },
            ..Self::default()
        }
    }

    /// Records the move that has just been searched. The score and the window are for the player
    /// of that move. If a position is searched again, its first move replaces the earlier record.
    #[cold]
    pub fn record_move(
        &mut self,
        ply: usize,
        is_first: bool,
        name: String,
        score: Score,
        window: Option<Window>,
    ) {
        let edge = TreeEdge::new(
            name,
            edge_score(ply, score, window),
            self.take_subtree(ply + 1),
        );
        if is_first {
            self.by_ply[ply] = RecordedMoves::default();
        }
        self.by_ply[ply].searched.push((score, edge));
    }

    /// Records the moves that a beta cutoff left unsearched.
    pub fn record_pruned(&mut self, ply: usize, names: impl Iterator<Item = String>) {
        self.by_ply[ply].cut = names.collect();
    }

    /// Removes and returns the subtree of the position that was searched last at this ply.
    pub fn take_subtree(&mut self, ply: usize) -> TreeNode {
        let RecordedMoves {
            searched: moves,
            cut,
        } = std::mem::take(&mut self.by_ply[ply]);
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

/// Converts a score and a window for the player at `ply` to the root player's point of view.
pub(super) fn edge_score(ply: usize, mut score: Score, mut window: Option<Window>) -> EdgeScore {
    if !ply.is_multiple_of(2) {
        score = -score;
        window = window.map(Window::for_opponent);
    }
    let amount = |score: Score| match score {
        _ if score.abs() == INFINITY => MinimaxScore::Lead(f64::INFINITY.copysign(score.into())),
        _ if score::is_decided(score) => MinimaxScore::Lead(score::lead(score)),
        _ => MinimaxScore::Evaluation(score),
    };
    let truth = match window {
        Some(Window { alpha, .. }) if score <= alpha => Ordering::Less,
        Some(Window { beta, .. }) if score >= beta => Ordering::Greater,
        _ => Ordering::Equal,
    };
    EdgeScore::Minimax {
        amount: amount(score),
        truth,
        window: window.map(|window| [window.alpha, window.beta].map(amount)),
    }
}
