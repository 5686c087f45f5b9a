//! Reads the `.map` format of the Moving AI benchmarks.
//!
//! `type octile-corner` has no specification, and is read as HOG2 reads it: the heights of the
//! corners come first, and then the terrain, whose last row and column are only padding.

use crate::board::{Grid, Point, Size};
use crate::maze::{Draft, MAX_SIDE, Tile};
use crate::util::{InputError, quote};

const HEADER: &str = "a map begins with the lines `type octile`, `height N`, `width N` and `map`";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Terrain {
    Land,
    Water,
    Trees,
    Outside,
    Cliff,
}

pub(in crate::maze) fn is_map(source: &str) -> bool {
    let mut header = source
        .trim_start()
        .lines()
        .filter(|line| !line.trim().is_empty())
        .take(4);
    let first = header.next().unwrap_or_default().split_whitespace().take(3);
    let first: Vec<String> = first.map(str::to_ascii_lowercase).collect();
    match &first[..] {
        [key, kind] if key == "type" && kind.starts_with("octile") => true,
        [key, ..] if ["type", "height", "width"].contains(&key.as_str()) => {
            header.any(|line| line.trim().eq_ignore_ascii_case("map"))
        }
        _ => false,
    }
}

pub(super) fn read(source: &str) -> Result<Draft, InputError> {
    let mut lines = source
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .peekable();
    let (size, has_corners) = read_header(source, &mut lines)?;
    let has_heights = has_corners
        && size.width.min(size.height) > 1
        && lines
            .peek()
            .is_some_and(|row| row.starts_with(|c: char| c.is_ascii_digit()));
    let height = usize::from(size.height);
    let rows = checked_rows(
        source,
        lines,
        size.width.into(),
        if has_heights { 2 * height } else { height },
    )?;
    let (heights, marks) = rows.split_at(rows.len() - height);

    let inner = if has_heights {
        Size::new(size.width - 1, size.height - 1)
    } else {
        size
    };
    let mut terrain = Grid::filled(inner, Terrain::Land);
    for (y, row) in (0..inner.height).zip(marks) {
        for (cell, (offset, mark)) in terrain.row_mut(y).iter_mut().zip(row.char_indices()) {
            *cell = match if has_corners {
                mark.to_ascii_uppercase()
            } else {
                mark
            } {
                '.' | 'G' | 'S' => Terrain::Land,
                'B' if has_corners => Terrain::Land,
                '@' | 'O' => Terrain::Outside,
                'T' => Terrain::Trees,
                'W' => Terrain::Water,
                _ => {
                    let error =
                        InputError::new(format!("'{}' is not map terrain", mark.escape_debug()));
                    let error = error.on(source, &row[offset..offset + mark.len_utf8()]);
                    return Err(error.remedy("use . G S for open ground, and @ O T W for walls"));
                }
            };
        }
    }
    if has_heights {
        terrain = with_cliffs(&terrain, heights, marks);
    }

    // No step leads from land to water or back, so each is a board of its own.
    let board_of = |open: Terrain| {
        terrain.map(|&terrain| match terrain {
            _ if terrain == open => Tile::OPEN,
            Terrain::Outside => Tile::BLACK,
            _ => Tile::WHITE,
        })
    };
    let mut draft = Draft::new(board_of(Terrain::Land), |_, error| {
        error.remedy_with_options("a .map file holds none, so give {start x,y} and {goal x,y}")
    });
    draft.water = terrain
        .cells()
        .contains(&Terrain::Water)
        .then(|| board_of(Terrain::Water));
    draft
        .read_as
        .extend(has_heights.then(|| "a map with heights, its cliffs as walls".to_owned()));
    Ok(Draft {
        diagonal: true,
        ..draft
    })
}

/// Turns cliffs into walls. A tile with a small letter is a ramp between the heights of its
/// corners. A tile with a capital letter is flat, at the height of its top left corner. A maze has
/// no walls between points, so a flat tile that does not meet its neighbour's height becomes a wall
/// itself.
fn with_cliffs(terrain: &Grid<Terrain>, heights: &[&str], marks: &[&str]) -> Grid<Terrain> {
    let byte = |rows: &[&str], at: Point| rows[usize::from(at.y)].as_bytes()[usize::from(at.x)];
    let height = |tile: Point, corner: Point| {
        byte(
            heights,
            if byte(marks, tile).is_ascii_lowercase() {
                corner
            } else {
                tile
            },
        )
    };
    Grid::from_fn(terrain.size(), |tile| {
        // Clockwise, so that edge i, towards neighbour i, runs from corner i to corner i + 1.
        let corners = [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)].map(|(dx, dy)| tile.offset(dx, dy));
        let breaks_off = |(edge, next): (&[Point], Point)| {
            let is_odd = |&corner: &Point| {
                let ours = height(tile, corner);
                ours != byte(heights, corner) && ours != height(next, corner)
            };
            terrain.get(next) == Some(&terrain[tile]) && edge.iter().any(is_odd)
        };
        let is_open = matches!(terrain[tile], Terrain::Land | Terrain::Water);
        let is_cliff = is_open && corners.windows(2).zip(tile.beside()).any(breaks_off);
        if is_cliff {
            Terrain::Cliff
        } else {
            terrain[tile]
        }
    })
}

/// Collects the rows and checks their number and length. This comes first, so that a header alone
/// cannot make us allocate a huge board.
fn checked_rows<'a>(
    source: &str,
    lines: impl Iterator<Item = &'a str>,
    width: usize,
    height: usize,
) -> Result<Vec<&'a str>, InputError> {
    let rows: Vec<&str> = lines.take(height + 1).collect();
    if let Some(row) = rows
        .iter()
        .take(height)
        .find(|row| row.chars().count() != width)
    {
        let cause = format!(
            "this row has {} points, but the header says {width}",
            row.chars().count()
        );
        return Err(InputError::new(cause)
            .on(source, row)
            .remedy("mend the row or the `width` line"));
    }
    if rows.len() != height {
        let found = if rows.len() > height {
            "more".to_owned()
        } else {
            rows.len().to_string()
        };
        let end = source.trim_end().len();
        let error = InputError::new(format!(
            "the header says {height} rows, but there are {found}"
        ));
        let error = match rows.get(height) {
            Some(extra) => error.on(source, extra),
            None => error.at(source, end..end),
        };
        return Err(error.remedy("mend the rows or the `height` line"));
    }
    Ok(rows)
}

/// The size, and whether the type is `octile-corner`.
fn read_header<'a>(
    source: &str,
    lines: impl Iterator<Item = &'a str>,
) -> Result<(Size, bool), InputError> {
    let mut width = None;
    let mut height = None;
    let mut has_corners = false;
    for line in lines {
        let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let side = || {
            value
                .trim()
                .parse()
                .ok()
                .filter(|side| (1..=MAX_SIDE).contains(side))
                .ok_or_else(|| {
                    let cause = format!(
                        "the {key} is {}, but the limit is 1 to {MAX_SIDE}",
                        quote(value)
                    );
                    InputError::new(cause)
                        .on(source, line)
                        .remedy("use a map within the limit")
                })
        };
        match (key.to_ascii_lowercase().as_str(), width.zip(height)) {
            ("type", _) if value.trim().eq_ignore_ascii_case("octile") => {}
            ("type", _) if value.trim().eq_ignore_ascii_case("octile-corner") => has_corners = true,
            ("width", _) => width = Some(side()?),
            ("height", _) => height = Some(side()?),
            ("map", Some((width, height))) => return Ok((Size::new(width, height), has_corners)),
            _ => {
                return Err(InputError::new("this line does not fit the header")
                    .on(source, line)
                    .remedy(HEADER));
            }
        }
    }
    let end = source.trim_end().len();
    Err(InputError::new("the file ends in its header")
        .at(source, end..end)
        .remedy(HEADER))
}
