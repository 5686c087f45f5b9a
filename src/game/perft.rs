//! Perft (performance test) counts move sequences. Comparing the counts with published ones is the
//! usual way to check a move generator.

use super::Game;

/// The number of sequences of `depth` moves. A forced pass is a move, and a game that ends
/// sooner counts once.
pub fn perft<G: Game>(game: &G, depth: u32) -> u64 {
    let mut frames: Vec<_> = (0..depth).map(|_| (game.clone(), Vec::new())).collect();
    count(game, &mut frames)
}

/// `frames` has a reusable position and move list for each ply that is still to be counted.
fn count<G: Game>(game: &G, frames: &mut [(G, Vec<G::Move>)]) -> u64 {
    let Some(((next, moves), deeper)) = frames.split_first_mut() else {
        return 1;
    };
    moves.clear();
    game.legal_moves(moves);
    if deeper.is_empty() || moves.is_empty() {
        return moves.len().max(1) as u64;
    }
    let count_after = |&mv: &G::Move| {
        next.clone_from(game);
        next.play(mv);
        count(next, deeper)
    };
    moves.iter().map(count_after).sum()
}
