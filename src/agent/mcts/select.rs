//! Selection: which child of a node the search tries next. Playouts use RAVE, and the network uses
//! PUCT.

use super::tree::Node;

/// After this many games of its own, a move's own results weigh as much as its RAVE results.
const RAVE_EQUIVALENCE: f32 = 2500.0;

/// The weight of the policy against the results so far: c_puct in the papers.
const EXPLORATION: f32 = 0.8;
/// An untried move is taken to be worse than the tried ones by at most this much. The papers call
/// this first play urgency.
const FIRST_PLAY_REDUCTION: f32 = 0.12;
/// A move loses up to this much value while other threads are still simulating it.
const VIRTUAL_LOSS: f32 = 0.5;

/// Gelly and Silver's blend of a move's direct and its RAVE win rate: RAVE knows something early,
/// and direct games are unbiased.
#[inline]
pub(super) fn by_rave(node: &Node, exploration: f32) -> Option<&Node> {
    let bonus = exploration * node.direct.get().played.ln().sqrt();
    let mut best = None;
    let mut best_value = f32::MIN;
    for child in node.children() {
        let direct = child.direct.get();
        let rave = child.rave.get();
        let trust = 1.0 + rave.played * (1.0 / RAVE_EQUIVALENCE);
        let mut value = (rave.won + trust * direct.won) / (rave.played + trust * direct.played);
        if exploration > 0.0 {
            value += bonus / direct.played.sqrt();
        }
        if value > best_value {
            best = Some(child);
            best_value = value;
        }
    }
    best
}

/// AlphaZero's PUCT rule. It chooses the child with the highest `Q + c × P × √N / (1 + n)`. Q is
/// the move's mean value so far, P its prior from the network's policy, n its visits, and N the
/// visits of all the children. With `explores_more`, moves with a low prior get more of a chance.
pub(super) fn by_puct(node: &Node, point_value: f32, explores_more: bool) -> Option<&Node> {
    let worth = |child: &Node| child.win_rate() + point_value * child.mean_lead();
    let mut visits = 0.0;
    let mut total_worth = 0.0;
    let mut tried_policy = 0.0;
    for child in node.children() {
        let finished = child.finished.get().played;
        if finished > 0.0 {
            visits += finished;
            total_worth += finished * worth(child);
            tried_policy += child.policy();
        }
    }
    let untried_worth = total_worth / visits.max(1.0) - FIRST_PLAY_REDUCTION * tried_policy.sqrt();
    // A long search can afford to look a little wider.
    let bonus = EXPLORATION * (1.0 + 0.4 * (visits / 500.0).ln_1p()) * (visits + 0.01).sqrt();
    let puct_score = |child: &Node| {
        let begun = child.direct.get().played;
        let finished = child.finished.get().played;
        let known = if finished > 0.0 {
            worth(child)
        } else {
            untried_worth
        };
        let prior = if explores_more {
            child.policy().sqrt()
        } else {
            child.policy()
        };
        known - VIRTUAL_LOSS * (begun - finished) / begun.max(1.0) + bonus * prior / (1.0 + begun)
    };
    let scores = node
        .children()
        .iter()
        .map(|child| (puct_score(child), child));
    scores
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, child)| child)
}
