//! Draws a maze plainly for paper: squares in white, greys and black, with room to write in them.

use super::geometry::{Geometry, PITCH};
use super::{Anchor, Picture, Rgb, Shape, Spot, WHITE, labels};
use crate::maze::End;
use crate::render::{Cell, Mark, Scene, table};

pub(super) const BLACK: Rgb = 0x000000;
pub(super) const WALL: Rgb = 0x4a4a4a;
pub(super) const EXPLORED: Rgb = 0xd9d9d9;
const GRID_LINE: Rgb = 0x8c8c8c;

pub(super) fn board(picture: &mut Picture, scene: &Scene, geometry: &Geometry) {
    for point in scene.size.points() {
        ground(picture, geometry.centre(point), scene.cell(point));
    }
    labels::coordinates(picture, scene, geometry, BLACK);
    for ends in &scene.jumps {
        picture.line(&ends.map(|end| geometry.centre(end)), GRID_LINE, 1.2);
    }
    if scene.path.len() > 1 {
        picture.line(
            &scene
                .path
                .iter()
                .map(|&point| geometry.centre(point))
                .collect::<Vec<_>>(),
            BLACK,
            2.5,
        );
    }
    for point in scene.size.points() {
        piece(
            picture,
            geometry.centre(point),
            scene.cell(point),
            scene.label(point),
        );
    }
}

/// One cell, for a legend.
pub(super) fn sample(picture: &mut Picture, (x, y): Spot, cell: Cell) {
    ground(picture, (x, y), cell);
    if cell.mark == Some(Mark::Path) {
        picture.line(&[(x - 8.0, y), (x + 8.0, y)], BLACK, 2.5);
    }
    piece(picture, (x, y), cell, None);
}

fn fill(cell: Cell) -> Rgb {
    cell.stone
        .map(|_| WALL)
        .or(cell.explored.map(|_| EXPLORED))
        .unwrap_or(WHITE)
}

fn ground(picture: &mut Picture, centre: Spot, cell: Cell) {
    picture.square(centre, PITCH + 1.0, GRID_LINE);
    picture.square(centre, PITCH - 1.0, fill(cell));
}

fn piece(picture: &mut Picture, centre @ (x, y): Spot, cell: Cell, label: Option<String>) {
    let end = if let Some(Mark::End(end)) = cell.mark {
        Some(End::mark(end).to_string())
    } else {
        None
    };
    if label.is_some() || end.is_some() {
        // The letter of a door would not show on its stone.
        picture.circle(
            centre,
            8.0,
            fill(Cell {
                stone: None,
                ..cell
            }),
        );
    }
    if cell.mark == Some(Mark::Frontier) {
        picture.add(Shape::Ring {
            centre,
            radius: 9.5,
            color: BLACK,
            width: 1.1,
        });
    }
    if let Some(terrain) = cell.terrain {
        picture.text(
            (x + 11.0, y + 10.5),
            6.5,
            Anchor::End,
            BLACK,
            &format!(
                "×{}",
                table::significant(terrain.float_cost.unwrap_or(terrain.shade.into()))
            ),
        );
    }
    match (label, end) {
        (Some(label), end) => {
            // A key has a letter of its own.
            let end = end.filter(|_| !label.starts_with(char::is_alphabetic));
            labels::number(picture, centre, &label, end, [BLACK; 2]);
        }
        (None, Some(end)) => picture.text((x, y + 5.5), 15.0, Anchor::Middle, BLACK, &end),
        (None, None) => {}
    }
}
