//! The forward pass of the network. `training/network.py` does the same in PyTorch.

use fearless_simd::{Level, Simd, dispatch};

use super::layers::{Channels, Group, Matrix, Output, Patches, Planes, larger, multiply};
use super::weights::{Network, Pooling};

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
    patches: Box<Patches>,
}

impl Workspace {
    pub fn new(side: usize) -> Self {
        Self {
            level: Level::new(),
            trunk: Planes::new(side),
            branch: Planes::new(side),
            patches: Box::new([Group::default(); _]),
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
            patches,
            ..
        } = workspace;
        for (y, row) in features.chunks(trunk.side()).enumerate() {
            for (point, &bits) in branch.row_mut(y).iter_mut().zip(row) {
                for (bit, value) in point.0.iter_mut().enumerate() {
                    *value = f32::from(bits & 1 << bit != 0);
                }
            }
        }
        self.stem.apply(
            simd,
            branch,
            &self.stem.bias,
            (Output::Replace, trunk),
            patches,
        );
        for block in &self.blocks {
            block.first.apply(
                simd,
                trunk,
                &block.first.bias,
                (Output::Replace, branch),
                patches,
            );
            let bias = match &block.pooling {
                Some(pooling) => pooling.apply(&pool(branch), block.second.bias),
                None => block.second.bias,
            };
            block
                .second
                .apply(simd, branch, &bias, (Output::Add, trunk), patches);
        }
        self.heads(simd, trunk)
    }

    #[inline(always)]
    fn heads<S: Simd>(&self, simd: S, trunk: &Planes) -> Outputs {
        let pooled = pool(trunk);
        let area = trunk.side().pow(2);
        let bias = self.point_pooling.apply(&pooled, self.point_bias);
        let mut logits = Vec::with_capacity(area + 1);
        let mut ownership = Vec::with_capacity(area);
        let mut group = Group::default();
        let mut hidden = Group::default();
        for points in (0..trunk.side()).flat_map(|y| trunk.row(y).chunks(Group::default().len())) {
            for (row, point) in group.iter_mut().zip(points) {
                *row = point.relu();
            }
            multiply(simd, &group, &self.point_hidden, &mut hidden);
            for row in &mut hidden {
                *row = row.zip(&bias, |value, bias| value + bias).relu();
            }
            multiply(simd, &hidden, &self.point_output, &mut group);
            for Channels([logit, owner, ..]) in &group[..points.len()] {
                logits.push(*logit);
                ownership.push(tanh(*owner));
            }
        }
        let hidden = self.board_pooling.apply(&pooled, self.board_bias).relu();
        let Channels([pass, correction, sharpness, ..]) =
            product(&hidden, &self.board_output, Channels::default());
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
fn pool(planes: &Planes) -> Pooled {
    let mut sum = Channels::default();
    let mut most = Channels::default();
    for y in 0..planes.side() {
        for point in planes.row(y) {
            sum = sum.zip(&point.relu(), |sum, value| sum + value);
            most = most.zip(point, larger);
        }
    }
    let side = planes.side() as f32;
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

/// This is twice as quick as the standard `tanh`, which takes extra care over tiny values.
#[inline(always)]
fn tanh(value: f32) -> f32 {
    1.0 - 2.0 / (1.0 + (2.0 * value).exp())
}
