//! Outside text, made safe to show.

/// Where `part`, a slice of `whole`, begins in it.
pub(crate) fn offset_in(whole: &str, part: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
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
    format!(
        "\"{}{}\"",
        one_line(&start),
        if start.len() < text.len() { "…" } else { "" }
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn outside_text_cannot_steer_a_terminal() {
        assert_eq!(one_line(" a\x1b[2J\r\nb\u{9b} "), "a\u{FFFD}[2J  b\u{FFFD}");
    }
}
