//! Draws a picture in pixels, for PNG and GIF.

use std::collections::HashMap;

use anyhow::{Context, Result};
use color_quant::NeuQuant;
use tiny_skia::{
    FillRule, GradientStop, IntSize, LineCap, LineJoin, LinearGradient, Paint, Path, PathBuilder,
    Pixmap, PixmapPaint, Point, RadialGradient, Rect, Shader, SpreadMode, Stroke, Transform,
};

use super::{
    Picture, Rgb, SHADOW_OFFSET, SHADOW_OPACITY, STONE_LIGHT, STONE_RADIUS, Shape, Spot, Stops,
    WOOD, WOOD_GRAIN, channels, lettering,
};
use crate::board::Grid;

/// PNGs are drawn at twice the size, to stay sharp on dense screens.
const PNG_SCALE: f32 = 2.0;
/// In hundredths of a second.
const FRAME_TIME: u16 = 10;
const LAST_FRAME_TIME: u16 = 300;
/// The palette entry for "as in the frame before".
const UNCHANGED: u8 = 255;

pub(super) fn png(picture: &Picture) -> Result<Vec<u8>> {
    Ok(rasterise(picture, PNG_SCALE)?.encode_png()?)
}

pub(super) fn pixmap_of(image: &Grid<Rgb>) -> Pixmap {
    let bytes = image
        .cells()
        .iter()
        .flat_map(|&color| (color << 8 | 0xFF).to_be_bytes())
        .collect();
    let size = IntSize::from_wh(image.size().width.into(), image.size().height.into());
    size.and_then(|size| Pixmap::from_vec(bytes, size))
        .expect("a board has at least one pixel")
}

fn rasterise(picture: &Picture, scale: f32) -> Result<Pixmap> {
    let pixels = |length: f64| (length as f32 * scale) as u32;
    let mut pixmap = Pixmap::new(pixels(picture.size.0), pixels(picture.size.1))
        .context("the picture is too large")?;
    Brush {
        pixmap: &mut pixmap,
        placing: Transform::from_scale(scale, scale),
    }
    .draw_all(picture);
    Ok(pixmap)
}

struct Brush<'a> {
    pixmap: &'a mut Pixmap,
    placing: Transform,
}

impl Brush<'_> {
    fn draw_all(&mut self, picture: &Picture) {
        for shape in &picture.shapes {
            self.draw(shape);
        }
    }

    /// `None` for a shape with no extent, which leaves no mark.
    fn draw(&mut self, shape: &Shape) -> Option<()> {
        match *shape {
            Shape::Rectangle {
                corner,
                size,
                color,
            } => {
                let paint = Paint {
                    anti_alias: false,
                    shader: solid(color, 1.0),
                    ..Paint::default()
                };
                self.pixmap
                    .fill_rect(rect(corner, size)?, &paint, self.placing, None);
            }
            Shape::Wood { corner, size } => {
                let (area, (across, down)) = (rect(corner, size)?, WOOD_GRAIN);
                let (from, to, within) = (
                    Point::zero(),
                    Point::from_xy(across, down),
                    unit_square_onto(area),
                );
                let grain = LinearGradient::new(from, to, stops(WOOD), SpreadMode::Pad, within)?;
                self.fill(&PathBuilder::from_rect(area), grain);
            }
            Shape::Disc {
                centre,
                radius,
                color,
                opacity,
            } => self.fill(&circle(centre, radius as f32)?, solid(color, opacity)),
            Shape::Ring {
                centre,
                radius,
                color,
                width,
            } => self.stroke(&circle(centre, radius as f32)?, color, width),
            Shape::Stone { centre, color } => {
                let (stone, (dx, dy)) = (circle(centre, STONE_RADIUS)?, SHADOW_OFFSET);
                self.fill(
                    &stone.clone().transform(Transform::from_translate(dx, dy))?,
                    solid(0, SHADOW_OPACITY),
                );
                let ((x, y), reach, colors) = STONE_LIGHT[color.index()];
                let (spot, within) = (Point::from_xy(x, y), unit_square_onto(stone.bounds()));
                self.fill(
                    &stone,
                    RadialGradient::new(
                        spot,
                        0.0,
                        spot,
                        reach,
                        stops(colors),
                        SpreadMode::Pad,
                        within,
                    )?,
                );
            }
            Shape::Line {
                ref spots,
                color,
                width,
            } => {
                let (mut path, &(x, y)) = (PathBuilder::new(), spots.first()?);
                path.move_to(x as f32, y as f32);
                spots[1..]
                    .iter()
                    .for_each(|&(x, y)| path.line_to(x as f32, y as f32));
                self.stroke(&path.finish()?, color, width);
            }
            Shape::Text(ref text) => self.fill(&lettering::outline(text)?, solid(text.color, 1.0)),
            Shape::Image(ref image) => {
                self.pixmap.draw_pixmap(
                    0,
                    0,
                    pixmap_of(image).as_ref(),
                    &PixmapPaint::default(),
                    self.placing,
                    None,
                );
            }
            Shape::Inset((x, y), scale, ref inset) => {
                let placing = self
                    .placing
                    .pre_translate(x as f32, y as f32)
                    .pre_scale(scale as f32, scale as f32);
                Brush {
                    pixmap: self.pixmap,
                    placing,
                }
                .draw_all(inset);
            }
        }
        Some(())
    }

    fn fill(&mut self, path: &Path, shader: Shader) {
        let paint = Paint {
            shader,
            ..Paint::default()
        };
        self.pixmap
            .fill_path(path, &paint, FillRule::Winding, self.placing, None);
    }

    fn stroke(&mut self, path: &Path, color: Rgb, width: f64) {
        let paint = Paint {
            shader: solid(color, 1.0),
            ..Paint::default()
        };
        let (width, line_cap, line_join) = (width as f32, LineCap::Round, LineJoin::Round);
        let stroke = Stroke {
            width,
            line_cap,
            line_join,
            ..Stroke::default()
        };
        self.pixmap
            .stroke_path(path, &paint, &stroke, self.placing, None);
    }
}

fn rect((x, y): Spot, (width, height): Spot) -> Option<Rect> {
    Rect::from_xywh(x as f32, y as f32, width as f32, height as f32)
}

fn circle((x, y): Spot, radius: f32) -> Option<Path> {
    PathBuilder::from_circle(x as f32, y as f32, radius)
}

fn unit_square_onto(area: Rect) -> Transform {
    Transform::from_row(area.width(), 0.0, 0.0, area.height(), area.x(), area.y())
}

fn tint(color: Rgb, opacity: f32) -> tiny_skia::Color {
    let [red, green, blue] = channels(color);
    tiny_skia::Color::from_rgba8(red, green, blue, (255.0 * opacity).round() as u8)
}

fn solid(color: Rgb, opacity: f32) -> Shader<'static> {
    Shader::SolidColor(tint(color, opacity))
}

fn stops(stops: Stops) -> Vec<GradientStop> {
    stops
        .iter()
        .map(|&(place, color)| GradientStop::new(place, tint(color, 1.0)))
        .collect()
}

/// A looping GIF of `count` frames, all of one size, that rests on the last.
pub(crate) fn animation(count: usize, draw: impl Fn(usize) -> Picture) -> Result<Vec<u8>> {
    let (first, last) = (rasterise(&draw(0), 1.0)?, rasterise(&draw(count - 1), 1.0)?);
    let (width, height) = (u16::try_from(last.width())?, u16::try_from(last.height())?);
    let palette = NeuQuant::new(3, UNCHANGED.into(), &[first.data(), last.data()].concat());
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &palette.color_map_rgb())?;
    encoder.set_repeat(gif::Repeat::Infinite)?;

    let mut nearest: HashMap<[u8; 4], u8> = HashMap::new();
    let mut before: Option<Pixmap> = None;
    for index in 0..count {
        let now = rasterise(&draw(index), 1.0)?;
        let old = before
            .as_ref()
            .map_or(&[][..], |before| before.data().as_chunks::<4>().0);
        let entry = |(place, pixel): (usize, &[u8; 4])| match old.get(place) {
            Some(same) if same == pixel => UNCHANGED,
            _ => *nearest
                .entry(*pixel)
                .or_insert_with(|| palette.index_of(pixel) as u8),
        };
        let entries: Vec<u8> = now
            .data()
            .as_chunks::<4>()
            .0
            .iter()
            .enumerate()
            .map(entry)
            .collect();
        let mut frame = gif::Frame::from_indexed_pixels(width, height, entries, Some(UNCHANGED));
        frame.delay = if index + 1 == count {
            LAST_FRAME_TIME
        } else {
            FRAME_TIME
        };
        frame.dispose = gif::DisposalMethod::Keep;
        encoder.write_frame(&frame)?;
        before = Some(now);
    }
    Ok(encoder.into_inner()?)
}
