//! Draws a scene as a wooden board with stones.

use super::svg::{Anchor, Spot, Svg};
use super::{Cell, Mark, Scene, pixels};
use crate::board::{Color, Point, Size};
use crate::game::Shape;
use crate::maze::End;

/// The distance between lines.
const PITCH: f64 = 24.0;
/// From the edge of the wood to the first line.
const BORDER: f64 = 36.0;
/// A board with a longer side is drawn in pixels.
const MOST_LINES: u16 = 48;

const LINES: &str = "#5a4420";
pub(super) const PATH: Rgb = [0xd6, 0x28, 0x28];
pub(super) const TERRAIN: Rgb = [0x3f, 0x7d, 0x4e];
const ENDS: [&str; 2] = ["#1b7f3b", "#7b2d8e"];
const STONES: [&str; 2] = ["#111111", "#ffffff"];

pub(super) type Rgb = [u8; 3];

pub(super) const DEFINITIONS: &str = r##"<defs>
<linearGradient id="wood" x2="1" y2="0.12"><stop stop-color="#e6c083"/><stop offset="0.22" stop-color="#dfb572"/><stop offset="0.4" stop-color="#e8c488"/><stop offset="0.71" stop-color="#ddb26e"/><stop offset="1" stop-color="#e3bb7b"/></linearGradient>
<radialGradient id="slate" cx="0.36" cy="0.3" r="0.7"><stop stop-color="#77797d"/><stop offset="0.4" stop-color="#2c2d30"/><stop offset="1" stop-color="#060607"/></radialGradient>
<radialGradient id="shell" cx="0.38" cy="0.32" r="0.75"><stop stop-color="#ffffff"/><stop offset="0.55" stop-color="#f0eee8"/><stop offset="1" stop-color="#b9b6ad"/></radialGradient>
<g id="black"><circle cx="1.1" cy="1.4" r="11.4" opacity="0.3"/><circle r="11.4" fill="url(#slate)"/></g>
<g id="white"><circle cx="1.1" cy="1.4" r="11.4" opacity="0.3"/><circle r="11.4" fill="url(#shell)"/></g>
</defs>"##;

fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Pale for the first points explored, deep for the last.
pub(super) fn explored_color(when: f32) -> Rgb {
    let (early, late) = ([214.0, 238.0, 248.0], [36.0, 110.0, 186.0]);
    std::array::from_fn(|channel| (early[channel] + (late[channel] - early[channel]) * when) as u8)
}

/// Where the points of a board fall in its picture.
pub(super) struct Geometry {
    size: Size,
    shape: Shape,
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
        let lean = if self.shape == Shape::Hexagon {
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

pub(super) fn board(svg: &mut Svg, scene: &Scene) {
    let geometry = Geometry::of(scene);
    let cells = || scene.size.points().map(|point| (geometry.centre(point), scene.cell(point)));
    if let Some(zoom) = geometry.zoom {
        pixels::draw(svg, scene, zoom, geometry.extent());
        for &point in &scene.ends {
            piece(svg, geometry.centre(point), scene.cell(point));
        }
        return;
    }
    svg.rectangle((0.0, 0.0), geometry.extent(), "url(#wood)");
    svg.add(r#"<g shape-rendering="crispEdges">"#);
    cells().for_each(|(centre, cell)| ground(svg, centre, cell));
    svg.add("</g>");
    match scene.shape {
        Shape::Goban => lines(svg, &geometry),
        Shape::Hexagon => {
            let hollows = scene.size.points().filter(|&point| scene.shape.has(point));
            hollows.for_each(|point| svg.circle(geometry.centre(point), 8.0, "#b8904f"));
        }
        Shape::Squares | Shape::Noughts => squares(svg, &geometry, scene.shape),
    }
    coordinates(svg, scene, &geometry);
    if scene.path.len() > 1 {
        let spots: Vec<Spot> = scene.path.iter().map(|&point| geometry.centre(point)).collect();
        svg.line(&spots, "#ffffff", 7.5);
        svg.line(&spots, &hex(PATH), 4.5);
    }
    cells().for_each(|(centre, cell)| piece(svg, centre, cell));
}

/// One cell on a scrap of board, for a legend.
pub(super) fn sample(svg: &mut Svg, (x, y): Spot, cell: Cell) {
    svg.rectangle((x - PITCH / 2.0, y - PITCH / 2.0), (PITCH, PITCH), "url(#wood)");
    ground(svg, (x, y), cell);
    if cell.mark == Some(Mark::Path) {
        svg.line(&[(x - 8.0, y), (x + 8.0, y)], &hex(PATH), 4.5);
    }
    piece(svg, (x, y), cell);
}

fn lines(svg: &mut Svg, geometry: &Geometry) {
    let size @ Size { width, height } = geometry.size;
    let across = (0..height).map(|y| [Point::new(0, y), Point::new(width - 1, y)]);
    let down = (0..width).map(|x| [Point::new(x, 0), Point::new(x, height - 1)]);
    across.chain(down).for_each(|ends| svg.line(&ends.map(|end| geometry.centre(end)), LINES, 0.8));
    for star in size.points().filter(|&point| size.is_star_point(point)) {
        svg.circle(geometry.centre(star), 2.8, LINES);
    }
}

fn squares(svg: &mut Svg, geometry: &Geometry, shape: Shape) {
    let fill = if shape == Shape::Squares { "#2e8b57" } else { "#f3e3bd" };
    for (x, y) in geometry.size.points().map(|point| geometry.centre(point)) {
        svg.rectangle(
            (x - PITCH / 2.0 - 0.5, y - PITCH / 2.0 - 0.5),
            (PITCH + 1.0, PITCH + 1.0),
            "#222222",
        );
        svg.rectangle(
            (x - PITCH / 2.0 + 0.5, y - PITCH / 2.0 + 0.5),
            (PITCH - 1.0, PITCH - 1.0),
            fill,
        );
    }
}

fn coordinates(svg: &mut Svg, scene: &Scene, geometry: &Geometry) {
    for x in 0..scene.size.width {
        let (left, top) = geometry.centre(Point::new(
            x,
            (0..scene.size.height).find(|&y| scene.shape.has(Point::new(x, y))).unwrap_or(0),
        ));
        let spot =
            (left - if scene.shape == Shape::Hexagon { PITCH / 2.0 } else { 0.0 }, top - 19.0);
        scene
            .column_label(x)
            .iter()
            .for_each(|label| svg.text(spot, 11.0, Anchor::Middle, LINES, label));
    }
    for y in 0..scene.size.height {
        let spot = (
            if scene.shape == Shape::Hexagon { 13.0 } else { 20.0 },
            geometry.centre(Point::new(0, y)).1 + 4.0,
        );
        svg.text(spot, 11.0, Anchor::End, LINES, &scene.row_label(y));
    }
}

/// What lies under the lines.
fn ground(svg: &mut Svg, (x, y): Spot, cell: Cell) {
    let mut square = |side: f64, color: Rgb| {
        svg.rectangle((x - side / 2.0, y - side / 2.0), (side, side), &hex(color));
    };
    cell.explored.into_iter().for_each(|when| square(PITCH, explored_color(when)));
    cell.terrain.into_iter().for_each(|_| square(PITCH - 6.0, TERRAIN));
}

/// What stands on the lines.
fn piece(svg: &mut Svg, centre @ (x, y): Spot, cell: Cell) {
    let label = |svg: &mut Svg, color: &str, text: &str| {
        svg.text((x, y + 4.7), 13.0, Anchor::Middle, color, text)
    };
    let contrast = STONES[cell.stone.map_or(Color::Black, Color::opponent).index()];
    if let Some(color) = cell.stone {
        svg.add(format_args!(r##"<use href="#{color}" x="{x}" y="{y}"/>"##));
    }
    match cell.mark {
        Some(Mark::End(end)) => {
            svg.circle(centre, 11.4, "#ffffff");
            svg.circle(centre, 10.0, ENDS[end as usize]);
            label(svg, "#ffffff", &End::mark(end).to_string());
        }
        Some(Mark::LastMove) => svg.add(format_args!(
            r#"<circle cx="{x}" cy="{y}" r="5.5" fill="none" stroke="{contrast}" stroke-width="1.8"/>"#
        )),
        Some(Mark::Owner(owner)) => svg.rectangle((x - 4.5, y - 4.5), (9.0, 9.0), STONES[owner.index()]),
        Some(Mark::Captured | Mark::Dead) => label(svg, &hex(PATH), "×"),
        Some(Mark::Number(number)) => label(svg, contrast, &number.to_string()),
        Some(Mark::Path | Mark::Legal | Mark::Frontier | Mark::Picked) => {}
        None => cell.terrain.iter().for_each(|mark| label(svg, "#ffffff", &mark.to_string())),
    }
}
