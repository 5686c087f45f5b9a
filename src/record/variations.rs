//! The other lines of a record's tree, and going over to one of them.

use super::Record;
use super::read::Source;
use crate::board::{Color, Region};
use crate::game::{AnyMove, Game};
use crate::sgf::NodeId;
use crate::util::InputError;

/// One way on from a position.
#[derive(Clone, Debug)]
pub(crate) struct Variation {
    /// Its first move; `None` if it only sets up stones or says something.
    pub first: Option<(Color, AnyMove)>,
    pub name: Option<String>,
    /// The record's moves follow it now.
    pub is_taken: bool,
    fork: NodeId,
    node: NodeId,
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

    /// The node of a move, and any without moves that follow it.
    pub(super) fn nodes_at(&self, moves: usize) -> &[NodeId] {
        moves
            .checked_sub(1)
            .map_or(&self.start_nodes, |index| &self.entries[index].nodes)
    }

    /// The ways on from the position after so many moves, in the order of the file.
    pub(crate) fn variations(&self, moves: usize) -> Vec<Variation> {
        let (here, next) = (
            self.nodes_at(moves),
            self.entries.get(moves).map(|entry| entry.nodes[0]),
        );
        let forks = here.iter().flat_map(|&fork| {
            self.tree[fork]
                .children
                .iter()
                .map(move |&node| (fork, node))
        });
        let (position, mut variations) = (self.position(moves), Vec::new());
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

    /// Makes the record's moves those that go this way after so many, as far as that line goes.
    pub(crate) fn follow(&mut self, moves: usize, variation: &Variation) -> Result<(), InputError> {
        let mut line = self.line_to(moves);
        while line.pop_if(|last| *last != variation.fork).is_some() {}
        line.extend(self.tree.main_line(variation.node));
        self.replay_along(line)?;
        self.set_result(None);
        Ok(())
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
            (new.thinking, new.is_ours) = (old.thinking.take(), old.is_ours);
        }
        (self.start, self.start_nodes, self.entries, self.current) =
            (start, start_nodes, entries, current);
        self.may_be_off_the_main_line = true;
        Ok(())
    }

    /// Makes the record's moves the main line, which is the one that is loaded again.
    pub(super) fn promote(&mut self) {
        if std::mem::take(&mut self.may_be_off_the_main_line) {
            for pair in self.line_to(self.entries.len()).windows(2) {
                self.node(pair[0])
                    .children
                    .sort_by_key(|&child| child != pair[1]);
            }
        }
    }

    /// Whether it sets a question, and its moves are the answers.
    pub(crate) fn is_problem(&self) -> bool {
        self.is_problem
    }

    /// Whether the position after so many moves is one at which a problem has answers.
    pub(crate) fn is_question(&self, moves: usize) -> bool {
        let is_ours = |entry: &super::Entry| entry.is_ours;
        self.is_problem
            && !self.entries[..moves].iter().any(is_ours)
            && !self.variations(moves).is_empty()
    }

    /// The part of the board that a problem is about, unless that is all of it.
    pub(crate) fn implied_region(&self) -> Option<Region> {
        let (stones, size) = (
            self.is_problem.then(|| self.start.stones())?,
            self.start.board_size(),
        );
        let set_up = stones
            .iter()
            .filter(|(_, stone)| stone.is_some())
            .map(|(point, _)| point);
        let answers = self
            .variations(0)
            .into_iter()
            .filter_map(|variation| variation.first)
            .flat_map(|(_, mv)| self.start.landing(mv));
        let region = Region::round(set_up.chain(answers))?.widened(size);
        size.points()
            .any(|point| !region.contains(point))
            .then_some(region)
    }

    /// Stones of both sides are set up, and no two people played it to a result.
    pub(super) fn looks_like_a_problem(&self) -> bool {
        let is_set_up = |name| {
            self.start_nodes
                .iter()
                .any(|&node| self.tree[node].get(name).is_some())
        };
        let is_named = |&color: &Color| {
            let name = self.player(color).unwrap_or_default().trim().to_lowercase();
            !["", "?", color.name(), "黑", "黒", "白", "흑", "백"].contains(&name.as_str())
        };
        self.start.ends_by_agreement()
            && (is_set_up("AB") && is_set_up("AW") && !self.entries.is_empty())
            && !(Color::ALL.iter().any(is_named)
                || self.recorded_result().is_some()
                || self.is_by_gomaze())
            && self.current.final_score().is_none()
    }
}
