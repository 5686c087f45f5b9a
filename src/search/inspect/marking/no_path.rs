//! Tells the claim that a maze has no path from the output of a program that crashed.

use super::words::{self, OTHER_LABELS, PATH_LABELS};

/// These make the claim wherever they stand.
const PHRASES: [&str; 9] = [
    "no path",
    "no paths",
    "no solution",
    "no solutions",
    "no route",
    "no routes",
    "impossible",
    "unreachable",
    "goal not found",
];
/// These make the claim only as the answer itself, because error messages are full of them.
const EMPTY_VALUES: [&str; 5] = ["none", "null", "[]", "-1", "not found"];
/// How Python, Java, Rust, C++ and the shell begin to report a crash.
const CRASHES: [&str; 5] = [
    "Traceback (most recent call last)",
    "Exception in thread",
    "thread '",
    "terminate called",
    "Segmentation fault",
];

/// The first line that reports a crash. What such a program printed is no answer, and the lines of
/// source code in the report may look like one.
pub(super) fn crash(source: &str) -> Option<&str> {
    source.lines().map(str::trim).find(|line| {
        let name = line.split(':').next().unwrap_or_default();
        let is_class = |ending| {
            name.strip_suffix(ending)
                .is_some_and(|kind| !kind.is_empty())
        };
        let is_exception =
            !name.contains([' ', '#']) && ["Error", "Exception"].into_iter().any(is_class);
        is_exception || CRASHES.iter().any(|start| line.starts_with(start))
    })
}

/// Whether an answer that holds no path says that there is none.
pub(super) fn is_claimed(source: &str) -> bool {
    let answer = words::json_path(source).unwrap_or(source).trim();
    answer.chars().all(|c| "\"'()".contains(c))
        || answer.replace(char::is_whitespace, "") == "[]"
        || answer
            .lines()
            .any(|line| says_so(line, answer.ends_with(line)))
}

fn says_so(line: &str, is_last: bool) -> bool {
    let lower = line.to_lowercase().replace("[]", " [] ");
    let words = lower.split(|c: char| c.is_whitespace() || ",:=".contains(c));
    let words: Vec<&str> = words
        .map(|word| word.trim_matches(|c: char| !c.is_alphanumeric() && !"[]-".contains(c)))
        .filter(|word| !word.is_empty())
        .collect();
    let sentence = format!(" {} ", words.join(" "));
    let around = |phrase: &str| sentence.split_once(&format!(" {phrase} "));
    let is_answer = |(before, after): (&str, &str)| {
        let before: Vec<&str> = before.split_whitespace().collect();
        // The last line may have a label of its own, as in `Q1: None`.
        let has_own_label = is_last
            && line.contains(':')
            && matches!(before[..], [label] if label != "error" && !OTHER_LABELS.contains(&label));
        let is_led_in = before.is_empty()
            || has_own_label
            || before.iter().any(|word| PATH_LABELS.contains(word));
        // Python's `(None, inf)` has a cost after the path.
        let after: Vec<&str> = after.split_whitespace().collect();
        let is_figure = |word: &&str| word.parse::<f64>().is_ok() || EMPTY_VALUES.contains(word);
        let has_only_figures = after.len() <= 2 && after.iter().all(is_figure);
        before.last().is_some_and(|word| PATH_LABELS.contains(word))
            || (is_led_in && (has_only_figures || after == ["found"]))
    };
    PHRASES.into_iter().any(|phrase| around(phrase).is_some())
        || EMPTY_VALUES.into_iter().filter_map(around).any(is_answer)
}
