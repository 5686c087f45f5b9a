//! The lines of a file or stream of queries. Nothing past the end of a line is ever waited for.

use std::io::{self, BufRead, Read};

use crate::util::encoding;

/// The most that one query of a stream may take. A file has its own limit, on its whole size.
const MAX_STREAMED_BYTES: usize = 16 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    File,
    /// A program may be waiting for each answer before it writes more.
    Pipe,
    Terminal,
}

pub(super) struct Lines<'a> {
    input: Box<dyn BufRead + 'a>,
    pub source: Source,
    /// The current line, with its `\n`, and any later lines that [`Read`] has joined to it.
    text: String,
    /// How much of `text` has gone out through [`Read`].
    given: usize,
    bytes: Vec<u8>,
    /// The number of the last line that was read, from 1.
    pub number: usize,
    is_after_carriage_return: bool,
    pub has_ended: bool,
}

impl<'a> Lines<'a> {
    pub fn new(input: impl BufRead + 'a, source: Source) -> Self {
        Self {
            input: Box::new(input),
            source,
            text: String::new(),
            given: 0,
            bytes: Vec::new(),
            number: 0,
            is_after_carriage_return: false,
            has_ended: false,
        }
    }

    pub fn text(&self) -> &str {
        self.text.trim_end_matches('\n')
    }

    /// Moves to the next line, and returns whether there is one.
    pub fn advance(&mut self) -> io::Result<bool> {
        self.text.clear();
        self.given = 0;
        self.append_line()?;
        Ok(!self.text.is_empty())
    }

    /// Fails if a query of this many bytes is too long to be kept.
    pub fn check_length(&self, bytes: usize) -> io::Result<()> {
        if self.source == Source::File || bytes <= MAX_STREAMED_BYTES {
            return Ok(());
        }
        Err(io::Error::other(format!(
            "what follows line {} runs past the limit of {} MiB for one query; \
             end each query with a line break, and close its quotes and brackets",
            self.number,
            MAX_STREAMED_BYTES >> 20
        )))
    }

    fn append_line(&mut self) -> io::Result<()> {
        self.bytes.clear();
        let mut is_whole = false;
        while !is_whole && !self.has_ended {
            let buffer = match self.input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                buffer => buffer?,
            };
            self.has_ended = buffer.is_empty();
            if std::mem::take(&mut self.is_after_carriage_return) && buffer.starts_with(b"\n") {
                self.input.consume(1);
                continue;
            }
            let end = buffer.iter().position(|byte| b"\r\n".contains(byte));
            is_whole = end.is_some();
            self.is_after_carriage_return = end.is_some_and(|end| buffer[end] == b'\r');
            let length = end.unwrap_or(buffer.len());
            self.bytes.extend_from_slice(&buffer[..length]);
            self.input.consume(length + usize::from(is_whole));
            self.check_length(self.text.len() + self.bytes.len())?;
        }
        if is_whole || !self.bytes.is_empty() {
            // DOS ends a file with Ctrl-Z.
            self.text += encoding::decode(&self.bytes).trim_end_matches('\u{1A}');
            self.text.push('\n');
            self.number += 1;
        }
        Ok(())
    }
}

/// Gives the current line to a CSV reader, and a further line only when it asks for more, which it
/// does inside quotes.
impl Read for Lines<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.given == self.text.len() {
            self.append_line()?;
        }
        let length = (&self.text.as_bytes()[self.given..]).read(buffer)?;
        self.given += length;
        Ok(length)
    }
}
