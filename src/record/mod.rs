//! A game's moves, notes and result.

mod result;

pub(crate) use result::GameResult;

use crate::agent::Summary;
use crate::board::Color;
use crate::game::Playable;

/// One move of a game.
#[derive(Clone, Debug)]
pub(crate) struct Entry<M> {
    pub color: Color,
    pub mv: M,
    pub name: String,
    /// An engine's short evaluation.
    pub summary: Option<Summary>,
}

#[derive(Clone, Debug)]
pub(crate) struct Record<G: Playable> {
    start: G,
    entries: Vec<Entry<G::Move>>,
    current: G,
    /// A result that the board does not show, such as a resignation.
    declared: Option<GameResult>,
}

impl<G: Playable> Record<G> {
    pub fn new(start: G) -> Self {
        Self { current: start.clone(), start, entries: Vec::new(), declared: None }
    }

    pub fn game(&self) -> &G {
        &self.current
    }

    pub fn entries(&self) -> &[Entry<G::Move>] {
        &self.entries
    }

    /// The position after the first `moves` moves.
    pub fn position(&self, moves: usize) -> G {
        let mut game = self.start.clone();
        self.entries.iter().take(moves).for_each(|entry| game.play(entry.mv));
        game
    }

    /// Plays a legal move.
    pub fn play(&mut self, mv: G::Move, summary: Option<Summary>) {
        let (color, name) = (self.current.to_play(), self.current.move_name(mv));
        self.entries.push(Entry { color, mv, name, summary });
        self.current.play(mv);
    }

    /// Goes back to the position after the first `moves` moves.
    pub fn truncate(&mut self, moves: usize) {
        self.entries.truncate(moves);
        self.current = self.position(moves);
        self.declared = None;
    }

    pub fn declare(&mut self, result: GameResult) {
        self.declared = Some(result);
    }

    pub fn result(&self) -> Option<GameResult> {
        self.declared.or_else(|| self.current.final_score().map(GameResult::Counted))
    }
}
