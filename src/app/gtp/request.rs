//! Parses GTP commands, and formats the replies.

use std::str::FromStr;

use crate::board::Color;
use crate::util::one_line;

pub(super) const SYNTAX_ERROR: &str = "syntax error";

/// The text of a success or of a failure.
pub(super) type Reply<T = String> = Result<T, String>;

pub(super) fn read_color(word: &str) -> Reply<Color> {
    let is_meant = |color: &Color| {
        [color.letter(), color.name()]
            .iter()
            .any(|name| name.eq_ignore_ascii_case(word))
    };
    Color::ALL
        .iter()
        .copied()
        .find(is_meant)
        .ok_or_else(|| SYNTAX_ERROR.to_owned())
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Request {
    id: String,
    pub command: String,
    pub(super) arguments: Vec<String>,
}

impl Request {
    /// Reads a line; `None` if it holds only white space and comment, and so gets no reply.
    pub fn parse(line: &str) -> Option<Self> {
        let line = line.split('#').next()?.replace(
            |c: char| (c.is_control() && c != '\t') || c == '\u{FEFF}',
            "",
        );
        let mut words = line.split_ascii_whitespace().map(str::to_owned).peekable();
        words.peek()?;
        let id = words
            .next_if(|word| word.bytes().all(|byte| byte.is_ascii_digit()))
            .unwrap_or_default();
        Some(Self {
            id,
            command: words.next().unwrap_or_default(),
            arguments: words.collect(),
        })
    }

    pub(super) fn argument<T: FromStr>(&self, index: usize) -> Reply<T> {
        self.arguments
            .get(index)
            .and_then(|word| word.parse().ok())
            .ok_or_else(|| SYNTAX_ERROR.to_owned())
    }

    pub(super) fn color(&self, index: usize) -> Reply<Color> {
        read_color(&self.argument::<String>(index)?)
    }

    /// Formats a reply for sending. Blank lines are removed, because in GTP a blank line ends the
    /// reply.
    pub(super) fn answer(&self, reply: Reply) -> String {
        let (sign, text) = match reply {
            Ok(text) => ('=', text),
            Err(why) => ('?', one_line(&why)),
        };
        let kept = text
            .split('\n')
            .enumerate()
            .filter(|(index, line)| *index == 0 || !line.trim().is_empty());
        let lines: Vec<&str> = kept.map(|(_, line)| line.trim_end()).collect();
        format!("{sign}{} {}\n\n", self.id, lines.join("\n"))
    }
}
