//! A rectangle of a board's points.

use super::{Point, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Region {
    pub top_left: Point,
    pub bottom_right: Point,
}

impl Region {
    /// The smallest rectangle that holds all these points (their bounding box).
    pub fn round(points: impl IntoIterator<Item = Point>) -> Option<Self> {
        points
            .into_iter()
            .map(|point| Self {
                top_left: point,
                bottom_right: point,
            })
            .reduce(Self::joined)
    }

    /// The smallest rectangle that holds both.
    pub fn joined(self, other: Self) -> Self {
        Self {
            top_left: Point::new(
                self.top_left.x.min(other.top_left.x),
                self.top_left.y.min(other.top_left.y),
            ),
            bottom_right: Point::new(
                self.bottom_right.x.max(other.bottom_right.x),
                self.bottom_right.y.max(other.bottom_right.y),
            ),
        }
    }

    /// The region made one line wider on every side. A side that is then within two lines of the
    /// board's edge moves out to that edge.
    pub fn widened(self, size: Size) -> Self {
        let down = |low: u16| if low <= 3 { 0 } else { low - 1 };
        let up = |high: u16, side: u16| side - 1 - down(side - 1 - high);
        Self {
            top_left: Point::new(down(self.top_left.x), down(self.top_left.y)),
            bottom_right: Point::new(
                up(self.bottom_right.x, size.width),
                up(self.bottom_right.y, size.height),
            ),
        }
    }

    /// Parses two opposite corners, as in `A19:G13`.
    #[cfg(feature = "cli")]
    pub fn parse(text: &str, size: Size) -> Result<Self, String> {
        let corners = text
            .split([':', '-', ',', ' '])
            .filter(|name| !name.is_empty());
        let corners: Vec<Point> = corners
            .map(|name| size.parse_coordinate(name).map_err(|why| why.to_string()))
            .collect::<Result<_, _>>()?;
        let region = (corners.len() == 2).then(|| Self::round(corners)).flatten();
        region.ok_or_else(|| "write two opposite corners, as in A9:E5, or all".to_owned())
    }

    /// The names of the top left and bottom right corners.
    pub fn corner_names(self, size: Size) -> [String; 2] {
        [self.top_left, self.bottom_right].map(|corner| size.name(corner))
    }

    /// The region as [`Region::parse`] reads it.
    pub fn name(self, size: Size) -> String {
        self.corner_names(size).join(":")
    }

    pub fn size(self) -> Size {
        Size::new(
            self.bottom_right.x - self.top_left.x + 1,
            self.bottom_right.y - self.top_left.y + 1,
        )
    }

    pub fn centre(self) -> Point {
        Point::new(
            self.top_left.x.midpoint(self.bottom_right.x),
            self.top_left.y.midpoint(self.bottom_right.y),
        )
    }

    /// Every point, in reading order.
    pub fn points(self) -> impl Iterator<Item = Point> {
        let Point { x, y } = self.top_left;
        (self.size().points()).map(move |offset| Point::new(x + offset.x, y + offset.y))
    }

    /// The region made wider by `margin` on every side, as far as the board reaches.
    pub fn grown(self, margin: u16, size: Size) -> Self {
        let up = |high: u16, side: u16| high.saturating_add(margin).min(side - 1);
        Self {
            top_left: Point::new(
                self.top_left.x.saturating_sub(margin),
                self.top_left.y.saturating_sub(margin),
            ),
            bottom_right: Point::new(
                up(self.bottom_right.x, size.width),
                up(self.bottom_right.y, size.height),
            ),
        }
    }

    pub fn covers(self, other: Self) -> bool {
        self.contains(other.top_left) && self.contains(other.bottom_right)
    }

    pub fn overlaps(self, other: Self) -> bool {
        let reaches = |one: Self, other: Self| {
            one.bottom_right.x >= other.top_left.x && one.bottom_right.y >= other.top_left.y
        };
        reaches(self, other) && reaches(other, self)
    }

    #[inline]
    pub fn contains(self, Point { x, y }: Point) -> bool {
        (self.top_left.x..=self.bottom_right.x).contains(&x)
            && (self.top_left.y..=self.bottom_right.y).contains(&y)
    }
}
