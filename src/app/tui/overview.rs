//! A whole maze that is too large for its panel, shrunk to two coloured pixels a character.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Color;

use crate::board::{Grid, Point, Size};
use crate::maze::End;
use crate::render::{Cell, Mark, Scene};

/// A pixel stands for a square of points. About this many are sampled along each side of it.
const MAX_SAMPLES: u16 = 5;
// Colours from the terminal's palette of 256. The four shades run from no walls to all walls.
const UNEXPLORED: [u8; 4] = [180, 137, 95, 236];
const EXPLORED: [u8; 4] = [117, 110, 67, 24];
const FRONTIER: u8 = 221;
const PATH: u8 = 160;
const ENDS: [u8; 2] = [28, 90];

/// Draws at the top left of an area, and returns the rectangle that it used.
pub(super) fn draw(frame: &mut Frame, area: Rect, scene: &Scene) -> Rect {
    let Size { width, height } = scene.size;
    let block = width
        .div_ceil(area.width.max(1))
        .max(height.div_ceil(2 * area.height.max(1)));
    let size = Size::new(width.div_ceil(block), height.div_ceil(block));
    let mut pixels = Grid::from_fn(size, |pixel| {
        // An odd stride meets both the walls and the corridors of a regular maze.
        let stride = usize::from((block / MAX_SAMPLES) | 1);
        let along = |at: u16, side: u16| (at * block..side.min((at + 1) * block)).step_by(stride);
        let points = along(pixel.y, height)
            .flat_map(|y| along(pixel.x, width).map(move |x| Point::new(x, y)));
        color(&points.map(|point| scene.cell(point)).collect::<Vec<_>>())
    });
    let pixel_of = |point: Point| Point::new(point.x / block, point.y / block);
    for &point in scene.path {
        pixels[pixel_of(point)] = PATH;
    }
    for &end in &scene.ends {
        pixels[pixel_of(end)] =
            ENDS[usize::from(scene.cell(end).mark != Some(Mark::End(End::Start)))];
    }
    let taken = Rect::new(area.x, area.y, size.width, size.height.div_ceil(2)).intersection(area);
    for at in taken.positions() {
        let half = |lower: u16| pixels.get(Point::new(at.x - area.x, 2 * (at.y - area.y) + lower));
        let [upper, lower] =
            [0, 1].map(|lower| half(lower).map_or(Color::Reset, |&color| Color::Indexed(color)));
        frame.buffer_mut()[at]
            .set_char('▀')
            .set_fg(upper)
            .set_bg(lower);
    }
    taken
}

fn color(cells: &[Cell]) -> u8 {
    let shade = (3 * cells.iter().filter(|cell| cell.stone.is_some()).count() + cells.len() / 2)
        / cells.len();
    if cells.iter().any(|cell| cell.mark == Some(Mark::Frontier)) {
        FRONTIER
    } else if cells.iter().any(|cell| cell.explored.is_some()) {
        EXPLORED[shade]
    } else {
        UNEXPLORED[shade]
    }
}
