//! Reads a board drawn in text, with or without separators and coordinates.

use std::collections::HashMap;
use std::ops::Range;

use super::{Draft, End, Legend, MAX_SIDE, Tile};
use crate::board::{COLUMN_LETTERS, Grid, Point, Size};
use crate::input::{InputError, offset_in};

/// The marks that gomaze prints on the open points of a solved maze.
const SOLUTION_MARKS: [char; 2] = ['*', ':'];

/// One line of a diagram, and where it came from.
#[derive(Clone, Debug)]
pub(super) struct Row<'a> {
    pub text: &'a str,
    /// The bytes of the file that hold it: the text itself, unless escapes changed it.
    pub span: Range<usize>,
}

impl<'a> Row<'a> {
    /// The lines of the text that are not blank.
    pub fn lines(self) -> impl Iterator<Item = Row<'a>> {
        let lines = self.text.lines().map(str::trim).filter(|line| !line.is_empty());
        lines.map(move |line| self.narrow(line))
    }

    /// The row that is `part` of this one.
    fn narrow(&self, part: &'a str) -> Self {
        let start = self.span.start + offset_in(self.text, part);
        let verbatim = self.span.len() == self.text.len();
        Self {
            text: part,
            span: if verbatim { start..start + part.len() } else { self.span.clone() },
        }
    }
}

/// How the points of a diagram are written.
#[derive(Clone, Copy, Default)]
struct Layout {
    /// Column letters and row numbers surround it.
    labelled: bool,
    /// A comma or semicolon follows every point.
    separated: bool,
    /// It is all 0 for empty and 1 for wall.
    binary: bool,
}

impl Layout {
    /// Each point's mark, with its offset in the row.
    fn marks(self, text: &str) -> impl Iterator<Item = (usize, char)> {
        // A printed game brackets its last move.
        let is_spacing = move |c: char| c.is_whitespace() || (self.labelled && "()".contains(c));
        let marks = text.char_indices().filter(move |&(_, c)| !is_spacing(c));
        marks.step_by(if self.separated { 2 } else { 1 })
    }

    fn tile(self, mark: char, legend: &Legend) -> Option<Tile> {
        let other_case = if mark.is_ascii_lowercase() {
            mark.to_ascii_uppercase()
        } else {
            mark.to_ascii_lowercase()
        };
        legend.tile(mark).or_else(|| legend.tile(other_case)).or(match mark {
            '0' if self.binary => Some(Tile::OPEN),
            '1' if self.binary => Some(Tile::BLACK),
            _ if self.labelled && SOLUTION_MARKS.contains(&mark) => Some(Tile::OPEN),
            _ => None,
        })
    }
}

/// Reads a file that is a diagram and nothing else, but for comments above it.
pub(super) fn read_bare(source: &str) -> Result<Draft, InputError> {
    let is_word = |word: &str| {
        word.chars().filter(|&c| c.is_alphabetic() && Tile::from_mark(c).is_none()).count() > 1
    };
    let is_comment =
        |row: &Row| row.text.strip_prefix("# ").is_some_and(|text| text.split(' ').any(is_word));
    let rows = Row { text: source, span: 0..source.len() }.lines().skip_while(is_comment);
    read(source, 0..source.len(), rows, Legend::default())
}

/// Reads the rows of a board, which the bytes `whole` of `source` hold.
pub(super) fn read<'a>(
    source: &str,
    whole: Range<usize>,
    rows: impl Iterator<Item = Row<'a>>,
    legend: Legend,
) -> Result<Draft, InputError> {
    let mut rows: Vec<Row> = rows.take(usize::from(MAX_SIDE) + 3).collect();
    let letters = strip_coordinates(source, &mut rows, &legend)?;
    let mut layout = Layout { labelled: letters.is_some(), ..Layout::default() };
    refuse_blank_cells(source, &rows)?;
    layout.separated = is_separated(&rows, layout);
    layout.binary = rows
        .iter()
        .flat_map(|row| layout.marks(row.text))
        .all(|(_, mark)| matches!(mark, '0' | '1') || End::from_mark(mark).is_some());
    let size = measure(source, &whole, &rows, layout, letters)?;

    let mut draft = Draft::new(Grid::filled(size, Tile::OPEN), |end, error| {
        let mark = end.mark();
        let remedy = format!("put {mark} on the board, or give a point as `{end}` or --{end}");
        error.at(source, whole.start..whole.start + 1).remedy(remedy)
    });
    for (y, row) in (0..).zip(&rows) {
        for (x, (offset, mark)) in (0..).zip(layout.marks(row.text)) {
            let here = |error: InputError| {
                error.at(source, row.narrow(&row.text[offset..offset + mark.len_utf8()]).span)
            };
            let point = Point::new(x, y);
            draft.tiles[point] = layout.tile(mark, &legend).ok_or_else(|| here(unknown(mark)))?;
            if let Some(end) = End::from_mark(mark) {
                if let Ok(first) = draft.ends[end as usize] {
                    let cause = format!("a second {end}; the first is at {}", size.name(first));
                    return Err(here(InputError::new(cause).remedy("keep one of them")));
                }
                draft.ends[end as usize] = Ok(point);
            }
        }
    }
    Ok(Draft { legend, ..draft })
}

fn unknown(mark: char) -> InputError {
    let shown = mark.escape_debug();
    InputError::new(format!("'{shown}' is not a stone, an empty point or terrain")).remedy(format!(
        "use X or O for a stone and . for an empty point, or add \"{shown}\" = 5 under [costs]"
    ))
}

/// A spreadsheet's blank cells leave commas that could as well be empty points.
fn refuse_blank_cells(source: &str, rows: &[Row]) -> Result<(), InputError> {
    let cells = |row: &Row<'_>| {
        row.text.split(',').map(|cell| cell.trim().chars().count()).collect::<Vec<_>>()
    };
    let columns = rows.first().map_or(0, |row| row.text.matches(',').count() + 1);
    let is_sheet =
        |row: &Row| cells(row).len() == columns && cells(row).iter().all(|&marks| marks <= 1);
    if rows.len() > 1
        && (3..=MAX_SIDE.into()).contains(&columns)
        && rows.iter().all(is_sheet)
        && let Some(row) = rows.iter().find(|row| cells(row)[..columns - 1].contains(&0))
    {
        let error =
            InputError::new("these commas could be empty points, or separators round blank cells");
        return Err(error.at(source, row.span.clone()).remedy("write every empty point as a dot"));
    }
    Ok(())
}

/// Whether a comma or semicolon stands between all points, in every row.
fn is_separated(rows: &[Row], layout: Layout) -> bool {
    let separates = |row: &Row| {
        layout.marks(row.text).skip(1).step_by(2).all(|(_, mark)| matches!(mark, ',' | ';'))
    };
    rows.iter().all(separates) && rows.iter().any(|row| layout.marks(row.text).nth(2).is_some())
}

/// The size of the board, if it is within the limits and every row is as long as the others.
fn measure(
    source: &str,
    whole: &Range<usize>,
    rows: &[Row],
    layout: Layout,
    letters: Option<usize>,
) -> Result<Size, InputError> {
    let limit = usize::from(MAX_SIDE);
    let widths: Vec<usize> =
        rows.iter().map(|row| layout.marks(row.text).take(limit + 1).count()).collect();
    if let Some(y) = (0..rows.len()).find(|&y| y >= limit || widths[y] > limit) {
        let start = rows[y].span.start;
        let cause = format!("the board is larger than the limit of {limit} × {limit} points");
        return Err(InputError::new(cause)
            .at(source, start..start + 1)
            .remedy("use a smaller one"));
    }
    // The odd row out is the one to blame, even if it is the first.
    let mut votes: HashMap<usize, usize> = HashMap::new();
    widths.iter().for_each(|&width| *votes.entry(width).or_default() += 1);
    let usual = letters.or(widths.iter().rev().copied().max_by_key(|width| votes[width]));
    let Some(width) = usual.filter(|&width| width > 0) else {
        let error = InputError::new("the board is empty").at(source, whole.clone());
        return Err(error.remedy("draw it in rows, such as S . X G"));
    };
    if let Some(y) = widths.iter().position(|&other| other != width) {
        let cause = format!("this row has {} points, but the board is {width} wide", widths[y]);
        let error = InputError::new(cause).at(source, rows[y].span.clone());
        return Err(error.remedy(
            "make every row the same length; an empty point is a dot, not a space or a blank cell",
        ));
    }
    Ok(Size::new(width as u16, rows.len() as u16))
}

/// Removes column letters and row numbers, if there are any, and gives the number of columns.
fn strip_coordinates(
    source: &str,
    rows: &mut Vec<Row>,
    legend: &Legend,
) -> Result<Option<usize>, InputError> {
    let [top, bottom] = [rows.first(), rows.last()].map(|row| row.and_then(count_letters));
    let Some(width) = top.or(bottom).filter(|_| rows.len() > 1) else { return Ok(None) };
    let inner = usize::from(top.is_some())..rows.len() - usize::from(bottom.is_some());
    let is_numbered = |row: &Row| row.text.starts_with(|c: char| c.is_ascii_digit());
    if legend.tile('A').or(legend.tile('a')).is_some()
        && !rows[inner.clone()].iter().all(is_numbered)
    {
        return Ok(None);
    }
    *rows = rows[inner].to_vec();

    for (number, row) in (1..).zip(rows.iter_mut().rev()) {
        let label: String = usize::to_string(&number);
        // GNU Go writes the captures beside two of the rows.
        let captions = ["WHITE (O)", "BLACK (X)"].iter().filter_map(|words| row.text.find(words));
        let mut text = row.text[..captions.min().unwrap_or(row.text.len())].trim_end();
        let count = |text: &str| Layout { labelled: true, ..Layout::default() }.marks(text).count();
        let has_digit_terrain = ('0'..='9').any(|digit| legend.tile(digit).is_some());
        if is_numbered(row) && (count(text) > width || !has_digit_terrain) {
            text = text.strip_prefix(&label).ok_or_else(|| {
                InputError::new(format!("this is row {number} from the bottom, by count"))
                    .at(source, row.span.start..row.span.start + 1)
                    .remedy("paste every row, numbered down to 1, or remove the coordinates")
            })?;
        }
        if count(text) > width {
            text = text.strip_suffix(&label).unwrap_or(text);
        }
        *row = row.narrow(text.trim());
    }
    Ok(Some(width))
}

/// The number of columns, if the row is a line of column letters.
fn count_letters(row: &Row) -> Option<usize> {
    let letters: String = row.text.chars().filter(|c| !c.is_whitespace()).take(27).collect();
    COLUMN_LETTERS.starts_with(&letters.to_ascii_uppercase()).then_some(letters.len())
}
