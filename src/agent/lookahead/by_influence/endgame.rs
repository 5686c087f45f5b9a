//! The last moves of a game, which gain nothing by the estimate but matter to the count.
//!
//! The rules give a region to a side only if it touches no stone of the other. So one dead stone,
//! or one gap in a border, would lose a territory that the estimate takes for granted.

use super::FirstMove;
use crate::game::Game;
use crate::game::go::tactics::is_self_atari;
use crate::game::go::{Cell, Go, Influence, NONE, Survey};

/// A finishing move may lose less than a point by the estimate. In tenths.
const MAX_LOSS: i32 = 10;

/// The best of these moves that takes a dead stone's liberty, closes a border or fills a neutral point.
pub(super) fn finishing_move<'a>(game: &Go, ranked: &'a [FirstMove]) -> Option<&'a FirstMove> {
    let color = game.to_play();
    let mut influence = Influence::new(game.board());
    influence.areas_after(game.board(), color.opponent(), NONE);
    // Where prisoners are counted, capturing a dead stone would cost points.
    let board = match game.rules().counts_territory() {
        true => influence.board_without_caught_chains(),
        false => game.board(),
    };
    let mut regions = Survey::of(board);
    ranked.iter().find(|mv| {
        let vertex = mv.node.vertex;
        if board.cell(vertex) != Cell::Empty || mv.node.now.total() <= -MAX_LOSS {
            return false;
        } else if board.captures(color, vertex) {
            return true;
        }
        let is_neutral = regions.owner(board, vertex).is_none();
        let touches_opponent = board.chains_beside(vertex, color.opponent()).next().is_some();
        let (gained, _) = regions.swing(board, color, vertex);
        is_neutral && !is_self_atari(board, color, vertex) && (touches_opponent || gained > 1)
    })
}
