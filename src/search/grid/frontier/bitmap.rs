//! A bit for each bucket of a circular queue, so that empty buckets are skipped 64 at a time.

use crate::util::Bits;

#[derive(Debug)]
pub(super) struct Bitmap<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Bitmap<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    #[inline(always)]
    pub fn set(&mut self, bucket: usize) {
        self.0[bucket / 64 % WORDS] |= 1 << (bucket % 64);
    }

    /// Takes the condition as a number, so that the processor has no branch to predict.
    #[inline(always)]
    pub fn clear_if(&mut self, bucket: usize, condition: bool) {
        self.0[bucket / 64 % WORDS] &= !(u64::from(condition) << (bucket % 64));
    }

    /// The first bucket whose bit is set, from this one on and round the circle.
    #[inline(always)]
    pub fn first_from(&self, bucket: usize) -> Option<usize> {
        let mut word = bucket / 64 % WORDS;
        let mut bits = self.0[word] & (!0 << (bucket % 64));
        if bits == 0 {
            let mut later = (word + 1..=word + WORDS).map(|word| word % WORDS);
            word = later.find(|&word| self.0[word] != 0)?;
            bits = self.0[word];
        }
        Some(word * 64 + bits.trailing_zeros() as usize)
    }

    /// Clears every bit, and calls `empty` with each bucket whose bit was set.
    #[inline]
    pub fn drain(&mut self, mut empty: impl FnMut(usize)) {
        for (word, bits) in self.0.iter_mut().enumerate() {
            if *bits != 0 {
                Bits(std::mem::take(bits)).for_each(|bit| empty(word * 64 + bit));
            }
        }
    }
}
