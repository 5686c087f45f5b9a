//! Hosts games. Sockets feed one queue, and one thread takes from it and referees.

mod commands;
mod connection;
mod hall;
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
use hall::Hall;

type ClientId = u64;

pub(crate) struct Rules {
    pub turn_time: Duration,
    /// How long a connection may stay without logging in.
    pub login_time: Duration,
    pub max_connections: usize,
    /// The board and komi of Go games.
    pub go: Setup,
    /// A round robin to start once so many players are in.
    pub tournament: Option<(GameKind, usize)>,
    pub seed: u64,
}

/// What the operator can ask.
pub(crate) enum Order {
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
    /// A game is over or, with no result, was cut short.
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
    Order(Order),
}

/// A way to reach a running server.
#[derive(Clone)]
pub(crate) struct Server(SyncSender<Input>);

impl Server {
    /// Serves on other threads. The reports end when it has stopped.
    pub fn start(listener: TcpListener, rules: Rules) -> (Self, Receiver<Report>) {
        let ((inbox, inputs), (reporter, reports)) = (mpsc::sync_channel(256), mpsc::channel());
        let (door, hall_inbox) = (inbox.clone(), inbox.clone());
        std::thread::spawn(move || {
            for stream in listener.incoming() {
                match stream {
                    Ok(stream) => drop(door.send(Input::Connected(stream))),
                    // Out of file handles, most likely, which only time can mend.
                    Err(_) => std::thread::sleep(Duration::from_millis(100)),
                }
            }
        });
        std::thread::spawn(move || serve(Hall::new(rules, reporter), &inputs, &hall_inbox));
        (Self(inbox), reports)
    }

    pub fn order(&self, order: Order) {
        let _ = self.0.send(Input::Order(order));
    }
}

fn serve(mut hall: Hall, inputs: &Receiver<Input>, inbox: &SyncSender<Input>) {
    // Each turn of the loop has a number of its own, which serves a new client as its id.
    for id in 0.. {
        let wait = hall.advance().map_or(Duration::from_secs(86_400), |alarm| {
            alarm.saturating_duration_since(Instant::now())
        });
        match inputs.recv_timeout(wait) {
            Ok(Input::Connected(mut stream))
                if hall.clients.len() >= hall.rules.max_connections =>
            {
                drop(stream.write_all(b"ERR Server is full\r\n"))
            }
            Ok(Input::Connected(stream)) => {
                if let Ok(connection) = Connection::open(stream, id, inbox.clone()) {
                    hall.admit(id, connection);
                }
            }
            Ok(Input::Line(id, line)) => hall.command(id, &line),
            Ok(Input::TooLong(id)) => {
                hall.send(id, "ERR Payload too large");
                hall.leave(id);
            }
            Ok(Input::Closed(id)) => hall.leave(id),
            Ok(Input::Order(Order::Tournament(game))) => hall.start_tournament(game),
            Ok(Input::Order(Order::Players)) => {
                hall.report(Report::Note(format!(
                    "Logged in: {}",
                    hall.players()
                        .map(|(_, name)| name)
                        .collect::<Vec<_>>()
                        .join(", ")
                )));
            }
            Ok(Input::Order(Order::Scoreboard)) => hall.report(match &hall.tournament {
                Some(tournament) => Report::Scoreboard {
                    rows: tournament.scoreboard(),
                    is_final: false,
                },
                None => Report::Note("No tournament is running.".to_owned()),
            }),
            Ok(Input::Order(Order::Stop)) => return hall.close(),
            Err(_) => {}
        }
    }
}
