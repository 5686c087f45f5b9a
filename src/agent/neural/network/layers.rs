//! Activations in floating point, on whatever vectors the processor has.
//!
//! The whole forward pass is inlined into one function for each kind of vector, which is what lets
//! the compiler use that kind's instructions.

use fearless_simd::prelude::*;

pub(super) const CHANNELS: usize = 32;
/// This many rows are multiplied at a time. Their sums then just fill the vector registers of the
/// smallest processor.
pub(super) const GROUP: usize = 5;
/// A convolution works on square tiles of the board that are this many points wide.
pub(super) const TILE: usize = 4;

/// The activations of one point.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(super) struct Channels(pub [f32; CHANNELS]);

/// For each input, what it adds to each output.
pub(super) type Matrix = [Channels; CHANNELS];
pub(super) type Group = [Channels; GROUP];

impl Channels {
    #[inline(always)]
    pub fn map(self, change: impl Fn(f32) -> f32) -> Self {
        let mut changed = self;
        changed
            .0
            .iter_mut()
            .for_each(|value| *value = change(*value));
        changed
    }

    #[inline(always)]
    pub fn zip(mut self, other: &Self, join: impl Fn(f32, f32) -> f32) -> Self {
        self.0
            .iter_mut()
            .zip(&other.0)
            .for_each(|(own, &other)| *own = join(*own, other));
        self
    }

    #[inline(always)]
    pub fn relu(self) -> Self {
        self.map(|value| value.max(0.0))
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, first: usize) -> S::f32s {
        S::f32s::from_slice(simd, &self.0[first..first + S::f32s::LEN])
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, first: usize, vector: S::f32s) {
        vector.store_slice(&mut self.0[first..first + S::f32s::LEN]);
    }
}

/// The activations of a whole board.
pub(super) struct Planes {
    pub side: usize,
    /// The side, rounded up to whole tiles. Convolutions write the points past the edge too, which
    /// is quicker than leaving them out, but no later layer reads them.
    stride: usize,
    points: Vec<Channels>,
    /// No activation is larger than this. The convolution that writes the points notes it, which
    /// saves reading them all again.
    pub largest: f32,
}

impl Planes {
    pub fn new(side: usize) -> Self {
        let stride = side.next_multiple_of(TILE);
        Self {
            side,
            stride,
            points: vec![Channels::default(); stride * stride],
            largest: 0.0,
        }
    }

    #[inline(always)]
    pub fn row(&self, y: usize) -> &[Channels] {
        &self.points[y * self.stride..][..self.side]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, y: usize) -> &mut [Channels] {
        &mut self.points[y * self.stride..][..self.side]
    }

    /// One row of a tile.
    #[inline(always)]
    pub fn tile_row_mut(&mut self, left: usize, y: usize) -> &mut [Channels] {
        &mut self.points[y * self.stride + left..][..TILE]
    }
}
