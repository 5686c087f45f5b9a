//! Writes a picture as SVG.

use std::fmt::Write;

use anyhow::Result;
use base64::Engine;

use super::{
    Face, Picture, SHADOW_OFFSET, SHADOW_OPACITY, STONE_LIGHT, STONE_RADIUS, Shape, Stops, Text,
    WOOD, WOOD_GRAIN, raster,
};
use crate::board::{Color, Size};

pub(super) fn document(picture: &Picture) -> Result<String> {
    let (width, height) = picture.size;
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" font-family=\"DejaVu Sans, Verdana, sans-serif\" \
         stroke-linejoin=\"round\" stroke-linecap=\"round\">\n"
    );
    write_definitions(&mut svg)?;
    picture
        .shapes
        .iter()
        .try_for_each(|shape| write_shape(&mut svg, shape))?;
    Ok(svg + "</svg>\n")
}

fn write_definitions(svg: &mut String) -> std::fmt::Result {
    let stops = |stops: Stops| -> String {
        let stop = |(offset, color): &(f32, u32)| {
            format!(r##"<stop offset="{offset}" stop-color="#{color:06x}"/>"##)
        };
        stops.iter().map(stop).collect()
    };
    let (across, down) = WOOD_GRAIN;
    let (dx, dy) = SHADOW_OFFSET;
    writeln!(
        svg,
        r#"<defs><linearGradient id="wood" x2="{across}" y2="{down}">{}</linearGradient>"#,
        stops(WOOD)
    )?;
    for (color, ((x, y), reach, light)) in Color::ALL.iter().zip(STONE_LIGHT) {
        let light = stops(light);
        writeln!(
            svg,
            r#"<radialGradient id="{color}-light" cx="{x}" cy="{y}" r="{reach}">{light}</radialGradient>"#
        )?;
        write!(
            svg,
            r#"<g id="{color}"><circle cx="{dx}" cy="{dy}" r="{STONE_RADIUS}" opacity="{SHADOW_OPACITY}"/>"#
        )?;
        writeln!(
            svg,
            r#"<circle r="{STONE_RADIUS}" fill="url(#{color}-light)"/></g>"#
        )?;
    }
    writeln!(svg, "</defs>")
}

fn write_shape(svg: &mut String, shape: &Shape) -> Result<()> {
    let rectangle = |(x, y): (f64, f64), (width, height): (f64, f64)| {
        format!(r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}""#)
    };
    let circle = |(x, y): (f64, f64), radius: f64| {
        format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}""#)
    };
    let stroke = |color: u32, width: f64| {
        format!(r##"fill="none" stroke="#{color:06x}" stroke-width="{width}""##)
    };
    let markup = match *shape {
        Shape::Rectangle {
            corner,
            size,
            color,
        } => {
            format!(
                r##"{} fill="#{color:06x}" shape-rendering="crispEdges"/>"##,
                rectangle(corner, size)
            )
        }
        Shape::Wood { corner, size } => {
            format!(r#"{} fill="url(#wood)"/>"#, rectangle(corner, size))
        }
        Shape::Disc {
            centre,
            radius,
            color,
            opacity,
        } => {
            let fading = if opacity < 1.0 {
                format!(r#" opacity="{opacity}""#)
            } else {
                String::new()
            };
            format!(
                r##"{} fill="#{color:06x}"{fading}/>"##,
                circle(centre, radius)
            )
        }
        Shape::Ring {
            centre,
            radius,
            color,
            width,
        } => {
            format!("{} {}/>", circle(centre, radius), stroke(color, width))
        }
        Shape::Stone {
            centre: (x, y),
            color,
        } => {
            format!(r##"<use href="#{color}" x="{x}" y="{y}"/>"##)
        }
        Shape::Line {
            ref spots,
            color,
            width,
        } => {
            let points: Vec<String> = spots
                .iter()
                .map(|(x, y)| format!("{x:.1},{y:.1}"))
                .collect();
            format!(
                r#"<polyline points="{}" {}/>"#,
                points.join(" "),
                stroke(color, width)
            )
        }
        Shape::Text(ref text) => text_element(text),
        Shape::Image(ref image) => {
            let data = base64::engine::general_purpose::STANDARD
                .encode(raster::pixmap_of(image).encode_png()?);
            let Size { width, height } = image.size();
            format!(
                r#"<image width="{width}" height="{height}" image-rendering="optimizeSpeed" href="data:image/png;base64,{data}"/>"#
            )
        }
        Shape::Inset((x, y), scale, ref inset) => {
            writeln!(svg, r#"<g transform="translate({x} {y}) scale({scale})">"#)?;
            inset
                .shapes
                .iter()
                .try_for_each(|shape| write_shape(svg, shape))?;
            "</g>".to_owned()
        }
    };
    Ok(writeln!(svg, "{markup}")?)
}

fn text_element(
    Text {
        at: (x, y),
        size,
        anchor,
        face,
        color,
        text,
    }: &Text,
) -> String {
    let text = text
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;");
    let anchor = ["start", "middle", "end"][*anchor as usize];
    let face = match face {
        Face::Regular => String::new(),
        Face::Bold => r#" font-weight="bold""#.to_owned(),
        Face::Sideways => format!(r#" transform="rotate(-90 {x:.1} {y:.1})""#),
    };
    format!(
        r##"<text x="{x:.1}" y="{y:.1}" font-size="{size}" text-anchor="{anchor}" fill="#{color:06x}"{face}>{text}</text>"##
    )
}
