//! A solution as an SGF problem, with the marks that trainers and other programs read.

use super::{SolvedProblem, Try};
use crate::agent::tsumego::Limits;
use crate::board::Grid;
use crate::game::{BoardSetup, Game, Notation};
use crate::sgf::{Collection, NodeId, point_name};

/// More would bury the answer in moves that nobody would try.
const MAX_WRONG_TRIES: usize = 5;

impl SolvedProblem {
    /// Adds the problem to a collection, with its right moves and its likeliest wrong tries.
    /// `question` is the comment that it came with, and `limits` are for refuting those tries.
    pub fn add_to(&self, collection: &mut Collection, question: &[String], limits: Limits) {
        let root = collection.add(None);
        let node = &mut collection[root];
        let to_play = self.solution.to_play;
        node.set("FF", 4);
        node.set("GM", 1);
        node.set("SZ", self.game.size());
        node.set("PL", to_play.letter());
        let empty = Grid::filled(self.game.board_size(), None);
        node.set_stones(&empty, &self.game.stones());
        let target = self.solution.problem.target.iter().copied();
        node.set_all("TR", target.map(point_name));
        node.set("GC", self.assumptions());

        let mut comment = question.to_vec();
        if comment.is_empty() {
            comment.push(format!("{} to play.", to_play.title()));
        }
        if !self.solution.has_answer() {
            // A move in the tree would be taken for the answer, so a guess or a vain try is only told.
            comment.extend([self.verdict()].into_iter().chain(self.moves()));
        }
        node.set("C", comment.join("\n"));
        if self.solution.has_answer() {
            let mut others = self.likeliest_tries();
            others.truncate(MAX_WRONG_TRIES);
            // Each new variation goes in front of the others.
            for attempt in self.tries(&others, limits).iter().rev() {
                self.add_variation(collection, root, attempt);
            }
        }
    }

    /// The first move is marked as a tesuji or as a bad move. The comment goes on the last, where
    /// programs that know no marks look for it.
    fn add_variation(&self, collection: &mut Collection, root: NodeId, attempt: &Try) {
        let (mark, word) = if attempt.is_right {
            ("TE", "Correct")
        } else {
            ("BM", "Wrong")
        };
        let mut game = self.game.clone();
        let mut node = root;
        for (index, &mv) in attempt.line.iter().enumerate() {
            node = collection.add(Some(node));
            collection[node].set(game.to_play().letter(), game.write_sgf_move(mv));
            if index == 0 {
                collection[node].set(mark, 1);
            }
            game.play(mv);
        }
        collection[node].set("C", format!("{word}. {}.", attempt.result));
    }
}
