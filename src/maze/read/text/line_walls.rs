//! Cuts a maze whose walls are drawn as lines between its cells:
//!
//! ```text
//! +--+--+      X X X X X
//! |S    |  =>  X S . . X
//! +--+  +      X X X . X
//! ```
//!
//! Each post, wall and cell becomes a point, so w×h cells make (2w+1)×(2h+1) points.

use super::cells::{Builder, Cells};
use super::marks::is_box_drawing;
use super::{Row, TextFile};
use crate::util::InputError;

const DASHES: [char; 5] = ['-', '=', '─', '━', '═'];
const BARS: [char; 4] = ['|', '│', '┃', '║'];
/// The word, unlike `#`, means a wall even if the options name other walls.
const WALL: &str = "wall";

/// What the lines in some rows draw.
pub(super) enum Drawing<'a, 'r> {
    Walls(&'a [Row<'r>]),
    /// A table, with lines between all its cells. The rows are given without their outer bars.
    Table(Vec<Row<'r>>),
    /// One box around the whole board. The rows are what is inside the box.
    Frame(Vec<Row<'r>>),
}

pub(super) fn recognise<'a, 'r>(
    file: &TextFile,
    rows: &'a [Row<'r>],
    alphabet: &[char],
) -> Option<Drawing<'a, 'r>> {
    alphabet
        .iter()
        .find(|&&c| BARS.contains(&c) && !file.declares(c))?;
    let has_dashes = |row: &Row| row.text.contains(DASHES);
    let is_rule = |row: &&Row| {
        let text = row.text.trim();
        let is_line = |c: char| DASHES.contains(&c) || "+|: ".contains(c) || is_box_drawing(c);
        text.chars().all(is_line)
            && has_dashes(row)
            && !text.contains("| - |")
            && !text.contains("|-|-")
            || text.starts_with("|-|-") && text.chars().all(is_line)
    };
    let bars = |row: &Row| row.text.matches(BARS).count();
    let inner: Vec<&Row> = rows
        .iter()
        .filter(|row| !row.is_blank() && !is_rule(row))
        .collect();

    let ruled = rows
        .iter()
        .position(has_dashes)
        .zip(rows.iter().rposition(has_dashes));
    if let Some((top, bottom)) = ruled
        && top <= 1
        && bottom + 2 >= rows.len()
        && rows[..=top].iter().all(|row| bars(row) == 0)
    {
        let top_line = rows[top].text.trim();
        let posts = top_line.matches(|c| !DASHES.contains(&c)).count().max(2);
        let is_closed = |row: &Row| !row.text.trim().contains(' ');
        let is_ruled_off = inner.iter().all(|row| bars(row) == posts)
            && rows.iter().filter(is_rule).all(is_closed);
        if !is_ruled_off {
            return Some(Drawing::Walls(&rows[top..=bottom]));
        }
    }

    let mut inside: Vec<Row> = inner.iter().map(|row| within_bars(row)).collect();
    // A Markdown table must have a header row, so people leave it blank.
    let is_blank = |row: &Row| row.text.split(BARS).all(|cell| cell.trim().is_empty());
    if rows
        .get(1)
        .is_some_and(|row| is_rule(&row) && bars(row) > 0)
        && is_blank(&rows[0])
        && !inside.is_empty()
    {
        inside.remove(0);
    }
    Some(if inside.iter().all(|row| bars(row) == 0) {
        Drawing::Frame(inside)
    } else {
        Drawing::Table(inside)
    })
}

fn within_bars<'r>(row: &Row<'r>) -> Row<'r> {
    let text = row.text.trim();
    let text = text.strip_prefix(BARS).unwrap_or(text);
    row.narrow(text.strip_suffix(BARS).unwrap_or(text))
}

/// Where the posts (the corners of the cells) are: the columns of the first and last, and the
/// distances between posts across and down.
struct Lattice {
    left: usize,
    right: usize,
    across: usize,
    down: usize,
}

fn greatest_common_divisor(a: usize, b: usize) -> usize {
    match b {
        0 => a,
        _ => greatest_common_divisor(b, a % b),
    }
}

impl Lattice {
    fn of(rows: &[Row], post: char) -> Option<Self> {
        let left = rows[0].text.chars().position(|c| !c.is_whitespace())?;
        let is_joint =
            |c: char| c == '+' || is_box_drawing(c) && !DASHES.contains(&c) && !BARS.contains(&c);
        let is_post = |c: char| is_joint(c) || (c == post && !DASHES.contains(&c));
        let right = rows[0].text.trim_end().chars().count() - 1;
        let mut across = right - left;
        let mut down = 0;
        for (y, row) in rows.iter().enumerate() {
            if row.text.contains(DASHES)
                || row.text.contains(is_joint)
                || row.text.chars().nth(left).is_some_and(is_post)
            {
                down = greatest_common_divisor(down, y);
                let columns = row.text.chars().take(right).skip(left).enumerate();
                across = columns
                    .filter(|&(_, c)| is_post(c))
                    .map(|(x, _)| x)
                    .fold(across, greatest_common_divisor);
            }
        }
        // A row of posts may be drawn without any post, which makes the cells seem too tall. Cells
        // are never taller than they are wide.
        if down >= across && down.is_multiple_of(2) {
            down = down.min(2);
        }
        (across > 1 && down > 1).then_some(Self {
            left,
            right,
            across,
            down,
        })
    }

    /// Splits a row into slices: one for each post's column, and one for each stretch between two
    /// posts.
    fn slice<'r>(&self, text: &'r str) -> impl Iterator<Item = &'r str> {
        let starts: Vec<usize> = text
            .char_indices()
            .map(|(at, _)| at)
            .take(self.right + 2)
            .collect();
        let at = move |column: usize| starts.get(column).copied().unwrap_or(text.len());
        let Self {
            left,
            right,
            across,
            ..
        } = *self;
        let columns = (left..=right)
            .step_by(across)
            .flat_map(move |x| [x..x + 1, x + 1..x + across]);
        columns
            .take_while(move |part| part.start <= right)
            .map(move |part| text[at(part.start)..at(part.end)].trim())
    }
}

pub(super) fn cut(file: &TextFile, rows: &[Row]) -> Result<Cells, InputError> {
    const REMEDY: &str = "draw every cell the same size, as in +--+--+";
    let post = rows[0].text.trim_start().chars().next().unwrap_or('+');
    let lattice = Lattice::of(rows, post).ok_or_else(|| {
        file.locate(
            InputError::new("the posts of these walls do not line up"),
            &rows[0],
        )
        .remedy(REMEDY)
    })?;
    for row in rows {
        let is_misplaced = |&(x, (_, c)): &(usize, (usize, char))| {
            let is_inside = (lattice.left..=lattice.right).contains(&x);
            BARS.contains(&c) && !(is_inside && (x - lattice.left).is_multiple_of(lattice.across))
        };
        if let Some((_, (at, _))) = row.text.char_indices().enumerate().find(is_misplaced) {
            let error = InputError::new("this wall does not stand between two posts");
            return Err(error
                .at(file.source, row.narrow(&row.text[at..]).span)
                .remedy(REMEDY));
        }
    }

    let mut builder = Builder::new(file);
    for band in rows.chunks(lattice.down) {
        let posts_and_walls = lattice.slice(band[0].text).enumerate().map(|(x, part)| {
            let is_wall = x % 2 == 0 || part.contains(DASHES);
            (if is_wall { WALL } else { part }, part)
        });
        builder.add_row(&band[0], posts_and_walls)?;

        // A tall cell may have its mark on any of its lines.
        let Some(first) = band.get(1) else { break };
        let mut parts: Vec<(&str, &str)> =
            lattice.slice(first.text).map(|part| (part, part)).collect();
        for row in &band[2..] {
            let blanks = parts
                .iter_mut()
                .zip(lattice.slice(row.text))
                .filter(|(cell, _)| cell.0.is_empty());
            blanks.for_each(|(cell, part)| cell.0 = part);
        }
        let cells = parts
            .into_iter()
            .map(|(text, at)| (if text.starts_with(BARS) { WALL } else { text }, at));
        builder.add_row(first, cells)?;
    }

    let cells = builder.finish(None)?;
    let size = cells.grid.size();
    let is_micromouse = post == 'o';
    let kind = if is_micromouse {
        "a micromouse maze"
    } else {
        "walls drawn as lines"
    };
    let read_as = format!(
        "{kind}, {}×{} cells as {size} points",
        size.width / 2,
        size.height / 2
    );
    Ok(Cells {
        may_be_solved: true,
        is_micromouse,
        read_as: vec![read_as],
        ..cells
    })
}
