//! The few SVG shapes that the pictures are made of.

use std::fmt::{Display, Write};

use unicode_width::UnicodeWidthStr;

use crate::util::one_line;

pub(super) const INK: &str = "#2b2620";

/// A place in a picture, in pixels from its top left.
pub(super) type Spot = (f64, f64);

#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

/// A picture in the making, on white paper.
pub(crate) struct Svg {
    pub(super) width: f64,
    pub(super) height: f64,
    body: String,
}

impl Svg {
    pub(super) fn new(width: f64, height: f64) -> Self {
        let mut svg = Self { width: width.ceil(), height: height.ceil(), body: String::new() };
        svg.rectangle((0.0, 0.0), (svg.width, svg.height), "#ffffff");
        svg
    }

    /// Adds markup of our own. Outside text goes through [`Svg::text`], which escapes it.
    pub(super) fn add(&mut self, markup: impl Display) {
        let _ = writeln!(self.body, "{markup}");
    }

    pub(super) fn rectangle(&mut self, (x, y): Spot, (width, height): Spot, fill: &str) {
        self.add(format_args!(
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" fill="{fill}"/>"#
        ));
    }

    pub(super) fn circle(&mut self, (x, y): Spot, radius: f64, fill: &str) {
        self.add(format_args!(
            r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{fill}"/>"#
        ));
    }

    pub(super) fn line(&mut self, spots: &[Spot], color: &str, width: f64) {
        let points: Vec<String> = spots.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        let points = points.join(" ");
        self.add(format_args!(
            r#"<polyline points="{points}" fill="none" stroke="{color}" stroke-width="{width}"/>"#
        ));
    }

    /// Writes text whose baseline is at `y`.
    pub(super) fn text(&mut self, (x, y): Spot, size: f64, anchor: Anchor, fill: &str, text: &str) {
        let text = one_line(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let anchor = ["start", "middle", "end"][anchor as usize];
        self.add(format_args!(
            r#"<text x="{x:.1}" y="{y:.1}" font-size="{size}" text-anchor="{anchor}" fill="{fill}">{text}</text>"#
        ));
    }

    /// Writes bold text, cut short if it is wider than `room`.
    pub(super) fn heading(&mut self, spot: Spot, size: f64, text: &str, room: f64) {
        let fits = (room / (0.64 * size)) as usize;
        let cut = if text.chars().count() > fits { "…" } else { "" };
        self.add(r#"<g font-weight="bold">"#);
        self.text(
            spot,
            size,
            Anchor::Start,
            INK,
            &(text.chars().take(fits).collect::<String>() + cut),
        );
        self.add("</g>");
    }

    /// About how wide some text comes out.
    pub(super) fn text_width(text: &str, size: f64) -> f64 {
        text.width() as f64 * size * 0.56
    }

    pub(super) fn document(&self) -> String {
        let Self { width, height, body } = self;
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"DejaVu Sans, Verdana, sans-serif\" \
             stroke-linejoin=\"round\" stroke-linecap=\"round\">\n{body}</svg>\n"
        )
    }
}
