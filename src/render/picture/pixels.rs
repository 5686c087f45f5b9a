//! Draws a scene too large for stones as an image.

use super::drawing::{PATH, TERRAIN, explored_color};
use super::{Picture, Rgb, Shape, Spot};
use crate::board::{Grid, Point, Size};
use crate::render::Scene;
use crate::util::random::scramble;

const OPEN: Rgb = 0xecd3a2;
const WALLS: [Rgb; 2] = [0x262422, 0x6b665c];

/// Pixels to a point: a whole number that makes the longer side about 600, unless that side is
/// already over 1024, which it is then shrunk to.
pub(super) fn zoom(size: Size) -> f64 {
    let side = f64::from(size.width.max(size.height));
    (640.0 / side).floor().max(1.0).min(1024.0 / side)
}

pub(super) fn draw(picture: &mut Picture, scene: &Scene, zoom: f64, (width, height): Spot) {
    let size = Size::new(width as u16, height as u16);
    let mut image = Grid::from_fn(size, |pixel| {
        // Where a pixel covers several points it shows a random one: always taking the first
        // would meet only the walls, or only the corridors, of a regular maze.
        let noise = if zoom < 1.0 { scramble(size.index(pixel) as u64) } else { 0 };
        let source = |at: u16, noise: u64, side: u16| {
            (((f64::from(at) + f64::from(noise as u8) / 256.0) / zoom) as u16).min(side - 1)
        };
        let point = Point::new(
            source(pixel.x, noise, scene.size.width),
            source(pixel.y, noise >> 8, scene.size.height),
        );
        let cell = scene.cell(point);
        let wall = cell.stone.map(|stone| WALLS[stone.index()]);
        wall.or(cell.explored.map(explored_color)).or(cell.terrain.map(|_| TERRAIN)).unwrap_or(OPEN)
    });

    let (pen, dabs) =
        (Size::square(if zoom < 1.0 { 2 } else { (zoom as u16 / 2).max(3) }), zoom.ceil() as u16);
    for step in scene.path.windows(2) {
        for part in (0..dabs).map(|dab| f64::from(dab) / f64::from(dabs)) {
            let between = |from: u16, to: u16| {
                ((f64::from(from) * (1.0 - part) + f64::from(to) * part + 0.5) * zoom) as u16
            };
            let centre = Point::new(between(step[0].x, step[1].x), between(step[0].y, step[1].y));
            let shift = |at: u16| at as i16 - pen.width as i16 / 2;
            let dab = pen.points().map(|nib| centre.offset(shift(nib.x), shift(nib.y)));
            dab.filter(|&pixel| size.contains(pixel)).for_each(|pixel| image[pixel] = PATH);
        }
    }

    picture.add(Shape::Image(image));
}
