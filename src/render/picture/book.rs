//! Draws a game's board as books print it, in black and white.

use super::geometry::{Geometry, PITCH};
use super::print::BLACK;
use super::{Picture, Shape, Spot, WHITE, drawing, labels};
use crate::board::Color;
use crate::game::Shape as Board;
use crate::render::{Cell, Scene};

const STONE_RADIUS: f64 = 11.5;

pub(super) fn board(picture: &mut Picture, scene: &Scene, geometry: &Geometry) {
    let centres = geometry.points().filter(|&point| scene.shape.has(point));
    let centres = centres.map(|point| geometry.centre(point));
    match scene.shape {
        Board::Goban => drawing::lines(picture, geometry, BLACK),
        Board::Hexagon => centres.for_each(|centre| picture.circle(centre, 1.5, BLACK)),
        Board::Squares | Board::TicTacToe => {
            for centre in centres {
                picture.square(centre, PITCH + 1.0, BLACK);
                picture.square(centre, PITCH - 1.0, WHITE);
            }
        }
    }
    labels::coordinates(picture, scene, geometry, BLACK);
    for point in geometry.points() {
        let cell = scene.cell(point);
        piece(picture, geometry.centre(point), cell, scene.label(point));
    }
}

fn piece(picture: &mut Picture, centre: Spot, cell: Cell, label: Option<String>) {
    let is_black = cell.stone == Some(Color::Black);
    if cell.stone.is_some() {
        picture.circle(centre, STONE_RADIUS, if is_black { BLACK } else { WHITE });
        picture.add(Shape::Ring {
            centre,
            radius: STONE_RADIUS,
            color: BLACK,
            width: 0.9,
        });
    } else if label.is_some() {
        // This hides the grid lines, which would run through the label.
        picture.circle(centre, 8.5, WHITE);
    }
    let ink = if is_black { WHITE } else { BLACK };
    match label {
        Some(label) => labels::inscription(picture, centre, &label, ink),
        None => drawing::mark(picture, centre, cell.mark, ink),
    }
}
