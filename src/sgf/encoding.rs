//! Finds a file's encoding. It must be known before the brackets can be found, because in
//! Shift_JIS and GBK the second byte of a character can be `\` or `]`.

use encoding_rs::{Encoding, GBK, SHIFT_JIS, UTF_8, WINDOWS_1252};

use super::{Collection, read};
use crate::util::{InputError, encoding};

/// Properties that only the first node of a game has.
const ROOT_PROPERTIES: [&[u8]; 7] = [b"CA[", b"FF[", b"GM[", b"SZ[", b"AP[", b"PB[", b"PW["];

impl Collection {
    pub fn read(bytes: &[u8]) -> Result<Self, InputError> {
        if let Some(encoding) = encoding::unicode_encoding(bytes) {
            return parse(bytes, encoding);
        }
        // A collection is often several files joined together, each in its own encoding.
        let games = split_games(bytes);
        let is_unnamed = |game: &&[u8]| str::from_utf8(game).is_err() && declared(game).is_none();
        let unnamed: Vec<&[u8]> = games.iter().copied().filter(is_unnamed).collect();
        let guess = encoding::guess_encoding(&unnamed.concat());
        let mut text = String::new();
        let mut is_lossy = false;
        for game in games {
            let (part, had_errors) = best_encoding(game, guess).decode_without_bom_handling(game);
            text += &part;
            is_lossy |= had_errors;
        }
        let tree = read::parse(encoding::unify_line_ends(text.into()).into_owned())?;
        Ok(Self {
            is_lossy: tree.is_lossy || is_lossy,
            is_recoded: true,
            ..tree
        })
    }
}

fn parse(bytes: &[u8], encoding: &'static Encoding) -> Result<Collection, InputError> {
    let (text, _, had_errors) = encoding.decode(bytes);
    let tree = read::parse(encoding::unify_line_ends(text).into_owned())?;
    Ok(Collection {
        is_lossy: tree.is_lossy || had_errors,
        ..tree
    })
}

/// Splits a collection before each `(;` that opens a root node. This is safe before decoding,
/// because no legacy encoding uses the byte of `(` as half of a character.
fn split_games(bytes: &[u8]) -> Vec<&[u8]> {
    let opens_game = |&at: &usize| {
        let is_root = || {
            let node = bytes[at + 1..]
                .trim_ascii_start()
                .strip_prefix(b";")
                .unwrap_or_default();
            let node = node.split(|&byte| byte == b';').next().unwrap_or_default();
            node.windows(3).any(|name| ROOT_PROPERTIES.contains(&name))
        };
        bytes[at] == b'(' && bytes[..at].trim_ascii_end().ends_with(b")") && is_root()
    };
    let cuts: Vec<usize> = [0]
        .into_iter()
        .chain((0..bytes.len()).filter(opens_game))
        .chain([bytes.len()])
        .collect();
    cuts.windows(2).map(|cut| &bytes[cut[0]..cut[1]]).collect()
}

/// Chooses the encoding of one game by parsing the game in each candidate. `CA` and the detector's
/// guess are not enough: `CA` is often wrong, and a short name is too little for the detector. A
/// wrong encoding can hide a `]` and so lose the moves after it. So the encoding that finds the
/// most properties wins, and after that one that decodes every byte.
fn best_encoding(game: &[u8], guess: &'static Encoding) -> &'static Encoding {
    if str::from_utf8(game).is_ok() {
        return UTF_8;
    }
    let stated = declared(game);
    let score = |encoding: &&'static Encoding| {
        let tree = parse(game, encoding).ok()?;
        let properties: usize = tree.nodes.iter().map(|node| node.properties.len()).sum();
        Some((properties, !tree.is_lossy || stated == Some(UTF_8)))
    };
    let guess = if stated.is_some() {
        encoding::guess_encoding(game)
    } else {
        guess
    };
    // In a tie `max_by_key` takes the last, so the most likely encoding comes last.
    let candidates = [WINDOWS_1252, GBK, SHIFT_JIS, guess]
        .into_iter()
        .chain(stated);
    candidates.max_by_key(score).unwrap_or(guess)
}

/// The encoding that a `CA` property names.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = bytes.windows(3).position(|window| window == b"CA[")? + 3;
    let label = bytes[start..].split(|&byte| byte == b']').next()?;
    Encoding::for_label_no_replacement(label).filter(|encoding| encoding.is_ascii_compatible())
}
