//! Tells the claim that a maze has no path from the output of a program that crashed.

use super::words::{self, OTHER_LABELS, PATH_LABELS};

/// These make the claim wherever they stand.
const PHRASES: [&str; 11] = [
    "no path",
    "no paths",
    "no solution",
    "no solutions",
    "no route",
    "no routes",
    "impossible",
    "unreachable",
    "not reachable",
    "cannot be reached",
    "goal not found",
];
/// These make the claim only as the answer itself, because error messages are full of them.
const EMPTY_VALUES: [&str; 5] = ["none", "null", "[]", "-1", "not found"];
/// These say that the search did not finish, so an empty value beside them is not its result.
const FAILURES: [&str; 6] = [
    "error",
    "timeout",
    "timed out",
    "not implemented",
    "unimplemented",
    "todo",
];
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
pub(crate) fn is_claimed(source: &str) -> bool {
    if reports_a_failure(source) {
        return source.lines().any(has_phrase);
    }
    let answer = words::json_path(source).unwrap_or(source).trim();
    answer.chars().all(|c| "\"'()".contains(c))
        || answer.replace(char::is_whitespace, "") == "[]"
        || answer
            .lines()
            .any(|line| has_phrase(line) || has_empty_value(line, answer.ends_with(line)))
}

fn reports_a_failure(source: &str) -> bool {
    let lower = source.to_lowercase();
    // A key may say that all went well, as `"error": null` does.
    let is_denied = |after: &str| {
        let value = after
            .trim_start_matches(['"', '\''])
            .strip_prefix([':', '=']);
        let value = value.and_then(|value| value.split([',', '}', '\n']).next());
        value.is_some_and(|value| {
            ["null", "none", "false", "0", "\"\"", "''"].contains(&value.trim())
        })
    };
    let is_reported = |after: &str| !after.starts_with(char::is_alphabetic) && !is_denied(after);
    FAILURES
        .into_iter()
        .any(|word| lower.split(word).skip(1).any(is_reported))
}

/// Whether the text says in words that there is no path.
pub(super) fn has_phrase(text: &str) -> bool {
    let sentence = sentence(text);
    PHRASES
        .into_iter()
        .any(|phrase| sentence.contains(&format!(" {phrase} ")))
}

/// The words of a line in lower case, each with one space on either side.
fn sentence(line: &str) -> String {
    let lower = line.to_lowercase().replace("[]", " [] ");
    let words = lower.split(|c: char| c.is_whitespace() || ",:=".contains(c));
    let words: Vec<&str> = words
        .map(|word| word.trim_matches(|c: char| !c.is_alphanumeric() && !"[]-".contains(c)))
        .filter(|word| !word.is_empty())
        .collect();
    format!(" {} ", words.join(" "))
}

fn has_empty_value(line: &str, is_last: bool) -> bool {
    let sentence = sentence(line);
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
    EMPTY_VALUES.into_iter().filter_map(around).any(is_answer)
}
