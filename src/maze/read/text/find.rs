//! The first stage: finds the boards among the lines of a file.

use std::ops::Range;

use super::lines::{self, Kind, Line};
use super::shape::Shape;
use super::{Row, TextFile, coordinates};
use crate::board::Size;
use crate::maze::MAX_SIDE;
use crate::util::InputError;

/// Enough for many boards of the largest size. It limits the memory that the list of lines can
/// take.
const MAX_LINES: usize = 1 << 20;

pub(super) struct Board<'a> {
    /// The rows, including any blank lines between them, which may be floor.
    pub rows: Vec<Row<'a>>,
    /// The numbers on the size line above the board, such as `5 7`, if there is one.
    pub stated_size: Vec<usize>,
    first_line: Row<'a>,
    pub read_as: Option<String>,
}

pub(super) fn boards<'a>(file: &TextFile<'a>) -> Result<Vec<Board<'a>>, InputError> {
    if let Some(line) = file.source.lines().nth(MAX_LINES) {
        let cause = format!("the file has more than the limit of {MAX_LINES} lines");
        return Err(InputError::new(cause).on(file.source, line));
    }
    let mut lines = lines::classify(file)?;
    let mut groups: Vec<Group> = Vec::new();
    for run in runs_of_rows(&lines) {
        let piece = Group::new(&lines, run);
        match groups.last_mut() {
            Some(group) if group.continues_in(&piece, &lines) => group.join(&piece, &mut lines),
            _ => groups.push(piece),
        }
    }
    // A single line of marks, such as a banner or a list's bullet, is not a board if there is a
    // better one of another shape.
    if let Some(board) = groups.iter().find(|group| !group.is_stray()) {
        let shape = Shape::new(file, lines[board.lines.end - 1].text, false);
        groups
            .retain(|group| !group.is_stray() || shape.fits(lines[group.lines.start].text, false));
    }
    if groups.is_empty() {
        let error = InputError::new("there is no board in this file").at(file.source, 0..1);
        return Err(error.remedy_with_options(
            "draw one in rows, such as S . X G, or name its marks with {wall}",
        ));
    }
    let written = lines.iter().filter(|line| line.kind != Kind::Blank).count();
    let board = |group| Board::new(file, &lines, group, written);
    Ok(groups.iter().map(board).collect())
}

fn runs_of_rows(lines: &[Line]) -> Vec<Range<usize>> {
    let mut runs = Vec::new();
    let mut start = 0;
    for run in lines.chunk_by(|a, b| a.kind == b.kind && !is_size_after_board(a, b)) {
        if run[0].kind == Kind::Row {
            runs.push(start..start + run.len());
        }
        start += run.len();
    }
    runs
}

/// Whether a line is the size of the next board. The input of a programming contest has one board
/// after another, each under its size, and `0 0` at the end.
fn is_size_after_board(above: &Line, line: &Line) -> bool {
    let is_side = |word: &str| word.parse().is_ok_and(|side: u16| side.to_string() == word);
    line.text.split_whitespace().take(3).count() <= 2
        && (line.text.trim().split(' ')).all(|word| word.len() < 5 && is_side(word))
        && above.text.contains(['#', '.'])
        && !above.text.contains(|c: char| c.is_ascii_digit())
}

/// Runs of rows that make one board.
struct Group {
    lines: Range<usize>,
    rows: usize,
    /// The number of rows in its last run.
    last_run: usize,
    /// Whether it marks a start, and a goal.
    ends: [bool; 2],
}

impl Group {
    fn new(lines: &[Line], run: Range<usize>) -> Self {
        let marks_end = |letters: &[u8]| {
            let is_end = |byte: u8| letters.contains(&byte.to_ascii_uppercase());
            lines[run.clone()]
                .iter()
                .filter(|line| !coordinates::is_column_letters(line.text))
                .any(|line| line.text.bytes().any(is_end))
        };
        let ends = [marks_end(b"SAP"), marks_end(b"GBEF")];
        Self {
            rows: run.len(),
            last_run: run.len(),
            lines: run,
            ends,
        }
    }

    fn is_stray(&self) -> bool {
        self.rows == 1 && self.ends != [true; 2]
    }

    fn continues_in(&self, next: &Self, lines: &[Line]) -> bool {
        let gap = &lines[self.lines.end..next.lines.start];
        let is_repeat = |end: usize| self.ends[end] && next.ends[end];
        let is_half = |group: &Self| group.ends[0] != group.ends[1];
        if gap.is_empty() || is_repeat(0) || (is_repeat(1) && self.rows.min(next.rows) > 1) {
            false
        } else if gap.iter().any(|line| line.kind == Kind::Prose) {
            // A row with a typing mistake looks like prose. It must be kept, so that it causes an
            // error.
            gap.iter().all(|line| line.kind == Kind::Prose) && (is_half(self) || is_half(next))
        } else {
            self.last_run == 1 || next.rows == 1 || is_half(self) || is_half(next)
        }
    }

    fn join(&mut self, next: &Self, lines: &mut [Line]) {
        let gap = lines[self.lines.end..next.lines.start].iter_mut();
        gap.filter(|line| line.kind == Kind::Prose || line.text.trim_end().ends_with('#'))
            .for_each(|line| line.kind = Kind::Row);
        self.ends = [0, 1].map(|end| self.ends[end] || next.ends[end]);
        self.lines.end = next.lines.end;
        self.last_run = next.rows;
        self.rows += next.rows;
    }
}

impl<'a> Board<'a> {
    /// `written` counts the lines of the file that are not blank.
    fn new(file: &TextFile<'a>, lines: &[Line<'a>], group: &Group, written: usize) -> Self {
        let mut first = group.lines.start;
        let last = group.lines.end - 1;
        let mut stated_size = Vec::new();
        let first_line = file.row(lines[first].text);
        while first < last
            && let Some(numbers) = size_numbers(lines[first].text, lines[last].text, &stated_size)
        {
            stated_size.extend(numbers);
            first = (first + 1..last)
                .find(|&at| lines[at].kind == Kind::Row)
                .unwrap_or(last);
        }

        let lines = &lines[first..=last];
        let count = lines.iter().filter(|line| line.kind == Kind::Row).count();
        let is_double_spaced = count > 2
            && lines
                .windows(2)
                .all(|pair| pair.iter().any(|line| line.kind != Kind::Row));
        let is_kept = |line: &&Line| match line.kind {
            Kind::Blank => !is_double_spaced,
            kind => kind == Kind::Row,
        };
        let rows = lines.iter().filter(is_kept);
        let rows = rows.map(|line| file.row(line.text)).collect();
        let read_as = (count < written).then(|| format!("lines {} to {}", first + 1, last + 1));
        Self {
            rows,
            stated_size,
            first_line,
            read_as,
        }
    }

    /// A size line that disagrees with the board means that rows are lost, or misread.
    pub fn check_stated_size(&self, file: &TextFile, size: Size) -> Result<(), InputError> {
        let width = usize::from(size.width);
        let height = usize::from(size.height);
        // A size may count the points, the cells between walls, the points inside the border, or
        // the characters.
        let counts = [
            [width, height],
            [width / 2, height / 2],
            [width.saturating_sub(2), height.saturating_sub(2)],
            [2 * width, height],
        ];
        let fits = |pair: &[usize]| {
            counts
                .iter()
                .any(|&[a, b]| pair == [a, b] || pair == [b, a])
        };
        let stated = match self.stated_size[..] {
            [a, b, ..] if !self.stated_size.windows(2).any(fits) => format!("{a}×{b}"),
            // On a board of digits, one number could be a row that is too short.
            [side] if file.options.costs && side != width && side != height => side.to_string(),
            _ => return Ok(()),
        };
        let cause = format!("this line gives the size {stated}, but the board is {size}");
        let error = InputError::new(cause).remedy("mend the rows, or this line");
        Err(file.locate(error, &self.first_line))
    }
}

/// Parses a line above the board as a size line. Returns `None` if it looks like a row of the
/// board, judging by the `last` row.
fn size_numbers(text: &str, last: &str, earlier: &[usize]) -> Option<Vec<usize>> {
    let words = |text| {
        let is_gap = |c: char| c.is_whitespace() || ",;x×".contains(c);
        str::split(text, is_gap).filter(|word| !word.is_empty())
    };
    let count = |word: &str| {
        let is_plain = word == "0" || word.starts_with(|c: char| ('1'..='9').contains(&c));
        word.parse()
            .ok()
            .filter(|&count| is_plain && count <= usize::from(MAX_SIDE))
    };
    let numbers: Vec<usize> = words(text).take(5).map(count).collect::<Option<_>>()?;
    let is_counting = numbers.len() > 2 && numbers.windows(2).all(|pair| pair[0] + 1 == pair[1]);
    let is_header = is_counting || text.starts_with([',', ';', '\t']);

    let digits = |text| words(text).map(str::len).sum::<usize>();
    let is_bits = text.chars().all(|c| !('2'..='9').contains(&c));
    let is_like_last = !text.contains(['x', '×'])
        && last.contains(|c: char| c.is_ascii_digit())
        && (words(last).count() == numbers.len() && numbers.len() > 1
            || digits(text) == digits(last) && (is_bits || numbers.len() == 1));
    let could_be_size =
        !earlier.is_empty() || text.trim() == "1" || numbers.iter().any(|&number| number > 1);
    ((1..=4).contains(&numbers.len())
        && earlier.len() < 6
        && could_be_size
        && !is_header
        && !is_like_last)
        .then_some(numbers)
}
