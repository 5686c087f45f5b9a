//! Queries in a table under a header. The header settles the separator for every row.

use std::io;

use csv::StringRecord;
use serde_json::Value;

use super::columns::{Columns, is_coordinate, plain_name};
use super::lines::Lines;
use super::queries::{RawQuery, RawRequest, is_blank};
use crate::util::InputError;

/// The comma comes after the tab and the semicolon, because a name between those may hold one.
const SEPARATORS: [u8; 4] = *b"\t;, ";
/// The names of columns that hold words, which could not pass for a coordinate.
const TEXT_COLUMNS: [&str; 7] = [
    "",
    "note",
    "notes",
    "comment",
    "comments",
    "remark",
    "description",
];

pub(super) struct Header {
    separator: u8,
    columns: Columns,
    width: usize,
    /// The fewest cells that a row may have.
    min_width: usize,
    is_after_hash: bool,
}

impl Header {
    /// Reads a line as a header, if some separator makes it name a start and a goal.
    pub fn read(line: &str) -> Result<Option<Self>, InputError> {
        // NumPy writes its header as a remark.
        let is_after_hash = line.starts_with('#');
        let line = line.trim_start_matches('#');
        for separator in SEPARATORS {
            let has_better = separator == b' ' && line.contains([',', ';']);
            if has_better || !line.contains(char::from(separator)) {
                continue;
            }
            let names = split(line, separator);
            let Some(columns) = Columns::by_header(&names)? else {
                continue;
            };
            // If a row of numbers lost a cell, the next number would take its place unseen. So
            // only a column of words may be left off the end.
            let is_numbers = columns.ends[0].len() == 2;
            let is_needed = |&column: &usize| {
                let holds_text = TEXT_COLUMNS.contains(&plain_name(&names[column]).as_str());
                columns.is_end(column) || (is_numbers && !holds_text)
            };
            return Ok(Some(Self {
                separator,
                min_width: (0..names.len()).rfind(is_needed).map_or(0, |last| last + 1),
                width: names.len(),
                columns,
                is_after_hash,
            }));
        }
        Ok(None)
    }

    /// Whether its names stand between spaces, as the words of a title do.
    pub fn may_be_title(&self) -> bool {
        self.separator == b' '
    }

    /// Takes the separator from the first row, for a header with spaces between its names. Returns
    /// `None` if the header does not fit the row and so is only a remark.
    pub fn over(self, row: &str) -> Option<Self> {
        let fits = |&separator: &u8| {
            let cells = split(row, separator);
            let is_half_point =
                |end: &Vec<usize>| end.len() == 1 && cells[end[0]].parse::<f64>().is_ok();
            cells.len() == self.width
                && !cells.iter().any(|cell| cell.ends_with([',', ';']))
                && !self.columns.ends.iter().any(is_half_point)
        };
        match b" \t;,".iter().copied().find(fits) {
            Some(separator) => Some(Self { separator, ..self }),
            None => (!self.is_after_hash).then_some(self),
        }
    }

    /// Whether a line is a remark. A row can begin with `#` too: an order may be `#1001`, and a
    /// spreadsheet writes `#REF!` in place of a value.
    fn is_remark(&self, line: &str) -> bool {
        if self.columns.is_end(0) || !line.trim_start().starts_with('#') {
            return is_remark(line);
        }
        let cells: Vec<&str> = match self.separator {
            b' ' => line.split_whitespace().collect(),
            separator => line.split(char::from(separator)).collect(),
        };
        let is_point = |(column, cell): (usize, &&str)| {
            self.columns.is_end(column) && is_coordinate(cell.trim_matches([' ', '"']))
        };
        let is_id = self.separator != b' ' && cells.len() > 1 && !cells[0].contains(' ');
        !is_id && !cells.iter().enumerate().any(is_point)
    }

    fn query(&self, cells: &[&str]) -> RawQuery {
        let id = (self.columns.id.and_then(|column| cells.get(column))).map(|&id| Value::from(id));
        let wrong_count = |than| {
            InputError::new(format!("this line has {than} cells than its header")).remedy(format!(
                "give every column a name, and every line {} cells with {:?} between them",
                self.width,
                char::from(self.separator)
            ))
        };
        // Empty cells past the header's are harmless, unless an extra cell has pushed them there,
        // and with them a coordinate out of its column.
        let is_too_long = cells.len() > self.width
            && (cells.iter().rposition(|cell| !cell.is_empty())).is_some_and(|last| {
                last >= self.width || (!self.columns.is_end(last) && is_coordinate(cells[last]))
            });
        let may_be_cut = self.separator == b',' && self.columns.ends[0].len() == 1;
        let is_number = |cell: &str| cell.trim_start_matches(['(', '[']).parse::<f64>().is_ok();
        let has_half_point = || {
            let mut ends = self.columns.ends.iter();
            ends.any(|end| is_number(cells[end[0]]))
        };
        let ends = match self.columns.end_texts(cells) {
            _ if is_too_long && may_be_cut && has_half_point() => {
                Err(wrong_count("more").remedy("put each point in quotes, as \"1,2\""))
            }
            _ if is_too_long => Err(wrong_count("more")),
            Some(ends) if cells.len() >= self.min_width => Ok(ends),
            _ => Err(wrong_count("fewer")),
        };
        RawQuery {
            id,
            request: ends.map(RawRequest::Path),
        }
    }
}

/// Whether a line that ought to begin with a coordinate is a remark, or a query that a `#` has
/// switched off. Otherwise the `#` belongs to a faulty first cell, as in `#REF!,17,17,1`.
pub(super) fn is_remark(line: &str) -> bool {
    let Some(text) = line.trim_start().strip_prefix('#') else {
        return line.starts_with("// ");
    };
    text.split_once([',', ';', '\t']).is_none_or(|(first, _)| {
        first.is_empty() || first.contains(' ') || is_coordinate(first.trim_matches('"'))
    })
}

fn csv_reader<R: io::Read>(input: R, separator: u8) -> csv::Reader<R> {
    csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(input)
}

fn split(line: &str, separator: u8) -> Vec<String> {
    let record = csv_reader(line.as_bytes(), separator).into_records().next();
    let record = record.and_then(Result::ok).unwrap_or_default();
    (cells(&record, separator).into_iter().map(str::to_owned)).collect()
}

/// The cells of a record. A run of spaces is one separator.
fn cells(record: &StringRecord, separator: u8) -> Vec<&str> {
    let cells = record.iter().map(str::trim);
    (cells.filter(|cell| separator != b' ' || !cell.is_empty())).collect()
}

pub(super) struct Table<'a> {
    header: Header,
    reader: csv::Reader<Lines<'a>>,
    record: StringRecord,
}

impl<'a> Table<'a> {
    pub fn new(header: Header, lines: Lines<'a>) -> Self {
        Self {
            reader: csv_reader(lines, header.separator),
            header,
            record: StringRecord::new(),
        }
    }

    /// The text of the last row.
    pub fn text(&self) -> &str {
        self.reader.get_ref().text()
    }

    /// Reads the next row, and returns the number of its first line and its query. With
    /// `has_line`, the row begins at the current line.
    pub fn next_row(&mut self, mut has_line: bool) -> io::Result<Option<(usize, RawQuery)>> {
        loop {
            let lines = self.reader.get_mut();
            if !std::mem::take(&mut has_line) && !lines.advance()? {
                return Ok(None);
            } else if is_blank(lines.text()) || self.header.is_remark(lines.text()) {
                continue;
            }
            let first = lines.number;
            let had_ended = lines.has_ended;
            self.reader.read_record(&mut self.record)?;
            let mut query = (self.header).query(&cells(&self.record, self.header.separator));
            // The CSV reader forgives an open quote, and takes the rows below for part of the cell.
            let lines = self.reader.get_ref();
            let has_run_on = lines.number > first || lines.has_ended != had_ended;
            if has_run_on && lines.text().matches('"').count() % 2 == 1 {
                let cause = format!(
                    "a quote on this line is not closed, so its cell runs on to line {}",
                    lines.number
                );
                query.request = Err(InputError::new(cause).remedy("close the quote, or remove it"));
            }
            return Ok(Some((first, query)));
        }
    }
}
