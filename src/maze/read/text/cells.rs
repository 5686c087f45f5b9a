//! A board cut into cells, each holding a mark that has no meaning yet.

use std::collections::HashMap;
use std::ops::Range;

use super::{Row, TextFile, marks};
use crate::board::{Grid, Size};
use crate::maze::{MAX_SIDE, Spaces, is_cost, whole_cost};
use crate::util::InputError;

/// The index of a mark in [`Cells::marks`].
pub(super) type MarkId = u16;
pub(super) const BLANK: MarkId = 0;

const MAX_LENGTH: usize = MAX_SIDE as usize;

#[derive(Default)]
pub(super) struct Mark {
    pub text: String,
    /// The first two places where the mark stands in the file, for errors.
    pub spans: Vec<Range<usize>>,
}

/// The costs that are not whole numbers up to 255. There may be as many different ones as there are
/// points, so they all share one mark.
#[derive(Default)]
pub(super) struct Floats {
    pub id: Option<MarkId>,
    /// In reading order.
    pub costs: Vec<f64>,
}

pub(super) struct Cells {
    pub grid: Grid<MarkId>,
    /// The different marks: first the blank, and then the others in the order in which they appear.
    pub marks: Vec<Mark>,
    pub floats: Floats,
    pub has_blanks: bool,
    /// Whether a solution may be drawn on the floor.
    pub may_be_solved: bool,
    /// Whether it is a micromouse maze, whose start and goal follow the contest's rules.
    pub is_micromouse: bool,
    pub read_as: Vec<String>,
}

pub(super) fn empty_board() -> InputError {
    InputError::new("the board is empty").remedy("draw it in rows, such as S . X G")
}

/// Collects cells row by row.
pub(super) struct Builder<'a> {
    file: &'a TextFile<'a>,
    marks: Vec<Mark>,
    ascii_ids: [MarkId; 128],
    other_ids: HashMap<String, MarkId>,
    floats: Floats,
    rows: Vec<(Vec<MarkId>, Range<usize>)>,
}

impl<'a> Builder<'a> {
    pub fn new(file: &'a TextFile<'a>) -> Self {
        Self {
            file,
            marks: vec![Mark::default()],
            ascii_ids: [BLANK; 128],
            other_ids: HashMap::new(),
            floats: Floats::default(),
            rows: Vec::new(),
        }
    }

    /// Adds a row. Each cell is a pair: its mark, which is empty for a blank, and the slice of the
    /// row where it stands.
    pub fn add_row<'r>(
        &mut self,
        row: &Row<'r>,
        cells: impl Iterator<Item = (&'r str, &'r str)>,
    ) -> Result<(), InputError> {
        let mut ids = Vec::with_capacity(self.rows.last().map_or(0, |(ids, _)| ids.len()));
        for (text, place) in cells.take(2 * MAX_LENGTH) {
            let Some(id) = self.id(text) else {
                let error = InputError::new("the board has too many different marks");
                return Err(self.file.locate(error, row));
            };
            let spans = &mut self.marks[usize::from(id)].spans;
            if spans.len() < 2 {
                spans.push(row.narrow(place).span);
            }
            ids.push(id);
        }
        if drawn_part(&ids).end > MAX_LENGTH || self.rows.len() >= 2 * MAX_LENGTH {
            return Err(self.too_large(&row.trimmed().span));
        }
        self.rows.push((ids, row.trimmed().span));
        Ok(())
    }

    /// A fast path for a row with one character in each cell, which drops any spaces. Returns false
    /// and adds nothing if the row passes a limit, or has a mark whose first two places are not yet
    /// recorded.
    pub fn add_row_of_known_marks(&mut self, row: &Row) -> bool {
        if row.text.len() > 2 * MAX_LENGTH || self.rows.len() >= MAX_LENGTH {
            return false;
        }
        let mut known_ids = [BLANK; 256];
        for (known, id) in known_ids.iter_mut().zip(self.ascii_ids) {
            if self.marks[usize::from(id)].spans.len() == 2 {
                *known = id;
            }
        }
        let id = |byte: u8| known_ids[usize::from(byte)];
        let ids: Vec<MarkId> = if row.text.contains(' ') {
            let marks = row.text.bytes().filter(|&byte| byte != b' ');
            marks.map(id).collect()
        } else {
            row.text.bytes().map(id).collect()
        };
        let are_all_known = ids.len() <= MAX_LENGTH && !ids.contains(&BLANK);
        self.rows
            .extend(are_all_known.then(|| (ids, row.trimmed().span)));
        are_all_known
    }

    #[inline]
    fn id(&mut self, text: &str) -> Option<MarkId> {
        let id = match text.as_bytes() {
            [] => return Some(BLANK),
            &[ascii] => &mut self.ascii_ids[usize::from(ascii)],
            _ if let Some(&id) = self.other_ids.get(text) => return Some(id),
            _ if let Some(cost) = self.float_cost(text) => {
                self.floats.costs.push(cost);
                self.floats.id.get_or_insert(BLANK)
            }
            _ => self.other_ids.entry(text.to_owned()).or_default(),
        };
        if *id == BLANK {
            *id = self.marks.len().try_into().ok()?;
            self.marks.push(Mark {
                text: text.to_owned(),
                spans: Vec::new(),
            });
        }
        Some(*id)
    }

    fn float_cost(&self, text: &str) -> Option<f64> {
        let TextFile {
            options,
            walls,
            floors,
            ..
        } = self.file;
        let cost = marks::number(text)
            .filter(|&cost| options.costs && is_cost(cost) && whole_cost(cost).is_none())?;
        let is_named = walls
            .iter()
            .chain(floors)
            .any(|mark| mark.parse() == Ok(cost));
        (!is_named).then_some(cost)
    }

    fn too_large(&self, row: &Range<usize>) -> InputError {
        InputError::new(format!(
            "the board is larger than the limit of {MAX_LENGTH} × {MAX_LENGTH} points"
        ))
        .at(self.file.source, row.start..row.start + 1)
        .remedy("use a smaller one")
    }

    /// Builds the board. Every row must be as long as the others, or as `width` if that is known.
    pub fn finish(self, width: Option<usize>) -> Result<Cells, InputError> {
        // The most common length is taken as right, so the error points at the odd row even if it
        // is the first.
        let mut votes: HashMap<usize, usize> = HashMap::new();
        let widths = || self.rows.iter().map(|(ids, _)| ids.len());
        widths().for_each(|width| *votes.entry(width).or_default() += 1);
        let usual = width.or(widths().rev().max_by_key(|width| votes[width]));
        let first = self.rows.first().map_or(0..0, |(_, span)| span.clone());
        let Some(width) = usual.filter(|&width| width > 0 && !self.rows.is_empty()) else {
            return Err(empty_board().at(self.file.source, first));
        };
        if let Some((_, span)) = self
            .rows
            .get(if width > MAX_LENGTH { 0 } else { MAX_LENGTH })
        {
            return Err(self.too_large(span));
        }
        if let Some((ids, span)) = self.rows.iter().find(|(ids, _)| ids.len() != width) {
            let cause = format!(
                "this row has {} points, but the board is {width} wide",
                ids.len()
            );
            let error = InputError::new(cause).at(self.file.source, span.clone());
            return Err(error.remedy("make every row the same length"));
        }

        let mut grid = Grid::filled(Size::new(width as u16, self.rows.len() as u16), BLANK);
        (0..)
            .zip(self.rows)
            .for_each(|(y, (ids, _))| grid.row_mut(y).copy_from_slice(&ids));
        Ok(Cells {
            has_blanks: grid.cells().contains(&BLANK),
            grid,
            marks: self.marks,
            floats: self.floats,
            may_be_solved: false,
            is_micromouse: false,
            read_as: Vec::new(),
        })
    }

    /// Like [`Builder::finish`], for rows with blanks. A blank may be floor or only a margin, and
    /// an editor may have trimmed blanks from the ends of rows. `stated_size` holds the numbers of
    /// the size line, if there is one.
    pub fn finish_with_blanks(mut self, stated_size: &[usize]) -> Result<Cells, InputError> {
        let is_floor_drawn = self.file.draws_floor(self.marks.iter().map(|m| &m.text));
        let widths = || self.rows.iter().map(|(ids, _)| ids.len());
        let is_even = widths().min() == widths().max();
        let trimmed = self.rows.iter().map(|(ids, _)| &ids[..drawn_part(ids).end]);
        let drawn: Vec<&[MarkId]> = trimmed.filter(|ids| !ids.is_empty()).collect();
        let left = drawn.iter().map(|ids| drawn_part(ids).start).min();
        let left = left.unwrap_or(0);
        let right = drawn.iter().map(|ids| ids.len()).max().unwrap_or(0);
        let is_solid = drawn.iter().all(|ids| !ids[left..].contains(&BLANK));
        let is_full = is_solid && drawn.iter().all(|ids| ids.len() == right);
        // A delimiter after every cell leaves one blank at the end of each row.
        let is_terminated = is_full && left == 0 && drawn.len() == self.rows.len();

        if (is_floor_drawn && (is_full || is_solid && !is_even))
            || is_terminated
            || self.file.options.spaces == Some(Spaces::Gaps)
            || is_framed(&drawn, left..right)
        {
            let is_ragged = is_floor_drawn && is_solid && !is_even;
            let is_drawn = |(ids, _): &(Vec<MarkId>, _)| !drawn_part(ids).is_empty();
            let end = self.rows.iter().rposition(is_drawn).map_or(0, |at| at + 1);
            self.rows.truncate(end);
            self.rows
                .drain(..self.rows.iter().position(is_drawn).unwrap_or(0));
            // Within the board, a blank row as wide as the others is floor.
            self.rows
                .retain(|row| is_drawn(row) || !is_floor_drawn && row.0.len() >= right);
            for (ids, _) in &mut self.rows {
                let drawn_width = drawn_part(ids).end;
                ids.resize(if is_ragged { drawn_width } else { right }, BLANK);
                ids.drain(..left);
            }
        } else if !is_even || !stated_size.is_empty() {
            let width = match *stated_size {
                [width, height, ..] | [height, width, ..] if height == self.rows.len() => width,
                _ => right,
            };
            for (ids, _) in &mut self.rows {
                ids.resize(width.max(right), BLANK);
            }
        }
        self.finish(None)
    }
}

/// The range from the first cell that is not blank to the last such cell.
fn drawn_part(ids: &[MarkId]) -> Range<usize> {
    let is_drawn = |&id: &MarkId| id != BLANK;
    let end = ids.iter().rposition(is_drawn).map_or(0, |last| last + 1);
    ids[..end].iter().position(is_drawn).unwrap_or(0)..end
}

/// Whether these columns of the rows have a border around them. A few gaps are allowed, as ways in
/// and out.
fn is_framed(rows: &[&[MarkId]], columns: Range<usize>) -> bool {
    let [top, _, .., bottom] = rows else {
        return false;
    };
    let is_blank = |ids: &[MarkId], x: usize| ids.get(x).is_none_or(|&id| id == BLANK);
    let sides = [columns.start, columns.end - 1];
    let across = columns
        .clone()
        .flat_map(|x| [is_blank(top, x), is_blank(bottom, x)]);
    let down = rows[1..rows.len() - 1]
        .iter()
        .flat_map(|ids| sides.map(|x| is_blank(ids, x)));
    let ring: Vec<bool> = across.chain(down).collect();
    columns.len() > 2 && 6 * ring.iter().filter(|&&is_blank| is_blank).count() <= ring.len()
}
