//! 3×3 convolutions by Winograd's F(4×4, 3×3), after Lavin and Gray (2016).
//!
//! The board is cut into tiles of 4×4 points. In a transformed space, a tile takes 36 products with
//! a matrix instead of 144. The transform into that space and the products are exact, in integers.
//! The transform back is in floating point.

use std::array::from_fn;

use fearless_simd::prelude::*;

use super::layers::{CHANNELS, Channels, GROUP, Group, Matrix, Planes, TILE};
use super::quantization::{QuantizedGroup, QuantizedMatrix, QuantizedPlanes};

/// The width of a patch: a tile with a border of one point.
const PATCH: usize = TILE + 2;

/// Whether a convolution's result replaces its output, or is added to it as in a residual block.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Output {
    Replace,
    Add,
}

/// The memory that a convolution works in.
pub(super) struct Scratch {
    /// What is to be convolved, with zeros round it as far as any patch reaches.
    pub input: QuantizedPlanes,
    /// A group of tiles in the transformed space, before and after the products. One group is done
    /// at a time, so that both stay in the first-level cache.
    patches: Box<[QuantizedGroup; PATCH * PATCH]>,
    products: Box<[Group; PATCH * PATCH]>,
}

impl Scratch {
    pub fn new(side: usize) -> Self {
        Self {
            input: QuantizedPlanes::new(side),
            patches: Box::new([QuantizedGroup::default(); _]),
            products: Box::new([Group::default(); _]),
        }
    }
}

pub(super) struct Convolution {
    /// The filters in the transformed space, with a matrix for each point of a patch.
    matrices: Vec<QuantizedMatrix>,
    pub bias: Channels,
}

impl Convolution {
    /// Takes a matrix for each of the nine points of a filter, in reading order.
    pub fn new(filters: &[Matrix; 9], bias: Channels) -> Self {
        const G: [[f32; 3]; PATCH] = [
            [1.0 / 4.0, 0.0, 0.0],
            [-1.0 / 6.0, -1.0 / 6.0, -1.0 / 6.0],
            [-1.0 / 6.0, 1.0 / 6.0, -1.0 / 6.0],
            [1.0 / 24.0, 1.0 / 12.0, 1.0 / 6.0],
            [1.0 / 24.0, -1.0 / 12.0, 1.0 / 6.0],
            [0.0, 0.0, 1.0],
        ];
        let transformed = |y: usize, x: usize, input: usize| {
            (0..9).fold(Channels::default(), |sum, place| {
                let share = G[y][place / 3] * G[x][place % 3];
                sum.zip(&filters[place][input], |sum, weight| sum + share * weight)
            })
        };
        let matrices = (0..PATCH * PATCH)
            .map(|place| from_fn(|input| transformed(place / PATCH, place % PATCH, input)))
            .map(|matrix| QuantizedMatrix::new(&matrix))
            .collect();
        Self { matrices, bias }
    }

    /// Convolves the input that is in `scratch`, with this bias in place of its own.
    #[inline(always)]
    pub fn apply<S: Simd>(
        &self,
        simd: S,
        scratch: &mut Scratch,
        bias: &Channels,
        output: Output,
        to: &mut Planes,
    ) {
        let Scratch {
            input,
            patches,
            products,
        } = scratch;
        let across = to.side.div_ceil(TILE);
        let scale = S::f32s::splat(simd, input.scale);
        // With a maximum for each row of a tile, the processor need not wait for the one before.
        let mut largest = [S::f32s::splat(simd, 0.0); TILE];
        for first in (0..across * across).step_by(GROUP) {
            let tiles = (first..across * across)
                .take(GROUP)
                .map(|tile| (tile / across * TILE, tile % across * TILE))
                .enumerate();
            for (slot, corner) in tiles.clone() {
                transform_in(simd, input, corner, patches, slot);
            }
            for ((matrix, rows), products) in
                self.matrices.iter().zip(&**patches).zip(&mut **products)
            {
                matrix.multiply(simd, rows, products);
            }
            for (slot, (top, left)) in tiles {
                for first in (0..CHANNELS).step_by(S::f32s::LEN) {
                    let tile = transform_out(simd, products, slot, first);
                    let bias = bias.load(simd, first);
                    for (y, row) in tile.into_iter().enumerate() {
                        for (point, value) in to.tile_row_mut(left, top + y).iter_mut().zip(row) {
                            let mut value = value * scale + bias;
                            if output == Output::Add {
                                value += point.load(simd, first);
                            }
                            point.store::<S>(first, value);
                            largest[y] = largest[y].max(value);
                        }
                    }
                }
            }
        }
        let [a, b, c, d] = largest;
        to.largest = a.max(b).max(c.max(d)).reduce_max();
    }
}

/// Transforms the patch with this corner, and stores it in one slot of the group.
#[inline(always)]
fn transform_in<S: Simd>(
    simd: S,
    from: &QuantizedPlanes,
    (top, left): (usize, usize),
    patches: &mut [QuantizedGroup; PATCH * PATCH],
    slot: usize,
) {
    let zero = S::i16s::splat(simd, 0);
    for first in (0..CHANNELS).step_by(S::i16s::LEN) {
        let mut columns = [[zero; PATCH]; PATCH];
        for y in 0..PATCH {
            let mut row = [zero; PATCH];
            for (value, point) in row
                .iter_mut()
                .zip(&from.starting_at(left, top + y)[..PATCH])
            {
                *value = point.load(simd, first);
            }
            for (column, value) in columns.iter_mut().zip(spread(row)) {
                column[y] = value;
            }
        }
        for (x, column) in columns.into_iter().enumerate() {
            for (y, value) in spread(column).into_iter().enumerate() {
                patches[y * PATCH + x][slot].store::<S>(first, value);
            }
        }
    }
}

/// Transforms one slot of the group back into a tile, for a vector of channels from `first` on.
#[inline(always)]
fn transform_out<S: Simd>(
    simd: S,
    products: &[Group; PATCH * PATCH],
    slot: usize,
    first: usize,
) -> [[S::f32s; TILE]; TILE] {
    let zero = S::f32s::splat(simd, 0.0);
    let mut rows = [[zero; PATCH]; TILE];
    for x in 0..PATCH {
        let mut column = [zero; PATCH];
        for (y, value) in column.iter_mut().enumerate() {
            *value = products[y * PATCH + x][slot].load(simd, first);
        }
        for (row, value) in rows.iter_mut().zip(gather(column)) {
            row[x] = value;
        }
    }
    [
        gather(rows[0]),
        gather(rows[1]),
        gather(rows[2]),
        gather(rows[3]),
    ]
}

/// The product with the paper's Bᵀ. A shift by 1 doubles, and a shift by 2 multiplies by 4.
#[inline(always)]
fn spread<S: Simd, V: SimdInt<S, Element = i16>>([a, b, c, d, e, f]: [V; PATCH]) -> [V; PATCH] {
    let even = e - (c << 2);
    let odd = d - (b << 2);
    let near = e - c;
    let far = d - b;
    [
        ((a - c) << 2) + near,
        even + odd,
        even - odd,
        near + (far << 1),
        near - (far << 1),
        f - d - (far << 2),
    ]
}

/// The product with the paper's Aᵀ. Its factors are powers of two, so `mul_add` gives the same
/// result whether or not the processor rounds the product.
#[inline(always)]
fn gather<S: Simd, V: SimdFloat<S, Element = f32>>([a, b, c, d, e, f]: [V; PATCH]) -> [V; TILE] {
    let near_sum = b + c;
    let near_gap = b - c;
    let far_sum = d + e;
    let far_gap = d - e;
    [
        a + near_sum + far_sum,
        far_gap.mul_add(2.0, near_gap),
        far_sum.mul_add(4.0, near_sum),
        far_gap.mul_add(8.0, near_gap) + f,
    ]
}
