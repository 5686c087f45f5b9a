//! A handicap that arrives as moves.

use crate::board::Color;

/// The number of Black's handicap stones: those that were set up, and any that the game opens with
/// as several black moves in a row. Servers and records give a free handicap in that way.
///
/// If two white moves in a row follow, there is no handicap, because that is how a GTP controller
/// sets up a position. Each of `moves` is its colour, and whether it puts a stone down.
pub(crate) fn opening_handicap(set_up: u16, moves: impl Iterator<Item = (Color, bool)>) -> u16 {
    let mut moves = moves.peekable();
    let mut in_a_row = 0_u16;
    while let Some((_, is_stone)) = moves.next_if(|&(color, _)| color == Color::Black) {
        in_a_row = in_a_row.saturating_add(is_stone.into());
    }
    match moves.nth(1) {
        Some((Color::White, _)) => 0,
        _ if in_a_row < 2 => set_up,
        _ => set_up.saturating_add(in_a_row),
    }
}
