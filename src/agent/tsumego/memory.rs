//! What a search remembers: the line that it is on, and the positions that it has seen.
//!
//! A position that repeats one earlier in the line is a loss for the challenger, who has made no
//! progress. A result that rests on such a repetition is true on that line alone. Taking it for
//! true everywhere is the *graph-history interaction* problem. As Kishimoto and Müller (2004) do, we
//! store such a result under a key that includes the line.

use super::board::LocalBoard;
use super::patterns::Patterns;
use super::position::Position;
use super::table::{Entry, NO_REPETITION, Table};
use crate::util::random::derive_seed;

/// The most memory that one search takes. Half is for the table, and half for the patterns.
pub(crate) const MAX_BYTES: usize = 256 << 20;

pub(super) struct Memory<const WORDS: usize> {
    table: Table<WORDS>,
    patterns: Patterns<WORDS>,
    /// The keys of the positions from the root to the one that is being searched.
    line: Vec<u64>,
}

impl<const WORDS: usize> Memory<WORDS> {
    pub fn new(max_bytes: usize) -> Self {
        Self {
            table: Table::new(max_bytes / 2),
            patterns: Patterns::new(max_bytes / 2),
            line: Vec::new(),
        }
    }

    pub fn depth(&self) -> usize {
        self.line.len()
    }

    /// What the table holds for a position, if that is true on the current line.
    #[inline]
    pub fn look_up(&self, key: u64) -> Option<Entry<WORDS>> {
        let entry = self.table.get(key)?;
        if entry.is_solved() {
            Some(*entry)
        } else if self.line.contains(&key) {
            None
        } else if entry.repeats == NO_REPETITION {
            Some(*entry)
        } else {
            self.table.get(self.key_on_line(key)).copied()
        }
    }

    /// All that is known of a position: from the table, from the line, or from a proof elsewhere.
    pub fn recall(
        &mut self,
        board: &LocalBoard<WORDS>,
        position: &Position<WORDS>,
    ) -> Option<Entry<WORDS>> {
        let key = position.key();
        let known = self.look_up(key);
        if known.is_some_and(|entry| entry.is_solved()) {
            return known;
        }
        if let Some(depth) = self.line.iter().position(|&earlier| earlier == key) {
            let is_won = position.to_play != position.question.challenger;
            return Some(Entry {
                repeats: depth as u16,
                ..Entry::solved(is_won, board.points)
            });
        }
        let proof = self.patterns.find(position);
        proof
            .inspect(|&entry| self.table.insert(key, entry))
            .or(known)
    }

    pub fn store(&mut self, position: &Position<WORDS>, entry: Entry<WORDS>) {
        self.table.insert(position.key(), entry);
    }

    pub fn enter(&mut self, position: &Position<WORDS>) {
        self.line.push(position.key());
    }

    /// Steps back from the last position of the line, and stores what was found there.
    pub fn leave(&mut self, position: &Position<WORDS>, mut entry: Entry<WORDS>) -> Entry<WORDS> {
        let key = self.line.pop().expect("the position was entered");
        if usize::from(entry.repeats) < self.line.len() {
            // The ordinary key gets a note that the real entry depends on the line.
            self.table.insert(
                key,
                Entry {
                    repeats: 0,
                    work: entry.work,
                    ..Entry::UNEXPLORED
                },
            );
            self.table.insert(self.key_on_line(key), entry);
        } else {
            entry.repeats = NO_REPETITION;
            self.table.insert(key, entry);
            if entry.is_solved() {
                self.patterns.insert(position, &entry);
            }
        }
        entry
    }

    fn key_on_line(&self, key: u64) -> u64 {
        self.line.iter().copied().fold(!key, derive_seed)
    }
}
