//! Writes mazes as TOML and as Moving AI maps.

use toml_edit::{Array, DocumentMut, Item, Value, value};

use super::{End, Maze, Tile};
use crate::board::Point;

impl Maze {
    pub(crate) fn to_toml(&self) -> String {
        let mut keys = DocumentMut::new();
        for (key, text) in [("name", &self.name), ("description", &self.description)] {
            text.iter().for_each(|text| keys[key] = value(text));
        }
        self.to_toml_over(keys)
    }

    /// Writes the maze into a document, whose comments and other keys stay as they are.
    pub(crate) fn to_toml_over(&self, mut keys: DocumentMut) -> String {
        if self.diagonal || keys.contains_key("diagonal") {
            replace(&mut keys["diagonal"], self.diagonal.into());
        }
        // A mark cannot share its point with terrain or with the other mark.
        let needs_key =
            |end: End| self.tiles[self.end(end)] != Tile::OPEN || self.start == self.goal;
        let is_keyed =
            [End::Start, End::Goal].map(|end| keys.contains_key(end.name()) || needs_key(end));
        for &end in End::ALL.iter().filter(|&&end| is_keyed[end as usize]) {
            let (point, key) = (self.end(end), &mut keys[end.name()]);
            let pair = Array::from_iter([i64::from(point.x), i64::from(point.y)]);
            replace(key, if key.is_array() { pair.into() } else { self.size().name(point).into() });
        }

        let spacing = if self.width() <= 64 { " " } else { "" };
        let rows = self.rows(spacing, |point| match self.end_at(point) {
            Some(end) if !is_keyed[end as usize] => end.mark(),
            _ => self.legend.mark(self.tiles[point]),
        });
        match keys["board"].as_array_mut().filter(|old| old.len() == usize::from(self.height())) {
            // Comments may stand between the rows of an array.
            Some(old) => rows.lines().enumerate().for_each(|(y, row)| drop(old.replace(y, row))),
            None => replace(
                &mut keys["board"],
                format!("'''\n{rows}'''").parse().unwrap_or_else(|_| rows.into()),
            ),
        }

        for tile in self.legend.terrain().filter(|tile| self.tiles.cells().contains(tile)) {
            let cost = &mut keys["costs"].or_insert(toml_edit::table())
                [self.legend.mark(tile).to_string()];
            cost.or_insert(value(i64::from(self.legend.cost(tile))));
        }
        keys.to_string()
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

/// Sets a key's value, and keeps the comment beside it.
fn replace(item: &mut Item, mut new: Value) {
    *new.decor_mut() = item.as_value().map(|old| old.decor().clone()).unwrap_or_default();
    *item = Item::Value(new);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_keeps_comments_and_keys() {
        let before = "# Mine\nname = 'x' # kept\nboard = [\n  'S . .', # top\n  '. . .',\n]\ngoal = [2, 1] # far\n";
        let mut maze: Maze = before.parse().unwrap();
        let marsh = maze.next_terrain(Tile::OPEN);
        maze.paint(Point::new(1, 0), marsh);
        maze.move_end(End::Goal, Point::new(1, 1));
        let after = maze.to_toml_over(before.parse().unwrap());
        let expected = "# Mine\nname = 'x' # kept\nboard = [\n  \"S ~ .\", # top\n  \". . .\",\n]\ngoal = [1, 1] # far\n\n[costs]\n\"~\" = 5\n";
        assert_eq!(after, expected);

        maze.move_end(End::Start, Point::new(1, 0));
        assert_eq!(maze.to_toml().parse(), Ok(maze));
    }
}
