//! Tells the lines that may be rows of a board from those that are written for people.

use super::{TextFile, marks};

const FENCES: [&str; 4] = ["```", "~~~", "\"\"\"", "'''"];
const RULES: [char; 7] = ['-', '=', '_', '*', '~', '─', '═'];
const COMMENT_MARKS: [&str; 5] = ["#", "//", ";", "%", "--"];
const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Blank,
    Comment,
    /// A title, a legend, a fence, a rule.
    Prose,
    Row,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    pub text: &'a str,
    pub kind: Kind,
}

pub(super) fn classify<'a>(file: &TextFile<'a>) -> Vec<Line<'a>> {
    let line = |text| Line {
        text,
        kind: kind_of(file, text),
    };
    let mut lines: Vec<Line> = file.source.lines().map(line).collect();
    keep_to_fences(file, &mut lines);
    drop_rules(file, &mut lines);
    drop_banners(&mut lines);
    for index in 0..lines.len() {
        cut_off_remark(file, &mut lines, index);
    }
    drop_short_titles(file, &mut lines);
    settle_blank_rows(&mut lines);
    lines
}

fn kind_of(file: &TextFile, text: &str) -> Kind {
    let text = text.trim();
    let is_marked = COMMENT_MARKS.iter().any(|mark| text.starts_with(mark));
    // After a comment sign, even a word as short as "by" shows that the line is a comment.
    let is_short_word = |word: &str| {
        let letters = || word.chars().filter(|&c| is_letter(file, c));
        letters().count() > 1 && !letters().all(marks::is_end)
    };
    let is_remark = |rest: &str| !rest.ends_with('#') && rest.split(' ').any(is_short_word);
    let is_legend = (text.contains('=') && !text.contains("==") && !file.declares('='))
        || text
            .split_once(": ")
            .is_some_and(|(key, _)| !key.is_empty() && !key.contains(' '));
    let is_ruled_comment = text
        .strip_prefix('#')
        .map(str::trim)
        .is_some_and(|rest| rest.len() > 8 && rest.chars().all(|c| c == '-' || c == '='));
    // NumPy writes its header this way, and puzzle collections number their levels this way.
    let is_numbered_comment = !file.options.explains_marks()
        && text
            .strip_prefix("# ")
            .or(text.strip_prefix("; "))
            .is_some_and(|rest| {
                rest.chars().all(|c| c.is_ascii_digit() || c == ' ')
                    && (text.starts_with(';') || rest.contains(|c| c > '1'))
            });
    if text.is_empty() {
        Kind::Blank
    } else if text.starts_with("//")
        || is_ruled_comment
        || is_numbered_comment
        || text.strip_prefix("# ").is_some_and(is_remark)
    {
        Kind::Comment
    } else if is_legend || first_word(file, text).is_some() {
        if is_marked {
            Kind::Comment
        } else {
            Kind::Prose
        }
    } else {
        Kind::Row
    }
}

/// Whether this is a letter that is neither one of the usual marks nor one that an option names.
fn is_letter(file: &TextFile, c: char) -> bool {
    c.is_alphabetic() && marks::usual_tile(c).is_none() && !file.declares(c)
}

/// The first run of letters that is a word of some language, not a run of marks.
pub(super) fn first_word<'a>(file: &TextFile, text: &'a str) -> Option<&'a str> {
    let is_sheet = || text.contains(DELIMITERS) || text.contains("True") || text.contains("False");
    let is_word = |run: &&str| {
        let mut letters: Vec<char> = run.chars().map(|c| c.to_ascii_lowercase()).collect();
        letters.sort_unstable();
        letters.dedup();
        let mut foreign = letters
            .iter()
            .filter(|&&c| is_letter(file, c) && !marks::is_end(c));
        let is_pronounceable = letters.len() > 2 && letters.iter().any(|&c| "aeiouy".contains(c));
        // A cell of a sheet may hold "start". But if another cell of the line holds S, the line is
        // a legend.
        let is_cell =
            |mark: &str| is_sheet() && !(mark.contains(['S', 'G']) && has_cell(text, mark));
        let is_column_letters =
            run.len() > 2 && "ABCDEFGHIJ".starts_with(&run[..run.floor_char_boundary(8)]);
        foreign.any(|c| is_pronounceable || (!c.is_ascii() && letters.len() > 1))
            && !is_column_letters
            && !marks::word_for(run).is_some_and(is_cell)
    };
    text.split(|c: char| !c.is_alphabetic())
        .filter(|run| run.len() > 2)
        .find(is_word)
}

fn has_cell(text: &str, mark: &str) -> bool {
    text.split(DELIMITERS).any(|cell| cell.trim() == mark)
}

/// If a Markdown code fence holds a board, everything outside the fences is prose.
fn keep_to_fences(file: &TextFile, lines: &mut [Line]) {
    let is_fence = |line: &Line| {
        let text = line.text.trim();
        let is_marker = |fence: &&str| text.starts_with(fence) || text.ends_with(fence);
        FENCES.iter().any(is_marker) && !(text.contains('~') && file.declares('~'))
    };
    let mut is_inside = false;
    let mut fenced = Vec::with_capacity(lines.len());
    for line in lines.iter_mut() {
        if is_fence(line) && (line.kind != Kind::Row || line.text.trim().len() <= 6) {
            line.kind = Kind::Prose;
            is_inside = !is_inside;
        }
        fenced.push(is_inside);
    }
    if lines
        .iter()
        .zip(&fenced)
        .any(|(line, &is_inside)| is_inside && line.kind == Kind::Row)
    {
        for (line, is_inside) in lines.iter_mut().zip(fenced) {
            if !is_inside && line.kind != Kind::Blank {
                line.kind = Kind::Prose;
            }
        }
    }
}

/// Treats a line such as `-----` as the underline of a title. It stays a row if the board uses its
/// character and it is as long as the row next to it.
fn drop_rules(file: &TextFile, lines: &mut [Line]) {
    for rule in RULES.into_iter().filter(|&rule| !file.declares(rule)) {
        let is_rule = |line: &Line| line.text.trim().chars().all(|c| c == rule);
        let draws_with_it = |line: &Line| {
            line.kind == Kind::Row && !is_rule(line) && line.text.contains([rule, '|'])
        };
        let mut is_drawn = None;
        let could_be_terrain = rule == '~' || rule == '*';
        for index in 0..lines.len() {
            let fits = |row: &str| length(row).abs_diff(length(lines[index].text)) <= 1;
            if lines[index].kind == Kind::Row
                && is_rule(&lines[index])
                && !(rows_beside(lines, index).any(fits)
                    && (could_be_terrain
                        || *is_drawn.get_or_insert_with(|| lines.iter().any(draws_with_it))))
            {
                lines[index].kind = Kind::Prose;
            }
        }
    }
}

/// Treats a line of only `#` next to a comment as part of a box around that comment, unless it is
/// the border of a board.
fn drop_banners(lines: &mut [Line]) {
    let is_hashes =
        |line: &Line| line.kind == Kind::Row && line.text.trim().chars().all(|c| c == '#');
    for index in 0..lines.len() {
        let line = lines[index];
        let above = lines.get(index.wrapping_sub(1));
        let is_comment =
            |other: Option<&Line>| other.is_some_and(|other| other.kind == Kind::Comment);
        if !is_hashes(&line) || !(is_comment(above) || is_comment(lines.get(index + 1))) {
            continue;
        }
        let closes_a_box = is_comment(above)
            && lines[..index]
                .iter()
                .rev()
                .take(20)
                .take_while(|other| other.kind == Kind::Comment)
                .any(|other| other.text == line.text);
        let is_border_of = |row: &str| {
            let is_inside =
                length(row) == length(line.text) && !row.trim().chars().all(|c| c == '#');
            length(line.text) > 1 && (is_inside || !closes_a_box)
        };
        if !rows_beside(lines, index).any(is_border_of) {
            lines[index].kind = Kind::Comment;
        }
    }
}

/// The rows directly above and below a line.
fn rows_beside<'a>(lines: &[Line<'a>], index: usize) -> impl Iterator<Item = &'a str> + use<'a> {
    let beside = [index.wrapping_sub(1), index + 1].map(|index| lines.get(index).copied());
    beside
        .into_iter()
        .flatten()
        .filter(|line| line.kind == Kind::Row)
        .map(|line| line.text)
}

fn length(text: &str) -> usize {
    text.trim_end().chars().count()
}

/// Removes a remark from the right of a row, so that the line counts as a row.
fn cut_off_remark(file: &TextFile, lines: &mut [Line], index: usize) {
    let Line {
        text,
        kind: Kind::Prose | Kind::Comment,
    } = lines[index]
    else {
        return;
    };
    let Some(word) = first_word(file, text) else {
        return;
    };
    let before = &text[..crate::util::offset_in(text, word)];
    let gaps = ["  ", " <", " //", " # ", " (", ",", ";", "\t"];
    let mut cuts: Vec<usize> = gaps
        .iter()
        .flat_map(|gap| before.rmatch_indices(gap).take(3))
        .map(|(at, _)| at)
        .collect();
    cuts.sort_unstable();
    // The rows further on may have remarks of their own, so look past a few.
    let is_near = |other: &&Line| other.kind != Kind::Blank;
    let above = lines[..index].iter().rev().take(1).take_while(is_near);
    let below = lines[index + 1..].iter().take(8).take_while(is_near);
    let Some(model) = above.chain(below).find(|other| other.kind == Kind::Row) else {
        return;
    };
    let wanted = length(model.text.trim_end_matches(DELIMITERS));
    // A row number on the right makes a row longer than the line of column letters.
    let slack = if model.text.trim_start().starts_with(['A', 'a']) {
        3
    } else {
        0
    };
    let fits = |row: &&str| {
        let marks = row
            .chars()
            .filter(|c| !c.is_whitespace() && !DELIMITERS.contains(c))
            .count();
        (wanted..=wanted + slack).contains(&length(row))
            && marks > 1
            && kind_of(file, row) == Kind::Row
    };
    if let Some(row) = cuts.into_iter().map(|at| text[..at].trim_end()).find(fits) {
        lines[index] = Line {
            text: row,
            kind: Kind::Row,
        };
    }
}

/// Finds a title that is too short to be a word, such as "Q1". It has a different length from the
/// rows, and a letter or digit that the rest of the board does not use.
fn drop_short_titles(file: &TextFile, lines: &mut [Line]) {
    const MAX_TITLE_LENGTH: usize = 16;
    let rows: Vec<usize> = (0..lines.len())
        .filter(|&at| lines[at].kind == Kind::Row)
        .collect();
    let [first, second, ..] = rows[..] else {
        return;
    };
    for (index, neighbour) in [
        (first, second),
        (rows[rows.len() - 1], rows[rows.len() - 2]),
    ] {
        let text = lines[index].text;
        let is_only_here = |c: char| {
            rows.iter().all(|&other| {
                other == index || other == neighbour || !lines[other].text.contains(c)
            })
        };
        let is_numbers = text
            .chars()
            .all(|c| c.is_ascii_digit() || " x×,;\t".contains(c));
        let is_label = |c: char| c.is_ascii_digit() || c.is_whitespace() || DELIMITERS.contains(&c);
        let is_header = text.trim_start_matches(is_label).starts_with(['A', 'a']);
        let is_cells = text.contains(DELIMITERS) || text.split_whitespace().count() > 3;
        if length(text) <= MAX_TITLE_LENGTH
            && rows
                .iter()
                .filter(|&&other| other != index)
                .map(|&other| length(lines[other].text))
                .max()
                != Some(length(text))
            && lines[neighbour].kind == Kind::Row
            && !(is_numbers || is_header || is_cells)
            && text.chars().any(|c| {
                c.is_alphanumeric() && !"01".contains(c) && !file.knows(c) && is_only_here(c)
            })
        {
            lines[index].kind = Kind::Prose;
        }
    }
}

/// Decides whether each line of only spaces or delimiters is a row of floor or a blank line.
fn settle_blank_rows(lines: &mut [Line]) {
    let is_bare = |text: &str| {
        [',', ';', '\t']
            .iter()
            .any(|&delimiter| text.chars().all(|c| c == '"' || c == ' ' || c == delimiter))
    };
    let rows = || {
        lines
            .iter()
            .filter(|line| line.kind == Kind::Row && !is_bare(line.text))
    };
    let is_floor_drawn =
        2 * rows().filter(|line| line.text.contains(['.', '0'])).count() > rows().count();
    // Go down and then up, because such rows may come before the first drawn row as well as after
    // the last.
    for index in (0..lines.len()).chain((0..lines.len()).rev()) {
        let text = lines[index].text;
        if text.is_empty() || !is_bare(text) {
            continue;
        }
        // A spreadsheet pads its title with delimiters, and the blank row under it too.
        let is_padded = |other: &Line| other.kind == Kind::Prose && other.text.contains(text);
        let beside = [index.wrapping_sub(1), index + 1].map(|index| lines.get(index));
        let fits = |row: &str| text.contains('\t') || row.chars().count() == text.len();
        // A blank row of a sheet is shorter than a drawn row. If the line is just as long, its
        // commas are points.
        let is_as_long = |row: &str| !is_bare(row) && length(row) == length(text);
        if rows_beside(lines, index).any(is_as_long) {
            continue;
        } else if is_floor_drawn || beside.into_iter().flatten().any(is_padded) {
            lines[index].kind = Kind::Blank;
        } else if rows_beside(lines, index).any(fits) {
            lines[index].kind = Kind::Row;
        }
    }
}
