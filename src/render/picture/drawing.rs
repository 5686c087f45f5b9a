//! Draws a scene as a wooden board with stones.

use super::{Anchor, Picture, Rgb, Shape, Spot, WHITE, pixels};
use crate::board::{Color, Point, Size};
use crate::game::Shape as Board;
use crate::maze::End;
use crate::render::{Cell, Mark, Scene};

/// The distance between lines.
const PITCH: f64 = 24.0;
/// From the edge of the wood to the first line.
const BORDER: f64 = 36.0;
/// A board with a longer side is drawn in pixels.
const MOST_LINES: u16 = 48;

const LINES: Rgb = 0x5a4420;
pub(super) const PATH: Rgb = 0xd62828;
pub(super) const TERRAIN: Rgb = 0x3f7d4e;
const ENDS: [Rgb; 2] = [0x1b7f3b, 0x7b2d8e];
const STONES: [Rgb; 2] = [0x111111, WHITE];

/// Pale for the first points explored, deep for the last.
pub(super) fn explored_color(when: f32) -> Rgb {
    let (early, late) = ([214.0, 238.0, 248.0], [36.0, 110.0, 186.0]);
    let [red, green, blue] = std::array::from_fn(|channel| {
        (early[channel] + (late[channel] - early[channel]) * when) as u8
    });
    Rgb::from_be_bytes([0, red, green, blue])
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
        let is_large = scene.size.width.max(scene.size.height) > MOST_LINES;
        Self {
            size: scene.size,
            shape: scene.shape,
            zoom: is_large.then(|| pixels::zoom(scene.size)),
        }
    }

    fn centre(&self, point: Point) -> Spot {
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

pub(super) fn board(picture: &mut Picture, scene: &Scene) {
    let geometry = Geometry::of(scene);
    let cells = || scene.size.points().map(|point| (geometry.centre(point), scene.cell(point)));
    if let Some(zoom) = geometry.zoom {
        pixels::draw(picture, scene, zoom, geometry.extent());
        for &point in &scene.ends {
            piece(picture, geometry.centre(point), scene.cell(point));
        }
        return;
    }
    picture.add(Shape::Wood { corner: (0.0, 0.0), size: geometry.extent() });
    cells().for_each(|(centre, cell)| ground(picture, centre, cell));
    match scene.shape {
        Board::Goban => lines(picture, &geometry),
        Board::Hexagon => {
            let hollows = scene.size.points().filter(|&point| scene.shape.has(point));
            hollows.for_each(|point| picture.circle(geometry.centre(point), 8.0, 0xb8904f));
        }
        Board::Squares | Board::Noughts => squares(picture, &geometry, scene.shape),
    }
    coordinates(picture, scene, &geometry);
    if scene.path.len() > 1 {
        let spots: Vec<Spot> = scene.path.iter().map(|&point| geometry.centre(point)).collect();
        picture.line(&spots, WHITE, 7.5);
        picture.line(&spots, PATH, 4.5);
    }
    cells().for_each(|(centre, cell)| piece(picture, centre, cell));
}

/// One cell on a scrap of board, for a legend.
pub(super) fn sample(picture: &mut Picture, (x, y): Spot, cell: Cell) {
    picture.add(Shape::Wood { corner: (x - PITCH / 2.0, y - PITCH / 2.0), size: (PITCH, PITCH) });
    ground(picture, (x, y), cell);
    if cell.mark == Some(Mark::Path) {
        picture.line(&[(x - 8.0, y), (x + 8.0, y)], PATH, 4.5);
    }
    piece(picture, (x, y), cell);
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
    let fill = if shape == Board::Squares { 0x2e8b57 } else { 0xf3e3bd };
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

fn coordinates(picture: &mut Picture, scene: &Scene, geometry: &Geometry) {
    for x in 0..scene.size.width {
        let (left, top) = geometry.centre(Point::new(
            x,
            (0..scene.size.height).find(|&y| scene.shape.has(Point::new(x, y))).unwrap_or(0),
        ));
        let spot =
            (left - if scene.shape == Board::Hexagon { PITCH / 2.0 } else { 0.0 }, top - 19.0);
        if let Some(label) = scene.column_label(x) {
            picture.text(spot, 11.0, Anchor::Middle, LINES, &label);
        }
    }
    for y in 0..scene.size.height {
        let spot = (
            if scene.shape == Board::Hexagon { 13.0 } else { 20.0 },
            geometry.centre(Point::new(0, y)).1 + 4.0,
        );
        picture.text(spot, 11.0, Anchor::End, LINES, &scene.row_label(y));
    }
}

/// What lies under the lines.
fn ground(picture: &mut Picture, (x, y): Spot, cell: Cell) {
    let mut square = |side: f64, color: Rgb| {
        picture.rectangle((x - side / 2.0, y - side / 2.0), (side, side), color);
    };
    if let Some(when) = cell.explored {
        square(PITCH, explored_color(when));
    }
    if cell.terrain.is_some() {
        square(PITCH - 6.0, TERRAIN);
    }
}

/// What stands on the lines.
fn piece(picture: &mut Picture, centre @ (x, y): Spot, cell: Cell) {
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
        Some(Mark::LastMove) => {
            picture.add(Shape::Ring { centre, radius: 5.5, color: contrast, width: 1.8 })
        }
        Some(Mark::Owner(owner)) => {
            picture.rectangle((x - 4.5, y - 4.5), (9.0, 9.0), STONES[owner.index()])
        }
        Some(Mark::Captured | Mark::Dead) => label(picture, PATH, "×"),
        Some(Mark::Number(number)) => label(picture, contrast, &number.to_string()),
        Some(Mark::Path | Mark::Legal | Mark::Frontier | Mark::Picked) => {}
        None if let Some(mark) = cell.terrain => label(picture, WHITE, &mark.to_string()),
        None => {}
    }
}
