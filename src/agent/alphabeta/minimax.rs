//! The same search with nothing pruned, to show what pruning saves.

use super::score::{self, INFINITY, Score};
use super::search::{Frame, QUIESCENCE_DEPTH, Search};
use crate::game::Evaluate;

impl<G: Evaluate> Search<'_, G> {
    /// The score for the side to play; `None` if time ran out. Past the depth, `depth` runs below 0
    /// and only captures are tried.
    pub fn minimax(
        &mut self,
        game: &G,
        depth: i32,
        ply: usize,
        frames: &mut [Frame<G>],
    ) -> Option<Score> {
        let (frame, deeper) = frames.split_first_mut()?;
        self.enter(frame)?;
        if let Some(score) = score::if_over(game, ply) {
            return Some(score);
        }
        let mut best = -INFINITY;
        if depth > 0 {
            game.legal_moves(&mut frame.moves);
        } else {
            self.guesses += 1;
            best = self.weights.evaluate(game);
            if -depth < QUIESCENCE_DEPTH as i32 {
                game.captures(&mut frame.moves);
            }
        }
        for index in 0..frame.moves.len() {
            let mv = frame.moves[index];
            frame.child.clone_from(game);
            frame.child.play(mv);
            let score = -self.minimax(&frame.child, depth - 1, ply + 1, deeper)?;
            if ply < self.notes.plies && depth > 0 {
                self.notes
                    .searched(ply, index == 0, game.move_name(mv), score, None);
            }
            if score > best {
                best = score;
                frame.extend_line(mv, deeper);
            }
        }
        Some(best)
    }
}
