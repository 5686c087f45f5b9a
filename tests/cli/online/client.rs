//! `connect` against a scripted server.

use std::net::TcpListener;
use std::thread::JoinHandle;

use super::Peer;
use crate::{Run, Scratch, gomaze};

const YOUR_TURN: &str = "SVR GAME YOURTURN {TURNMESSAGE: \"\"}";

/// Starts the client, and greets it as far as its login.
fn client(arguments: &str, typed: &'static str, scratch: &Scratch) -> (Peer, JoinHandle<Run>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let arguments = format!(
        "connect {} --name ada --json --out {} {arguments}",
        listener.local_addr().unwrap(),
        scratch.path("games")
    );
    let run = std::thread::spawn(move || gomaze(&arguments, typed));
    let mut server = Peer::new(listener.accept().unwrap().0);
    server.send("Strategic Game Server Fixed [Version 1.1.0]\r\n(C) Copyright 2015 Hanzehogeschool Groningen");
    assert_eq!(server.next(), "login ada");
    (server, run)
}

fn begin(game: &str, first: &str) -> String {
    format!("SVR GAME MATCH {{PLAYERTOMOVE: \"{first}\", GAMETYPE: \"{game}\", OPPONENT: \"bo\"}}")
}

fn moved(player: &str, cell: &str) -> String {
    format!("SVR GAME MOVE {{PLAYER: \"{player}\", MOVE: \"{cell}\", DETAILS: \"\"}}")
}

fn result(outcome: &str, comment: &str) -> String {
    format!(
        "SVR GAME {outcome} {{COMMENT: \"{comment}\", PLAYERONESCORE: \"0\", PLAYERTWOSCORE: \"0\"}}"
    )
}

#[test]
fn irregular_replies_and_silent_passes_do_not_confuse_it() {
    let scratch = Scratch::new();
    let (mut server, run) = client(
        "--game Reversi --player human --games 2",
        "c3\nb2\na3\nc1\nzz\ne3\n",
        &scratch,
    );
    assert_eq!(
        server.ask("SVR GAMELIST [\"Reversi\"]\r\nOK"),
        "subscribe Reversi"
    );
    server.send(
        "SVR GAME CHALLENGE CANCELLED {CHALLENGENUMBER: \"3\"}\r\nERR Currently in match\r\nOK",
    );
    assert_eq!(
        server.ask("SVR GAME CHALLENGE {CHALLENGER: bo, GAMTYPE: Reversi, CHALLENGENUMBER: 4}"),
        "challenge accept 4"
    );
    server.send("SVR GAME MATCH {GAMTYPE: \"Reversi\", PLATERTOMOVE: \"b, {\"o\"}\", OPPONENT: \"b, {\"o\"}\"}\r\nOK");
    for (theirs, ours) in [("19", "18"), ("17", "9"), ("37", "16"), ("0", "2")] {
        assert_eq!(
            server.ask(&format!("{}\r\n{YOUR_TURN}", moved("b, {\"o\"}", theirs))),
            format!("move {ours}")
        );
        server.send(&format!(
            "{}\r\nOK\r\nERR java.lang.IllegalStateException: It is not ada's turn",
            moved("ada", ours)
        ));
    }
    // Black has no move, and nothing says so.
    assert_eq!(server.ask(YOUR_TURN), "move 20");
    server.send(&moved("ada", "20"));
    server.send("SVR GAME MOVE {PLAYER: \"bo\", MOVE: \"12\", DETAILS: \"Illegal move\"}");
    assert_eq!(
        server.ask(&result("WIN", "Illegal move")),
        "subscribe Reversi"
    );
    assert_eq!(
        server.ask(&format!("{}\r\n{YOUR_TURN}", begin("Reversi", "ada"))),
        "forfeit"
    );
    assert_eq!(
        server.ask(&result("LOSS", "Player forfeited match")),
        "logout"
    );

    let games = run.join().unwrap().exits(0).json();
    assert_eq!(
        crate::play::moves(&games[0]),
        "d3 c3 b3 b2 f5 a3 a1 c1 pass e3"
    );
    assert_eq!(
        [
            &games[0]["outcome"],
            &games[0]["color"],
            &games[1]["outcome"]
        ],
        ["win", "white", "loss"]
    );
}

#[test]
fn it_keeps_the_turn_limit_and_drops_a_move_that_a_result_overtakes() {
    let scratch = Scratch::new();
    let (mut server, run) = client(
        "--game othello --player alphabeta:time=1h,threads=1 --turn-time 1s --challenge bo",
        "",
        &scratch,
    );
    let challenge = "challenge \"bo\" \"Reversi\"";
    assert_eq!(server.ask("OK"), challenge);
    assert_eq!(server.ask("ERR Unknown player: 'bo'"), challenge);
    server.send(&format!(
        "{}\r\n{YOUR_TURN}\r\n{}",
        begin("Reversi", "ada"),
        result("WIN", "Client disconnected")
    ));
    assert_eq!(server.next(), challenge);

    // Only White's moves are legal here, so the first game's answer would be caught.
    let answer = server.ask(&format!(
        "{}\r\n{}\r\n{YOUR_TURN}",
        begin("Reversi", "bo"),
        moved("bo", "19")
    ));
    assert!(
        ["move 18", "move 20", "move 34"].contains(&answer.as_str()),
        "{answer}"
    );
    drop(server);
    let run = run.join().unwrap();
    assert!(
        run.exits(1)
            .stderr
            .contains("connection to the server was lost. The game so far is saved in")
    );
    assert!(scratch.read("games/0002-bo-ada.sgf").contains(";B[d3]"));
}

#[test]
fn a_refused_login_is_an_error() {
    let scratch = Scratch::new();
    let (mut server, run) = client("--game tictactoe", "", &scratch);
    server.send("ERR Duplicate name exists");
    run.join().unwrap().refuses("Duplicate name exists");
    gomaze("connect 127.0.0.1:1 --name 'a\"b' --game go", "").refuses("no quotes");
}
