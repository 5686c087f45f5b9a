//! Finds a file's encoding. It must be known before the brackets can be found, because in
//! Shift_JIS and GBK the second byte of a character can be `\` or `]`.

use encoding_rs::{Encoding, GBK, SHIFT_JIS, UTF_8, WINDOWS_1252};

use super::{Collection, read};
use crate::util::{InputError, encoding};

impl Collection {
    pub fn read(bytes: &[u8]) -> Result<Self, InputError> {
        let read_as = |encoding: &'static Encoding| {
            let (text, _, had_errors) = encoding.decode(bytes);
            let mut collection = read::parse(encoding::unify_line_ends(text).into_owned())?;
            collection.is_lossy |= had_errors;
            Ok(collection)
        };
        if let Some(encoding) = encoding::self_evident_encoding(bytes) {
            return read_as(encoding);
        }
        let stated = declared(bytes);
        let guess = stated.unwrap_or_else(|| encoding::guess_encoding(bytes));
        // A wrong encoding swallows brackets, and with them properties, or leaves bytes undecoded.
        let merit = |read: &Result<Self, InputError>| {
            let properties =
                |tree: &Self| tree.nodes.iter().map(|node| node.properties.len()).sum::<usize>();
            read.as_ref()
                .ok()
                .map(|tree| (properties(tree), !tree.is_lossy || stated == Some(UTF_8)))
        };
        let mut best = read_as(guess);
        for rival in [encoding::guess_encoding(bytes), SHIFT_JIS, GBK, WINDOWS_1252] {
            let rival = read_as(rival);
            if merit(&rival) > merit(&best) {
                best = rival;
            }
        }
        best
    }
}

/// The encoding that a `CA` property names.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = bytes.windows(3).position(|window| window == b"CA[")? + 3;
    let label = bytes[start..].split(|&byte| byte == b']').next()?;
    Encoding::for_label_no_replacement(label).filter(|encoding| encoding.is_ascii_compatible())
}
