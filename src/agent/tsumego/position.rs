//! The rules of a life-and-death problem: Go inside a region, with a stock of ko threats.
//!
//! A ko fight is decided by threats elsewhere on the board, which the search cannot see. So one
//! side is given a number of them, and spends one to retake a ko at once.

use super::board::LocalBoard;
use super::point_set::{Index, PointSet};
use super::problem::Problem;
use crate::board::Color;
use crate::game::Game;
use crate::game::go::Go;

/// A move is the index of a point, or this.
pub(super) const PASS: Index = 511;

/// A question with a yes or a no for an answer, which is what proof-number search can settle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Question {
    /// The side that must make something happen. The attacker must capture the target, and the
    /// defender must make it unconditionally alive. A seki or an endless cycle does neither, so it
    /// is a win for the other side.
    pub challenger: Color,
    /// How many ko threats each colour has at the start.
    pub ko_threats: [u8; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Position<const WORDS: usize> {
    pub stones: [PointSet<WORDS>; 2],
    /// The stones at stake that have not been captured yet.
    pub target: PointSet<WORDS>,
    pub to_play: Color,
    /// The point where the side to play can retake a ko only by spending a threat.
    pub ko: Option<Index>,
    pub question: Question,
    /// 1 after the challenger has passed, and 2 once the other side has passed too. The challenger
    /// must then play or lose.
    pub passes: u8,
}

/// The points where a stone has an effect on a chain that is short of liberties.
pub(super) struct Tactics<const WORDS: usize> {
    /// The empty points where the side to play may put a stone.
    pub legal: PointSet<WORDS>,
    /// For each colour, the liberties of its chains that have only one.
    pub last_liberties: [PointSet<WORDS>; 2],
    /// For each colour, the liberties of its chains that have two.
    pub two_liberties: [PointSet<WORDS>; 2],
    /// The points where a stone joins a chain that is safe, or has three liberties or more.
    pub joins_strong_chain: PointSet<WORDS>,
}

impl<const WORDS: usize> Position<WORDS> {
    pub fn new(
        board: &LocalBoard<WORDS>,
        problem: &Problem,
        game: &Go,
        question: Question,
    ) -> Self {
        let stones_of = |color: Color| {
            let is_ours = |&index: &Index| game.stone(board.point(index)) == Some(color);
            board.points.iter().filter(is_ours).collect()
        };
        let mut stones: [PointSet<WORDS>; 2] = [stones_of(Color::Black), stones_of(Color::White)];
        // A chain whose liberties all lie on the other side's ground outside is as good as captured.
        let beside_empty = board.neighbours(board.points - stones[0] - stones[1]);
        for (stones, &anchors) in stones.iter_mut().zip(&board.anchors) {
            *stones = board.connected(beside_empty | anchors, *stones);
        }
        let target: PointSet<WORDS> = problem
            .target
            .iter()
            .map(|&point| board.index(point))
            .collect();
        let is_ko = |&index: &Index| {
            let vertex = game.board().vertex(board.point(index));
            game.board().is_ko(game.to_play(), vertex)
        };
        Self {
            stones,
            target: target & stones[board.defender.index()],
            to_play: game.to_play(),
            ko: board.points.iter().find(is_ko),
            question,
            passes: 0,
        }
    }

    #[inline]
    pub fn stones_of(&self, color: Color) -> PointSet<WORDS> {
        self.stones[color.index()]
    }

    #[inline]
    pub fn empty(&self, board: &LocalBoard<WORDS>) -> PointSet<WORDS> {
        board.points - self.stones[0] - self.stones[1]
    }

    #[inline]
    pub fn may_pass(&self) -> bool {
        self.passes < 2
    }

    /// A hash of the stones alone.
    #[inline]
    pub fn stones_key(&self) -> u64 {
        self.stones[1].hash_onto(self.stones[0].hash_onto(0))
    }

    /// A hash of everything that the outcome depends on.
    #[inline]
    pub fn key(&self) -> u64 {
        let [ko_low, ko_high] = self.ko.unwrap_or(PASS).to_le_bytes();
        let state = u64::from_le_bytes([
            ko_low,
            ko_high,
            self.to_play as u8,
            self.question.challenger as u8,
            self.question.ko_threats[0],
            self.question.ko_threats[1],
            self.passes,
            0,
        ]);
        let hash = self.target.hash_onto(self.stones_key());
        PointSet::<1>::EMPTY.hash_onto(hash ^ state)
    }

    pub fn tactics(&self, board: &LocalBoard<WORDS>) -> Tactics<WORDS> {
        let empty = self.empty(board);
        let us = self.to_play.index();
        let mut last_liberties = [PointSet::EMPTY; 2];
        let mut two_liberties = [PointSet::EMPTY; 2];
        let mut joins_strong_chain = board.anchors[us];
        for &color in Color::ALL {
            let stones = self.stones_of(color);
            for chain in board.components(stones, stones) {
                let liberties = board.neighbours(chain) & empty;
                let after_one_is_filled = liberties - liberties.first();
                if after_one_is_filled.has_several() || board.is_anchored(chain, color) {
                    if color == self.to_play {
                        joins_strong_chain |= liberties;
                    }
                } else if after_one_is_filled.is_empty() {
                    last_liberties[color.index()] |= liberties;
                } else {
                    two_liberties[color.index()] |= liberties;
                }
            }
        }
        let captures = last_liberties[1 - us];
        let not_suicide =
            board.neighbours(empty) | joins_strong_chain | two_liberties[us] | captures;
        let mut legal = empty & not_suicide;
        if let Some(ko) = self.ko.filter(|_| self.question.ko_threats[us] == 0) {
            legal -= PointSet::of(ko);
        }
        Tactics {
            legal,
            last_liberties,
            two_liberties,
            joins_strong_chain,
        }
    }

    /// The position after a legal move.
    #[inline]
    pub fn after(&self, board: &LocalBoard<WORDS>, mv: Index) -> Self {
        if mv == PASS {
            return self.after_pass(board);
        }
        let us = self.to_play;
        let them = us.opponent();
        let mut next = self.after_stone(mv);
        let stone = PointSet::of(mv);
        let sides = board.neighbours(stone);
        let empty = next.empty(board);
        let mut captured = PointSet::EMPTY;
        for chain in board.components(sides, self.stones_of(them)) {
            if !board.neighbours(chain).intersects(empty) && !board.is_anchored(chain, them) {
                captured |= chain;
            }
        }
        next.stones[them.index()] -= captured;
        next.target -= captured;
        let is_ko = sides.is_subset(self.stones_of(them))
            && !captured.has_several()
            && !board.is_anchored(stone, us);
        next.ko = captured.iter().next().filter(|_| is_ko);
        next.question.ko_threats[us.index()] -= u8::from(self.ko == Some(mv));
        next
    }

    /// The position after a legal move that captures nothing.
    #[inline]
    pub fn after_stone(&self, mv: Index) -> Self {
        let mut stones = self.stones;
        stones[self.to_play.index()] |= PointSet::of(mv);
        Self {
            stones,
            to_play: self.to_play.opponent(),
            ko: None,
            passes: 0,
            ..*self
        }
    }

    fn after_pass(&self, board: &LocalBoard<WORDS>) -> Self {
        let mut next = Self {
            to_play: self.to_play.opponent(),
            ko: None,
            ..*self
        };
        if self.to_play == self.question.challenger || self.passes == 1 {
            next.passes += 1;
        }
        // A defender who can only wait gives the attacker time to remove every ko threat. This is
        // why bent four in the corner is dead.
        if next.passes == 2 && self.to_play == board.defender {
            next.question.ko_threats[board.defender.index()] = 0;
        }
        next
    }
}
