//! Lines from a socket, of bounded length.

use std::io::{BufReader, Read};

pub(super) const MAX_LINE_BYTES: usize = 16 << 10;

#[derive(Debug, PartialEq, Eq)]
pub(super) struct TooLong;

/// Each line, trimmed, whether CR, LF or both end it. Blank ones are given too, so that a reader
/// can count them. It stops at the end of the stream, and drops a last line that was never finished.
pub(super) fn lines(
    stream: impl Read,
    limit: usize,
) -> impl Iterator<Item = Result<String, TooLong>> {
    let (mut bytes, mut last) = (BufReader::new(stream).bytes(), 0);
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
