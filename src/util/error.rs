//! Errors that point into a file.

use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;

use super::offset_in;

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
        let known = if nearest == 0 {
            (1, 1)
        } else {
            self.0.get_or_init(places)[nearest]
        };
        advance(known, &bytes[nearest * Self::INTERVAL..offset])
    }
}

impl InputError {
    /// The bytes of a line that are kept on each side of a fault.
    const MAX_SHOWN: usize = 400;

    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self {
            cause: cause.into(),
            remedy: None,
            place: None,
        }
    }

    /// Points the error at a range of bytes in `source`.
    pub(crate) fn at(self, source: &str, span: Range<usize>) -> Self {
        let seen =
            &source[..source.ceil_char_boundary(span.start.saturating_add(2 * Self::MAX_SHOWN))];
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
            &source[source.floor_char_boundary(start.saturating_sub(Self::MAX_SHOWN))..start];
        let after = &source[start..source.ceil_char_boundary(start + Self::MAX_SHOWN)];
        let before = before.rsplit_once('\n').map_or(before, |(_, line)| line);
        let after = after.split_once('\n').map_or(after, |(line, _)| line);
        let length = after.ceil_char_boundary(span.end.saturating_sub(start));
        let (text, span) = (
            [before, after].concat(),
            before.len()..before.len() + length,
        );
        self.place = Some(Box::new(Place {
            line,
            column,
            text,
            span,
        }));
        self
    }

    /// Points the error at `part`, which is a slice of `source`.
    pub(crate) fn on(self, source: &str, part: &str) -> Self {
        let start = offset_in(source, part);
        self.at(source, start..start + part.len())
    }

    /// For an error that was placed in a line on its own: says which line of the file that is.
    #[cfg(feature = "cli")]
    pub(crate) fn in_line(mut self, line: usize) -> Self {
        self.place.iter_mut().for_each(|place| place.line = line);
        self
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
        self.remedy
            .iter()
            .try_for_each(|remedy| write!(f, "; {remedy}"))
    }
}

impl std::error::Error for InputError {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters() {
        let error = InputError::new("bad")
            .at("a\n●●x\nb", 8..99)
            .remedy("mend it");
        assert_eq!(error.to_string(), "line 2, column 3: bad; mend it");
    }

    #[test]
    fn the_index_agrees_with_counting_from_the_top() {
        let (source, index) = (
            ["é●x".repeat(700), "\n\nab\n".repeat(300)]
                .concat()
                .repeat(2),
            LineIndex::default(),
        );
        for (offset, c) in source.char_indices() {
            let place = InputError::new("")
                .at_indexed(&source, &index, offset..offset + 1)
                .place
                .unwrap();
            let lines: Vec<&str> = source[..offset].split('\n').collect();
            assert_eq!(
                (place.line, place.column),
                (lines.len(), lines[lines.len() - 1].chars().count() + 1)
            );
            assert_eq!(place.text[place.span], c.to_string().replace('\n', ""));
            assert!(place.text.len() < 1000);
        }
    }
}
