//! Compares a line with a row of the board. A line that has the board's shape is a row of it, even
//! if it reads like a title, so a bad cell causes an error and never the loss of its row.

use std::collections::BTreeSet;

use super::{TextFile, lines, marks};
use crate::maze::MAX_SIDE;
use crate::util::delimiter::Delimiter::{self, Bar, Comma, Semicolon, Spaces, Tab};

/// Splits a line at the delimiter or, if there is none, into characters.
pub(super) fn cells(text: &str, delimiter: Option<Delimiter>) -> Vec<&str> {
    const MAX_CELLS: usize = 4 * MAX_SIDE as usize;
    let characters = text.matches(|_| true).map(str::trim);
    match delimiter {
        Some(delimiter) => delimiter.cells(text).take(MAX_CELLS).collect(),
        None => characters.take(MAX_CELLS).collect(),
    }
}

/// The delimiter that splits a row into cells of which most hold one mark.
pub(super) fn delimiter(row: &str) -> Option<Delimiter> {
    let splits = |delimiter: &Delimiter| {
        let cells = cells(row, Some(*delimiter));
        let count = cells.iter().filter(|cell| marks::is_single(cell)).count();
        cells.len() > 1 && 2 * count > cells.len()
    };
    [Semicolon, Comma, Tab, Bar, Spaces]
        .into_iter()
        .find(splits)
}

/// The number of cells up to the last that is not blank.
fn drawn_width(cells: &[&str]) -> usize {
    cells.len() - cells.iter().rev().take_while(|c| c.is_empty()).count()
}

pub(super) struct Shape<'a> {
    file: &'a TextFile<'a>,
    /// A row of the board, split into characters and split at its delimiter.
    rows: [Vec<&'a str>; 2],
    alphabet: BTreeSet<char>,
    delimiter: Option<Delimiter>,
    is_floor_blank: bool,
}

impl<'a> Shape<'a> {
    pub fn new(file: &'a TextFile<'a>, row: &'a str, is_floor_blank: bool) -> Self {
        Self {
            file,
            rows: [None, delimiter(row)].map(|delimiter| cells(row, delimiter)),
            alphabet: row.chars().collect(),
            delimiter: delimiter(row),
            is_floor_blank,
        }
    }

    fn is_sheet(&self) -> bool {
        matches!(self.delimiter, Some(Comma | Semicolon | Tab))
    }

    fn is_mark(&self, cell: &str) -> bool {
        let has_digits = self.alphabet.range('0'..='9').next().is_some();
        let is_known = |c: char| {
            self.is_sheet()
                || self.alphabet.contains(&c)
                || self.file.declares(c)
                || (marks::is_drawing(c) && !c.is_lowercase())
                || (c == '-' && self.alphabet.contains(&'|'))
        };
        cell.parse().is_ok_and(is_known)
            || ((has_digits || self.is_sheet()) && marks::number(cell).is_some())
            || marks::word_for(cell).is_some_and(|mark| ["0", "1"].contains(&mark))
    }

    /// Whether a line has this shape. A line that does not touch the board must match more closely.
    pub fn fits(&self, line: &str, is_touching: bool) -> bool {
        // Spaces and bars may be points of the board themselves.
        let may_be_characters = self.delimiter == Some(Bar) || self.is_floor_blank || !is_touching;
        let fits = |line: &str| {
            self.fits_when_split(line, self.delimiter, is_touching)
                || (may_be_characters
                    && !self.is_sheet()
                    && self.fits_when_split(line, None, is_touching))
        };
        // A word may stand in the place of a single point.
        let with_bad_point = |word| line.replacen(word, "?", 1);
        let is_as_long = |line: &String| line.chars().count() == self.rows[0].len();
        let word = lines::first_word(self.file, line).filter(|_| !self.is_sheet());
        let shortened = word.map(with_bad_point);
        fits(line) || shortened.filter(is_as_long).is_some_and(|line| fits(&line))
    }

    fn fits_when_split(&self, line: &str, delimiter: Option<Delimiter>, is_touching: bool) -> bool {
        let row = &self.rows[usize::from(delimiter.is_some())];
        let cells = cells(line, delimiter);
        let filled = || cells.iter().filter(|cell| !cell.is_empty());
        let marks = |cells: &[&str]| cells.iter().filter(|cell| self.is_mark(cell)).count();
        let is_as_wide = cells.len() == row.len() || drawn_width(&cells) == drawn_width(row);
        let is_mostly_marks = 2 * marks(&cells) > filled().count();
        if is_as_wide && is_mostly_marks || !is_touching {
            return is_as_wide && is_mostly_marks;
        }

        // Spreadsheets pad a title with blank cells, which only a board with blanks has too.
        let is_lone = filled().count() == 1 && cells.len() >= row.len() && self.is_floor_blank;
        let is_framed = filled().next() == filled().next_back();
        let has_one_fault = marks(&cells) + 1 == filled().count();
        let has_bad_cells = match delimiter {
            None => marks(&cells) > 0 && (is_framed || has_one_fault || !line.trim().contains(' ')),
            Some(Spaces) => false,
            Some(_) => filled().count() > 1,
        };
        // A row that is too long or too short still shows its marks.
        let is_half_marks = 2 * marks(&cells) >= filled().count() && !line.trim().contains(' ');
        let is_ragged = (is_mostly_marks || is_half_marks && self.is_floor_blank)
            && (self.is_floor_blank || self.is_sheet() || cells.len() > row.len());
        let min_marks = if self.is_floor_blank { 1 } else { 3 };
        let holds_a_row = cells
            .split(|cell| !cell.is_empty() && !self.is_mark(cell))
            .any(|run| marks(run) >= min_marks && run.len() >= drawn_width(row).max(3));
        is_lone
            || (is_as_wide && has_bad_cells)
            || ((is_ragged || holds_a_row) && !lines::is_numbered_comment(self.file, line))
    }

    /// If a line is a row of this shape with a remark on its right, returns the row. The remark
    /// begins at or before the byte `word`.
    pub fn without_remark<'t>(&self, line: &'t str, word: usize) -> Option<&'t str> {
        let delimiter = self.delimiter.filter(|_| self.is_sheet());
        let width = |text| drawn_width(&cells(text, delimiter));
        let row = &self.rows[usize::from(self.is_sheet())];
        // Where blanks are floor, a word within the width of the row stands on the board.
        if self.is_floor_blank && cells(&line[..word], delimiter).len() <= row.len() {
            return None;
        }
        // A row number on the right makes a row longer than the line of column letters.
        let first = row.iter().find(|cell| !cell.is_empty());
        let is_lettered = !self.is_sheet() && matches!(first, Some(&("A" | "a")));
        let widths = drawn_width(row)..=drawn_width(row) + if is_lettered { 3 } else { 0 };
        let has_marks = |row: &str| row.matches(|c| !" ,;\t".contains(c)).nth(1).is_some();
        // Rows with blanks differ in length, so a mark past the end of one is still a point.
        let is_clear = |&(at, _): &(usize, &str)| {
            let lost = cells(&line[at..word], delimiter);
            !(self.is_floor_blank && lost.iter().any(|cell| self.is_mark(cell)))
        };
        ["  ", " <", " //", " # ", " (", ",", ";", "\t"]
            .iter()
            .flat_map(|gap| line[..word].rmatch_indices(gap).take(3))
            .filter(is_clear)
            .map(|(at, _)| line[..at].trim_end())
            .filter(|row| widths.contains(&width(row)) && has_marks(row))
            .min_by_key(|row| row.len())
    }
}
