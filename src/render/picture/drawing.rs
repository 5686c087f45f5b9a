//! Draws a scene as a wooden board with stones.

use super::{Anchor, Picture, Rgb, Shape, Spot, WHITE, mix, pixels, print};
use crate::board::{Color, Point, Size};
use crate::game::Shape as Board;
use crate::maze::End;
use crate::render::{Cell, Mark, Scene};

/// The distance between lines.
pub(super) const PITCH: f64 = 24.0;
/// From the edge of the wood to the first line.
const BORDER: f64 = 36.0;
/// A board with a longer side is drawn in pixels.
pub(crate) const MAX_LINES: u16 = 48;

const LINES: Rgb = 0x5a4420;
pub(super) const PATH: Rgb = 0xd62828;
pub(super) const FRONTIER: Rgb = 0xffd21f;
pub(super) const JUMP: Rgb = 0x2f7fd0;
const ENDS: [Rgb; 2] = [0x1b7f3b, 0x7b2d8e];
const STONES: [Rgb; 2] = [0x111111, WHITE];

/// Pale for the first points explored, deep for the last.
pub(super) fn explored_color(when: f32) -> Rgb {
    mix(0xd6eef8, 0x246eba, when)
}

/// From pale green for cheap ground, through dark green, to brown.
pub(crate) fn terrain_color(cost: u8) -> Rgb {
    match f32::from(cost).log2() {
        steps @ ..=2.5 => mix(0xc3dc7a, 0x22683c, (steps - 1.0).max(0.0) / 1.5),
        steps => mix(0x22683c, 0x55200c, ((steps - 2.5) / 2.5).min(1.0)),
    }
}

/// Black or white, whichever reads better on a colour.
fn ink_on(ground: Rgb) -> Rgb {
    let [red, green, blue] = super::channels(ground).map(u32::from);
    STONES[usize::from(3 * red + 6 * green + blue < 1350)]
}

/// Where the points of a board fall in its picture.
pub(super) struct Geometry {
    size: Size,
    shape: Board,
    /// Pixels to a point, if the board is too large for stones.
    zoom: Option<f64>,
}

impl Geometry {
    pub fn of(scene: &Scene) -> Self {
        let is_large = scene.size.width.max(scene.size.height) > MAX_LINES;
        Self {
            size: scene.size,
            shape: scene.shape,
            zoom: is_large.then(|| pixels::zoom(scene.size)),
        }
    }

    pub fn centre(&self, point: Point) -> Spot {
        let place = |at: u16| match self.zoom {
            Some(zoom) => (f64::from(at) + 0.5) * zoom,
            None => BORDER + f64::from(at) * PITCH,
        };
        let lean = if self.shape == Board::Hexagon {
            (f64::from(point.y) - 4.0) * PITCH / 2.0
        } else {
            0.0
        };
        (place(point.x) + lean, place(point.y))
    }

    pub fn is_in_pixels(&self) -> bool {
        self.zoom.is_some()
    }

    /// A small board is enlarged to about this width, in steps of a half.
    pub fn scale_to(&self, width: f64) -> f64 {
        let (across, down) = self.extent();
        if self.zoom.is_some() {
            1.0
        } else {
            ((2.0 * width / across.max(down)).floor() / 2.0).clamp(1.0, 2.0)
        }
    }

    pub fn extent(&self) -> Spot {
        let Size { width, height } = self.size;
        let (x, y) = (
            self.centre(Point::new(width - 1, height / 2)).0,
            self.centre(Point::new(0, height - 1)).1,
        );
        let rim = self.zoom.map_or(BORDER, |zoom| zoom / 2.0);
        ((x + rim).ceil(), (y + rim).ceil())
    }
}

pub(super) fn board(picture: &mut Picture, scene: &Scene, is_for_print: bool) {
    let geometry = Geometry::of(scene);
    if let Some(zoom) = geometry.zoom {
        pixels::draw(picture, scene, zoom, geometry.extent(), is_for_print);
        for &point in &scene.ends {
            let (centre, cell) = (
                geometry.centre(point),
                Cell {
                    mark: scene.cell(point).mark,
                    ..Cell::default()
                },
            );
            if is_for_print {
                print::sample(picture, centre, cell)
            } else {
                piece(picture, centre, cell, None)
            }
        }
        return;
    } else if is_for_print {
        return print::board(picture, scene, &geometry);
    }
    picture.add(Shape::Wood {
        corner: (0.0, 0.0),
        size: geometry.extent(),
    });
    for point in scene.size.points() {
        ground(picture, geometry.centre(point), scene.cell(point));
    }
    match scene.shape {
        Board::Goban => lines(picture, &geometry),
        Board::Hexagon => {
            let hollows = scene.size.points().filter(|&point| scene.shape.has(point));
            hollows.for_each(|point| picture.circle(geometry.centre(point), 8.0, 0xb8904f));
        }
        Board::Squares | Board::Noughts => squares(picture, &geometry, scene.shape),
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
    let has_figures = scene
        .size
        .points()
        .any(|point| scene.label(point).is_some());
    for point in scene.size.points() {
        // A blank figure still moves a terrain's cost aside, where it cannot be taken for one.
        let cell = scene.cell(point);
        let blank =
            (has_figures && cell.terrain.is_some() && cell.mark.is_none()).then(String::new);
        piece(
            picture,
            geometry.centre(point),
            cell,
            scene.label(point).or(blank),
        );
    }
}

/// One cell on a scrap of board, for a legend.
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

fn lines(picture: &mut Picture, geometry: &Geometry) {
    let size @ Size { width, height } = geometry.size;
    let across = (0..height).map(|y| [Point::new(0, y), Point::new(width - 1, y)]);
    let down = (0..width).map(|x| [Point::new(x, 0), Point::new(x, height - 1)]);
    across
        .chain(down)
        .for_each(|ends| picture.line(&ends.map(|end| geometry.centre(end)), LINES, 0.8));
    for star in size.points().filter(|&point| size.is_star_point(point)) {
        picture.circle(geometry.centre(star), 2.8, LINES);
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

pub(super) fn coordinates(picture: &mut Picture, scene: &Scene, geometry: &Geometry, ink: Rgb) {
    for x in 0..scene.size.width {
        let (left, top) = geometry.centre(Point::new(
            x,
            (0..scene.size.height)
                .find(|&y| scene.shape.has(Point::new(x, y)))
                .unwrap_or(0),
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
    for y in 0..scene.size.height {
        let spot = (
            if scene.shape == Board::Hexagon {
                13.0
            } else {
                20.0
            },
            geometry.centre(Point::new(0, y)).1 + 4.0,
        );
        picture.text(spot, 11.0, Anchor::End, ink, &scene.row_label(y));
    }
}

fn shade(cell: Cell) -> Option<Rgb> {
    (cell.mark == Some(Mark::Frontier))
        .then_some(FRONTIER)
        .or(cell.explored.map(explored_color))
}

/// What lies under the lines.
fn ground(picture: &mut Picture, centre: Spot, cell: Cell) {
    if let Some(color) = shade(cell) {
        picture.square(centre, PITCH, color);
    }
}

/// A figure as large as fits in a point, with the letter of an end in the corner.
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

/// Terrain is a tag with its cost, small enough to leave the shading and the path in sight.
fn terrain(picture: &mut Picture, (x, y): Spot, cell: Cell, is_crowded: bool) {
    let (color, text) = (terrain_color(cell.cost), cell.cost.to_string());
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

/// What stands on the lines.
fn piece(picture: &mut Picture, centre @ (x, y): Spot, cell: Cell, figure: Option<String>) {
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
        // It hides the lines, which would read as minus signs, but lets a path show on either side.
        picture.circle(
            centre,
            if matches!(cell.mark, Some(Mark::Path | Mark::End(_))) {
                9.0
            } else {
                PITCH / 2.0
            },
            color,
        );
        let letter = end.map(|end| End::mark(end).to_string());
        number(
            picture,
            centre,
            figure,
            letter,
            [color, shade(cell).unwrap_or(WHITE)].map(ink_on),
        );
    }
    if cell.terrain.is_some() {
        terrain(
            picture,
            centre,
            cell,
            figure.is_some() || matches!(cell.mark, Some(Mark::Path | Mark::End(_))),
        );
    }
    if figure.is_some() {
        return;
    }
    let label = |picture: &mut Picture, color: Rgb, text: &str| {
        picture.text((x, y + 4.7), 13.0, Anchor::Middle, color, text)
    };
    let contrast = STONES[cell.stone.map_or(Color::Black, Color::opponent).index()];
    if let Some(color) = cell.stone {
        picture.add(Shape::Stone { centre, color });
    }
    match cell.mark {
        Some(Mark::End(end)) => {
            picture.circle(centre, 11.4, WHITE);
            picture.circle(centre, 10.0, ENDS[end as usize]);
            label(picture, WHITE, &End::mark(end).to_string());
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
        Some(Mark::Captured | Mark::Dead) => label(picture, PATH, "×"),
        Some(Mark::Number(number)) => label(picture, contrast, &number.to_string()),
        Some(Mark::Path | Mark::Legal | Mark::Frontier | Mark::Picked) | None => {}
    }
}
