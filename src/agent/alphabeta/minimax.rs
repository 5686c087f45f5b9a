//! Plain minimax, in its negamax form. It prunes nothing, and so shows what alpha-beta saves.

use super::score::{self, INFINITY, Score};
use super::search::{MAX_QUIESCENCE_DEPTH, Search, StackFrame};
use crate::game::Evaluate;

impl<G: Evaluate> Search<'_, G> {
    /// Returns the score for the side to play, or `None` if time ran out. At a `depth` of 0 or less
    /// this is a quiescence search, which tries only captures.
    pub fn minimax(
        &mut self,
        game: &G,
        depth: i32,
        ply: usize,
        stack: &mut [StackFrame<G>],
    ) -> Option<Score> {
        let (frame, deeper) = stack.split_first_mut()?;
        self.enter_node(frame)?;
        if let Some(score) = score::if_game_over(game, ply) {
            return Some(score);
        }
        let mut best = -INFINITY;
        if depth > 0 {
            game.legal_moves(&mut frame.moves);
        } else {
            self.evaluations += 1;
            best = self.weights.evaluate(game);
            if -depth < MAX_QUIESCENCE_DEPTH as i32 {
                game.captures(&mut frame.moves);
            }
        }
        for index in 0..frame.moves.len() {
            let mv = frame.moves[index];
            frame.child.clone_from(game);
            frame.child.play(mv);
            let score = -self.minimax(&frame.child, depth - 1, ply + 1, deeper)?;
            if ply < self.recorder.plies && depth > 0 {
                self.recorder
                    .record_move(ply, index == 0, game.move_name(mv), score, None);
            }
            if score > best {
                best = score;
                frame.update_pv(mv, deeper);
            }
        }
        Some(best)
    }
}
