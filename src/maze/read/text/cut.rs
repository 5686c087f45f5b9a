//! The second stage: tells how a board is laid out, and has it cut into cells.

use super::cells::Cells;
use super::line_walls::{self, Drawing};
use super::sheet::{self, Delimiter};
use super::{Page, Row, characters, coordinates};
use crate::util::InputError;

/// `stated` holds the numbers of any size line.
pub(super) fn cells(page: &Page, rows: &[Row], stated: &[usize]) -> Result<Cells, InputError> {
    let alphabet = alphabet(rows);
    match line_walls::recognise(page, rows, &alphabet) {
        Some(Drawing::Walls(rows)) => return line_walls::cut(page, rows),
        Some(Drawing::Table(rows)) => return sheet::cut(page, &rows, Delimiter::Bar, stated),
        Some(Drawing::Frame(rows)) => {
            let mut cells = characters::cut(page, &rows, &self::alphabet(&rows), stated)?;
            cells.read_as.push("without its frame".to_owned());
            return Ok(cells);
        }
        None => {}
    }
    if let Some((rows, width)) = coordinates::strip(page, rows)? {
        return characters::cut_diagram(page, &rows, width);
    }
    match sheet::delimiter(page, rows, &alphabet) {
        Some(delimiter) => sheet::cut(page, rows, delimiter, stated),
        None => characters::cut(page, rows, &alphabet, stated),
    }
}

/// Each character that the rows use, once. Only a few hundred can mean anything.
fn alphabet(rows: &[Row]) -> Vec<char> {
    const MAX_OTHERS: usize = 1024;
    let (mut is_used, mut others) = ([false; 256], std::collections::BTreeSet::new());
    for row in rows {
        row.text
            .bytes()
            .for_each(|byte| is_used[usize::from(byte)] = true);
        if !row.text.is_ascii() && others.len() < MAX_OTHERS {
            others.extend(
                row.text
                    .chars()
                    .filter(|c| !c.is_ascii())
                    .take(4 * MAX_OTHERS * 8),
            );
        }
    }
    (0..128)
        .filter(|&byte| is_used[usize::from(byte)])
        .map(char::from)
        .chain(others)
        .collect()
}
