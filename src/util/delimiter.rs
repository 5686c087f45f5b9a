//! The delimiter between the cells of a line of CSV or of a table: finding it, and splitting at it.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Delimiter {
    Comma,
    Semicolon,
    Tab,
    Bar,
    Spaces,
}

impl Delimiter {
    pub fn matches(self, c: char) -> bool {
        match self {
            Self::Comma => c == ',',
            Self::Semicolon => c == ';',
            Self::Tab => c == '\t',
            Self::Bar => c == '|' || c == '│',
            Self::Spaces => c.is_whitespace(),
        }
    }

    /// Whether the line has this delimiter outside double quotes.
    pub fn is_used_in(self, line: &str) -> bool {
        let mut outside_quotes = line.split('"').step_by(2);
        outside_quotes.any(|part| part.contains(|c| self.matches(c)))
    }

    /// Splits a line into its cells, which keep their quotes. A delimiter inside quotes does not
    /// split.
    pub fn split(self, text: &str) -> impl Iterator<Item = &str> {
        let mut rest = Some(text);
        let cells = std::iter::from_fn(move || {
            let text = rest?;
            let from = quoted_length(text.trim_start_matches([' ', '\n'])).map_or(0, |length| {
                length + text.len() - text.trim_start_matches([' ', '\n']).len()
            });
            let (tail, after) = match text[from..].split_once(|c| self.matches(c)) {
                Some((tail, after)) => (tail, Some(after)),
                None => (&text[from..], None),
            };
            rest = after;
            Some(text[..from + tail.len()].trim())
        });
        cells.filter(move |cell| self != Self::Spaces || !cell.is_empty())
    }

    /// Splits a line into its cells, without their quotes or Markdown's emphasis.
    pub fn cells(self, text: &str) -> impl Iterator<Item = &str> {
        self.split(text).map(unquote)
    }
}

/// If `text` begins with a short piece in quotes, the length of that piece.
fn quoted_length(text: &str) -> Option<usize> {
    const MAX_LENGTH: usize = 32;
    let quote = text.bytes().next().filter(|byte| b"\"'".contains(byte))?;
    Some(
        text.bytes()
            .skip(1)
            .take(MAX_LENGTH)
            .position(|byte| byte == quote)?
            + 2,
    )
}

pub(crate) fn unquote(cell: &str) -> &str {
    if cell.len() < 2 {
        return cell;
    }
    let within = |quote: &&str| cell.strip_prefix(quote)?.strip_suffix(quote);
    let content = ["\"", "'", "**", "`"]
        .iter()
        .find_map(within)
        .unwrap_or(cell);
    content
        .strip_prefix('\\')
        .filter(|escaped| !escaped.is_empty())
        .unwrap_or(content)
        .trim()
}
