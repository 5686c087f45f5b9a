//! Tells the lines that may be rows of a board from those that are written for people.

use super::shape::{self, Shape};
use super::{TextFile, coordinates, marks};
use crate::maze::Spaces;
use crate::util::delimiter::unquote;
use crate::util::{InputError, offset_in};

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

pub(super) fn classify<'a>(file: &TextFile<'a>) -> Result<Vec<Line<'a>>, InputError> {
    let line = |text| Line {
        text,
        kind: kind_of(file, text),
    };
    let mut lines: Vec<Line> = file.source.lines().map(line).collect();
    keep_to_fences(file, &mut lines);
    drop_rules(file, &mut lines);
    let is_floor_blank = is_floor_blank(file, &lines);
    drop_banners(file, &mut lines, is_floor_blank)?;
    drop_short_titles(file, &mut lines);
    for index in 0..lines.len() {
        // A blank row of a sheet is shorter than a drawn row. If the line is just as long, its
        // commas are points.
        let text = lines[index].text;
        let is_as_long = |row: &str| !is_bare(row) && length(row) == length(text);
        if is_bare(text) && !rows_beside(&lines, index).any(is_as_long) {
            lines[index].kind = Kind::Blank;
        }
    }
    let is_open = is_floor_blank && !is_bordered_sheet(&lines);
    for _ in ["down", "up"] {
        extend_boards(file, &mut lines, is_open);
        lines.reverse();
    }
    Ok(lines)
}

/// Whether a line holds only spaces, or only blank cells.
fn is_bare(text: &str) -> bool {
    let has_only = |delimiter| text.chars().all(|c| c == '"' || c == ' ' || c == delimiter);
    [',', ';', '\t'].into_iter().any(has_only)
}

/// Whether the floor is left blank, judging by the first rows. Then few rows have a mark for it.
fn is_floor_blank(file: &TextFile, lines: &[Line]) -> bool {
    const MAX_ROWS: usize = 24;
    let draws_floor = |row: &str| file.draws_floor(shape::cells(row, shape::delimiter(row)));
    let is_drawn = |line: &&Line| line.kind == Kind::Row && !is_bare(line.text);
    let rows = lines.iter().filter(is_drawn).take(MAX_ROWS);
    3 * rows.clone().filter(|line| draws_floor(line.text)).count() < rows.count()
}

/// Whether the rows are those of a sheet with a whole border. No blank outside that is floor.
fn is_bordered_sheet(lines: &[Line]) -> bool {
    let rows = lines.iter().filter(|line| line.kind == Kind::Row);
    let rows: Vec<&str> = rows.map(|line| line.text.trim_matches(' ')).collect();
    let [top, _, .., bottom] = rows[..] else {
        return false;
    };
    let wall = top.split(DELIMITERS).next().unwrap_or_default();
    let is_solid = wall != top && top.split(DELIMITERS).all(|cell| cell.trim() == wall);
    let has_sides = |row: &&str| row.starts_with(wall) && row.ends_with(wall);
    !wall.is_empty() && is_solid && top == bottom && rows.iter().all(has_sides)
}

/// Follows each board past its last row, and adds the lines that have its shape.
fn extend_boards<'a>(file: &TextFile<'a>, lines: &mut [Line<'a>], is_floor_blank: bool) {
    // A note begins at the left edge of the board. A word further in may be a bad cell.
    let indent = |text: &str| text.len() - text.trim_start_matches(DELIMITERS).len();
    let rows = lines.iter().filter(|line| line.kind == Kind::Row);
    let edge = rows.map(|line| indent(line.text)).min().unwrap_or(0);
    for last in 0..lines.len().saturating_sub(1) {
        let Line { text: row, kind } = lines[last];
        if kind != Kind::Row || lines[last + 1].kind == Kind::Row {
            continue;
        }
        let shape = Shape::new(file, row, is_floor_blank);
        let mut is_touching = true;
        for index in last + 1..lines.len() {
            let Line { text, kind } = lines[index];
            let remark = first_word(file, text).filter(|_| is_touching);
            let cut = remark.and_then(|word| shape.without_remark(text, offset_in(text, word)));
            let cut = cut.filter(|row| kind_of(file, row) == Kind::Row);
            // The box around a comment is as wide as the board only by chance.
            let is_box = is_hashes(text) && !(is_touching && index > last + 1);
            let is_markup = text.starts_with("sep=") || FENCES.contains(&text.trim());
            if kind == Kind::Blank {
                let is_padded = text.contains(DELIMITERS) || text.len() == row.chars().count();
                let is_spacer = lines.get(index + 1).is_some_and(|next| {
                    let is_at_edge = file.options.spaces.is_some() || indent(next.text) <= edge;
                    let is_note = is_at_edge && is_note_in_sheet(next, text);
                    is_note && file.options.spaces != Some(Spaces::Floor)
                });
                is_touching &= is_floor_blank && is_bare(text) && is_padded && !is_spacer;
                lines[index].kind = if is_touching { Kind::Row } else { kind };
            } else if kind == Kind::Row || is_box || is_markup {
                break;
            } else if cut.is_some() || shape.fits(text, is_touching) {
                lines[index].text = cut.unwrap_or(text);
                lines[index].kind = Kind::Row;
            } else {
                break;
            }
        }
    }
}

/// Whether a line is a title or a legend in the same sheet as this blank row. If one of its cells
/// holds a mark that it does not explain, it may be a row.
fn is_note_in_sheet(line: &Line, blank_row: &str) -> bool {
    let is_shared = |c: &char| blank_row.contains(*c) && line.text.contains(*c);
    let is_mark = |cell: &str| !cell.trim().is_empty() && marks::is_single(cell.trim());
    let is_note = line.kind == Kind::Prose && !line.text.split(DELIMITERS).any(is_mark);
    let is_note = is_note || is_legend_entry(line.text);
    is_note && !line.text.starts_with("sep=") && DELIMITERS.iter().any(is_shared)
}

/// Whether a line of a sheet holds only a mark and the word for it, as `X,wall` does.
fn is_legend_entry(text: &str) -> bool {
    let cells = text.split(DELIMITERS).map(|cell| unquote(cell.trim()));
    let filled: Vec<&str> = cells.filter(|cell| !cell.is_empty()).take(3).collect();
    let explains = |word: &str, mark: &str| match marks::word_for(word) {
        Some("S" | "G") => mark.parse().is_ok_and(marks::is_end),
        _ if mark.parse().is_ok_and(marks::is_end) || marks::word_for(mark).is_some() => false,
        // A value such as `inf` or `None` is what a program writes for a point.
        _ => marks::is_single(mark) && ["wall", "blank", "space"].contains(&&*word.to_lowercase()),
    };
    matches!(filled[..], [first, second] if explains(first, second) || explains(second, first))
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
    let is_key = |(key, _): (&str, &str)| !key.is_empty() && !key.contains(' ');
    let is_legend = (text.contains('=') && !text.contains("==") && !file.declares('='))
        || text.split_once(": ").is_some_and(is_key);
    let is_prose = is_legend || is_legend_entry(text) || first_word(file, text).is_some();
    let is_rule = |rest: &str| rest.len() > 8 && rest.chars().all(|c| c == '-' || c == '=');
    if text.is_empty() {
        Kind::Blank
    } else if text.starts_with("//")
        || (is_marked && is_prose)
        || text.strip_prefix('#').map(str::trim).is_some_and(is_rule)
        || is_numbered_comment(file, text)
        || text.strip_prefix("# ").is_some_and(is_remark)
    {
        Kind::Comment
    } else if is_prose {
        Kind::Prose
    } else {
        Kind::Row
    }
}

/// NumPy writes its header this way, and puzzle collections number their levels this way.
pub(super) fn is_numbered_comment(file: &TextFile, text: &str) -> bool {
    let is_numbers = |rest: &str| {
        rest.chars().all(|c| c.is_ascii_digit() || c == ' ')
            && (text.starts_with(';') || rest.contains(|c| c > '1'))
    };
    let rest = text.strip_prefix("# ").or(text.strip_prefix("; "));
    !file.options.explains_marks() && rest.is_some_and(is_numbers)
}

/// Whether this is a letter that is neither one of the usual marks nor one that an option names.
fn is_letter(file: &TextFile, c: char) -> bool {
    c.is_alphabetic() && marks::usual_tile(c).is_none() && !file.declares(c)
}

/// The first run of letters that is a word of some language, not a run of marks.
pub(super) fn first_word<'a>(file: &TextFile, text: &'a str) -> Option<&'a str> {
    let is_word = |run: &&str| {
        let mut letters: Vec<char> = run.chars().map(|c| c.to_ascii_lowercase()).collect();
        letters.sort_unstable();
        letters.dedup();
        let mut foreign = letters
            .iter()
            .filter(|&&c| is_letter(file, c) && !marks::is_end(c));
        let is_pronounceable = letters.len() > 2 && letters.iter().any(|&c| "aeiouy".contains(c));
        // A cell of a sheet may hold "start" alone. But if another cell of the line holds S, the
        // line is a legend.
        let cells = || text.split(DELIMITERS).map(str::trim);
        let is_alone = || cells().any(|cell| cell.contains(run) && !cell.contains(' '));
        let is_cell = |mark: &str| match mark {
            "0" | "1" => true,
            "S" | "G" if cells().any(|cell| cell == mark) => false,
            _ => text.contains(DELIMITERS) && is_alone(),
        };
        let is_column_letters =
            run.len() > 2 && "ABCDEFGHIJ".starts_with(&run[..run.floor_char_boundary(8)]);
        foreign.any(|c| is_pronounceable || (!c.is_ascii() && letters.len() > 1))
            && !is_column_letters
            && !marks::word_for(run).map_or_else(|| file.declared_tile(run).is_some(), is_cell)
    };
    text.split(|c: char| !c.is_alphabetic())
        .filter(|run| run.len() > 2)
        .find(is_word)
}

/// If a Markdown code fence holds a board, everything outside the fences is prose.
fn keep_to_fences(file: &TextFile, lines: &mut [Line]) {
    let is_fence = |line: &Line| {
        let text = line.text.trim();
        let is_marker = |fence: &&str| text.starts_with(fence) || text.ends_with(fence);
        FENCES.iter().any(is_marker) && !(text.contains('~') && file.declares('~'))
    };
    let mut is_inside = false;
    let mut has_board = false;
    let mut outside = Vec::new();
    for line in lines {
        if is_fence(line) && (line.kind != Kind::Row || line.text.trim().len() <= 6) {
            line.kind = Kind::Prose;
            is_inside = !is_inside;
        }
        has_board |= is_inside && line.kind == Kind::Row;
        outside.extend((!is_inside && line.kind != Kind::Blank).then_some(line));
    }
    for line in outside.into_iter().filter(|_| has_board) {
        line.kind = Kind::Prose;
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
fn drop_banners(
    file: &TextFile,
    lines: &mut [Line],
    is_floor_blank: bool,
) -> Result<(), InputError> {
    for index in 0..lines.len() {
        let Line { text, kind } = lines[index];
        let is_comment = |line: &&Line| line.kind == Kind::Comment;
        let mut comments_above = lines[..index].iter().rev().take(20).take_while(is_comment);
        let is_beside_comment = comments_above.clone().next().is_some()
            || lines.get(index + 1).filter(is_comment).is_some();
        if kind != Kind::Row || !is_hashes(text) || !is_beside_comment {
            continue;
        }
        let closes_a_box = comments_above.any(|line| line.text == text);
        let is_inside =
            |row: &str| (length(row) == length(text) || row.len() == text.len()) && !is_hashes(row);
        let is_drawn = length(text) > 1 || file.options.spaces == Some(Spaces::Floor);
        let is_border_of = |row: &str| is_inside(row) || (is_drawn && !closes_a_box);
        let is_drawing = |line: &&Line| line.kind == Kind::Row || line.text.is_empty();
        let above = lines[..index].iter().rev().take(20).find(is_drawing);
        let below = lines[index + 1..].iter().take(20).find(is_drawing);
        let is_row = |line: &Line| line.kind == Kind::Row && is_inside(line.text);
        if rows_beside(lines, index).any(is_border_of)
            || (!closes_a_box && above.into_iter().chain(below).any(is_row))
        {
            continue;
        } else if is_floor_blank && !closes_a_box && rows_beside(lines, index).next().is_some() {
            let error = InputError::new("this could be a row of the board, or an empty comment");
            let remedy = "give {spaces floor} if it is a row, or else remove it";
            return Err(error.on(file.source, text).remedy_with_options(remedy));
        }
        lines[index].kind = Kind::Comment;
    }
    Ok(())
}

fn is_hashes(text: &str) -> bool {
    text.trim().chars().all(|c| c == '#')
}

/// The rows directly above and below a line.
fn rows_beside<'a>(lines: &[Line<'a>], index: usize) -> impl Iterator<Item = &'a str> + use<'a> {
    let beside = [index.wrapping_sub(1), index + 1].map(|index| lines.get(index).copied());
    let row = |line: Line<'a>| (line.kind == Kind::Row).then_some(line.text);
    beside.into_iter().flatten().filter_map(row)
}

fn length(text: &str) -> usize {
    text.trim_end().chars().count()
}

/// Finds a title that is too short to be a word, such as "Q1". It has a different length from the
/// rows, and a letter that the rest of the board does not use.
fn drop_short_titles(file: &TextFile, lines: &mut [Line]) {
    const MAX_TITLE_LENGTH: usize = 16;
    let is_row = |line: &&mut Line| line.kind == Kind::Row;
    let mut rows: Vec<&mut Line> = lines.iter_mut().filter(is_row).collect();
    for _ in ["top", "bottom"] {
        if let [line, others @ ..] = &mut rows[..]
            && (1..=MAX_TITLE_LENGTH).contains(&length(line.text))
            && shape::delimiter(line.text).is_none()
            && !coordinates::is_column_letters(line.text)
            && let Some(width) = others.iter().map(|row| length(row.text)).max()
            && width != length(line.text)
            && !line.text.starts_with(|c: char| c.is_ascii_digit())
            && (line.text.chars())
                .any(|c| is_letter(file, c) && !others[1..].iter().any(|row| row.text.contains(c)))
        {
            line.kind = Kind::Prose;
        }
        rows.reverse();
    }
}
