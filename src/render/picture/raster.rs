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
/// How long a frame of a GIF is shown, in hundredths of a second.
const FRAME_TIME: u16 = 10;
const LAST_FRAME_TIME: u16 = 300;
/// The transparent palette entry, for a pixel that is the same as in the frame before.
const UNCHANGED: u8 = 255;

pub(super) fn png(picture: &Picture) -> Result<Vec<u8>> {
    Ok(rasterise(picture, PNG_SCALE)?.encode_png()?)
}

/// A PNG of shapes over an image, pixel for pixel. The image may be a large photograph, so this
/// makes few copies, and compresses quickly.
pub(super) fn png_over(image: Grid<Rgb>, picture: &Picture) -> Result<Vec<u8>> {
    let mut pixmap = pixmap_of(&image);
    drop(image);
    Painter {
        pixmap: &mut pixmap,
        transform: Transform::identity(),
    }
    .draw_all(picture);
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, pixmap.width(), pixmap.height());
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    let pixels = pixmap.data().as_chunks::<4>().0.iter();
    let opaque: Vec<[u8; 3]> = pixels
        .map(|&[red, green, blue, _]| [red, green, blue])
        .collect();
    encoder
        .write_header()?
        .write_image_data(opaque.as_flattened())?;
    Ok(bytes)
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
    Painter {
        pixmap: &mut pixmap,
        transform: Transform::from_scale(scale, scale),
    }
    .draw_all(picture);
    Ok(pixmap)
}

struct Painter<'a> {
    pixmap: &'a mut Pixmap,
    transform: Transform,
}

impl Painter<'_> {
    fn draw_all(&mut self, picture: &Picture) {
        for shape in &picture.shapes {
            self.draw(shape);
        }
    }

    /// Returns `None` if the shape has no size, so that there is nothing to draw.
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
                    .fill_rect(rect(corner, size)?, &paint, self.transform, None);
            }
            Shape::Wood { corner, size } => {
                let area = rect(corner, size)?;
                let (across, down) = WOOD_GRAIN;
                let from = Point::zero();
                let to = Point::from_xy(across, down);
                let within = unit_square_onto(area);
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
                let stone = circle(centre, STONE_RADIUS)?;
                let (dx, dy) = SHADOW_OFFSET;
                self.fill(
                    &stone.clone().transform(Transform::from_translate(dx, dy))?,
                    solid(0, SHADOW_OPACITY),
                );
                let ((x, y), reach, colors) = STONE_LIGHT[color.index()];
                let spot = Point::from_xy(x, y);
                let within = unit_square_onto(stone.bounds());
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
                let mut path = PathBuilder::new();
                let &(x, y) = spots.first()?;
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
                    self.transform,
                    None,
                );
            }
            Shape::Inset((x, y), scale, ref inset) => {
                let transform = self
                    .transform
                    .pre_translate(x as f32, y as f32)
                    .pre_scale(scale as f32, scale as f32);
                Painter {
                    pixmap: self.pixmap,
                    transform,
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
            .fill_path(path, &paint, FillRule::Winding, self.transform, None);
    }

    fn stroke(&mut self, path: &Path, color: Rgb, width: f64) {
        let paint = Paint {
            shader: solid(color, 1.0),
            ..Paint::default()
        };
        let width = width as f32;
        let line_cap = LineCap::Round;
        let line_join = LineJoin::Round;
        let stroke = Stroke {
            width,
            line_cap,
            line_join,
            ..Stroke::default()
        };
        self.pixmap
            .stroke_path(path, &paint, &stroke, self.transform, None);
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

/// A looping GIF of `count` frames, all of one size, that pauses on the last frame.
pub(crate) fn animation(count: usize, draw: impl Fn(usize) -> Picture) -> Result<Vec<u8>> {
    let first = rasterise(&draw(0), 1.0)?;
    let last = rasterise(&draw(count - 1), 1.0)?;
    let width = u16::try_from(last.width())?;
    let height = u16::try_from(last.height())?;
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
