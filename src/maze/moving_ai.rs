//! Reads the `.map` format of the Moving AI benchmarks.

use super::{Draft, MAX_SIDE, Tile};
use crate::board::{Grid, Point, Size};
use crate::input::{InputError, quote};

const HEADER: &str = "a map begins with the lines `type octile`, `height N`, `width N` and `map`";

pub(super) fn is_map(source: &str) -> bool {
    let first_line = source.trim_start().lines().next().unwrap_or_default();
    let word = first_line.split_whitespace().next().unwrap_or_default();
    ["type", "height", "width"].iter().any(|key| word.eq_ignore_ascii_case(key))
        && !first_line.contains('=')
}

pub(super) fn read(source: &str) -> Result<Draft, InputError> {
    let mut lines = source.lines().map(str::trim).filter(|line| !line.is_empty());
    let size = read_header(source, &mut lines)?;
    let (width, height) = (usize::from(size.width), usize::from(size.height));

    // The rows are measured first, so that a header alone cannot make us allocate a board.
    let rows: Vec<&str> = lines.take(height + 1).collect();
    if let Some(row) = rows.iter().take(height).find(|row| row.chars().count() != width) {
        let cause =
            format!("this row has {} points, but the header says {width}", row.chars().count());
        return Err(InputError::new(cause)
            .on(source, row)
            .remedy("mend the row or the `width` line"));
    }
    if rows.len() != height {
        let found = if rows.len() > height { "more".to_owned() } else { rows.len().to_string() };
        let end = source.trim_end().len();
        let error =
            InputError::new(format!("the header says {height} rows, but there are {found}"));
        let error = match rows.get(height) {
            Some(extra) => error.on(source, extra),
            None => error.at(source, end..end),
        };
        return Err(error.remedy("mend the rows or the `height` line"));
    }

    let mut tiles = Grid::filled(size, Tile::OPEN);
    for (y, row) in (0..).zip(rows) {
        for (x, (offset, mark)) in (0..).zip(row.char_indices()) {
            tiles[Point::new(x, y)] = match mark {
                '.' | 'G' | 'S' => Tile::OPEN,
                '@' | 'O' => Tile::BLACK,
                // Water cannot be entered from land, so to a walker it is a wall.
                'T' | 'W' => Tile::WHITE,
                _ => {
                    let error =
                        InputError::new(format!("'{}' is not map terrain", mark.escape_debug()));
                    let error = error.on(source, &row[offset..offset + mark.len_utf8()]);
                    return Err(error.remedy("use . G S for open ground, and @ O T W for walls"));
                }
            };
        }
    }
    let draft = Draft::new(tiles, |_, error| {
        error.remedy("a .map file holds none, so give --start x,y and --goal x,y")
    });
    Ok(Draft { diagonal: true, ..draft })
}

fn read_header<'a>(source: &str, lines: impl Iterator<Item = &'a str>) -> Result<Size, InputError> {
    let (mut width, mut height) = (None, None);
    for line in lines {
        let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let side = || {
            value.trim().parse().ok().filter(|side| (1..=MAX_SIDE).contains(side)).ok_or_else(
                || {
                    let cause =
                        format!("the {key} is {}, but the limit is 1 to {MAX_SIDE}", quote(value));
                    InputError::new(cause).on(source, line).remedy("use a map within the limit")
                },
            )
        };
        match (key.to_ascii_lowercase().as_str(), width.zip(height)) {
            ("type", _) if value.trim().eq_ignore_ascii_case("octile") => {}
            ("width", _) => width = Some(side()?),
            ("height", _) => height = Some(side()?),
            ("map", Some((width, height))) => return Ok(Size::new(width, height)),
            _ => {
                return Err(InputError::new("this line does not fit the header")
                    .on(source, line)
                    .remedy(HEADER));
            }
        }
    }
    let end = source.trim_end().len();
    Err(InputError::new("the file ends in its header").at(source, end..end).remedy(HEADER))
}
