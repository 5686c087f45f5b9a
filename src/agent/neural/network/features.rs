//! The network's input features: 32 facts about each point, from the side of the player to move.
//!
//! Training takes its inputs from here too, through `gomaze features`. A change needs new weights.

use crate::board::{Color, Grid, Point};
use crate::game::Game;
use crate::game::go::tactics::{Ladders, counter_captures};
use crate::game::go::{AreaMap, Board, Chain, Go, NONE, PerVertex, Vertex, count_sides};

// Each constant is the bit of one feature, or the first bit of several that belong together.
const ON_THE_BOARD: u32 = 0;
/// A stone of the side to play, or of the opponent.
const STONE: u32 = 1;
/// Our chain has 1, 2, 3 or 4 liberties. The next four bits say the same of a chain of the
/// opponent.
const LIBERTIES: u32 = 3;
/// A chain of either side has 5 liberties, or 6.
const MORE_LIBERTIES: u32 = 11;
const KO: u32 = 13;
/// The last move, the one before it, and the one before that.
const RECENT_MOVE: u32 = 14;
const CAUGHT_IN_A_LADDER: u32 = 17;
const STARTS_A_LADDER: u32 = 18;
const ESCAPES_ATARI: u32 = 19;
/// Our stone here would have at most one liberty, or two; and then the same for theirs.
const LIBERTIES_AFTER: u32 = 20;
const TERRITORY_RULES: u32 = 24;
/// An empty region touches only our stones, or only theirs.
const ENCLOSED: u32 = 25;
/// The point is on the first, second, third or fourth line.
const LINE: u32 = 27;
const LARGE_CHAIN: u32 = 31;

const STONES_IN_A_LARGE_CHAIN: u16 = 8;

pub(crate) fn features(game: &Go, ladders: &mut Ladders) -> Grid<u32> {
    let board = game.board();
    let us = game.to_play();
    let side_of = |color: Color| u32::from(color != us);
    let mut facts = PerVertex::filled(0_u32);
    for chain in board.chains() {
        let Some(color) = board.stone(chain) else {
            continue;
        };
        let mut bits = 1 << (STONE + side_of(color));
        bits |= match u32::from(board.liberty_count(chain)) {
            liberties @ 1..=4 => 1 << (LIBERTIES + 4 * side_of(color) + liberties - 1),
            liberties @ 5..=6 => 1 << (MORE_LIBERTIES + liberties - 5),
            _ => 0,
        };
        bits |= u32::from(board.chain_size(chain) >= STONES_IN_A_LARGE_CHAIN) << LARGE_CHAIN;
        let (is_caught, key_moves) = read_ladder(board, color, chain, ladders);
        bits |= u32::from(is_caught) << CAUGHT_IN_A_LADDER;
        board.stones(chain).for_each(|stone| facts[stone] |= bits);
        match (color == us, board.liberty_count(chain)) {
            (true, 1) => key_moves
                .into_iter()
                .for_each(|vertex| facts[vertex] |= 1 << ESCAPES_ATARI),
            (false, 2) => key_moves
                .into_iter()
                .for_each(|vertex| facts[vertex] |= 1 << STARTS_A_LADDER),
            _ => {}
        }
    }
    let area_map = AreaMap::of(board);
    for &vertex in board.empties() {
        let mut bits = u32::from(board.is_ko(us, vertex)) << KO;
        bits |= area_map
            .owner(board, vertex)
            .map_or(0, |owner| 1 << (ENCLOSED + side_of(owner)));
        for &color in Color::ALL {
            if !is_roomy(board, color, vertex)
                && let liberties @ ..=2 = board.liberties_after(color, vertex)
            {
                bits |= 1 << (LIBERTIES_AFTER + 2 * side_of(color) + liberties / 2);
            }
        }
        facts[vertex] |= bits;
    }
    // What came before a pass says little of where to play now.
    for (age, vertex) in (0..)
        .zip(game.recent_moves())
        .take_while(|&(_, vertex)| vertex != NONE)
    {
        facts[vertex] |= 1 << (RECENT_MOVE + age);
    }
    let everywhere =
        1 << ON_THE_BOARD | u32::from(game.rules().counts_territory()) << TERRITORY_RULES;
    let last = board.size().width - 1;
    let mut features = Grid::filled(board.size(), everywhere);
    for y in 0..=last {
        for (x, bits) in (0..).zip(features.row_mut(y)) {
            let line = u32::from(y.min(x).min(last - x).min(last - y));
            *bits |= facts[board.vertex(Point::new(x, y))];
            *bits |= if line < 4 { 1 << (LINE + line) } else { 0 };
        }
    }
    features
}

/// From a point's features: 1 for a stone of the side to play, −1 for one of the opponent, or 0.
pub(super) fn stone_sign(bits: u32) -> i8 {
    (bits >> STONE & 1) as i8 - (bits >> (STONE + 1) & 1) as i8
}

/// Whether a stone on this empty point would plainly have three liberties or more. That is quicker
/// to see than their number.
fn is_roomy(board: &Board, color: Color, vertex: Vertex) -> bool {
    count_sides(board.surroundings(vertex).empty()) > 2
        || board
            .chains_beside(vertex, color)
            .any(|chain| board.liberty_count(chain) > 3)
}

/// Whether a ladder catches a chain, and the moves that matter: for one in atari those that save
/// it, and for one with two liberties those that catch it.
fn read_ladder(
    board: &Board,
    color: Color,
    chain: Chain,
    ladders: &mut Ladders,
) -> (bool, Vec<Vertex>) {
    match board.liberty_count(chain) {
        1 => {
            let runs = board
                .liberties(chain)
                .filter(|&liberty| ladders.escapes(board, color, liberty));
            let saving: Vec<Vertex> = runs.chain(counter_captures(board, color, chain)).collect();
            (saving.is_empty(), saving)
        }
        2 => {
            let catching: Vec<Vertex> = board
                .liberties(chain)
                .filter(|&liberty| ladders.catches(board, chain, liberty))
                .collect();
            (!catching.is_empty(), catching)
        }
        _ => (false, Vec::new()),
    }
}
