//! Depth-first proof-number search (df-pn), after Nagai (2002).
//!
//! Each position has two [`Numbers`], from the view of its side to play. The *proof number* says
//! how much work is left to show that this side wins, and the *disproof number* how much to show
//! that it loses. One winning move is enough, but a loss needs every move refuted:
//!
//! ```text
//! proof(position)    = the smallest disproof(child)
//! disproof(position) = the sum of all proof(child)
//! ```
//!
//! The search always works on the child that looks easiest to win by. It stays in that child until
//! the child's numbers pass a *threshold*, which means that some other line now looks easier. What
//! it learned there is kept in the transposition table, so it can come back later.

use super::board::LocalBoard;
use super::budget::Budget;
use super::eyes;
use super::memory::Memory;
use super::ordering::{MoveOrdering, Node};
use super::point_set::Index;
use super::position::{PASS, Position};
use super::refutations::Refutations;
use super::table::{Entry, Numbers};
use super::zone;

/// A line that is longer than this is left unsolved, so that the stack cannot overflow.
const MAX_DEPTH: usize = 250;
/// The network is asked about a position once it has taken this many positions of work.
const WORK_FOR_NETWORK: u32 = 1500;
/// The cost of a pass, and of any other move that the move ordering has not ranked.
const UNRANKED_COST: f64 = 3.0;
/// The search stays with a move until it looks this many times as hard as the second best. It would
/// otherwise go back and forth between the two. Pawlewicz and Lew (2007) call this the 1 + ε trick.
const PATIENCE: f64 = 3.0;
/// A threshold is raised by this much, so that rounding cannot make the search return at once.
const ROUNDING: f64 = 1.001;

struct Child<const WORDS: usize> {
    mv: Index,
    /// How many times less likely the move is than the likeliest. An unlikely move counts as that
    /// much harder to win by, and as easier to refute by the square root of that.
    cost: f64,
    entry: Entry<WORDS>,
}

pub(super) struct Search<'a, 'b, const WORDS: usize> {
    pub board: &'a LocalBoard<WORDS>,
    pub memory: Memory<WORDS>,
    pub ordering: MoveOrdering,
    pub budget: &'a mut Budget<'b>,
}

impl<const WORDS: usize> Search<'_, '_, WORDS> {
    /// Searches until the position is solved, or the budget is spent.
    pub fn solve(&mut self, position: &Position<WORDS>) -> Entry<WORDS> {
        self.visit(position, PASS, Numbers::NO_THRESHOLDS)
    }

    /// Searches until the position is solved, or one of its numbers reaches its threshold.
    fn visit(
        &mut self,
        position: &Position<WORDS>,
        last_move: Index,
        thresholds: Numbers,
    ) -> Entry<WORDS> {
        self.budget.count_position();
        let known = self.memory.recall(self.board, position);
        if let Some(entry) = known.filter(Entry::is_solved) {
            return entry;
        }
        if known.is_none()
            && let Some((winner, zone)) = eyes::verdict(self.board, position)
        {
            let zone = zone::closed(self.board, position, winner, zone);
            let entry = Entry::solved(winner == position.to_play, zone);
            self.memory.store(position, entry);
            return entry;
        }
        if self.memory.depth() == MAX_DEPTH {
            return Entry::TOO_DEEP;
        }
        let node = Node::new(self.board, position, last_move);
        self.memory.enter(position);
        let entry = self.expand(&node, known.map_or(0, |entry| entry.work), thresholds);
        self.memory.leave(position, entry)
    }

    fn expand(
        &mut self,
        node: &Node<WORDS>,
        earlier_work: u32,
        thresholds: Numbers,
    ) -> Entry<WORDS> {
        let board = self.board;
        let position = node.position;
        let began_at = self.budget.positions();
        let mut children = self.children(node);
        let mut refutations = Refutations::new(board, position, &node.tactics);
        let mut other_moves = node.tactics.legal - node.first_moves;
        let mut has_asked_network = false;
        loop {
            let new_work = self.budget.positions() - began_at;
            let work = earlier_work.saturating_add(new_work as u32 + 1);

            // 1. A move after which the opponent loses is a win.
            if let Some(child) = children.iter().find(|child| child.entry.is_lost()) {
                if new_work > 0 {
                    self.ordering.learn(node, child.mv);
                }
                let zone = zone::before_winning_move(board, position, child.mv, child.entry.zone);
                return Entry {
                    work,
                    best: child.mv,
                    repeats: child.entry.repeats,
                    ..Entry::solved(true, zone)
                };
            }

            // 2. A move after which the opponent wins is refuted, and may take others with it.
            for child in children.extract_if(.., |child| child.entry.is_won()) {
                refutations.add(board, position, child.mv, &child.entry);
            }
            let is_worth_asking = work >= WORK_FOR_NETWORK || self.memory.depth() == 1;
            if is_worth_asking && !has_asked_network && !self.budget.is_spent() {
                has_asked_network = true;
                self.reorder(node, &mut children);
            }

            // 3. Work out the position's numbers from the moves that are left. If none is, it is lost.
            let mut best = None;
            let mut numbers = Numbers::LOST;
            let mut second_proof = f64::INFINITY;
            let mut repeats = refutations.repeats();
            for child in children
                .iter_mut()
                .filter(|child| refutations.leaves_open(child.mv))
            {
                let proof = child.entry.numbers.disproof * child.cost;
                numbers.disproof += child.entry.numbers.proof / child.cost.sqrt();
                second_proof = second_proof.min(proof.max(numbers.proof));
                repeats = repeats.min(child.entry.repeats);
                if proof < numbers.proof {
                    numbers.proof = proof;
                    best = Some(child);
                }
            }
            let Some(best) = best else {
                let others = other_moves & refutations.must_play();
                other_moves -= others;
                if !others.is_empty() {
                    children.extend(others.iter().map(|mv| self.child(node, mv, UNRANKED_COST)));
                    continue;
                }
                return Entry {
                    work,
                    ..refutations.conclusion(board, position)
                };
            };
            if numbers.proof >= thresholds.proof
                || numbers.disproof >= thresholds.disproof
                || self.budget.is_spent()
            {
                return Entry {
                    numbers: numbers.clamped(),
                    work,
                    best: best.mv,
                    repeats,
                    ..Entry::UNEXPLORED
                };
            }

            // 4. Search the best move, for as long as it stays the best and this position stays
            // within its own thresholds.
            let disproof_to_spare = thresholds.disproof - numbers.disproof;
            let child_thresholds = Numbers {
                proof: ROUNDING * (best.entry.numbers.proof + disproof_to_spare * best.cost.sqrt()),
                disproof: ROUNDING * thresholds.proof.min(PATIENCE * second_proof) / best.cost,
            };
            let next = position.after(board, best.mv);
            best.entry = self.visit(&next, best.mv, child_thresholds.as_thresholds());
        }
    }

    /// The moves to try first, and the pass.
    fn children(&mut self, node: &Node<WORDS>) -> Vec<Child<WORDS>> {
        let board = self.board;
        let position = node.position;
        self.ordering.guess(node);
        let pass = position.may_pass().then_some((PASS, UNRANKED_COST));
        let moves = self.ordering.costs().chain(pass);
        let mut children: Vec<_> = moves.map(|(mv, cost)| self.child(node, mv, cost)).collect();
        // In a ladder, refuting the pass first leaves only the moves that get out of atari. The proof
        // numbers then stay small, however long the ladder is.
        let is_chased = board.liberties_to_escape.is_some() && position.to_play == board.defender;
        let is_in_atari = is_chased && !node.target_liberties.has_several();
        if let Some(pass) = children
            .last_mut()
            .filter(|child| child.mv == PASS && is_in_atari)
        {
            pass.entry = self.solve(&position.after(board, PASS));
        }
        children
    }

    /// A move, with what the table knows of the position after it.
    #[inline]
    fn child(&self, node: &Node<WORDS>, mv: Index, cost: f64) -> Child<WORDS> {
        let board = self.board;
        let position = node.position;
        let captures = node.tactics.last_liberties[position.to_play.opponent().index()];
        let next = if mv == PASS || captures.contains(mv) {
            position.after(board, mv)
        } else {
            position.after_stone(mv)
        };
        let entry = self.memory.look_up(next.key()).unwrap_or(Entry::UNEXPLORED);
        Child { mv, cost, entry }
    }

    /// Gives the moves new costs, from the network.
    fn reorder(&mut self, node: &Node<WORDS>, children: &mut [Child<WORDS>]) {
        let odds_against = self.ordering.ask_network(node);
        for child in children {
            let found = self.ordering.costs().find(|&(mv, _)| mv == child.mv);
            child.cost = odds_against * found.map_or(child.cost, |(_, cost)| cost);
        }
    }
}
