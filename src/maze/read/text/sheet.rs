//! Cuts a board whose cells are separated by a delimiter: CSV, TSV, a table, or numbers in rows.

use super::cells::{Builder, Cells};
use super::{Row, TextFile, characters, marks};
use crate::util::InputError;
use crate::util::delimiter::Delimiter;

fn description(delimiter: Delimiter) -> &'static str {
    match delimiter {
        Delimiter::Comma => "cells between commas",
        Delimiter::Semicolon => "cells between semicolons",
        Delimiter::Tab => "cells between tabs",
        Delimiter::Bar => "a table",
        Delimiter::Spaces => "cells between spaces",
    }
}

/// Finds the delimiter between the cells; `None` if the board has one character for each point.
pub(super) fn delimiter(file: &TextFile, rows: &[Row], alphabet: &[char]) -> Option<Delimiter> {
    let is_binary = alphabet
        .iter()
        .all(|&c| c.is_whitespace() || "01SGsg,;".contains(c));
    let is_drawn = |&c: &char| is_binary || c.is_whitespace() || c == ';' || file.knows(c);
    // Our own format lets a comma be a point and a tab be a gap, and that reading comes first.
    let is_diagram = || alphabet.iter().all(is_drawn) && characters::is_even(rows);
    let has_digit_terrain = ('0'..='9').any(|digit| file.legend.tile(digit).is_some());
    let drawn = || rows.iter().filter(|row| !row.is_blank());
    let is_number = |cell: &str| !has_digit_terrain && marks::number(cell).is_some();
    let is_one_mark = |cell: &str| {
        cell.chars().nth(1).is_none() || is_number(cell) || marks::word_for(cell).is_some()
    };

    if file.declares('"') || file.declares('\'') {
        return None;
    }
    // A delimiter that only indents or ends the rows does not count.
    let uses = |delimiter: &Delimiter| {
        let is_delimiter = |c: char| delimiter.matches(c);
        let mut lines = rows.iter().map(|row| row.text.trim());
        alphabet.iter().copied().any(is_delimiter)
            && lines
                .any(|line| delimiter.is_used_in(line.strip_suffix(is_delimiter).unwrap_or(line)))
    };
    let is_sheet = |&delimiter: &Delimiter| {
        let cells = || drawn().flat_map(|row| delimiter.cells(row.text));
        let mut counts = drawn().map(|row| delimiter.cells(row.text).count());
        let is_table = counts
            .next()
            .is_some_and(|first| counts.all(|count| count == first));
        if !cells().all(is_one_mark) {
            // Treat it as a sheet with a bad cell, because that gives the clearer error. Tabs are
            // an exception, since they may only be indentation.
            return delimiter != Delimiter::Tab && !alphabet.iter().all(is_drawn) && is_table
                || drawn()
                    .next()
                    .is_some_and(|row| count_headers(delimiter, row, 1) > Some(2));
        }
        let spelled: Vec<String> = alphabet.iter().map(char::to_string).collect();
        let has_blanks = || cells().any(str::is_empty);
        match delimiter {
            Delimiter::Tab => {
                !((file.is_toml || file.draws_floor(&spelled)) && has_blanks() && is_diagram())
            }
            _ => (is_table && drawn().count() > 1) || !has_blanks() || !is_diagram(),
        }
    };
    let delimiters = [Delimiter::Semicolon, Delimiter::Comma, Delimiter::Tab];
    delimiters
        .into_iter()
        .filter(uses)
        .find(is_sheet)
        .or_else(|| {
            let words = || drawn().flat_map(|row| Delimiter::Spaces.cells(row.text));
            let has_words = !has_digit_terrain
                && alphabet.iter().any(|c| c.is_whitespace())
                && drawn().any(|row| Delimiter::Spaces.cells(row.text).nth(1).is_some())
                && (file.options.explains_marks() || !is_diagram())
                && (words().all(is_one_mark)
                    && words().any(|word| word.chars().nth(1).is_some())
                    && words().all(|word| {
                        !word.starts_with('0')
                            || !word[1..].starts_with(|c: char| c.is_ascii_digit())
                    })
                    && alphabet.iter().any(|c| !" 1SGsg".contains(*c))
                    || Headers::of(file, Delimiter::Spaces, rows).is_any());
            has_words.then_some(Delimiter::Spaces)
        })
}

pub(super) fn cut(
    file: &TextFile,
    rows: &[Row],
    delimiter: Delimiter,
    stated_size: &[usize],
) -> Result<Cells, InputError> {
    let headers = Headers::of(file, delimiter, rows);
    let mut builder = Builder::new(file);
    let is_kept =
        |row: &&Row| !row.is_blank() || delimiter == Delimiter::Tab && row.text.contains('\t');
    for row in rows.iter().filter(is_kept).skip(headers.has_top.into()) {
        let cells = delimiter.cells(row.text).skip(headers.has_left.into());
        builder.add_row(row, cells.map(|cell| (cell, cell)))?;
    }
    let mut cells = match delimiter {
        Delimiter::Spaces => builder.finish(None)?,
        _ => builder.finish_with_blanks(stated_size)?,
    };
    let less = if headers.is_any() {
        ", less the headers"
    } else {
        ""
    };
    cells
        .read_as
        .push(format!("{}{less}", description(delimiter)));
    Ok(cells)
}

/// The row of column names and the column of row names that a sheet may have.
struct Headers {
    has_top: bool,
    has_left: bool,
}

impl Headers {
    fn is_any(&self) -> bool {
        self.has_top || self.has_left
    }

    fn of(file: &TextFile, delimiter: Delimiter, rows: &[Row]) -> Self {
        let rows: Vec<&Row> = rows.iter().filter(|row| !row.is_blank()).collect();
        let has_terrain = file.legend.terrain().next().is_some();
        let Some((top, body @ [second, ..])) = rows.split_first().filter(|_| !has_terrain) else {
            return Self {
                has_top: false,
                has_left: false,
            };
        };
        let first_cell =
            |row: &&'_ Row<'_>| delimiter.cells(row.text).next().and_then(header_number);
        let is_counted = |rows: &[&Row]| {
            let places: Option<Vec<i64>> = rows.iter().map(first_cell).collect();
            places.is_some_and(|places| {
                counts_up(places.iter().copied()) || counts_up(places.into_iter().rev())
            })
        };
        let corner = delimiter.cells(top.text).next().unwrap_or_default();
        let is_corner =
            header_number(corner).is_none() && !corner.parse().is_ok_and(|c| file.knows(c));
        if is_corner && count_headers(delimiter, top, 1) > Some(1) && is_counted(body) {
            return Self {
                has_top: true,
                has_left: true,
            };
        }

        // If the cells are numbers, 1 2 3 could be cells and not headers.
        let is_number = |cell: &str| marks::number(cell).is_some_and(|number| number > 1.0);
        let may_be_cells = |skipped: usize| {
            file.options.explains_marks()
                && body
                    .iter()
                    .any(|row| delimiter.cells(row.text).skip(skipped).any(is_number))
        };
        let columns = count_headers(delimiter, top, 0);
        let has_left = delimiter.cells(second.text).count()
            == delimiter.cells(top.text).count() + 1
            && delimiter
                .cells(second.text)
                .last()
                .is_some_and(|cell| !cell.is_empty())
            && columns > Some(1)
            && is_counted(body);
        let is_lettered = corner.starts_with(char::is_alphabetic);
        let is_sure = is_lettered
            || !may_be_cells(0)
            || (corner == "0" && (file.options.costs || columns > Some(4)));
        if has_left || (columns > Some(2) && is_sure) {
            return Self {
                has_top: true,
                has_left,
            };
        }
        Self {
            has_top: false,
            has_left: rows.len() > 2 && !may_be_cells(1) && is_counted(&rows),
        }
    }
}

/// How many cells a row has after `skipped`, if they count up as headers do.
fn count_headers(delimiter: Delimiter, row: &Row, skipped: usize) -> Option<usize> {
    let cells = delimiter
        .cells(row.text)
        .skip(skipped)
        .take_while(|cell| !cell.is_empty());
    let places: Vec<i64> = cells.map(header_number).collect::<Option<_>>()?;
    // Go's columns leave out I.
    let has_no_i = places.get(8) == Some(&10);
    let closed_up = places
        .iter()
        .map(|&place| place - i64::from(has_no_i && place > 9));
    counts_up(closed_up).then_some(places.len())
}

/// Reads a header as a number. A spreadsheet's column letters count too: A is 1 and AA is 27. The
/// language R writes V1 and `[,1]`.
fn header_number(cell: &str) -> Option<i64> {
    let cell = cell.trim_matches(['[', ',', ']']);
    let is_letters =
        (1..=3).contains(&cell.len()) && cell.bytes().all(|byte| byte.is_ascii_alphabetic());
    let letters = || {
        cell.bytes().fold(0, |sum, byte| {
            26 * sum + i64::from(byte.to_ascii_uppercase() - b'@')
        })
    };
    if is_letters {
        Some(letters())
    } else {
        cell.trim_start_matches(char::is_alphabetic)
            .parse::<u16>()
            .ok()
            .map(i64::from)
    }
}

/// Whether they run 0, 1, 2 and so on, or 1, 2, 3.
fn counts_up(mut places: impl Iterator<Item = i64>) -> bool {
    places
        .next()
        .is_some_and(|first| first <= 1 && places.zip(first + 1..).all(|(place, due)| place == due))
}
