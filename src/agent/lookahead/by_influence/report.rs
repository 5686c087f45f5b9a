//! The finished search as [`Thinking`]: the table, the influence map and the tree.

use super::FirstMove;
use super::search::{Change, Node};
use crate::agent::tree::{EdgeScore, TreeEdge, TreeNode};
use crate::agent::{Candidate, Depth, Sum, Summary, Thinking, Turn};
use crate::game::Game;
use crate::game::go::{Go, Influence, NONE, Vertex};

const MAX_REJECTED: usize = 5;

pub(super) struct Report<'a> {
    pub game: &'a Go,
    pub weights: (i32, i32),
    /// The highest level that was finished.
    pub level: u8,
    /// The moves that were followed, with the best line first.
    pub followed: &'a [FirstMove],
    /// Every move that was scored, the best first.
    pub ranked: &'a [FirstMove],
}

impl Report<'_> {
    pub fn thinking(&self, turn: &Turn<'_, Go>, seconds: f64) -> Thinking {
        let mut thinking = Thinking::default();
        if let Some(best) = self.followed.first() {
            let rows = self.followed.iter().map(|mv| self.row(mv)).collect();
            thinking
                .depths
                .push(Depth::new(self.level.into(), rows, 0.0, seconds));
            thinking.summary = Summary {
                score: Some(self.sum(best.node.after_move, best.bonus).score),
                ahead: (self.level > 1).then(|| self.sum(best.node.at_line_end, best.bonus).score),
                ..Summary::default()
            };
        }
        if turn.explains {
            thinking.rejected = self.rejected();
            let mut influence = Influence::new(self.game.board());
            influence.areas_after(self.game.board(), self.game.to_play().opponent(), NONE);
            thinking.ownership = Some(influence.ownership());
        }
        if turn.keeps_tree && !self.followed.is_empty() {
            let edges = self
                .followed
                .iter()
                .map(|mv| self.edge(&mv.node, mv.bonus, 0));
            thinking.tree = Some(TreeNode::trimmed(edges.collect(), 0, 0));
        }
        thinking
    }

    fn name(&self, vertex: Vertex) -> String {
        self.game.move_name(self.game.move_at(vertex))
    }

    /// The working of a score, in points.
    fn sum(&self, change: Change, bonus: i32) -> Sum {
        let (a, b) = self.weights;
        let points = |tenths: i32| f64::from(tenths) / 10.0;
        Sum {
            score: points(a * change.gained + b * change.taken + bonus),
            terms: Some([(a, points(change.gained)), (b, points(change.taken))]),
            bonus: Some(points(bonus)),
        }
    }

    fn row(&self, mv: &FirstMove) -> Candidate {
        let line = std::iter::successors(Some(&mv.node), |node| node.children.first());
        let now = self.sum(mv.node.after_move, mv.bonus);
        let ahead = self.sum(mv.node.at_line_end, mv.bonus);
        Candidate {
            line: line.map(|node| self.name(node.vertex)).collect(),
            score: ahead.score,
            worth: ahead.score,
            positions: mv.scored,
            is_bound: mv.is_upper_bound,
            sums: Some([now, ahead]),
            reason: Some(mv.effect.to_string()),
            ..Candidate::default()
        }
    }

    /// The best of the moves that were not followed.
    fn rejected(&self) -> Vec<(String, Sum)> {
        let is_followed = |vertex| self.followed.iter().any(|mv| mv.node.vertex == vertex);
        let others = self.ranked.iter().filter(|mv| !is_followed(mv.node.vertex));
        let row = |mv: &FirstMove| {
            (
                self.name(mv.node.vertex),
                self.sum(mv.node.after_move, mv.bonus),
            )
        };
        others.take(MAX_REJECTED).map(row).collect()
    }

    /// A move at so many moves from the root, with the tree under it. The first move's bonus counts
    /// all along its lines.
    fn edge(&self, node: &Node, bonus: i32, ply: usize) -> TreeEdge {
        let children = node
            .children
            .iter()
            .map(|child| self.edge(child, bonus, ply + 1));
        let worth = EdgeScore::Lookahead {
            now: self.sum(node.after_move, bonus).score,
            ahead: self.sum(node.at_line_end, bonus).score,
        };
        TreeEdge::new(
            self.name(node.vertex),
            worth,
            TreeNode::trimmed(children.collect(), 0, ply + 1),
        )
    }
}
