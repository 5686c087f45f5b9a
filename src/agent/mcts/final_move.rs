//! Which move a search plays when it ends, and whether more simulations would change that.

use super::tree::Node;
use crate::agent::evaluator::Selection;

/// After n visits, a move's value is taken to be at least its mean less this much ÷ √n.
const CONFIDENCE_MARGIN: f32 = 0.1;
/// A move with less than this share of the most visited move's visits is never played, because its
/// refutation may not have been found yet.
const MIN_SHARE_OF_VISITS: f32 = 0.15;
/// PUCT seldom lets a rival gain on the best move by more than this share of the simulations that
/// are left, since the best move goes on getting some of them.
const LIKELY_GAIN: f64 = 0.5;

/// The root's moves that were tried: the one to play, and then the others by their visits.
///
/// RAVE plays the most visited move. PUCT plays the one with the highest lower confidence bound
/// (LCB), as Leela Zero and KataGo do. Its visits follow the policy at first, so a better move that
/// is found late has no time to catch up.
pub(super) fn ranked(root: &Node, selection: Selection) -> Vec<&Node> {
    let mut tried = root.ranked();
    if let Selection::Puct {
        value_per_point_of_lead,
    } = selection
        && let Some(most_visited) = tried.first()
    {
        let min_visits = MIN_SHARE_OF_VISITS * most_visited.visits() as f32;
        let lower_bound = |node: &Node| {
            node.mean_value(value_per_point_of_lead)
                - CONFIDENCE_MARGIN / (node.visits() as f32).sqrt()
        };
        let mut best = 0;
        for (place, node) in tried.iter().enumerate() {
            if node.visits() as f32 >= min_visits && lower_bound(node) > lower_bound(tried[best]) {
                best = place;
            }
        }
        tried[..=best].rotate_right(1);
    }
    tried
}

/// Whether the move to play is so far ahead in visits that the search may as well end.
pub(super) fn is_decided(root: &Node, selection: Selection, simulations_left: f64) -> bool {
    let rivals_gain = match selection {
        Selection::Rave { .. } => simulations_left,
        Selection::Puct { .. } => LIKELY_GAIN * simulations_left,
    };
    match ranked(root, selection)[..] {
        [best, rival, ..] => f64::from(best.visits().saturating_sub(rival.visits())) > rivals_gain,
        _ => f64::from(root.visits()) > rivals_gain,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::agent::evaluator::{MoveId, Prior, Value};

    const RAVE: Selection = Selection::Rave { exploration: 0.0 };
    const PUCT: Selection = Selection::Puct {
        value_per_point_of_lead: 0.01,
    };

    /// A root whose moves 0, 1 and so on have these visits and win rates.
    fn root_with(moves: &[(u32, f32)]) -> Node {
        let root = Node::default();
        let ids = 0..moves.len() as MoveId;
        root.expand(ids.map(|id| Prior::of_policy(id, 0.1)).collect());
        for (child, &(visits, win)) in root.children().iter().zip(moves) {
            for _ in 0..visits {
                child.started.add(1.0, 0.0);
                child.add_result(Value {
                    reward: win,
                    win,
                    lead: 0.0,
                });
            }
        }
        root
    }

    fn order(moves: &[(u32, f32)], selection: Selection) -> Vec<MoveId> {
        let root = root_with(moves);
        let tried = ranked(&root, selection);
        tried.iter().map(|node| node.id).collect()
    }

    #[test]
    fn puct_plays_a_less_visited_move_only_if_it_is_surely_better() {
        let clearly_better = [(100, 0.5), (40, 0.4), (25, 0.6)];
        assert_eq!(order(&clearly_better, PUCT), [2, 0, 1]);
        assert_eq!(order(&clearly_better, RAVE), [0, 1, 2]);
        let within_the_margin = [(100, 0.5), (25, 0.505)];
        assert_eq!(order(&within_the_margin, PUCT), [0, 1]);
        let hardly_tried = [(100, 0.5), (5, 0.9)];
        assert_eq!(order(&hardly_tried, PUCT), [0, 1]);
    }

    #[test]
    fn a_search_goes_on_while_a_rival_may_catch_up() {
        let root = root_with(&[(100, 0.5), (40, 0.4)]);
        assert!(is_decided(&root, RAVE, 59.0) && !is_decided(&root, RAVE, 60.0));
        assert!(is_decided(&root, PUCT, 100.0) && !is_decided(&root, PUCT, 200.0));
        let best_is_behind = root_with(&[(100, 0.5), (40, 0.6)]);
        assert!(!is_decided(&best_is_behind, PUCT, 1.0));
    }
}
