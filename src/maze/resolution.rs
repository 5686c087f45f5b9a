//! The scale of a map of the real world, and where the map lies in it.

use std::fmt;

use crate::board::{Point, Size};
use crate::util::{quote, round_to};

/// The metres from one point to the next, and the origin if the file gives one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Resolution {
    metres: f64,
    /// The pose of the map's bottom left corner, as ROS gives it: x and y in metres, and the yaw in
    /// radians anticlockwise.
    origin: Option<[f64; 3]>,
}

// No value is NaN, so each equals itself.
impl Eq for Resolution {}

impl Resolution {
    pub fn new(metres: f64) -> Option<Self> {
        (metres.is_finite() && metres > 0.0).then_some(Self {
            metres,
            origin: None,
        })
    }

    /// Returns `None` unless the pose is three finite numbers.
    pub fn with_origin(self, pose: &[f64]) -> Option<Self> {
        let pose: [f64; 3] = pose.try_into().ok()?;
        pose.iter().all(|value| value.is_finite()).then_some(Self {
            origin: Some(pose),
            ..self
        })
    }

    pub fn origin(self) -> Option<[f64; 3]> {
        self.origin
    }

    pub fn metres(self, points: f64) -> f64 {
        points * self.metres
    }

    /// The frame of a map of this size, if it has an origin.
    pub fn frame(self, size: Size) -> Option<Frame> {
        Some(Frame {
            metres: self.metres,
            origin: self.origin?,
            size,
        })
    }
}

impl fmt::Display for Resolution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.metres.fmt(f)
    }
}

/// Converts between a map's points and places in metres, where y runs upwards.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    metres: f64,
    origin: [f64; 3],
    size: Size,
}

impl Frame {
    /// The place of a point's centre, to a micrometre.
    pub fn place(self, point: Point) -> [f64; 2] {
        let [x, y, yaw] = self.origin;
        let right = (f64::from(point.x) + 0.5) * self.metres;
        let up = (f64::from(self.size.height - point.y) - 0.5) * self.metres;
        let (sin, cos) = yaw.sin_cos();
        // Adding 0 turns -0 into 0.
        [x + right * cos - up * sin, y + right * sin + up * cos].map(|at| round_to(at, 6) + 0.0)
    }

    /// The place as it is typed, such as `-1.25m,3m`.
    pub fn name(self, point: Point) -> String {
        let [x, y] = self.place(point);
        format!("{x}m,{y}m")
    }

    fn point(self, [x, y]: [f64; 2]) -> Option<Point> {
        let dx = x - self.origin[0];
        let dy = y - self.origin[1];
        let (sin, cos) = self.origin[2].sin_cos();
        // The 1e-9 allows for rounding: 0.3 m at 0.1 m a pixel comes out as just under 3.
        let index = |metres: f64, side: u16| {
            let index = (metres / self.metres + 1e-9).floor();
            (0.0..f64::from(side))
                .contains(&index)
                .then_some(index as u16)
        };
        let column = index(dx * cos + dy * sin, self.size.width)?;
        let row = index(dy * cos - dx * sin, self.size.height)?;
        Some(Point::new(column, self.size.height - 1 - row))
    }
}

/// The two numbers of a text such as `-1.25m,3m`, if each ends in `unit`.
fn numbers(text: &str, unit: &str) -> Option<[f64; 2]> {
    let bare = text.trim().trim_matches(['(', ')', '[', ']', '\'', '"']);
    let number = |text: &str| text.trim().strip_suffix(unit)?.trim().parse().ok();
    let (x, y) = bare.split_once(',')?;
    Some([number(x)?, number(y)?])
}

/// Whether the text is a place in metres.
pub(crate) fn is_in_metres(text: &str) -> bool {
    numbers(text, "m").is_some()
}

/// Reads a point as [`Size::parse_point`] does, or a place in metres.
pub(crate) fn parse_place(
    text: &str,
    size: Size,
    resolution: Option<Resolution>,
) -> Result<Point, String> {
    let frame = resolution.and_then(|resolution| resolution.frame(size));
    if is_in_metres(text) {
        let frame = frame.ok_or(
            "this maze has no `origin` and `resolution`, so a place cannot be in metres; write x,y",
        )?;
        return numbers(text, "m")
            .and_then(|place| frame.point(place))
            .ok_or_else(|| {
                let corners = [
                    Point::new(0, size.height - 1),
                    Point::new(size.width - 1, 0),
                ];
                let [first, last] = corners.map(|corner| frame.name(corner));
                format!(
                    "{} is off the map, whose bottom left corner is at {first} and top right at {last}",
                    quote(text)
                )
            });
    }
    size.parse_point(text)
        .map_err(|error| match numbers(&text.replace('m', ""), "") {
            Some([x, y]) if frame.is_some() && (text.contains(['.', '-', 'm'])) => {
                format!(
                    "{} is not a pixel of the map; for a place in metres, write {x}m,{y}m",
                    quote(text)
                )
            }
            _ => error.to_string(),
        })
}
