//! Cuts a board whose cells are separated by a delimiter: CSV, TSV, a table, or numbers in rows.

use super::cells::{BLANK, Builder, Cells};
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
    let is_one_mark = |cell: &str| {
        marks::is_single(cell)
            && !(has_digit_terrain && cell.len() > 1 && marks::number(cell).is_some())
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
        let first = counts.next();
        let is_table = first.is_some_and(|first| counts.all(|count| count == first));
        if !cells().all(is_one_mark) {
            // Treat it as a sheet with a bad cell, because that gives the clearer error.
            return !alphabet.iter().all(is_drawn) && is_table
                || drawn()
                    .next()
                    .is_some_and(|row| count_headers(delimiter, row, 1) > Some(2));
        }
        let has_blanks = || cells().any(str::is_empty);
        match delimiter {
            Delimiter::Tab => {
                !((file.is_toml || file.draws_floor(alphabet)) && has_blanks() && is_diagram())
            }
            _ => (is_table && drawn().count() > 1) || !has_blanks() || !is_diagram(),
        }
    };
    let words = || drawn().flat_map(|row| Delimiter::Spaces.cells(row.text));
    let is_bits = |word: &str| matches!(word.as_bytes(), [b'0', b'0'..=b'9', ..]);
    let has_words = || {
        !has_digit_terrain
            && alphabet.iter().any(|c| c.is_whitespace())
            && drawn().any(|row| Delimiter::Spaces.cells(row.text).nth(1).is_some())
            && (file.options.explains_marks() || !is_diagram())
            && (words().all(|word| is_one_mark(word) && !is_bits(word))
                && words().any(|word| word.chars().nth(1).is_some())
                && alphabet.iter().any(|c| !" 1SGsg".contains(*c))
                || !Headers::of(file, Delimiter::Spaces, rows).is_ok_and(|found| !found.is_any()))
    };
    let delimiters = [Delimiter::Semicolon, Delimiter::Comma, Delimiter::Tab];
    let found = delimiters.into_iter().filter(uses).find(is_sheet);
    found.or_else(|| has_words().then_some(Delimiter::Spaces))
}

pub(super) fn cut(
    file: &TextFile,
    rows: &[Row],
    delimiter: Delimiter,
    stated_size: &[usize],
) -> Result<Cells, InputError> {
    let headers = Headers::of(file, delimiter, rows)?;
    let mut builder = Builder::new(file);
    let is_kept =
        |row: &&Row| !row.is_blank() || delimiter == Delimiter::Tab && row.text.contains('\t');
    let has_top = headers.columns.is_some();
    for row in rows.iter().filter(is_kept).skip(has_top.into()) {
        let cells = delimiter.cells(row.text).skip(headers.has_left.into());
        builder.add_row(row, cells.map(|cell| (cell, cell)))?;
    }
    let mut cells = match delimiter {
        Delimiter::Spaces => builder.finish(None)?,
        _ => builder.finish_with_blanks(stated_size)?,
    };
    // A spreadsheet writes blank rows and columns around a board, whether or not they are meant.
    let is_settled = matches!(delimiter, Delimiter::Bar | Delimiter::Spaces)
        || !stated_size.is_empty()
        || file.options.spaces.is_some()
        || file.declared_tile("").is_some();
    if !is_settled && cells.has_blanks && headers.leave_a_margin(&cells) {
        let error =
            InputError::new("a blank row or column at the edge could be floor, or a margin");
        let remedy = "give {spaces floor} to keep it, or {spaces gaps} to leave it out";
        return Err(file.locate(error, &rows[0]).remedy_with_options(remedy));
    }
    // A row of totals looks just like a row of costs.
    let is_gap = |row: &&Row| delimiter.cells(row.text).all(str::is_empty);
    if file.options.costs
        && !(is_settled || file.is_toml || cells.has_blanks)
        && let Some(gap) = rows.iter().skip(1 + usize::from(has_top)).find(is_gap)
    {
        let error = InputError::new("the numbers beyond this blank row could be costs, or totals");
        let remedy = "remove the totals, or give {spaces gaps} if every row is part of the board";
        return Err(file.locate(error, gap).remedy_with_options(remedy));
    }
    let less = headers.is_any().then_some(", less the headers");
    let read_as = [description(delimiter), less.unwrap_or_default()];
    cells.read_as.push(read_as.concat());
    Ok(cells)
}

/// The row of column names and the column of row names that a sheet may have.
#[derive(Default)]
struct Headers {
    /// The number of column names.
    columns: Option<usize>,
    has_left: bool,
}

impl Headers {
    fn is_any(&self) -> bool {
        self.columns.is_some() || self.has_left
    }

    /// Whether the board has a blank first or last row or column that no header names.
    fn leave_a_margin(&self, Cells { grid, .. }: &Cells) -> bool {
        let size = grid.size();
        let is_blank_row = |y| grid.row(y).iter().all(|&id| id == BLANK);
        let is_blank_column = |x| (0..size.height).all(|y| grid.row(y)[usize::from(x)] == BLANK);
        let are_columns_named = self.columns == Some(size.width.into());
        (!self.has_left && [0, size.height - 1].into_iter().any(is_blank_row))
            || (!are_columns_named && [0, size.width - 1].into_iter().any(is_blank_column))
    }

    fn of(file: &TextFile, delimiter: Delimiter, rows: &[Row]) -> Result<Self, InputError> {
        let rows: Vec<&Row> = rows.iter().filter(|row| !row.is_blank()).collect();
        let has_terrain = file.legend.terrain().next().is_some();
        let Some((top, body @ [second, ..])) = rows.split_first().filter(|_| !has_terrain) else {
            return Ok(Self::default());
        };
        let first_cells = rows.iter().map(|row| delimiter.cells(row.text).next());
        let left: Vec<&str> = first_cells.map(Option::unwrap_or_default).collect();
        let is_counted = |cells: &[&str]| {
            let places: Option<Vec<i64>> = cells.iter().map(|cell| header_number(cell)).collect();
            places.is_some_and(|places| {
                counts_up(places.iter().copied()) || counts_up(places.into_iter().rev())
            })
        };
        let is_corner =
            header_number(left[0]).is_none() && !left[0].parse().is_ok_and(|c| file.knows(c));
        let columns = count_headers(delimiter, top, is_corner.into());
        let names: Vec<&str> = delimiter.cells(top.text).collect();
        // Some programs leave the corner out.
        let extra_cells = delimiter.cells(second.text).skip(names.len());
        let lacks_corner = extra_cells.map(str::is_empty).eq([false]);
        let has_both = (is_corner || lacks_corner) && columns > Some(1) && is_counted(&left[1..]);
        let has_top =
            has_both || !is_corner && columns > Some(2) && are_headers(file, &names, top)?;
        let has_left = has_both
            || !has_top && body.len() > 1 && is_counted(&left) && are_headers(file, &left, top)?;
        Ok(Self {
            columns: columns.filter(|_| has_top),
            has_left,
        })
    }
}

/// Whether cells that count up are headers. They are not if each of them has a meaning on the board.
fn are_headers(file: &TextFile, cells: &[&str], top: &Row) -> Result<bool, InputError> {
    let cells = || cells.iter().filter(|cell| !cell.is_empty());
    let is_cost = |cell: &str| file.options.costs && marks::number(cell) > Some(0.0);
    let are_marks = cells().all(|cell| is_cost(cell) || file.declared_tile(cell).is_some());
    let remedy = if !cells().all(|cell| marks::number(cell).is_some()) {
        return Ok(true);
    } else if are_marks && file.options.costs && !cells().all(|cell| is_cost(cell)) {
        "remove the headers, or label the columns A, B, C and the rows 1, 2, 3"
    } else if !are_marks && !file.options.costs && file.walls.is_empty() != file.floors.is_empty() {
        "name every tile, with both {wall} and {floor}"
    } else {
        return Ok(!are_marks);
    };
    let error = InputError::new("the numbers that count up from here could be headers, or points");
    Err(file.locate(error, top).remedy_with_options(remedy))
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
    if (1..=3).contains(&cell.len()) && cell.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        let digits = cell.bytes().map(|byte| byte.to_ascii_uppercase() - b'@');
        return Some(digits.fold(0, |sum, digit| 26 * sum + i64::from(digit)));
    }
    let digits = cell.trim_start_matches(char::is_alphabetic);
    digits.parse::<u16>().ok().map(i64::from)
}

/// Whether they run 0, 1, 2 and so on, or 1, 2, 3.
fn counts_up(mut places: impl Iterator<Item = i64>) -> bool {
    places
        .next()
        .is_some_and(|first| first <= 1 && places.zip(first + 1..).all(|(place, due)| place == due))
}
