//! Othello in Portable Game Notation, as Edax and conversions of the WTHOR database write it. A
//! game is a list of tags such as `[Black "Ann"]`, and then its numbered moves.

use std::collections::BTreeMap;

use super::Importer;
use super::othello_text::{has_content, is_pass, play_forced_pass};
use crate::game::othello::{Othello, transcript_words};
use crate::game::{BoardSetup, Game, GameKind};
use crate::record::GameResult;
use crate::sgf::NodeId;
use crate::util::{InputError, quote};

/// The tags that SGF has a property for.
const TAGS: [(&str, &str); 8] = [
    ("Event", "EV"),
    ("Site", "PC"),
    ("Date", "DT"),
    ("Round", "RO"),
    ("Black", "PB"),
    ("White", "PW"),
    ("BlackElo", "BR"),
    ("WhiteElo", "WR"),
];

pub(super) fn recognises(head: &str) -> bool {
    let first = head.lines().find(has_content).unwrap_or_default();
    split_tag(first.trim_start()).is_some()
}

pub(super) fn read(importer: &mut Importer) -> Result<(), InputError> {
    let mut rest = importer.source.trim_start();
    while !rest.is_empty() {
        importer.begin(GameKind::Othello, 8, &rest[..0])?;
        let start = read_tags(importer, &mut rest)?;
        read_moves(importer, &mut rest, start)?;
    }
    Ok(())
}

/// Splits off the tag that begins this text, and returns its name, its value and what follows it.
fn split_tag(text: &str) -> Option<(&str, &str, &str)> {
    let inside = text.strip_prefix('[')?.trim_start();
    let (name, after) = inside.split_at(inside.find(|c: char| !c.is_alphanumeric() && c != '_')?);
    if !name.starts_with(char::is_alphabetic) {
        return None;
    }
    let value = after.trim_start().strip_prefix('"')?;
    value
        .match_indices(['"', '\n'])
        .take_while(|&(_, mark)| mark == "\"")
        .find_map(|(end, _)| {
            let rest = value[end + 1..].trim_start().strip_prefix(']')?;
            Some((name, &value[..end], rest))
        })
}

/// Skips white space, and the lines that are meant for other programs.
fn skip_blanks(rest: &mut &str) {
    *rest = rest.trim_start();
    while rest.starts_with(['%', '#']) {
        *rest = rest[rest.find('\n').unwrap_or(rest.len())..].trim_start();
    }
}

/// Reads a game's tags, and returns the position that it starts from.
fn read_tags<'a>(importer: &mut Importer<'a>, rest: &mut &'a str) -> Result<Othello, InputError> {
    let mut start = Othello::default();
    let mut has_event = false;
    skip_blanks(rest);
    while rest.starts_with('[') {
        let (name, value, after) = split_tag(rest).ok_or_else(|| {
            importer
                .error(&rest[..1], "this is not a tag")
                .remedy("write a tag as in [Black \"Ann\"]")
        })?;
        match name {
            // The game before this one has tags but no moves.
            "Event" if has_event => break,
            "Event" => has_event = true,
            "Result" => importer.set_info("RE", result(value).unwrap_or_default()),
            "FEN" => {
                let marks = marks_of_fen(value)
                    .filter(|marks| start.read_position(marks, GameKind::Othello).is_ok());
                importer.set_othello_position(&marks.ok_or_else(|| {
                    importer
                        .error(value, "this is not a position of Othello")
                        .remedy("write rows 8 to 1 as in 8/8/8/3pP3/3Pp3/8/8/8 b, with p for Black")
                })?)?;
            }
            _ => {}
        }
        if let Some((_, property)) = TAGS.iter().find(|tag| tag.0 == name && value != "?") {
            importer.set_info(property, value.replace("\\\"", "\"").replace("\\\\", "\\"));
        }
        *rest = after;
        skip_blanks(rest);
    }
    Ok(start)
}

/// Turns Edax's Forsyth-Edwards notation into a mark for each square and one for the side to play.
fn marks_of_fen(fen: &str) -> Option<String> {
    let mut fields = fen.split_whitespace();
    let mut marks = String::new();
    for row in fields.next()?.rsplit('/') {
        let row_end = marks.len() + 8;
        for mark in row.chars() {
            marks += match mark {
                'p' => "X",
                'P' => "O",
                _ => "--------".get(..mark.to_digit(10)? as usize)?,
            };
        }
        if marks.len() != row_end {
            return None;
        }
    }
    match fields.next()? {
        "b" => Some(marks + "X"),
        "w" => Some(marks + "O"),
        _ => None,
    }
}

/// Makes an SGF result from one that gives Black first, in discs (`33-31`) or in games (`1-0`).
fn result(text: &str) -> Option<String> {
    Some(match text.split_once('-')? {
        ("1", "0") => "B+".to_owned(),
        ("0", "1") => "W+".to_owned(),
        ("1/2", "1/2") => "0".to_owned(),
        (black, white) => {
            let discs = |text: &str| text.trim().parse::<u8>().ok().map(f64::from);
            GameResult::Counted(discs(black)? - discs(white)?).to_string()
        }
    })
}

/// A position, and the node of the move that led to it.
#[derive(Clone, Copy)]
struct Place {
    game: Othello,
    node: NodeId,
}

/// Reads moves, comments and variations, up to the next game.
fn read_moves<'a>(
    importer: &mut Importer<'a>,
    rest: &mut &'a str,
    game: Othello,
) -> Result<(), InputError> {
    let (root, _) = importer.last.expect("a game has begun");
    let mut current = Place { game, node: root };
    // A variation takes the place of the last move, so it begins at the place before that move.
    let mut previous: Option<Place> = None;
    let mut open_variations = Vec::new();
    let mut comments: BTreeMap<NodeId, String> = BTreeMap::new();
    let mut is_over = false;
    while !rest.is_empty() && !rest.starts_with('[') {
        let token = next_token(rest).ok_or_else(|| {
            importer
                .error(&rest[..1], "this comment is never closed")
                .remedy("end it with }")
        })?;
        if let Some(text) = token.strip_prefix(['{', ';']) {
            let comment = comments.entry(current.node).or_default();
            *comment += text.strip_suffix('}').unwrap_or(text).trim();
            *comment += "\n";
        } else if is_over {
            // The next game has no tags.
            break;
        } else if token == "(" {
            let branch = previous.take().ok_or_else(|| {
                importer
                    .error(token, "this variation follows no move")
                    .remedy("put it after the move that it replaces")
            })?;
            open_variations.push((token, branch, current));
            current = branch;
        } else if token == ")" {
            let (_, branch, resumed) = open_variations.pop().ok_or_else(|| {
                let error = importer.error(token, "this closes no variation");
                error.remedy("remove it")
            })?;
            previous = Some(branch);
            current = resumed;
        } else if token == "*" || result(token).is_some() {
            is_over = open_variations.is_empty();
            if is_over && importer.root().get("RE").is_none() {
                importer.set_info("RE", result(token).unwrap_or_default());
            }
        } else if !token.starts_with('$') {
            // `$1`, `!` and `?` are an annotator's opinions of a move.
            for word in transcript_words(token.trim_end_matches(['!', '?'])) {
                if !is_pass(word) {
                    previous = Some(current);
                    play(importer, &mut current, word)?;
                }
            }
        }
        *rest = &rest[token.len()..];
        skip_blanks(rest);
    }
    if let Some((bracket, ..)) = open_variations.pop() {
        let error = importer.error(bracket, "this variation is never closed");
        return Err(error.remedy("end it with )"));
    }
    for (node, comment) in comments {
        importer.tree[node].set("C", comment.trim());
    }
    Ok(())
}

/// The comment, bracket or word that begins this text; `None` for a comment that never ends.
fn next_token(text: &str) -> Option<&str> {
    let ends_word = |c: char| c.is_whitespace() || "{;()[".contains(c);
    let length = match text.chars().next()? {
        '{' => text.find('}')? + 1,
        ';' => text.find('\n').unwrap_or(text.len()),
        '(' | ')' => 1,
        _ => text.find(ends_word).unwrap_or(text.len()),
    };
    Some(&text[..length])
}

/// Adds a move as the last variation at a place, and goes on to the place after it.
fn play(importer: &mut Importer, place: &mut Place, word: &str) -> Result<(), InputError> {
    let square = word.to_ascii_lowercase();
    if !matches!(square.as_bytes(), [b'a'..=b'h', b'1'..=b'8']) {
        return Err(importer
            .error(word, format!("{} is not a square", quote(word)))
            .remedy("gomaze reads PGN for Othello, whose moves are written as in F5"));
    }
    play_forced_pass(&mut place.game);
    importer.last = importer.last.map(|(root, _)| (root, place.node));
    let node = importer.play(place.game.to_play(), &square, word)?;
    // The tree puts a new node first among its parent's children.
    importer.tree[place.node].children.rotate_left(1);
    place.node = node;
    // An illegal move is reported when its game is replayed, so the file's other games still open.
    if let Ok(mv) = place.game.parse_move(&square) {
        place.game.play(mv);
    }
    Ok(())
}
