//! What the refuted moves of a position say about its other moves.

use super::board::LocalBoard;
use super::eyes::EyeSpace;
use super::point_set::{Index, PointSet};
use super::position::{PASS, Position, Tactics};
use super::table::{Entry, NO_REPETITION};
use super::zone;

pub(super) struct Refutations<const WORDS: usize> {
    /// The points where a move may still win, which are called the *must-play region*.
    must_play: PointSet<WORDS>,
    /// The union of the zones of all the refutations.
    zone: PointSet<WORDS>,
    /// The empty points where the side to play may not put a stone.
    illegal: PointSet<WORDS>,
    /// Both sides have passed. The opponent can then answer any move outside the zone with another
    /// pass, so the must-play region is the zone itself, and grows with it.
    is_last_chance: bool,
    has_null_move: bool,
    /// The move that took most work to refute.
    hardest: Index,
    hardest_work: u32,
    repeats: u16,
}

impl<const WORDS: usize> Refutations<WORDS> {
    pub fn new(
        board: &LocalBoard<WORDS>,
        position: &Position<WORDS>,
        tactics: &Tactics<WORDS>,
    ) -> Self {
        let mut refutations = Self {
            must_play: board.points,
            zone: PointSet::EMPTY,
            illegal: position.empty(board) - tactics.legal,
            is_last_chance: !position.may_pass(),
            has_null_move: false,
            hardest: PASS,
            hardest_work: 0,
            repeats: NO_REPETITION,
        };
        if refutations.is_last_chance {
            refutations.zone = if position.to_play == board.defender {
                let space = EyeSpace::of(board, position);
                space.area | board.neighbours(space.area)
            } else {
                position.target
            };
            refutations.close_zone(board, position);
        }
        refutations
    }

    /// Whether a move that has not been refuted itself still has to be searched.
    #[inline]
    pub fn leaves_open(&self, mv: Index) -> bool {
        mv == PASS || self.must_play.contains(mv)
    }

    pub fn must_play(&self) -> PointSet<WORDS> {
        self.must_play
    }

    /// The depth of the shallowest position whose repetition a refutation rests on.
    #[inline]
    pub fn repeats(&self) -> u16 {
        self.repeats
    }

    /// Takes note that the opponent wins after `mv`.
    pub fn add(
        &mut self,
        board: &LocalBoard<WORDS>,
        position: &Position<WORDS>,
        mv: Index,
        proof: &Entry<WORDS>,
    ) {
        let next = position.after(board, mv);
        let changes = zone::of_move(board, position, mv, &next);
        // A move that changes nothing in the zone of its own refutation is a *null move*: it stands
        // for every move outside that zone.
        let is_null_move = !changes.intersects(proof.zone)
            && !changes.has_several()
            && next.question == position.question
            && !self.is_last_chance;
        if is_null_move {
            if self.must_play.is_subset(proof.zone) && self.has_null_move {
                return;
            }
            self.has_null_move = true;
            self.must_play &= proof.zone;
        } else if self.leaves_open(mv) || self.is_last_chance {
            self.zone |= changes;
        } else {
            return;
        }
        self.zone |= proof.zone;
        self.repeats = self.repeats.min(proof.repeats);
        if mv != PASS && !is_null_move && proof.work >= self.hardest_work {
            self.hardest = mv;
            self.hardest_work = proof.work;
        }
        if self.is_last_chance {
            self.close_zone(board, position);
        }
    }

    /// The result of the position, once no move is left open.
    pub fn conclusion(
        mut self,
        board: &LocalBoard<WORDS>,
        position: &Position<WORDS>,
    ) -> Entry<WORDS> {
        if self.has_null_move || self.is_last_chance {
            self.close_zone(board, position);
        } else {
            self.zone = board.points;
        }
        Entry {
            best: self.hardest,
            repeats: self.repeats,
            ..Entry::solved(false, self.zone)
        }
    }

    fn close_zone(&mut self, board: &LocalBoard<WORDS>, position: &Position<WORDS>) {
        let winner = position.to_play.opponent();
        loop {
            let before = self.zone;
            if self.is_last_chance {
                self.must_play = self.zone;
            }
            self.zone |= zone::of_illegal_moves(board, position, self.illegal & self.must_play);
            self.zone = zone::closed(board, position, winner, self.zone);
            if self.zone == before || !self.is_last_chance {
                return;
            }
        }
    }
}
