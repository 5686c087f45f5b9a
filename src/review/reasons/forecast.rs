//! Who is expected to own each point, once a line has been played.

use super::after;
use crate::agent::network;
use crate::board::{Grid, Symmetry};
use crate::game::go::{Go, Move};
use crate::game::{Game, Ownership};

/// How many positions of a line the network is asked about.
const POSITIONS: usize = 6;

/// The network's mean ownership along a line, and the line's first move. Where the line ends, the
/// network's policy goes on with it.
///
/// The network reads nothing ahead, and errs differently on each symmetry of the board. The mean
/// over a line, with a new symmetry for each position, is steadier than any one answer.
pub(super) fn forecast(start: &Go, line: &[String]) -> (Ownership, Move) {
    let size = start.board().size();
    let mut mean = Grid::filled(size, 0.0);
    let mut game = start.clone();
    let mut moves = Vec::new();
    for (index, symmetry) in Symmetry::ALL.into_iter().take(POSITIONS).enumerate() {
        let (ownership, favourite) = network::ownership_and_move(&game, symmetry);
        for point in size.points() {
            mean[point] += ownership.0[point] / POSITIONS as f32;
        }
        let named = line.get(index).and_then(|name| game.parse_move(name).ok());
        moves.push(named.unwrap_or(favourite));
        game = after(&game, moves[index]);
    }
    (Ownership(mean), moves[0])
}
