//! Relevance zones, after Shih, Wu, Wei and Wu (2022).
//!
//! The *zone* of a proof is the set of points that it rests on: the same side wins in every
//! position that has the same stones on those points. So if the loser's pass is refuted, every
//! move outside that refutation's zone is refuted with it, and need not be searched.

use super::board::LocalBoard;
use super::point_set::{Index, PointSet};
use super::position::{PASS, Position};
use crate::board::Color;

/// Widens a zone until nothing outside it can change what happens inside it. Every chain that it
/// touches is in it whole, with a liberty, so that no move outside captures the chain.
pub(super) fn closed<const WORDS: usize>(
    board: &LocalBoard<WORDS>,
    position: &Position<WORDS>,
    winner: Color,
    mut zone: PointSet<WORDS>,
) -> PointSet<WORDS> {
    let empty = position.empty(board);
    // The winner's chains come first, since they may bring in chains of the loser's.
    for color in [winner, winner.opponent()] {
        // The loser's next move may fill one liberty in the zone, so the winner needs two there.
        let needed = if color == winner && position.to_play != winner {
            2
        } else {
            1
        };
        for chain in board.components(zone, position.stones_of(color)) {
            zone |= chain;
            if board.is_anchored(chain, color) {
                continue;
            }
            let sides = board.neighbours(chain);
            let liberties = sides & empty;
            for _ in (liberties & zone).len()..needed {
                let outside = liberties - zone;
                // A chain in atari may be captured, which depends on all that surrounds it.
                zone |= if outside.is_empty() {
                    sides
                } else {
                    outside.first()
                };
            }
        }
    }
    zone
}

/// The points that decide what a move captures, and whether it starts a ko.
pub(super) fn of_move<const WORDS: usize>(
    board: &LocalBoard<WORDS>,
    before: &Position<WORDS>,
    mv: Index,
    after: &Position<WORDS>,
) -> PointSet<WORDS> {
    if mv == PASS {
        return PointSet::EMPTY;
    }
    let stone = PointSet::of(mv);
    let captured = before.stones_of(after.to_play) - after.stones_of(after.to_play);
    if captured.is_empty() {
        stone
    } else {
        board.neighbours(captured | stone) | captured
    }
}

/// The zone of a position that is won by `mv`, from the zone of the position after it.
pub(super) fn before_winning_move<const WORDS: usize>(
    board: &LocalBoard<WORDS>,
    before: &Position<WORDS>,
    mv: Index,
    zone_after: PointSet<WORDS>,
) -> PointSet<WORDS> {
    let winner = before.to_play;
    let after = before.after(board, mv);
    let zone = closed(
        board,
        &after,
        winner,
        zone_after | of_move(board, before, mv, &after),
    );
    closed(board, before, winner, zone)
}

/// The points that make it illegal for the side to play to put a stone on any of `points`.
pub(super) fn of_illegal_moves<const WORDS: usize>(
    board: &LocalBoard<WORDS>,
    position: &Position<WORDS>,
    points: PointSet<WORDS>,
) -> PointSet<WORDS> {
    let chains = board.connected(points, points | position.stones_of(position.to_play));
    chains | board.neighbours(chains)
}
