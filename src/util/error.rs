//! Errors that point into a file.

use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;

use super::offset_in;

/// What is wrong with a file, where, and what to do about it.
///
/// Where the message about a maze file names an option, such as `wall`, the method of
/// [`ReadOptions`](crate::maze::ReadOptions) with that name sets it, here `with_wall`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError {
    pub(crate) cause: String,
    pub(crate) remedy: Option<String>,
    /// Whether the remedy holds options in braces, which each front end names in its own way.
    pub(crate) has_options: bool,
    pub(crate) place: Option<Box<Place>>,
}

/// The line that an error is about, kept so that it can be shown with a caret.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub line: usize,
    pub column: usize,
    /// The whole line or, if it is very long, the part around the fault.
    pub text: String,
    /// The offending bytes of `text`.
    pub span: Range<usize>,
}

/// The line and column of every 1024th byte of a text, computed when first needed. With it, finding
/// the line of an error does not mean counting from the top of the file.
#[derive(Clone, Debug, Default)]
pub(crate) struct LineIndex(OnceLock<Vec<(usize, usize)>>);

impl LineIndex {
    const INTERVAL: usize = 1024;

    fn line_and_column(&self, source: &str, offset: usize) -> (usize, usize) {
        let advance = |(mut line, mut column): (usize, usize), bytes: &[u8]| {
            for &byte in bytes {
                let continues_a_character = byte & 0xC0 == 0x80;
                match byte {
                    b'\n' => {
                        line += 1;
                        column = 1;
                    }
                    _ => column += usize::from(!continues_a_character),
                }
            }
            (line, column)
        };
        let bytes = source.as_bytes();
        let nearest = offset / Self::INTERVAL;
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
    /// How many bytes of a line are kept on each side of a fault.
    const MAX_SHOWN: usize = 400;

    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self {
            cause: cause.into(),
            remedy: None,
            has_options: false,
            place: None,
        }
    }

    /// Points the error at a range of bytes in `source`.
    pub(crate) fn at(self, source: &str, span: Range<usize>) -> Self {
        let seen =
            &source[..source.ceil_char_boundary(span.start.saturating_add(2 * Self::MAX_SHOWN))];
        self.at_indexed(seen, &LineIndex::default(), span)
    }

    /// Like [`InputError::at`], for a file that may have many faults. Each call takes the same
    /// time, however late in the file the fault is and however long its line is.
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
        let text = [before, after].concat();
        let span = before.len()..before.len() + length;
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

    /// Sets the line number of an error that was found while reading a single line.
    #[cfg(feature = "cli")]
    pub(crate) fn in_line(mut self, line: usize) -> Self {
        self.place.iter_mut().for_each(|place| place.line = line);
        self
    }

    pub(crate) fn remedy(mut self, remedy: impl Into<String>) -> Self {
        self.remedy = Some(remedy.into());
        self.has_options = false;
        self
    }

    /// Adds a remedy that tells the user to set an option. Each option stands in braces, with its
    /// value if it has one: `"add {any_goal}"`, or `"say which with {spaces floor}"`.
    ///
    /// The code that finds a fault does not know whether the option is a flag, a field on a page or
    /// a method. The front end knows, and calls [`InputError::naming_options`].
    pub(crate) fn remedy_with_options(self, remedy: impl Into<String>) -> Self {
        Self {
            has_options: true,
            ..self.remedy(remedy)
        }
    }

    /// Replaces each option in the remedy with the name that your program gives it. `name` gets the
    /// option and, if there is a value, a space and the value: `any_goal`, or `spaces floor`.
    #[must_use]
    pub fn naming_options(self, name: impl Fn(&str) -> String) -> Self {
        match self.worded_remedy(name) {
            Some(remedy) => self.remedy(remedy),
            None => self,
        }
    }

    fn worded_remedy(&self, name: impl Fn(&str) -> String) -> Option<String> {
        let remedy = self.remedy.as_ref()?;
        if !self.has_options {
            return Some(remedy.clone());
        }
        // Every second part stood between braces.
        let parts = remedy.split(['{', '}']).enumerate();
        let worded = parts.map(|(index, part)| match index % 2 {
            0 => part.to_owned(),
            _ => name(part),
        });
        Some(worded.collect())
    }

    /// Converts a TOML syntax or type error, and keeps its place in the file.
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
        match self.worded_remedy(|option| format!("the option `{option}`")) {
            Some(remedy) => write!(f, "; {remedy}"),
            None => Ok(()),
        }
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
    fn each_front_end_names_the_options_in_its_own_way() {
        let error = InputError::new("bad").remedy_with_options("give {index 2} or {costs}");
        assert_eq!(
            error.to_string(),
            "bad; give the option `index 2` or the option `costs`"
        );
        let named = error.naming_options(str::to_uppercase);
        assert_eq!(named.to_string(), "bad; give INDEX 2 or COSTS");
        let plain = InputError::new("bad").remedy("write {}");
        assert_eq!(plain.to_string(), "bad; write {}");
    }

    #[test]
    fn the_index_agrees_with_counting_from_the_top() {
        let source = ["é●x".repeat(700), "\n\nab\n".repeat(300)]
            .concat()
            .repeat(2);
        let index = LineIndex::default();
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
