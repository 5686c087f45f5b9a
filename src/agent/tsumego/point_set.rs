//! A set of points, stored as the bits of a few words: a bitboard.

use std::array::from_fn;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use crate::util::Bits;

/// The number of a point's bit.
pub(super) type Index = u16;

/// Most problems fit in one or two words, and are then several times as quick to search as they
/// would be in the six words of a whole board.
#[derive(Clone, Copy, Debug, Eq)]
pub(super) struct PointSet<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> PointSet<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    #[inline]
    pub fn of(index: Index) -> Self {
        let word = usize::from(index / 64);
        Self(from_fn(|at| u64::from(at == word) << (index % 64)))
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline]
    pub fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline]
    pub fn contains(self, index: Index) -> bool {
        self.intersects(Self::of(index))
    }

    #[inline]
    pub fn intersects(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline]
    pub fn is_subset(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    /// The set of only the first point, or the empty set.
    #[inline]
    pub fn first(self) -> Self {
        let mut is_found = false;
        Self(self.0.map(|word| {
            let lowest = if is_found {
                0
            } else {
                word & word.wrapping_neg()
            };
            is_found |= word != 0;
            lowest
        }))
    }

    /// Whether there are two points or more. This is quicker than counting them.
    #[inline]
    pub fn has_several(self) -> bool {
        self != self.first()
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Index> {
        (0..WORDS).flat_map(move |at| Bits(self.0[at]).map(move |bit| (64 * at + bit) as Index))
    }

    /// The points whose index is `step` higher or lower than one of these. `step` is 1 to 63.
    #[inline]
    pub fn shifted_both_ways(self, step: u32) -> Self {
        Self(from_fn(|at| {
            let from_below = if at > 0 {
                self.0[at - 1] >> (64 - step)
            } else {
                0
            };
            let from_above = self.0.get(at + 1).map_or(0, |word| word << (64 - step));
            self.0[at] << step | self.0[at] >> step | from_below | from_above
        }))
    }

    /// Adds the set to a hash, with one wide multiplication for each word.
    #[inline]
    pub fn hash_onto(self, hash: u64) -> u64 {
        self.0.iter().fold(hash, |hash, word| {
            let product = u128::from(hash ^ word) * 0x9E37_79B9_7F4A_7C15;
            (product as u64 ^ (product >> 64) as u64).wrapping_add(0xD6E8_FEB8_6659_FD93)
        })
    }
}

/// A derived comparison would call `memcmp`, which took a quarter of the time on a whole board.
impl<const WORDS: usize> PartialEq for PointSet<WORDS> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Self(from_fn(|at| self.0[at] ^ other.0[at])).is_empty()
    }
}

impl<const WORDS: usize> FromIterator<Index> for PointSet<WORDS> {
    fn from_iter<I: IntoIterator<Item = Index>>(indices: I) -> Self {
        indices
            .into_iter()
            .fold(Self::EMPTY, |set, index| set | Self::of(index))
    }
}

macro_rules! set_operator {
    ($trait:ident, $method:ident, $assign_trait:ident, $assign:ident, $on_words:expr) => {
        impl<const WORDS: usize> $trait for PointSet<WORDS> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                let on_words: fn(u64, u64) -> u64 = $on_words;
                Self(from_fn(|at| on_words(self.0[at], other.0[at])))
            }
        }

        impl<const WORDS: usize> $assign_trait for PointSet<WORDS> {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = $trait::$method(*self, other);
            }
        }
    };
}

set_operator!(BitOr, bitor, BitOrAssign, bitor_assign, |a, b| a | b);
set_operator!(BitAnd, bitand, BitAndAssign, bitand_assign, |a, b| a & b);
set_operator!(Sub, sub, SubAssign, sub_assign, |a, b| a & !b);
