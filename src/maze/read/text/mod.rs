//! Reads a board from text, in three stages:
//!
//! 1. [`find`] the board among titles, legends and remarks, by its [`shape`];
//! 2. [`cut`] it into cells, each holding a mark: a character or a word, such as `#` or `12`;
//! 3. give each mark a [`meaning`].
//!
//! [`Draft::check`] then checks the result. Each stage notes what it had to infer, and returns an
//! error where two readings are plausible.

mod cells;
mod characters;
mod coordinates;
mod cut;
mod find;
mod line_walls;
mod lines;
mod lists;
mod marks;
mod meaning;
mod shape;
mod sheet;

use std::ops::Range;

pub(super) use marks::{is_drawing, plain as plain_mark};

use super::{ReadOptions, choose};
use crate::maze::{Draft, Legend};
use crate::util::{InputError, offset_in};

/// The file, and what is known of its marks before its board is read.
pub(super) struct TextFile<'a> {
    source: &'a str,
    options: &'a ReadOptions,
    legend: &'a Legend,
    /// The marks that the options name as walls and as floor, in their [`marks::plain`] spelling.
    walls: Vec<String>,
    floors: Vec<String>,
    /// Whether this is gomaze's TOML format, where the documented meaning settles any doubt.
    is_toml: bool,
}

/// One line of a board, and where it came from.
#[derive(Clone, Debug)]
pub(super) struct Row<'a> {
    pub text: &'a str,
    /// Where the row is in the file. These bytes equal `text`, unless the file uses escapes.
    pub span: Range<usize>,
}

impl<'a> Row<'a> {
    pub fn lines(self) -> impl Iterator<Item = Row<'a>> {
        self.text.lines().map(move |line| self.narrow(line))
    }

    /// Makes a row from `part`, which is a slice of this row's text.
    pub fn narrow(&self, part: &'a str) -> Self {
        let start = self.span.start + offset_in(self.text, part);
        let verbatim = self.span.len() == self.text.len();
        Self {
            text: part,
            span: if verbatim {
                start..start + part.len()
            } else {
                self.span.clone()
            },
        }
    }

    fn trimmed(&self) -> Self {
        self.narrow(self.text.trim())
    }

    fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }
}

/// Reads the board in a text file.
pub(super) fn read(source: &str, options: &ReadOptions) -> Result<Draft, InputError> {
    let legend = Legend::default();
    let file = TextFile::new(source, options, &legend);
    let lists = lists::find(&file, file.row(source))?;
    if !lists.is_empty() {
        let list = choose(lists, options, |error, list| {
            file.locate(error, &list.rows[0])
        })?;
        return file.read_list(&list);
    }
    let boards = find::boards(&file)?;
    let board = choose(boards, options, |error, board| {
        file.locate(error, &board.rows[0])
    })?;
    let mut cells = cut::cells(&file, &board.rows, &board.stated_size)?;
    board.check_stated_size(&file, cells.grid.size())?;
    cells.read_as.splice(..0, board.read_as);
    meaning::draft(&file, cells, board.rows[0].trimmed().span.start)
}

impl<'a> TextFile<'a> {
    fn new(source: &'a str, options: &'a ReadOptions, legend: &'a Legend) -> Self {
        let plain = |given: &[String]| given.iter().map(|mark| marks::plain(mark)).collect();
        Self {
            source,
            options,
            legend,
            walls: plain(&options.walls),
            floors: plain(&options.floors),
            is_toml: false,
        }
    }

    pub fn of_toml(source: &'a str, options: &'a ReadOptions, legend: &'a Legend) -> Self {
        Self {
            is_toml: true,
            ..Self::new(source, options, legend)
        }
    }

    /// Reads rows that are known to be the board. `whole` is their place in the file.
    pub fn read_rows(&self, rows: &[Row], whole: Range<usize>) -> Result<Draft, InputError> {
        let is_drawn = |row: &Row| !row.is_blank();
        let Some((first, last)) = rows
            .iter()
            .position(is_drawn)
            .zip(rows.iter().rposition(is_drawn))
        else {
            return Err(cells::empty_board().at(self.source, whole));
        };
        meaning::draft(
            self,
            cut::cells(self, &rows[first..=last], &[])?,
            whole.start,
        )
    }

    /// Reads the bytes `whole` as a nested list; `None` if they hold none.
    pub fn read_nested(&self, whole: Range<usize>) -> Result<Option<Draft>, InputError> {
        let lists = lists::find(self, self.row(&self.source[whole]))?;
        lists.first().map(|list| self.read_list(list)).transpose()
    }

    fn read_list(&self, list: &lists::List) -> Result<Draft, InputError> {
        meaning::draft(self, list.cut(self)?, list.rows[0].span.start)
    }

    /// A slice of the file as a row.
    fn row(&self, text: &'a str) -> Row<'a> {
        let start = offset_in(self.source, text);
        Row {
            text,
            span: start..start + text.len(),
        }
    }

    fn locate(&self, error: InputError, row: &Row) -> InputError {
        error.at(self.source, row.trimmed().span)
    }
}
