//! Lines from a socket, of bounded length.

use std::io::{BufReader, Read};

pub(super) const MAX_LINE_BYTES: usize = 16 << 10;

#[derive(Debug, PartialEq, Eq)]
pub(super) struct TooLong;

/// Each line that is not empty, whether CR, LF or both end it. It stops at the end of the stream,
/// and drops a last line that was never finished.
pub(super) fn lines(
    stream: impl Read,
    limit: usize,
) -> impl Iterator<Item = Result<String, TooLong>> {
    let mut bytes = BufReader::new(stream).bytes();
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        while line.len() <= limit {
            match bytes.next()?.ok()? {
                b'\r' | b'\n' if line.trim_ascii().is_empty() => line.clear(),
                b'\r' | b'\n' => {
                    return Some(Ok(String::from_utf8_lossy(line.trim_ascii()).into_owned()));
                }
                byte => line.push(byte),
            }
        }
        Some(Err(TooLong))
    })
}
