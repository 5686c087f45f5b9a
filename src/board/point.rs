//! Points, and the Go coordinates that name them.

use std::fmt;

use crate::util::quote;

/// Go's column letters. There is no I, which looks too much like J and 1.
pub(crate) const COLUMN_LETTERS: &str = "ABCDEFGHJKLMNOPQRSTUVWXYZ";

/// A point of a board, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point {
    /// The column.
    pub x: u16,
    /// The row.
    pub y: u16,
}

impl Point {
    /// The point in column `x` of row `y`.
    pub const fn new(x: u16, y: u16) -> Self {
        Self { x, y }
    }

    /// The point `dx` columns and `dy` rows away. Past the top or left edge the coordinate wraps
    /// around to a huge number, so the result is on no board.
    #[inline]
    pub(crate) const fn offset(self, dx: i16, dy: i16) -> Self {
        Self::new(
            self.x.wrapping_add_signed(dx),
            self.y.wrapping_add_signed(dy),
        )
    }

    /// The offset to another point of the same board.
    #[inline]
    pub(crate) const fn towards(self, to: Self) -> (i16, i16) {
        (
            to.x.wrapping_sub(self.x) as i16,
            to.y.wrapping_sub(self.y) as i16,
        )
    }

    /// The four neighbours (up, right, down, left), even those that are off the board.
    pub(crate) fn beside(self) -> [Self; 4] {
        [(0, -1), (1, 0), (0, 1), (-1, 0)].map(|(dx, dy)| self.offset(dx, dy))
    }

    /// The length of the straight line to another point.
    pub(crate) fn distance(self, to: Self) -> f64 {
        let dx = f64::from(self.x.abs_diff(to.x));
        let dy = f64::from(self.y.abs_diff(to.y));
        (dx * dx + dy * dy).sqrt()
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

/// Why a piece of text names no point of a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum PointError {
    #[error("{} is not a point; write a column letter and a row number, such as B2", quote(.0))]
    Unreadable(String),
    #[error("{} is not a point; write a column letter and a row number, such as B2, or x,y, such as 1,4", quote(.0))]
    NeitherForm(String),
    #[error("Go boards skip column I; the column after H is J")]
    ColumnI,
    #[error("{text} is off the board, which runs from {range}")]
    OffBoard { text: String, range: String },
    #[error("letters name at most 25 columns; on this board write x,y, from 0,0 at the top left")]
    TooWideForLetters,
}

/// The width and height of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Size {
    pub width: u16,
    pub height: u16,
}

impl Size {
    pub const fn new(width: u16, height: u16) -> Self {
        Self { width, height }
    }

    pub const fn square(side: u16) -> Self {
        Self::new(side, side)
    }

    pub const fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    #[inline]
    pub const fn contains(self, point: Point) -> bool {
        point.x < self.width && point.y < self.height
    }

    /// The index of a point in reading order: row by row from the top left.
    #[inline]
    pub const fn index(self, point: Point) -> usize {
        point.y as usize * self.width as usize + point.x as usize
    }

    pub const fn point(self, index: usize) -> Point {
        Point::new(
            (index % self.width as usize) as u16,
            (index / self.width as usize) as u16,
        )
    }

    /// Every point, in reading order.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Point::new(x, y)))
    }

    /// A point and its eight neighbours, without those that are off the board.
    pub fn square_round(self, middle: Point) -> impl Iterator<Item = Point> {
        let square = (-1..=1).flat_map(move |dy| (-1..=1).map(move |dx| middle.offset(dx, dy)));
        square.filter(move |&point| self.contains(point))
    }

    pub const fn has_letters(self) -> bool {
        self.width as usize <= COLUMN_LETTERS.len()
    }

    /// The name of a point: `D4`, or `x,y` on a board that has more columns than there are letters.
    pub fn name(self, point: Point) -> String {
        if !self.has_letters() || !self.contains(point) {
            return point.to_string();
        }
        let letter = char::from(COLUMN_LETTERS.as_bytes()[usize::from(point.x)]);
        format!("{letter}{}", self.height - point.y)
    }

    /// Reads a Go coordinate such as `D4`, in either letter case.
    pub fn parse_coordinate(self, text: &str) -> Result<Point, PointError> {
        let text = text.trim();
        let unreadable = || PointError::Unreadable(text.to_owned());
        let (letter, digits) = text.split_at_checked(1).ok_or_else(unreadable)?;
        let row = parse_digits(digits).ok_or_else(unreadable)?;
        let letter = letter.to_ascii_uppercase();
        let column = match COLUMN_LETTERS.find(&letter) {
            Some(_) if !self.has_letters() => return Err(PointError::TooWideForLetters),
            Some(column) => column as u16,
            None if letter == "I" => return Err(PointError::ColumnI),
            None => return Err(unreadable()),
        };
        if column >= self.width || row == 0 || row > self.height {
            let range = format!("A1 to {}", self.name(Point::new(self.width - 1, 0)));
            return Err(PointError::OffBoard {
                text: format!("{letter}{}", digits.trim()),
                range,
            });
        }
        Ok(Point::new(column, self.height - row))
    }

    /// Reads a Go coordinate, or `x,y` from 0 at the top left.
    pub fn parse_point(self, text: &str) -> Result<Point, PointError> {
        // The Windows command prompt passes single quotes on to the program.
        let bare = text.trim().trim_matches(['(', ')', '[', ']', '\'', '"']);
        let neither_form = || PointError::NeitherForm(text.to_owned());
        let Some((x, y)) = bare.split_once(',') else {
            return self.parse_coordinate(bare).map_err(|error| match error {
                PointError::Unreadable(_) => neither_form(),
                error => error,
            });
        };
        let negative = |digits: &str| digits.trim().strip_prefix('-').and_then(parse_digits);
        let number = |digits: &str| parse_digits(digits).or(negative(digits).map(|_| u16::MAX));
        let (Some(column), Some(row)) = (number(x), number(y)) else {
            return Err(neither_form());
        };
        let point = Point::new(column, row);
        self.contains(point)
            .then_some(point)
            .ok_or_else(|| PointError::OffBoard {
                text: format!("{},{}", x.trim(), y.trim()),
                range: format!("0,0 to {}", Point::new(self.width - 1, self.height - 1)),
            })
    }

    /// Whether a Go board of this size has a dot on the point.
    pub fn is_star_point(self, point: Point) -> bool {
        if self.width.min(self.height) < 7 {
            return false;
        }
        let inset = if self.width.min(self.height) >= 12 {
            3
        } else {
            2
        };
        let corner = |at: u16, side: u16| at == inset || at == side - 1 - inset;
        let middle = |at: u16, side: u16| side % 2 == 1 && at == side / 2;
        let corner_x = corner(point.x, self.width);
        let corner_y = corner(point.y, self.height);
        let middle_x = middle(point.x, self.width);
        let middle_y = middle(point.y, self.height);
        let has_side_stars = self.width.min(self.height) >= 15;
        (corner_x && corner_y)
            || (middle_x && middle_y)
            || (has_side_stars && (corner_x || middle_x) && (corner_y || middle_y))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{}", self.width, self.height)
    }
}

/// Parses a row or column number. A number that is too large becomes `u16::MAX`, which is off every
/// board.
fn parse_digits(text: &str) -> Option<u16> {
    let digits = text.trim();
    let all_digits = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    all_digits.then(|| digits.parse().unwrap_or(u16::MAX))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_point_reads_back_from_its_name() {
        for size in [Size::new(25, 3), Size::new(26, 40), Size::square(19)] {
            for point in size.points() {
                assert_eq!(
                    size.parse_point(&size.name(point).to_lowercase()),
                    Ok(point)
                );
            }
        }
        assert_eq!(Size::square(19).name(Point::new(8, 18)), "J1");
    }

    #[test]
    fn a_point_may_stand_in_brackets_or_quotes() {
        for text in ["(1,7)", "( 1, 7 )", "[1, 7]", "'(1,7)'", "(B2)", "'b2'"] {
            assert_eq!(Size::square(9).parse_point(text), Ok(Point::new(1, 7)));
        }
        let error = Size::square(9).parse_point("(1 7)").unwrap_err();
        assert!(error.to_string().contains("or x,y"));
    }

    #[test]
    fn bad_points_say_why() {
        let why = |text| Size::square(9).parse_point(text).unwrap_err().to_string();
        assert!(why("i3").contains("skip column I"));
        assert_eq!(why("k3"), "K3 is off the board, which runs from A1 to J9");
        for text in ["a0", "a99999999999", "9,0", "-1,2"] {
            assert!(why(text).contains("off the board"), "{text}");
        }
        for text in ["", "é4", "4", "a", "a+1", "1,", "44"] {
            assert!(why(text).contains("not a point"), "{text}");
        }
    }

    #[test]
    fn star_points_are_those_of_real_boards() {
        let stars = |side| {
            let size = Size::square(side);
            let points = size.points().filter(|&point| size.is_star_point(point));
            points
                .map(|point| size.name(point))
                .collect::<Vec<_>>()
                .join(" ")
        };
        assert_eq!(stars(9), "C7 G7 E5 C3 G3");
        assert_eq!(stars(19), "D16 K16 Q16 D10 K10 Q10 D4 K4 Q4");
    }
}
