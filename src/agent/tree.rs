//! The top of the tree that an engine searched, trimmed to what a person can read.

use std::cmp::Ordering;

use super::Strategy;

/// How many moves are shown under a position, for each distance from the root.
const WIDTHS: [usize; 5] = [4, 3, 2, 1, 2];

/// A minimax score, from the point of view of the player at the root.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum MinimaxScore {
    /// An estimate by the evaluation function.
    Evaluation(i32),
    /// The lead at the end of the game. An infinite lead stands for an alpha or a beta that sets
    /// no limit yet.
    Lead(f64),
}

/// What an engine found out about one move. Each kind of engine has its own numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum EdgeScore {
    /// The result of an alpha-beta or minimax search.
    Minimax {
        amount: MinimaxScore,
        /// `Equal` if `amount` is exact, `Less` if the true score is at most `amount`, and
        /// `Greater` if it is at least `amount`.
        truth: Ordering,
        /// Alpha and beta when the move was searched, or `None` in a search without pruning.
        window: Option<[MinimaxScore; 2]>,
    },
    /// The result of a Monte Carlo tree search. The win rate is for the player of the move.
    Playouts { win_rate: f64, visits: u32 },
    /// The lookahead agent's scores for the move itself, and for what follows it.
    Lookahead { now: f64, ahead: f64 },
    /// The reply that the lookahead agent expects from an opponent with this strategy.
    PredictedReply(Strategy),
    /// A move that the lookahead agent scored, but did not follow any further.
    Rejected { now: f64 },
}

/// A move, and what was searched under it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TreeEdge {
    pub name: String,
    pub worth: EdgeScore,
    /// Whether this is the move that the engine expects to be played from the parent position.
    pub is_best: bool,
    pub node: TreeNode,
}

/// The moves from one position.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct TreeNode {
    pub edges: Vec<TreeEdge>,
    /// How many more moves were searched, but are not shown.
    pub hidden: usize,
    /// The names of the moves that a beta cutoff pruned.
    pub cut: Vec<String>,
}

impl TreeEdge {
    pub(super) fn new(name: String, worth: EdgeScore, node: TreeNode) -> Self {
        Self {
            name,
            worth,
            is_best: false,
            node,
        }
    }
}

impl TreeNode {
    /// How many moves are shown under a position this far from the root.
    pub(super) fn width(ply: usize) -> usize {
        WIDTHS.get(ply).copied().unwrap_or(0)
    }

    /// Makes a node that shows only a few of the moves, in their original order. It prefers the
    /// best move, whose index is `best`, then the first move, and then moves with a cutoff below.
    pub(super) fn trimmed(edges: Vec<TreeEdge>, best: usize, ply: usize) -> Self {
        let total = edges.len();
        let mut kept: Vec<_> = edges.into_iter().enumerate().collect();
        kept.sort_by_key(|(index, edge)| (*index != best, *index != 0, edge.node.cut.is_empty()));
        // If only one move would be hidden, show it: a note that it is hidden takes as much room.
        kept.truncate(Self::width(ply) + usize::from(total == Self::width(ply) + 1));
        kept.sort_by_key(|&(index, _)| index);
        let edges: Vec<_> = kept
            .into_iter()
            .map(|(index, edge)| TreeEdge {
                is_best: index == best,
                ..edge
            })
            .collect();
        Self {
            hidden: total - edges.len(),
            edges,
            cut: Vec::new(),
        }
    }
}
