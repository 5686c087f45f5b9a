//! How a playout chooses its moves: answer the last move if anything near it is urgent, and
//! otherwise play anywhere that is not foolish.

use rand::Rng as _;

use super::nakade;
use super::shapes;
use crate::board::Color;
use crate::game::go::tactics::{self, Ladders, is_self_atari};
use crate::game::go::{Board, Chain, NONE, Surroundings, Vertex};
use crate::util::random::{self, Rng};

// The chance, out of 256, that each kind of reply is looked for. None is certain, since a playout
// that always errs the same way misleads the tree more than a random one.
const ATARI: u8 = 235;
const EYE_SHAPE: u8 = 230;
const TWO_LIBERTIES: u8 = 180;
const SHAPE: u8 = 240;

#[derive(Default)]
pub(super) struct Policy {
    pub ladders: Ladders,
    candidates: Vec<Vertex>,
}

impl Policy {
    #[inline]
    pub fn choose(&mut self, board: &Board, color: Color, last: Vertex, rng: &mut Rng) -> Vertex {
        self.candidates.clear();
        if last != NONE {
            let rolls = rng.next_u64().to_le_bytes();
            if rolls[0] < ATARI {
                self.answer_atari(board, color, last);
            }
            if self.candidates.is_empty() && rolls[1] < EYE_SHAPE {
                self.spoil_eye(board, color, last);
            }
            if self.candidates.is_empty() && rolls[2] < TWO_LIBERTIES {
                self.fight_for_liberties(board, color, last);
            }
            if self.candidates.is_empty() && rolls[3] < SHAPE {
                self.follow_shape(board, color, last);
            }
            if !self.candidates.is_empty() {
                return self.candidates[random::below(rng, self.candidates.len())];
            }
        }
        board.random_move(color, rng, |vertex| Self::make_safe(board, color, vertex))
    }

    /// A random move, or the other liberty of its chain in place of a wasteful self-atari.
    #[inline]
    fn make_safe(board: &Board, color: Color, vertex: Vertex) -> Option<Vertex> {
        if !is_self_atari(board, color, vertex)
            || !nakade::is_wasteful_sacrifice(board, color, vertex)
        {
            return Some(vertex);
        }
        let mut others = board
            .chains_beside(vertex, color)
            .flat_map(|chain| board.liberties(chain));
        others.find(|&other| {
            other != vertex
                && !board.surroundings(other).is_eye(color)
                && Self::is_sound(board, color, other)
        })
    }

    #[inline]
    fn is_sound(board: &Board, color: Color, vertex: Vertex) -> bool {
        !board.is_ko(color, vertex) && !is_self_atari(board, color, vertex)
    }

    #[inline]
    fn offer(&mut self, board: &Board, color: Color, vertex: Vertex) {
        if Self::is_sound(board, color, vertex) {
            self.candidates.push(vertex);
        }
    }

    /// Takes the last stone if it is in atari, and saves what it put in atari.
    #[inline]
    fn answer_atari(&mut self, board: &Board, color: Color, last: Vertex) {
        if board.liberty_count(board.chain(last)) == 1 {
            self.candidates.extend(
                board
                    .liberties(board.chain(last))
                    .filter(|&liberty| !board.is_ko(color, liberty)),
            );
        }
        for chain in board.chains_with_liberties(last, color, 1) {
            self.candidates
                .extend(tactics::counter_captures(board, color, chain));
            let escapes = |&liberty: &Vertex| {
                !board.is_ko(color, liberty) && self.ladders.escapes(board, color, liberty)
            };
            let escape = board.liberties(chain).find(escapes);
            self.candidates.extend(escape);
        }
    }

    /// Plays the vital point of an eye space that the last move closed or cleared.
    #[inline]
    fn spoil_eye(&mut self, board: &Board, color: Color, last: Vertex) {
        let could_be_eye = |index: usize| {
            let around = board.surroundings(board.neighbour(last, index));
            u8::from(
                (around.stones(color) & Surroundings::SIDES == 0)
                    & (around.empty() & Surroundings::SIDES != 0),
            ) << index
        };
        for side in board.neighbours(
            last,
            board.surroundings(last).empty() & (0..4).map(could_be_eye).sum::<u8>(),
        ) {
            self.candidates
                .extend(nakade::vital_point(board, color.opponent(), side));
        }
    }

    /// Chases the last stone if it has two liberties, and defends what it left with two.
    #[inline]
    fn fight_for_liberties(&mut self, board: &Board, color: Color, last: Vertex) {
        let enemy = color.opponent();
        let theirs = board.chain(last);
        if board.liberty_count(theirs) == 2 {
            self.offer_growing_liberties(board, color, enemy, theirs);
        }
        for ours in board.chains_with_liberties(last, color, 2) {
            self.candidates
                .extend(tactics::counter_captures(board, color, ours));
            self.offer_growing_liberties(board, color, color, ours);
        }
    }

    /// Offers the liberties at which `owner` would gain more: the points for both attack and
    /// defence. If it has two good ways out, neither is urgent.
    fn offer_growing_liberties(&mut self, board: &Board, color: Color, owner: Color, chain: Chain) {
        let mut exits = [(NONE, 0); 2];
        for (exit, liberty) in exits.iter_mut().zip(board.liberties(chain)) {
            *exit = (
                liberty,
                if board.surroundings(liberty).is_eye(color) {
                    0
                } else {
                    board.liberties_after(owner, liberty)
                },
            );
        }
        if exits.iter().any(|&(_, gained)| gained <= 3) {
            exits
                .iter()
                .filter(|&&(_, gained)| gained > 2)
                .for_each(|&(liberty, _)| self.offer(board, color, liberty));
        }
    }

    #[inline]
    fn follow_shape(&mut self, board: &Board, color: Color, last: Vertex) {
        let matches = (0..8).fold(0, |bits, index| {
            bits | u8::from(shapes::is_urgent(
                board.surroundings(board.neighbour(last, index)),
                color,
            )) << index
        });
        for vertex in board.neighbours(last, matches & board.surroundings(last).empty()) {
            self.offer(board, color, vertex);
        }
    }
}
