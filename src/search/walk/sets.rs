//! Sets of collected items. Each set is stored once, so that a state holds only its number.

use rustc_hash::FxHashMap;

use super::places::Item;

/// A set's place in the order in which they were first needed. The empty set is 0.
pub(super) type SetId = u32;

pub(super) struct Sets {
    /// The bits of each set, `words` at a time.
    bits: Vec<u64>,
    words: usize,
    /// A set of one word, as most are, needs no allocation as a key.
    ids: FxHashMap<(u64, Box<[u64]>), SetId>,
}

impl Sets {
    pub fn new(items: usize) -> Self {
        let words = items.div_ceil(64).max(1);
        Self {
            bits: vec![0; words],
            words,
            ids: FxHashMap::with_capacity_and_hasher(64, Default::default()),
        }
    }

    pub fn len(&self) -> usize {
        self.bits.len() / self.words
    }

    #[inline]
    pub fn contains(&self, set: SetId, item: Item) -> bool {
        self.bits[set as usize * self.words + usize::from(item / 64)] >> (item % 64) & 1 == 1
    }

    /// The set with one more item.
    pub fn with(&mut self, set: SetId, item: Item) -> SetId {
        let new = self.len() as SetId;
        let end = self.bits.len();
        let first = set as usize * self.words;
        self.bits.extend_from_within(first..first + self.words);
        self.bits[end + usize::from(item / 64)] |= 1 << (item % 64);
        let key = (self.bits[end], self.bits[end + 1..].into());
        let id = *self.ids.entry(key).or_insert(new);
        if id != new {
            self.bits.truncate(end);
        }
        id
    }

    /// The items below `count` that a set lacks.
    #[inline]
    pub fn missing(&self, set: SetId, count: usize) -> Missing<'_> {
        let words = &self.bits[set as usize * self.words..][..self.words];
        Missing {
            bits: !words[0],
            later_words: &words[1..],
            first: 0,
            count,
        }
    }
}

pub(super) struct Missing<'a> {
    /// What is left of the current word, inverted, and the item of its lowest bit.
    bits: u64,
    first: usize,
    later_words: &'a [u64],
    count: usize,
}

impl Iterator for Missing<'_> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.bits == 0 {
            self.bits = !*self.later_words.split_off_first()?;
            self.first += 64;
        }
        let item = self.first + self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        (item < self.count).then_some(item)
    }
}
