//! The network's weights, and the file that holds them.
//!
//! A file is `gomaze network`, a newline, a byte for its version and one for its number of blocks.
//! Little-endian floats follow, in the order in which they are read here.
//!
//! | Version | Floats | Layers |
//! | --- | --- | --- |
//! | 1 | 32 bits | no group pooling |
//! | 2 | bfloat16, as in training | all |

use std::array::from_fn;

use super::convolution::Convolution;
use super::layers::{CHANNELS, Channels, Matrix};
use super::quantization::QuantizedMatrix;

const MAGIC: &[u8] = b"gomaze network\n";
/// The version changes whenever the layers or their input features do.
const VERSION: u8 = 2;
const MAX_WEIGHT: f32 = 1000.0;

/// Turns what is known of the whole board into a bias for every point.
pub(super) struct Pooling(pub Box<[Matrix; 3]>);

/// Turns what is known of one group into a bias for its points.
pub(super) struct GroupPooling {
    pub hidden: Matrix,
    pub bias: Channels,
    pub output: Matrix,
}

pub(super) struct Block {
    pub first: Convolution,
    pub second: Convolution,
    /// Every second block has global pooling.
    pub pooling: Option<Pooling>,
    /// The others have group pooling, except the first.
    pub group_pooling: Option<Box<GroupPooling>>,
}

pub(crate) struct Network {
    pub(super) stem: Convolution,
    pub(super) blocks: Vec<Block>,
    pub(super) point_hidden: Box<QuantizedMatrix>,
    pub(super) point_pooling: Pooling,
    pub(super) point_bias: Channels,
    /// The weights that give a point's policy, and those that give its ownership.
    pub(super) point_outputs: [Channels; 2],
    pub(super) board_pooling: Pooling,
    pub(super) board_bias: Channels,
    pub(super) board_output: Box<Matrix>,
}

struct Reader {
    floats: std::vec::IntoIter<f32>,
    is_cut_short: bool,
}

impl Reader {
    fn channels(&mut self) -> Channels {
        self.is_cut_short |= self.floats.len() < CHANNELS;
        Channels(from_fn(|_| self.floats.next().unwrap_or_default()))
    }

    fn matrix(&mut self) -> Matrix {
        from_fn(|_| self.channels())
    }

    /// The first columns of a matrix. The file fills the others with zeros.
    fn columns<const N: usize>(&mut self) -> [Channels; N] {
        let matrix = self.matrix();
        from_fn(|column| Channels(matrix.map(|row| row.0[column])))
    }

    fn convolution(&mut self) -> Convolution {
        Convolution::new(&from_fn(|_| self.matrix()), self.channels())
    }

    fn pooling(&mut self) -> Pooling {
        Pooling(Box::new(from_fn(|_| self.matrix())))
    }

    fn group_pooling(&mut self) -> Box<GroupPooling> {
        Box::new(GroupPooling {
            hidden: self.matrix(),
            bias: self.channels(),
            output: self.matrix(),
        })
    }
}

/// The floats of a file, and the bytes that are left over.
fn floats_of(version: u8, bytes: &[u8]) -> Result<(Vec<f32>, &[u8]), String> {
    match version {
        1 => {
            let (floats, left_over) = bytes.as_chunks();
            Ok((
                floats.iter().copied().map(f32::from_le_bytes).collect(),
                left_over,
            ))
        }
        2 => {
            // A bfloat16 is the upper half of a 32-bit float.
            let widen = |&[low, high]: &[u8; 2]| f32::from_le_bytes([0, 0, low, high]);
            let (floats, left_over) = bytes.as_chunks();
            Ok((floats.iter().map(widen).collect(), left_over))
        }
        _ => Err(format!(
            "this network is of version {version}, and gomaze reads 1 to {VERSION}"
        )),
    }
}

impl Network {
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        let Some(&[version, blocks, ref rest @ ..]) = bytes.strip_prefix(MAGIC) else {
            return Err("this is not a network of gomaze's own".to_owned());
        };
        let (floats, left_over) = floats_of(version, rest)?;
        if !floats.iter().all(|weight| weight.abs() <= MAX_WEIGHT) {
            return Err(format!("a weight is not a number within ±{MAX_WEIGHT}"));
        }
        let mut reader = Reader {
            floats: floats.into_iter(),
            is_cut_short: false,
        };
        let network = Self {
            stem: reader.convolution(),
            blocks: (0..blocks)
                .map(|block| Block {
                    first: reader.convolution(),
                    second: reader.convolution(),
                    pooling: (block % 2 == 1).then(|| reader.pooling()),
                    group_pooling: (version > 1 && block > 0 && block % 2 == 0)
                        .then(|| reader.group_pooling()),
                })
                .collect(),
            point_hidden: Box::new(QuantizedMatrix::new(&reader.matrix())),
            point_pooling: reader.pooling(),
            point_bias: reader.channels(),
            point_outputs: reader.columns(),
            board_pooling: reader.pooling(),
            board_bias: reader.channels(),
            board_output: Box::new(reader.matrix()),
        };
        if reader.is_cut_short || reader.floats.len() + left_over.len() > 0 {
            return Err(format!(
                "its length is wrong for a network of {blocks} blocks"
            ));
        }
        Ok(network)
    }
}
