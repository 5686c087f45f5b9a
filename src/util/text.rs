//! Text for messages, in which what comes from files and other programs is safe to show.

/// Where `part`, a slice of `whole`, begins in it.
pub(crate) fn offset_in(whole: &str, part: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

/// Makes untrusted text safe to show on one line. The result cannot end the line or send commands
/// to a terminal.
pub(crate) fn one_line(text: &str) -> String {
    let make_safe = |c: char| match c {
        c if c.is_whitespace() => ' ',
        '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FFFE}' | '\u{FFFF}' => '\u{FFFD}',
        c if c.is_control() => '\u{FFFD}',
        c => c,
    };
    text.trim().chars().map(make_safe).collect()
}

/// Puts untrusted text in quotes for a message, and shortens it if it is long.
pub(crate) fn quote(text: &str) -> String {
    const MAX_CHARS: usize = 40;
    let start: String = text.chars().take(MAX_CHARS).collect();
    format!(
        "\"{}{}\"",
        one_line(&start),
        if start.len() < text.len() { "…" } else { "" }
    )
}

/// Joins names as in "A1, B2 and C3".
pub(crate) fn listed(names: &[String]) -> String {
    match names {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => names.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn outside_text_cannot_steer_a_terminal() {
        assert_eq!(one_line(" a\x1b[2J\r\nb\u{9b} "), "a\u{FFFD}[2J  b\u{FFFD}");
    }
}
