//! `serve`, with our own client and with clients spoken by hand.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStdout, Command, Stdio};

use gomaze::agent::{Agent, RandomPlayer, Turn};
use gomaze::game::Game;
use gomaze::game::othello::Othello;
use serde_json::Value;

use super::Peer;
use crate::{Scratch, gomaze};

struct Server {
    child: Child,
    events: std::io::Lines<BufReader<ChildStdout>>,
    address: String,
    scratch: Scratch,
}

impl Server {
    fn start(arguments: &str) -> Self {
        let scratch = Scratch::new();
        let mut command = Command::new(env!("CARGO_BIN_EXE_gomaze"));
        command
            .args([
                "serve",
                "--json",
                "--listen",
                "127.0.0.1:0",
                "--out",
                &scratch.path("served"),
            ])
            .args(arguments.split_whitespace());
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut server = Self {
            events: BufReader::new(child.stdout.take().unwrap()).lines(),
            child,
            address: String::new(),
            scratch,
        };
        server.address = server.event("listening")["address"]
            .as_str()
            .unwrap()
            .to_owned();
        server
    }

    /// Skips to the next event of a kind.
    fn event(&mut self, kind: &str) -> Value {
        let mut events = self
            .events
            .by_ref()
            .map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap());
        events.find(|event| event["event"] == kind).unwrap()
    }

    fn visit(&self) -> Peer {
        let mut peer = Peer::new(TcpStream::connect(&self.address).unwrap());
        assert!(peer.next().starts_with("Strategic Game Server") && peer.next().starts_with("(C)"));
        peer
    }

    fn log_in(&self, name: &str) -> Peer {
        let mut peer = self.visit();
        assert_eq!(peer.ask(&format!("login {name}")), "OK");
        peer
    }

    /// Two players in a game, the one who moves first in front.
    fn pair(&self, names: [&str; 2], game: &str) -> [Peer; 2] {
        let mut peers = names.map(|name| self.log_in(name));
        peers
            .iter_mut()
            .for_each(|peer| assert_eq!(peer.ask(&format!("subscribe {game}")), "OK"));
        let [begun, _] = peers.each_mut().map(|peer| peer.until("SVR GAME MATCH"));
        peers.rotate_left(usize::from(
            !begun.contains(&format!("PLAYERTOMOVE: \"{}\"", names[0])),
        ));
        peers
    }

    /// Runs our client under each name, and gives the games that each reports.
    fn connect(&self, clients: &[(&str, &str)]) -> Vec<Vec<Value>> {
        let spawn = |(name, arguments): &(&str, &str)| {
            let arguments = format!(
                "connect {} --name {name} --json --out {} {arguments}",
                self.address,
                self.scratch.path(name)
            );
            std::thread::spawn(move || gomaze(&arguments, "").exits(0).json())
        };
        clients
            .iter()
            .map(spawn)
            .collect::<Vec<_>>()
            .into_iter()
            .map(|run| run.join().unwrap())
            .collect()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[test]
fn two_clients_finish_games_of_reversi_with_passes() {
    let mut server = Server::start("--seed 1");
    let games = server.connect(&[
        (
            "ada",
            "--game othello --games 4 --seed 1 --player alphabeta:depth=3",
        ),
        ("bo", "--game othello --games 4 --seed 1 --player random"),
    ]);
    assert!(
        games[0]
            .iter()
            .any(|game| crate::play::moves(game).contains("pass"))
    );
    for (ours, theirs) in games[0].iter().zip(&games[1]) {
        let served = server.event("game");
        assert_eq!(
            [&ours["result"], &theirs["result"], &ours["comment"]],
            [&served["result"], &served["result"], &Value::from("")]
        );
        let file = shell_words::quote(served["file"].as_str().unwrap());
        let saved = &gomaze(&format!("score {file} --json"), "").json()[0];
        assert_eq!(saved["moves"], ours["moves"].as_array().unwrap().len());
    }
}

#[test]
fn go_is_played_on_the_servers_board_after_a_challenge() {
    let server = Server::start("--size 5 --komi 0.5");
    let games = server.connect(&[
        ("ada", "--game go --games 1 --player random --challenge bo"),
        ("bo", "--game go --games 1 --player random --wait"),
    ]);
    assert!(
        crate::play::moves(&games[0][0]).ends_with("pass pass")
            && games[0][0]["result"] == games[1][0]["result"]
    );
}

#[test]
fn a_round_robin_ends_with_a_scoreboard() {
    let mut server = Server::start("--tournament tictactoe --players 3");
    let perfect = "--game tictactoe --games 2 --player alphabeta:depth=9";
    server.connect(&[("ada", perfect), ("bo", perfect), ("cy", perfect)]);
    let board = server.event("scoreboard");
    assert_eq!(
        board["players"]
            .as_array()
            .unwrap()
            .iter()
            .map(|row| &row["draws"])
            .collect::<Vec<_>>(),
        [2, 2, 2]
    );
    assert_eq!(
        std::fs::read_dir(server.scratch.path("served"))
            .unwrap()
            .count(),
        3
    );
    assert!(server.child.wait().unwrap().success());
}

#[test]
fn commands_are_answered_in_the_protocols_words() {
    let server = Server::start("");
    let mut ada = server.visit();
    let mut bo = server.log_in("bo");
    for (command, reply) in [
        ("move 1", "ERR Not logged in"),
        ("login", "ERR No name entered"),
        ("login bo", "ERR Duplicate name exists"),
        ("LOGIN  ada ", "OK"),
        ("login cy", "ERR Already logged in"),
        ("get nothing", "ERR Unknown GET argument: 'nothing'"),
        ("subscribe reversi", "ERR Unknown game: 'reversi'"),
        (
            "challenge bo Reversi",
            "ERR Illegal argument(s) for command",
        ),
        ("challenge \"ada\" \"Reversi\"", "ERR Cannot challenge self"),
        ("challenge accept 9", "ERR Invalid challenge number '9'"),
        ("forfeit", "ERR Not in any match"),
        ("dance", "ERR Unsupported command: 'dance'"),
        ("challenge \"bo\" \"Reversi\" 30", "OK"),
        ("get PlayerList", "OK"),
    ] {
        assert_eq!(ada.ask(command), reply);
    }
    assert_eq!(ada.next(), "SVR PLAYERLIST [\"ada\", \"bo\"]");
    assert_eq!(
        bo.next(),
        r#"SVR GAME CHALLENGE {CHALLENGER: "ada", CHALLENGENUMBER: "0", GAMETYPE: "Reversi", TURNTIME: "30"}"#
    );
    assert_eq!(ada.ask("bye"), "");
    assert_eq!(
        bo.next(),
        r#"SVR GAME CHALLENGE CANCELLED {CHALLENGENUMBER: "0"}"#
    );
}

#[test]
fn an_illegal_move_loses_and_neither_it_nor_a_name_can_forge_anything() {
    let mut server = Server::start("");
    assert!(
        server
            .visit()
            .ask("login a\", OPPONENT: \"b")
            .starts_with("ERR Invalid name")
    );
    let [mut first, mut second] = server.pair(["../../up", "/abs"], "Tic-tac-toe");
    assert_eq!(second.ask("move 4"), "OK");
    assert!(
        second
            .next()
            .starts_with("ERR java.lang.IllegalStateException: It is not")
    );
    first.send("move 4\", DETAILS: \"");
    assert!(
        second
            .next()
            .ends_with(r#"MOVE: "4', DETAILS: '", DETAILS: "Illegal move"}"#)
    );
    assert_eq!(
        second.next(),
        r#"SVR GAME WIN {PLAYERONESCORE: "-1", PLAYERTWOSCORE: "1", COMMENT: "Illegal move"}"#
    );
    let file = server.event("game")["file"].as_str().unwrap().to_owned();
    assert_eq!(
        std::path::Path::new(&file).parent().unwrap(),
        std::path::Path::new(&server.scratch.path("served"))
    );
}

#[test]
fn each_limit_is_kept() {
    let server = Server::start("--max-connections 2 --login-time 2s");
    let mut idle = server.visit();
    let mut wordy = server.log_in("wordy");
    assert_eq!(
        Peer::new(TcpStream::connect(&server.address).unwrap()).next(),
        "ERR Server is full"
    );
    wordy.0.get_mut().write_all(&[b'x'; 16 * 1024 + 1]).unwrap();
    assert_eq!([wordy.next(), wordy.next()], ["ERR Payload too large", ""]);
    assert_eq!([idle.next(), idle.next()], ["ERR Login timed out", ""]);
}

/// Plays random Reversi to the end, and gives the result's line and the board.
fn play_reversi(mut peer: Peer, seed: u64) -> (String, Othello) {
    let mut game = Othello::default();
    let mut player = RandomPlayer::new(seed);
    loop {
        let line = peer.until("SVR GAME");
        if let Ok(pass) = game.parse_move("pass") {
            game.play(pass);
        }
        if line.contains("YOURTURN") {
            let point = player
                .choose(&game, &Turn::default())
                .unwrap()
                .choice
                .unwrap()
                .point()
                .unwrap();
            peer.send(&format!("move {}", 8 * point.y + point.x));
        } else if let Some((_, rest)) = line.split_once(" MOVE: \"") {
            let cell: u8 = rest.split('"').next().unwrap().parse().unwrap();
            game.play(
                game.parse_move(&format!("{}{}", char::from(b'a' + cell % 8), 1 + cell / 8))
                    .unwrap(),
            );
        } else {
            return (line, game);
        }
    }
}

#[test]
fn a_hundred_clients_play_while_one_stalls_one_floods_and_one_drops() {
    let server = Server::start("--turn-time 5s");
    let mut pairs: Vec<[Peer; 2]> = (0..50)
        .map(|pair| server.pair([&format!("a{pair}"), &format!("b{pair}")], "Reversi"))
        .collect();
    let [
        [_staller, stalled],
        [mut flooder, flooded],
        [dropper, dropped],
    ] = [(); 3].map(|()| pairs.pop().unwrap());
    drop(dropper);
    // It asks without ever reading, a bounded number of times.
    std::thread::spawn(move || {
        (0..20_000).try_for_each(|_| flooder.0.get_mut().write_all(b"get playerlist\n"))
    });

    let play = |(seed, peer)| std::thread::spawn(move || play_reversi(peer, seed));
    let players: Vec<_> = (0..)
        .zip(
            [stalled, flooded, dropped]
                .into_iter()
                .chain(pairs.into_iter().flatten()),
        )
        .map(play)
        .collect();
    let endings: Vec<(String, Othello)> = players
        .into_iter()
        .map(|player| player.join().unwrap())
        .collect();
    assert!(
        endings[..3]
            .iter()
            .all(|(line, _)| line.starts_with("SVR GAME WIN"))
    );
    assert!(
        endings[0].0.contains("Turn timelimit reached")
            && endings[2].0.contains("Client disconnected")
    );
    assert_eq!(endings[3..].len(), 94);
    for ((line, game), side) in endings[3..].iter().zip([1.0, -1.0].into_iter().cycle()) {
        let lead = side * game.final_score().expect("the game was played out");
        let outcome = if lead > 0.0 {
            "WIN"
        } else if lead < 0.0 {
            "LOSS"
        } else {
            "DRAW"
        };
        assert!(
            line.starts_with(&format!("SVR GAME {outcome}")) && line.ends_with("COMMENT: \"\"}"),
            "{line}"
        );
    }
}

#[test]
fn nobody_may_pass_for_the_server() {
    let server = Server::start("");
    for name in ["The server", "the  SERVER", "The-server"] {
        assert!(
            server
                .visit()
                .ask(&format!("login {name}"))
                .starts_with("ERR Invalid name"),
            "{name}"
        );
    }
}

#[test]
fn blank_lines_count_against_the_rate_limit() {
    let server = Server::start("");
    let mut peer = server.visit();
    let began = std::time::Instant::now();
    assert_eq!(peer.ask(&format!("{}login ada", "\n".repeat(1500))), "OK");
    // A thousand may come at once, and then a thousand a second. Only the lower bound is certain.
    assert!(began.elapsed().as_millis() >= 450);
}
