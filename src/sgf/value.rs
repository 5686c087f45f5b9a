//! How text and points are written in a property's value.

use crate::board::{Point, Size};
use crate::util::quote;

/// SGF's letters, which, unlike Go coordinates, include i.
const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
pub(crate) const MAX_SIDE: u16 = LETTERS.len() as u16;

pub(crate) fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace(']', "\\]")
}

pub(crate) fn unescape(value: &str) -> String {
    let mut text = String::with_capacity(value.len());
    let mut chars = value.chars();
    while let Some(c) = chars.next() {
        // A backslash before a line break is a soft break, which stands for nothing.
        text.extend(if c == '\\' {
            chars.next().filter(|&next| next != '\n')
        } else {
            Some(c)
        });
    }
    text
}

pub(crate) fn point_name(point: Point) -> String {
    [point.x, point.y]
        .into_iter()
        .filter_map(|at| LETTERS.chars().nth(at.into()))
        .collect()
}

pub(crate) fn read_point(text: &str, size: Size) -> Result<Point, String> {
    // Capital letters mean columns 27 and up. On a smaller board they can only be meant as small
    // letters.
    let is_small = size.width.max(size.height) <= 26;
    let index = |letter: char| {
        LETTERS.find(if is_small {
            letter.to_ascii_lowercase()
        } else {
            letter
        })
    };
    let indices: Vec<_> = text
        .chars()
        .filter(|c| !c.is_whitespace())
        .take(3)
        .map(index)
        .collect();
    let [Some(x), Some(y)] = indices[..] else {
        return Err(format!(
            "{} is not a point, which is two letters",
            quote(text)
        ));
    };
    let point = Point::new(x as u16, y as u16);
    if size.contains(point) {
        Ok(point)
    } else {
        Err(format!("{} is off the {size} board", quote(text)))
    }
}
