//! The transposition table: what is known of each position, in a fixed amount of memory.

use super::point_set::{Index, PointSet};
use super::position::PASS;

/// A position can go into any of this many neighbouring slots.
const SLOTS_PER_BUCKET: usize = 4;
const VACANT: u8 = 0;
const FIRST_SLOTS: usize = 1 << 10;
/// Numbers that feed each other round a cycle of positions can grow without end, so they stop here.
const MAX_NUMBER: f64 = 1e40;

/// How hard it seems to prove, and to disprove, that the side to play wins. The textbook's numbers
/// count leaves. Ours weigh each leaf by how unlikely the moves to it are, so they are fractions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Numbers {
    pub proof: f64,
    pub disproof: f64,
}

impl Numbers {
    pub const WON: Self = Self {
        proof: 0.0,
        disproof: f64::INFINITY,
    };
    pub const LOST: Self = Self {
        proof: f64::INFINITY,
        disproof: 0.0,
    };
    pub const UNEXPLORED: Self = Self {
        proof: 1.0,
        disproof: 1.0,
    };
    pub const NO_THRESHOLDS: Self = Self {
        proof: f64::INFINITY,
        disproof: f64::INFINITY,
    };

    /// Lifts a threshold that no stored number can reach. The search would otherwise be sent back to
    /// the same position for ever.
    #[inline]
    pub fn as_thresholds(self) -> Self {
        let lift = |threshold| {
            if threshold < MAX_NUMBER {
                threshold
            } else {
                f64::INFINITY
            }
        };
        Self {
            proof: lift(self.proof),
            disproof: lift(self.disproof),
        }
    }

    /// Keeps an unsolved position's numbers from rounding to 0 or to infinity, which mean solved.
    #[inline]
    pub fn clamped(self) -> Self {
        Self {
            proof: self.proof.clamp(1.0 / MAX_NUMBER, MAX_NUMBER),
            disproof: self.disproof.clamp(1.0 / MAX_NUMBER, MAX_NUMBER),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry<const WORDS: usize> {
    pub numbers: Numbers,
    /// The positions that have been visited from this one.
    pub work: u32,
    /// The move that wins, or the one that took most work to refute, or the most promising so far.
    pub best: Index,
    /// The depth of the shallowest earlier position whose repetition the result rests on.
    pub repeats: u16,
    /// Once the position is solved, the relevance zone of its proof.
    pub zone: PointSet<WORDS>,
}

/// The value of `repeats` for a result that holds on any path.
pub(super) const NO_REPETITION: u16 = u16::MAX;

impl<const WORDS: usize> Entry<WORDS> {
    pub const UNEXPLORED: Self = Self {
        numbers: Numbers::UNEXPLORED,
        work: 0,
        best: PASS,
        repeats: NO_REPETITION,
        zone: PointSet::EMPTY,
    };

    /// An unsolved position that the search should not come back to.
    pub const TOO_DEEP: Self = Self {
        numbers: Numbers {
            proof: MAX_NUMBER,
            disproof: MAX_NUMBER,
        },
        ..Self::UNEXPLORED
    };

    pub fn solved(is_won: bool, zone: PointSet<WORDS>) -> Self {
        Self {
            numbers: if is_won { Numbers::WON } else { Numbers::LOST },
            zone,
            ..Self::UNEXPLORED
        }
    }

    #[inline]
    pub fn is_won(&self) -> bool {
        self.numbers.proof == 0.0
    }

    #[inline]
    pub fn is_lost(&self) -> bool {
        self.numbers.disproof == 0.0
    }

    #[inline]
    pub fn is_solved(&self) -> bool {
        self.is_won() || self.is_lost()
    }
}

/// It starts small, so that an easy problem is solved at once, and grows up to its limit. After
/// that, a new entry replaces the one in its bucket that took the least work.
pub(super) struct Table<const WORDS: usize> {
    slots: Vec<(u64, Entry<WORDS>)>,
    /// A few bits of each slot's key, or [`VACANT`]. Most positions that are looked up are new, and
    /// this list is small enough for the processor's cache to say so quickly.
    tags: Vec<u8>,
    filled: usize,
    max_slots: usize,
}

#[inline]
fn tag(key: u64) -> u8 {
    (key as u8).max(VACANT + 1)
}

impl<const WORDS: usize> Table<WORDS> {
    pub fn new(max_bytes: usize) -> Self {
        let slot_bytes = size_of::<(u64, Entry<WORDS>)>() + 1;
        // While it grows, the old table of a quarter of the size is still in memory.
        Self::with_slots(FIRST_SLOTS, max_bytes / slot_bytes * 4 / 5)
    }

    fn with_slots(count: usize, max_slots: usize) -> Self {
        Self {
            slots: vec![(0, Entry::UNEXPLORED); count],
            tags: vec![VACANT; count],
            filled: 0,
            max_slots,
        }
    }

    #[inline]
    fn bucket(&self, key: u64) -> std::ops::Range<usize> {
        let buckets = (self.slots.len() / SLOTS_PER_BUCKET) as u64;
        let first = (((key >> 32) * buckets) >> 32) as usize * SLOTS_PER_BUCKET;
        first..first + SLOTS_PER_BUCKET
    }

    #[inline]
    fn slot_of(&self, key: u64) -> Option<usize> {
        self.bucket(key)
            .find(|&slot| self.tags[slot] == tag(key) && self.slots[slot].0 == key)
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<&Entry<WORDS>> {
        self.slot_of(key).map(|slot| &self.slots[slot].1)
    }

    pub fn insert(&mut self, key: u64, entry: Entry<WORDS>) {
        if self.filled > self.slots.len() / 2 && self.slots.len() < self.max_slots {
            self.grow();
        }
        let slot = self
            .slot_of(key)
            .or_else(|| self.bucket(key).find(|&slot| self.tags[slot] == VACANT))
            .or_else(|| self.bucket(key).min_by_key(|&slot| self.slots[slot].1.work))
            .expect("a bucket has slots");
        self.filled += usize::from(self.tags[slot] == VACANT);
        self.tags[slot] = tag(key);
        self.slots[slot] = (key, entry);
    }

    fn grow(&mut self) {
        // The sizes are the limit, a quarter of it, a sixteenth, and so on.
        let mut count = self.max_slots;
        while count / 4 > self.slots.len() {
            count /= 4;
        }
        let old = std::mem::replace(self, Self::with_slots(count, self.max_slots));
        for ((key, entry), tag) in old.slots.into_iter().zip(old.tags) {
            if tag != VACANT {
                self.insert(key, entry);
            }
        }
    }
}
