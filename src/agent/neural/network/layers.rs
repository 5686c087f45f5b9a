//! The arithmetic: 3×3 convolutions and matrix products, on whatever vectors the processor has.
//!
//! Convolutions use Winograd's F(4×4, 3×3), after Lavin and Gray (2016). The board is cut into
//! tiles of 4×4 points. In a transformed space, a tile takes 36 products with a matrix instead of 144.
//!
//! Everything is inlined into one function for each kind of vector, which is what lets the compiler
//! use that kind's instructions.

use std::array::from_fn;

use fearless_simd::prelude::*;

pub(super) const CHANNELS: usize = 32;
/// This many rows are multiplied at a time. Their sums then just fill the vector registers of the
/// smallest processor.
const GROUP: usize = 5;
const TILE: usize = 4;
/// The width of a patch: a tile with a border of one point.
const PATCH: usize = TILE + 2;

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
        self.map(|value| larger(value, 0.0))
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, first: usize) -> S::f32s {
        S::f32s::from_slice(simd, &self.0[first..first + S::f32s::LEN])
    }

    #[inline(always)]
    fn store<S: Simd>(&mut self, first: usize, vector: S::f32s) {
        vector.store_slice(&mut self.0[first..first + S::f32s::LEN]);
    }
}

/// `f32::max` without its care for NaN, which costs two more instructions.
#[inline(always)]
pub(super) fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// A board of channels, with zeros round it as far as any patch reaches.
pub(super) struct Planes {
    side: usize,
    stride: usize,
    points: Vec<Channels>,
}

impl Planes {
    pub fn new(side: usize) -> Self {
        let stride = side.next_multiple_of(TILE) + 2;
        Self {
            side,
            stride,
            points: vec![Channels::default(); stride * stride],
        }
    }

    #[inline(always)]
    pub fn side(&self) -> usize {
        self.side
    }

    #[inline(always)]
    pub fn row(&self, y: usize) -> &[Channels] {
        &self.points[(y + 1) * self.stride + 1..][..self.side]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, y: usize) -> &mut [Channels] {
        &mut self.points[(y + 1) * self.stride + 1..][..self.side]
    }
}

/// Multiplies each row by a matrix.
#[inline(always)]
pub(super) fn multiply<S: Simd>(simd: S, rows: &Group, matrix: &Matrix, products: &mut Group) {
    let lanes = S::f32s::LEN;
    for first in (0..CHANNELS).step_by(2 * lanes) {
        let mut sums = [[S::f32s::splat(simd, 0.0); 2]; GROUP];
        for (input, weights) in matrix.iter().enumerate() {
            let [low, high] = [weights.load(simd, first), weights.load(simd, first + lanes)];
            for (sum, row) in sums.iter_mut().zip(rows) {
                let value = S::f32s::splat(simd, row.0[input]);
                *sum = [value.mul_add(low, sum[0]), value.mul_add(high, sum[1])];
            }
        }
        for (product, sum) in products.iter_mut().zip(sums) {
            product.store::<S>(first, sum[0]);
            product.store::<S>(first + lanes, sum[1]);
        }
    }
}

/// Whether a convolution's result replaces its output, or is added to it as in a residual block.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Output {
    Replace,
    Add,
}

/// Room for a group of tiles in the transformed space, with a [`Group`] for each point of a patch.
/// The inputs are stored from the second entry on, and each product is written one entry earlier,
/// so that all of it stays in the first-level cache.
pub(super) type Patches = [Group; PATCH * PATCH + 1];

pub(super) struct Convolution {
    /// The filters in the transformed space.
    matrices: Box<[Matrix; PATCH * PATCH]>,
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
        // An array of this size would be built on the stack, of which Windows gives a program 1 MiB.
        let matrices: Vec<Matrix> = (0..PATCH * PATCH)
            .map(|place| from_fn(|input| transformed(place / PATCH, place % PATCH, input)))
            .collect();
        Self {
            matrices: matrices.try_into().expect("there is one for each point"),
            bias,
        }
    }

    /// Convolves the positive part of `from`, with this bias in place of its own.
    #[inline(always)]
    pub fn apply<S: Simd>(
        &self,
        simd: S,
        from: &Planes,
        bias: &Channels,
        (output, to): (Output, &mut Planes),
        patches: &mut Patches,
    ) {
        let across = from.side.div_ceil(TILE);
        for first in (0..across * across).step_by(GROUP) {
            let tiles = (first..across * across)
                .take(GROUP)
                .map(|tile| (tile / across * TILE, tile % across * TILE))
                .enumerate();
            for (slot, corner) in tiles.clone() {
                transform_in(simd, from, corner, patches, slot);
            }
            for (place, matrix) in self.matrices.iter().enumerate() {
                let (done, to_do) = patches.split_at_mut(place + 1);
                multiply(simd, &to_do[0], matrix, &mut done[place]);
            }
            for (slot, corner) in tiles {
                transform_out(simd, (patches, slot), bias, corner, output, to);
            }
        }
    }
}

#[inline(always)]
fn transform_in<S: Simd>(
    simd: S,
    from: &Planes,
    (top, left): (usize, usize),
    patches: &mut Patches,
    slot: usize,
) {
    let zero = S::f32s::splat(simd, 0.0);
    for first in (0..CHANNELS).step_by(S::f32s::LEN) {
        let mut columns = [[zero; PATCH]; PATCH];
        for y in 0..PATCH {
            let mut row = [zero; PATCH];
            for (value, point) in row
                .iter_mut()
                .zip(&from.points[(top + y) * from.stride + left..][..PATCH])
            {
                *value = point.load(simd, first).max(zero);
            }
            for (column, value) in columns.iter_mut().zip(spread(row)) {
                column[y] = value;
            }
        }
        for (x, column) in columns.into_iter().enumerate() {
            for (y, value) in spread(column).into_iter().enumerate() {
                patches[1 + y * PATCH + x][slot].store::<S>(first, value);
            }
        }
    }
}

#[inline(always)]
fn transform_out<S: Simd>(
    simd: S,
    (patches, slot): (&Patches, usize),
    bias: &Channels,
    (top, left): (usize, usize),
    output: Output,
    to: &mut Planes,
) {
    let zero = S::f32s::splat(simd, 0.0);
    for first in (0..CHANNELS).step_by(S::f32s::LEN) {
        let mut rows = [[zero; PATCH]; TILE];
        for x in 0..PATCH {
            let mut column = [zero; PATCH];
            for (y, value) in column.iter_mut().enumerate() {
                *value = patches[y * PATCH + x][slot].load(simd, first);
            }
            for (row, value) in rows.iter_mut().zip(gather(column)) {
                row[x] = value;
            }
        }
        // A tile may hang over the edge, where the zeros must stay.
        for (y, row) in (top..to.side).zip(rows) {
            for (point, value) in to.row_mut(y)[left..].iter_mut().zip(gather(row)) {
                let before = if output == Output::Add {
                    point.load(simd, first)
                } else {
                    zero
                };
                point.store::<S>(first, before + value + bias.load(simd, first));
            }
        }
    }
}

/// The product with the paper's Bᵀ.
#[inline(always)]
fn spread<S: Simd, V: SimdFloat<S, Element = f32>>([a, b, c, d, e, f]: [V; PATCH]) -> [V; PATCH] {
    let even = c.mul_add(-4.0, e);
    let odd = b.mul_add(-4.0, d);
    let near = e - c;
    let far = d - b;
    [
        a.mul_add(4.0, c.mul_add(-5.0, e)),
        even + odd,
        even - odd,
        far.mul_add(2.0, near),
        far.mul_add(-2.0, near),
        b.mul_add(4.0, d.mul_add(-5.0, f)),
    ]
}

/// The product with the paper's Aᵀ.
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
