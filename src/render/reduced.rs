//! A picture maze, shrunk to fit a terminal. Each character shows two square blocks of the picture,
//! one above the other.

use anstyle::{Ansi256Color, Style};

use super::{Palette, Theme};
use crate::board::{Grid, Point, Region, Size};
use crate::maze::{End, Maze, Original, Tile};

const MAX_COLUMNS: usize = 100;
const MAX_ROWS: u16 = 40;
// Colours from the terminal's palette of 256, in which the greys run from 232 to 255.
const LIGHTEST_GREY: u8 = 255;
const GREYS: f32 = 23.0;
const PATH: u8 = 160;
const ENDS: [u8; 2] = [34, 129];

/// What a block shows. Of the two blocks of a plain character, the later kind wins.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Block {
    /// How much of a wall it holds, from 0 to 1.
    Shade(f32),
    Path,
    End(char),
}

/// The lines of the view. `line` is the path, in pixels from the picture's top left corner.
pub(crate) fn draw(
    maze: &Maze,
    original: &Original,
    line: &[(f64, f64)],
    columns: usize,
    theme: Theme,
) -> Vec<String> {
    let blocks = blocks(maze, original, line, columns.clamp(1, MAX_COLUMNS) as u16);
    let character = |x: u16, row: u16| {
        let half = |y: u16| {
            blocks
                .get(Point::new(x, y))
                .copied()
                .unwrap_or(Block::Shade(0.0))
        };
        let upper = half(2 * row);
        let lower = half(2 * row + 1);
        if theme.palette != Palette::Full || theme.ascii {
            return letter(if upper > lower { upper } else { lower }).to_string();
        }
        let style = Style::new()
            .fg_color(Some(color(upper).into()))
            .bg_color(Some(color(lower).into()));
        format!("{style}▀{style:#}")
    };
    let Size { width, height } = blocks.size();
    let row = |row: u16| (0..width).map(|x| character(x, row)).collect();
    (0..height.div_ceil(2)).map(row).collect()
}

fn blocks(maze: &Maze, original: &Original, line: &[(f64, f64)], columns: u16) -> Grid<Block> {
    let path = pixels_along(line);
    let corners = original.bounds.map_or(
        [
            Point::default(),
            Point::new(maze.width() - 1, maze.height() - 1),
        ],
        |bounds| [bounds.top_left, bounds.bottom_right],
    );
    let all = corners
        .iter()
        .chain(&path)
        .chain(maze.goals())
        .copied()
        .chain([maze.start()]);
    let shown = Region::round(all).expect("there are corners");
    let Size { width, height } = shown.size();
    let side = width.div_ceil(columns).max(height.div_ceil(2 * MAX_ROWS));
    let block_of = |point: Point| {
        Point::new(
            (point.x - shown.top_left.x) / side,
            (point.y - shown.top_left.y) / side,
        )
    };

    let mut walls = Grid::filled(
        Size::new(width.div_ceil(side), height.div_ceil(side)),
        0_u32,
    );
    for y in shown.top_left.y..=shown.bottom_right.y {
        let row = &maze.tiles().row(y)[shown.top_left.x.into()..=shown.bottom_right.x.into()];
        let counts = walls.row_mut((y - shown.top_left.y) / side).iter_mut();
        for (count, tiles) in counts.zip(row.chunks(side.into())) {
            *count += tiles.iter().filter(|&&tile| tile == Tile::BLACK).count() as u32;
        }
    }
    // A thin wall fills little of a block, so the shades are relative to the fullest.
    let fullest = walls.cells().iter().copied().max().unwrap_or(0).max(1);
    let mut blocks = walls.map(|&count| Block::Shade(count as f32 / fullest as f32));
    path.iter()
        .for_each(|&point| blocks[block_of(point)] = Block::Path);
    for &end in End::ALL {
        for &point in maze.ends(end) {
            blocks[block_of(point)] = Block::End(end.mark());
        }
    }
    blocks
}

fn pixels_along(line: &[(f64, f64)]) -> Vec<Point> {
    let stretch = |ends: &[(f64, f64)]| {
        let (x, y) = ends[0];
        let dx = ends[1].0 - x;
        let dy = ends[1].1 - y;
        let steps = dx.hypot(dy).ceil().max(1.0);
        let parts = (0..steps as u32).map(move |step| f64::from(step) / steps);
        parts.map(move |part| Point::new((x + part * dx) as u16, (y + part * dy) as u16))
    };
    line.windows(2).flat_map(stretch).collect()
}

fn letter(block: Block) -> char {
    match block {
        Block::Shade(..0.25) => ' ',
        Block::Shade(_) => '#',
        Block::Path => '*',
        Block::End(mark) => mark,
    }
}

fn color(block: Block) -> Ansi256Color {
    Ansi256Color(match block {
        Block::Shade(share) => LIGHTEST_GREY - (GREYS * share.sqrt()) as u8,
        Block::Path => PATH,
        Block::End(mark) => ENDS[usize::from(mark != End::Start.mark())],
    })
}
