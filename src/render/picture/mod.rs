//! Pictures: a list of a few kinds of shape, which is written as SVG or drawn in pixels.

mod book;
pub(crate) mod chart;
mod colors;
mod drawing;
pub(crate) mod figure;
mod geometry;
mod labels;
mod lettering;
mod overlay;
mod pixels;
mod print;
mod raster;
pub(crate) mod ratings;
mod svg;
pub(crate) mod tree;

use anyhow::Result;

pub(crate) use colors::terrain_color;
pub(crate) use geometry::MAX_LINES;
pub(crate) use lettering::can_draw;
pub(crate) use overlay::Overlay;
pub(crate) use raster::animation;

use crate::board::{Color, Grid};
use crate::render::Scene;
use crate::util::one_line;

/// A colour, as 0xRRGGBB.
type Rgb = u32;
/// A place in a picture, in pixels from its top left; or a width and a height.
type Spot = (f64, f64);
/// The colours of a gradient, each with its place from 0 to 1.
type Stops = &'static [(f32, Rgb)];

const INK: Rgb = 0x2b2620;
const WHITE: Rgb = 0xffffff;

/// The grain runs from the top left corner to this share of the width and the height.
const WOOD_GRAIN: (f32, f32) = (1.0, 0.12);
const WOOD: Stops = &[
    (0.0, 0xe6c083),
    (0.22, 0xdfb572),
    (0.4, 0xe8c488),
    (0.71, 0xddb26e),
    (1.0, 0xe3bb7b),
];

const STONE_RADIUS: f32 = 11.4;
const SHADOW_OFFSET: (f32, f32) = (1.1, 1.4);
const SHADOW_OPACITY: f32 = 0.3;
/// The highlight on a black stone and then on a white one: its centre and its radius, as fractions
/// of the stone's width, and its colours.
const STONE_LIGHT: [((f32, f32), f32, Stops); 2] = [
    (
        (0.36, 0.3),
        0.7,
        &[(0.0, 0x77797d), (0.4, 0x2c2d30), (1.0, 0x060607)],
    ),
    (
        (0.38, 0.32),
        0.75,
        &[(0.0, 0xffffff), (0.55, 0xf0eee8), (1.0, 0xb9b6ad)],
    ),
];

#[derive(Clone, Copy)]
enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Face {
    Regular,
    Bold,
    /// Regular, and reading upwards.
    Sideways,
}

struct Text {
    /// A point on the baseline.
    at: Spot,
    size: f64,
    anchor: Anchor,
    face: Face,
    color: Rgb,
    text: String,
}

enum Shape {
    /// With crisp edges, so that neighbours leave no seam.
    Rectangle {
        corner: Spot,
        size: Spot,
        color: Rgb,
    },
    Wood {
        corner: Spot,
        size: Spot,
    },
    Disc {
        centre: Spot,
        radius: f64,
        color: Rgb,
        opacity: f32,
    },
    Ring {
        centre: Spot,
        radius: f64,
        color: Rgb,
        width: f64,
    },
    Stone {
        centre: Spot,
        color: Color,
    },
    Line {
        spots: Vec<Spot>,
        color: Rgb,
        width: f64,
    },
    Text(Text),
    Image(Grid<Rgb>),
    /// Another picture, with the position of its top left corner and the factor to scale it by.
    Inset(Spot, f64, Picture),
}

#[derive(Default)]
pub(crate) struct Picture {
    size: Spot,
    shapes: Vec<Shape>,
}

impl Picture {
    fn on_paper(width: f64, height: f64) -> Self {
        let mut picture = Self {
            size: (width.ceil(), height.ceil()),
            shapes: Vec::new(),
        };
        picture.rectangle((0.0, 0.0), picture.size, WHITE);
        picture
    }

    /// A board alone, with no margin. It may be drawn for print, in black and white.
    pub fn of_board(scene: &Scene, is_for_print: bool) -> Self {
        let mut picture = Self {
            size: geometry::Geometry::of(scene).extent(),
            shapes: Vec::new(),
        };
        drawing::board(&mut picture, scene, is_for_print);
        picture
    }

    /// The bytes of a file with this extension: `png`, or else SVG.
    pub fn encode(&self, extension: &str) -> Result<Vec<u8>> {
        if extension == "png" {
            raster::png(self)
        } else {
            Ok(svg::document(self)?.into_bytes())
        }
    }

    /// This picture centred above another.
    pub fn above(self, lower: Self) -> Self {
        let width = self.size.0.max(lower.size.0);
        let height = self.size.1;
        let mut both = Self::on_paper(width, height + lower.size.1);
        both.add(Shape::Inset(((width - self.size.0) / 2.0, 0.0), 1.0, self));
        both.add(Shape::Inset((0.0, height), 1.0, lower));
        both
    }

    fn add(&mut self, shape: Shape) {
        self.shapes.push(shape);
    }

    fn rectangle(&mut self, corner: Spot, size: Spot, color: Rgb) {
        self.add(Shape::Rectangle {
            corner,
            size,
            color,
        });
    }

    fn square(&mut self, (x, y): Spot, side: f64, color: Rgb) {
        self.rectangle((x - side / 2.0, y - side / 2.0), (side, side), color);
    }

    fn circle(&mut self, centre: Spot, radius: f64, color: Rgb) {
        self.add(Shape::Disc {
            centre,
            radius,
            color,
            opacity: 1.0,
        });
    }

    fn line(&mut self, spots: &[Spot], color: Rgb, width: f64) {
        self.add(Shape::Line {
            spots: spots.to_vec(),
            color,
            width,
        });
    }

    fn text(&mut self, at: Spot, size: f64, anchor: Anchor, color: Rgb, text: &str) {
        self.add(Shape::Text(Text {
            at,
            size,
            anchor,
            face: Face::Regular,
            color,
            text: one_line(text),
        }));
    }

    /// Writes bold text no wider than `room`. Long text is made smaller, and then cut short.
    fn heading(&mut self, at: Spot, size: f64, text: &str, room: f64) {
        let mut text = one_line(&text.chars().take(300).collect::<String>());
        let size = (room / lettering::width(&text, 1.0, Face::Bold))
            .floor()
            .clamp(13.0, size);
        while lettering::width(&text, size, Face::Bold) > room {
            text = text
                .chars()
                .take(text.chars().count().saturating_sub(2))
                .chain(['…'])
                .collect();
        }
        self.add(Shape::Text(Text {
            at,
            size,
            anchor: Anchor::Start,
            face: Face::Bold,
            color: INK,
            text,
        }));
    }
}

fn text_width(text: &str, size: f64) -> f64 {
    lettering::width(text, size, Face::Regular)
}

fn channels(color: Rgb) -> [u8; 3] {
    let [_, red, green, blue] = color.to_be_bytes();
    [red, green, blue]
}

/// The colour that is `part` of the way from one to another.
fn mix(from: Rgb, to: Rgb, part: f32) -> Rgb {
    let from = channels(from).map(f32::from);
    let to = channels(to).map(f32::from);
    let [red, green, blue] =
        std::array::from_fn(|index| (from[index] + (to[index] - from[index]) * part) as u8);
    Rgb::from_be_bytes([0, red, green, blue])
}
