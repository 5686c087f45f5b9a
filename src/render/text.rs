//! Draws a scene in characters.

use std::fmt::Write;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::{Cell, Mark, Scene, Theme};
use crate::board::{Point, Size};
use crate::game::Shape;
use crate::maze::End;

/// A placeholder for the second column of a double-width character.
const COVERED: char = '\0';

/// A rectangle of styled characters, one for each column of the terminal.
#[derive(Clone, Debug)]
pub(crate) struct Canvas {
    rows: Vec<Vec<(char, Style)>>,
}

impl Canvas {
    fn write(&mut self, (column, row): (u16, u16), text: &str, style: Style) {
        let cells = self
            .rows
            .iter_mut()
            .skip(row.into())
            .take(1)
            .flatten()
            .skip(column.into());
        cells
            .zip(text.chars())
            .for_each(|(cell, glyph)| *cell = (glyph, style));
    }

    /// Each character with its column and row.
    pub fn cells(&self) -> impl Iterator<Item = ((u16, u16), char, Style)> {
        let rows = (0..).zip(&self.rows);
        let cells = rows.flat_map(|(row, cells)| {
            (0..)
                .zip(cells)
                .map(move |(column, cell)| ((column, row), cell.0, cell.1))
        });
        cells.filter(|&(_, glyph, _)| glyph != COVERED)
    }

    /// Each row at full width, with ANSI escapes for its styles.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        self.rows.iter().map(|row| {
            let mut line = String::new();
            for run in row.chunk_by(|a, b| a.1 == b.1) {
                let text: String = run
                    .iter()
                    .map(|cell| cell.0)
                    .filter(|&c| c != COVERED)
                    .collect();
                let style = run[0].1;
                let _ = write!(line, "{style}{text}{style:#}");
            }
            line
        })
    }
}

/// Which points of a board are drawn, and in which characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Viewport {
    shape: Shape,
    /// The top left point that is shown.
    pub origin: Point,
    /// How many points are shown across and down.
    pub shown: Size,
    /// At zoom 1 each point takes two columns and one row. At zoom 2 it takes twice as many.
    pub zoom: u16,
    /// The columns for row labels; 0 leaves them out.
    pub margin: u16,
}

impl Viewport {
    /// All that the scene shows, small, with its labels.
    pub fn whole(scene: &Scene) -> Self {
        let margin = scene.size.height.to_string().len().max(2) as u16
            + if scene.shape == Shape::Hexagon { 3 } else { 1 };
        Self {
            shape: scene.shape,
            origin: scene.shown().top_left,
            shown: scene.shown().size(),
            zoom: 1,
            margin,
        }
    }

    pub fn width(&self) -> u16 {
        self.margin + 2 * self.zoom * (self.shown.width - 1) + 2
    }

    pub fn height(&self) -> u16 {
        self.zoom * (self.shown.height - 1) + 2
    }

    pub fn points(&self) -> impl Iterator<Item = Point> + use<> {
        let Self { origin, shape, .. } = *self;
        self.shown
            .points()
            .map(move |point| Point::new(origin.x + point.x, origin.y + point.y))
            .filter(move |&point| shape.has(point))
    }

    /// The column and row of a point that is shown.
    pub fn place(&self, point: Point) -> (u16, u16) {
        let x = point.x - self.origin.x;
        let y = point.y - self.origin.y;
        let half_steps = if self.shape == Shape::Hexagon {
            (2 * x + y).saturating_sub(4)
        } else {
            2 * x
        };
        (self.margin + self.zoom * half_steps, 1 + self.zoom * y)
    }

    /// The point drawn at or next to a character.
    pub fn point_at(&self, (column, row): (u16, u16)) -> Option<Point> {
        self.points().find(|&point| {
            let (x, y) = self.place(point);
            (x..x + 2 * self.zoom).contains(&(column + self.zoom - 1))
                && (y..y + self.zoom).contains(&row)
        })
    }
}

/// Whether a board is worth printing in a window this wide. A taller one would scroll out of sight.
pub(crate) fn fits(scene: &Scene, columns: usize) -> bool {
    const MAX_ROWS: u16 = 64;
    usize::from(Viewport::whole(scene).width()) <= columns && scene.size.height <= MAX_ROWS
}

/// The whole board with its coordinates.
pub(crate) fn draw(scene: &Scene, theme: Theme) -> Canvas {
    draw_part(scene, Viewport::whole(scene), theme)
}

pub(crate) fn draw_part(scene: &Scene, layout: Viewport, theme: Theme) -> Canvas {
    let bare = theme.board(scene.shape);
    let mut canvas = Canvas {
        rows: vec![vec![(' ', bare); layout.width().into()]; layout.height().into()],
    };
    let has_lines = layout.zoom > 1 && scene.shape == Shape::Goban && !theme.is_ascii();
    for point in layout.points() {
        let cell = scene.cell(point);
        let place @ (column, row) = layout.place(point);
        if point.y == layout.origin.y || !scene.shape.has(point.offset(0, -1)) {
            // A hexagon's columns lean to the left, so each label stands up and left of its first cell.
            let lean = if scene.shape == Shape::Hexagon {
                layout.zoom
            } else {
                0
            };
            let spot = (column.saturating_sub(lean), row.saturating_sub(layout.zoom));
            canvas.write(spot, &scene.column_label(point.x).unwrap_or_default(), bare);
        }
        if layout.margin > 0
            && (point.x == layout.origin.x || !scene.shape.has(point.offset(-1, 0)))
        {
            let width = if scene.shape == Shape::Hexagon {
                2
            } else {
                usize::from(layout.margin) - 1
            };
            canvas.write(
                (0, row),
                &format!("{:>width$}", scene.row_label(point.y)),
                bare,
            );
        }
        let (glyph, style) = theme.glyph(cell, scene.shape, scene.is_star_point(point));
        let glyph = match scene.label(point) {
            // Goals often stand side by side, where two digits each would run together.
            Some(label)
                if let Ok(order) = label.parse()
                    && cell.mark == Some(Mark::End(End::Goal)) =>
            {
                char::from_digit(order, 36).map_or(glyph, String::from)
            }
            label => label.unwrap_or(glyph),
        };
        canvas.write(place, &two_columns(&glyph), style);
        if has_lines {
            draw_lines(&mut canvas, scene, point, place, (&glyph, style), bare);
        }
        if cell.mark == Some(Mark::LastMove) && column > 0 {
            canvas.write((column - 1, row), "(", theme.brackets(scene.shape));
            canvas.write((column + 1, row), ")", theme.brackets(scene.shape));
        }
    }
    canvas
}

/// On a zoomed Go board, draws the lines that run right and down from a point. If the point is
/// empty, it also draws the crossing.
fn draw_lines(
    canvas: &mut Canvas,
    scene: &Scene,
    point: Point,
    (column, row): (u16, u16),
    (glyph, style): (&str, Style),
    bare: Style,
) {
    // 0 on the first line, 2 on the last, and 1 between them.
    let third = |at: u16, side: u16| usize::from(at > 0) + usize::from(at + 1 == side && at > 0);
    let across = third(point.x, scene.size.width);
    let down = third(point.y, scene.size.height);
    let is_empty = matches!(glyph, "·" | "+" | ":");
    if is_empty {
        let crossing = [["┌", "┬", "┐"], ["├", "┼", "┤"], ["└", "┴", "┘"]][down][across];
        canvas.write(
            (column, row),
            if glyph == "+" { "╋" } else { crossing },
            style,
        );
    }
    if across < 2 {
        // A stone keeps the column after it, since many fonts draw it a little too wide.
        canvas.write((column + 1, row), if is_empty { "─" } else { "" }, style);
        canvas.write((column + 2, row), "──", bare);
    }
    if down < 2 {
        canvas.write((column, row + 1), "│", bare);
    }
}

fn two_columns(glyph: &str) -> String {
    match glyph.width() {
        1 => format!("{glyph} "),
        2 if glyph.is_ascii() => glyph.to_owned(),
        2 => format!("{glyph}{COVERED}"),
        _ => "? ".to_owned(),
    }
}

/// A sample of a cell and what it means, for a legend.
pub(crate) fn key(cell: Cell, meaning: &str, theme: Theme) -> String {
    key_of_glyph(theme.glyph(cell, Shape::Goban, false), meaning)
}

/// The same for an empty star point, one of the points that a Go board marks to guide the eye.
pub(crate) fn star_point_key(meaning: &str, theme: Theme) -> String {
    key_of_glyph(theme.glyph(Cell::default(), Shape::Goban, true), meaning)
}

fn key_of_glyph((glyph, style): (String, Style), meaning: &str) -> String {
    let sample = two_columns(&glyph).replace(COVERED, "");
    let gap = if style == Style::new() && sample.ends_with(' ') {
        ""
    } else {
        " "
    };
    format!("{style}{sample}{style:#}{gap}{meaning}")
}
