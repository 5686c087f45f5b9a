//! An entry point to each parser, for `tests/fuzz`. Each takes any bytes and must neither panic nor
//! hang.

use std::sync::atomic::AtomicBool;

use crate::agent::{Mcts, RandomPlayer, Weights, erase};
use crate::app::gtp::{Request, Server};
use crate::game::go::Go;
use crate::game::{Game, GameKind, Setup, typed};
use crate::maze::{Draft, Maze, Radius, ReadOptions, Scenario, Spaces};
use crate::record::Record;
use crate::search::marking::{self, Marker};
use crate::search::trace::Trace;
use crate::search::{Audit, Variant};
use crate::session::Player;

/// Each reader, by name.
pub const READERS: [(&str, fn(&[u8])); 6] = [
    ("maze", |bytes| maze(bytes, &ReadOptions::default())),
    ("flags", maze_with_flags),
    ("scenario", |bytes| drop(Scenario::read_all(bytes))),
    ("sgf", sgf),
    ("gtp", gtp),
    ("words", words),
];

/// Checks that any maze that can be read is the same after it is saved as TOML and read again. For
/// a ROS map, the input is the YAML file, a form feed, and then the picture.
fn maze(bytes: &[u8], options: &ReadOptions) {
    let has_picture = bytes.starts_with(b"image");
    let split = bytes.iter().position(|&byte| has_picture && byte == 0x0C);
    let (file, picture) = split.map_or((bytes, bytes), |at| (&bytes[..at], &bytes[at + 1..]));
    let draft = Draft::read_with(file, options, &|_| Ok(picture.to_vec()));
    let Ok(maze) = draft.and_then(Maze::completing) else {
        return;
    };
    let toml = maze.to_toml();
    let again: Maze = toml
        .parse()
        .unwrap_or_else(|error| panic!("{error}\n{toml}"));
    assert_eq!(
        (again.size(), again.start(), again.goals()),
        (maze.size(), maze.start(), maze.goals())
    );
    assert!(
        maze.size()
            .points()
            .all(|point| again.cost_f64(point) == maze.cost_f64(point)),
        "{toml}"
    );
}

/// The last byte chooses the flags, so that a maze file is a useful seed.
fn maze_with_flags(bytes: &[u8]) {
    let Some((flags, bytes)) = bytes.split_last() else {
        return;
    };
    let has = |bit: u8| flags >> bit & 1 == 1;
    let list = |bit, marks: &[&str]| {
        marks
            .iter()
            .filter(|_| has(bit))
            .map(|&mark| mark.to_owned())
            .collect()
    };
    let options = ReadOptions {
        any_goal: has(0),
        costs: has(1),
        walls: list(2, &["0", "W"]),
        floors: list(3, &["O", "-1"]),
        spaces: has(4).then_some(if has(5) { Spaces::Floor } else { Spaces::Gaps }),
        index: has(6).then_some(2),
        radius: has(7).then_some(Radius::Points(1.5)),
        ..ReadOptions::default()
    };
    maze(bytes, &options);
}

/// Checks that any record that can be read has as many moves after it is written and read again.
fn sgf(bytes: &[u8]) {
    let Ok(record) = Record::from_sgf(bytes, 1) else {
        return;
    };
    let again = Record::from_sgf(record.to_sgf().as_bytes(), 1);
    assert_eq!(
        again.map(|again| again.entries().len()),
        Ok(record.entries().len())
    );
    record.position(record.entries().len() / 2);
    record.marked_count();
    (0..=record.entries().len().min(3))
        .for_each(|moves| drop((record.variations(moves), record.markup(moves))));
}

/// Checks that every reply is exactly one GTP success or failure. Commands that read a file or
/// think for long are left out.
fn gtp(bytes: &[u8]) {
    let game = GameKind::Go
        .start(&Setup::default())
        .expect("the default is valid");
    let mut server = Server::new(
        game,
        None,
        Box::new(RandomPlayer::new(1)),
        erase(Mcts::<Go>::new(1)),
    );
    for request in String::from_utf8_lossy(bytes)
        .lines()
        .filter_map(Request::parse)
    {
        let slow = ["sgf", "final_", "analyze", "cleanup"];
        if !slow.iter().any(|word| request.command.contains(word)) {
            server.execute(&request, &AtomicBool::new(true), &|reply| {
                assert!(
                    reply.starts_with(['=', '?']) && reply.find("\n\n") == Some(reply.len() - 2)
                );
            });
        }
    }
}

/// Tries the parsers of short texts: players, algorithms, paths, styles, positions, moves and the
/// match protocol's events.
fn words(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    if let Ok(player) = text.parse::<Player>() {
        assert!(player.to_string().parse::<Player>().is_ok());
    }
    crate::app::online::Event::read(&text);
    let maze: Maze = "..G\n.#.\nS..".parse().expect("the maze is valid");
    for variant in Variant::list(&text).unwrap_or_default().iter().take(2) {
        drop((Trace::of(variant, &maze, 50), Audit::of(variant, &maze)));
    }
    if let Ok(claim) = marking::read(&text, &maze, false) {
        Marker::new(&maze).mark(&claim);
    }
    for &kind in GameKind::ALL {
        let mut game = kind.start(&Setup::default()).expect("the default is valid");
        typed!(&game, |_game: G| drop(Weights::<G>::from_toml(bytes)));
        let (position, moves) = text.split_once(';').unwrap_or(("", &text));
        drop(game.set_position(position));
        for word in moves.split_whitespace() {
            if let Ok(mv) = game.parse_move(word) {
                game.play(mv);
            }
        }
    }
}
