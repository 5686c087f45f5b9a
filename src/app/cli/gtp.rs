//! `gomaze gtp`.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result};

use super::{Status, args, console};
use crate::app::engines;
use crate::app::gtp::{Request, Server};
use crate::game::go::Rules;
use crate::game::{GameKind, Setup};
use crate::session::Player;

#[derive(clap::Args)]
#[command(after_help = args::PLAYERS_HELP)]
pub(super) struct Args {
    /// The engine that answers
    #[arg(long, value_name = "PLAYER", default_value = "neural", value_parser = args::player)]
    engine: Player,
    /// The rules, until kgs-rules sets others [default: area, or a loaded record's]
    #[arg(long, ignore_case = true, value_parser = args::rules())]
    rules: Option<Rules>,
    /// Answer `version` in a form that Lizzie does not take for an old Leela Zero
    #[arg(long)]
    lizzie: bool,
    /// Repeat a run [default: a new seed, which is reported on stderr]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub(super) fn run(args: &Args) -> Result<Status> {
    let game = GameKind::Go.start(&Setup {
        rules: args.rules,
        ..Setup::default()
    })?;
    let seed = args::seed_or_draw(args.seed);
    let agent = args.engine.engine(&game, seed, engines::environment())?;
    let _ = writeln!(io::stderr(), "gomaze: {}, seed {seed}", args.engine);
    let analyst = args
        .engine
        .unlimited_search()
        .engine(&game, seed, engines::environment())?;
    let mut server = Server::new(game, args.rules, agent, analyst);
    server.is_for_lizzie = args.lizzie;
    let failure = OnceLock::new();
    for (line, has_more_input) in read_ahead() {
        let Some(request) = Request::parse(&line) else {
            continue;
        };
        server.execute(&request, &has_more_input, &|text| {
            if let Err(why) = io::stdout().write_all(text.as_bytes()) {
                let _ = failure.set(why);
                has_more_input.store(true, Relaxed);
            }
        });
        if request.command == "quit" || failure.get().is_some() {
            break;
        }
    }
    failure.into_inner().map_or(Ok(Status::Done), |why| {
        Err(why).context(console::STDOUT_FAILED)
    })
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
