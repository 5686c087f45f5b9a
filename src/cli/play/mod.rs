//! `gomaze play`.

mod counting;
mod menu;
mod plain;

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use super::args::{self, OriginArgs};
use super::{Console, Status, json};
use crate::arena::{Contest, Player, Session, Staging, Strength, with_game};
use crate::files::Output;
use crate::record::{GameResult, Record};

#[derive(clap::Args)]
#[command(after_help = args::PLAYERS_HELP)]
pub(super) struct Args {
    /// Who plays Black
    #[arg(long, value_name = "PLAYER", value_parser = args::player)]
    black: Option<Player>,
    /// Who plays White; naming one player makes the other the default AI
    #[arg(long, value_name = "PLAYER", value_parser = args::player)]
    white: Option<Player>,
    /// The strength of each AI that names none: 1 to 9, or beginner, casual, club or strongest
    #[arg(long)]
    level: Option<Strength>,
    /// Repeat a run [default: a new seed, which is reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Go on with the game in an SGF record
    #[arg(id = "record", long = "load", value_name = "FILE")]
    load: Option<PathBuf>,
    /// Write the game here, as SGF, after every move
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Play line by line, as in a pipe
    #[arg(long)]
    plain: bool,
    /// Print the game as one line of JSON at the end; prompts go to stderr
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    origin: OriginArgs,
}

pub(super) fn run(args: &Args, console: &mut Console) -> Result<Status> {
    if args.json {
        console.keep_stdout_for_json();
    }
    args.save.as_deref().map(Output::new).transpose()?;
    let origin = args.origin.open(args.load.as_deref(), console)?;
    with_game!(origin.kind, G => play::<G>(origin.into_record()?, args, console))
}

fn play<G: Contest>(record: Record<G>, args: &Args, console: &Console) -> Result<Status> {
    let seat = |named: &Option<Player>| match (named.clone(), args.level) {
        (Some(player), Some(Strength::Level(level))) => player.or_level(level),
        (Some(player), _) => Ok(player),
        (None, level) => G::opponent(level),
    };
    let players = if args.black.is_some() || args.white.is_some() {
        [seat(&args.black)?, seat(&args.white)?]
    } else if let Some(players) = menu::ask::<G>(args.level, console)? {
        players
    } else {
        return Ok(Status::Done);
    };

    let mut session =
        Session::new(record, players, args::seed_or_draw(args.seed), Staging::default())?;
    session.loaded_from.clone_from(&args.load);
    args.save.as_deref().map(|path| session.save(Some(path))).transpose()?;
    if args.json && !session.has_human() {
        while session.record.result().is_none() {
            plain::engine_turn(&mut session, console);
            session.autosave()?;
        }
    } else {
        plain::play(&mut session, console)?;
    }
    if args.json {
        console.json(&describe(&session))?;
    }
    let has_failed = matches!(session.record.result(), Some(GameResult::Forfeit { .. }));
    Ok(if has_failed { Status::No } else { Status::Done })
}

fn describe<G: Contest>(session: &Session<G>) -> serde_json::Value {
    let go = session.game().as_go();
    json!({
        "game": G::KIND.name(),
        "size": session.game().board_size().height,
        "komi": go.map(|go| json::number(go.komi())),
        "seed": session.seed,
        "black": session.players[0].to_string(),
        "white": session.players[1].to_string(),
        "result": session.record.result().map(|result| result.to_string()),
        "moves": session.record.entries().iter().map(json::entry).collect::<Vec<_>>(),
    })
}
