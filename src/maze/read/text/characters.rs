//! Cuts a board that has a character for each point. The hard part is what its spaces are.

use super::cells::{Builder, Cells};
use super::{Row, TextFile, marks};
use crate::maze::Spaces;
use crate::util::InputError;

/// On a board with fewer points than this, the marks could line up by chance.
const MIN_POINTS_FOR_A_PATTERN: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Spacing {
    /// Spaces only separate the marks.
    Ignored,
    /// Each character is a point, and a space is floor.
    Single,
    /// Each point is two characters wide: a mark and a gap, or a mark written twice.
    Double,
}

/// Each character as a slice of the text.
fn characters(text: &str) -> impl Iterator<Item = (char, &str)> {
    text.char_indices()
        .map(|(at, c)| (c, &text[at..at + c.len_utf8()]))
}

/// White space, or the invisible variation selector that may follow an emoji.
fn is_spacing(c: char) -> bool {
    c.is_whitespace() || c == '\u{FE0F}'
}

fn marks_of(text: &str) -> impl Iterator<Item = &str> {
    characters(text)
        .filter(|&(c, _)| !is_spacing(c))
        .map(|(_, mark)| mark)
}

/// The marks in a row of a Go diagram, without the brackets around the last move.
pub(super) fn diagram_marks(text: &str) -> impl Iterator<Item = &str> {
    marks_of(text).filter(|&mark| mark != "(" && mark != ")")
}

/// Whether every row that is not blank has as many marks as the others.
pub(super) fn is_even(rows: &[Row]) -> bool {
    let count = |row: &Row| {
        let bytes = row.text.bytes();
        match bytes.fold(true, |all, byte| all & byte.is_ascii_graphic()) {
            true => row.text.len(),
            false => marks_of(row.text).count(),
        }
    };
    let mut counts = rows.iter().map(count).filter(|&count| count > 0);
    counts
        .next()
        .is_some_and(|first| counts.all(|count| count == first))
}

/// Cuts the rows of a Go diagram, whose coordinates said that it is `width` wide.
pub(super) fn cut_diagram(
    file: &TextFile,
    rows: &[Row],
    width: usize,
) -> Result<Cells, InputError> {
    let cells =
        without_spaces(file, rows, |text| Box::new(diagram_marks(text)))?.finish(Some(width))?;
    Ok(Cells {
        may_be_solved: true,
        ..cells
    })
}

pub(super) fn cut(
    file: &TextFile,
    rows: &[Row],
    alphabet: &[char],
    stated_size: &[usize],
) -> Result<Cells, InputError> {
    let outdented = outdent(file, rows);
    let spacing = spacing(file, &outdented, alphabet)?;
    if spacing == Spacing::Ignored {
        return without_spaces(file, rows, |text| Box::new(marks_of(text)))?.finish(None);
    }
    let mut builder = Builder::new(file);
    for row in &outdented {
        let mut marks =
            characters(row.text).map(|(c, at)| (if is_spacing(c) { "" } else { at }, at));
        let cells = std::iter::from_fn(|| match (marks.next()?, spacing) {
            (first @ ("", _), Spacing::Double) => marks.next().or(Some(first)),
            (first, Spacing::Double) => Some((first, marks.next()).0),
            (first, _) => Some(first),
        });
        builder.add_row(row, cells)?;
    }
    let mut cells = builder.finish_with_blanks(stated_size)?;
    cells
        .read_as
        .extend((spacing == Spacing::Double).then(|| "two characters to a point".to_owned()));
    Ok(cells)
}

type Marks = for<'t> fn(&'t str) -> Box<dyn Iterator<Item = &'t str> + 't>;

/// Cuts rows whose spaces mean nothing. Commas or semicolons that stand between all the points of
/// every row are dropped too.
fn without_spaces<'p>(
    file: &'p TextFile,
    rows: &[Row],
    marks: Marks,
) -> Result<Builder<'p>, InputError> {
    let separates = |row: &Row| {
        marks(row.text)
            .skip(1)
            .step_by(2)
            .all(|mark| mark == "," || mark == ";")
    };
    let is_separated =
        rows.iter().all(separates) && rows.iter().any(|row| marks(row.text).nth(2).is_some());
    let mut builder = Builder::new(file);
    for row in rows.iter().filter(|row| !row.is_blank()) {
        if is_separated || !builder.add_row_of_known_marks(row) {
            let points = marks(row.text).step_by(if is_separated { 2 } else { 1 });
            builder.add_row(row, points.map(|mark| (mark, mark)))?;
        }
    }
    Ok(builder)
}

/// Removes the indentation that all rows share. An indentation of exactly one space is kept as a
/// column of floor; a later step drops it if the board has a border.
fn outdent<'r>(file: &TextFile, rows: &[Row<'r>]) -> Vec<Row<'r>> {
    let indent = |row: &Row| row.text.chars().take_while(|&c| is_spacing(c)).count();
    let drawn = || rows.iter().filter(|row| !row.is_blank());
    let shared = drawn().map(indent).min().unwrap_or(0);
    let is_floor = shared == 1
        && !file.is_toml
        && drawn().all(|row| row.text.starts_with(' '))
        && !is_spaced(rows, 1);
    let skipped = if is_floor { 0 } else { shared };
    let rest = |row: &Row<'r>| {
        let first = row.text.char_indices().nth(skipped);
        let at = first.map_or(row.text.len(), |(at, _)| at);
        row.narrow(&row.text[at..])
    };
    rows.iter().map(rest).collect()
}

/// Whether marks stand only in every second column, counting from `first`.
fn is_spaced(rows: &[Row], first: usize) -> bool {
    rows.iter()
        .all(|row| row.text.chars().skip(first + 1).step_by(2).all(is_spacing))
}

/// Whether every mark is written twice. A start or goal may have a space beside it instead.
fn is_doubled(rows: &[Row]) -> bool {
    rows.iter().all(|row| {
        let mut rest = row.text.chars();
        std::iter::from_fn(|| Some((rest.next()?, rest.next().unwrap_or(' ')))).all(|pair| {
            pair.0 == pair.1 || matches!(pair, (' ', end) | (end, ' ') if marks::is_end(end))
        })
    })
}

fn spacing(file: &TextFile, rows: &[Row], alphabet: &[char]) -> Result<Spacing, InputError> {
    if file.options.spaces == Some(Spaces::Floor) || file.floors.iter().any(String::is_empty) {
        return Ok(Spacing::Single);
    }
    let has = |marks: &str| alphabet.iter().any(|&c| marks.contains(c));
    // In a Pacman maze a dot is food, not floor.
    let is_pacman = has("P") && has("%") && !has("Ss");
    let is_floor_drawn = file.draws_floor(alphabet) && !is_pacman;
    let are_gaps = file.options.spaces == Some(Spaces::Gaps);
    let is_even = is_even(rows);
    if is_even && (is_floor_drawn || are_gaps) {
        return Ok(Spacing::Ignored);
    }

    let is_spaced = is_spaced(rows, 0);
    let length = |row: &Row| row.text.trim_end().chars().count();
    let lengths = || rows.iter().map(length).filter(|&length| length > 0);
    let is_square = lengths().min() == lengths().max();
    let is_large = rows.len() > 2
        && rows.len() * lengths().max().unwrap_or(0).div_ceil(2) >= MIN_POINTS_FOR_A_PATTERN;
    if is_floor_drawn || are_gaps {
        // The rows have different numbers of marks. That is a mistake, or else the spaces are floor
        // too.
        return Ok(match is_square {
            _ if is_spaced && (is_square || !is_floor_drawn) => Spacing::Double,
            true if !are_gaps => Spacing::Single,
            _ => Spacing::Ignored,
        });
    }
    if !is_spaced {
        return Ok(if is_large && is_doubled(rows) {
            Spacing::Double
        } else {
            Spacing::Single
        });
    }

    // Every mark is in an even column. On a large board that is intended, but on a small one it may
    // be chance.
    let is_gap = |three: &[char]| !is_spacing(three[0]) && !is_spacing(three[2]);
    let has_gap = |row: &&Row| row.text.chars().collect::<Vec<_>>().windows(3).any(is_gap);
    let is_ours = file.is_toml
        || !alphabet
            .iter()
            .any(|&c| "#%".contains(c) || !c.is_ascii() && !"●○".contains(c));
    match rows.iter().find(has_gap) {
        None if is_even && file.is_toml => Ok(Spacing::Ignored),
        None => Ok(Spacing::Single),
        Some(_) if is_ours && is_even && is_square => Ok(Spacing::Ignored),
        Some(_) if is_large || file.is_toml || file.options.explains_marks() => Ok(Spacing::Double),
        Some(row) => {
            let cause = "these spaces could be floor, or only gaps between the marks";
            let error = file.locate(InputError::new(cause), row);
            Err(error.remedy_with_options("say which with {spaces floor} or {spaces gaps}"))
        }
    }
}
