//! Writes mazes as TOML, as Moving AI maps and as SGF.

use toml_edit::{DocumentMut, Item, Value, value};

use super::read::sgf_file::{COSTS_PROPERTY, GOALS_PROPERTY, MOVES_PROPERTY, RESOLUTION_PROPERTY};
use super::{Corners, End, Maze, Tile};
use crate::board::{Grid, Point, Size};
use crate::sgf::{self, Collection};

impl Maze {
    /// The maze in gomaze's own file format, which reads back the same.
    pub fn to_toml(&self) -> String {
        let mut keys = DocumentMut::new();
        for (key, text) in [("name", &self.name), ("description", &self.description)] {
            if let Some(text) = text {
                keys[key] = value(text);
            }
        }
        self.to_toml_over(keys)
    }

    /// Writes the maze into a document, whose comments and other keys stay as they are.
    pub(crate) fn to_toml_over(&self, mut keys: DocumentMut) -> String {
        let task = &self.task;
        let has_rule = self.corners != Corners::Never;
        if self.diagonal || has_rule || keys.contains_key("diagonal") {
            replace(&mut keys["diagonal"], self.diagonal.into());
        }
        if self.goals.len() > 1 && !task.visits_all {
            replace(&mut keys["any_goal"], true.into());
        }
        for (key, is_set, value) in [
            ("corners", has_rule, Value::from(self.corners.name())),
            (
                "visit",
                task.visits_all && !self.collects_keys(),
                "all".into(),
            ),
            ("return", task.returns, true.into()),
            ("keys", task.has_keys(), true.into()),
        ] {
            if is_set {
                replace(&mut keys[key], value);
            } else {
                keys.remove(key);
            }
        }
        if let Some(resolution) = self.resolution {
            replace(&mut keys["resolution"], resolution.metres(1.0).into());
            if let Some(pose) = resolution.origin() {
                replace(&mut keys["origin"], Value::from_iter(pose));
            }
        }
        // A point shows only one mark. So a start or goal that is on terrain, or on the other end,
        // is written as a key and not on the board.
        let needs_key = |end: End| {
            self.ends(end)
                .iter()
                .any(|&point| self.tiles[point] != Tile::OPEN || task.letters.contains_key(&point))
                || self.is_goal(self.start)
                || (end == End::Goal && task.has_keys())
        };
        let is_implied = |end: End| end == End::Goal && self.collects_keys();
        let is_keyed =
            [End::Start, End::Goal].map(|end| keys.contains_key(end.name()) || needs_key(end));
        for &end in End::ALL
            .iter()
            .filter(|&&end| is_keyed[end as usize] && !is_implied(end))
        {
            let key = &mut keys[end.name()];
            let is_pair = key
                .as_array()
                .is_some_and(|old| old.iter().all(Value::is_integer));
            let name = |&point: &Point| Value::from(self.size().name(point));
            let written = match self.ends(end) {
                [point] if is_pair => Value::from_iter([point.x, point.y].map(i64::from)),
                [point] => name(point),
                points => points.iter().map(name).collect(),
            };
            replace(key, written);
        }

        let spacing = if self.width() <= 64 { " " } else { "" };
        let rows = self.rows(spacing, |point| match self.end_at(point) {
            _ if let Some(&letter) = task.letters.get(&point) => letter,
            // Where letters are keys and doors, S and X may be taken.
            Some(End::Start) if task.has_keys() && !is_keyed[End::Start as usize] => '@',
            _ if task.has_keys() && !self.is_open(point) => '#',
            Some(end) if !is_keyed[end as usize] => end.mark(),
            _ => self.legend.mark(self.tiles[point]),
        });
        match keys["board"]
            .as_array_mut()
            .filter(|old| old.len() == usize::from(self.height()))
        {
            // Comments may stand between the rows of an array.
            Some(old) => rows
                .lines()
                .enumerate()
                .for_each(|(y, row)| drop(old.replace(y, row))),
            None => replace(
                &mut keys["board"],
                format!("'''\n{rows}'''")
                    .parse()
                    .unwrap_or_else(|_| rows.into()),
            ),
        }

        for tile in self
            .legend
            .terrain()
            .filter(|tile| self.tiles.cells().contains(tile))
        {
            let cost = &mut keys["costs"].or_insert(toml_edit::table())
                [self.legend.mark(tile).to_string()];
            cost.or_insert(match self.legend.cost(tile) {
                0 => value(self.legend.cost_f64(tile)),
                whole => value(i64::from(whole)),
            });
        }
        if self.has_own_costs() {
            let rows = self.rows(" ", |point| {
                number(self.cost_f64(point).unwrap_or(f64::INFINITY))
            });
            let rows = format!("'''\n{rows}'''")
                .parse()
                .expect("it holds only numbers");
            replace(&mut keys["point_costs"], rows);
        } else {
            keys.remove("point_costs");
        }
        keys.to_string()
    }

    /// A Moving AI `.map` of the walls alone: the format has no place for the ends or for terrain.
    pub fn to_moving_ai(&self) -> String {
        let rows = self.rows("", |point| if self.is_open(point) { '.' } else { '@' });
        format!(
            "type octile\nheight {}\nwidth {}\nmap\n{rows}",
            self.height(),
            self.width()
        )
    }

    /// The walls and the ends, in the simplest form for a student's program to read.
    #[cfg(feature = "cli")]
    pub(crate) fn to_plain_text(&self) -> String {
        self.rows("", |point| {
            self.end_at(point)
                .map_or(if self.is_open(point) { '.' } else { '#' }, End::mark)
        })
    }

    /// Writes the maze as SGF, with a variation for each path and its caption. Circles mark the
    /// path. The root node shows the first path too. `None` if the board is larger than SGF allows.
    #[cfg_attr(
        not(feature = "pictures"),
        expect(dead_code, reason = "only a front end asks")
    )]
    pub(crate) fn to_sgf(&self, title: &str, paths: &[(String, &[Point])]) -> Option<String> {
        let Size { width, height } =
            Some(self.size()).filter(|size| size.width.max(size.height) <= sgf::MAX_SIDE)?;
        let mut tree = Collection::default();
        let root = tree.add(None);
        tree[root].set("FF", 4);
        tree[root].set("GM", 1);
        tree[root].set(
            "SZ",
            if width == height {
                width.to_string()
            } else {
                format!("{width}:{height}")
            },
        );
        tree[root].set("GN", title);
        if self.diagonal {
            tree[root].set(MOVES_PROPERTY, 8);
        }
        if self.goals.len() > 1 {
            tree[root].set(GOALS_PROPERTY, "any");
        }
        if let Some(resolution) = self.resolution {
            tree[root].set(RESOLUTION_PROPERTY, resolution);
        }
        let cost_label = |point| {
            let cost = self.cost_f64(point).filter(|&cost| cost != 1.0)?;
            Some(format!("{}:{}", sgf::point_name(point), number(cost)))
        };
        tree[root].set_all(COSTS_PROPERTY, self.size().points().filter_map(cost_label));
        let stones = Grid::from_fn(self.size(), |point| self.tiles[point].stone());
        tree[root].set_stones(&Grid::filled(self.size(), None), &stones);

        let variations: Vec<_> = paths
            .iter()
            .rev()
            .map(|path| (tree.add(Some(root)), path))
            .collect();
        for (node, (caption, path)) in variations
            .into_iter()
            .chain(paths.first().map(|path| (root, path)))
        {
            let ends = End::ALL
                .iter()
                .flat_map(|&end| self.ends(end).iter().map(move |&point| (point, end)));
            let ends =
                ends.map(|(point, end)| format!("{}:{}", sgf::point_name(point), end.mark()));
            let others = self
                .size()
                .points()
                .filter(|&point| self.end_at(point).is_none());
            tree[node].set_all("LB", ends.chain(others.filter_map(cost_label)));
            let between = path.iter().filter(|&&point| self.end_at(point).is_none());
            tree[node].set_all("CR", between.map(|&point| sgf::point_name(point)));
            tree[node].set("C", caption);
        }
        Some(tree.to_string())
    }

    fn rows<Mark>(&self, spacing: &str, mark: impl Fn(Point) -> Mark) -> String
    where
        String: Extend<Mark>,
    {
        let mut text = String::with_capacity(self.size().area() + usize::from(self.height()));
        for point in self.size().points() {
            text.extend([mark(point)]);
            text.push_str(if point.x + 1 == self.width() {
                "\n"
            } else {
                spacing
            });
        }
        text
    }
}

/// The shortest text that reads back as the same number.
fn number(value: f64) -> String {
    format!("{value:?}").trim_end_matches(".0").to_owned()
}

/// Sets a key's value, and keeps the comment beside it.
fn replace(item: &mut Item, mut new: Value) {
    *new.decor_mut() = item
        .as_value()
        .map(|old| old.decor().clone())
        .unwrap_or_default();
    *item = Item::Value(new);
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use super::*;

    #[test]
    fn an_edit_keeps_comments_and_keys() {
        let before = "# Mine\nname = 'x' # kept\nboard = [\n  'S . .', # top\n  '. . .',\n]\ngoal = [2, 1] # far\n";
        let mut maze: Maze = before.parse().unwrap();
        let marsh = maze.next_terrain(Tile::OPEN);
        maze.paint(Point::new(1, 0), marsh);
        maze.set_goal(Point::new(1, 1)).unwrap();
        let after = maze.to_toml_over(before.parse().unwrap());
        let expected = "# Mine\nname = 'x' # kept\nboard = [\n  \"S ~ .\", # top\n  \". . .\",\n]\ngoal = [1, 1] # far\n\n[costs]\n\"~\" = 5\n";
        assert_eq!(after, expected);

        maze.set_start(Point::new(1, 0)).unwrap();
        assert_eq!(maze.to_toml().parse(), Ok(maze));
    }
}
