//! The transposition table: a fixed number of slots that threads share without locks.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::score::Score;

/// What a search of one position showed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub score: Score,
    pub depth: u8,
    /// The true score is no lower.
    pub is_floor: bool,
    /// The true score is no higher.
    pub is_ceiling: bool,
    /// The score rests on an evaluation somewhere, not only on finished games.
    pub is_guess: bool,
    /// The place of the best move among the legal moves.
    pub best: u16,
}

impl Entry {
    fn pack(self) -> u64 {
        let flags = u64::from(self.is_floor)
            | u64::from(self.is_ceiling) << 1
            | u64::from(self.is_guess) << 2;
        u64::from(self.score as u32)
            | u64::from(self.best) << 32
            | u64::from(self.depth) << 48
            | flags << 56
    }

    fn unpack(bits: u64) -> Self {
        let flag = |index: u32| bits >> (56 + index) & 1 == 1;
        let (score, best, depth) = (bits as Score, (bits >> 32) as u16, (bits >> 48) as u8);
        Self {
            score,
            depth,
            is_floor: flag(0),
            is_ceiling: flag(1),
            is_guess: flag(2),
            best,
        }
    }
}

/// A slot holds an entry, and its key XOR that entry. If two threads tear a slot, the key no
/// longer comes out and it reads as empty (Hyatt and Mann).
#[derive(Debug, Default)]
pub(super) struct Transpositions(Vec<[AtomicU64; 2]>);

impl Transpositions {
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
    pub fn get(&self, key: u64) -> Option<Entry> {
        let [check, bits] = self.slot(key).each_ref().map(|word| word.load(Relaxed));
        (check ^ bits == key).then(|| Entry::unpack(bits))
    }

    #[inline]
    pub fn put(&self, key: u64, entry: Entry) {
        let [check, bits] = self.slot(key);
        check.store(key ^ entry.pack(), Relaxed);
        bits.store(entry.pack(), Relaxed);
    }
}
