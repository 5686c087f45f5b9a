//! `gomaze connect`.

use std::io::{self, IsTerminal};
use std::net::{TcpStream, ToSocketAddrs};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use serde_json::json;

use super::{Console, Status, args, console, json};
use crate::app::engines;
use crate::app::online::{self, Archive, Client, ClientConfig, Ending, Matchmaking, Notice};
use crate::board::Color;
use crate::game::{GameKind, Setup};
use crate::render::Scene;
use crate::session::Player;
use crate::util::one_line;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
#[command(after_help = args::PLAYERS_HELP)]
pub(super) struct Args {
    /// The server; the port is 7789 if left out
    #[arg(value_name = "HOST:PORT")]
    server: String,
    /// The name to log in under
    #[arg(long, value_parser = online::check_name)]
    name: String,
    /// othello (or Reversi), tictactoe or go
    #[arg(long, value_parser = online::game_named)]
    game: GameKind,
    /// Who plays; human to type the moves [default: neural for Go, else alphabeta]
    #[arg(long, value_parser = args::player)]
    player: Option<Player>,
    /// Challenge this player, instead of subscribing to the game
    #[arg(long, value_name = "NAME", value_parser = online::check_name)]
    challenge: Option<String>,
    /// Only wait for challenges or a tournament
    #[arg(long, conflicts_with = "challenge")]
    wait: bool,
    /// Leave after this many games [default: stay]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// The server's time for each move, which the engine keeps within
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = args::duration)]
    turn_time: Duration,
    /// The folder in which every game is saved, move by move
    #[arg(long, value_name = "DIR", default_value = args::ONLINE_GAMES)]
    out: PathBuf,
    /// Repeat the engine's choices [default: a new seed, which is reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print one line of JSON for each game; the rest goes to stderr
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args, console: &mut Console) -> Result<Status> {
    if args.json {
        console.keep_stdout_for_json();
    }
    let player = args
        .player
        .clone()
        .unwrap_or_else(|| args.game.default_engines().analyst());
    let seed = args::seed_or_draw(args.seed);
    let is_human = player.is_human();
    // Check that the engine starts before we connect, so that we do not waste an opponent's game.
    player.agent(
        &args.game.start(&Setup::default())?,
        Color::Black,
        seed,
        engines::environment(),
    )?;
    let matchmaking = match &args.challenge {
        Some(name) => Matchmaking::Challenge(name.clone()),
        None if args.wait => Matchmaking::Wait,
        None => Matchmaking::Subscribe,
    };
    let stream = connect(&args.server)
        .with_context(|| format!("cannot connect to {}", one_line(&args.server)))?;
    console.line(format!("Playing as {}. Seed {seed}.", player.short_name()))?;

    let config = ClientConfig {
        game: args.game,
        name: args.name.clone(),
        player,
        matchmaking,
        games: args.games,
        turn_time: args.turn_time,
        seed,
        is_interactive: io::stdin().is_terminal(),
    };
    let notify = |notice: Notice<'_>| show(notice, args.json, console);
    let client = Client::new(stream, config, Archive::open(&args.out)?, &notify)?;
    if is_human {
        let keyboard = client.keyboard();
        std::thread::spawn(move || {
            std::iter::from_fn(|| console::read_line(&mut io::stdin().lock()).ok()?)
                .for_each(|line| keyboard(Some(line)));
            keyboard(None);
        });
    }
    let Ending::Lost(file) = client.run()? else {
        return Ok(Status::Done);
    };
    match file {
        Some(file) => anstream::eprintln!(
            "The connection to the server was lost. The game so far is saved in {file}"
        ),
        None => anstream::eprintln!("The server closed the connection, between games."),
    }
    Ok(Status::No)
}

fn connect(server: &str) -> io::Result<TcpStream> {
    let mut outcome = Err(io::Error::other("the name has no address"));
    for address in args::with_port(server).to_socket_addrs()? {
        outcome = outcome.or_else(|_| TcpStream::connect_timeout(&address, CONNECT_TIMEOUT));
    }
    outcome
}

fn show(notice: Notice<'_>, is_json: bool, console: &Console) -> Result<()> {
    match notice {
        Notice::Text(text) => console.line(text),
        Notice::Moved(number, entry) => {
            console.line(format!("{number}. {} {}", entry.color.title(), entry.name))
        }
        Notice::Prompt(record) => {
            console.board(
                &Scene::of_record(record, record.entries().len()).with_legal_moves(record.game()),
            )?;
            console.line(format!(
                "{}\nYour move, such as {}; or resign, or quit.",
                record.game().tally(),
                record.game().move_help().sample
            ))
        }
        Notice::Finished {
            record,
            color,
            opponent,
            outcome,
            comment,
            file,
        } if is_json => console.json(&json!({
            "game": record.game().kind().name(),
            "color": color.name(),
            "opponent": opponent,
            "outcome": outcome,
            "result": record.result().map(|result| result.to_string()),
            "comment": comment,
            "file": file,
            "moves": record.entries().iter().map(json::entry).collect::<Vec<_>>(),
        })),
        Notice::Finished {
            record,
            opponent,
            outcome,
            comment,
            file,
            ..
        } => {
            let result = record
                .result()
                .map(|result| result.to_string())
                .unwrap_or_default();
            let how = if comment.is_empty() { &result } else { comment };
            console.line(format!(
                "A {outcome} against {opponent} ({how}). Saved in {file}"
            ))
        }
    }
}
