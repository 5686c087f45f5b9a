//! The game server. The sockets put their input into one queue, and a single thread takes it from
//! there and referees every game.

mod commands;
mod connection;
mod lobby;
mod referee;
mod tournament;

use std::io::Write;
use std::net::{TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::{Duration, Instant};

use crate::app::matches::Score;
use crate::game::{GameKind, Setup};
use crate::record::GameResult;
use connection::Connection;
use lobby::Lobby;

type ClientId = u64;

pub(crate) struct ServerConfig {
    pub turn_time: Duration,
    /// How long a connection may stay without logging in.
    pub login_time: Duration,
    pub max_connections: usize,
    /// The board and komi of Go games.
    pub go: Setup,
    /// The game of a round robin, and the number of players who must log in before it starts.
    pub tournament: Option<(GameKind, usize)>,
    pub seed: u64,
}

/// A command from the person who runs the server.
pub(crate) enum OperatorCommand {
    Tournament(GameKind),
    Players,
    Scoreboard,
    Stop,
}

/// What the operator is told.
pub(crate) enum Report {
    Joined(String),
    Left(String),
    Note(String),
    /// A game has ended. It has no result if the server stopped first.
    Game {
        kind: GameKind,
        names: [String; 2],
        result: Option<GameResult>,
        comment: &'static str,
        sgf: String,
    },
    Scoreboard {
        rows: Vec<(String, Score)>,
        is_final: bool,
    },
}

enum Input {
    Connected(TcpStream),
    Line(ClientId, String),
    TooLong(ClientId),
    Closed(ClientId),
    Operator(OperatorCommand),
}

/// A handle for sending commands to a running server.
#[derive(Clone)]
pub(crate) struct Server(SyncSender<Input>);

impl Server {
    /// Starts the server on other threads. The channel of reports closes when the server has
    /// stopped.
    pub fn start(listener: TcpListener, config: ServerConfig) -> (Self, Receiver<Report>) {
        let (inbox, inputs) = mpsc::sync_channel(256);
        let (reporter, reports) = mpsc::channel();
        let listener_inbox = inbox.clone();
        let lobby_inbox = inbox.clone();
        std::thread::spawn(move || {
            for stream in listener.incoming() {
                match stream {
                    Ok(stream) => drop(listener_inbox.send(Input::Connected(stream))),
                    // We have most likely run out of file handles, so wait for some to be closed.
                    Err(_) => std::thread::sleep(Duration::from_millis(100)),
                }
            }
        });
        std::thread::spawn(move || serve(Lobby::new(config, reporter), &inputs, &lobby_inbox));
        (Self(inbox), reports)
    }

    pub fn send_command(&self, command: OperatorCommand) {
        let _ = self.0.send(Input::Operator(command));
    }
}

fn serve(mut lobby: Lobby, inputs: &Receiver<Input>, inbox: &SyncSender<Input>) {
    // The loop counter never repeats, so a new client takes it as its id.
    for id in 0.. {
        let wait = lobby
            .advance()
            .map_or(Duration::from_secs(86_400), |deadline| {
                deadline.saturating_duration_since(Instant::now())
            });
        match inputs.recv_timeout(wait) {
            Ok(Input::Connected(mut stream))
                if lobby.clients.len() >= lobby.config.max_connections =>
            {
                drop(stream.write_all(b"ERR Server is full\r\n"))
            }
            Ok(Input::Connected(stream)) => {
                if let Ok(connection) = Connection::open(stream, id, inbox.clone()) {
                    lobby.add_client(id, connection);
                }
            }
            Ok(Input::Line(id, line)) => lobby.command(id, &line),
            Ok(Input::TooLong(id)) => {
                lobby.send(id, "ERR Payload too large");
                lobby.leave(id);
            }
            Ok(Input::Closed(id)) => lobby.leave(id),
            Ok(Input::Operator(OperatorCommand::Tournament(game))) => lobby.start_tournament(game),
            Ok(Input::Operator(OperatorCommand::Players)) => {
                lobby.report(Report::Note(format!(
                    "Logged in: {}",
                    lobby
                        .players()
                        .map(|(_, name)| name)
                        .collect::<Vec<_>>()
                        .join(", ")
                )));
            }
            Ok(Input::Operator(OperatorCommand::Scoreboard)) => {
                lobby.report(match &lobby.tournament {
                    Some(tournament) => Report::Scoreboard {
                        rows: tournament.scoreboard(),
                        is_final: false,
                    },
                    None => Report::Note("No tournament is running.".to_owned()),
                })
            }
            Ok(Input::Operator(OperatorCommand::Stop)) => return lobby.close(),
            Err(_) => {}
        }
    }
}
