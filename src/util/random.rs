//! The one random generator. It is portable, so a seed repeats a run on any platform.

use rand::{Rng as _, SeedableRng};

pub(crate) type Rng = rand::rngs::Xoshiro256PlusPlus;

pub(crate) fn seeded(seed: u64) -> Rng {
    Rng::seed_from_u64(seed)
}

/// A random number below `bound`, by one multiplication. The bias is under `bound / 2³²`, which is
/// too small to matter.
#[inline]
pub(crate) fn below(rng: &mut Rng, bound: usize) -> usize {
    ((u64::from(rng.next_u32()) * bound as u64) >> 32) as usize
}

pub(crate) fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> Option<T> {
    items.get(below(rng, items.len())).copied()
}

/// Scrambles a number (SplitMix64), for hash keys.
#[inline]
pub(crate) const fn scramble(value: u64) -> u64 {
    let mut bits = value.wrapping_add(0x9E37_79B9_7F4A_7C15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ (bits >> 31)
}

/// Derives the seed for part number `index` of a run, such as one game of a match or one player of
/// a game.
pub(crate) const fn derive_seed(seed: u64, index: u64) -> u64 {
    scramble(scramble(seed) ^ index)
}

/// Like [`derive_seed`], but small and positive, because outside engines read `{seed}` into a
/// 32-bit number.
#[cfg(feature = "cli")]
pub(crate) const fn short_seed(seed: u64, index: u64) -> u64 {
    1 + derive_seed(seed, index) % 1_000_000_000
}
