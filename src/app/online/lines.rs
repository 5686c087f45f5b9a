//! Reads lines from a socket, with a limit on their length.

use std::io::{BufReader, Read};

pub(super) const MAX_LINE_BYTES: usize = 16 << 10;

#[derive(Debug, PartialEq, Eq)]
pub(super) struct TooLong;

/// Returns each line, trimmed. A line may end in CR, LF or both. Blank lines are returned too, so
/// that the rate limit counts them. It stops at the end of the stream, and drops a last line that
/// was never finished.
pub(super) fn lines(
    stream: impl Read,
    limit: usize,
) -> impl Iterator<Item = Result<String, TooLong>> {
    let mut bytes = BufReader::new(stream).bytes();
    let mut last = 0;
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        while line.len() <= limit {
            let byte = bytes.next()?.ok()?;
            let follows_return = std::mem::replace(&mut last, byte) == b'\r';
            match byte {
                b'\n' if follows_return => {}
                b'\r' | b'\n' => {
                    return Some(Ok(String::from_utf8_lossy(line.trim_ascii()).into_owned()));
                }
                byte => line.push(byte),
            }
        }
        Some(Err(TooLong))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_blank_line_counts_and_half_of_a_line_end_does_not() {
        let read: Result<Vec<_>, _> = lines(&b"a\r\n\n \r\rb\nc"[..], 9).collect();
        assert_eq!(read.unwrap(), ["a", "", "", "", "b"]);
    }
}
