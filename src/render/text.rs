//! Draws a scene in characters, two columns to a point.

use std::fmt::Write;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::{Cell, Mark, Scene, Theme};
use crate::board::Point;
use crate::game::Shape;

/// Stands in the column that the wide character before it covers.
const COVERED: char = '\0';

/// A rectangle of styled characters, one for each column of the terminal.
#[derive(Clone, Debug)]
pub(crate) struct Canvas {
    rows: Vec<Vec<(char, Style)>>,
}

impl Canvas {
    fn new(width: usize, height: usize, style: Style) -> Self {
        Self { rows: vec![vec![(' ', style); width]; height] }
    }

    fn write(&mut self, column: usize, row: usize, text: &str, style: Style) {
        let cells = self.rows[row].iter_mut().skip(column);
        cells.zip(text.chars()).for_each(|(cell, glyph)| *cell = (glyph, style));
    }

    /// Crops it to its last `width` columns, and gives that width.
    pub fn keep_right(&mut self, width: usize) -> usize {
        self.rows.iter_mut().for_each(|row| drop(row.drain(..row.len() - width)));
        width
    }

    /// Each row at full width, with ANSI escapes for its styles.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        self.rows.iter().map(|row| {
            let mut line = String::new();
            for run in row.chunk_by(|a, b| a.1 == b.1) {
                let text: String =
                    run.iter().map(|cell| cell.0).filter(|&c| c != COVERED).collect();
                let style = run[0].1;
                let _ = write!(line, "{style}{text}{style:#}");
            }
            line
        })
    }
}

/// The width of a row number, with the space after it.
fn margin(scene: &Scene) -> usize {
    scene.size.height.to_string().len().max(2) + 1
}

/// The columns that [`draw`] takes.
pub(crate) fn width(scene: &Scene) -> usize {
    margin(scene) + 2 * usize::from(scene.size.width)
}

/// The board with its coordinates.
pub(crate) fn draw(scene: &Scene, theme: Theme) -> Canvas {
    let (size, margin) = (scene.size, margin(scene));
    let mut canvas =
        Canvas::new(width(scene), usize::from(size.height) + 1, theme.board(scene.shape));
    for x in 0..size.width {
        let label = scene.column_label(x).unwrap_or_default();
        canvas.write(margin + 2 * usize::from(x), 0, &label, theme.board(scene.shape));
    }
    for y in 0..size.height {
        let row = usize::from(y) + 1;
        let number = scene.row_label(y);
        canvas.write(0, row, &format!("{number:>0$}", margin - 1), theme.board(scene.shape));
        for point in (0..size.width).map(|x| Point::new(x, y)) {
            let (cell, column) = (scene.cell(point), margin + 2 * usize::from(point.x));
            let (glyph, style) = theme.glyph(cell, scene.shape, scene.is_star_point(point));
            canvas.write(column, row, &two_columns(&glyph), style);
            if cell.mark == Some(Mark::LastMove) {
                canvas.write(column - 1, row, "(", theme.brackets(scene.shape));
                canvas.write(column + 1, row, ")", theme.brackets(scene.shape));
            }
        }
    }
    canvas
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
    let (glyph, style) = theme.glyph(cell, Shape::Goban, false);
    let sample = two_columns(&glyph).replace(COVERED, "");
    let gap = if style == Style::new() && sample.ends_with(' ') { "" } else { " " };
    format!("{style}{sample}{style:#}{gap}{meaning}")
}
