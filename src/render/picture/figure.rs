//! A figure: boards side by side, with a title, captions and a legend.

use super::geometry::Geometry;
use super::{Anchor, INK, Picture, Shape, drawing, pixels, print, text_width};
use crate::render::{Cell, Mark, Scene};

const MARGIN: f64 = 24.0;
/// The height of a line of text.
const LINE: f64 = 24.0;
const MAX_PANELS_ACROSS: usize = 3;
/// Room for a caption under the smallest board.
const MIN_PANEL_WIDTH: f64 = 400.0;

pub(crate) struct Panel<'a> {
    pub heading: String,
    pub caption: String,
    pub scene: Scene<'a>,
}

/// Boards of one size and shape.
#[derive(Default)]
pub(crate) struct Figure<'a> {
    pub title: String,
    pub panels: Vec<Panel<'a>>,
    pub legend: Vec<(Cell, String)>,
    /// Draw a maze in greys, with no wood or stones.
    pub is_for_print: bool,
}

impl Figure<'_> {
    pub fn draw(&self) -> Picture {
        let (board, scale) = self.panels.first().map_or(((0.0, 0.0), 1.0), |panel| {
            let geometry = Geometry::of(&panel.scene);
            let (width, height) = geometry.extent();
            let scale = geometry.scale_to(1.1 * MIN_PANEL_WIDTH);
            ((width * scale, height * scale), scale)
        });
        let has_headings = self.panels.iter().any(|panel| !panel.heading.is_empty());
        let above = if has_headings { 2.0 * LINE } else { LINE };
        let across = if self.panels.len() == 4 {
            2
        } else {
            self.panels.len().clamp(1, MAX_PANELS_ACROSS)
        };
        let longest_caption = self
            .panels
            .iter()
            .map(|panel| text_width(&panel.caption, 14.0))
            .fold(0.0, f64::max)
            .min(1200.0);
        let pitch = (
            board.0.max(MIN_PANEL_WIDTH).max(longest_caption) + MARGIN,
            board.1 + above + MARGIN,
        );
        let width = MARGIN + across as f64 * pitch.0;
        let top = MARGIN + 1.5 * LINE;
        let legend_top = top + self.panels.len().div_ceil(across) as f64 * pitch.1;
        let key_spots = self.place_keys(legend_top, width);

        let mut picture = Picture::on_paper(
            width,
            key_spots.last().map_or(legend_top, |spot| spot.1 + LINE),
        );
        picture.heading(
            (MARGIN, MARGIN + 16.0),
            22.0,
            &self.title,
            width - 2.0 * MARGIN,
        );
        for (index, panel) in self.panels.iter().enumerate() {
            let x = MARGIN + (index % across) as f64 * pitch.0;
            let y = top + (index / across) as f64 * pitch.1;
            picture.heading((x, y + 16.0), 17.0, &panel.heading, pitch.0 - MARGIN);
            picture.text(
                (x, y + above - 11.0),
                14.0,
                Anchor::Start,
                INK,
                &panel.caption,
            );
            let mut board = Picture::default();
            drawing::board(&mut board, &panel.scene, self.is_for_print);
            picture.add(Shape::Inset((x, y + above), scale, board));
        }
        for ((cell, meaning), (x, y)) in self.legend.iter().zip(key_spots) {
            let is_in_pixels = self
                .panels
                .iter()
                .any(|panel| Geometry::of(&panel.scene).is_in_pixels());
            if is_in_pixels && (cell.terrain.is_some() || cell.mark == Some(Mark::Frontier)) {
                picture.square((x + 12.0, y), LINE, pixels::color(*cell, self.is_for_print));
            } else if self.is_for_print {
                print::sample(&mut picture, (x + 12.0, y), *cell);
            } else {
                drawing::sample(&mut picture, (x + 12.0, y), *cell);
            }
            picture.text((x + 31.0, y + 5.0), 14.0, Anchor::Start, INK, meaning);
        }
        picture
    }

    /// The position of each entry of the legend. Entries wrap onto a new line as words do.
    fn place_keys(&self, top: f64, width: f64) -> Vec<(f64, f64)> {
        let mut x = MARGIN;
        let mut y = top + 4.0;
        let place = |(_, meaning): &(Cell, String)| {
            let room = 52.0 + text_width(meaning, 14.0);
            if x + room > width && x > MARGIN {
                x = MARGIN;
                y += 1.25 * LINE;
            }
            x += room;
            (x - room, y)
        };
        self.legend.iter().map(place).collect()
    }
}
