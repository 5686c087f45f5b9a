//! Prepares the text of a maze for the TOML parser. Every change keeps the length of the text, so a
//! place in the result is the same place in the file.

use std::borrow::Cow;
use std::ops::Range;

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use crate::maze::MAX_SIDE;
use crate::util::InputError;

/// The most tokens that are parsed at once. The parser needs about 70 bytes for each.
const MAX_TOKENS: usize = 1 << 21;

fn tokens(source: &str) -> impl Iterator<Item = (TokenKind, Range<usize>)> {
    let tokens = Source::new(source).lex();
    tokens.map(|token| (token.kind(), token.span().start()..token.span().end()))
}

/// Writes Python's `True`, `False` and `(1, 4)` as TOML does. They can mean nothing else there.
pub(super) fn without_python(source: &str) -> Cow<'_, str> {
    let mut respelled = Cow::Borrowed(source);
    for (_, span) in tokens(source).filter(|(kind, _)| *kind == TokenKind::Atom) {
        let word = &source[span.clone()];
        let bare = word.trim_matches(['(', ')']);
        let is_boolean = ["True", "False", "TRUE", "FALSE"].contains(&bare);
        if is_boolean || (bare != word && bare.bytes().all(|byte| byte.is_ascii_digit())) {
            let word = word.to_lowercase().replace('(', "[").replace(')', "]");
            respelled.to_mut().replace_range(span, &word);
        }
    }
    respelled
}

/// Fills each row of an array of arrays with spaces, so that the rows can be parsed one at a time.
/// A large board that is parsed whole takes 200 bytes for each point. A list of goals is kept.
pub(super) fn without_rows(source: &str) -> Result<String, InputError> {
    let mut outline = String::with_capacity(source.len());
    let mut key = "";
    let mut is_in_value = false;
    let mut depth = 0_usize;
    let mut row_start = 0;
    // The numbers of tokens outside the rows, and in the current row.
    let mut counts = [0, 0];
    for (kind, span) in tokens(source) {
        let is_in_row = depth > 1 && is_in_value && key != "goal";
        counts[usize::from(is_in_row)] += 1;
        if counts[usize::from(is_in_row)] > MAX_TOKENS {
            let cause =
                format!("this is more than a board of {MAX_SIDE} × {MAX_SIDE} points needs");
            return Err(InputError::new(cause)
                .at(source, span)
                .remedy("write each row as an array or a string of its own"));
        }
        match kind {
            TokenKind::LeftSquareBracket => {
                depth += 1;
                if depth == 2 {
                    row_start = span.end;
                    counts[1] = 0;
                }
            }
            TokenKind::RightSquareBracket => {
                if depth == 2 && is_in_row {
                    outline.push_str(&source[outline.len()..row_start]);
                    outline.push_str(&" ".repeat(span.start - row_start));
                }
                depth = depth.saturating_sub(1);
            }
            TokenKind::Equals if depth == 0 => is_in_value = true,
            TokenKind::Newline if depth == 0 => is_in_value = false,
            TokenKind::Atom | TokenKind::LiteralString | TokenKind::BasicString if !is_in_value => {
                key = source[span].trim_matches(['"', '\'']);
            }
            _ => {}
        }
    }
    outline.push_str(&source[outline.len()..]);
    Ok(outline)
}

/// The three quotes that open a string which is never closed.
pub(super) fn unclosed_string(source: &str) -> Option<&str> {
    let is_multi_line =
        |kind| matches!(kind, TokenKind::MlLiteralString | TokenKind::MlBasicString);
    let (_, span) = tokens(source)
        .filter(|&(kind, _)| is_multi_line(kind))
        .last()?;
    let (quotes, rest) = source[span].split_at(3);
    (!rest.ends_with(quotes)).then_some(quotes)
}
