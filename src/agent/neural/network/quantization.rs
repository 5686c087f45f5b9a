//! Quantization: activations and weights as 16-bit integers, each with a scale to multiply it by.
//!
//! Most processors multiply twice as many of these at a time as they do floats, and the weights
//! take half as much of the cache. The file keeps floats, which are quantized when it is read.
//!
//! Rounding to an integer can turn the tiniest difference into a whole step. So all that is to be
//! quantized must come out the same on every processor, and must not use a `mul_add` that some
//! processors round once and others twice.

use std::array::from_fn;

use fearless_simd::prelude::*;

use super::layers::{CHANNELS, Channels, GROUP, Group, Matrix, Planes, TILE};

/// The largest activation of a layer becomes this integer. Winograd's transform can make a value 68
/// times as large, and the result must still fit in 16 bits.
const MAX_ACTIVATION: i16 = i16::MAX / 68;
/// The sizes of one output's weights add up to at most this, so its sum cannot overflow 32 bits.
/// Rounding may add a half to each weight.
const MAX_TOTAL_WEIGHT: f32 = (u16::MAX as usize - CHANNELS) as f32;
const PAIRS: usize = CHANNELS / 2;

/// The quantized activations of one point. Two neighbouring channels share each word, since they
/// are multiplied as a pair.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct QuantizedChannels([i32; PAIRS]);

pub(super) type QuantizedGroup = [QuantizedChannels; GROUP];

impl QuantizedChannels {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, first: usize) -> S::i16s {
        S::i32s::from_slice(simd, &self.0[first / 2..][..S::i32s::LEN]).bitcast()
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, first: usize, vector: S::i16s) {
        let pairs: S::i32s = vector.bitcast();
        pairs.store_slice(&mut self.0[first / 2..][..S::i32s::LEN]);
    }
}

/// The input of a convolution: a board of quantized activations, with zeros round it.
pub(super) struct QuantizedPlanes {
    pub side: usize,
    stride: usize,
    points: Vec<QuantizedChannels>,
    /// The activation that the integer 1 stands for.
    pub scale: f32,
}

impl QuantizedPlanes {
    pub fn new(side: usize) -> Self {
        let stride = side.next_multiple_of(TILE) + 2;
        Self {
            side,
            stride,
            points: vec![QuantizedChannels::default(); stride * stride],
            scale: 1.0,
        }
    }

    /// The points from this one on. The coordinates count the border of zeros.
    #[inline(always)]
    pub fn starting_at(&self, x: usize, y: usize) -> &[QuantizedChannels] {
        &self.points[y * self.stride + x..]
    }

    /// A group of points of the board, from this one on. It may run past the end of the row.
    #[inline(always)]
    pub fn group_at(&self, x: usize, y: usize) -> &QuantizedGroup {
        self.starting_at(x + 1, y + 1)
            .first_chunk()
            .expect("a row of zeros follows the board")
    }

    #[inline(always)]
    fn row_mut(&mut self, y: usize) -> &mut [QuantizedChannels] {
        &mut self.points[(y + 1) * self.stride + 1..][..self.side]
    }

    /// Makes each bit of each point's features a channel.
    #[inline(always)]
    pub fn set_features<S: Simd>(&mut self, simd: S, features: &[u32]) {
        self.scale = 1.0;
        let one = S::i16s::splat(simd, 1);
        let zero = S::i16s::splat(simd, 0);
        for (y, row) in features.chunks(self.side).enumerate() {
            for (point, &bits) in self.row_mut(y).iter_mut().zip(row) {
                for first in (0..CHANNELS).step_by(S::i16s::LEN) {
                    let is_set = S::mask16s::from_bitmask(simd, (bits >> first).into());
                    point.store::<S>(first, is_set.select(one, zero));
                }
            }
        }
    }

    /// Takes the positive part of these activations (ReLU), rounded to the nearest integers.
    #[inline(always)]
    pub fn set_relu_of<S: Simd>(&mut self, simd: S, planes: &Planes) {
        self.scale = (planes.largest / f32::from(MAX_ACTIVATION)).max(f32::MIN_POSITIVE);
        let per_unit = S::f32s::splat(simd, 1.0 / self.scale);
        let zero = S::i16s::splat(simd, 0);
        let most = S::i16s::splat(simd, MAX_ACTIVATION);
        for y in 0..self.side {
            for (point, floats) in self.row_mut(y).iter_mut().zip(planes.row(y)) {
                for first in (0..CHANNELS).step_by(S::i16s::LEN) {
                    let low = floats.load(simd, first);
                    let high = floats.load(simd, first + S::f32s::LEN);
                    let low: S::i32s = (low * per_unit + 0.5).to_int();
                    let high: S::i32s = (high * per_unit + 0.5).to_int();
                    point.store::<S>(first, low.saturating_narrow(high).max(zero).min(most));
                }
            }
        }
    }
}

/// A [`Matrix`] of 16-bit integers.
pub(super) struct QuantizedMatrix {
    /// For each pair of inputs, the two weights of the first output, then of the second, and so on.
    weights: [[i16; 2 * CHANNELS]; PAIRS],
    /// For each output, the weight that the integer 1 stands for.
    scales: Channels,
}

impl QuantizedMatrix {
    pub fn new(matrix: &Matrix) -> Self {
        let mut total = Channels::default();
        let mut largest = Channels::default();
        for row in matrix {
            total = total.zip(row, |total, weight| total + weight.abs());
            largest = largest.zip(row, |largest, weight| largest.max(weight.abs()));
        }
        let scales = total.zip(&largest, |total, largest| {
            (total / MAX_TOTAL_WEIGHT)
                .max(largest / f32::from(i16::MAX))
                .max(f32::MIN_POSITIVE)
        });
        let quantize = |input: usize, output: usize| {
            let weight = matrix[input].0[output] / scales.0[output];
            (weight + 0.5_f32.copysign(weight)) as i16
        };
        Self {
            weights: from_fn(|pair| from_fn(|place| quantize(2 * pair + place % 2, place / 2))),
            scales,
        }
    }

    /// Multiplies each row by this matrix. The products still lack the rows' own scale.
    #[inline(always)]
    pub fn multiply<S: Simd>(&self, simd: S, rows: &QuantizedGroup, products: &mut Group) {
        let lanes = S::i32s::LEN;
        for first in (0..CHANNELS).step_by(2 * lanes) {
            let mut sums = [[DotProducts::<S>::new(simd); 2]; GROUP];
            for (pair, weights) in self.weights.iter().enumerate() {
                let (low, high) = weights[2 * first..][..4 * lanes].split_at(2 * lanes);
                let low = S::i16s::from_slice(simd, low);
                let high = S::i16s::from_slice(simd, high);
                for (sum, row) in sums.iter_mut().zip(rows) {
                    let inputs = S::i32s::splat(simd, row.0[pair]).bitcast();
                    sum[0].add(inputs, low);
                    sum[1].add(inputs, high);
                }
            }
            for (product, sum) in products.iter_mut().zip(sums) {
                for (first, sum) in [(first, sum[0]), (first + lanes, sum[1])] {
                    let total: S::f32s = sum.total().to_float();
                    product.store::<S>(first, total * self.scales.load(simd, first));
                }
            }
        }
    }
}

/// A vector of running sums, each of which grows by the products of a pair of inputs and weights.
///
/// x86 and WebAssembly have one instruction for the two products and their sum. NEON does not, so
/// there the two are summed apart and only added at the end, which takes half the instructions.
#[derive(Clone, Copy)]
struct DotProducts<S: Simd, const APART: bool = { cfg!(target_arch = "aarch64") }>([S::i32s; 2]);

impl<S: Simd, const APART: bool> DotProducts<S, APART> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        Self([S::i32s::splat(simd, 0); 2])
    }

    #[inline(always)]
    fn add(&mut self, inputs: S::i16s, weights: S::i16s) {
        if APART {
            let (low, high) = inputs.widening_mul(weights);
            self.0[0] += low;
            self.0[1] += high;
        } else {
            self.0[0] += inputs.pairwise_dot_product(weights);
        }
    }

    #[inline(always)]
    fn total(self) -> S::i32s {
        let [low, high] = self.0;
        if APART {
            low.unzip_low(high) + low.unzip_high(high)
        } else {
            low
        }
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    #[inline(always)]
    fn dot_products<S: Simd, const APART: bool>(simd: S) -> Vec<i32> {
        let inputs = S::i16s::from_fn(simd, |lane| 1000 * lane as i16 - 2500);
        let weights = S::i16s::from_fn(simd, |lane| lane as i16 + 1);
        let mut sums = DotProducts::<S, APART>::new(simd);
        sums.add(inputs, weights);
        sums.add(weights, weights);
        sums.total().as_slice()[..4].to_vec()
    }

    #[test]
    fn pairs_may_be_summed_together_or_apart() {
        let product = |lane: i32| (1000 * lane - 2500 + lane + 1) * (lane + 1);
        let expected = [0, 2, 4, 6].map(|lane| product(lane) + product(lane + 1));
        let level = Level::new();
        assert_eq!(
            dispatch!(level, simd => dot_products::<_, false>(simd)),
            expected
        );
        assert_eq!(
            dispatch!(level, simd => dot_products::<_, true>(simd)),
            expected
        );
    }
}
