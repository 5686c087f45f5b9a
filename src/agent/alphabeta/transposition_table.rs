//! The transposition table, which remembers what the search found out about each position.
//!
//! Different orders of moves often lead to the same position, which is called a transposition.
//! The table has a fixed number of slots, and threads share it without locks.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::score::Score;

/// What a search of one position showed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub score: Score,
    pub depth: u8,
    /// The true score is at least `score`.
    pub is_lower_bound: bool,
    /// The true score is at most `score`. If both bounds hold, the score is exact.
    pub is_upper_bound: bool,
    /// Some position below this one was evaluated, so the score is an estimate and not a proof.
    pub depends_on_evaluation: bool,
    /// The index of the best move in the list of legal moves.
    pub best_move_index: u16,
}

impl Entry {
    fn pack(self) -> u64 {
        let flags = u64::from(self.is_lower_bound)
            | u64::from(self.is_upper_bound) << 1
            | u64::from(self.depends_on_evaluation) << 2;
        u64::from(self.score as u32)
            | u64::from(self.best_move_index) << 32
            | u64::from(self.depth) << 48
            | flags << 56
    }

    fn unpack(bits: u64) -> Self {
        let flag = |index: u32| bits >> (56 + index) & 1 == 1;
        Self {
            score: bits as Score,
            depth: (bits >> 48) as u8,
            is_lower_bound: flag(0),
            is_upper_bound: flag(1),
            depends_on_evaluation: flag(2),
            best_move_index: (bits >> 32) as u16,
        }
    }
}

/// Each slot holds two words: the position's key XOR the entry, and the entry. If two threads write
/// a slot at once and their words get mixed, the XOR of the words matches neither key, so the slot
/// reads as empty. This is Hyatt and Mann's lockless hashing.
#[derive(Debug, Default)]
pub(super) struct TranspositionTable(Vec<[AtomicU64; 2]>);

impl TranspositionTable {
    /// A table of `2^bits` slots of 16 bytes.
    pub fn new(bits: u32) -> Self {
        Self((0..1 << bits).map(|_| Default::default()).collect())
    }

    pub fn bits(&self) -> u32 {
        self.0.len().checked_ilog2().unwrap_or(0)
    }

    #[inline]
    fn slot(&self, key: u64) -> &[AtomicU64; 2] {
        &self.0[key as usize & (self.0.len() - 1)]
    }

    #[inline]
    pub fn probe(&self, key: u64) -> Option<Entry> {
        let [check, bits] = self.slot(key).each_ref().map(|word| word.load(Relaxed));
        (check ^ bits == key).then(|| Entry::unpack(bits))
    }

    #[inline]
    pub fn store(&self, key: u64, entry: Entry) {
        let [check, bits] = self.slot(key);
        check.store(key ^ entry.pack(), Relaxed);
        bits.store(entry.pack(), Relaxed);
    }
}
