//! Move ordering: how likely each move is to be the one that wins.
//!
//! The network is a few hundred times as slow as a step of the search, so it is asked only about
//! positions that have proved hard. Everywhere else the guess comes from a history heuristic: a
//! weight for each feature of a move, which rises whenever a move with that feature wins.

use super::board::LocalBoard;
use super::eyes::EyeSpace;
use super::point_set::{Index, PointSet};
use super::policy::Policy;
use super::position::{PASS, Position, Tactics};

const WEIGHT_BITS: u32 = 16;
const FEATURES: usize = 5;
/// How far one winning move, and one answer of the network's, moves the weights.
const RATE_FROM_WINS: f32 = 0.15;
const RATE_FROM_NETWORK: f32 = 0.1;
/// The network's share in a move's chance, where it is asked.
const NETWORK_SHARE: f32 = 0.7;
/// Every move gets this share of the likeliest move's chance, since the answer to a problem is often
/// a move that looks absurd.
const MIN_RELATIVE_CHANCE: f32 = 0.015;
/// In a chase, the weight that a capture or a move on the target's liberties starts with.
const CHASE_BONUS: f32 = 2.0;

/// A position, with what is needed to judge its moves.
pub(super) struct Node<'a, const WORDS: usize> {
    pub board: &'a LocalBoard<WORDS>,
    pub position: &'a Position<WORDS>,
    pub last_move: Index,
    pub tactics: Tactics<WORDS>,
    /// The liberties of the chains that hold the target.
    pub target_liberties: PointSet<WORDS>,
    /// The legal moves that are tried first. In a chase across the whole board, these are the few
    /// near the target; the others are tried only if these fail and their proofs leave room.
    pub first_moves: PointSet<WORDS>,
}

impl<'a, const WORDS: usize> Node<'a, WORDS> {
    pub fn new(
        board: &'a LocalBoard<WORDS>,
        position: &'a Position<WORDS>,
        last_move: Index,
    ) -> Self {
        let tactics = position.tactics(board);
        let chains = board.connected(position.target, position.stones_of(board.defender));
        let target_liberties = board.neighbours(chains) & position.empty(board);
        let mut first_moves = tactics.legal;
        if board.liberties_to_escape.is_some() {
            let chasers = board.connected(
                board.neighbours(chains),
                position.stones_of(board.attacker()),
            );
            let short_of_liberties = tactics.last_liberties[board.attacker().index()]
                | tactics.two_liberties[board.attacker().index()];
            first_moves &= target_liberties
                | board.neighbours(target_liberties)
                | board.neighbours(chasers) & short_of_liberties;
        }
        Self {
            board,
            position,
            last_move,
            tactics,
            target_liberties,
            first_moves,
        }
    }
}

struct Guess {
    mv: Index,
    /// The move's features, as indices into the weights.
    features: [u16; FEATURES],
    chance: f32,
}

pub(super) struct MoveOrdering {
    policy: Option<Policy>,
    weights: Vec<f32>,
    /// The legal moves of the position that was judged last, in the order of their indices.
    guesses: Vec<Guess>,
    highest_chance: f32,
}

impl MoveOrdering {
    pub fn new(policy: Option<Policy>) -> Self {
        Self {
            policy,
            weights: vec![0.0; 1 << WEIGHT_BITS],
            guesses: Vec::new(),
            highest_chance: 1.0,
        }
    }

    /// Judges the moves of a position by the history alone.
    pub fn guess<const WORDS: usize>(&mut self, node: &Node<WORDS>) {
        let Node {
            board,
            position,
            last_move,
            tactics,
            target_liberties,
            first_moves,
        } = node;
        let us = position.to_play.index();
        let empty = position.empty(board);
        let eye_space = EyeSpace::of(board, position).points;
        self.guesses.clear();
        for mv in first_moves.iter() {
            let square = board.square_round(mv);
            let sides = board.neighbours(PointSet::of(mv));
            let captures = tactics.last_liberties[1 - us].contains(mv);
            let saves = tactics.last_liberties[us].contains(mv);
            let is_atari = tactics.two_liberties[1 - us].contains(mv);
            let is_strong = tactics.joins_strong_chain.contains(mv);
            let facts = [
                captures,
                saves,
                is_atari,
                is_strong,
                tactics.two_liberties[us].contains(mv),
                sides.intersects(empty),
                (sides & empty).has_several(),
                target_liberties.contains(mv),
                eye_space.contains(mv),
                sides.intersects(eye_space),
                (sides & eye_space).has_several(),
                *last_move != PASS && square.contains(*last_move),
                us == 1,
            ];
            let kind = facts
                .iter()
                .fold(1, |bits, &fact| 2 * bits + u64::from(fact));
            let place = (2 * u64::from(mv) + us as u64 + 1) << 32;
            let shape = (position.stones[1] & square)
                .hash_onto((position.stones[0] & square).hash_onto(place));
            let features = [
                kind,
                place | kind,
                place | u64::from(last_move + 1) << 16,
                shape,
                (square & eye_space).hash_onto(shape ^ kind),
            ]
            .map(|feature| {
                (feature.wrapping_mul(0xBF58_476D_1CE4_E5B9) >> (64 - WEIGHT_BITS)) as u16
            });

            let is_chase = board.liberties_to_escape.is_some();
            let first_guess =
                CHASE_BONUS * f32::from(is_chase && (target_liberties.contains(mv) || captures));
            let learned: f32 = features
                .iter()
                .map(|&feature| self.weights[usize::from(feature)])
                .sum();
            let chance = (first_guess + learned).clamp(-20.0, 20.0).exp();
            self.guesses.push(Guess {
                mv,
                features,
                chance,
            });
        }
        let total: f32 = self.guesses.iter().map(|guess| guess.chance).sum();
        self.guesses
            .iter_mut()
            .for_each(|guess| guess.chance /= total);
        self.note_highest_chance();
    }

    /// Judges the moves by the network as well. The result is a factor for the cost of every move,
    /// which is above 1 if the network expects the side to play to lose.
    pub fn ask_network<const WORDS: usize>(&mut self, node: &Node<WORDS>) -> f64 {
        self.guess(node);
        let Some(policy) = &mut self.policy else {
            return 1.0;
        };
        let (advice, is_new) = policy.advise(node.board, node.position, node.last_move);
        let odds = |guess: &Guess| {
            advice.logits[usize::from(guess.mv)]
                .clamp(-30.0, 30.0)
                .exp()
        };
        let total: f32 = self.guesses.iter().map(odds).sum();
        for guess in &mut self.guesses {
            let error = odds(guess) / total - guess.chance;
            if is_new {
                reinforce(&mut self.weights, guess, RATE_FROM_NETWORK * error);
            }
            guess.chance += NETWORK_SHARE * error;
        }
        let is_defender = node.position.to_play == node.board.defender;
        let win = f64::from(if is_defender {
            advice.life
        } else {
            1.0 - advice.life
        });
        self.note_highest_chance();
        ((1.02 - win) / (win + 0.02)).sqrt()
    }

    /// How many times less likely than the likeliest each legal move is, in the order of their indices.
    pub fn costs(&self) -> impl Iterator<Item = (Index, f64)> {
        let highest = self.highest_chance;
        let cost = move |guess: &Guess| highest / (guess.chance + highest * MIN_RELATIVE_CHANCE);
        self.guesses
            .iter()
            .map(move |guess| (guess.mv, cost(guess).into()))
    }

    /// Makes the move that won more likely, and the others less: one step of gradient descent.
    pub fn learn<const WORDS: usize>(&mut self, node: &Node<WORDS>, winner: Index) {
        if winner != PASS {
            self.guess(node);
            for guess in &self.guesses {
                let error = f32::from(guess.mv == winner) - guess.chance;
                reinforce(&mut self.weights, guess, RATE_FROM_WINS * error);
            }
        }
    }

    fn note_highest_chance(&mut self) {
        self.highest_chance = self
            .guesses
            .iter()
            .map(|guess| guess.chance)
            .fold(0.0, f32::max);
    }
}

#[inline]
fn reinforce(weights: &mut [f32], guess: &Guess, step: f32) {
    for feature in guess.features {
        weights[usize::from(feature)] += step;
    }
}
