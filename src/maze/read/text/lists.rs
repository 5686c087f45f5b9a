//! Finds and cuts a board written as a nested list, as Python, NumPy, JSON or C has it.

use super::cells::{Builder, Cells};
use super::{Row, TextFile, cut, lines, marks};
use crate::util::InputError;
use crate::util::delimiter::{Delimiter, unquote};

const CLOSERS: [char; 3] = [']', ')', '}'];
/// Bounds the memory that a file of nothing but brackets can take.
const MAX_LISTS: usize = 1 << 20;

pub(super) struct List<'a> {
    /// The contents of each inner list, or of each string.
    pub rows: Vec<Row<'a>>,
    has_strings_for_rows: bool,
}

impl List<'_> {
    pub fn cut(&self, file: &TextFile) -> Result<Cells, InputError> {
        let mut cells = if self.has_strings_for_rows {
            cut::cells(file, &self.rows, &[])?
        } else {
            let mut builder = Builder::new(file);
            for row in &self.rows {
                builder.add_row(row, items(row.text).map(|item| (unquote(item), item)))?;
            }
            builder.finish(None)?
        };
        cells.read_as.insert(0, "a list of rows".to_owned());
        Ok(cells)
    }
}

/// Splits a list into its items. NumPy separates them with spaces, and the others with commas.
fn items(text: &str) -> impl Iterator<Item = &str> {
    let delimiter = if text.contains(',') {
        Delimiter::Comma
    } else {
        Delimiter::Spaces
    };
    delimiter.split(text).filter(|item| !item.is_empty())
}

/// The lists in some text that could be boards.
pub(super) fn find<'a>(file: &TextFile, within: Row<'a>) -> Result<Vec<List<'a>>, InputError> {
    let text = within.text;
    let inner = innermost_lists(text);
    let are_siblings = |(_, close, _): &Brackets, (open, ..): &Brackets| {
        let gap = &text[close + 1..*open];
        after_filler(gap).is_empty() && (gap.contains(',') || !gap.contains("\n\n"))
    };
    let mut lists = Vec::new();
    for siblings in inner.chunk_by(are_siblings) {
        let rows: Vec<Row> = siblings
            .iter()
            .map(|&(open, close, _)| within.narrow(&text[open + 1..close]))
            .collect();
        let (open, _, outer) = siblings[0];
        let close = siblings[siblings.len() - 1].1;
        let is_nested = outer.is_some_and(|outer| after_filler(&text[outer + 1..open]).is_empty());
        let is_closed = || after_filler(&text[close + 1..]).starts_with(CLOSERS);
        if let [only] = &rows[..]
            && let Some(rows) = string_rows(file, only)
        {
            lists.push(List {
                rows,
                has_strings_for_rows: true,
            });
        } else if (is_nested || rows.len() > 1)
            && items(rows[0].text).nth(1).is_some()
            && !rows[0].text.contains(':')
            && rows.iter().take(2).any(|row| is_marks(file, row))
            && !(text[open..].starts_with('(') && is_point(&rows[0]))
        {
            if is_nested && !is_closed() {
                let error = InputError::new("the list of rows breaks off after this one");
                let remedy = "close it; if NumPy left rows out, write it with numpy.savetxt";
                return Err(file.locate(error.remedy(remedy), &rows[rows.len() - 1]));
            } else if !is_nested && is_closed() {
                let error = InputError::new("what stands before this row is not a row");
                return Err(file.locate(error.remedy("put each row in brackets"), &rows[0]));
            }
            lists.push(List {
                rows,
                has_strings_for_rows: false,
            });
        }
    }
    // A list of points beside a board is a path, not a second board.
    if lists.iter().any(|list| !is_point(&list.rows[0])) {
        lists.retain(|list| !is_point(&list.rows[0]));
    }
    Ok(lists)
}

fn is_marks(file: &TextFile, row: &Row) -> bool {
    items(row.text).all(marks::is_single) || lines::first_word(file, row.text).is_none()
}

fn is_point(row: &Row) -> bool {
    items(row.text).take(3).count() == 2
        && items(row.text).all(|item| marks::number(item).is_some())
}

/// The offsets of a pair of brackets, and of the bracket before them if that is an opening one.
type Brackets = (usize, usize, Option<usize>);

/// Each pair of brackets that holds no other, and is not commented out.
fn innermost_lists(text: &str) -> Vec<Brackets> {
    let mut lists = Vec::new();
    let mut open = None;
    let mut outer = None;
    let mut is_comment = false;
    let bytes = text.as_bytes();
    for (at, &byte) in bytes.iter().enumerate() {
        let is_quoted = || {
            at > 0 && b"\"'".contains(&bytes[at - 1]) && bytes.get(at + 1) == Some(&bytes[at - 1])
        };
        let follows = |sign| text[..at].trim_end_matches(' ').ends_with(sign);
        match byte {
            _ if is_comment => is_comment = byte != b'\n',
            b'[' | b'(' | b'{' if follows("#") || follows("//") => is_comment = true,
            // Python's float('inf') is an item, not a list.
            b'(' if text[..at].ends_with("float") => {}
            b')' if bytes[at.saturating_sub("float('inf'".len())..].starts_with(b"float(") => {}
            b'[' | b'(' | b'{' if !is_quoted() => outer = open.replace(at),
            b']' | b')' | b'}' if !is_quoted() && lists.len() < MAX_LISTS => {
                lists.extend(open.take().map(|open| (open, at, outer)));
            }
            _ => {}
        }
    }
    lists
}

/// The text after any white space, commas and comments.
fn after_filler(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|c: char| c.is_whitespace() || c == ',');
        match text.split_once('\n') {
            Some((_, rest)) if text.starts_with('#') || text.starts_with("//") => text = rest,
            _ => return text,
        }
    }
}

/// The strings of a list such as `["S.#", "..G"]`.
fn string_rows<'a>(file: &TextFile, list: &Row<'a>) -> Option<Vec<Row<'a>>> {
    let mut rows = Vec::new();
    let mut rest = after_filler(list.text);
    while let Some(quote) = rest.chars().next() {
        let (string, after) = rest.strip_prefix(['"', '\''])?.split_once(quote)?;
        rows.push(list.narrow(string));
        rest = after_filler(after);
    }
    let is_row = |row: &&Row| lines::first_word(file, row.text).is_none();
    let are_long = rows.iter().all(|row| row.text.chars().nth(1).is_some());
    let count = rows.iter().filter(is_row).count();
    (rows.len() > 1 && are_long && 2 * count > rows.len()).then_some(rows)
}
