//! Takes the column letters and row numbers off a Go diagram.

use super::characters::diagram_marks;
use super::{Row, TextFile};
use crate::board::COLUMN_LETTERS;
use crate::util::InputError;

/// Returns the rows without their coordinates, and the number of columns; `None` if there are no
/// coordinates.
pub(super) fn strip<'r>(
    file: &TextFile,
    rows: &[Row<'r>],
) -> Result<Option<(Vec<Row<'r>>, usize)>, InputError> {
    let rows = rows.iter().filter(|row| !row.is_blank());
    let rows: Vec<Row> = rows.map(Row::trimmed).collect();
    let [top, bottom] = [rows.first(), rows.last()].map(|row| count_letters(row?.text));
    let Some(width) = top.or(bottom).filter(|_| rows.len() > 1) else {
        return Ok(None);
    };
    let mut rows =
        rows[usize::from(top.is_some())..rows.len() - usize::from(bottom.is_some())].to_vec();

    let is_numbered = |row: &Row| row.text.starts_with(|c: char| c.is_ascii_digit());
    let has_digit_terrain = ('0'..='9').any(|digit| file.legend.tile(digit).is_some());
    // These may not be coordinates at all: A and B may be the start and goal, or terrain. And rows
    // that are numbered from the top belong to a spreadsheet.
    let are_ends = width < 3
        && !rows
            .iter()
            .any(|row| row.text.contains(['S', 's', 'G', 'g']));
    let could_be_marks = are_ends || file.declares('A');
    let is_sheet = matches!(&rows[..], [first, second, ..] if !has_digit_terrain
        && [(0, 1), (1, 2)].contains(&(label(first), label(second))));
    if is_sheet || (could_be_marks && !rows.iter().all(is_numbered)) {
        return Ok(None);
    }

    for (number, row) in (1..).zip(rows.iter_mut().rev()) {
        let label: String = usize::to_string(&number);
        // GNU Go writes the captures beside two of the rows.
        let captions = ["WHITE (O)", "BLACK (X)"]
            .iter()
            .filter_map(|words| row.text.find(words));
        let mut text = row.text[..captions.min().unwrap_or(row.text.len())].trim_end();
        let is_too_long = |text: &str| diagram_marks(text).count() > width;
        if is_numbered(row) && (is_too_long(text) || !has_digit_terrain) {
            text = text.strip_prefix(&label).ok_or_else(|| {
                InputError::new(format!(
                    "this is row {number} from the bottom, but it has another number"
                ))
                .at(file.source, row.span.start..row.span.start + 1)
                .remedy("paste every row, numbered down to 1, or remove the coordinates")
            })?;
        }
        if is_too_long(text) {
            text = text.strip_suffix(&label).unwrap_or(text);
        }
        *row = row.narrow(text.trim());
    }
    Ok(Some((rows, width)))
}

/// The number that a row begins with; -1 if it has none.
fn label(row: &Row) -> i32 {
    let word = row.text.split_whitespace().next();
    word.and_then(|word| word.parse().ok()).unwrap_or(-1)
}

pub(super) fn is_column_letters(text: &str) -> bool {
    count_letters(text).is_some()
}

/// The number of columns, if the text is a line of column letters.
fn count_letters(text: &str) -> Option<usize> {
    let letters = text.chars().filter(|c| !c.is_whitespace());
    let letters: String = letters.take(27).collect();
    COLUMN_LETTERS
        .starts_with(&letters.to_ascii_uppercase())
        .then_some(letters.len())
}
