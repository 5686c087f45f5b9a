//! `gomaze serve`.

use std::io;
use std::net::TcpListener;
use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::{Console, Status, args, console};
use crate::app::online::{self, Archive, OperatorCommand, Report, Server, ServerConfig};
use crate::app::{files, shutdown};
use crate::game::go::Go;
use crate::game::{GameKind, Setup};
use crate::record::GameResult;
use crate::render::table;

const OPERATOR_HELP: &str =
    "Type `tournament GAME` for a round robin, or players, scoreboard or quit.";

#[derive(clap::Args)]
#[command(
    after_help = "The protocol has no passwords and no encryption: serve only a network that you trust."
)]
pub(super) struct Args {
    /// The address to listen on; 0.0.0.0:7789 lets other machines in
    #[arg(long, value_name = "HOST:PORT", default_value = "127.0.0.1:7789")]
    listen: String,
    /// The time for each move
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = args::duration)]
    turn_time: Duration,
    /// The folder in which every game is saved
    #[arg(long, value_name = "DIR", default_value = args::ONLINE_GAMES)]
    out: PathBuf,
    /// Play a round robin of this game once --players have logged in, and then stop
    #[arg(long, value_name = "GAME", requires = "players", value_parser = online::game_named)]
    tournament: Option<GameKind>,
    /// The number of players that --tournament waits for
    #[arg(long, value_name = "N", requires = "tournament", value_parser = clap::value_parser!(u16).range(2..))]
    players: Option<u16>,
    /// Go: the side of the board [default: 9]
    #[arg(long, value_name = "N")]
    size: Option<u8>,
    /// Go: the points given to White [default: 7.5]
    #[arg(long, value_name = "POINTS", allow_negative_numbers = true)]
    komi: Option<f64>,
    /// The maximum number of connections at once
    #[arg(long, value_name = "N", default_value = "200", value_parser = clap::value_parser!(u16).range(2..=1000))]
    max_connections: u16,
    /// How long a connection may stay without logging in
    #[arg(long, value_name = "TIME", default_value = "5m", value_parser = args::duration)]
    login_time: Duration,
    /// Repeat the random choice of who moves first [default: a new seed, which is reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print each event as a line of JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args, console: &Console) -> Result<Status> {
    let go = Setup {
        size: args.size,
        komi: args.komi,
        ..Setup::default()
    };
    Go::start(&go)?;
    let listener = TcpListener::bind(args::with_port(&args.listen))
        .with_context(|| format!("cannot listen on {}", args.listen))?;
    let mut archive = Archive::open(&args.out)?;
    let address = listener.local_addr()?;
    let seed = args::seed_or_draw(args.seed);
    if !address.ip().is_loopback() {
        console.warn(
            "anyone who can reach this address can log in under any name, and nothing is encrypted",
        );
    }
    let print_event = |text: String, event: Value| {
        if args.json {
            console.json(&event)
        } else {
            console.line(text)
        }
    };
    let welcome = format!(
        "Listening on {address}\nGames are saved in {}. Seed {seed}.\n{OPERATOR_HELP}",
        files::label(&args.out)
    );
    print_event(
        welcome,
        json!({"event": "listening", "address": address.to_string(), "seed": seed}),
    )?;

    let Args {
        turn_time,
        login_time,
        ..
    } = *args;
    let tournament = args.tournament.zip(args.players.map(usize::from));
    let (server, reports) = Server::start(
        listener,
        ServerConfig {
            turn_time,
            login_time,
            max_connections: args.max_connections.into(),
            go,
            tournament,
            seed,
        },
    );
    read_operator_commands(server.clone());
    // On a signal, the unfinished games must be saved before the program ends. The handler waits on
    // this channel, which closes when this function returns.
    let (_is_saving, saved) = mpsc::channel::<()>();
    let interrupted = server.clone();
    shutdown::on_signal(move || {
        interrupted.send_command(OperatorCommand::Stop);
        let _ = saved.recv_timeout(Duration::from_secs(5));
    });

    for report in reports {
        let is_last =
            tournament.is_some() && matches!(report, Report::Scoreboard { is_final: true, .. });
        let (text, event) = describe(report, &mut archive, console);
        // The games go on even if stdout has been closed.
        let _ = print_event(text, event);
        if is_last {
            // The last results are still on their way to the players.
            std::thread::sleep(Duration::from_millis(300));
            server.send_command(OperatorCommand::Stop);
        }
    }
    Ok(Status::Done)
}

/// Reads the operator's commands. The end of input does not stop the server, so it can run
/// unattended.
fn read_operator_commands(server: Server) {
    std::thread::spawn(move || {
        // Reading the terminal from the background, as after `gomaze serve &`, would stop the server.
        #[cfg(unix)]
        while rustix::termios::tcgetpgrp(io::stdin())
            .is_ok_and(|group| group != rustix::process::getpgrp())
        {
            std::thread::sleep(Duration::from_secs(1));
        }
        while let Ok(Some(line)) = console::read_line(&mut io::stdin().lock()) {
            let command = match line.split_whitespace().collect::<Vec<_>>()[..] {
                [] => continue,
                ["tournament", game] => online::game_named(game).map(OperatorCommand::Tournament),
                ["players"] => Ok(OperatorCommand::Players),
                ["scoreboard"] => Ok(OperatorCommand::Scoreboard),
                ["quit" | "exit"] => Ok(OperatorCommand::Stop),
                _ => Err(OPERATOR_HELP.to_owned()),
            };
            command.map_or_else(
                |why| anstream::eprintln!("{why}"),
                |command| server.send_command(command),
            );
        }
    });
}

/// Returns a report in words and as JSON. If the report is of a game, this also saves the game.
fn describe(report: Report, archive: &mut Archive, console: &Console) -> (String, Value) {
    match report {
        Report::Joined(name) => (
            format!("{name} logged in."),
            json!({"event": "login", "name": name}),
        ),
        Report::Left(name) => (
            format!("{name} left."),
            json!({"event": "logout", "name": name}),
        ),
        Report::Note(text) => (text.clone(), json!({"event": "note", "text": text})),
        Report::Game {
            kind,
            names,
            result,
            comment,
            sgf,
        } => {
            let saved = archive
                .new_file(&names, &sgf)
                .map(|output| files::label(output.path()));
            let file = saved
                .inspect_err(|why| console.warn(format!("{why:#}")))
                .ok();
            let [black, white] = names;
            let ending = result.map_or("Unfinished.".to_owned(), GameResult::sentence);
            let text = format!("{kind}, {black} (Black) against {white}: {ending} {comment}");
            let result = result.map(|result| result.to_string());
            let event = json!({"event": "game", "game": kind.name(), "black": black, "white": white, "result": result, "comment": comment, "file": file});
            (text.trim_end().to_owned(), event)
        }
        Report::Scoreboard { rows, is_final } => {
            let cells = rows.iter().map(|(name, score)| {
                let figures = [
                    score.points(),
                    score.wins.into(),
                    score.draws.into(),
                    score.losses.into(),
                ];
                [name.clone()]
                    .into_iter()
                    .chain(figures.map(|figure: f64| figure.to_string()))
                    .collect()
            });
            let text =
                table::layout(&["Player", ">Points", ">Won", ">Drawn", ">Lost"], cells).join("\n");
            let players = rows.iter().map(|(name, score)| {
                json!({"name": name, "points": super::json::number(score.points()), "wins": score.wins, "draws": score.draws, "losses": score.losses})
            });
            (
                text,
                json!({"event": "scoreboard", "final": is_final, "players": players.collect::<Vec<_>>()}),
            )
        }
    }
}
