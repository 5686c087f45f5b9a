//! Turns text into outlines, in DejaVu Sans, so that no installed font is needed.
//!
//! Glyphs are set left to right and kerned, with no shaping: that is all a caption needs, and a
//! shaping engine takes longer to compile than the rest of gomaze.

use tiny_skia::{Path, PathBuilder, Transform};
use ttf_parser::{GlyphId, OutlineBuilder};

use super::{Anchor, Face, Text};

/// The bold font would be a tenth of the playground's size, so there a PNG's headings are regular.
const HAS_BOLD: bool = !cfg!(target_family = "wasm");
/// About how much wider bold text is. An SVG's headings are bold even without that font.
const BOLD_WIDTH: f64 = 1.15;

fn font(face: Face) -> ttf_parser::Face<'static> {
    let data = if HAS_BOLD && face == Face::Bold {
        dejavu::sans::bold()
    } else {
        dejavu::sans::regular()
    };
    ttf_parser::Face::parse(data, 0).expect("the built-in font is valid")
}

/// How wide some text comes out. A letter that the font lacks is taken to be square.
pub(super) fn width(text: &str, size: f64, face: Face) -> f64 {
    let font = font(face);
    let advance = |c| {
        font.glyph_index(c)
            .and_then(|glyph| font.glyph_hor_advance(glyph))
            .unwrap_or(font.units_per_em())
    };
    let is_missing = face == Face::Bold && !HAS_BOLD;
    let size = if is_missing { size * BOLD_WIDTH } else { size };
    text.chars().map(advance).map(f64::from).sum::<f64>() * size / f64::from(font.units_per_em())
}

/// Whether the font has every letter of some text. It lacks Chinese, Japanese and Korean.
pub(crate) fn can_draw(text: &str) -> bool {
    let font = font(Face::Regular);
    text.chars().all(|c| font.glyph_index(c).is_some())
}

/// `None` if the text has nothing to show.
pub(super) fn outline(text: &Text) -> Option<Path> {
    let font = font(text.face);
    let kerning = |left, right| {
        let mut tables = font
            .tables()
            .kern?
            .subtables
            .into_iter()
            .filter(|table| table.horizontal);
        tables.find_map(|table| table.glyphs_kerning(left, right))
    };
    let mut pen = Pen {
        path: PathBuilder::new(),
        x: 0.0,
    };
    let mut previous = None;
    for c in text.text.chars() {
        let glyph = font.glyph_index(c).unwrap_or(GlyphId(0));
        pen.x += f32::from(previous.and_then(|left| kerning(left, glyph)).unwrap_or(0));
        font.outline_glyph(glyph, &mut pen);
        pen.x += f32::from(font.glyph_hor_advance(glyph).unwrap_or(0));
        previous = Some(glyph);
    }

    let before_anchor = match text.anchor {
        Anchor::Start => 0.0,
        Anchor::Middle => pen.x / 2.0,
        Anchor::End => pen.x,
    };
    let scale = text.size as f32 / f32::from(font.units_per_em());
    let transform = Transform::from_translate(-before_anchor, 0.0)
        .post_scale(scale, -scale)
        .post_rotate(if text.face == Face::Sideways {
            -90.0
        } else {
            0.0
        })
        .post_translate(text.at.0 as f32, text.at.1 as f32);
    pen.path.finish()?.transform(transform)
}

/// Draws glyphs side by side, in the font's own units.
struct Pen {
    path: PathBuilder,
    x: f32,
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.x + x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.x + x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.x + x1, y1, self.x + x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path
            .cubic_to(self.x + x1, y1, self.x + x2, y2, self.x + x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
