//! `gomaze features`: what the network is shown of a position, for the programs in `training`.
//!
//! For the position before each move of each game it writes, in little-endian words of 32 bits: the
//! moves so far; as floats, 1 if Black is to play or else −1, and White's head start by area; and
//! the features of each point in reading order.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::Status;
use crate::agent::network;
use crate::app::files::{self, FileError};
use crate::game::go::Go;
use crate::game::{BuiltInGame, Game};
use crate::record::Source;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Records of Go; - reads stdin
    file: PathBuf,
}

pub(super) fn run(args: &Args) -> Result<Status> {
    let mut source = files::load(&args.file, Source::read)?;
    let mut out = BufWriter::new(io::stdout().lock());
    for index in 1..=source.game_count() {
        let record = source
            .choose(index)
            .and_then(|()| source.record())
            .map_err(|error| FileError::new(&args.file, error))?;
        for moves in 0..record.entries().len() {
            let position = record.position(moves);
            let game = Go::within(&position).context("only Go has a network")?;
            let heading = [
                moves as u32,
                (game.to_play().sign() as f32).to_bits(),
                (game.area_head_start() as f32).to_bits(),
            ];
            for word in heading
                .iter()
                .chain(network::features(game, &mut Default::default()).cells())
            {
                out.write_all(&word.to_le_bytes())?;
            }
        }
    }
    out.flush()?;
    Ok(Status::Done)
}
