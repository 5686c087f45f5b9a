//! `gomaze play`.

mod menu;
mod plain;

use anyhow::Result;
use serde_json::json;

use super::args::{self, GameArgs};
use super::{Console, Status, json};
use crate::arena::{Contest, Player, Session};
use crate::game::go::Go;
use crate::record::Record;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Who plays Black: human, random or lookahead[:level=N,strategy=S,budget=N]
    #[arg(long, value_name = "PLAYER", value_parser = args::player)]
    black: Option<Player>,
    /// Who plays White; naming one player makes the other the default AI
    #[arg(long, value_name = "PLAYER", value_parser = args::player)]
    white: Option<Player>,
    /// The level of each AI that has none of its own, 1 to 9
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=9))]
    level: Option<u8>,
    /// Repeat a run [default: a new seed, which is reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Play line by line, as in a pipe
    #[arg(long)]
    plain: bool,
    /// Print the game as one line of JSON at the end; prompts go to stderr
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameArgs,
}

pub(super) fn run(args: &Args, console: &mut Console) -> Result<Status> {
    if args.json {
        console.keep_stdout_for_json();
    }
    play::<Go>(args, console)
}

fn play<G: Contest>(args: &Args, console: &Console) -> Result<Status> {
    let record = Record::new(G::start(&args.game.setup())?);
    let seat = |named: &Option<Player>| match (named.clone(), args.level) {
        (Some(player), Some(level)) => player.or_level(level),
        (Some(player), None) => Ok(player),
        (None, level) => G::opponent(level),
    };
    let players = if args.black.is_some() || args.white.is_some() {
        [seat(&args.black)?, seat(&args.white)?]
    } else if let Some(players) = menu::ask::<G>(args.level, console)? {
        players
    } else {
        return Ok(Status::Done);
    };

    let mut session = Session::new(record, players, args::seed_or_draw(args.seed))?;
    if args.json && !session.players.iter().any(Player::is_human) {
        while session.record.result().is_none() {
            session.play_engine()?;
        }
    } else {
        plain::play(&mut session, console)?;
    }
    if args.json {
        console.json(&describe(&session))?;
    }
    Ok(Status::Done)
}

fn describe<G: Contest>(session: &Session<G>) -> serde_json::Value {
    let go = session.game().as_go();
    json!({
        "game": "go",
        "size": session.game().diagram().stones.size().height,
        "komi": go.map(|go| json::number(go.komi())),
        "seed": session.seed,
        "black": session.players[0].to_string(),
        "white": session.players[1].to_string(),
        "result": session.record.result().map(|result| result.to_string()),
        "moves": session.record.entries().iter().map(json::entry).collect::<Vec<_>>(),
    })
}
