//! Writing an engine's view of a move into a record.

use std::sync::Arc;

use super::Record;
use crate::game::Game;
use crate::sgf::NodeId;

pub(crate) struct Remark<'a> {
    pub text: String,
    pub black_win_percent: Option<f64>,
    /// If the move was a mistake, the names of the moves in a better line.
    pub better_line: &'a [String],
    /// If it was a mistake, the line that answers it.
    pub punishment: &'a [String],
}

impl Record {
    /// Adds a line to the comment before the first move.
    pub(crate) fn comment_on_start(&mut self, text: &str) {
        self.comment_once(self.root, text);
    }

    fn comment_once(&mut self, node: NodeId, text: &str) {
        let comment = self.tree[node].text("C");
        if comment.is_none_or(|comment| !comment.contains(text)) {
            self.comment_on(node, text);
        }
    }

    /// Adds a remark to the move with this index. What the record already says stays as it is.
    pub(crate) fn annotate(&mut self, index: usize, remark: &Remark) {
        let node = self.entries[index].nodes[0];
        self.comment_once(node, &remark.text);
        if let Some(percent) = remark
            .black_win_percent
            .filter(|_| self.tree[node].get("SBKV").is_none())
        {
            // Sabaki draws its graph from this.
            self.node(node).set("SBKV", percent);
        }
        if remark.better_line.is_empty() {
            return;
        }
        // SGF allows a move only one judgement.
        if ["BM", "DO", "IT", "TE"]
            .iter()
            .all(|name| self.tree[node].get(name).is_none())
        {
            self.node(node).set("BM", 1);
        }
        let name = self.entries[index].name.clone();
        self.add_variation(index, remark.better_line, &format!("Better than {name}."));
        // After the last move, a new line would pass for more of the game.
        if index + 1 < self.entries.len() && !self.entries[index].has_edits() {
            self.add_variation(
                index + 1,
                remark.punishment,
                &format!("This punishes {name}."),
            );
        }
    }

    /// Adds a line beside the move with this index, unless the record has its first move there.
    fn add_variation(&mut self, index: usize, line: &[String], comment: &str) {
        let node = self.entries[index].nodes[0];
        let mut game = self.position(index);
        let mut parent = self.nodes_at(index).last().copied().unwrap_or(self.root);
        // Where the move's node sets stones up too, no node stands for the position before the move.
        let has_no_fork = parent == node
            || ["AB", "AW", "AE"]
                .iter()
                .any(|name| self.tree[node].get(name).is_some());
        let first = line.first().and_then(|name| game.parse_move(name).ok());
        let first = first.map(|mv| (game.to_play(), mv));
        if has_no_fork
            || self
                .variations(index)
                .iter()
                .any(|variation| variation.first == first)
        {
            return;
        }
        for (place, name) in line.iter().enumerate() {
            let Ok(mv) = game.parse_move(name) else { break };
            if game.forced_pass().is_none() {
                parent = Arc::make_mut(&mut self.tree).add(Some(parent));
                self.node(parent)
                    .set(game.to_play().letter(), game.write_sgf_move(mv));
                // A new node comes first among its parent's, and the game is to stay the main line.
                self.may_be_off_the_main_line = true;
            }
            if place == 0 {
                self.comment_on(parent, comment);
            }
            game.play(mv);
        }
        self.promote();
    }
}
