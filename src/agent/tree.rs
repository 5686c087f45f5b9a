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
pub(crate) struct Twig {
    pub name: String,
    pub worth: Worth,
    /// Of its siblings, it is the one that the engine expects.
    pub is_best: bool,
    pub fork: Fork,
}

/// The moves from one position.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Fork {
    pub twigs: Vec<Twig>,
    /// How many more were searched, and are not shown.
    pub hidden: usize,
    /// The moves that a cut-off left unsearched.
    pub cut: Vec<String>,
}

impl Twig {
    pub(super) fn new(name: String, worth: Worth, fork: Fork) -> Self {
        Self { name, worth, is_best: false, fork }
    }
}

impl Fork {
    pub(super) fn width(ply: usize) -> usize {
        WIDTHS.get(ply).copied().unwrap_or(0)
    }

    /// Keeps a few moves, in their order: the best, the first, and then those under which there is a cut-off.
    pub(super) fn trimmed(twigs: Vec<Twig>, best: usize, ply: usize) -> Self {
        let (all, mut kept) = (twigs.len(), twigs.into_iter().enumerate().collect::<Vec<_>>());
        kept.sort_by_key(|(index, twig)| (*index != best, *index != 0, twig.fork.cut.is_empty()));
        // One last move takes no more room than a line to say that it is left out.
        kept.truncate(Self::width(ply) + usize::from(all == Self::width(ply) + 1));
        kept.sort_by_key(|&(index, _)| index);
        let twigs: Vec<_> =
            kept.into_iter().map(|(index, twig)| Twig { is_best: index == best, ..twig }).collect();
        Self { hidden: all - twigs.len(), twigs, cut: Vec::new() }
    }
}
