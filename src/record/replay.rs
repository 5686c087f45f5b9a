//! Replays one line of a game's tree, to make a record of it.

use super::read::{Source, read_side};
use super::{Entry, Record, edit, komi};
use crate::board::Color;
use crate::game::{AnyMove, Game};
use crate::sgf::{NodeId, Property};
use crate::util::InputError;

/// The limit is a few hundred times the length of the longest real game.
const MAX_LINE_NODES: usize = 100_000;

impl Source {
    /// `line` begins at the root, and each of its nodes is a child of the last.
    pub(super) fn replay(&self, line: impl Iterator<Item = NodeId>) -> Result<Record, InputError> {
        let tree = &self.tree;
        let start = self.start()?;
        let size = start.board_size();
        let mut record = Record::at_start(start, tree.clone(), self.root);
        record.loaded_result = tree.game_info(self.root, "RE").map(Property::text);
        for (count, node) in line.enumerate() {
            if count == MAX_LINE_NODES {
                return Err(InputError::new(format!(
                    "the main line is longer than the limit of {count} nodes"
                )));
            }
            let edits = tree.setup(node, size)?;
            edit(&mut record.current, &edits);
            record.current.set_to_play(self.turn_at(node, &record));
            match record.entries.last_mut() {
                Some(entry) => entry.edits.extend(edits),
                None => record.start = record.current.clone(),
            }
            for &color in Color::ALL {
                self.replay_moves(node, color, &mut record)?;
            }
            let nodes = record
                .entries
                .last_mut()
                .map_or(&mut record.start_nodes, |entry| &mut entry.nodes);
            if nodes.last() != Some(&node) {
                nodes.push(node);
            }
        }
        record.settle_handicap();
        record.warnings = self.warnings(&record);
        record.has_loaded_moves = !record.entries.is_empty();
        record.is_problem = record.looks_like_a_problem();
        Ok(record)
    }

    /// What had to be inferred or passed over, to make this record.
    fn warnings(&self, record: &Record) -> Vec<String> {
        let mut warnings = Vec::from_iter(self.stray_text_warning());
        if record.start.komi_if_any().is_some() {
            let komi = komi::read(&self.tree, self.root).unwrap_or_default();
            warnings.extend(komi.warning);
            if let Some(stones @ 2..) = record.handicap_in_moves() {
                warnings.push(format!(
                    "Black's first {stones} moves are in a row, so they are taken as a handicap"
                ));
            }
        }
        warnings
    }

    fn replay_moves(
        &self,
        node: NodeId,
        color: Color,
        record: &mut Record,
    ) -> Result<(), InputError> {
        let Some(property) = self.tree[node].get(color.letter()) else {
            return Ok(());
        };
        for value in &property.values {
            if color != record.current.to_play()
                && let Some(pass) = record.current.forced_pass()
            {
                record.push_loaded_move(pass, record.last_node());
            }
            let game = &mut record.current;
            game.resume();
            game.set_to_play(color);
            let mv = game.read_sgf_move(value).map_err(|why| {
                let error = self.tree.error(
                    property,
                    format!("move {}: {why}", record.entries.len() + 1),
                );
                error.remedy("mend or remove the move in an editor")
            })?;
            record.push_loaded_move(mv, node);
        }
        Ok(())
    }

    /// Whose turn it is once a node's setup is done.
    fn turn_at(&self, node: NodeId, record: &Record) -> Color {
        let node = &self.tree[node];
        let places_handicap =
            record.entries.is_empty() && node.get("AB").is_some() && self.handicap().is_some();
        let usual = if places_handicap {
            Color::White
        } else {
            record.current.to_play()
        };
        node.text("PL")
            .and_then(|side| read_side(&side))
            .unwrap_or(usual)
    }
}

impl Record {
    fn push_loaded_move(&mut self, mv: AnyMove, node: NodeId) {
        self.entries.push(Entry::new(&self.current, mv, node));
        self.current.play(mv);
    }
}
