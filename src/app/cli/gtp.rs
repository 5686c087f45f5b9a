//! `gomaze gtp`.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver};

use anyhow::Result;

use super::{Status, args, console};
use crate::agent::Mcts;
use crate::app::gtp::{Request, Server};
use crate::game::go::Go;
use crate::game::{Playable, Setup};
use crate::record::Record;
use crate::render::{Scene, Theme, text};
use crate::session::{Player, Staging};

#[derive(clap::Args)]
#[command(after_help = args::PLAYERS_HELP)]
pub(super) struct Args {
    /// The engine that answers
    #[arg(long, value_name = "PLAYER", default_value = "mcts", value_parser = args::player)]
    engine: Player,
    /// Repeat a run [default: a new seed, which is reported on stderr]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub(super) fn run(args: &Args) -> Result<Status> {
    let (game, seed) = (Go::start(&Setup::default())?, args::seed_or_draw(args.seed));
    let agent = args.engine.engine(&game, seed, Staging::default())?;
    let _ = writeln!(io::stderr(), "gomaze: {}, seed {seed}", args.engine);
    let analyst = Mcts::new(seed).with_threads(args.engine.threads(false, Staging::default()));
    let mut server = Server::new(Record::new(game)?, agent, analyst, draw);
    let is_closed = AtomicBool::new(false);
    for (line, has_more_input) in read_ahead() {
        let Some(request) = Request::parse(&line) else { continue };
        server.execute(&request, &has_more_input, &|text| {
            if io::stdout().write_all(text.as_bytes()).is_err() {
                [&is_closed, &has_more_input].iter().for_each(|flag| flag.store(true, Relaxed));
            }
        });
        if request.command == "quit" || is_closed.load(Relaxed) {
            break;
        }
    }
    Ok(Status::Done)
}

/// Each line of stdin, with a flag that is set when another line, or the end, follows it.
fn read_ahead() -> Receiver<(String, Arc<AtomicBool>)> {
    let (sender, lines) = mpsc::sync_channel(0);
    std::thread::spawn(move || {
        let mut followed = Arc::new(AtomicBool::new(false));
        loop {
            let line = console::read_line(&mut io::stdin().lock());
            std::mem::take(&mut followed).store(true, Relaxed);
            let Ok(Some(line)) = line else { return };
            if sender.send((line, followed.clone())).is_err() {
                return;
            }
        }
    });
    lines
}

fn draw(record: &Record<Go>) -> String {
    let board = text::draw(&Scene::of_game(record.game()), Theme::PLAIN);
    board.lines().chain([record.game().tally()]).collect::<Vec<_>>().join("\n")
}
