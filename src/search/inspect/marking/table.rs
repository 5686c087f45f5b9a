//! A path in a table whose header names its x and y columns among others, as `step,x,y,cost` does.

use super::Place;
use super::words::{Found, X_NAMES, Y_NAMES, whole_number};
use crate::util::quote;

/// A space stands for any run of white space.
const SEPARATORS: [char; 5] = ['\t', ';', ',', '|', ' '];
/// How far down a header is looked for.
const MAX_TITLE_LINES: usize = 50;

struct Header {
    separator: char,
    width: usize,
    x: usize,
    y: usize,
}

/// Reads the rows, or returns `None` if the answer is no such table.
pub(super) fn read(source: &str) -> Option<Result<Found<'_, Place>, (&str, String)>> {
    let lines: Vec<&str> = source.lines().filter(|line| !is_filler(line)).collect();
    let headers = lines.iter().take(MAX_TITLE_LINES).enumerate();
    let (header, below) = headers.into_iter().find_map(|(index, line)| {
        let header = Header::read(line)?;
        let below = &lines[index + 1..];
        let mut rows = below.iter().filter(|line| header.has_row(line));
        rows.nth(1).map(|_| (header, below))
    })?;
    let is_remark = |line: &&str| line.trim_start().starts_with("# ");
    let below: Vec<&str> = below
        .iter()
        .copied()
        .filter(|line| !is_remark(line))
        .collect();
    // A row of units may stand above the rows, and a total or a figure below them.
    let is_step = |line: &&str| header.place(line).is_ok();
    let first = below.iter().position(is_step).unwrap_or(0);
    let last = below
        .iter()
        .rposition(is_step)
        .or(below.len().checked_sub(1))?;
    let rows = below[first..=last].iter().map(|line| header.place(line));
    Some(rows.collect::<Result<_, _>>().map(|items| Found {
        items,
        before: first.checked_sub(1).map(|index| below[index]),
        after: below.get(last + 1).copied(),
    }))
}

/// Whether a line is empty, or is only a rule or a row of empty cells.
fn is_filler(line: &str) -> bool {
    line.chars()
        .all(|c| c.is_whitespace() || ",;|-:+=`".contains(c))
}

impl Header {
    fn read(line: &str) -> Option<Self> {
        // NumPy writes its header as a remark.
        let line = line.trim_start_matches('#');
        SEPARATORS.into_iter().find_map(|separator| {
            let names = cells(line, separator);
            let only = |axis: &[&str]| {
                let is_axis =
                    |&column: &usize| axis.contains(&names[column].to_lowercase().as_str());
                let mut columns = (0..names.len()).filter(is_axis);
                columns.next().filter(|_| columns.next().is_none())
            };
            let header = Self {
                separator,
                width: names.len(),
                x: only(&X_NAMES)?,
                y: only(&Y_NAMES)?,
            };
            let has_numbers = names.iter().any(|name| whole_number(name).is_some());
            (header.width > 2 && !has_numbers).then_some(header)
        })
    }

    /// Any two sentences may have as many words, so between spaces only the numbers show a row.
    fn has_row(&self, line: &str) -> bool {
        match self.separator {
            ' ' => self.place(line).is_ok(),
            separator => cells(line, separator).len() == self.width,
        }
    }

    fn place<'a>(&self, line: &'a str) -> Result<Place, (&'a str, String)> {
        let cells = cells(line, self.separator);
        if cells.len() != self.width {
            let cause = format!(
                "this row does not have the {} cells of its header",
                self.width
            );
            return Err((line, cause));
        } else if cells[0].to_lowercase().starts_with("total") {
            return Err((line, "a total stands among the steps".to_owned()));
        }
        let number = |cell: &'a str| {
            whole_number(cell)
                .ok_or_else(|| (cell, format!("{} is not a whole number", quote(cell))))
        };
        Ok((number(cells[self.x])?, number(cells[self.y])?))
    }
}

fn cells(line: &str, separator: char) -> Vec<&str> {
    if separator == ' ' {
        return line.split_whitespace().collect();
    }
    let mut is_quoted = false;
    let cells = line.split(|c| {
        is_quoted ^= c == '"';
        c == separator && !is_quoted
    });
    cells.map(|cell| cell.trim().trim_matches('"')).collect()
}
