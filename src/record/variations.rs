//! The lines of a record's tree: listing the variations, and switching to one of them.
//!
//! The *current line* is the one whose moves the record holds. The *main line* takes the first
//! child of every node; it is the one that programs show when they open the file.

use super::Record;
use super::read::Source;
use crate::board::Color;
use crate::game::AnyMove;
use crate::sgf::NodeId;
use crate::util::InputError;

/// One of the ways in which a record continues from a position.
#[derive(Clone, Debug)]
pub(crate) struct Variation {
    /// The variation's first move; `None` if it only sets up stones or has a comment.
    pub first: Option<(Color, AnyMove)>,
    pub name: Option<String>,
    /// Whether the current line continues with this variation.
    pub is_taken: bool,
    fork: NodeId,
    pub(super) node: NodeId,
}

impl Record {
    /// The nodes from the root to the position after so many moves.
    fn line_to(&self, moves: usize) -> Vec<NodeId> {
        let mut line: Vec<NodeId> = (0..=moves)
            .flat_map(|moves| self.nodes_at(moves))
            .copied()
            .collect();
        line.dedup();
        line
    }

    /// The nodes that belong to the position after the first `moves` moves.
    pub(super) fn nodes_at(&self, moves: usize) -> &[NodeId] {
        moves
            .checked_sub(1)
            .map_or(&self.start_nodes, |index| &self.entries[index].nodes)
    }

    /// Whether any variation there is not the current line. This is quicker than listing them.
    pub(crate) fn has_other_moves(&self, moves: usize) -> bool {
        let here = self.nodes_at(moves);
        let next = self.entries.get(moves).map(|entry| entry.nodes[0]);
        let mut children = here.iter().flat_map(|&node| &self.tree[node].children);
        children.any(|child| !here.contains(child) && Some(*child) != next)
    }

    /// The variations of the position after the first `moves` moves, in the order of the file.
    pub(crate) fn variations(&self, moves: usize) -> Vec<Variation> {
        let here = self.nodes_at(moves);
        let next = self.entries.get(moves).map(|entry| entry.nodes[0]);
        let forks = here.iter().flat_map(|&fork| {
            self.tree[fork]
                .children
                .iter()
                .map(move |&node| (fork, node))
        });
        let position = self.position(moves);
        let mut variations = Vec::new();
        for (fork, node) in forks.filter(|(_, node)| !here.contains(node)) {
            let written = self.tree.main_line(node).find_map(|node| {
                Color::ALL
                    .iter()
                    .find_map(|&color| Some((color, self.tree[node].text(color.letter())?)))
            });
            let first = written.and_then(|(color, text)| {
                let mut game = position.clone();
                game.set_to_play(color);
                Some((color, game.read_sgf_move(&text).ok()?))
            });
            let name = self.tree[node].text("N").map(|name| name.to_string());
            variations.push(Variation {
                first,
                name,
                is_taken: Some(node) == next,
                fork,
                node,
            });
        }
        variations.sort_by_key(|variation| variation.node);
        variations
    }

    /// Makes the current line take this variation after the first `moves` moves, to its end.
    pub(crate) fn follow(&mut self, moves: usize, variation: &Variation) -> Result<(), InputError> {
        let mut line = self.line_to(moves);
        while line.pop_if(|last| *last != variation.fork).is_some() {}
        line.extend(self.tree.main_line(variation.node));
        self.replay_along(line)?;
        // A result belongs to the main line, and stays in the file while another line is on show.
        self.declared = None;
        if self.loaded_result.is_none() {
            self.loaded_result = self.info("RE");
        }
        Ok(())
    }

    /// Describes the current line by the child that it takes at each node that has several.
    /// The list is empty for the main line.
    pub(crate) fn choices(&self) -> Vec<usize> {
        let mut choices: Vec<usize> = self
            .line_to(self.entries.len())
            .windows(2)
            .filter_map(|pair| {
                let children = &self.tree[pair[0]].children;
                let choice = children.iter().position(|&child| child == pair[1]);
                choice.filter(|_| children.len() > 1)
            })
            .collect();
        while choices.pop_if(|last| *last == 0).is_some() {}
        choices
    }

    /// Makes the line that [`Record::choices`] described the current line.
    pub(crate) fn follow_choices(&mut self, choices: &[usize]) -> Result<(), InputError> {
        if choices.is_empty() {
            return Ok(());
        }
        let mut choices = choices.iter().copied();
        let line = std::iter::successors(Some(self.root), |&node| {
            let children = &self.tree[node].children;
            let choice = if children.len() > 1 {
                choices.next()
            } else {
                None
            };
            children.get(choice.unwrap_or(0)).copied()
        });
        self.replay_along(line.collect())
    }

    pub(crate) fn is_on_main_line(&self) -> bool {
        self.choices().is_empty()
    }

    /// From now on the main line stays as it is, and new moves become the last variation.
    pub(crate) fn protect_main_line(&mut self) {
        self.is_main_line_protected = true;
    }

    /// Makes the current line the main line. The file's result then no longer describes the game,
    /// so it becomes a comment at the end of the old main line.
    pub(crate) fn make_main_line(&mut self) {
        if !self.is_main_line_protected {
            self.move_loaded_result_to_comment();
            self.promote();
        }
    }

    /// Plays the same moves again, after a change to what the tree says of the game.
    pub(super) fn replay_again(&mut self) -> Result<(), InputError> {
        self.replay_along(self.line_to(self.entries.len()))
    }

    fn replay_along(&mut self, line: Vec<NodeId>) -> Result<(), InputError> {
        let source = Source {
            tree: self.tree.clone(),
            root: self.root,
        };
        let Self {
            start,
            start_nodes,
            mut entries,
            current,
            ..
        } = source.replay(line.into_iter())?;
        for (new, old) in entries
            .iter_mut()
            .zip(&mut self.entries)
            .filter(|(new, old)| new.nodes == old.nodes)
        {
            new.thinking = old.thinking.take();
            new.is_ours = old.is_ours;
        }
        self.start = start;
        self.start_nodes = start_nodes;
        self.entries = entries;
        self.current = current;
        self.may_be_off_the_main_line = true;
        Ok(())
    }

    /// Puts each node of the current line first among its parent's children.
    pub(super) fn promote(&mut self) {
        if std::mem::take(&mut self.may_be_off_the_main_line) {
            for pair in self.line_to(self.entries.len()).windows(2) {
                self.node(pair[0])
                    .children
                    .sort_by_key(|&child| child != pair[1]);
            }
        }
    }
}
