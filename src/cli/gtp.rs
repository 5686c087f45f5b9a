//! `gomaze gtp`.

use std::io::{self, Write};

use anyhow::Result;

use super::{Status, args, console};
use crate::arena::{Player, Staging};
use crate::game::go::Go;
use crate::game::{Playable, Setup};
use crate::gtp::{Request, Server};
use crate::record::Record;
use crate::render::{Scene, Theme, text};

#[derive(clap::Args)]
#[command(after_help = args::PLAYERS_HELP)]
pub(super) struct Args {
    /// The engine that answers
    #[arg(long, value_name = "PLAYER", default_value = "lookahead", value_parser = args::player)]
    engine: Player,
    /// Repeat a run [default: a new seed, which is reported on stderr]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub(super) fn run(args: &Args) -> Result<Status> {
    let (game, seed) = (Go::start(&Setup::default())?, args::seed_or_draw(args.seed));
    let agent = args.engine.engine(&game, seed, Staging::default())?;
    let _ = writeln!(io::stderr(), "gomaze: {}, seed {seed}", args.engine);
    let mut server = Server::new(Record::new(game)?, agent, draw);
    while let Some(line) = console::read_line(&mut io::stdin().lock())? {
        let Some(request) = Request::parse(&line) else { continue };
        io::stdout().write_all(server.execute(&request).as_bytes())?;
        if request.command == "quit" {
            break;
        }
    }
    Ok(Status::Done)
}

fn draw(record: &Record<Go>) -> String {
    let board = text::draw(&Scene::of_game(record.game()), Theme::PLAIN);
    board.lines().chain([record.game().tally()]).collect::<Vec<_>>().join("\n")
}
