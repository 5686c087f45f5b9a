//! Selection: which child of a node the search tries next. Playouts use RAVE, and the network uses
//! PUCT.

use super::tree::Node;

/// After this many games of its own, a move's own results weigh as much as its RAVE results.
const RAVE_EQUIVALENCE: f32 = 2500.0;

/// The weight of the policy against the results so far: c_puct in the papers.
const EXPLORATION: f32 = 0.8;
/// After N visits, c is `EXPLORATION × (1 + EXPLORATION_GROWTH × ln(1 + N / VISITS_SCALE))`.
const EXPLORATION_GROWTH: f32 = 0.4;
const VISITS_SCALE: f32 = 500.0;
/// An untried move is taken to be worse than its position by at most this much. The papers call
/// this first play urgency.
const FIRST_PLAY_REDUCTION: f32 = 0.15;
/// A move loses up to this much value while other threads are still simulating it.
const VIRTUAL_LOSS: f32 = 0.5;

/// Gelly and Silver's blend of a move's direct and its RAVE win rate: RAVE knows something early,
/// and direct games are unbiased.
#[inline]
pub(super) fn by_rave(node: &Node, exploration: f32) -> Option<&Node> {
    let bonus = exploration * node.started.get().played.ln().sqrt();
    let mut best = None;
    let mut best_value = f32::MIN;
    for child in node.children() {
        let direct = child.started.get();
        let rave = child.rave.get();
        // The value is the win rate over both kinds of game, with each direct game weighing this much.
        let direct_weight = 1.0 + rave.played * (1.0 / RAVE_EQUIVALENCE);
        let mut value =
            (rave.won + direct_weight * direct.won) / (rave.played + direct_weight * direct.played);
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

/// AlphaZero's PUCT rule. It chooses the child with the highest `Q + c × P × √N / (1 + n)`.
///
/// - Q is the move's win rate so far, plus `value_per_point_of_lead` for each point of its mean lead.
/// - P is its prior from the network's policy. With `explores_more` it is √P, which gives unlikely
///   moves more of a chance.
/// - n counts the move's visits, and N the finished visits of all the children.
/// - c grows slowly with N, because a long search can afford to look wider.
///
/// A move that other threads are still simulating loses up to [`VIRTUAL_LOSS`] from its Q.
pub(super) fn by_puct(
    node: &Node,
    value_per_point_of_lead: f32,
    explores_more: bool,
) -> Option<&Node> {
    let mut visits = 0.0;
    let mut tried_policy = 0.0;
    for child in node.children() {
        let finished = child.finished.get().played;
        if finished > 0.0 {
            visits += finished;
            tried_policy += child.policy();
        }
    }
    // The position's value includes the network's own estimate of it. So when the first move that
    // is tried turns out badly, the untried ones still look better than that move.
    let position_value = 1.0 - node.mean_value(value_per_point_of_lead);
    let untried_value = position_value - FIRST_PLAY_REDUCTION * tried_policy.sqrt();
    let c = EXPLORATION * (1.0 + EXPLORATION_GROWTH * (visits / VISITS_SCALE).ln_1p());
    // The 0.01 lets the prior decide the first visit, when N is 0.
    let c_times_sqrt_n = c * (visits + 0.01).sqrt();
    let puct_score = |child: &Node| {
        let started = child.started.get().played;
        let finished = child.finished.get().played;
        let q = if finished > 0.0 {
            child.mean_value(value_per_point_of_lead)
        } else {
            untried_value
        };
        let p = if explores_more {
            child.policy().sqrt()
        } else {
            child.policy()
        };
        let virtual_loss = VIRTUAL_LOSS * (started - finished) / started.max(1.0);
        q - virtual_loss + c_times_sqrt_n * p / (1.0 + started)
    };
    let scores = node
        .children()
        .iter()
        .map(|child| (puct_score(child), child));
    scores
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, child)| child)
}
