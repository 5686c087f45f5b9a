//! Finding the words of a path among whatever else was written or printed.

use crate::search::grid::steps::Direction;

const PATH_LABELS: [&str; 8] = [
    "path",
    "moves",
    "directions",
    "route",
    "solution",
    "actions",
    "answer",
    "result",
];
const FIGURE_LABELS: [&str; 3] = ["length", "cost", "number"];
const OTHER_LABELS: [&str; 5] = ["start", "goal", "name", "visited", "expanded"];
pub(super) const AXES: [&str; 5] = ["x", "col", "column", "y", "row"];

/// The words of the path, in order. There are none if nothing looks like one.
pub(super) fn of_path(source: &str) -> Vec<&str> {
    if let Some(path) = json_path(source) {
        return Some(split(path))
            .filter(|words| !words.iter().all(|word| is_prose(word)))
            .unwrap_or_default();
    }
    // A list may be laid out with one number to a line.
    if source.trim_start().starts_with('[') && !split(source).into_iter().any(is_prose) {
        return split(source);
    }
    let lines: Vec<Line> = source.lines().filter_map(Line::read).collect();
    let is_any_named = lines.iter().any(|line| line.lead == Lead::PathLabel);
    let is_wanted = |line: &Line| line.lead != Lead::OtherLabel || !is_any_named;
    lines
        .into_iter()
        .filter(is_wanted)
        .flat_map(|line| line.words)
        .collect()
}

/// The value of the first `"path"` key, if there is one.
fn json_path(source: &str) -> Option<&str> {
    let key = ["\"path\"", "'path'"]
        .into_iter()
        .find_map(|key| source.split_once(key))?;
    let value = key.1.trim_start().strip_prefix(':')?.trim_start();
    let mut depth = 0;
    let mut is_quoted = false;
    let is_end = |c| {
        is_quoted ^= c == '"' || c == '\'';
        depth += i32::from("[{(".contains(c)) - i32::from("]})".contains(c));
        !is_quoted && (depth < 0 || (depth == 0 && c == ','))
    };
    value.split(is_end).next()
}

/// What stands before the path on its line.
#[derive(PartialEq)]
enum Lead {
    Nothing,
    /// As in `Path:` or `The route is`.
    PathLabel,
    /// As in `Q1:` or `BFS:`.
    OtherLabel,
}

struct Line<'a> {
    lead: Lead,
    words: Vec<&'a str>,
}

impl<'a> Line<'a> {
    /// `None` for a line that holds no part of a path.
    fn read(line: &'a str) -> Option<Self> {
        let line = line.split('#').next()?.split("//").next()?.trim();
        let unnumbered = line.trim_start_matches(|c: char| c.is_ascii_digit());
        let line = [". ", ") ", ": ", "- ", "* "]
            .into_iter()
            .find_map(|mark| unnumbered.strip_prefix(mark))
            .unwrap_or(line);
        let is_label = |label: &str| {
            !label.contains([',', '(', '[', '{', '"'])
                && !AXES.contains(&label.trim().to_lowercase().as_str())
        };
        let (label, rest) = line
            .split_once([':', '='])
            .filter(|(label, _)| is_label(label))
            .unwrap_or(("", line));
        let words = split(rest);
        let (prose, words) = words.split_at(
            words
                .iter()
                .position(|word| !is_prose(word))
                .unwrap_or(words.len()),
        );
        let lead_in = format!("{label} {}", prose.join(" ")).to_lowercase();
        let names = |labels: &[&str]| labels.iter().any(|label| lead_in.contains(label));
        let lead = match (label, prose) {
            _ if names(&FIGURE_LABELS) => return None,
            _ if names(&PATH_LABELS) => Lead::PathLabel,
            _ if names(&OTHER_LABELS) => return None,
            ("", []) => Lead::Nothing,
            (_, []) => Lead::OtherLabel,
            _ => return None,
        };
        // A remark may follow, as in `(cost 5)`. Any other stray word is kept, so that the error
        // can point at it.
        let is_remark = |word: &str| FIGURE_LABELS.contains(&word.to_lowercase().as_str());
        let words: Vec<&str> = words
            .iter()
            .copied()
            .take_while(|word| !is_remark(word))
            .collect();
        let is_figure = words
            .first()
            .is_some_and(|first| first.parse::<f64>().is_ok())
            && words.get(1).is_none_or(|next| is_prose(next));
        (!is_figure).then_some(Self { lead, words })
    }
}

fn split(text: &str) -> Vec<&str> {
    // Between points an arrow is punctuation. Where there are no points, it is a direction.
    let has_points = text.contains(|c: char| c.is_ascii_digit());
    let is_gap = |c: char| {
        c.is_whitespace() || ",;:=|()[]{}\"'“”‘’`*".contains(c) || (has_points && "<>→".contains(c))
    };
    let words = text
        .split(is_gap)
        .map(|word| word.trim_end_matches(['.', '!']));
    words
        .flat_map(undashed)
        .filter(|word| !word.is_empty())
        .collect()
}

/// Cuts `B2-B3` and `N-E-E` apart, but not `-1` or `north-east`.
fn undashed(word: &str) -> impl Iterator<Item = &str> {
    let is_whole =
        word.parse::<i64>().is_ok() || (word.len() > 3 && Direction::named(word).is_some());
    let word = if word.contains("->") {
        word.trim_matches(['-', '>'])
    } else {
        word
    };
    word.split(move |c| !is_whole && "-–".contains(c))
}

/// Whether a word is ordinary English, and not a direction or a run of them such as `UURR`. A run
/// may contain a typing mistake.
fn is_prose(word: &str) -> bool {
    let upper = word.to_uppercase();
    let lower = word.to_lowercase();
    let is_all = |letters: &str| upper.chars().all(|c| letters.contains(c));
    let steps = upper.chars().filter(|&c| "URDLNESW".contains(c)).count();
    let is_run = (word == upper || word == lower)
        && (is_all("URDL") || is_all("NESW") || (word == upper && 4 * steps >= 3 * word.len()));
    let is_known =
        Direction::named(word).is_some() || AXES.contains(&lower.as_str()) || word == "G";
    word.chars().all(char::is_alphabetic) && !is_run && !is_known
}
