//! Writes mazes as TOML and as Moving AI maps.

use toml_edit::{DocumentMut, value};

use super::{End, Maze};
use crate::board::Point;

impl Maze {
    pub(crate) fn to_toml(&self) -> String {
        let mut keys = DocumentMut::new();
        for (key, text) in [("name", &self.name), ("description", &self.description)] {
            text.iter().for_each(|text| keys[key] = value(text));
        }
        if self.diagonal {
            keys["diagonal"] = value(true);
        }
        format!("{keys}board = '''\n{}'''\n", self.diagram())
    }

    /// The board in marks, with spaces between them unless that would make it unwieldy.
    fn diagram(&self) -> String {
        let spacing = if self.width() <= 64 { " " } else { "" };
        self.rows(spacing, |point| match point {
            _ if point == self.start => End::Start.mark(),
            _ if point == self.goal => End::Goal.mark(),
            _ => self.legend.mark(self.tiles[point]),
        })
    }

    /// The walls alone: the format has no place for the ends or for terrain.
    pub(crate) fn to_moving_ai(&self) -> String {
        let rows = self.rows("", |point| if self.is_open(point) { '.' } else { '@' });
        format!("type octile\nheight {}\nwidth {}\nmap\n{rows}", self.height(), self.width())
    }

    fn rows(&self, spacing: &str, mark: impl Fn(Point) -> char) -> String {
        let mut text = String::with_capacity(self.size().area() + usize::from(self.height()));
        for point in self.size().points() {
            text.push(mark(point));
            text.push_str(if point.x + 1 == self.width() { "\n" } else { spacing });
        }
        text
    }
}
