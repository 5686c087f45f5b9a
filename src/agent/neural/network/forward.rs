//! The forward pass of the network. `training/network.py` does the same in PyTorch.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::convolution::{Output, Scratch};
use super::groups::Groups;
use super::layers::{CHANNELS, Channels, GROUP, Group, Matrix, Planes};
use super::quantization::QuantizedPlanes;
use super::weights::{GroupPooling, Network, Pooling};

/// In group pooling, a sum of this size is squashed to a half.
const HALF_SATURATION: f32 = 4.0;

/// The board's mean, that mean scaled by the board's size, and its maximum.
type Pooled = [Channels; 3];

/// What the network says, all from the side of the player to move. Points are in reading order.
pub(super) struct Outputs {
    /// The logarithm of each move's odds, with the pass last.
    pub logits: Vec<f32>,
    pub ownership: Vec<f32>,
    /// The lead by area, without komi.
    pub lead: f32,
    /// The log-odds of winning that each point of lead is worth.
    pub sharpness: f32,
}

/// The memory that a forward pass needs, for one size of board.
pub(super) struct Workspace {
    pub level: Level,
    trunk: Planes,
    branch: Planes,
    scratch: Scratch,
    groups: Groups,
    /// For each group, first its sums and then what is added to its points.
    per_group: Vec<Channels>,
}

impl Workspace {
    pub fn new(side: usize) -> Self {
        Self {
            level: Level::new(),
            trunk: Planes::new(side),
            branch: Planes::new(side),
            scratch: Scratch::new(side),
            groups: Groups::default(),
            per_group: Vec::new(),
        }
    }
}

impl Network {
    pub(super) fn forward(&self, features: &[u32], workspace: &mut Workspace) -> Outputs {
        dispatch!(workspace.level, simd => self.forward_on(simd, features, workspace))
    }

    #[inline(always)]
    fn forward_on<S: Simd>(&self, simd: S, features: &[u32], workspace: &mut Workspace) -> Outputs {
        let Workspace {
            trunk,
            branch,
            scratch,
            groups,
            per_group,
            ..
        } = workspace;
        groups.find(features, trunk.side);
        scratch.input.set_features(simd, features);
        self.stem
            .apply(simd, scratch, &self.stem.bias, Output::Replace, trunk);
        for block in &self.blocks {
            scratch.input.set_relu_of(simd, trunk);
            block
                .first
                .apply(simd, scratch, &block.first.bias, Output::Replace, branch);
            let bias = match &block.pooling {
                Some(pooling) => pooling.apply(&pool(simd, branch), block.second.bias),
                None => block.second.bias,
            };
            scratch.input.set_relu_of(simd, branch);
            block.second.apply(simd, scratch, &bias, Output::Add, trunk);
            if let Some(pooling) = &block.group_pooling {
                pooling.apply(groups, branch, per_group, trunk);
            }
        }
        scratch.input.set_relu_of(simd, trunk);
        self.heads(simd, &scratch.input, &pool(simd, trunk))
    }

    #[inline(always)]
    fn heads<S: Simd>(&self, simd: S, trunk: &QuantizedPlanes, pooled: &Pooled) -> Outputs {
        let hidden = self.board_pooling.apply(pooled, self.board_bias).relu();
        let Channels([pass, correction, sharpness, ..]) =
            product(&hidden, &self.board_output, Channels::default());

        // Each point has a hidden layer of its own, and from that a logit and an ownership.
        let side = trunk.side;
        let bias = self.point_pooling.apply(pooled, self.point_bias);
        let mut logits = Vec::with_capacity(side * side + 1);
        let mut ownership = Vec::with_capacity(side * side);
        let [policy_weights, ownership_weights] = &self.point_outputs;
        let zero = S::f32s::splat(simd, 0.0);
        let mut products = Group::default();
        for y in 0..side {
            for x in (0..side).step_by(GROUP) {
                self.point_hidden
                    .multiply(simd, trunk.group_at(x, y), &mut products);
                for product in products.iter().take(side - x) {
                    let mut logit = zero;
                    let mut owner = zero;
                    for first in (0..CHANNELS).step_by(S::f32s::LEN) {
                        let hidden = product
                            .load(simd, first)
                            .mul_add(trunk.scale, bias.load(simd, first))
                            .max(zero);
                        logit = hidden.mul_add(policy_weights.load(simd, first), logit);
                        owner = hidden.mul_add(ownership_weights.load(simd, first), owner);
                    }
                    logits.push(logit.reduce_sum());
                    ownership.push(owner.reduce_sum());
                }
            }
        }
        for owner in &mut ownership {
            *owner = tanh(*owner);
        }
        logits.push(pass);
        let lead = ownership.iter().sum::<f32>() + correction;
        Outputs {
            logits,
            ownership,
            lead,
            sharpness: sharpness.clamp(-5.0, 3.0).exp(),
        }
    }
}

/// Global pooling: the mean and the maximum of each channel over the board, after ReLU.
#[inline(always)]
fn pool<S: Simd>(simd: S, planes: &Planes) -> Pooled {
    let zero = S::f32s::splat(simd, 0.0);
    let mut sum = Channels::default();
    let mut most = Channels::default();
    // Two vectors are summed side by side, so that one need not wait for the other's additions.
    for first in (0..CHANNELS).step_by(2 * S::f32s::LEN) {
        let firsts = [first, first + S::f32s::LEN];
        let mut sums = [zero; 2];
        let mut maxima = [zero; 2];
        for y in 0..planes.side {
            for point in planes.row(y) {
                for half in 0..2 {
                    let value = point.load(simd, firsts[half]).max(zero);
                    sums[half] += value;
                    maxima[half] = maxima[half].max(value);
                }
            }
        }
        for half in 0..2 {
            sum.store::<S>(firsts[half], sums[half]);
            most.store::<S>(firsts[half], maxima[half]);
        }
    }
    let side = planes.side as f32;
    let mean = sum.map(|sum| sum / (side * side));
    [mean, mean.map(|mean| mean * (side - 14.0) / 10.0), most]
}

#[inline(always)]
fn product(row: &Channels, matrix: &Matrix, mut sum: Channels) -> Channels {
    for (value, weights) in row.0.iter().zip(matrix) {
        sum = sum.zip(weights, |sum, weight| sum + value * weight);
    }
    sum
}

impl Pooling {
    #[inline(always)]
    fn apply(&self, pooled: &Pooled, mut bias: Channels) -> Channels {
        for (row, matrix) in pooled.iter().zip(&*self.0) {
            bias = product(row, matrix, bias);
        }
        bias
    }
}

impl GroupPooling {
    /// Sums `from` over each group, after ReLU, and adds what a small network makes of the sums to
    /// each of that group's points in `to`.
    #[inline(always)]
    fn apply(
        &self,
        groups: &Groups,
        from: &Planes,
        per_group: &mut Vec<Channels>,
        to: &mut Planes,
    ) {
        let rows = groups.of_point.chunks(from.side).enumerate();
        per_group.clear();
        per_group.resize(groups.count, Channels::default());
        for (y, row) in rows.clone() {
            for (point, &group) in from.row(y).iter().zip(row) {
                if let Some(group) = group {
                    let sums = &mut per_group[usize::from(group)];
                    *sums = sums.zip(point, |sum, value| sum + value.max(0.0));
                }
            }
        }
        for sums in per_group.iter_mut() {
            // Squashing keeps the step from one eye to two larger than that from nine to ten.
            let squashed = sums.map(|sum| sum / (sum + HALF_SATURATION));
            let hidden = product(&squashed, &self.hidden, self.bias).relu();
            *sums = product(&hidden, &self.output, Channels::default());
        }
        let mut largest = Channels::default();
        for (y, row) in rows {
            for (point, &group) in to.row_mut(y).iter_mut().zip(row) {
                if let Some(group) = group {
                    *point = point.zip(&per_group[usize::from(group)], |own, change| own + change);
                }
                largest = largest.zip(point, f32::max);
            }
        }
        to.largest = largest.0.into_iter().fold(0.0, f32::max);
    }
}

/// Lambert's continued fraction for tanh, cut short where it is right to 0.0001. Unlike the standard
/// `tanh`, it can be worked out for a vector of values at a time.
#[inline(always)]
fn tanh(value: f32) -> f32 {
    // The fraction reaches 1 just past here, and would go on rising.
    let x = value.clamp(-4.97, 4.97);
    let square = x * x;
    let above = 135_135.0 + square * (17_325.0 + square * (378.0 + square));
    let below = 135_135.0 + square * (62_370.0 + square * (3_150.0 + square * 28.0));
    x * above / below
}
