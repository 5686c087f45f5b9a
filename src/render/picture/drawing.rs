//! Draws a scene as a wooden board with stones.

use super::colors::{FRONTIER, JUMP, PATH, explored_color, terrain_color};
use super::geometry::{Geometry, PITCH};
use super::labels::{coordinates, inscription, number};
use super::{Anchor, Picture, Rgb, Shape, Spot, WHITE, book, pixels, print};
use crate::board::{Color, Point, Size};
use crate::game::Shape as Board;
use crate::maze::End;
use crate::render::terrain::Terrain;
use crate::render::{Cell, Mark, Scene};

const LINES: Rgb = 0x5a4420;
pub(super) const ENDS: [Rgb; 2] = [0x1b7f3b, 0x7b2d8e];
const STONES: [Rgb; 2] = [0x111111, WHITE];

/// Black or white, whichever reads better on a colour.
fn ink_on(ground: Rgb) -> Rgb {
    let [red, green, blue] = super::channels(ground).map(u32::from);
    STONES[usize::from(3 * red + 6 * green + blue < 1350)]
}

pub(super) fn board(picture: &mut Picture, scene: &Scene, is_for_print: bool) {
    let geometry = Geometry::of(scene);
    if let Some(zoom) = geometry.zoom {
        pixels::draw(picture, scene, zoom, geometry.extent(), is_for_print);
        for &point in &scene.ends {
            let centre = geometry.centre(point);
            let cell = Cell {
                mark: scene.cell(point).mark,
                ..Cell::default()
            };
            if is_for_print {
                print::sample(picture, centre, cell)
            } else {
                piece(picture, centre, cell, None)
            }
        }
        return;
    } else if is_for_print && scene.ends.is_empty() {
        // Only a maze has ends.
        return book::board(picture, scene, &geometry);
    } else if is_for_print {
        return print::board(picture, scene, &geometry);
    }
    picture.add(Shape::Wood {
        corner: (0.0, 0.0),
        size: geometry.extent(),
    });
    for point in geometry.points() {
        ground(picture, geometry.centre(point), scene.cell(point));
    }
    match scene.shape {
        Board::Goban => lines(picture, &geometry, LINES),
        Board::Hexagon => {
            let holes = scene.size.points().filter(|&point| scene.shape.has(point));
            holes.for_each(|point| picture.circle(geometry.centre(point), 8.0, 0xb8904f));
        }
        Board::Squares | Board::TicTacToe => squares(picture, &geometry, scene.shape),
    }
    coordinates(picture, scene, &geometry, LINES);
    for ends in &scene.jumps {
        picture.line(&ends.map(|end| geometry.centre(end)), JUMP, 2.2);
        picture.circle(geometry.centre(ends[1]), 3.5, JUMP);
    }
    if scene.path.len() > 1 {
        let spots: Vec<Spot> = scene
            .path
            .iter()
            .map(|&point| geometry.centre(point))
            .collect();
        picture.line(&spots, WHITE, 7.5);
        picture.line(&spots, PATH, 4.5);
    }
    let has_labels = scene
        .size
        .points()
        .any(|point| scene.label(point).is_some());
    for point in geometry.points() {
        // If any point has a label, terrain with none gets an empty one. That moves its cost into
        // the corner, where it cannot be mistaken for a label.
        let cell = scene.cell(point);
        let blank = (has_labels && cell.terrain.is_some() && cell.mark.is_none()).then(String::new);
        piece(
            picture,
            geometry.centre(point),
            cell,
            scene.label(point).or(blank),
        );
    }
}

/// One cell on a small piece of board, for a legend.
pub(super) fn sample(picture: &mut Picture, (x, y): Spot, cell: Cell) {
    picture.add(Shape::Wood {
        corner: (x - PITCH / 2.0, y - PITCH / 2.0),
        size: (PITCH, PITCH),
    });
    ground(picture, (x, y), cell);
    if cell.mark == Some(Mark::Path) {
        picture.line(&[(x - 8.0, y), (x + 8.0, y)], PATH, 4.5);
    }
    piece(picture, (x, y), cell, None);
}

pub(super) fn lines(picture: &mut Picture, geometry: &Geometry, ink: Rgb) {
    let size @ Size { width, height } = geometry.size;
    let first = geometry.shown.top_left;
    let last = geometry.shown.bottom_right;
    // Where the board is cut, its lines run on a little, so that the cut is not taken for an edge.
    let overhang = |is_edge: bool| if is_edge { 0.0 } else { PITCH / 2.0 };
    let left = geometry.centre(first).0 - overhang(first.x == 0);
    let top = geometry.centre(first).1 - overhang(first.y == 0);
    let right = geometry.centre(last).0 + overhang(last.x + 1 == width);
    let bottom = geometry.centre(last).1 + overhang(last.y + 1 == height);
    // On paper the edge is drawn thicker, since there is no rim of wood to show it.
    let weight = |line: u16, side: u16| {
        let is_edge = line == 0 || line + 1 == side;
        if is_edge && ink == print::BLACK {
            1.8
        } else {
            0.8
        }
    };
    for row in first.y..=last.y {
        let y = geometry.centre(Point::new(first.x, row)).1;
        picture.line(&[(left, y), (right, y)], ink, weight(row, height));
    }
    for column in first.x..=last.x {
        let x = geometry.centre(Point::new(column, first.y)).0;
        picture.line(&[(x, top), (x, bottom)], ink, weight(column, width));
    }
    for star in geometry.points().filter(|&point| size.is_star_point(point)) {
        picture.circle(geometry.centre(star), 2.8, ink);
    }
}

fn squares(picture: &mut Picture, geometry: &Geometry, shape: Board) {
    let fill = if shape == Board::Squares {
        0x2e8b57
    } else {
        0xf3e3bd
    };
    for (x, y) in geometry.size.points().map(|point| geometry.centre(point)) {
        picture.rectangle(
            (x - PITCH / 2.0 - 0.5, y - PITCH / 2.0 - 0.5),
            (PITCH + 1.0, PITCH + 1.0),
            0x222222,
        );
        picture.rectangle(
            (x - PITCH / 2.0 + 0.5, y - PITCH / 2.0 + 0.5),
            (PITCH - 1.0, PITCH - 1.0),
            fill,
        );
    }
}

fn shade(cell: Cell) -> Option<Rgb> {
    (cell.mark == Some(Mark::Frontier))
        .then_some(FRONTIER)
        .or(cell.explored.map(explored_color))
}

/// Draws a point's shading, which lies under the grid lines.
fn ground(picture: &mut Picture, centre: Spot, cell: Cell) {
    if let Some(color) = shade(cell) {
        picture.square(centre, PITCH, color);
    }
}

/// Terrain is a tag with its cost, small enough to leave the shading and the path in sight.
fn terrain(picture: &mut Picture, (x, y): Spot, terrain: Terrain, is_crowded: bool) {
    let color = terrain_color(terrain.shade);
    let text = terrain.figure();
    let (centre, side) = if is_crowded {
        ((x + 8.0, y + 8.0), 8.0)
    } else {
        ((x, y), 14.0)
    };
    let size = side * (1.4 / text.len() as f64).min(0.75);
    picture.square(centre, side, color);
    picture.text(
        (centre.0, centre.1 + 0.36 * size),
        size,
        Anchor::Middle,
        ink_on(color),
        &text,
    );
}

/// Draws what lies on top of the grid lines: a label, terrain, a stone or a mark.
fn piece(picture: &mut Picture, centre: Spot, cell: Cell, figure: Option<String>) {
    if let Some(color) = cell.stone {
        picture.add(Shape::Stone { centre, color });
        let contrast = STONES[color.opponent().index()];
        return match figure {
            Some(label) => inscription(picture, centre, &label, contrast),
            None => mark(picture, centre, cell.mark, contrast),
        };
    }
    if let Some(figure) = &figure {
        let end = if let Some(Mark::End(end)) = cell.mark {
            Some(end)
        } else {
            None
        };
        let color = end
            .map(|end| ENDS[end as usize])
            .or(shade(cell))
            .unwrap_or(0xe3bb7b);
        // This disc hides the grid lines, which would look like minus signs beside a number. On a
        // path it is smaller, so that the path shows on either side.
        picture.circle(
            centre,
            if matches!(cell.mark, Some(Mark::Path | Mark::End(_))) {
                9.0
            } else {
                PITCH / 2.0
            },
            color,
        );
        // A key has a letter of its own.
        let letter = end
            .map(|end| End::mark(end).to_string())
            .filter(|_| !figure.starts_with(char::is_alphabetic));
        number(
            picture,
            centre,
            figure,
            letter,
            [color, shade(cell).unwrap_or(WHITE)].map(ink_on),
        );
    }
    if let Some(kind) = cell.terrain {
        terrain(
            picture,
            centre,
            kind,
            figure.is_some() || matches!(cell.mark, Some(Mark::Path | Mark::End(_))),
        );
    }
    if figure.is_none() {
        mark(picture, centre, cell.mark, STONES[Color::Black.index()]);
    }
}

/// `contrast` is a colour that shows on the point's stone or ground.
pub(super) fn mark(
    picture: &mut Picture,
    centre @ (x, y): Spot,
    mark: Option<Mark>,
    contrast: Rgb,
) {
    match mark {
        Some(Mark::End(end)) => {
            picture.circle(centre, 11.4, WHITE);
            picture.circle(centre, 10.0, ENDS[end as usize]);
            inscription(picture, centre, &End::mark(end).to_string(), WHITE);
        }
        Some(Mark::LastMove) => picture.add(Shape::Ring {
            centre,
            radius: 5.5,
            color: contrast,
            width: 1.8,
        }),
        Some(Mark::Owner(owner)) => {
            picture.rectangle((x - 4.5, y - 4.5), (9.0, 9.0), STONES[owner.index()])
        }
        Some(Mark::Share(owner, percent)) => {
            // The square's area is in proportion to the share.
            let side = 0.7 * PITCH * (f64::from(percent) / 100.0).sqrt();
            picture.square(centre, side, STONES[owner.index()])
        }
        Some(Mark::Target) => {
            let corners = [(x, y - 6.5), (x + 5.6, y + 3.3), (x - 5.6, y + 3.3)];
            picture.line(&[&corners[..], &corners[..2]].concat(), contrast, 1.4)
        }
        Some(Mark::Captured | Mark::Dead) => inscription(picture, centre, "×", PATH),
        Some(Mark::Cross) => {
            for slope in [-5.0, 5.0] {
                picture.line(&[(x - 5.0, y - slope), (x + 5.0, y + slope)], PATH, 2.4);
            }
        }
        Some(Mark::Number(number)) => inscription(picture, centre, &number.to_string(), contrast),
        Some(Mark::Path | Mark::Legal | Mark::Frontier | Mark::Picked) | None => {}
    }
}
