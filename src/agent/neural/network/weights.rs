//! The network's weights, and the file that holds them.
//!
//! A file is `gomaze network`, a newline, a byte for its version and one for its number of blocks.
//! Little-endian 32-bit floats follow, in the order in which they are read here.

use std::array::from_fn;

use super::convolution::Convolution;
use super::layers::{Channels, Matrix};
use super::quantization::QuantizedMatrix;

const MAGIC: &[u8] = b"gomaze network\n";
/// The version changes whenever the layers or their input features do.
const VERSION: u8 = 1;
const MAX_WEIGHT: f32 = 1000.0;

/// Turns what is known of the whole board into a bias for every point.
pub(super) struct Pooling(pub Box<[Matrix; 3]>);

pub(super) struct Block {
    pub first: Convolution,
    pub second: Convolution,
    /// Every second block has global pooling.
    pub pooling: Option<Pooling>,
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

struct Reader<'a> {
    floats: std::slice::Iter<'a, [u8; 4]>,
    is_cut_short: bool,
}

impl Reader<'_> {
    fn channels(&mut self) -> Channels {
        Channels(from_fn(|_| {
            let bytes = self.floats.next();
            self.is_cut_short |= bytes.is_none();
            bytes.map_or(0.0, |&bytes| f32::from_le_bytes(bytes))
        }))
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
}

impl Network {
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        let Some(&[version, blocks, ref rest @ ..]) = bytes.strip_prefix(MAGIC) else {
            return Err("this is not a network of gomaze's own".to_owned());
        };
        let (floats, left_over) = rest.as_chunks();
        if version != VERSION {
            return Err(format!(
                "this network is of version {version}, and gomaze reads {VERSION}"
            ));
        } else if !floats
            .iter()
            .all(|&bytes| f32::from_le_bytes(bytes).abs() <= MAX_WEIGHT)
        {
            return Err(format!("a weight is not a number within ±{MAX_WEIGHT}"));
        }
        let mut reader = Reader {
            floats: floats.iter(),
            is_cut_short: false,
        };
        let network = Self {
            stem: reader.convolution(),
            blocks: (0..blocks)
                .map(|block| Block {
                    first: reader.convolution(),
                    second: reader.convolution(),
                    pooling: (block % 2 == 1).then(|| reader.pooling()),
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
