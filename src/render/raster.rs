//! Turns pictures into PNG and GIF, with fonts that are built in.

use std::collections::HashMap;

use anyhow::{Context, Result};
use color_quant::NeuQuant;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, Font, FontData, FontKey, FontResolver};

use super::svg::Svg;

/// PNGs are drawn at twice the size, to stay sharp on dense screens.
const PNG_SCALE: f32 = 2.0;
/// In hundredths of a second.
const FRAME_TIME: u16 = 10;
const LAST_FRAME_TIME: u16 = 300;
/// The palette entry for "as in the frame before".
const UNCHANGED: u8 = 255;

/// DejaVu Sans, regular and bold, so that no installed font is needed.
struct BuiltInFonts;

impl FontResolver for BuiltInFonts {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        Some(FontKey((font.weight() >= 600).into()))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        Some(FontData::new(
            if key == FontKey(0) { dejavu::sans::regular() } else { dejavu::sans::bold() },
            0,
        ))
    }
}

impl Svg {
    /// The bytes of a file with this ending: `png`, or else SVG.
    pub(crate) fn encode(&self, extension: &str) -> Result<Vec<u8>> {
        Ok(if extension == "png" {
            self.rasterise(PNG_SCALE)?.encode_png()?
        } else {
            self.document().into_bytes()
        })
    }

    fn rasterise(&self, scale: f32) -> Result<Pixmap> {
        let resolvers = usvg::Resolvers { font: &BuiltInFonts, ..Default::default() };
        let tree = usvg::Tree::from_str(&self.document(), &usvg::Options::default(), &resolvers)?;
        let pixels = |length: f64| (length as f32 * scale) as u32;
        let mut pixmap = Pixmap::new(pixels(self.width), pixels(self.height))
            .context("the picture is too large")?;
        resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
        Ok(pixmap)
    }
}

/// A looping GIF of `count` frames, all of one size, that rests on the last.
pub(crate) fn animation(count: usize, draw: impl Fn(usize) -> Svg) -> Result<Vec<u8>> {
    let (first, last) = (draw(0).rasterise(1.0)?, draw(count - 1).rasterise(1.0)?);
    let (width, height) = (u16::try_from(last.width())?, u16::try_from(last.height())?);
    let palette = NeuQuant::new(3, UNCHANGED.into(), &[first.data(), last.data()].concat());
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &palette.color_map_rgb())?;
    encoder.set_repeat(gif::Repeat::Infinite)?;

    let mut nearest: HashMap<[u8; 4], u8> = HashMap::new();
    let mut before: Option<Pixmap> = None;
    for index in 0..count {
        let now = draw(index).rasterise(1.0)?;
        let old = before.as_ref().map_or(&[][..], |before| before.data().as_chunks::<4>().0);
        let entry = |(place, pixel): (usize, &[u8; 4])| match old.get(place) {
            Some(same) if same == pixel => UNCHANGED,
            _ => *nearest.entry(*pixel).or_insert_with(|| palette.index_of(pixel) as u8),
        };
        let entries: Vec<u8> =
            now.data().as_chunks::<4>().0.iter().enumerate().map(entry).collect();
        let mut frame = gif::Frame::from_indexed_pixels(width, height, entries, Some(UNCHANGED));
        frame.delay = if index + 1 == count { LAST_FRAME_TIME } else { FRAME_TIME };
        frame.dispose = gif::DisposalMethod::Keep;
        encoder.write_frame(&frame)?;
        before = Some(now);
    }
    Ok(encoder.into_inner()?)
}
