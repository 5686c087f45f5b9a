//! The size of a board's picture, and the place of each point in it.

use super::Spot;
use crate::board::{Point, Region, Size};
use crate::game::Shape as Board;
use crate::render::Scene;

/// The distance between grid lines, in pixels.
pub(super) const PITCH: f64 = 24.0;
/// The distance from the edge of the wood to the first line.
const BORDER: f64 = 36.0;
/// A board with more lines than this on a side is drawn in pixels, not with stones.
pub(crate) const MAX_LINES: u16 = 48;

/// Where the points of a board fall in its picture.
pub(super) struct Geometry {
    pub size: Size,
    /// The points that are drawn.
    pub shown: Region,
    shape: Board,
    /// Pixels per point, if the board is too large for stones.
    pub zoom: Option<f64>,
}

impl Geometry {
    pub fn of(scene: &Scene) -> Self {
        let is_large = scene.size.width.max(scene.size.height) > MAX_LINES;
        Self {
            size: scene.size,
            shown: scene.shown(),
            shape: scene.shape,
            zoom: is_large.then(|| zoom(scene.size)),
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
        let origin = self.shown.top_left;
        (place(point.x - origin.x) + lean, place(point.y - origin.y))
    }

    pub fn points(&self) -> impl Iterator<Item = Point> {
        let points = self.size.points();
        points.filter(|&point| self.shown.contains(point))
    }

    pub fn is_in_pixels(&self) -> bool {
        self.zoom.is_some()
    }

    /// The factor that enlarges a small board to about this width: 1, 1.5 or 2.
    pub fn scale_to(&self, width: f64) -> f64 {
        let (across, down) = self.extent();
        if self.zoom.is_some() {
            1.0
        } else {
            ((2.0 * width / across.max(down)).floor() / 2.0).clamp(1.0, 2.0)
        }
    }

    /// The width and height of the board's picture.
    pub fn extent(&self) -> Spot {
        let last = self.shown.bottom_right;
        // A hexagon is widest in its middle row.
        let middle = self.shown.top_left.y + self.shown.size().height / 2;
        let x = self.centre(Point::new(last.x, middle)).0;
        let y = self.centre(last).1;
        let rim = self.zoom.map_or(BORDER, |zoom| zoom / 2.0);
        ((x + rim).ceil(), (y + rim).ceil())
    }
}

/// Pixels per point: a whole number that makes the longer side about 600 pixels. A side of more
/// than 1024 points is shrunk to 1024 pixels.
fn zoom(size: Size) -> f64 {
    let side = f64::from(size.width.max(size.height));
    (640.0 / side).floor().max(1.0).min(1024.0 / side)
}
