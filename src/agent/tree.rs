//! The top of the tree that an engine searched, trimmed to what a person can read.

use std::cmp::Ordering;

use super::Strategy;

/// How many moves are kept under a position, by its distance from the root.
const WIDTHS: [usize; 5] = [4, 3, 2, 1, 2];

/// A minimax score for the player at the root.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Amount {
    Evaluation(i32),
    /// The lead at the end of a game; infinite for a window that is open on that side.
    Lead(f64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Worth {
    /// The truth compares to `amount` as `truth` says, or equals it. The window is α and then β.
    Minimax {
        amount: Amount,
        truth: Ordering,
        window: Option<[Amount; 2]>,
    },
    /// The win rate is the mover's.
    Playouts {
        win_rate: f64,
        visits: u32,
    },
    Lookahead {
        now: f64,
        ahead: f64,
    },
    PredictedReply(Strategy),
    Rejected {
        now: f64,
    },
}

/// A move, and what was searched under it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TreeEdge {
    pub name: String,
    pub worth: Worth,
    /// Of its siblings, it is the one that the engine expects.
    pub is_best: bool,
    pub node: TreeNode,
}

/// The moves from one position.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct TreeNode {
    pub edges: Vec<TreeEdge>,
    /// How many more were searched, and are not shown.
    pub hidden: usize,
    /// The moves that a cut-off left unsearched.
    pub cut: Vec<String>,
}

impl TreeEdge {
    pub(super) fn new(name: String, worth: Worth, node: TreeNode) -> Self {
        Self {
            name,
            worth,
            is_best: false,
            node,
        }
    }
}

impl TreeNode {
    pub(super) fn width(ply: usize) -> usize {
        WIDTHS.get(ply).copied().unwrap_or(0)
    }

    /// Keeps a few moves, in their order: the best, the first, and then those under which there is a cut-off.
    pub(super) fn trimmed(edges: Vec<TreeEdge>, best: usize, ply: usize) -> Self {
        let (all, mut kept) = (
            edges.len(),
            edges.into_iter().enumerate().collect::<Vec<_>>(),
        );
        kept.sort_by_key(|(index, edge)| (*index != best, *index != 0, edge.node.cut.is_empty()));
        // One last move takes no more room than a line to say that it is left out.
        kept.truncate(Self::width(ply) + usize::from(all == Self::width(ply) + 1));
        kept.sort_by_key(|&(index, _)| index);
        let edges: Vec<_> = kept
            .into_iter()
            .map(|(index, edge)| TreeEdge {
                is_best: index == best,
                ..edge
            })
            .collect();
        Self {
            hidden: all - edges.len(),
            edges,
            cut: Vec::new(),
        }
    }
}
