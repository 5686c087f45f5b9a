//! Draws a scene too large for stones as an image.

use super::colors::{FRONTIER, JUMP, PATH, explored_color, terrain_color};
use super::{Picture, Rgb, Shape, Spot, WHITE, mix, print};
use crate::board::{Grid, Point, Size};
use crate::render::{Cell, Mark, Scene};
use crate::util::random::scramble;

const OPEN: Rgb = 0xecd3a2;
const WALLS: [Rgb; 2] = [0x262422, 0x6b665c];
const JUMP_POINT: Rgb = 0x0b3566;

pub(super) fn color(cell: Cell, is_for_print: bool) -> Rgb {
    let (wall, frontier, explored, open) = match is_for_print {
        true => (
            cell.stone.map(|_| 0x777777),
            0xa0a0a0,
            cell.explored.map(|_| print::EXPLORED),
            WHITE,
        ),
        false => (
            cell.stone.map(|stone| WALLS[stone.index()]),
            FRONTIER,
            cell.explored.map(explored_color),
            OPEN,
        ),
    };
    let ground = wall
        .or((cell.mark == Some(Mark::Frontier)).then_some(frontier))
        .or(explored);
    match (cell.terrain, ground) {
        (None, _) => ground.unwrap_or(open),
        (Some(terrain), _) if is_for_print => mix(
            ground.unwrap_or(open),
            print::BLACK,
            0.08 * f32::from(terrain.shade).ln(),
        ),
        (Some(terrain), None) => terrain_color(terrain.shade),
        (Some(terrain), Some(ground)) => mix(ground, terrain_color(terrain.shade), 0.45),
    }
}

pub(super) fn draw(
    picture: &mut Picture,
    scene: &Scene,
    zoom: f64,
    (width, height): Spot,
    is_for_print: bool,
) {
    let size = Size::new(width as u16, height as u16);
    let shown = Grid::from_fn(size, |pixel| {
        // Where a pixel covers several points it shows a random one: always taking the first
        // would meet only the walls, or only the corridors, of a regular maze.
        let noise = if zoom < 1.0 {
            scramble(size.index(pixel) as u64)
        } else {
            0
        };
        let source = |at: u16, noise: u64, side: u16| {
            (((f64::from(at) + f64::from(noise as u8) / 256.0) / zoom) as u16).min(side - 1)
        };
        scene.cell(Point::new(
            source(pixel.x, noise, scene.size.width),
            source(pixel.y, noise >> 8, scene.size.height),
        ))
    });
    let mut canvas = Canvas {
        image: shown.map(|&cell| color(cell, is_for_print)),
        shown,
        zoom,
    };
    let [jump, jump_point, path] = if is_for_print {
        [0xaaaaaa, print::WALL, print::BLACK]
    } else {
        [JUMP, JUMP_POINT, PATH]
    };
    for &ends in &scene.jumps {
        canvas.stroke(ends, 1, jump);
    }
    for &[_, end] in scene
        .jumps
        .iter()
        .filter(|ends| scene.cell(ends[1]).explored.is_some())
    {
        canvas.stroke([end, end], (zoom as u16).max(3), jump_point);
    }
    for step in scene.path.windows(2) {
        canvas.stroke(
            [step[0], step[1]],
            if zoom < 1.0 {
                2
            } else {
                (zoom as u16 / 2).max(3)
            },
            path,
        );
    }
    picture.add(Shape::Image(canvas.image));
}

struct Canvas {
    shown: Grid<Cell>,
    image: Grid<Rgb>,
    zoom: f64,
}

impl Canvas {
    /// A line between two points. Only its very middle may cover a wall, so it is never wider than
    /// the corridor that it runs in.
    fn stroke(&mut self, [from, to]: [Point; 2], width: u16, color: Rgb) {
        let steps = (from.distance(to) * self.zoom).ceil().max(1.0);
        for part in (0..=steps as u32).map(|step| f64::from(step) / steps) {
            let between = |from: u16, to: u16| {
                ((f64::from(from) + (f64::from(to) - f64::from(from)) * part + 0.5) * self.zoom)
                    as u16
            };
            let centre = Point::new(between(from.x, to.x), between(from.y, to.y));
            let shift = |at: u16| at as i16 - width as i16 / 2;
            for pixel in Size::square(width)
                .points()
                .map(|at| centre.offset(shift(at.x), shift(at.y)))
            {
                if self
                    .shown
                    .get(pixel)
                    .is_some_and(|cell| cell.stone.is_none() || pixel == centre)
                {
                    self.image[pixel] = color;
                }
            }
        }
    }
}
