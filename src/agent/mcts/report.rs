//! Turns the search tree into a thinking table.

use super::move_of;
use super::tree::Node;
use crate::agent::evaluator::{Evaluator, MoveId, Selection};
use crate::agent::tree::{EdgeScore, TreeEdge, TreeNode};
use crate::agent::turn::Timer;
use crate::agent::{Candidate, Thinking};
use crate::game::{Evaluate, Ownership};
use crate::util::round_to;

const DRAWN_PLIES: usize = 3;

/// The most visited moves under a node.
pub(super) fn tree<G: Evaluate>(
    game: &G,
    evaluator: &dyn Evaluator<G::Move>,
    node: &Node,
    ply: usize,
) -> TreeNode {
    let tried = if ply < DRAWN_PLIES {
        node.ranked()
    } else {
        Vec::new()
    };
    let edge = |child: &&Node| {
        let name = game.move_name(move_of(evaluator, game, child.id));
        let mut next = game.clone();
        next.play(game.parse_move(&name).ok()?);
        let worth = EdgeScore::Playouts {
            win_rate: child.win_rate().into(),
            visits: child.visits(),
        };
        Some(TreeEdge::new(
            name,
            worth,
            tree(&next, evaluator, child, ply + 1),
        ))
    };
    let shown = TreeNode::trimmed(
        tried
            .iter()
            .filter_map(edge)
            .take(TreeNode::width(ply) + 2)
            .collect(),
        0,
        ply,
    );
    TreeNode {
        hidden: tried.len() - shown.edges.len(),
        ..shown
    }
}

/// The thinking table of the root, with `choice` in its first row.
pub(super) fn describe<G: Evaluate>(
    game: &G,
    evaluator: &dyn Evaluator<G::Move>,
    root: &Node,
    choice: Option<MoveId>,
    ownership: Option<Ownership>,
    timer: Timer,
) -> Thinking {
    let virtual_wins: f32 = root
        .children()
        .iter()
        .map(|child| child.prior_games.won)
        .sum();
    let prior = |node: &Node| match evaluator.settings().selection {
        Selection::Puct { .. } => node.policy(),
        // RAVE has no policy. What it knows of a move beforehand is in the move's virtual games.
        Selection::Rave { .. } => node.prior_games.won / virtual_wins.max(f32::MIN_POSITIVE),
    };
    let row = |node: &Node| {
        // The tree knows simple ko only, so a line ends where it would break the full rules.
        let mut position = game.clone();
        let name_and_play = |id| {
            let name = position.move_name(move_of(evaluator, &position, id));
            position.play(position.parse_move(&name).ok()?);
            Some(name)
        };
        let line = node.line().map_while(name_and_play).collect();
        // A pass that the evaluator chose may never have been visited, so it shows the figures of
        // the best move.
        let source = if node.visits() > 0 {
            node
        } else {
            root.ranked().first().copied().unwrap_or(node)
        };
        let win_rate = f64::from(source.win_rate());
        let lead = round_to(source.mean_lead().into(), 1);
        let positions = node.visits().into();
        let worth = (100.0 * win_rate - 50.0).round();
        Candidate {
            line,
            score: lead,
            win_rate: Some(win_rate),
            worth,
            prior: prior(node).into(),
            positions,
            ..Candidate::default()
        }
    };
    let mut nodes = root.ranked();
    nodes.retain(|node| Some(node.id) != choice);
    let chosen = root
        .children()
        .iter()
        .filter(|node| Some(node.id) == choice);
    let rows: Vec<Candidate> = chosen.chain(nodes).map(row).collect();
    let mut thinking = Thinking::of_playouts(rows, ownership, timer.seconds());
    thinking.summary.phase = Some(game.phase());
    thinking.knowledge = Some(evaluator.settings().name);
    thinking
}
