//! Finding the words of a path among whatever else was written or printed.

use super::no_path;
use crate::search::grid::steps::Direction;
use crate::util::quote;

pub(super) const PATH_LABELS: [&str; 8] = [
    "path",
    "moves",
    "directions",
    "route",
    "solution",
    "actions",
    "answer",
    "result",
];
const FIGURE_LABELS: [&str; 5] = ["length", "cost", "number", "size", "shape"];
pub(super) const OTHER_LABELS: [&str; 5] = ["start", "goal", "name", "visited", "expanded"];
pub(super) const HALF_HEADING: &str = "this heading does not name both x and y";
const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
pub(super) const X_NAMES: [&str; 3] = ["x", "col", "column"];
pub(super) const Y_NAMES: [&str; 2] = ["y", "row"];
/// The keys under which an object gives its place in the list.
pub(super) const INDEX_NAMES: [&str; 2] = ["step", "index"];

/// The words or places of a path, and what was passed over on each side of them although it looks
/// like a part of the path.
pub(super) struct Found<'a, T> {
    pub items: Vec<T>,
    pub before: Option<&'a str>,
    pub after: Option<&'a str>,
}

/// The words of a path that is written as one list, which may be laid out with a number to a line.
pub(super) fn of_list(source: &str) -> Option<Vec<&str>> {
    let is_stray = |word: &str| is_prose(word) && !INDEX_NAMES.contains(&word);
    if let Some(path) = json_path(source) {
        let words = split(path);
        return Some(if words.iter().all(|word| is_prose(word)) {
            Vec::new()
        } else {
            words
        });
    }
    let text = source.trim();
    let has_words = |text| split(text).into_iter().any(is_stray);
    let is_opened_alone = text.starts_with("[\n") && text.ends_with(']');
    (is_opened_alone || (text.starts_with('[') && !has_words(text))).then(|| split(text))
}

/// The words of a path that stands among other lines, in order. There are none if nothing looks
/// like one. A line with the shape of the path's own lines is never passed over in its midst.
pub(super) fn of_lines(source: &str) -> Result<Found<'_, &str>, (&str, String)> {
    let mut lines: Vec<Line> = source.lines().map(str::trim).map(Line::read).collect();
    lines.retain(|line| line.word_count > 0);
    let is_any_named = lines.iter().any(|line| line.lead == Lead::PathLabel);
    lines.retain(|line| match line.lead {
        Lead::NotPath => false,
        Lead::OtherLabel => !is_any_named || !line.is_kept(),
        _ => true,
    });
    let kept: Vec<usize> = (0..lines.len()).filter(|&at| lines[at].is_kept()).collect();
    let mut found = Found {
        items: Vec::new(),
        before: None,
        after: None,
    };
    let (Some(&first), Some(&last)) = (kept.first(), kept.last()) else {
        return Ok(found);
    };
    let like = |at: usize, row: usize| {
        let line: &Line = lines.get(at)?;
        (kept.len() > 1 && line.has_shape_of(&lines[row])).then_some(line.text)
    };
    for rows in kept.windows(2) {
        let mut between = rows[0] + 1..rows[1];
        if let Some(text) = between.find_map(|at| like(at, rows[0]).or(like(at, rows[1]))) {
            return Err((text, not_a_step(text)));
        }
    }
    let above = first.checked_sub(1).and_then(|at| like(at, first));
    // Under a heading that is not understood, the numbers of a pair might come in either order.
    if let Some(heading) = lines[..first].last().filter(|_| kept.len() > 1) {
        let names = split(heading.text);
        let fits = names.len() <= lines[first].words.len() + 1;
        match names.into_iter().filter(|name| is_axis(name)).count() {
            1 if fits => return Err((heading.text, HALF_HEADING.to_owned())),
            2.. if fits && lines[first].cells() > 2 => {
                let cause = "this heading does not have the same cells as the rows below it";
                return Err((heading.text, cause.to_owned()));
            }
            _ => {}
        }
    }
    found.before = lines[first].lead_in.or(above);
    found.after = like(last + 1, last);
    lines.retain(Line::is_kept);
    drop_index(&mut lines)?;
    found.items = lines.into_iter().flat_map(|line| line.words).collect();
    Ok(found)
}

pub(super) fn not_a_step(text: &str) -> String {
    format!("{} is not a point or a direction", quote(text))
}

/// Drops a first column that counts the lines from 0 or 1, if each line has one step after it.
fn drop_index<'a>(lines: &mut [Line<'a>]) -> Result<(), (&'a str, String)> {
    // pandas numbers the columns that have no names.
    let is_numbered = lines.len() > 2 && lines[0].words == ["0", "1"] && lines[1].words.len() == 3;
    let has_heading = is_numbered || lines[0].words.iter().all(|word| is_axis(word));
    let rows = &lines[usize::from(has_heading)..];
    let is_step = |line: &Line| match line.words[1..] {
        [x, y] => whole_number(x).and(whole_number(y)).is_some(),
        // Without a separator, `2 up` may be two steps.
        [word] if Direction::named(word).is_some() => line.separator_count > 0,
        [word] => word.starts_with(char::is_alphabetic),
        _ => false,
    };
    let counts_from = |first: i64| {
        let mut numbered = rows.iter().zip(first..);
        numbered.all(|(row, index)| whole_number(row.words[0]) == Some(index))
    };
    if rows.len() < 2 || !(counts_from(0) || counts_from(1)) {
        return Ok(());
    }
    if rows.len() > 2 && rows.iter().all(|row| row.cells() > 3) {
        let cause = "this table needs a header that names its x and y columns";
        return Err((rows[0].text, cause.to_owned()));
    } else if rows.iter().all(is_step) {
        if is_numbered {
            lines[0].words.clear();
        }
        for row in &mut lines[usize::from(has_heading)..] {
            row.words.remove(0);
        }
    }
    Ok(())
}

/// Reads `2`, a spreadsheet's `2.0` and NumPy's `2.0e+00`.
pub(super) fn whole_number(word: &str) -> Option<i64> {
    let number = word.parse::<f64>().ok()?;
    (number.fract() == 0.0 && number.abs() <= f64::from(i32::MAX)).then_some(number as i64)
}

pub(super) fn is_axis(word: &str) -> bool {
    (X_NAMES.iter().chain(&Y_NAMES)).any(|name| name.eq_ignore_ascii_case(word))
}

/// The value of the first `"path"` key, if there is one.
pub(super) fn json_path(source: &str) -> Option<&str> {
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
    /// A remark, or a label such as `Cost:` that is known to name something else.
    NotPath,
}

struct Line<'a> {
    text: &'a str,
    /// How many words and separators the whole line has.
    word_count: usize,
    separator_count: usize,
    lead: Lead,
    /// A lone word between a label's colon and the path.
    lead_in: Option<&'a str>,
    /// There are none if the line holds no part of a path.
    words: Vec<&'a str>,
}

impl<'a> Line<'a> {
    fn read(text: &'a str) -> Self {
        let line = without_remark(text);
        let unnumbered = line.trim_start_matches(|c: char| c.is_ascii_digit());
        let line = [". ", ") ", ": ", "- ", "* "]
            .into_iter()
            .find_map(|mark| unnumbered.strip_prefix(mark))
            .unwrap_or(line);
        let is_label =
            |label: &str| !label.contains([',', '(', '[', '{', '"']) && !is_axis(label.trim());
        let (label, rest) = line
            .split_once([':', '='])
            .filter(|(label, _)| is_label(label))
            .unwrap_or(("", line));
        let words = split(list_in_tuple(rest).unwrap_or(rest));
        let (prose, words) = words.split_at(
            words
                .iter()
                .position(|word| !is_prose(word))
                .unwrap_or(words.len()),
        );
        let opening = format!("{label} {}", prose.join(" ")).to_lowercase();
        let names = |labels: &[&str]| labels.iter().any(|label| opening.contains(label));
        let lead = match (label, prose) {
            _ if text.starts_with("# ") || text.starts_with("//") => Lead::NotPath,
            // The points in `No path from S to G` are not steps.
            _ if names(&FIGURE_LABELS) || no_path::has_phrase(&opening) => Lead::NotPath,
            _ if names(&PATH_LABELS) => Lead::PathLabel,
            _ if names(&OTHER_LABELS) => Lead::NotPath,
            ("", _) => Lead::Nothing,
            _ => Lead::OtherLabel,
        };
        // A remark may follow, as in `(cost 5)`. Any other stray word is kept, so that the error
        // can point at it.
        let is_remark = |word: &str| FIGURE_LABELS.contains(&word.to_lowercase().as_str());
        let mut words: Vec<&str> = words
            .iter()
            .copied()
            .take_while(|word| !is_remark(word))
            .collect();
        let is_figure = words
            .first()
            .is_some_and(|first| first.parse::<f64>().is_ok())
            && words.get(1).is_none_or(|next| is_prose(next));
        if is_figure || (lead != Lead::PathLabel && !prose.is_empty()) {
            words.clear();
        }
        let is_about_path = is_figure && lead == Lead::PathLabel;
        Self {
            text,
            word_count: split(text).len(),
            separator_count: text.matches(SEPARATORS).count(),
            lead: if is_about_path { Lead::NotPath } else { lead },
            lead_in: prose
                .first()
                .copied()
                .filter(|_| !label.is_empty() && prose.len() == 1),
            words,
        }
    }

    fn is_kept(&self) -> bool {
        !self.words.is_empty()
    }

    /// How many cells the line has, if it is a table's row with one word in each, or else 0.
    fn cells(&self) -> usize {
        let cells = self.separator_count + 1;
        let is_row = cells == self.words.len() && !self.text.contains(['(', '[']);
        if is_row { cells } else { 0 }
    }

    /// Whether this line could be `row` with a faulty cell.
    fn has_shape_of(&self, row: &Self) -> bool {
        let has_digit = self.text.contains(|c: char| c.is_ascii_digit());
        self.lead == row.lead
            && (self.word_count == row.word_count
                || (row.separator_count > 0 && self.separator_count == row.separator_count)
                || (has_digit && self.word_count.abs_diff(row.word_count) == 1))
    }
}

/// The list in a tuple such as `([(0, 0), (0, 1)], 1)`, which a Python function returns with its
/// figures.
fn list_in_tuple(text: &str) -> Option<&str> {
    let items = text.trim().strip_prefix('(')?.strip_suffix(')')?;
    let (before, rest) = items.split_once('[')?;
    let (list, after) = rest.rsplit_once(']')?;
    let is_figure = |item: &str| item.trim().is_empty() || item.trim().parse::<f64>().is_ok();
    let mut others = before.split(',').chain(after.split(','));
    others.all(is_figure).then_some(list)
}

/// Turns NumPy 2's `np.int64(3)` into `3`. Spaces take the place of the rest, so that an error keeps
/// its column.
pub(super) fn without_numpy_types(source: &str) -> String {
    let mut parts = source.split("np.");
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let call = part.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
        match call.strip_prefix('(').and_then(|call| call.split_once(')')) {
            Some((number, rest)) if number.parse::<f64>().is_ok() => {
                let indent = " ".repeat("np.(".len() + part.len() - call.len());
                plain.extend([&indent, number, " ", rest]);
            }
            _ => plain.extend(["np.", part]),
        }
    }
    plain
}

/// Cuts a line at `#` or `//`, but keeps a spreadsheet's `#REF!` or `#N/A`, so that the error can
/// point at it.
fn without_remark(line: &str) -> &str {
    let is_remark = |&(at, _): &(usize, &str)| {
        let rest =
            line[at + 1..].trim_start_matches(|c: char| c.is_ascii_uppercase() || "/0".contains(c));
        !line[at..].starts_with("#N/A") && !rest.starts_with(['!', '?'])
    };
    let end = line
        .match_indices('#')
        .find(is_remark)
        .map_or(line.len(), |(at, _)| at);
    line[..end].split("//").next().unwrap_or_default().trim()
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
        word.parse::<f64>().is_ok() || (word.len() > 3 && Direction::named(word).is_some());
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
    let is_known = Direction::named(word).is_some() || is_axis(word) || word == "G";
    word.chars().all(char::is_alphabetic) && !is_run && !is_known
}
