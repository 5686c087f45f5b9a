//! Text as people save it, and errors that point into it.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// What is wrong with a file, where, and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError {
    pub(crate) cause: String,
    pub(crate) remedy: Option<String>,
    pub(crate) place: Option<Box<Place>>,
}

/// The line that an error is about, kept so that it can be shown with a caret.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub line: usize,
    pub column: usize,
    /// The line or, of a very long one, the part round the fault.
    pub text: String,
    /// The offending bytes of `text`.
    pub span: Range<usize>,
}

/// The line and column at intervals through one text, worked out when first needed.
#[derive(Clone, Debug, Default)]
pub(crate) struct LineIndex(OnceLock<Vec<(usize, usize)>>);

impl LineIndex {
    const INTERVAL: usize = 1024;

    fn line_and_column(&self, source: &str, offset: usize) -> (usize, usize) {
        let advance = |(mut line, mut column): (usize, usize), bytes: &[u8]| {
            for &byte in bytes {
                let continues_a_character = byte & 0xC0 == 0x80;
                match byte {
                    b'\n' => (line, column) = (line + 1, 1),
                    _ => column += usize::from(!continues_a_character),
                }
            }
            (line, column)
        };
        let (bytes, nearest) = (source.as_bytes(), offset / Self::INTERVAL);
        let places = || {
            let mut places = vec![(1, 1)];
            for chunk in bytes.chunks(Self::INTERVAL) {
                places.push(advance(places[places.len() - 1], chunk));
            }
            places
        };
        let known = if nearest == 0 { (1, 1) } else { self.0.get_or_init(places)[nearest] };
        advance(known, &bytes[nearest * Self::INTERVAL..offset])
    }
}

impl InputError {
    /// The bytes of a line that are kept on each side of a fault.
    const MOST_SHOWN: usize = 400;

    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), remedy: None, place: None }
    }

    /// Points the error at a range of bytes in `source`.
    pub(crate) fn at(self, source: &str, span: Range<usize>) -> Self {
        let seen =
            &source[..source.ceil_char_boundary(span.start.saturating_add(2 * Self::MOST_SHOWN))];
        self.at_indexed(seen, &LineIndex::default(), span)
    }

    /// Like [`InputError::at`], for a file that may have many faults: each costs the same, however
    /// far in it is and however long its line.
    pub(crate) fn at_indexed(
        mut self,
        source: &str,
        index: &LineIndex,
        span: Range<usize>,
    ) -> Self {
        let start = source.floor_char_boundary(span.start);
        let (line, column) = index.line_and_column(source, start);
        let before =
            &source[source.floor_char_boundary(start.saturating_sub(Self::MOST_SHOWN))..start];
        let after = &source[start..source.ceil_char_boundary(start + Self::MOST_SHOWN)];
        let before = before.rsplit_once('\n').map_or(before, |(_, line)| line);
        let after = after.split_once('\n').map_or(after, |(line, _)| line);
        let length = after.ceil_char_boundary(span.end.saturating_sub(start));
        let (text, span) = ([before, after].concat(), before.len()..before.len() + length);
        self.place = Some(Box::new(Place { line, column, text, span }));
        self
    }

    /// Points the error at `part`, which is a slice of `source`.
    pub(crate) fn on(self, source: &str, part: &str) -> Self {
        let start = offset_in(source, part);
        self.at(source, start..start + part.len())
    }

    pub(crate) fn remedy(mut self, remedy: impl Into<String>) -> Self {
        self.remedy = Some(remedy.into());
        self
    }

    /// A TOML syntax or type error, at its place.
    pub(crate) fn from_toml(source: &str, error: &toml::de::Error) -> Self {
        Self::new(error.message()).at(source, error.span().unwrap_or(0..0))
    }

    /// The line and column of the fault, counted from 1, if it has one place.
    pub fn line_and_column(&self) -> Option<(usize, usize)> {
        self.place.as_ref().map(|place| (place.line, place.column))
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((line, column)) = self.line_and_column() {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.cause)?;
        self.remedy.iter().try_for_each(|remedy| write!(f, "; {remedy}"))
    }
}

impl std::error::Error for InputError {}

/// Where `part`, a slice of `whole`, begins in it.
pub(crate) fn offset_in(whole: &str, part: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

/// Decodes a text file, whatever its encoding and line ends, to text with `\n` line ends.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let encoding = self_evident_encoding(bytes).unwrap_or_else(|| guess_encoding(bytes));
    unify_line_ends(encoding.decode(bytes).0)
}

/// The encoding, if a byte order mark or the bytes themselves leave no doubt.
pub(crate) fn self_evident_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    match (Encoding::for_bom(bytes), bytes) {
        (Some((encoding, _)), _) => Some(encoding),
        (None, [1..=127, 0, 1..=127, 0, ..]) => Some(UTF_16LE),
        (None, [0, 1..=127, 0, 1..=127, ..]) => Some(UTF_16BE),
        _ => std::str::from_utf8(bytes).is_ok().then_some(UTF_8),
    }
}

/// The likeliest legacy encoding.
pub(crate) fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    const ENOUGH_TO_TELL: usize = 1 << 18;
    let first = Encoding::ascii_valid_up_to(bytes).saturating_sub(16);
    let end = bytes.len().min(first + ENOUGH_TO_TELL);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[first..end], end == bytes.len());
    detector.guess(None, Utf8Detection::Deny)
}

pub(crate) fn unify_line_ends(text: Cow<'_, str>) -> Cow<'_, str> {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text }
}

/// Makes outside text safe to show on one line: it can neither end the line nor steer a terminal.
pub(crate) fn one_line(text: &str) -> String {
    let tame = |c: char| match c {
        c if c.is_whitespace() => ' ',
        '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FFFE}' | '\u{FFFF}' => '\u{FFFD}',
        c if c.is_control() => '\u{FFFD}',
        c => c,
    };
    text.trim().chars().map(tame).collect()
}

/// The start of a piece of outside text, in quotes, for a message.
pub(crate) fn quote(text: &str) -> String {
    const LONGEST: usize = 40;
    let start: String = text.chars().take(LONGEST).collect();
    format!("\"{}{}\"", one_line(&start), if start.len() < text.len() { "…" } else { "" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_decodes_alike() {
        let utf16 = |text: &str, to_bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(to_bytes).collect()
        };
        for bytes in [
            "ab ●\r\nc\r".as_bytes().to_vec(),
            "\u{FEFF}ab ●\nc\n".as_bytes().to_vec(),
            utf16("\u{FEFF}ab ●\r\nc\r\n", u16::to_le_bytes),
            utf16("\u{FEFF}ab ●\nc\n", u16::to_be_bytes),
            utf16("ab ●\nc\n", u16::to_le_bytes),
        ] {
            assert_eq!(decode(&bytes), "ab ●\nc\n");
        }
        assert_eq!(decode(b"name = 'Caf\xE9 cr\xE8me'"), "name = 'Café crème'");
    }

    #[test]
    fn columns_count_characters() {
        let error = InputError::new("bad").at("a\n●●x\nb", 8..99).remedy("mend it");
        assert_eq!(error.to_string(), "line 2, column 3: bad; mend it");
    }

    #[test]
    fn the_index_agrees_with_counting_from_the_top() {
        let (source, index) =
            (["é●x".repeat(700), "\n\nab\n".repeat(300)].concat().repeat(2), LineIndex::default());
        for (offset, c) in source.char_indices() {
            let place =
                InputError::new("").at_indexed(&source, &index, offset..offset + 1).place.unwrap();
            let lines: Vec<&str> = source[..offset].split('\n').collect();
            assert_eq!(
                (place.line, place.column),
                (lines.len(), lines[lines.len() - 1].chars().count() + 1)
            );
            assert_eq!(place.text[place.span], c.to_string().replace('\n', ""));
            assert!(place.text.len() < 1000);
        }
    }

    #[test]
    fn outside_text_cannot_steer_a_terminal() {
        assert_eq!(one_line(" a\x1b[2J\r\nb\u{9b} "), "a\u{FFFD}[2J  b\u{FFFD}");
    }
}
