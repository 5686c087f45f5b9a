//! The last moves of a game, which gain nothing by the estimate but matter to the count.
//!
//! The rules give a region to a side only if it touches no stone of the other. So one dead stone,
//! or one gap in a border, would lose a territory that the estimate already counts as won.

use std::cmp::Reverse;

use super::FirstMove;
use crate::agent::playouts;
use crate::board::{Color, Point};
use crate::game::Game;
use crate::game::go::effects::Effect;
use crate::game::go::tactics::Ladders;
use crate::game::go::{AreaMap, Board, Cell, Go, Vertex, count_sides};

/// The largest eye space that can be reduced to one eye has six points, and five stones fill it.
const MAX_SACRIFICE: u16 = 5;
const PLAYOUTS: u32 = 200;

/// The best of these moves that still has to be played before the board is counted.
pub(super) fn finishing_move<'a>(game: &Go, ranked: &'a [FirstMove]) -> Option<&'a FirstMove> {
    let color = game.to_play();
    let board = game.board();
    let safe: Vec<&FirstMove> = ranked
        .iter()
        .filter(|mv| stones_lost(board, color, mv.node.vertex) == 0)
        .collect();
    let border_move = |board: &Board| {
        let mut regions = AreaMap::of(board);
        let mut moves = safe.iter().copied();
        moves.find(|mv| finishes_a_border(board, &mut regions, color, mv.node.vertex))
    };

    // Where prisoners are counted, capturing a dead stone would cost points.
    if game.rules().counts_territory() {
        return border_move(game.without(&dead_in_playouts(game)).board());
    }
    let capture = safe
        .iter()
        .copied()
        .find(|mv| board.captures(color, mv.node.vertex));
    capture
        .or_else(|| border_move(board))
        .or_else(|| attack_on_the_dead(game, ranked, &safe))
}

/// A move towards capturing a group that has only one eye. Influence knows nothing of eyes, so
/// playouts say which groups those are.
fn attack_on_the_dead<'a>(
    game: &Go,
    ranked: &'a [FirstMove],
    safe: &[&'a FirstMove],
) -> Option<&'a FirstMove> {
    let color = game.to_play();
    let board = game.board();
    let dead = dead_in_playouts(game)
        .into_iter()
        .map(|point| board.vertex(point));
    let dead: Vec<Vertex> = dead
        .filter(|&stone| board.stone(stone) == Some(color.opponent()))
        .collect();
    let attacks = ranked.iter().filter(|mv| {
        let vertex = mv.node.vertex;
        // The safe captures have been played, so any that is left would lose stones in a snapback.
        let is_capture = board.captures(color, vertex);
        board.sides(vertex).iter().any(|side| dead.contains(side))
            && stones_lost(board, color, vertex) <= MAX_SACRIFICE
            && !is_capture
    });
    // The middle of an eye space goes first, or the group could make two eyes there.
    let attack = attacks.min_by_key(|mv| {
        let empty_sides = count_sides(board.surroundings(mv.node.vertex).empty());
        (
            Reverse(empty_sides),
            stones_lost(board, color, mv.node.vertex),
        )
    });
    // If every attack would lose too much, the attackers must connect first.
    let connects = |mv: &&FirstMove| !dead.is_empty() && mv.effect == Effect::Connects;
    attack.or_else(|| safe.iter().copied().find(connects))
}

/// The stones that die in playouts which the side to move begins.
fn dead_in_playouts(game: &Go) -> Vec<Point> {
    game.dead_stones(&playouts::mean_ownership(game, &[game.to_play()], PLAYOUTS))
}

/// How many stones the opponent could catch because of this move.
fn stones_lost(board: &Board, color: Color, vertex: Vertex) -> u16 {
    let mut after = board.clone();
    after.play(color, vertex);
    let chain = after.chain(vertex);
    let is_caught = Ladders::default().is_caught(&after, chain, color.opponent());
    if is_caught {
        after.chain_size(chain)
    } else {
        0
    }
}

/// Whether a move fills a neutral point beside the opponent, or surrounds some neutral points.
fn finishes_a_border(board: &Board, regions: &mut AreaMap, color: Color, vertex: Vertex) -> bool {
    if board.cell(vertex) != Cell::Empty || regions.owner(board, vertex).is_some() {
        return false;
    }
    let (gained, _) = regions.area_change(board, color, vertex);
    gained > 1
        || board
            .chains_beside(vertex, color.opponent())
            .next()
            .is_some()
}
