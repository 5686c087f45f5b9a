//! `gomaze perft`.

use std::time::Instant;

use anyhow::Result;
use serde_json::json;

use super::origin::GameArgs;
use super::{Console, Status};
use crate::game::{perft, typed};
use crate::render::table;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The number of moves in each sequence; the work grows exponentially
    #[arg(value_parser = clap::value_parser!(u32).range(0..=100))]
    depth: u32,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameArgs,
}

pub(super) fn run(args: &Args, console: &Console) -> Result<Status> {
    let kind = args.game.kind();
    let depth = args.depth;
    let began = Instant::now();
    let count = typed!(&args.game.start()?, |game: G| perft::<G>(game, depth));
    let seconds = began.elapsed().as_secs_f64();
    if args.json {
        console.json(
            &json!({"game": kind.name(), "depth": depth, "count": count, "seconds": seconds}),
        )?;
    } else {
        console.line(format!(
            "{kind}, depth {depth}, {}: {count}",
            table::duration(seconds)
        ))?;
    }
    Ok(Status::Done)
}
