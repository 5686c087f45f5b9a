//! How games, moves, names and events are written in the protocol.

use std::collections::HashMap;
use std::fmt::Display;

use crate::game::{AnyGame, AnyMove, Game, GameKind, MoveError};
use crate::util::{one_line, quote};

/// The protocol's name for each game. Go is our own extension.
pub(super) const GAMES: [(&str, GameKind); 3] = [
    ("Reversi", GameKind::Othello),
    ("Tic-tac-toe", GameKind::TicTacToe),
    ("Go", GameKind::Go),
];

// The comments on a result that say how the game ended.
pub(super) const ILLEGAL_MOVE: &str = "Illegal move";
pub(super) const FORFEITED: &str = "Player forfeited match";
pub(super) const OUT_OF_TIME: &str = "Turn timelimit reached";

/// The sender of the server's own messages, whose name no player may take.
pub(super) const SERVER_NAME: &str = "The server";
/// How the server's last message to a tournament's players begins.
pub(super) const TOURNAMENT_OVER: &str = "The tournament is over.";

const MAX_NAME_CHARS: usize = 64;

/// The keys that the client reads in events.
const KEYS: [&str; 16] = [
    "PLAYERTOMOVE",
    "GAMETYPE",
    "OPPONENT",
    "PLAYER",
    "MOVE",
    "DETAILS",
    "PLAYERONESCORE",
    "PLAYERTWOSCORE",
    "COMMENT",
    "CHALLENGER",
    "CHALLENGENUMBER",
    "TURNTIME",
    "SIZE",
    "KOMI",
    "PLAYERNAME",
    "MESSAGE",
];
/// Misspelled keys that some servers send, each with the correct key.
const MISSPELLINGS: [(&str, &str); 3] = [
    ("GAMTYPE", "GAMETYPE"),
    ("PLATERTOMOVE", "PLAYERTOMOVE"),
    ("PLAYTERTOMOVE", "PLAYERTOMOVE"),
];

pub(crate) fn wire_name(kind: GameKind) -> Option<&'static str> {
    GAMES.iter().find(|game| game.1 == kind).map(|game| game.0)
}

/// Parses the name of a game, in the protocol's spelling (`Reversi`) or in ours (`othello`).
pub(crate) fn game_named(name: &str) -> Result<GameKind, String> {
    let is_meant = |(wire, kind): &&(&str, GameKind)| {
        wire.eq_ignore_ascii_case(name) || kind.name().eq_ignore_ascii_case(name)
    };
    let unknown = || {
        format!(
            "{} is not played online; choose from othello (Reversi), tictactoe, go",
            quote(name)
        )
    };
    GAMES
        .iter()
        .find(is_meant)
        .map(|game| game.1)
        .ok_or_else(unknown)
}

/// The protocol escapes nothing, so a name must not be able to end its line or its quotes.
pub(crate) fn check_name(name: &str) -> Result<String, String> {
    if name.is_empty() || name.chars().count() > MAX_NAME_CHARS || name != sanitized(name) {
        return Err(format!(
            "a name has 1 to {MAX_NAME_CHARS} characters, and no quotes or control characters"
        ));
    }
    let letters = |name: &str| {
        name.to_lowercase()
            .replace(|c: char| !c.is_alphanumeric(), "")
    };
    if letters(name) == letters(SERVER_NAME) {
        return Err("that name is the server's own".to_owned());
    }
    Ok(name.to_owned())
}

/// Makes untrusted text safe to put between quotes: one line, with no `"`, of limited length.
pub(super) fn sanitized(text: &str) -> String {
    one_line(text).replace('"', "'").chars().take(200).collect()
}

/// Writes a move as the index of its cell, or as `pass`.
pub(super) fn write_move(game: &AnyGame, mv: AnyMove) -> String {
    game.points_placed(mv)
        .first()
        .map_or("pass".to_owned(), |&point| {
            game.board_size().index(point).to_string()
        })
}

pub(super) fn read_move(game: &AnyGame, text: &str) -> Result<AnyMove, MoveError> {
    let size = game.board_size();
    match text
        .trim()
        .parse()
        .ok()
        .filter(|&index| index < size.area())
    {
        Some(index) => game.parse_move(&game.shape().point_name(size, size.point(index))),
        None if game.ends_by_agreement() && text.trim().eq_ignore_ascii_case("pass") => {
            game.parse_move("pass")
        }
        None => Err(MoveError::new(format!(
            "{} is not a cell of the board",
            quote(text)
        ))),
    }
}

/// A line such as `SVR GAME MOVE {PLAYER: "ada", MOVE: "19"}`.
pub(super) fn write_event(kind: &str, fields: &[(&str, &dyn Display)]) -> String {
    let fields: Vec<String> = fields
        .iter()
        .map(|(key, value)| format!("{key}: \"{}\"", sanitized(&value.to_string())))
        .collect();
    format!("SVR {kind} {{{}}}", fields.join(", "))
}

pub(super) fn write_list<'a>(kind: &str, names: impl Iterator<Item = &'a str>) -> String {
    format!(
        "SVR {kind} [{}]",
        names
            .map(|name| format!("\"{name}\""))
            .collect::<Vec<_>>()
            .join(", ")
    )
}

/// An event as a client reads it.
#[derive(Debug)]
pub(crate) struct Event<'a> {
    /// The words between `SVR` and the map, such as `GAME MOVE`.
    pub kind: &'a str,
    fields: HashMap<&'static str, &'a str>,
}

impl<'a> Event<'a> {
    /// A value may hold quotes, commas and braces, so it runs up to the next known key.
    pub fn read(line: &'a str) -> Option<Self> {
        let rest = line.strip_prefix("SVR ")?;
        let (kind, map) = rest.split_once('{').unwrap_or((rest, ""));
        let map = map.trim_end().strip_suffix('}').unwrap_or(map);
        let spellings = KEYS.iter().map(|&key| (key, key)).chain(MISSPELLINGS);
        let begins_a_field = |at: usize| {
            let before = map[..at].trim_end();
            before.is_empty()
                || before
                    .strip_suffix(',')
                    .is_some_and(|value| value.trim_end().ends_with('"') || !value.contains('"'))
        };
        let mut starts: Vec<(usize, usize, &'static str)> = spellings
            .flat_map(|(written, key)| {
                map.match_indices(written)
                    .map(move |(at, _)| (at, at + written.len(), key))
            })
            .filter(|&(at, end, _)| map[end..].starts_with(':') && begins_a_field(at))
            .collect();
        starts.sort_unstable();
        let ends = starts.iter().skip(1).map(|next| next.0).chain([map.len()]);
        let field = |(&(_, colon, key), end): (&(usize, usize, &'static str), usize)| {
            let value = map[colon + 1..end].trim().trim_end_matches(',').trim_end();
            (
                key,
                value
                    .strip_prefix('"')
                    .and_then(|value| value.strip_suffix('"'))
                    .unwrap_or(value),
            )
        };
        Some(Self {
            kind: kind.trim(),
            fields: starts.iter().zip(ends).map(field).collect(),
        })
    }

    /// A field's value; empty if the event lacks it.
    pub fn get(&self, key: &str) -> &'a str {
        self.fields.get(key).copied().unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn events_are_read_in_every_spelling() {
        let event = Event::read(r#"SVR GAME MATCH {OPPONENT: "a "b", {c}", GAMTYPE: "Reversi", PLATERTOMOVE: "MOVE: x"}"#).unwrap();
        assert_eq!(
            [
                event.kind,
                event.get("OPPONENT"),
                event.get("GAMETYPE"),
                event.get("PLAYERTOMOVE")
            ],
            ["GAME MATCH", r#"a "b", {c}"#, "Reversi", "MOVE: x"]
        );
        let bare = Event::read(
            "SVR GAME CHALLENGE {CHALLENGER: bo, GAMETYPE: Reversi, CHALLENGENUMBER: 7}",
        )
        .unwrap();
        assert_eq!(
            [
                bare.get("CHALLENGER"),
                bare.get("CHALLENGENUMBER"),
                bare.get("TURNTIME")
            ],
            ["bo", "7", ""]
        );
    }

    #[test]
    fn outside_text_cannot_forge_a_field_or_a_line() {
        let line = write_event(
            "GAME MOVE",
            &[
                ("MOVE", &"1\", DETAILS: \"\"}\r\nSVR GAME WIN"),
                ("DETAILS", &"Illegal move"),
            ],
        );
        assert!(!line.contains(['\r', '\n']) && line.matches('"').count() == 4);
        assert!(
            ["a\"b", "a\nb", "", " a"]
                .iter()
                .all(|name| check_name(name).is_err())
        );
        assert!(check_name("Groep 7, {de beste}").is_ok());
    }
}
