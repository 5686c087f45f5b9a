//! The text on a board: coordinates round its edge, and numbers in its points.

use super::geometry::{Geometry, PITCH};
use super::{Anchor, Picture, Rgb, Spot};
use crate::board::Point;
use crate::game::Shape as Board;
use crate::render::Scene;

pub(super) fn coordinates(picture: &mut Picture, scene: &Scene, geometry: &Geometry, ink: Rgb) {
    let first = geometry.shown.top_left;
    let last = geometry.shown.bottom_right;
    for x in first.x..=last.x {
        let (left, top) = geometry.centre(Point::new(
            x,
            (first.y..=last.y)
                .find(|&y| scene.shape.has(Point::new(x, y)))
                .unwrap_or(first.y),
        ));
        let spot = (
            left - if scene.shape == Board::Hexagon {
                PITCH / 2.0
            } else {
                0.0
            },
            top - 19.0,
        );
        if let Some(label) = scene.column_label(x) {
            picture.text(spot, 11.0, Anchor::Middle, ink, &label);
        }
    }
    for y in first.y..=last.y {
        let spot = (
            if scene.shape == Board::Hexagon {
                13.0
            } else {
                20.0
            },
            geometry.centre(Point::new(first.x, y)).1 + 4.0,
        );
        picture.text(spot, 11.0, Anchor::End, ink, &scene.row_label(y));
    }
}

/// Writes a number as large as fits in a point. At the start or a goal, its letter goes in the corner.
pub(super) fn number(
    picture: &mut Picture,
    (x, y): Spot,
    text: &str,
    end: Option<String>,
    inks: [Rgb; 2],
) {
    let size = (30.0 / text.len() as f64).min(9.5);
    picture.text((x, y + 0.36 * size), size, Anchor::Middle, inks[0], text);
    if let Some(end) = end {
        picture.text((x - 11.0, y - 5.5), 7.0, Anchor::Start, inks[1], &end);
    }
}

/// Writes a move's number or a sign, as large as fits on a stone.
pub(super) fn inscription(picture: &mut Picture, (x, y): Spot, text: &str, ink: Rgb) {
    let size = (30.0 / text.chars().count() as f64).min(13.0);
    picture.text((x, y + 0.36 * size), size, Anchor::Middle, ink, text);
}
