//! A figure: boards side by side, with a title, captions and a legend.

use super::geometry::Geometry;
use super::{Anchor, INK, Picture, Shape, drawing, pixels, print, text_width};
use crate::render::{Cell, Mark, Scene};

const MARGIN: f64 = 24.0;
/// The height of a line of text.
const LINE: f64 = 24.0;
const SMALL_LINE: f64 = 19.0;
const MAX_PANELS_ACROSS: usize = 3;
/// Room for a caption under the smallest board.
const MIN_PANEL_WIDTH: f64 = 400.0;

pub(crate) struct Panel<'a> {
    pub heading: String,
    pub caption: String,
    pub scene: Scene<'a>,
}

impl Panel<'_> {
    /// The scene's notes and then its remarks, broken into lines of at most this width.
    fn lines_beneath(&self, width: f64) -> Vec<String> {
        let footnote = self.scene.footnote();
        let paragraphs = footnote.iter().chain(&self.scene.remarks);
        paragraphs.flat_map(|text| wrapped(text, width)).collect()
    }
}

fn wrapped(text: &str, width: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if text_width(&format!("{line} {word}"), 14.0) <= width => {
                *line += &format!(" {word}");
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

/// Boards of one size and shape.
#[derive(Default)]
pub(crate) struct Figure<'a> {
    pub title: String,
    /// Paragraphs between the title and the boards.
    pub introduction: Vec<String>,
    pub panels: Vec<Panel<'a>>,
    /// The boards in a row, if that is not to follow from their number.
    pub panels_across: Option<usize>,
    pub legend: Vec<(Cell, String)>,
    /// Draw a maze in greys, and a game in black and white.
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
        let across = self.panels_across.unwrap_or(match self.panels.len() {
            4 => 2,
            count => count.clamp(1, MAX_PANELS_ACROSS),
        });
        let longest_caption = self
            .panels
            .iter()
            .map(|panel| text_width(&panel.caption, 14.0))
            .fold(0.0, f64::max)
            .min(1200.0);
        let panel_width = board.0.max(MIN_PANEL_WIDTH).max(longest_caption);
        let under_boards = self
            .panels
            .iter()
            .map(|panel| panel.lines_beneath(panel_width));
        let under_boards: Vec<Vec<String>> = under_boards.collect();
        let beneath = under_boards.iter().map(Vec::len).max().unwrap_or(0) as f64 * SMALL_LINE;
        let pitch = (panel_width + MARGIN, board.1 + above + beneath + MARGIN);
        let width = MARGIN + across as f64 * pitch.0;
        let paragraphs = self.introduction.iter();
        let introduction: Vec<String> = paragraphs
            .flat_map(|text| [wrapped(text, width - 2.0 * MARGIN), vec![String::new()]].concat())
            .collect();
        let top = MARGIN + 1.5 * LINE + introduction.len() as f64 * SMALL_LINE;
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
        for (row, line) in (1..).zip(&introduction) {
            let baseline = MARGIN + LINE + f64::from(row) * SMALL_LINE;
            picture.text((MARGIN, baseline), 14.0, Anchor::Start, INK, line);
        }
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
            let inset = Picture::of_board(&panel.scene, self.is_for_print);
            picture.add(Shape::Inset((x, y + above), scale, inset));
            for (row, line) in (1..).zip(&under_boards[index]) {
                let baseline = y + above + board.1 + f64::from(row) * SMALL_LINE;
                picture.text((x, baseline), 14.0, Anchor::Start, INK, line);
            }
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
