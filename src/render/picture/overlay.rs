//! Draws a path and its ends over the picture that a maze was read from, or over its walls.

use anyhow::Result;

use super::colors::PATH;
use super::drawing::ENDS;
use super::{Picture, Rgb, Shape, Spot, WHITE, channels, raster};
use crate::board::{Grid, Point};
use crate::maze::{Original, Tile};

/// The path's colour on a picture that is largely red itself.
const BLUE: Rgb = 0x1565d8;
const CLOSED_FLOOR: Rgb = 0xd0d0d0;
/// The width of the path, and the radius of an end, as shares of a corridor's width.
const PATH_WIDTH: f64 = 0.34;
const END_RADIUS: f64 = 0.3;

pub(crate) struct Overlay {
    image: Grid<Rgb>,
    shapes: Picture,
    corridor: f64,
}

impl Overlay {
    fn new(image: Grid<Rgb>, corridor: u16) -> Self {
        let size = image.size();
        let longer_side = f64::from(size.width.max(size.height));
        Self {
            image,
            shapes: Picture {
                size: (size.width.into(), size.height.into()),
                shapes: Vec::new(),
            },
            // The rooms of a floor plan are no guide to how thick a line should be.
            corridor: f64::from(corridor).min((longer_side / 16.0).max(3.0)),
        }
    }

    pub fn of_original(original: &Original) -> Self {
        let colors = &original.colors;
        let image = colors.map(|&[red, green, blue]| Rgb::from_be_bytes([0, red, green, blue]));
        Self::new(image, original.corridor)
    }

    /// Walls in black, floor in white, and in grey the floor that was closed.
    pub fn of_walls(tiles: &Grid<Tile>, corridor: u16) -> Self {
        let image = tiles.map(|&tile| match tile {
            Tile::BLACK => 0,
            Tile::WHITE => CLOSED_FLOOR,
            _ => WHITE,
        });
        Self::new(image, corridor)
    }

    pub fn with_line(mut self, line: &[Spot]) -> Self {
        let is_like_path = |&&color: &&Rgb| {
            let mut differences = (channels(color).into_iter()).zip(channels(PATH));
            differences.all(|(level, of_path)| level.abs_diff(of_path) < 70)
        };
        // A prime stride is unlikely to keep in step with the maze.
        let samples = self.image.cells().iter().step_by(37);
        let is_red = 50 * samples.clone().filter(is_like_path).count() > samples.count();
        let width = (PATH_WIDTH * self.corridor).max(1.0);
        if line.len() > 1 {
            self.shapes
                .line(line, if is_red { BLUE } else { PATH }, width);
        }
        self
    }

    /// Marks the start, and the goals.
    pub fn with_ends(mut self, ends: [&[Point]; 2]) -> Self {
        for (points, color) in ends.into_iter().zip(ENDS) {
            for point in points {
                let centre = (f64::from(point.x) + 0.5, f64::from(point.y) + 0.5);
                self.shapes
                    .circle(centre, (END_RADIUS * self.corridor).max(0.7), color);
            }
        }
        self
    }

    /// The bytes of a file with this extension: `png`, which is as large as the original, or SVG.
    pub fn encode(mut self, extension: &str) -> Result<Vec<u8>> {
        if extension == "png" {
            return raster::png_over(self.image, &self.shapes);
        }
        self.shapes.shapes.insert(0, Shape::Image(self.image));
        self.shapes.encode(extension)
    }
}
