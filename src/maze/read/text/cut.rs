//! The second stage: finds out how a board is laid out, and calls the code that cuts that layout
//! into cells.

use super::cells::Cells;
use super::line_walls::{self, Drawing};
use super::{Row, TextFile, characters, coordinates, sheet};
use crate::util::InputError;
use crate::util::delimiter::Delimiter;

/// `stated_size` holds the numbers of any size line.
pub(super) fn cells(
    file: &TextFile,
    rows: &[Row],
    stated_size: &[usize],
) -> Result<Cells, InputError> {
    let alphabet = alphabet(rows);
    match line_walls::recognise(file, rows, &alphabet) {
        Some(Drawing::Walls(rows)) => return line_walls::cut(file, rows),
        Some(Drawing::Table(rows)) => return sheet::cut(file, &rows, Delimiter::Bar, stated_size),
        Some(Drawing::Frame(rows)) => {
            let mut cells = characters::cut(file, &rows, &self::alphabet(&rows), stated_size)?;
            cells.read_as.push("without its frame".to_owned());
            return Ok(cells);
        }
        None => {}
    }
    if let Some((rows, width)) = coordinates::strip(file, rows)? {
        return characters::cut_diagram(file, &rows, width);
    }
    match sheet::delimiter(file, rows, &alphabet) {
        Some(delimiter) => sheet::cut(file, rows, delimiter, stated_size),
        None => characters::cut(file, rows, &alphabet, stated_size),
    }
}

/// Lists the different characters in the rows. The list has a limit, because only a few hundred
/// characters can mean anything.
fn alphabet(rows: &[Row]) -> Vec<char> {
    const MAX_OTHERS: usize = 1024;
    let mut is_used = [false; 256];
    let mut others = std::collections::BTreeSet::new();
    for row in rows {
        row.text
            .bytes()
            .for_each(|byte| is_used[usize::from(byte)] = true);
        if !row.text.is_ascii() && others.len() < MAX_OTHERS {
            let wide = row.text.chars().filter(|c| !c.is_ascii());
            others.extend(wide.take(4 * MAX_OTHERS * 8));
        }
    }
    let ascii = (0..128).filter(|&byte| is_used[usize::from(byte)]);
    ascii.map(char::from).chain(others).collect()
}
